"""Looks into the tuples, lists and records in which an author keeps kernel values."""

import copy
import dataclasses
import numbers
import types
from typing import Any, NoReturn, get_args

from tirx_mlir import _core
from tirx_mlir._layout import Layout
from tirx_mlir.builder._flow.state import KERNEL_OBJECTS, Attributes, Contents, Holder, Items
from tirx_mlir.builder._numpy import as_python
from tirx_mlir.builder._trace import current, fail
from tirx_mlir.builder._types import DType, Type
from tirx_mlir.builder._values import Value

MAX_DEPTH = 32
#: Of these, equal ones are as good as the same.
_COMPARED = str, bytes, range, frozenset, types.MethodType, Layout, DType


class Unusable(Value):
    """Takes the place of an item or an attribute that has no one value."""

    def __init__(self, message: str) -> None:
        self._message = message

    def __getattr__(self, name: str) -> NoReturn:
        fail(self._message)


def is_number(value: object) -> bool:
    return isinstance(as_python(value), numbers.Real)


def holder_of(value: Any) -> Holder | None:
    """For a list, a dictionary or a record."""
    if type(value) is list:
        return Items(value, "")
    if type(value) is dict:
        return Holder(value, "")
    if isinstance(value, (*KERNEL_OBJECTS, *get_args(Type), type, Layout)):
        return None
    is_record = dataclasses.is_dataclass(value) or type(value) is types.SimpleNamespace
    return Attributes(value, "") if is_record else None


def parts_of(value: Any) -> Contents | None:
    if type(value) is tuple or (isinstance(value, tuple) and hasattr(value, "_make")):
        return dict(enumerate(value))
    holder = holder_of(value)
    return holder.read() if holder else None


def with_parts(model: Any, parts: Contents) -> Any:
    """A new object like `model`."""
    if isinstance(model, tuple):
        return getattr(model, "_make", tuple)(parts.values())
    holder = holder_of(made := copy.copy(model))
    assert holder
    holder.write(parts)
    return made


def kernel_objects_in(value: Any) -> list[Any]:
    found, waiting, seen = [], [value], {}
    while waiting:
        if isinstance(each := waiting.pop(), KERNEL_OBJECTS):
            found.append(each)
        elif id(each) not in seen:
            seen[id(each)] = each
            waiting += (parts_of(each) or {}).values()
    return found


def is_visible(value: Any, block: _core.Block | None = None) -> bool:
    """Whether ops in `block`, or by default new ones, can use a kernel object."""
    trace = current()
    if isinstance(value, Unusable):
        return False
    return trace.builder.is_visible(value.ir, block or trace.scopes[-1].block)


def holds_kernel_value(value: Any) -> bool:
    return any(map(is_visible, kernel_objects_in(value)))


def is_stale(value: Any, block: _core.Block | None = None) -> bool:
    """Whether it is left over from a branch or a loop that has ended."""
    return not all(is_visible(each, block) for each in kernel_objects_in(value))


def settled(value: Any) -> Any:
    """A loop's variable may have turned out to be what it was before the loop."""
    while (original := current().originals.get(id(value))) is not None:
        value = original[1]
    return value


def is_same(one: Any, other: Any, depth: int = 0) -> bool:
    """Whether nothing that a kernel depends on could tell them apart."""
    one, other = as_python(one), as_python(other)
    if one is other:
        return True
    if type(one) is not type(other) or depth > MAX_DEPTH:
        return False
    if isinstance(one, KERNEL_OBJECTS):
        return type(one) is Value and one.ir == other.ir and one.dtype == other.dtype
    if isinstance(one, numbers.Real):
        return repr(one) == repr(other)  # This tells 0.0 from -0.0, and one NaN is as another.
    if isinstance(one, _COMPARED):
        return bool(one == other)
    if isinstance(one, tuple):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(is_same(a, b, depth + 1) for a, b in pairs)
    return False


def describe(value: Any) -> str:
    if isinstance(value, Value):
        return f"a value of {value.dtype}"
    if is_number(value) or isinstance(value, str | None | DType):
        return repr(value)
    if isinstance(value, tuple | list | dict):
        return f"a {type(value).__name__} of {len(value)}"
    return f"a {type(value).__name__}"
