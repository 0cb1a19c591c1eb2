"""Packs exported sm_90a kernels with their tests, for a machine that has a GPU and no tools."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

import library
import numpy as np
import peer
import programs
import tirx_mlir
import torch
import tvm_ffi
from cases import CASES
from cases.case import Data
from tiles.gemm_wgmma import gemm_wgmma
from tiles.softmax import softmax

import tools

ARCH = "sm_90a"
HERE = Path(__file__).parent
RANDOM_PROGRAMS = 20
RUN = """#!/bin/sh
# Needs Python 3.12, PyTorch and pytest. Arguments go to pytest.
set -e
cd "$(dirname "$0")"
[ -d site ] || python3 -m zipfile -e apache_tvm_ffi-*.whl site
PYTHONPATH=site exec python3 -m pytest -rs -o markers=gpu "$@"
"""


def compile_own():
    texts = [tools.ROOT / "examples" / "leaky_relu.mlir", HERE / "kernels.mlir"]
    module = tirx_mlir.parse("".join(path.read_text() for path in texts))
    return tirx_mlir.compile(module, arch=ARCH)


def to_torch(value):
    if not isinstance(value, np.ndarray):
        return value
    return torch.from_numpy(value.copy().view(np.uint8)).view(getattr(torch, value.dtype.name))


def record(path, kernel, arguments, outputs, **notes):
    before = [*map(to_torch, arguments)]
    kernel.simulate(*arguments)
    results = {
        index: to_torch(value)
        for index, value in enumerate(arguments)
        if any(np.shares_memory(value, output) for output in outputs)
    }
    kernel.export(path.with_suffix(".so"))
    notes |= {"name": kernel.name, "arguments": before, "results": results}
    torch.save(notes, path.with_suffix(".pt"))


def pack_case(folder, case):
    """Leaves out a kernel that is for Blackwell only, or whose caller makes its tensor maps."""
    function, data = case.function(), Data()
    cubin, arguments = library.peer_cubin(function, ARCH), case.make_arguments(data)
    if isinstance(cubin, library.Failure) or tirx_mlir.TensorMap in map(type, arguments):
        return
    (folder / f"{case.name}.cubin").write_bytes(cubin)
    notes = {"ptx": library.peer_ptx(function, ARCH), "exact": False}
    notes |= {"calls": peer.driver_calls(function, ARCH, arguments), "unordered": data.unordered}
    record(folder / case.name, peer.compile_ours(function, ARCH), arguments, data.outputs, **notes)


def pack_program(folder, seed):
    program = programs.Program(seed, [dtype for dtype in programs.TYPES if hasattr(torch, dtype)])
    kernel = tirx_mlir.compile(program.function, arch=ARCH, fast_math=False, ftz=False)
    arguments = program.draw_arguments()
    record(folder / f"random{seed}", kernel, arguments, arguments, exact=True, unordered=False)


def pack_kernels(folder):
    compile_own().export(folder / "own.so")
    tirx_mlir.compile(gemm_wgmma(8192, 8192, 8192), arch=ARCH).export(folder / "gemm_wgmma.so")
    tirx_mlir.compile(softmax(65536, 2048), arch=ARCH).export(folder / "softmax.so")
    for case in CASES.values():
        pack_case(folder, case)
    for seed in range(RANDOM_PROGRAMS):
        pack_program(folder, seed)
    return folder


def main():
    parser = argparse.ArgumentParser("scripts/gpu-bundle", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write; it must not exist")
    folder = parser.parse_args().folder
    if folder.exists():
        parser.error(f"{folder} exists")
    (folder / "packed").mkdir(parents=True)
    pack_kernels(folder / "packed")
    for name in (
        "checks.py",
        "conftest.py",
        "recorded.py",
        "test_on_gpu.py",
        "../Support/replay.py",
    ):
        shutil.copy(HERE / name, folder)
    (folder / "run").write_text(RUN)
    (folder / "run").chmod(0o755)
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--python-version=3.12"]
    subprocess.run([*download, "-d", folder, f"apache-tvm-ffi=={tvm_ffi.__version__}"], check=True)
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    print(f"{folder} has {size / 1e6:.0f} MB. On the GPU's machine, run {folder.name}/run")


if __name__ == "__main__":
    main()
