"""PTX instructions, called with their operands in PTX order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tirx_mlir import _core
from tirx_mlir.builder._memory import Element, Pointer, Tensor, unwrap
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import Attrs, current, dictionary, emit, fail, here, segments
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import BOOL, INT32, Value, as_condition, convert, result_of


class _Register(NamedTuple):
    kind: str
    name: str
    dtype: DType


def _is_plausible(register: _Register, argument: Any) -> bool:
    """Tells apart the forms that have as many operands."""
    if register.kind == "destination" and not isinstance(argument, Element | DType | None):
        return False
    dtype = argument.dtype if isinstance(argument, Value) else argument
    if not isinstance(dtype, DType) or register.kind in ("address", "immediate"):
        return True
    return register.dtype == BOOL or dtype.bits * dtype.lanes == register.dtype.bits


def _input(register: _Register, argument: Any) -> _core.Value:
    if register.dtype == BOOL:
        return as_condition(argument)
    if isinstance(argument, int | float) and not register.dtype.is_float:
        # Untyped bits take a float or a negative number too.
        bits = register.dtype.bits
        if isinstance(argument, float):
            return convert(argument, DType(f"float{bits}")).ir
        return convert(argument, DType(f"{'u' * (argument >= 0)}int{bits}")).ir
    return (
        convert(argument, register.dtype).ir
        if isinstance(argument, int | float)
        else unwrap(argument)
    )


def _result_dtype(register: _Register, argument: Any) -> DType:
    if register.kind == "destination" and not isinstance(argument, Element | DType | None):
        fail(f"'{register.name}' is a destination: give an element, a dtype or None")
    if register.dtype == BOOL or not isinstance(argument, DType | Value):
        return register.dtype
    return argument if isinstance(argument, DType) else argument.dtype


@dataclass(frozen=True)
class Instruction:
    """An op of `tirx_ptx`. Each attribute or subscript adds modifiers.

    `__` stands for `::`, and a `_` at either end is dropped: `.shared__cta.global_._2d`.
    """

    mnemonic: str
    modifiers: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> "Instruction":
        if not re.match(r"_?[0-9]|[A-Za-z]", name):
            raise AttributeError(name)
        return self[name.strip("_").replace("__", "::")]

    def __getitem__(self, modifiers: str) -> "Instruction":
        return Instruction(self.mnemonic, (*self.modifiers, *modifiers.split(".")))

    def _choose_form(self, arguments: tuple[Any, ...]) -> list[_Register]:
        forms = [
            [_Register(kind, name, DType(dtype)) for kind, name, n, dtype in form for _ in range(n)]
            for form in current().builder.ptx_forms(self.mnemonic, ".".join(self.modifiers), here())
        ]
        fitting = [form for form in forms if len(form) == len(arguments)]
        if not fitting:
            lists = (", ".join(register.name for register in form) for form in forms)
            fail(f"'{self.mnemonic}' takes ({') or ('.join(lists)}), but got {len(arguments)}")
        return max(fitting, key=lambda form: sum(map(_is_plausible, form, arguments)))

    def __call__(self, *arguments: Any, pred: Any = None, attrs: Attrs = None) -> Any:
        """A destination that is an element is written, unless `pred` is false.

        Where it is a dtype or None, the result is returned instead, and so is the new value of an
        accumulator that is not an element. A source that is None is the sink `_`.
        """
        arguments = tuple(map(as_python, arguments))
        form = self._choose_form(arguments)
        inputs, sinks, outputs = [], [], []
        for index, (register, argument) in enumerate(zip(form, arguments, strict=True)):
            if register.kind == "source" and argument is None:
                sinks.append(index - form.index(register))
            elif register.kind == "accumulator" and isinstance(argument, Element):
                inputs.append(_input(register, argument.load()))
            elif register.kind != "destination":
                inputs.append(_input(register, argument))
            if register.kind in ("destination", "accumulator"):
                outputs.append((_result_dtype(register, argument), argument))

        guard = [] if pred is None else [as_condition(pred)]
        preserved = []
        if guard and any(isinstance(argument, Value) for _, argument in outputs):
            preserved = [_previous(argument, dtype).ir for dtype, argument in outputs]
        attributes = {
            "modifiers": f'#tirx_ptx.modifiers<"{".".join(self.modifiers)}">'.encode(),
            "sinks": f"array<i32: {', '.join(map(str, sinks))}>".encode() if sinks else None,
        }
        attributes |= segments(inputs, guard, preserved) | dictionary(attrs)
        operands, types = inputs + guard + preserved, [dtype.text for dtype, _ in outputs]
        op = emit(f"tirx_ptx.{self.mnemonic}", operands, types, attributes, named=len(types) == 1)

        returned = []
        for result, (dtype, argument) in zip(op.results, outputs, strict=True):
            if isinstance(argument, Element):
                argument.store(Value(result, dtype))
            else:
                returned.append(Value(result, dtype))
        return tuple(returned) if len(returned) > 1 else returned[0] if returned else None


def _previous(argument: Any, dtype: DType) -> Value:
    if isinstance(argument, Value):
        return convert(argument.load() if isinstance(argument, Element) else argument, dtype)
    return result_of("tirx.undef", [], dtype)


def inline_ptx(
    text: str,
    *inputs: Any,
    results: DType | Sequence[DType] = (),
    pure: bool = False,
    attrs: Attrs = None,
) -> Any:
    """Runs PTX in which `$0`, `$1` and so on are the results, and then the inputs.

    Returns a value for one dtype, and a tuple for a sequence of them. `pure` promises that the
    results depend on the inputs alone.
    """
    dtypes = [results] if isinstance(results, DType) else [*map(DType, results)]
    operands = [unwrap(each.data if isinstance(each, Tensor) else each) for each in inputs]
    attributes = {"text": text, "pure": pure} | dictionary(attrs)
    types = [dtype.text for dtype in dtypes]
    op = emit("tirx_ptx.inline", operands, types, attributes, named=len(types) == 1)
    values = tuple(map(Value, op.results, dtypes))
    return values[0] if isinstance(results, DType) else values or None


def addr(base: Any, offset: Any, *, attrs: Attrs = None) -> Any:
    """`[base + offset]`, with the offset in bytes."""
    base = base if isinstance(base, Pointer) else convert(base)
    text = base.type.text if isinstance(base, Pointer) else base.dtype.text
    op = emit("tirx_ptx.addr", [base.ir, convert(offset, INT32).ir], [text], dictionary(attrs))
    if isinstance(base, Pointer):
        return Pointer(op.results[0], base.type)
    return Value(op.results[0], base.dtype)
