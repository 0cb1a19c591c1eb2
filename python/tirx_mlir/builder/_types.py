"""The types of values, each of which knows its MLIR text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir._layout import Layout
from tirx_mlir.builder._trace import fail

if TYPE_CHECKING:
    from tirx_mlir.builder._values import Value

_DTYPE = re.compile(r"(?:bool|(u?int|b?float)(\d+)(?:_(e\d\w+?))?)(?:x(\d+))?")
_SCOPES = ("global", "shared", "shared.dyn", "local", "tmem")


class DType:
    """A dtype by TVM's name, such as `uint8` or `float16x2`. Calling it converts."""

    def __init__(self, name: "str | DType") -> None:
        self.name: str = name.name if isinstance(name, DType) else name
        match = _DTYPE.fullmatch(self.name) if isinstance(self.name, str) else None
        if not match:
            fail(f"{name!r} is not a dtype")
        self.kind, self.bits, self.lanes = (
            match[1] or "bool",
            int(match[2] or 1),
            int(match[4] or 1),
        )
        prefix = {"bool": "i", "int": "i", "uint": "ui", "float": "f", "bfloat": "bf"}[self.kind]
        lane = f"{prefix}{self.bits}{(match[3] or '').upper()}"
        #: As the element of a tensor, and as a value, which has no sign.
        self.element_text = lane if self.lanes == 1 else f"vector<{self.lanes}x{lane}>"
        self.text = self.element_text.replace("ui", "i")

    @property
    def is_float(self) -> bool:
        return self.kind.endswith("float")

    def with_lanes(self, lanes: int) -> "DType":
        return DType(re.sub(r"x\d+$", "", self.name) + (f"x{lanes}" if lanes != 1 else ""))

    def __call__(self, value: "Value | float") -> "Value":
        from tirx_mlir.builder._values import convert

        return convert(value, self, named=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DType) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name


def _checked_scope(scope: str) -> str:
    if scope not in _SCOPES:
        fail(f"a scope is one of {', '.join(_SCOPES)}, but got {scope!r}")
    return scope


@dataclass(frozen=True)
class PointerType:
    dtype: DType | None
    scope: str

    @property
    def text(self) -> str:
        return f"!tirx.ptr<{self.dtype.element_text if self.dtype else 'none'}, {self.scope}>"


def pointer(dtype: str | DType | None = None, scope: str = "global") -> PointerType:
    """The type of a pointer."""
    return PointerType(DType(dtype) if dtype else None, _checked_scope(scope))


@dataclass(frozen=True)
class TensorType:
    """A size, stride or offset is an int, a value, or in a parameter a name."""

    shape: tuple[Any, ...]
    dtype: DType
    scope: str
    strides: tuple[Any, ...]
    offset: Any
    align: int
    layout: Layout | None

    @property
    def symbols(self) -> list[Any]:
        entries = (*self.shape, *self.strides, self.offset)
        return [entry for entry in entries if not isinstance(entry, int)]

    @property
    def text(self) -> str:
        def spell(entry: object) -> str:
            return f"{entry:d}" if isinstance(entry, int) else "?"

        parts = ["x".join([*map(spell, self.shape), self.dtype.element_text]), self.scope]
        if self.strides:
            parts.append(f"strides = [{', '.join(map(spell, self.strides))}]")
        parts += [f"offset = {spell(self.offset)}", f"align = {self.align:d}"]
        if self.layout:
            parts.append(f"layout = {str(self.layout).removeprefix('#tirx.layout')}")
        return f"!tirx.tensor<{', '.join(parts)}>"


#: Makes the layout for a shape and the name of a dtype.
LayoutMaker = Callable[[tuple[int, ...], str], Layout]


def _make_layout(make: LayoutMaker, shape: tuple[Any, ...], dtype: DType) -> Layout:
    if not all(isinstance(size, int) for size in shape):
        fail("this layout is made from the shape, so every size has to be a constant")
    try:
        return make(shape, dtype.name)
    except _core.Error as error:
        problem = str(error)
    fail(problem)


def tensor(
    shape: Any,
    dtype: str | DType,
    scope: str = "global",
    *,
    strides: Sequence[Any] = (),
    offset: Any = 0,
    align: int = 64,
    layout: Layout | LayoutMaker | None = None,
) -> TensorType:
    """The type of a tensor. Sizes that have the same name must be equal."""
    sizes = tuple(shape) if isinstance(shape, tuple | list) else (shape,)
    scope = _checked_scope(scope)
    if layout is not None and not isinstance(layout, Layout):
        layout = _make_layout(layout, sizes, DType(dtype))
    return TensorType(sizes, DType(dtype), scope, tuple(strides), offset, align, layout)


@dataclass(frozen=True)
class TensorMapType:
    text = "!tirx.tensor_map"


#: The type of a tensor map.
tensor_map = TensorMapType()

Type = DType | PointerType | TensorType | TensorMapType
