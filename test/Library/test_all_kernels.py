"""Every kernel of the library compiles for the GPU that it is written for."""

import re

import cubins
import left_out
import library
import pytest
import toolkits
from library_runs import RUNS
from test_scripts import COMPILED

import tools

#: Besides those for sm_107a, these have instructions that came after PTX 9.0.
NEED_LATER_PTX = {
    ("msa_decode_multishape", "middle"),
    ("msa_prefill_multishape", "middle"),
    ("sparse_flashmla_decode_head64", "first"),
    ("sparse_flashmla_decode_head64", "middle"),
}
NEED_NVSHMEM = {"allgather_gemm", "gemm_reduce_scatter"}
KERNELS = [(name, config) for name in library.names() for config in ("first", "middle")]
ON_HOPPER = library.compilable("sm_90a")


def needs_later_ptxas(name, config):
    return library.native_arch(name) == "sm_107a" or (name, config) in NEED_LATER_PTX


def assert_compiles(name, config, arch):
    functions = library.build(name, config)
    assert functions
    for function in functions:
        result = tools.assemble(function.json, *function.flags(), arch=arch)
        assert cubins.usage(result.cubin, "REG") > 0
        assert "Potential Performance Loss" not in result.stderr


@pytest.mark.parametrize(
    ("name", "config"),
    [
        pytest.param(
            *each, marks=[pytest.mark.sweep] * ("middle" in each or each[0] in NEED_NVSHMEM)
        )
        for each in KERNELS
    ],
)
def test_compiles(name, config, monkeypatch):
    if needs_later_ptxas(name, config):
        toolkits.use_later_cuda(monkeypatch)
    if name in NEED_NVSHMEM:
        toolkits.use_nvshmem(monkeypatch)
    assert_compiles(name, config, library.native_arch(name))


def test_that_is_105_kernels_in_two_configs():
    assert len(set(KERNELS)) == 105 * 2


@pytest.mark.parametrize("name", ON_HOPPER)
def test_compiles_for_hopper(name):
    assert_compiles(name, "first", "sm_90a")


def test_the_counts_are_those_of_the_docs():
    """Each count is that of the parameters of a test, all of which must pass."""
    page = (tools.ROOT / "docs" / "kernels.md").read_text()
    assert f"has {len(library.names())} kernels" in page
    assert dict(re.findall(r"^\| (.*?) \| (\d+) \|", page, re.M)) == {
        result: str(len(names))
        for result, names in {
            "Compile for their own GPU, in both configs": {name for name, _ in KERNELS},
            "Compile for `sm_90a` in their first config": ON_HOPPER,
            "Launch as TVM's host code would": library.compilable(),
            "Are printed as TVMScript that TVM parses": library.names(),
            "Agree with NVRTC's PTX in the simulator": RUNS,
            "Compute the same when TVM compiles the printed script": COMPILED,
        }.items()
    }


def test_the_docs_name_what_needs_more():
    """Those that need Blackwell are too many for that."""
    page = (tools.ROOT / "docs" / "kernels.md").read_text().split("## What some kernels need")[1]
    named = set(re.findall(r"`(\w+)`", page)) & set(library.names())
    refused = [names for (arch, _), names in left_out.REFUSED.items() if arch != "sm_90a"]
    later = {name for name, config in KERNELS if needs_later_ptxas(name, config)}
    assert named == later.union(library.NEEDS_STAND_INS, *refused)
