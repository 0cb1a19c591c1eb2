"""Calls of intrinsics and of external functions."""

from dataclasses import dataclass
from typing import Any

from tirx_mlir import _core
from tirx_mlir.builder._memory import Pointer, Tensor, TensorMap, unwrap, wrap
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import Attrs, dictionary, emit, fail
from tirx_mlir.builder._types import DType, Type
from tirx_mlir.builder._values import BOOL, FLOAT32, INT32, Value, common_dtype, convert

_FIXED = {"I1": "bool", "I32": "int32", "I64": "int64"}
_FIXED |= {"F16": "float16", "BF16": "bfloat16", "F32": "float32"}


def _operand(value: Any, kind: str, generic: DType | None) -> _core.Value:
    if kind.startswith("Any"):
        return convert(value, generic).ir
    if kind not in _FIXED:
        return unwrap(value)
    # A mask such as 0xFFFFFFFF is as good as -1.
    is_unsigned = kind in ("I32", "I64") and isinstance(value, int) and value >= 0
    return convert(value, DType("u" * is_unsigned + _FIXED[kind])).ir


@dataclass(frozen=True)
class Intrinsic:
    """A record of Intrinsics.td."""

    name: str
    operands: list[str]
    results: list[str]
    upstream_op: str
    gives_signed: bool

    def _generic(self, values: list[Any]) -> DType | None:
        """The one dtype that the call is overloaded on."""
        pairs = zip(values, self.operands, strict=False)
        alike = [value for value, kind in pairs if kind.startswith("Any")]
        pointees = [value.type.dtype for value in values if isinstance(value, Pointer)]
        if pointees and not any(isinstance(value, Value) for value in alike):
            return pointees[0]
        dtype = common_dtype(*alike) if alike else None
        # An atomic converts its values as a store does. A vector covers several elements.
        if dtype and self.name.startswith("cuda.atomic_") and pointees and pointees[0]:
            return pointees[0].with_lanes(max(dtype.lanes, pointees[0].lanes))
        if dtype and "AnyFloat" in self.operands and (not dtype.is_float or dtype.bits <= 8):
            return FLOAT32.with_lanes(dtype.lanes)
        return dtype

    def _result(self, generic: DType | None) -> DType:
        (kind,) = self.results
        if kind in _FIXED:
            return DType("u" * (kind in ("I32", "I64") and not self.gives_signed) + _FIXED[kind])
        if kind == "I32OrI64":
            return INT32
        if generic is None:
            fail(f"'{self.name}' needs a dtype")
        return BOOL.with_lanes(generic.lanes) if kind == "Mask" else generic

    def __call__(
        self, *arguments: Any, dtype: str | DType | None = None, attrs: Attrs = None
    ) -> Value | None:
        strings = [argument for argument in arguments if isinstance(argument, str)]
        values = [as_python(argument) for argument in arguments if not isinstance(argument, str)]
        generic = self._generic(values)
        kinds = self.operands + [""] * len(values)
        operands = [_operand(v, kind, generic) for v, kind in zip(values, kinds, strict=False)]
        results = [DType(dtype) if dtype else self._result(generic) for _ in self.results]
        types = [result.text for result in results]
        if generic and generic.kind == "uint" and strings in (["min"], ["max"]):
            strings = ["u" + strings[0]]
        # Only an op that is a call has a dictionary that every pass respects.
        if self.upstream_op and not attrs:
            op = emit(self.upstream_op, operands, types, named=True)
        else:
            attributes = {"intrinsic": self.name, "strings": strings or None} | dictionary(attrs)
            op = emit("tirx.call", operands, types, attributes, named=True)
        return Value(op.results[0], results[0]) if results else None


def inline_cuda(
    expression: str,
    *arguments: Any,
    source: str = "",
    result: Type | None = None,
    attrs: Attrs = None,
) -> Any:
    """Evaluates CUDA C++, where `$0` is the first argument and `source` declares what it calls."""
    given = [each.data if isinstance(each, Tensor) else each for each in arguments]
    values = [v if isinstance(v, Pointer | TensorMap) else convert(v, None) for v in given]
    unsigned = [
        str(position)
        for position, value in enumerate(values)
        if isinstance(value, Value) and value.dtype.kind == "uint"
    ]
    attributes = dictionary(attrs) | {
        "expression": expression,
        "sources": [source] if source else None,
        "unsigned_arguments": f"array<i32: {', '.join(unsigned)}>".encode() if unsigned else None,
        "unsigned_result": isinstance(result, DType) and result.kind == "uint",
    }
    types = [result.text] if result else []
    op = emit("tirx.inline_cuda", [*map(unwrap, values)], types, attributes, named=True)
    return wrap(op.results[0], result) if result else None


def call_extern(
    name: str, *arguments: Any, result: Type | None = None, pure: bool = False, attrs: Attrs = None
) -> Any:
    """Calls an external function, such as libdevice's. `pure` says that it has no effects."""
    attributes = {"external": name, "pure": pure} | dictionary(attrs)
    types = [result.text] if result else []
    op = emit("tirx.call", [*map(unwrap, arguments)], types, attributes, named=True)
    return wrap(op.results[0], result) if result else None
