"""Tensors and pointers, and their elements and regions."""

import numbers
from dataclasses import dataclass
from typing import Any, NoReturn, SupportsIndex, TypeAlias, cast, overload

from tirx_mlir import _core
from tirx_mlir._layout import Layout
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._slices import index_within, span_of
from tirx_mlir.builder._trace import Attrs, current, dictionary, emit, fail, here, segments, warn
from tirx_mlir.builder._types import (
    DEFAULT_ALIGNMENT,
    DType,
    PointerType,
    TensorMapType,
    TensorType,
    Type,
    tensor,
)
from tirx_mlir.builder._values import INT32, Number, Value, as_index, convert

#: An integer of Python's or NumPy's, or a kernel value.
Index: TypeAlias = SupportsIndex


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

    def store(self, value: Number) -> None:
        emit("tirx.store", [convert(value, self.dtype).ir, self.memory.ir, *self.indices])


def _as_tuple(key: Any) -> tuple[Any, ...]:
    return key if isinstance(key, tuple) else (key,)


@dataclass(frozen=True, eq=False)
class Pointer:
    ir: _core.Value
    type: PointerType

    def __getitem__(self, index: Index) -> Element:
        return Element(self, [as_index(index)])

    def __setitem__(self, index: Index, value: Number) -> None:
        self[index].store(value)

    def __add__(self, count: Index) -> "Pointer":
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
    #: An int or a value for each dimension of the tensor. One that was indexed has the extent 1.
    shape: tuple[Any, ...] = ()
    #: How constant bounds pass the end of a constant size. Only a masked copy or TMA allows that.
    overhang: str | None = None

    @property
    def dtype(self) -> DType:
        return self.type.dtype

    def __getitem__(self, key: object) -> NoReturn:
        fail("a region has no subscripts; take the smaller one from its tensor")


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
    def layout(self) -> Layout | None:
        return self.type.layout

    @property
    def data(self) -> Pointer:
        """The pointer that it is bound to, before its offset is added."""
        type_ = PointerType(self.dtype, self.type.scope)
        return Pointer(emit("tirx.data", [self.ir], [type_.text], named=True).results[0], type_)

    @overload
    def __getitem__(self, key: Index | tuple[Index, ...]) -> Element: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: slice | tuple[Index | slice, ...]) -> Region: ...
    def __getitem__(self, key: Any) -> Element | Region:
        """An `Element`, or with any slice a `Region`."""
        entries = _as_tuple(key)
        if len(entries) != len(self.shape):
            fail(f"expected {len(self.shape)} indices, but got {len(entries)}")
        if not any(isinstance(entry, slice) for entry in entries):
            return Element(self, [*map(as_index, map(index_within, entries, self.shape))])
        starts, extents, overhangs = zip(*map(span_of, entries, self.shape), strict=True)
        operands = [self.ir, *map(as_index, starts + extents)]
        op = emit("tirx.region", operands, [f"!tirx.region<{self.type.text}>"])
        return Region(op.results[0], self.type, extents, next(filter(None, overhangs), None))

    def __setitem__(self, key: Index | tuple[Index, ...], value: Number) -> None:
        place: object = self[key]
        if not isinstance(place, Element):
            fail("a region is written by a tile op, such as tile.copy or tile.fill")
        place.store(value)

    def __iter__(self) -> NoReturn:
        fail("a tensor is read through subscripts")

    def _refuse_as_number(self) -> NoReturn:
        fail(f"a tensor is not a number; read an element, as in a[{'0' if self.shape else '()'}]")

    def __eq__(self, other: object) -> bool:
        if isinstance(as_python(other), Value | numbers.Number):
            self._refuse_as_number()
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __bool__(self) -> bool:
        """`if bias:` asks whether there is a tensor, but of a scalar it would seem to ask more."""
        return bool(self.shape) or self._refuse_as_number()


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


def _is_row_major(type_: TensorType) -> bool:
    """Whether its strides, if it has any, are known to leave no gaps and to keep the order."""
    dense: Any = 1
    for size, stride in reversed(list(zip(type_.shape, type_.strides, strict=False))):
        if isinstance(size, int) and size == 1:
            continue
        if stride is not dense and not (type(stride) is type(dense) is int and stride == dense):
            return False
        is_constant = type(size) is type(dense) is int
        dense = size * dense if is_constant else size if type(dense) is int and dense == 1 else None
    return True


def _start_of(source: Tensor, dtype: DType, options: dict[str, Any]) -> Pointer:
    """The pointer for a view that starts where `source` does. It adds to the view's `options`."""
    if not (_is_row_major(source.type) or options.get("strides") or options.get("layout")):
        file, line, _ = here()[1][0]
        hint = "give the view strides of its own, or view the tensor's .data"
        warn(f"a view follows the memory, and not this tensor's strides; {hint}", file, line)
    offset, old, new = source.type.offset, source.dtype.stored_bits, dtype.stored_bits
    options.setdefault("align", min(source.type.align, DEFAULT_ALIGNMENT))
    if isinstance(offset, int):
        if offset * old % new:
            fail(f"this tensor starts {offset * old} bits into its memory, where no {dtype} does")
        offset = offset * old // new
    elif old % new == 0:
        offset = offset if old == new else offset * (old // new)
    else:
        # It may be no whole number of the new elements, so the pointer itself is moved.
        options["align"] = min(options["align"], max(new // 8, 1))
        return address_of(source.data[offset])
    if not isinstance(offset, int) or offset:
        own = as_python(options.get("offset", 0))
        options["offset"] = offset if isinstance(own, int) and own == 0 else offset + own
    return source.data


def view(data: Tensor | Pointer | Number, shape: Any, dtype: str | DType, **options: Any) -> Tensor:
    """A tensor that starts at a pointer or where another does. An integer is a `tmem` address."""
    if isinstance(data, Region):
        fail("a region cannot be viewed; view the address_of its first element, with strides")
    if isinstance(data, Tensor):
        data = _start_of(data, DType(dtype), options)
    elif not isinstance(data, Pointer):
        data = cast(
            Pointer, _reinterpret(convert(data, INT32).ir, PointerType(DType(dtype), "tmem"))
        )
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
