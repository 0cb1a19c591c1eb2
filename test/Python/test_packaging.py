"""Installs the package as users do."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import tools

EXAMPLE = tools.ROOT / "examples" / "leaky_relu.mlir"
WHEEL_PYTHON = tools.ROOT / ".venv-wheel/bin/python"
COMPILE = f"""
import tirx_mlir
kernel = tirx_mlir.compile(tirx_mlir.load({str(EXAMPLE)!r}), arch="sm_100a", cache=False)
assert kernel.cubin.startswith(b"\\x7fELF")
"""
COMPILE_FOR_THE_DEVICE = f"""
import tirx_mlir
def test_arch():
    assert tirx_mlir.compile(tirx_mlir.load({str(EXAMPLE)!r}), cache=False).arch == "sm_120a"
"""
COMPILE_FROM_TVM = """
import tirx_mlir
from tiles.softmax import softmax
assert tirx_mlir.compile(softmax(4, 256), arch="sm_90a", cache=False).cubin.startswith(b"\\x7fELF")
"""


def run(*command, cwd=None):
    hidden = ("CUDA_HOME", "CUDA_PATH", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    folders = os.get_exec_path()
    environment["PATH"] = ":".join(f for f in folders if not shutil.which("ptxas", path=f))
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result.stdout


def install_and_compile(folder, *requirements, python=sys.executable):
    run(python, "-m", "venv", folder)
    run(folder / "bin/pip", "install", *requirements)
    run(folder / "bin/python", "-c", COMPILE, cwd=folder)
    run(folder / "bin/tirx-compile", EXAMPLE, "--arch=sm_90a", "-o", folder / "k.cubin")
    assert (folder / "k.cubin").read_bytes().startswith(b"\x7fELF")
    assert "nvvm." in run(folder / "bin/tirx-opt", EXAMPLE, "--tirx-lower-to-nvvm=chip=sm_100a")
    assert "--sim" in run(folder / "bin/tirx-run", "--help")
    assert "equal NumPy's" in run(folder / "bin/python", EXAMPLE.with_name("run_leaky_relu.py"))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(tools.ROOT / "scripts/wheel", folder)
    (built,) = folder.glob("*.whl")
    return built


def test_wheel(wheel, tmp_path):
    assert "-cp312-abi3-manylinux_2_35_" in wheel.name
    large = [file for file in zipfile.ZipFile(wheel).infolist() if file.file_size > 2 << 20]
    assert [file.filename for file in large] == ["tirx_mlir/_core.abi3.so"]
    install_and_compile(tmp_path, wheel, "pytest", python=WHEEL_PYTHON)
    (tmp_path / "test_users.py").write_text(COMPILE_FOR_THE_DEVICE)
    run(tmp_path / "bin/pytest", "--simulated-gpu=sm_120a", "test_users.py", cwd=tmp_path)
    (library,) = tmp_path.glob("lib/**/tirx_mlir/_core*.so")
    needed = run("ldd", library)
    assert "LLVM" not in needed
    assert "MLIR" not in needed


@pytest.mark.sweep
def test_wheel_with_tvm(wheel, tmp_path):
    install_and_compile(tmp_path, f"{wheel}[tvm]", python=WHEEL_PYTHON)
    run(tmp_path / "bin/python", "-B", "-c", COMPILE_FROM_TVM, cwd=EXAMPLE.parent)


@pytest.mark.sweep
def test_from_git(tmp_path):
    """This builds everything, for the Python that runs the tests."""
    install_and_compile(tmp_path / "venv", f"git+{tools.ROOT.as_uri()}")


@pytest.mark.sweep
@pytest.mark.parametrize("order", [1, -1])
def test_beside_other_copies_of_llvm(order, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "triton"
    if not folder.exists():
        run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, "triton")
    modules = ", ".join(["tirx_mlir", "tvm", "torch", "triton._C.libtriton"][::order])
    code = f"import sys; sys.path.append({str(folder)!r}); import {modules}"
    run(sys.executable, "-c", code + COMPILE)
