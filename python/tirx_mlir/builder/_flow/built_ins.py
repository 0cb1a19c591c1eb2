"""Python's own functions and operators, where they would ask a kernel value for its truth."""

import functools
import operator
import sys
from collections.abc import Callable
from types import BuiltinMethodType
from typing import Any

from tirx_mlir.builder import _control, _values
from tirx_mlir.builder._flow.structure import is_number
from tirx_mlir.builder._rewrite import rewritten
from tirx_mlir.builder._trace import fail
from tirx_mlir.builder._values import BOOL, Value


def _has_value(items: Any) -> bool:
    return any(isinstance(each, Value) for each in items)


def _range(*bounds: Any, **options: Any) -> Any:
    if options or not 1 <= len(bounds) <= 3 or not _has_value(bounds):
        return range(*bounds, **options)
    return _control.Range(*bounds, is_plain=True)


def _extreme(function: Callable[..., Any], /, *given: Any, **options: Any) -> Any:
    if options or not given:
        return function(*given, **options)
    values = list(given[0]) if len(given) == 1 else given

    def pick(best: Any, other: Any) -> Any:
        if not _has_value([best, other]):
            return function(best, other)
        if not _values.common_dtype(best, other).is_float:
            return getattr(_values, function.__name__)(best, other)
        # Python keeps the first unless the other beats it, also where one is a NaN.
        return _values.select(other < best if function is min else other > best, other, best)

    return functools.reduce(pick, values) if _has_value(values) else function(values)


def _calling_back(function: Callable[..., Any], callback: Any, /, *given: Any, **more: Any) -> Any:
    return function(rewritten(callback), *given, **more)


def _locals() -> dict[str, Any]:
    """Without the temporaries of rewritten code."""
    return {name: value for name, value in sys._getframe(1).f_locals.items() if name[0] != "@"}


def _get(method: Any, key: Any, /, *default: Any) -> Any:
    if isinstance(key, Value) and any(map(is_number, method.__self__)):
        fail("this is only known when the kernel runs, so Python cannot look it up")
    return method(key, *default)


_REPLACEMENTS: dict[int, Callable[..., Any]] = {
    id(range): _range,
    id(min): functools.partial(_extreme, min),
    id(max): functools.partial(_extreme, max),
    id(map): functools.partial(_calling_back, map),
    id(functools.reduce): functools.partial(_calling_back, functools.reduce),
    id(locals): _locals,
}


def callee(function: Any) -> Any:
    """What rewritten code calls in place of `function`."""
    if type(function) is BuiltinMethodType and function.__name__ == "get":
        is_of_table = isinstance(function.__self__, dict)
        return functools.partial(_get, function) if is_of_table else function
    return _REPLACEMENTS.get(id(function)) or rewritten(function)


def is_in(item: Any, container: Any) -> Any:
    """A set or a dictionary whose keys are all kernel values tells them apart by identity."""
    if isinstance(item, Value) and isinstance(container, range) and container:
        low, high = sorted([container[0], container[-1]])
        return (low <= item) & (item <= high) & ((item - low) % abs(container.step) == 0)
    if isinstance(item, Value) and isinstance(container, set | frozenset | dict):
        members = list(container) if any(map(is_number, container)) else []
    elif isinstance(container, tuple | list) and (isinstance(item, Value) or is_number(item)):
        members = list(container) if _has_value([item, *container]) else []
    else:
        members = []
    if not members or any(each is item for each in members):
        return bool(members) or item in container
    return functools.reduce(operator.or_, (item == each for each in members))


def is_flag(value: Any, flag: bool) -> Any:
    """`value is True`, where `value` may have been a bool of Python's before it was carried."""
    return value == flag if isinstance(value, Value) and value.dtype == BOOL else value is flag
