"""The installed package, as another compiler uses it."""

import re

import numpy as np
import pytest
import tirx_mlir

import tools

EXAMPLE = tools.ROOT / "examples" / "linalg_compiler"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("embedding")
    tools.run("cmake", "--install", tools.BIN.parent, "--prefix", folder / "first")
    # The package does not depend on where it was installed.
    prefix = (folder / "first").rename(folder / "prefix")
    settings = ["CXX_COMPILER=clang++-22", "C_COMPILER=clang-22", f"PREFIX_PATH={prefix}"]
    settings += ["EXE_LINKER_FLAGS=-fuse-ld=lld"]
    flags = [f"-DCMAKE_{setting}" for setting in settings]
    tools.run("cmake", "-G", "Ninja", "-S", EXAMPLE, "-B", folder / "build", *flags)
    tools.run("cmake", "--build", folder / "build", "--parallel", "1")
    return folder


def test_a_compiler_of_linalg(built):
    result = tools.run(str(built / "build" / "linalg-compiler"), EXAMPLE / "layer.mlir", "sm_80")
    assert re.search(r"layer.mlir:7:.* 'tirx_tile.gemm' is lowered by 'plain'", result.stderr)
    assert "linalg." not in result.stdout

    random = np.random.default_rng(0)
    a, b, bias, y = (
        random.normal(size=shape).astype("f") for shape in [(32, 24), (24, 40), *[(32, 40)] * 2]
    )
    tirx_mlir.compile(tirx_mlir.parse(result.stdout), arch="sm_80").simulate(a, b, bias, y)
    np.testing.assert_allclose(y, a @ b + bias, atol=1e-5)

    linked = set(re.findall(r"lib(TIRx\w+)\.a", (built / "build" / "build.ninja").read_text()))
    assert "TIRxDialect" in linked
    assert not linked & {"TIRxCompiler", "TIRxRuntime", "TIRxSim"}

    include = built / "prefix" / "include"
    records = include / "TIRx" / "Dialect" / "Tile" / "IR" / "Ops.td"
    paths = [f"-I{include}", "-I/usr/lib/llvm-22/include"]
    assert "CopyOp" in tools.run("mlir-tblgen-22", "-gen-op-decls", *paths, records).stdout
    assert {path.name for path in (built / "prefix" / "bin").iterdir()} == {
        "tirx-compile",
        "tirx-lsp-server",
        "tirx-opt",
    }
