"""Gives arrays in host memory the alignment that a GPU's allocator would.

NumPy promises only 16 bytes, so a kernel that relies on more would run or be refused by luck.
Nothing is copied: the kernel is told another address, which the simulator maps to the array.
"""

from collections.abc import Sequence
from typing import Any

import numpy
from numpy.lib.array_utils import byte_bounds

from tirx_mlir import _tensors

ALIGNMENT = 256
#: Above the host's own addresses, and far enough apart for any array.
_FIRST_ADDRESS, _SPACING = 1 << 52, 1 << 40


def _find_owner(array: Any) -> Any:
    while isinstance(array.base, numpy.ndarray):
        array = array.base
    return array


def _start(value: object) -> int | None:
    tensor = _tensors.as_tensor(value)
    return None if tensor is None else int(tensor.data_ptr())


def _group_overlapping(values: Sequence[object]) -> list[tuple[int, int, list[int]]]:
    """The bounds of each stretch of NumPy's memory, and which of `values` lie in it."""
    owners = [
        (*byte_bounds(_find_owner(value)), index)
        for index, value in enumerate(values)
        if isinstance(value, numpy.ndarray) and value.size
    ]
    groups: list[tuple[int, int, list[int]]] = []
    for low, high, index in sorted(owners):
        if groups and low < groups[-1][1]:
            first, last, members = groups.pop()
            groups.append((first, max(last, high), [*members, index]))
        else:
            groups.append((low, high, [index]))
    return sorted(groups, key=lambda group: min(group[2]))


def shifts(values: Sequence[object], pinned: Sequence[object]) -> list[int]:
    """What to add to the address of each of `values`.

    Views keep their offsets, and so any misalignment of their own. Memory that holds one of
    `pinned` stays, as something has its address, and so does any that the caller has aligned a
    view of.
    """
    staying = [
        value
        for value in values
        if not isinstance(value, numpy.ndarray) or value.ctypes.data % ALIGNMENT == 0
    ]
    fixed = [start for start in map(_start, [*pinned, *staying]) if start is not None]
    result = [0] * len(values)
    for number, (low, high, members) in enumerate(_group_overlapping(values)):
        if low % ALIGNMENT and not any(low <= start < high for start in fixed):
            for index in members:
                result[index] = _FIRST_ADDRESS + number * _SPACING - low
    return result
