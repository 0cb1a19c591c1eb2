"""The types of values, each of which knows its MLIR text."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir._layout import Layout
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import fail

if TYPE_CHECKING:
    from tirx_mlir.builder._values import Number, Value

_DTYPE = re.compile(r"(?:bool|(u?int|b?float)(\d+)(?:_(e\d\w+?))?)(?:x(\d+))?")
DEFAULT_ALIGNMENT = 64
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

    @property
    def stored_bits(self) -> int:
        """How much of a tensor's memory an element takes."""
        return self.lanes * (8 if self.kind == "bool" or self.bits == 6 else self.bits)

    def with_lanes(self, lanes: int) -> "DType":
        return DType(re.sub(r"x\d+$", "", self.name) + (f"x{lanes}" if lanes != 1 else ""))

    def __call__(self, value: "Number") -> "Value":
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
    #: Names in the sizes, each with a number that divides it.
    multiples: tuple[tuple[str, int], ...] = ()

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


def expression_of(size: str) -> ast.expr | None:
    """The tree of a size such as "2*n". Any other text is a name."""
    try:
        node = ast.parse(size.strip(), mode="eval").body
    except (SyntaxError, ValueError):
        return None
    is_number = isinstance(node, ast.Constant) and isinstance(node.value, int | float)
    return node if is_number or isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call) else None


def names_in(node: ast.expr) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _checked_multiples(
    multiples: Mapping[str, int], sizes: list[Any]
) -> tuple[tuple[str, int], ...]:
    names: set[str] = set()
    for text in (size for size in sizes if isinstance(size, str)):
        names |= names_in(node) if (node := expression_of(text)) else {text}
    pairs = tuple((name, as_python(factor)) for name, factor in multiples.items())
    for name, factor in pairs:
        if name not in names:
            fail(f"{name!r} is not a name in this tensor's shape, strides or offset")
        if type(factor) is not int or factor < 1:
            fail(f"{name!r} can be a multiple only of a positive integer, but got {factor!r}")
    return pairs


def tensor(
    shape: Any,
    dtype: str | DType,
    scope: str = "global",
    *,
    strides: Sequence[Any] = (),
    offset: Any = 0,
    align: int = DEFAULT_ALIGNMENT,
    layout: Layout | LayoutMaker | None = None,
    multiples: Mapping[str, int] | None = None,
) -> TensorType:
    """The type of a tensor. Sizes that have the same name must be equal.

    A size may be an expression such as "2*n". With `multiples={"n": 8}`, 8 has to divide `n`.
    """
    is_listed = isinstance(shape, tuple | list) or getattr(shape, "ndim", 0) == 1
    sizes = tuple(map(as_python, shape if is_listed else [shape]))
    strides, offset, align = tuple(map(as_python, strides)), as_python(offset), as_python(align)
    if any(isinstance(size, int) and size < 0 for size in sizes):
        fail(f"a size cannot be negative, but got {sizes}")
    if layout is not None and not isinstance(layout, Layout):
        layout = _make_layout(layout, sizes, DType(dtype))
    factors = _checked_multiples(multiples, [*sizes, *strides, offset]) if multiples else ()
    scope = _checked_scope(scope)
    return TensorType(sizes, DType(dtype), scope, strides, offset, align, layout, factors)


@dataclass(frozen=True)
class TensorMapType:
    text = "!tirx.tensor_map"


#: The type of a tensor map.
tensor_map = TensorMapType()

Type = DType | PointerType | TensorType | TensorMapType
