import ctypes
from collections.abc import Sequence
from typing import Any, Literal, NoReturn, TypeVar

from tirx_mlir import _core, _tensors

_SIZE, _MAX_RANK = 128, 5

# The enumerators of the CUDA driver.
_TYPES = {
    "uint16": 1,
    "int16": 1,
    "uint32": 2,
    "int32": 3,
    "uint64": 4,
    "int64": 5,
    "float16": 6,
    "float32": 7,
    "float64": 8,
    "bfloat16": 9,
}
_FORMATS = {"tf32": 11, "fp4": 13, "fp4_padded": 14, "fp6_padded": 15}
_SWIZZLES = {
    0: 0,
    32: 1,
    64: 2,
    128: 3,
    "128_atom_32": 4,
    "128_atom_32_flip_8": 5,
    "128_atom_64": 6,
}
_INTERLEAVES = {0: 0, 16: 1, 32: 2}
_PROMOTIONS = {0: 0, 64: 1, 128: 2, 256: 3}
_ELEMENT_BITS = {"fp4": 4, "fp4_padded": 4, "fp6_padded": 6}

_Key = TypeVar("_Key")


def _choose(name: str, value: _Key, choices: dict[_Key, int]) -> int:
    if value not in choices:
        raise _core.Error(f"a tensor map's {name} is one of {list(choices)}, but got {value!r}")
    return choices[value]


def choose_type(dtype: Any, format: str | None) -> int:
    if format:
        return _choose("format", format, _FORMATS)
    return 0 if dtype.bits * dtype.lanes <= 8 else _choose("dtype", str(dtype), _TYPES)


def encode(
    type_: int,
    address: int,
    lists: Sequence[Sequence[int]],
    modes: Sequence[int],
    device: int | None,
) -> _core.TensorMap:
    """Takes what the driver does, in its order. With no `device`, it is for the simulator."""
    if not 1 <= len(lists[0]) <= _MAX_RANK:
        raise _core.Error("a tensor map has 1 to 5 dimensions")
    words = [type_, len(lists[0]), address, *modes]
    for values in lists:
        words += [*values, *[0] * (_MAX_RANK - len(values))]
    return _core.TensorMap(words, device is None, device or 0)


class TensorMap:
    """A TMA descriptor of `tensor`, for the GPU that holds it, or if none does, the simulator.

    `box` and `element_strides` are in the order of the tensor's dimensions, whose last must be
    contiguous. `swizzle`, `interleave` and `l2_promotion` are in bytes. `format` reads float32
    as TF32, or bytes as packed fp4 or fp6. Elements out of bounds read as zero, or with
    `fill_nan` as NaN.
    """

    __module__ = "tirx_mlir"

    def __init__(
        self,
        tensor: object,
        box: Sequence[int],
        *,
        swizzle: int | str = 0,
        interleave: int = 0,
        l2_promotion: int = 0,
        fill_nan: bool = False,
        element_strides: Sequence[int] | None = None,
        format: Literal["tf32", "fp4", "fp4_padded", "fp6_padded"] | None = None,
    ) -> None:
        view = _tensors.as_tensor(tensor)
        if view is None:
            raise _core.Error(f"a tensor map describes a tensor, but got {type(tensor).__name__}")
        sizes, element = list(view.shape), _tensors.element_bytes(view)
        steps = [1] * len(sizes) if element_strides is None else element_strides
        if not 1 <= len(sizes) == len(box) == len(steps) <= _MAX_RANK:
            raise _core.Error("a tensor map has 1 to 5 dimensions, and a box size for each")
        if view.strides[-1] != 1 and sizes[-1] != 1:
            raise _core.Error("the last dimension of a tensor map must be contiguous")
        type_ = choose_type(view.dtype, format)
        if format:
            sizes[-1] = sizes[-1] * element * 8 // _ELEMENT_BITS.get(format, 32)
        lists = sizes, [stride * element for stride in view.strides[:-1]], box, steps
        modes = [
            _choose("interleave", interleave, _INTERLEAVES),
            _choose("swizzle", swizzle, _SWIZZLES),
            _choose("l2_promotion", l2_promotion, _PROMOTIONS),
            int(fill_nan),
        ]

        #: Kept alive as long as the map is.
        self.tensor = tensor
        device = _tensors.get_gpu(view)
        innermost_first = [list(reversed(values)) for values in lists]
        self._own(encode(type_, _tensors.device_address(view), innermost_first, modes, device))

    def _own(self, storage: _core.TensorMap) -> None:
        self._storage = storage
        #: The host address of the map's 128 bytes.
        self.address = storage.address

    def __copy__(self) -> "TensorMap":
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._own(self._storage.clone())
        return twin

    def __deepcopy__(self, memo: dict[int, object]) -> "TensorMap":
        """A map stands for one place in memory, so its copy describes the same tensor."""
        return self.__copy__()

    def __reduce__(self) -> NoReturn:
        raise _core.Error("a tensor map holds an address, so cannot be pickled")

    def __bytes__(self) -> bytes:
        return ctypes.string_at(self.address, _SIZE)

    def __tvm_ffi_opaque_ptr__(self) -> int:
        return self.address
