"""The GPU, NVIDIA's tools and the cache directory of this machine."""

import importlib.util
import os
import subprocess
import tempfile
from pathlib import Path

from tirx_mlir import _core


def name_arch(capability: int) -> str:
    return f"sm_{capability}{'a' if capability >= 90 else ''}"


def default_arch() -> str:
    try:
        return name_arch(_core.compute_capability())
    except _core.Error as error:
        raise _core.Error(f'name a GPU, as in arch="sm_100a": {error}') from None


def cache_directory() -> Path:
    if chosen := os.environ.get("TIRX_MLIR_CACHE_DIR"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tirx-mlir", "kernels")


def cache_bytes() -> int:
    text = os.environ.get("TIRX_MLIR_CACHE_MIB", "1024")
    if not text.isdecimal() or int(text) >= 1 << 40:
        raise _core.Error(f"TIRX_MLIR_CACHE_MIB must be a whole number of MiB, but is {text!r}")
    return int(text) << 20


def disassemble(cubin: bytes, options: _core.Options) -> str:
    wheels = importlib.util.find_spec("nvidia")
    roots = (wheels and wheels.submodule_search_locations) or []
    candidates = [options.find_in_toolkit("bin/nvdisasm")]
    candidates += [os.path.join(root, "cu13", "bin", "nvdisasm") for root in roots]
    program = next(filter(os.path.isfile, candidates), None)
    if program is None:
        raise _core.Error("showing SASS needs nvdisasm: pip install nvidia-cuda-nvdisasm")
    with tempfile.NamedTemporaryFile(suffix=".cubin") as file:
        file.write(cubin)
        file.flush()
        command = [program, "--print-code", "--print-line-info", file.name]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise _core.Error(f"{program} failed: {result.stderr.strip()}")
    return result.stdout
