"""Arrays of any framework as tensors of TVM-FFI."""

import re
import sys
from typing import Any

import tvm_ffi

from tirx_mlir import _core

DEVICE_CPU = 1


def as_tensor(value: Any, shift: int = 0) -> tvm_ffi.Tensor | None:
    """`value` as a tensor over the same memory, or None if it is no array.

    `shift` is added to the address of a NumPy array.
    """
    if isinstance(value, tvm_ffi.Tensor):
        return value
    numpy = sys.modules.get("numpy")
    if numpy is None or not isinstance(value, numpy.ndarray):
        return tvm_ffi.from_dlpack(value) if hasattr(value, "__dlpack__") else None

    name = value.dtype.name
    if name.startswith(("float4", "int4", "uint4")):
        raise _core.Error(f"NumPy gives each {name} a byte; pack two to a byte, as uint8")
    is_number = re.fullmatch(r"bool|(u?int|b?float)(8|16|32|64)|float[68]_\w+", name)
    if not is_number or not value.dtype.isnative:
        raise _core.Error(f"a kernel cannot take an array of {value.dtype}")
    if any(stride % value.itemsize for stride in value.strides):
        raise _core.Error("a kernel cannot take an array whose strides split its elements")
    dtype = tvm_ffi.dtype(name)
    strides = [stride // value.itemsize for stride in value.strides]
    address = value.ctypes.data + shift
    return tvm_ffi.from_dlpack(
        _core.to_dlpack(value, address, value.shape, strides, dtype.type_code, dtype.bits, None)
    )


def move(tensor: tvm_ffi.Tensor, address: int) -> tvm_ffi.Tensor:
    """The same tensor, said to lie at another address."""
    layout = tensor.shape, tensor.strides, tensor.dtype.type_code, tensor.dtype.bits
    return tvm_ffi.from_dlpack(_core.to_dlpack(tensor, address, *layout, None, tensor.dtype.lanes))


def get_gpu(tensor: tvm_ffi.Tensor) -> int | None:
    """The index of the real device that holds it, or None for the host's memory."""
    kind, index = tensor.__dlpack_device__()
    return None if kind == DEVICE_CPU else int(index)


def device_address(tensor: tvm_ffi.Tensor) -> int:
    """Where kernels see it, which only a simulated GPU changes."""
    return int(tensor.data_ptr())


def as_number(value: Any) -> bool | int | float | None:
    """A scalar of NumPy's as one of Python's, or None if it is no number."""
    numpy = sys.modules.get("numpy")
    number = value.item() if numpy and isinstance(value, numpy.generic) else None
    return number if isinstance(number, int | float) else None


def element_bytes(tensor: tvm_ffi.Tensor) -> int:
    return int(tensor.dtype.bits * tensor.dtype.lanes + 7) // 8


def byte_range(tensor: tvm_ffi.Tensor) -> tuple[int, int]:
    """The first address of a tensor's memory, and how many bytes it spans."""
    size, start = element_bytes(tensor), tvm_ffi.Tensor.data_ptr(tensor)
    if 0 in tensor.shape:
        return start, 0
    steps = [
        (n - 1) * stride * size for n, stride in zip(tensor.shape, tensor.strides, strict=True)
    ]
    return start + sum(min(step, 0) for step in steps), sum(map(abs, steps)) + size
