"""Functions, and the modules that hold them."""

import functools
import inspect
import numbers
import re
import typing
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, Generic, cast, get_origin

from tirx_mlir import _core
from tirx_mlir.builder import _trace
from tirx_mlir.builder._flow import freezing, phis
from tirx_mlir.builder._memory import unwrap, wrap
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._rewrite import rewritten_body
from tirx_mlir.builder._sizes import bind_sizes
from tirx_mlir.builder._trace import (
    Attrs,
    Scope,
    Trace,
    check_innermost,
    dictionary,
    emit,
    fail,
    inside,
    place_of_exception,
)
from tirx_mlir.builder._types import DType, Type
from tirx_mlir.builder._values import BOOL, can_hold, convert

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from tirx_mlir._core import Place

    Result = TypeVar("Result", covariant=True, default=Any)
else:
    Result = typing.TypeVar("Result", covariant=True)

#: So many nested branches tell of a recursion that depends on a kernel value.
_DEEP = 64


def _pass_as(value: Any, type_: Type) -> _core.Value:
    return convert(value, type_).ir if isinstance(type_, DType) else unwrap(value)


def _marks(
    types: Iterable[Type], defaults: Iterable[float | None] = ()
) -> list[dict[str, Any]] | None:
    """The attributes of arguments or results, which say what a value's type does not."""
    marks: list[dict[str, Any]] = [
        {"tirx.unsigned": None} if isinstance(t, DType) and t.kind == "uint" else {} for t in types
    ]
    for own, default in zip(marks, defaults, strict=False):
        if default is not None:
            # An attribute holds the bits of an integer, as a value does.
            wraps = isinstance(default, int) and default >= 2**63
            own["tirx.default"] = default - 2**64 if wraps else default
    return marks if any(marks) else None


def _type_in(annotation: Any) -> Type | None:
    """Looks through `Annotated`, and through an alias that a `type` statement made."""
    while type(annotation).__name__ == "TypeAliasType":
        annotation = annotation.__value__
    if get_origin(annotation) is Annotated:
        return next((each for each in annotation.__metadata__ if isinstance(each, Type)), None)
    return annotation if isinstance(annotation, Type) else None


def _checked_default(parameter: inspect.Parameter, type_: Type) -> int | float | bool:
    default = as_python(parameter.default)
    if not isinstance(type_, DType) or type_.lanes != 1 or not isinstance(default, numbers.Real):
        found = f"'{parameter.name}' has {default!r}"
        fail(f"only a scalar can have a default, which is a number, but {found}")
    if not can_hold(type_, default):
        fail(f"the default of '{parameter.name}' is not a value of {type_}")
    return float(default) if type_.is_float else bool(default) if type_ == BOOL else int(default)  # type: ignore[call-overload]


class Function(Generic[Result]):
    """What `function` makes. Inside another, calling it builds a call."""

    def __init__(self, body: Callable[..., Result]) -> None:
        functools.update_wrapper(self, body)
        self._body = body
        self._signature = inspect.signature(body, eval_str=True)
        self._parameters: dict[str, Type] = {}
        #: Those of the parameters that have one.
        self.defaults: dict[str, int | float | bool] = {}
        for name, parameter in self._signature.parameters.items():
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                fail(f"a function has a fixed list of parameters, so '{name}' cannot have a star")
            if (type_ := _type_in(parameter.annotation)) is None:
                fail(f"annotate '{name}' with a dtype, tensor(...), pointer(...) or tensor_map")
            self._parameters[name] = type_
            if parameter.default is not parameter.empty:
                self.defaults[name] = _checked_default(parameter, type_)
        result = _type_in(self._signature.return_annotation)
        self._results: list[Type] = [result] if result else []

    def _place(self, name: str = "") -> "Place":
        code = self._body.__code__
        return name, [(code.co_filename, code.co_firstlineno, 1)]

    def _bind(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> list[Any]:
        try:
            given = self.defaults | self._signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            problem = f"'{self._body.__name__}' takes ({', '.join(self._parameters)}): {error}"
        else:
            return [given[name] for name in self._parameters]
        fail(problem)

    def __call__(self, /, *arguments: Any, attrs: Attrs = None, **keywords: Any) -> Result:
        given, trace = self._bind(arguments, keywords), _trace.current()
        if self not in trace.symbols:
            self._define(self._declare(trace), is_public=False)
        operands = [*map(_pass_as, given, self._parameters.values())]
        symbol = "".join(f"\\{byte:02X}" for byte in trace.symbols[self].encode())
        attributes = {"function": f'@"{symbol}"'.encode()} | dictionary(attrs)
        types = [type_.text for type_ in self._results]
        op = emit("tirx.call", operands, types, attributes, named=True)
        return cast(Result, wrap(op.results[0], self._results[0]) if self._results else None)

    def _declare(self, trace: Trace) -> str:
        name = self._body.__name__
        if name in trace.symbols.values():
            name += f"_{len(trace.symbols)}"
        trace.symbols[self] = name
        return name

    def _run_body(self, values: dict[str, Any]) -> Any:
        trace, bound = _trace.current(), inspect.BoundArguments(self._signature, cast(Any, values))
        try:
            return rewritten_body(self._body)(*bound.args, **bound.kwargs)
        except NameError as error:
            name = re.search(r"'(\w+)'", str(error))
            if not name or name[1] not in trace.unbound:
                raise
            problem, place = trace.unbound[name[1]], place_of_exception(error)
        except RecursionError as error:
            if len(trace.scopes) < _DEEP:
                raise
            problem = "Python follows both arms of a kernel's branch, so this recursion never ends"
            place = place_of_exception(error)
        fail(problem, place)

    def _define(self, name: str, *, is_public: bool) -> None:
        trace, types = _trace.current(), self._parameters.values()
        inputs, results = (", ".join(t.text for t in group) for group in (types, self._results))
        attributes = {
            "sym_name": name,
            "sym_visibility": None if is_public else "private",
            "function_type": f"({inputs}) -> ({results})".encode(),
            "arg_attrs": _marks(types, map(self.defaults.get, self._parameters)),
            "res_attrs": _marks(self._results),
        }
        trace.scopes.append(Scope(trace.builder.body))
        op = emit("tirx.func", attributes=attributes, regions=1, place=self._place())
        arguments = [(type_.text, self._place(key)) for key, type_ in self._parameters.items()]
        with inside(op, 0, arguments) as scope:
            values = dict(
                zip(self._parameters, map(wrap, scope.block.arguments, types), strict=True)
            )
            result = self._run_body(bind_sizes(values, self._place()))
            if (result is None) == bool(self._results):
                message = "a function returns a value exactly if its result is annotated"
                trace.builder.fail(message, self._place())
            check_innermost(scope)
            returned = [_pass_as(result, type_) for type_ in self._results]
            emit("tirx.return", returned, place=self._place())
        trace.scopes.pop()


def function(body: Callable[..., Result]) -> Function[Result]:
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
        for place in trace.unentered.values():
            fail("this does nothing unless a `with` statement enters it", place)
        freezing.check_frozen()
        phis.resolve()
    finally:
        _trace.active.reset(token)
    for load in reversed(trace.loads):
        trace.builder.erase_if_unused(load)
    return trace.builder.finish()
