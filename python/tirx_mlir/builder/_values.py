"""Numbers, and their operators."""

import builtins
import numbers
import operator
from collections.abc import Callable
from typing import Any, SupportsFloat, TypeAlias

from tirx_mlir import _core
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import current, emit, fail, here
from tirx_mlir.builder._types import DType

BOOL, INT32, INT64 = map(DType, ("bool", "int32", "int64"))
FLOAT32, FLOAT64 = map(DType, ("float32", "float64"))

#: The op for signed integers, for unsigned ones and for floats.
_ARITHMETIC = {
    "+": ("arith.addi", "arith.addi", "arith.addf"),
    "-": ("arith.subi", "arith.subi", "arith.subf"),
    "*": ("arith.muli", "arith.muli", "arith.mulf"),
    "/": (None, None, "arith.divf"),
    "//": ("arith.floordivsi", "arith.divui", None),
    "%": ("tirx.floor_mod", "arith.remui", None),
    "&": ("arith.andi", "arith.andi", None),
    "|": ("arith.ori", "arith.ori", None),
    "^": ("arith.xori", "arith.xori", None),
    "<<": ("arith.shli", "arith.shli", None),
    ">>": ("arith.shrsi", "arith.shrui", None),
    "min": ("arith.minsi", "arith.minui", "arith.minnumf"),
    "max": ("arith.maxsi", "arith.maxui", "arith.maxnumf"),
}
_NARROW = {"+": "add", "-": "sub", "*": "mul", "/": "div", "min": "min", "max": "max"}
#: The predicates of `arith.cmpi` and `arith.cmpf`, in the same order.
_COMPARISONS = {
    "==": (0, 0, 1),
    "!=": (1, 1, 13),
    "<": (2, 6, 4),
    "<=": (3, 7, 5),
    ">": (4, 8, 2),
    ">=": (5, 9, 3),
}


def _operator(symbol: str, *, reflected: bool = False) -> Callable[["Value", Any], "Value"]:
    def method(self: "Value", other: Any) -> "Value":
        build = _compare if symbol in _COMPARISONS else _compute
        return build(symbol, other, self) if reflected else build(symbol, self, other)

    return method


