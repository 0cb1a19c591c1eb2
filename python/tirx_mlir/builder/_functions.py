"""Functions, and the modules that hold them."""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir.builder import _trace
from tirx_mlir.builder._memory import Tensor, unwrap, wrap
from tirx_mlir.builder._trace import Attrs, Scope, Trace, dictionary, emit, fail, inside
from tirx_mlir.builder._types import DType, TensorType, Type
from tirx_mlir.builder._values import INT32, Value, convert

if TYPE_CHECKING:
    from tirx_mlir._core import Place


def _pass_as(value: Any, type_: Type) -> _core.Value:
    return convert(value, type_).ir if isinstance(type_, DType) else unwrap(value)


def _signs(types: Iterable[Type]) -> list[dict[str, None]] | None:
    """The attributes of arguments or results, which say what a value's type does not."""
    signs = [
        {"tirx.unsigned": None} if isinstance(t, DType) and t.kind == "uint" else {} for t in types
    ]
    return signs if any(signs) else None


class Function:
    """What `function` makes. Inside another, calling it builds a call."""

    def __init__(self, body: Callable[..., Any]) -> None:
        functools.update_wrapper(self, body)
        self._body = body
        signature = inspect.signature(body, eval_str=True)
        self._parameters: dict[str, Type] = {
            name: parameter.annotation for name, parameter in signature.parameters.items()
        }
        for name, type_ in self._parameters.items():
            if not isinstance(type_, Type):
                fail(f"annotate '{name}' with a dtype, tensor(...), pointer(...) or tensor_map")
        result = signature.return_annotation
        self._results: list[Type] = [result] if isinstance(result, Type) else []

    def _place(self, name: str = "") -> "Place":
        code = self._body.__code__
        return name, [(code.co_filename, code.co_firstlineno, 1)]

    def __call__(self, *arguments: Any, attrs: Attrs = None) -> Any:
        if len(arguments) != len(self._parameters):
            fail(f"expected {len(self._parameters)} arguments, but got {len(arguments)}")
        trace = _trace.current()
        if self not in trace.symbols:
            self._define(self._declare(trace), is_public=False)
        operands = [*map(_pass_as, arguments, self._parameters.values())]
        symbol = "".join(f"\\{byte:02X}" for byte in trace.symbols[self].encode())
        attributes = {"function": f'@"{symbol}"'.encode()} | dictionary(attrs)
        types = [type_.text for type_ in self._results]
        op = emit("tirx.call", operands, types, attributes, named=True)
        return wrap(op.results[0], self._results[0]) if self._results else None

    def _declare(self, trace: Trace) -> str:
        name = self._body.__name__
        if name in trace.symbols.values():
            name += f"_{len(trace.symbols)}"
        trace.symbols[self] = name
        return name

    def _bind_symbols(self, tensor: Tensor, known: dict[str, Value], name: str) -> Tensor:
        """Gives the tensor a value for each name in its type."""
        positions = iter(range(len(tensor.type.symbols)))

        def bind(entry: Any) -> Any:
            if isinstance(entry, int):
                return entry
            place = self._place(entry or "")
            position = {"position": f"{next(positions)} : i32".encode()}
            symbol = emit("tirx.symbol", [tensor.ir], ["i32"], position, place=place).results[0]
            if entry not in known:
                known.update({entry: Value(symbol, INT32)} if entry else {})
                return Value(symbol, INT32)
            place, expected = self._place(), convert(known[entry], INT32).ir
            test = emit("arith.cmpi", [symbol, expected], ["i1"], {"predicate": 0}, place=place)
            message = f"'{entry}' of '{name}' does not fit the other arguments"
            attributes = {"message": message, "kind": "ValueError"}
            emit("tirx.assert", test.results, [], attributes, place=place)
            return known[entry]

        type_ = tensor.type
        shape, strides = tuple(map(bind, type_.shape)), tuple(map(bind, type_.strides))
        bound = dataclasses.replace(type_, shape=shape, strides=strides, offset=bind(type_.offset))
        return Tensor(tensor.ir, bound)

    def _define(self, name: str, *, is_public: bool) -> None:
        trace, types = _trace.current(), self._parameters.values()
        inputs, results = (", ".join(t.text for t in group) for group in (types, self._results))
        attributes = {
            "sym_name": name,
            "sym_visibility": None if is_public else "private",
            "function_type": f"({inputs}) -> ({results})".encode(),
            "arg_attrs": _signs(types),
            "res_attrs": _signs(self._results),
        }
        trace.scopes.append(Scope(trace.builder.body))
        op = emit("tirx.func", attributes=attributes, regions=1, place=self._place())
        arguments = [(type_.text, self._place(key)) for key, type_ in self._parameters.items()]
        with inside(op, 0, arguments) as scope:
            values = dict(
                zip(self._parameters, map(wrap, scope.block.arguments, types), strict=True)
            )
            known = {key: value for key, value in values.items() if isinstance(value, Value)}
            for key, type_ in self._parameters.items():
                if isinstance(type_, TensorType):
                    values[key] = self._bind_symbols(values[key], known, key)
            result = self._body(*values.values())
            if (result is None) == bool(self._results):
                message = "a function returns a value exactly if its result is annotated"
                trace.builder.fail(message, self._place())
            returned = [_pass_as(result, type_) for type_ in self._results]
            if trace.scopes[-1] is scope:
                emit("tirx.return", returned, place=self._place())
        trace.scopes.pop()


def function(body: Callable[..., Any]) -> Function:
    """Marks a function of TIRx. `tirx_mlir.compile` takes the result."""
    return Function(body)


def module(*functions: Function) -> _core.Module:
    """Builds these functions, and as private ones all that they call."""
    trace = Trace()
    token = _trace.active.set(trace)
    try:
        names = {each: each._declare(trace) for each in dict.fromkeys(functions)}
        for each, name in names.items():
            each._define(name, is_public=True)
    finally:
        _trace.active.reset(token)
    for load in reversed(trace.loads):
        trace.builder.erase_if_unused(load)
    return trace.builder.finish()
