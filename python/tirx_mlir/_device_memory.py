"""Copies NumPy arrays to a GPU and back, for callers that have no framework."""

import contextlib
import ctypes
from collections.abc import Iterator
from typing import Any

import numpy
import tvm_ffi

from tirx_mlir import _core


@contextlib.contextmanager
def on_device(values: list[Any]) -> Iterator[list[Any]]:
    """Gives `values` with their contiguous arrays on the first GPU, and copies those back."""
    _core.compute_capability()
    driver = ctypes.CDLL("libcuda.so.1")

    def call(name: str, *arguments: object) -> None:
        if status := driver[name](*arguments):
            text = ctypes.c_char_p()
            driver.cuGetErrorString(status, ctypes.byref(text))
            raise _core.Error(f"{name} failed: {(text.value or b'unknown error').decode()}")

    context = ctypes.c_void_p()
    call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
    call("cuCtxPushCurrent_v2", context)
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(driver.cuCtxPopCurrent_v2, ctypes.byref(context))
        copies, transfers = list(values), []
        for index, array in enumerate(values):
            if not isinstance(array, numpy.ndarray):
                continue
            device, host = ctypes.c_uint64(), ctypes.c_void_p(array.ctypes.data)
            size = ctypes.c_size_t(array.nbytes)
            call("cuMemAlloc_v2", ctypes.byref(device), ctypes.c_size_t(array.nbytes or 1))
            cleanup.callback(driver.cuMemFree_v2, device)
            call("cuMemcpyHtoD_v2", device, host, size)
            transfers.append((host, device, size))
            dtype = tvm_ffi.dtype(array.dtype.name)
            strides = [stride // array.itemsize for stride in array.strides]
            copies[index] = tvm_ffi.from_dlpack(
                _core.to_dlpack(
                    array, device.value, array.shape, strides, dtype.type_code, dtype.bits, 0
                )
            )
        yield copies
        call("cuCtxSynchronize")
        for transfer in transfers:
            call("cuMemcpyDtoH_v2", *transfer)
