"""Installs the package as users do. Each way builds it from scratch."""

import os
import subprocess
import sys
import zipfile

import pytest

import tools

pytestmark = pytest.mark.sweep
EXAMPLE = tools.ROOT / "examples" / "leaky_relu.mlir"
COMPILE = f"""
import tirx_mlir
kernel = tirx_mlir.compile(tirx_mlir.load({str(EXAMPLE)!r}), arch="sm_100a", cache=False)
assert kernel.cubin.startswith(b"\\x7fELF")
"""
COMPILE_FROM_TVM = """
import tirx_mlir
from tiles.softmax import softmax
assert tirx_mlir.compile(softmax(4, 256), arch="sm_90a", cache=False).cubin.startswith(b"\\x7fELF")
"""


def run(*command, cwd=None):
    hidden = ("CUDA_HOME", "CUDA_PATH", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result.stdout


def install_and_compile(folder, *requirements):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", *requirements)
    run(folder / "bin/python", "-c", COMPILE, cwd=folder)
    run(folder / "bin/tirx-compile", EXAMPLE, "--arch=sm_90a", "-o", folder / "k.cubin")
    assert (folder / "k.cubin").read_bytes().startswith(b"\x7fELF")
    assert "nvvm." in run(folder / "bin/tirx-opt", EXAMPLE, "--tirx-lower-to-nvvm=chip=sm_100a")
    assert "--sim" in run(folder / "bin/tirx-run", "--help")
    assert "equal NumPy's" in run(folder / "bin/python", EXAMPLE.with_name("run_leaky_relu.py"))


def test_wheel(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, tools.ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert sum(file.file_size > 1 << 20 for file in zipfile.ZipFile(wheel).infolist()) == 1
    install_and_compile(tmp_path / "venv", wheel)
    (library,) = tmp_path.glob("venv/**/tirx_mlir/_core*.so")
    needed = run("ldd", library)
    assert "LLVM" not in needed
    assert "MLIR" not in needed

    run(tmp_path / "venv/bin/pip", "install", f"{wheel}[tvm]")
    run(tmp_path / "venv/bin/python", "-B", "-c", COMPILE_FROM_TVM, cwd=EXAMPLE.parent)


def test_from_git(tmp_path):
    install_and_compile(tmp_path / "venv", f"git+{tools.ROOT.as_uri()}")


@pytest.mark.parametrize("order", [1, -1])
def test_beside_other_copies_of_llvm(order, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "triton"
    if not folder.exists():
        run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, "triton")
    modules = ", ".join(["tirx_mlir", "tvm", "torch", "triton._C.libtriton"][::order])
    code = f"import sys; sys.path.append({str(folder)!r}); import {modules}"
    run(sys.executable, "-c", code + COMPILE)
