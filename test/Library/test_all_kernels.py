"""Whatever TVM can compile of its kernel library, we can. `test_left_out.py` has the rest."""

import re

import cubins
import left_out
import library
import pytest
from cases import CASES

import tools


def written_for(arch, config):
    return [name for name in library.compilable(arch, config) if library.native_arch(name) == arch]


KERNELS = {
    ("sm_100a", "first"): library.compilable("sm_100a", "first"),
    ("sm_100a", "middle"): library.compilable("sm_100a", "middle"),
    ("sm_103a", "first"): written_for("sm_103a", "first"),
    ("sm_103a", "middle"): written_for("sm_103a", "middle"),
    ("sm_90a", "first"): library.compilable("sm_90a", "first"),
}


@pytest.mark.parametrize(
    ("name", "arch", "config"),
    [
        pytest.param(name, arch, config, marks=[pytest.mark.sweep] * (config == "middle"))
        for (arch, config), names in KERNELS.items()
        for name in names
    ],
)
def test_compiles(name, arch, config):
    for function in library.build(name, config):
        result = tools.assemble(function.json, *function.flags(), arch=arch)
        assert cubins.usage(result.cubin, "REG") > 0
        assert "Potential Performance Loss" not in result.stderr


def test_the_counts_are_those_of_the_docs():
    """Each count is that of the parameters of a test, all of which must pass."""
    page = (tools.ROOT / "docs" / "kernels.md").read_text()
    assert f"has {len(library.names())} kernels" in page
    assert dict(re.findall(r"^\| (.*?) \| (\d+) \|", page, re.M)) == {
        result: str(len(names))
        for result, names in {
            "Can be built": library.buildable(),
            "Compile for the GPU that they are tested on": library.compilable(),
            **{
                f"Compile for `{arch}` in their {config} config": names
                for (arch, config), names in KERNELS.items()
            },
            "Launch as TVM's host code would": library.compilable(),
            "Are printed as TVMScript that TVM parses": library.buildable(),
            "Agree with NVRTC's PTX in the simulator": CASES,
            "Compute the same when TVM compiles the printed script": CASES,
        }.items()
    }


def test_the_docs_name_what_is_left_out():
    """Those that need Blackwell are too many for that."""
    page = (tools.ROOT / "docs" / "kernels.md").read_text().split("## Left out")[1]
    named = set(re.findall(r"`(\w+)`", page)) & set(library.names())
    refused = [names for (arch, _), names in left_out.REFUSED.items() if arch != "sm_90a"]
    assert named == set(left_out.NOT_BUILT).union(*refused)
