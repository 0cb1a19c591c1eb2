"""The CUDA driver, as far as Python calls it by itself: to encode tensor maps."""

import ctypes
import importlib
import os
import re
from collections.abc import Callable, Sequence
from typing import Any

from tirx_mlir import _core
from tirx_mlir._simulated_gpu.machine import Machine, Patch, refuse
from tirx_mlir._tensor_map import encode

_MAP_BYTES = 128
_INVALID_VALUE = 1
_GPU_LIBRARY = re.compile(r"lib(cuda|cudart|cublas(Lt)?|cudnn\w*|nccl|nvshmem\w*)\.so")


def encode_tiled(machine: Machine, at: int, type_: int, data: int, numbers: Sequence[int]) -> None:
    """`numbers` are the sizes, strides, box, element strides and four modes of the driver."""
    rank = (len(numbers) - 3) // 4
    lists = [
        numbers[:rank],
        *(numbers[max(n * rank - 1, rank) : (n + 1) * rank - 1] for n in (1, 2, 3)),
    ]
    encoded = encode(type_, machine.translate(data), lists, numbers[-4:], None)
    ctypes.memmove(at, encoded.address, _MAP_BYTES)


def _try_to_encode(machine: Machine, at: int, type_: int, rank: int, data: int, *rest: Any) -> int:
    counts = rank, rank - 1, rank, rank
    numbers = [
        int(row[n]) for row, count in zip(rest[:4], counts, strict=True) for n in range(count)
    ]
    try:
        encode_tiled(machine, at, int(type_), int(data or 0), [*numbers, *map(int, rest[4:])])
    except _core.Error:
        return _INVALID_VALUE
    return 0


class _Library:
    """Stands for `libcuda.so` in `ctypes`."""

    def __init__(self, machine: Machine) -> None:
        number, pointer = ctypes.c_int, ctypes.c_void_p
        wide, narrow = ctypes.POINTER(ctypes.c_uint64), ctypes.POINTER(ctypes.c_uint32)
        parameters: list[Any] = [pointer, number, number, pointer, wide, wide, narrow, narrow]
        parameters += [number] * 4
        self.cuInit = ctypes.CFUNCTYPE(number, ctypes.c_uint)(lambda _flags: 0)
        self.cuTensorMapEncodeTiled = ctypes.CFUNCTYPE(number, *parameters)(
            lambda *arguments: _try_to_encode(machine, *arguments)
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("cu"):
            refuse(f"the driver's {name}")
        raise AttributeError(name)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


def _replace_ctypes(machine: Machine, patch: Patch) -> None:
    load = ctypes.CDLL.__init__
    stand_in = _Library(machine)

    def initialise(self: ctypes.CDLL, name: Any, *arguments: Any, **keywords: Any) -> None:
        match = _GPU_LIBRARY.match(os.path.basename(os.fsdecode(name or "")))
        if match and match[1] != "cuda":
            refuse(match[0])
        load(self, None if match else name, *arguments, **keywords)
        vars(self)["_is_simulated_driver"] = bool(match)

    find = ctypes.CDLL.__getitem__

    def find_function(self: ctypes.CDLL, name: str) -> Any:
        return stand_in[name] if vars(self).get("_is_simulated_driver") else find(self, name)

    patch(ctypes.CDLL, "__init__", initialise)
    patch(ctypes.CDLL, "__getitem__", find_function)


def _replace_bindings(machine: Machine, patch: Patch) -> None:
    try:
        bindings = importlib.import_module("cuda.bindings.driver")
    except ImportError:
        return

    def encode_map(*arguments: Any) -> tuple[Any, Any]:
        encoded = bindings.CUtensorMap()
        status = _try_to_encode(
            machine, encoded.getPtr(), arguments[0], int(arguments[1]), *arguments[2:]
        )
        return bindings.CUresult(status), None if status else encoded

    def missing(name: str) -> Callable[..., Any]:
        return lambda *_arguments, **_keywords: refuse(f"the driver's {name}")

    functions = {name: missing(name) for name in vars(bindings) if re.match(r"cu[A-Z]", name)}
    functions["cuInit"] = lambda _flags: (bindings.CUresult.CUDA_SUCCESS,)
    functions["cuTensorMapEncodeTiled"] = encode_map
    for name, function in functions.items():
        patch(bindings, name, function)


def install(machine: Machine, patch: Patch) -> None:
    _replace_bindings(machine, patch)
    _replace_ctypes(machine, patch)