class Value:
    """A number or a vector that the kernel computes."""

    # NumPy's scalars then leave their operators to ours.
    __array_ufunc__ = None
    #: Whether it stands for a number of Python's, and has yet to get its final dtype.
    is_provisional = False

    def __init__(self, ir: _core.Value, dtype: DType) -> None:
        self.ir = ir
        self.dtype = dtype

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)
    __floordiv__, __rfloordiv__ = _operator("//"), _operator("//", reflected=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", reflected=True)
    __and__, __rand__ = _operator("&"), _operator("&", reflected=True)
    __or__, __ror__ = _operator("|"), _operator("|", reflected=True)
    __xor__, __rxor__ = _operator("^"), _operator("^", reflected=True)
    __lshift__, __rlshift__ = _operator("<<"), _operator("<<", reflected=True)
    __rshift__, __rrshift__ = _operator(">>"), _operator(">>", reflected=True)
    __lt__, __le__, __gt__, __ge__ = map(_operator, ("<", "<=", ">", ">="))

    def __eq__(self, other: Any) -> "Value":  # type: ignore[override]
        return _compare("==", self, other)

    def __ne__(self, other: Any) -> "Value":  # type: ignore[override]
        return _compare("!=", self, other)

    def __hash__(self) -> int:
        return hash(self.ir)

    def __neg__(self) -> "Value":
        if not self.dtype.is_float:
            return _compute("-", 0, self)
        if self.dtype.bits <= 8:
            return self._change_sign(lambda bits, sign: bits ^ sign, lambda wide: -wide)
        return result_of("arith.negf", [self.ir], self.dtype)

    def __abs__(self) -> "Value":
        if self.dtype.kind in ("bool", "uint"):
            return self
        if self.dtype.is_float and self.dtype.bits <= 8:
            return self._change_sign(lambda bits, sign: bits & (sign - 1), abs)
        name = "math.absf" if self.dtype.is_float else "math.absi"
        return result_of(name, [self.ir], self.dtype)

    def _change_sign(
        self, on_bits: Callable[["Value", int], "Value"], on_f32: Callable[["Value"], "Value"]
    ) -> "Value":
        """For a narrow float. Through f32 is exact, except that an infinity would saturate."""
        if self.dtype.with_lanes(1).name not in ("float8_e3m4", "float8_e4m3", "float8_e5m2"):
            return convert(on_f32(convert(self, FLOAT32.with_lanes(self.dtype.lanes))), self.dtype)
        bits = result_of("tirx.reinterpret", [self.ir], DType("uint8").with_lanes(self.dtype.lanes))
        return result_of("tirx.reinterpret", [on_bits(bits, 0x80).ir], self.dtype)

    def __invert__(self) -> "Value":
        return _compute("^", self, -1 if self.dtype.kind == "int" else 2**self.dtype.bits - 1)

    def __bool__(self) -> bool:
        fail(
            "this is only known when the kernel runs, and here Python itself has to decide: in a "
            "library, a comprehension's `if` or a `match`, or in a function that has no source or "
            "that an operator or a property called; use if_, select, or &, | and ~"
        )

    def __index__(self) -> int:
        fail("this is only known when the kernel runs, so Python cannot count with it")

    def __repr__(self) -> str:
        return f"<{self.dtype} value>"

    def note_use_as(self, dtype: DType) -> None:
        """Tells a provisional value that something relies on its being exact as `dtype`."""

    def converted(self, dtype: DType) -> "Value":
        """For a provisional value, which can be converted only once it has its dtype."""
        raise NotImplementedError

    def lane(self, index: int) -> "Value":
        """One lane of a vector. A negative index counts from the end."""
        if not -self.dtype.lanes <= (index := operator.index(index)) < self.dtype.lanes:
            fail(f"{self.dtype} has no lane {index}")
        index %= self.dtype.lanes
        position = {"static_position": f"array<i64: {index:d}>".encode()}
        return result_of("vector.extract", [self.ir], self.dtype.with_lanes(1), position)


#: A kernel value, or a number of Python's or NumPy's.
Number: TypeAlias = Value | float | SupportsFloat


def result_of(
    name: str, operands: list[_core.Value], dtype: DType, attributes: dict[str, Any] | None = None
) -> Value:
    return Value(emit(name, operands, [dtype.text], attributes, named=True).results[0], dtype)


def dtype_of(value: object) -> DType:
    """That of a value, or what a number of Python's has when nothing else says."""
    if isinstance(value, Value):
        return value.dtype
    if isinstance(as_python(value), bool):
        return BOOL
    if isinstance(value, numbers.Integral):
        return INT32 if -(2**31) <= int(value) < 2**31 else INT64
    if not isinstance(value, numbers.Real):
        fail(f"expected a number, but got {type(value).__name__}")
    return FLOAT32


def constant_of(value: Any) -> int | None:
    """The integer that a number is, or that a value was made from, such as `int32(-1)`."""
    if not isinstance(value, Value):
        return int(value)
    if value.ir.owner.name != "arith.constant" or value.dtype.is_float:
        return None
    number = int(value.ir.owner.attributes["value"])
    return number if value.dtype.kind == "int" else number % (1 << value.dtype.bits)


def can_hold(dtype: DType, number: Any) -> bool:
    """Whether `number` is a value of `dtype`, or for a float can be rounded to one."""
    lowest = -(2 ** (dtype.bits - 1)) if dtype.kind == "int" else 0
    number = as_python(number)
    return dtype.is_float or (lowest <= number < lowest + 2**dtype.bits and number == int(number))


def _constant(number: Any, dtype: DType) -> Value:
    # These are converted as a loaded value is, as a float on the way would round them twice.
    if dtype.is_float and isinstance(number, numbers.Integral) and 2**53 < abs(int(number)) < 2**63:
        return convert(_constant(number, INT64), dtype)
    if dtype.is_float and dtype.bits <= 8:
        exact = FLOAT32 if isinstance(number, numbers.Integral) else FLOAT64
        return convert(_constant(number, exact), dtype)
    if dtype.is_float:
        value: object = (float(number), dtype.text)
    else:
        if not can_hold(dtype, number):
            fail(f"{number} is not a value of {dtype}")
        value = f"{int(number)} : {dtype.text}".encode()
    return Value(emit("arith.constant", [], [dtype.text], {"value": value}).results[0], dtype)


def convert(value: Any, dtype: DType | None = None, *, named: bool = False) -> Value:
    """`value` as `dtype`. A scalar is repeated for a vector."""
    given = dtype_of(value)
    dtype = dtype or given
    if given.lanes == 1 and dtype.lanes != 1:
        lane = convert(value, dtype.with_lanes(1))
        return Value(emit("vector.broadcast", [lane.ir], [dtype.text]).results[0], dtype)
    if not isinstance(value, Value):
        return _constant(value, dtype)
    if given == dtype:
        return value
    if value.is_provisional:
        return value.converted(dtype)
    trace = current()
    types = given.element_text, dtype.element_text
    trace.scopes[-1].open_if = None
    ir = trace.builder.convert(trace.scopes[-1].block, value.ir, *types, here(named=named))
    return Value(ir, dtype)


def common_dtype(*operands: Any) -> DType:
    """As in C, but nothing widens to `int32`, and a Python number takes the others' dtype."""
    dtypes = [operand.dtype for operand in operands if isinstance(operand, Value)]
    literals = [dtype_of(operand) for operand in operands if not isinstance(operand, Value)]
    if not dtypes or (FLOAT32 in literals and not any(dtype.is_float for dtype in dtypes)):
        dtypes += literals
    best = builtins.max(dtypes, key=lambda d: (d.is_float, d.bits, d.kind == "uint"))
    best = best.with_lanes(1)
    if any(d.is_float and d.bits == best.bits and d.with_lanes(1) != best for d in dtypes):
        best = FLOAT32
    return best.with_lanes(builtins.max(dtype.lanes for dtype in dtypes))


def _column(dtype: DType) -> int:
    return 2 if dtype.is_float else 0 if dtype.kind == "int" else 1


def _compute(symbol: str, lhs: Any, rhs: Any) -> Value:
    dtype = common_dtype(lhs, rhs)
    name = _ARITHMETIC[symbol][_column(dtype)]
    if not name or (dtype.kind == "bool" and symbol not in "&|^"):
        fail(f"'{symbol}' is not defined for {dtype}")
    operands = [convert(lhs, dtype).ir, convert(rhs, dtype).ir]
    if dtype.is_float and dtype.bits <= 8:
        kind = {"kind": f"#tirx.binary<{_NARROW[symbol]}>".encode()}
        return result_of("tirx.narrow_binary", operands, dtype, kind)
    may_overflow = symbol in "+-*" and dtype.kind == "int" and dtype.bits >= 32
    flags = {"overflowFlags": b"#arith.overflow<nsw>"} if may_overflow else {}
    return result_of(name, operands, dtype, flags)


def _compare(symbol: str, lhs: Any, rhs: Any) -> Value:
    dtype = common_dtype(lhs, rhs)
    if dtype.is_float and dtype.bits <= 8:
        dtype = FLOAT32.with_lanes(dtype.lanes)
    return result_of(
        "arith.cmpf" if dtype.is_float else "arith.cmpi",
        [convert(lhs, dtype).ir, convert(rhs, dtype).ir],
        BOOL.with_lanes(dtype.lanes),
        {"predicate": _COMPARISONS[symbol][_column(dtype)]},
    )


def as_index(value: Any) -> _core.Value:
    """An `int32`, or an `int64` if that cannot hold every value."""
    dtype = dtype_of(value)
    if dtype.is_float or dtype.lanes != 1:
        fail(f"expected an integer, but got {dtype}")
    return convert(value, INT32 if dtype.bits + (dtype.kind == "uint") <= 32 else INT64).ir


def as_condition(value: Any) -> _core.Value:
    if not isinstance(value, Value) and dtype_of(value) != BOOL:
        value = bool(value)
    return convert(value, BOOL.with_lanes(dtype_of(value).lanes)).ir


def min(lhs: Number, rhs: Number) -> Value:
    """The lesser. A NaN is dropped."""
    return _compute("min", lhs, rhs)


def max(lhs: Number, rhs: Number) -> Value:
    """The greater. A NaN is dropped."""
    return _compute("max", lhs, rhs)


def select(condition: Number, then: Number, otherwise: Number) -> Value:
    """One of two values, both of which have been computed."""
    dtype = common_dtype(then, otherwise)
    operands = [as_condition(condition), convert(then, dtype).ir, convert(otherwise, dtype).ir]
    return result_of("arith.select", operands, dtype)


def vector(*lanes: Number) -> Value:
    """The vector that has these lanes."""
    if not lanes:
        fail("a vector needs lanes")
    dtype = common_dtype(*lanes)
    operands = [convert(lane, dtype).ir for lane in lanes]
    return result_of("vector.from_elements", operands, dtype.with_lanes(len(lanes)))
