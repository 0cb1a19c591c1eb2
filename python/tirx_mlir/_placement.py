"""Gives arrays in host memory the alignment that a GPU's allocator would.

NumPy promises only 16 bytes, so a kernel that relies on more would run or be refused by luck.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy
from numpy.lib.array_utils import byte_bounds

from tirx_mlir import _tensors

ALIGNMENT = 256


def _find_owner(array: Any) -> Any:
    while isinstance(array.base, numpy.ndarray):
        array = array.base
    return array


def _start(value: object) -> int | None:
    tensor = _tensors.as_tensor(value)
    return None if tensor is None else int(tensor.data_ptr())


@contextlib.contextmanager
def aligned_as_on_a_gpu(values: Sequence[Any], pinned: Sequence[object]) -> Iterator[list[Any]]:
    """Gives `values` with arrays moved where need be, and copies those back afterwards.

    Views keep their offsets, and so their overlaps and any misalignment of their own. Memory that
    holds one of `pinned` stays, as something has its address, and so does any that the caller has
    aligned a view of.
    """
    staying = [
        value
        for value in values
        if not isinstance(value, numpy.ndarray) or value.ctypes.data % ALIGNMENT == 0
    ]
    fixed = [start for start in map(_start, [*pinned, *staying]) if start is not None]
    groups: dict[tuple[int, int], list[int]] = {}
    for index, value in enumerate(values):
        if isinstance(value, numpy.ndarray) and value.size and not value.dtype.hasobject:
            low, high = byte_bounds(_find_owner(value))
            if low % ALIGNMENT and not any(low <= start < high for start in fixed):
                groups.setdefault((low, high), []).append(index)

    placed = list(values)
    for (low, high), indices in groups.items():
        storage = numpy.empty(high - low + ALIGNMENT, numpy.uint8)
        shift = -storage.ctypes.data % ALIGNMENT - low
        for index in indices:
            array = values[index]
            offset = array.ctypes.data + shift
            placed[index] = numpy.ndarray(array.shape, array.dtype, storage, offset, array.strides)
            placed[index][...] = array
            placed[index].flags.writeable = array.flags.writeable
    try:
        yield placed
    finally:
        for original, copy in zip(values, placed, strict=True):
            if copy is not original and original.flags.writeable:
                original[...] = copy
