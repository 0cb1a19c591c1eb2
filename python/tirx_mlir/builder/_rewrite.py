"""Gives the author's functions control flow that works on kernel values."""

import contextlib
import dis
import functools
import inspect
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType
from typing import Any, TypeVar, cast

from tirx_mlir._warm_start import rewrites
from tirx_mlir.builder._flow import source
from tirx_mlir.builder._flow.authors import is_authors

F = TypeVar("F", bound=Callable[..., Any])

#: Code without any of these neither branches nor calls code that might.
_TELLTALES = frozenset(dis.hasjrel) | {
    code
    for name, code in dis.opmap.items()
    if name.startswith(("CALL", "CONTAINS_OP", "IS_OP", "UNARY_NOT", "MAKE_FUNCTION", "RAISE"))
}
_CONTEXT_MANAGER = contextlib.contextmanager(cast(Any, print)).__code__
_ASYNC = inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def _rewritten_code(function: FunctionType) -> CodeType:
    """Its own code, if that needs no rewriting or cannot be rewritten."""
    code = function.__code__
    if (known := rewrites.find(code)) is not None:
        return known
    # Rewritten code calls this module in turn.
    from tirx_mlir.builder._flow.compiling import compile_rewritten

    made = code
    if not code.co_flags & _ASYNC and not _TELLTALES.isdisjoint(code.co_code[::2]):
        definition = source.find_definition(code, function.__globals__)
        # Python limits how deeply blocks may nest, and rewriting adds some.
        with contextlib.suppress(SyntaxError, RecursionError):
            made = compile_rewritten(code, definition) if definition else code
    rewrites.remember(code, made)
    return made


def _rewritten_function(function: FunctionType) -> FunctionType:
    original, code = function.__code__, _rewritten_code(function)
    if code is original:
        return function
    cells = dict(zip(original.co_freevars, function.__closure__ or (), strict=True))
    closure = tuple(cells[name] for name in code.co_freevars)
    made = FunctionType(
        code, function.__globals__, function.__name__, function.__defaults__, closure
    )
    made.__kwdefaults__, made.__qualname__ = function.__kwdefaults__, function.__qualname__
    return made


def _construct(kind: Any, initialise: Callable[..., None], /, *args: Any, **kwargs: Any) -> Any:
    made = object.__new__(kind)
    initialise(made, *args, **kwargs)
    return made


def _rewritten_class(kind: Any) -> Any:
    is_ordinary = type(kind).__call__ is type.__call__ and kind.__new__ is object.__new__
    if is_ordinary and (initialise := rewritten(kind.__init__)) is not kind.__init__:
        return functools.partial(_construct, kind, initialise)
    return kind


def rewritten(function: F) -> F:
    """`function`, with `if`, `while`, `and`, `or` and `not` that take kernel values.

    What it calls is rewritten in turn. Libraries' functions, and those without source, are
    returned as they are.
    """
    given: Any = function
    kind, made = type(given), given
    if kind is FunctionType:
        if given.__code__ is _CONTEXT_MANAGER:
            if (generator := rewritten(given.__wrapped__)) is not given.__wrapped__:
                made = contextlib.contextmanager(generator)
        elif is_authors(given.__globals__.get("__name__")):
            made = _rewritten_function(given)
    elif kind is MethodType:
        if (inner := rewritten(given.__func__)) is not given.__func__:
            made = MethodType(inner, given.__self__)
    elif kind is functools.partial:
        made = functools.partial(rewritten(given.func), *given.args, **given.keywords)
    elif isinstance(given, type):
        if is_authors(given.__module__):
            made = _rewritten_class(given)
    elif is_authors(kind.__module__):
        method = inspect.getattr_static(kind, "__call__", None)
        if isinstance(method, FunctionType):
            made = MethodType(rewritten(method), given)
    return cast(F, made)


def rewritten_body(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a function that is known to build a kernel, whichever package it is from."""
    is_plain = isinstance(function, FunctionType)
    return _rewritten_function(cast(FunctionType, function)) if is_plain else rewritten(function)
