"""Tensors and pointers, and their elements and regions."""

from dataclasses import dataclass
from typing import Any, NoReturn

from tirx_mlir import _core
from tirx_mlir.builder._trace import Attrs, current, dictionary, emit, fail, segments
from tirx_mlir.builder._types import DType, PointerType, TensorMapType, TensorType, Type, tensor
from tirx_mlir.builder._values import INT32, Value, as_index, convert


class Element(Value):
    """What a subscript held when it was evaluated. As a destination, it is the place itself."""

    def __init__(self, memory: "Tensor | Pointer", indices: list[_core.Value]) -> None:
        if memory.type.dtype is None:
            fail("this pointer has no element type; reinterpret it")
        self.memory, self.indices, self.dtype = memory, indices, memory.type.dtype
        self.ir = self.load(named=True).ir
        current().loads.append(self.ir)

    def load(self, *, named: bool = False) -> Value:
        """What the place holds now."""
        op = emit("tirx.load", [self.memory.ir, *self.indices], [self.dtype.text], named=named)
        return Value(op.results[0], self.dtype)

    def store(self, value: Any) -> None:
        emit("tirx.store", [convert(value, self.dtype).ir, self.memory.ir, *self.indices])


def _as_tuple(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


@dataclass(frozen=True, eq=False)
class Pointer:
    ir: _core.Value
    type: PointerType

    def __getitem__(self, index: Any) -> Element:
        return Element(self, [as_index(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        self[index].store(value)

    def __add__(self, count: Any) -> "Pointer":
        """The address that many elements on."""
        return address_of(self[count])

    def __iter__(self) -> NoReturn:
        fail("a pointer has no length")


@dataclass(frozen=True, eq=False)
class TensorMap:
    ir: _core.Value
    type: TensorMapType


@dataclass(frozen=True, eq=False)
class Region:
    """A box of a tensor's elements, for a tile op."""

    ir: _core.Value
    type: TensorType


@dataclass(frozen=True, eq=False)
class Tensor:
    ir: _core.Value
    type: TensorType

    @property
    def shape(self) -> tuple[Any, ...]:
        """Each size is an int, or a value if it is symbolic."""
        return self.type.shape

    @property
    def dtype(self) -> DType:
        return self.type.dtype

    @property
    def data(self) -> Pointer:
        type_ = PointerType(self.dtype, self.type.scope)
        return Pointer(emit("tirx.data", [self.ir], [type_.text], named=True).results[0], type_)

    def __getitem__(self, key: Any) -> Any:
        """An `Element`, or with any slice a `Region`."""
        entries = _as_tuple(key)
        if len(entries) != len(self.shape):
            fail(f"expected {len(self.shape)} indices, but got {len(entries)}")
        for entry, size in zip(entries, self.shape, strict=True):
            if isinstance(entry, int) and (entry < 0 or (isinstance(size, int) and entry >= size)):
                fail(f"the index {entry} is out of bounds")
        if not any(isinstance(entry, slice) for entry in entries):
            return Element(self, [as_index(entry) for entry in entries])
        ranges = [_range(entry, size) for entry, size in zip(entries, self.shape, strict=True)]
        starts, extents = ([as_index(pair[side]) for pair in ranges] for side in (0, 1))
        op = emit("tirx.region", [self.ir, *starts, *extents], [f"!tirx.region<{self.type.text}>"])
        return Region(op.results[0], self.type)

    def __setitem__(self, key: Any, value: Any) -> None:
        place = self[key]
        if not isinstance(place, Element):
            fail("a region is written by a tile op, such as tile.copy or tile.fill")
        place.store(value)

    def __iter__(self) -> NoReturn:
        fail("a tensor is read through subscripts")


def _terms(value: Any) -> dict[object, int]:
    """`value` as a sum of other values times integers, with the constant under None."""
    if isinstance(value, int):
        return {None: value}
    op = value.owner
    if op.name == "arith.constant":
        return {None: int(op.attributes["value"])}
    if op.name in ("arith.addi", "arith.subi", "arith.muli") and op.results == [value]:
        lhs, rhs = map(_terms, op.operands)
        if op.name != "arith.muli":
            sign = 1 if op.name == "arith.addi" else -1
            return {key: lhs.get(key, 0) + sign * rhs.get(key, 0) for key in lhs | rhs}
        for factor, other in (lhs, rhs), (rhs, lhs):
            if set(factor) == {None}:
                return {key: count * factor[None] for key, count in other.items()}
    return {value: 1}


def _range(entry: Any, size: Any) -> tuple[Any, Any]:
    if not isinstance(entry, slice):
        return entry, 1
    if entry.step is not None:
        fail("a region has no step")
    start = 0 if entry.start is None else entry.start
    stop = size if entry.stop is None else entry.stop
    # Tile ops need a constant extent, as that of `i * 64 : (i + 1) * 64` is.
    low, high = (_terms(x.ir if isinstance(x, Value) else x) for x in (start, stop))
    if all(low.get(key, 0) == high.get(key, 0) for key in low | high if key is not None):
        return start, high.get(None, 0) - low.get(None, 0)
    return start, stop - start


def wrap(ir: _core.Value, type_: Type) -> Any:
    """The object that stands for a value of that type."""
    if isinstance(type_, DType):
        return Value(ir, type_)
    if isinstance(type_, PointerType):
        return Pointer(ir, type_)
    return Tensor(ir, type_) if isinstance(type_, TensorType) else TensorMap(ir, type_)


def unwrap(value: Any) -> _core.Value:
    is_number = not isinstance(value, Pointer | Region | Tensor | TensorMap)
    ir: _core.Value = convert(value).ir if is_number else value.ir
    return ir


def alloc(shape: Any, dtype: str | DType, scope: str = "local", **options: Any) -> Tensor:
    """New, uninitialised memory. The options are those of `tensor`."""
    type_ = tensor(shape, dtype, scope, **options)
    op = emit("tirx.alloc_tensor", [*map(as_index, type_.symbols)], [type_.text], named=True)
    return Tensor(op.results[0], type_)


def view(data: Any, shape: Any, dtype: str | DType, **options: Any) -> Tensor:
    """A tensor over a pointer or another tensor's data. An integer is an address in `tmem`."""
    if isinstance(data, Tensor):
        data = data.data
    elif not isinstance(data, Pointer):
        data = _reinterpret(convert(data, INT32).ir, PointerType(DType(dtype), "tmem"))
    type_ = tensor(shape, dtype, data.type.scope, **options)
    symbols = [*map(as_index, type_.symbols)]
    sizes = segments([data], symbols)
    op = emit("tirx.decl_tensor", [data.ir, *symbols], [type_.text], sizes, named=True)
    return Tensor(op.results[0], type_)


def address_of(element: Element, *, attrs: Attrs = None) -> Pointer:
    """The address of `A[i, j]`."""
    if not isinstance(element, Element):
        fail("only an element of a tensor or of a pointer has an address")
    type_ = PointerType(element.dtype, element.memory.type.scope)
    operands = [element.memory.ir, *element.indices]
    op = emit("tirx.address_of", operands, [type_.text], dictionary(attrs), named=True)
    return Pointer(op.results[0], type_)


def _reinterpret(ir: _core.Value, type_: Type, attrs: Attrs = None, *, named: bool = False) -> Any:
    op = emit("tirx.reinterpret", [ir], [type_.text], dictionary(attrs), named=named)
    return wrap(op.results[0], type_)


def reinterpret(value: Any, to: str | Type, *, attrs: Attrs = None) -> Any:
    """The same bits as a dtype, a pointer or a tensor map."""
    return _reinterpret(unwrap(value), DType(to) if isinstance(to, str) else to, attrs, named=True)
