"""A stand-in for the CUDA driver, and tensors that claim to be on a GPU."""

import ctypes
import functools
import json
import os
import subprocess
import sys

import tvm_ffi
from tirx_mlir import _core

import tools

LIBRARY = tools.BIN.parent / "test" / "recording" / "libcuda.so.1"


@functools.cache
def driver():
    """Once this is loaded, the runtime finds it in place of the real one."""
    return ctypes.CDLL(LIBRARY)


def record(function, *arguments, sizes=()):
    """The driver calls that `function` makes. `sizes` are those of a kernel's parameters."""
    notes = (ctypes.c_char * (1 << 16)).in_dll(driver(), "notes")
    (ctypes.c_int * 64).in_dll(driver(), "parameterSizes")[: len(sizes) + 1] = [*sizes, 0]
    notes.value = b""
    function(*arguments)
    return [json.loads(line) for line in notes.value.splitlines() if b"unload" not in line]


def gpu_tensor(shape, dtype="float32", address=1 << 40, strides=None, device=0):
    if strides is None:
        strides = [functools.reduce(int.__mul__, shape[i + 1 :], 1) for i in range(len(shape))]
    dtype = tvm_ffi.dtype(dtype)
    element = dtype.type_code, dtype.bits
    array = _core.to_dlpack(None, address, shape, strides, *element, device, dtype.lanes)
    return tvm_ffi.from_dlpack(array)


def python(code, *, with_driver, **variables):
    """Runs `code` in a new interpreter, and returns what it prints."""
    environment = os.environ | variables
    if with_driver:
        environment["LD_LIBRARY_PATH"] = str(LIBRARY.parent)
    result = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=200
    )
    assert result.returncode == 0, result.stderr
    return result.stdout
