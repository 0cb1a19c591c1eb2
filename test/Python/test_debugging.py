"""Seeing the passes from Python."""

import kernels
import pytest
import tirx_mlir

import tools

SOURCE = kernels.source("", "tirx_ptx.cp.async.wait_all()")


def test_the_ir_is_printed_even_if_the_kernel_is_cached(capsys):
    module = tirx_mlir.parse(SOURCE)
    tirx_mlir.compile(module, arch="sm_80")
    kernel = tirx_mlir.compile(module, arch="sm_80", print_ir_after_all=True)
    printed = capsys.readouterr().err
    assert printed.index("(tirx-split-host-device)") < printed.index("llvm.inline_asm")
    assert "cp.async.wait_all" in kernel.ir("nvvm")
    assert capsys.readouterr().err == ""


def test_a_pass_that_fails_leaves_a_reproducer(tmp_path, capsys):
    module, path = tirx_mlir.parse(SOURCE), tmp_path / "reproducer.mlir"
    tirx_mlir.compile(module, arch="sm_80", reproducer=path)
    assert not path.exists()
    with pytest.raises(tirx_mlir.Error, match=r"(?s)needs sm_80.*reproducer generated"):
        tirx_mlir.compile(module, arch="sm_75", reproducer=path, print_ir_after_all=True)
    assert "Failed (tirx-check-target)" in capsys.readouterr().err
    assert "needs sm_80" in tools.run("tirx-opt", path, "--run-reproducer", check=False).stderr


def test_a_reproducer_is_a_path():
    with pytest.raises(tirx_mlir.Error, match="reproducer is the path of a file, but got True"):
        tirx_mlir.compile(tirx_mlir.parse(SOURCE), arch="sm_80", reproducer=True)
