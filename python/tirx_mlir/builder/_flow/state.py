"""The places in which Python keeps values, each of which can be read and written as a whole."""

import functools
import operator
import types
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tirx_mlir.builder._flow.site import contents_of
from tirx_mlir.builder._memory import Pointer, Region, Tensor, TensorMap
from tirx_mlir.builder._values import Value

#: What a holder has, by name, index or key.
Contents = dict[Any, Any]

#: What exists only when the kernel runs.
KERNEL_OBJECTS = Value, Pointer, Region, Tensor, TensorMap


class Holder:
    """Something whose contents can be replaced."""

    #: The variable from which it was reached.
    root = ""
    #: Whether its keys are names that stay when another is added, as opposed to positions.
    has_names = True
    can_be_written = True

    def __init__(self, target: Any, path: str, identity: object = None) -> None:
        self.target, self.path, self._identity = target, path, identity or id(target)

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Holder) and self._identity == other._identity

    def read(self) -> Contents:
        return dict(self.target)

    def write(self, contents: Contents) -> None:
        self.target.clear()
        self.target.update(contents)

    def describe(self, key: Any) -> str:
        return f"{self.path}[{key!r}]"

    def have_one_shape(self, versions: Sequence[Contents]) -> bool:
        """Whether these contents can be merged key by key."""
        return all(each.keys() == versions[0].keys() for each in versions)


class Variable(Holder):
    """A local or a global. Its only key is its name, and an unbound one has none."""

    #: Whether code that may run here assigns to it.
    is_assigned = False
    #: Whether a function that may run here has it in its closure.
    is_captured = False

    def have_one_shape(self, versions: Sequence[Contents]) -> bool:
        return True

    def describe(self, key: Any) -> str:
        return self.path


class Local(Variable):
    def read(self) -> Contents:
        return dict(zip([self.path], contents_of(self.target), strict=False))

    def write(self, contents: Contents) -> None:
        for value in contents.values():
            self.target.cell_contents = value
        if not contents and contents_of(self.target):
            del self.target.cell_contents


class Global(Variable):
    def __init__(self, namespace: dict[str, Any], name: str) -> None:
        super().__init__(namespace, name, (id(namespace), name))

    def read(self) -> Contents:
        return {self.path: self.target[self.path]} if self.path in self.target else {}

    def write(self, contents: Contents) -> None:
        self.target.pop(self.path, None)
        self.target.update(contents)


class Items(Holder):
    """Of a list or a deque."""

    has_names = False

    def read(self) -> Contents:
        return dict(enumerate(self.target))

    def write(self, contents: Contents) -> None:
        self.target.clear()
        self.target.extend(contents.values())


@functools.lru_cache(maxsize=256)
def _slots(kind: type) -> dict[str, Any]:
    members = (item for base in kind.__mro__ for item in vars(base).items())
    return {name: each for name, each in members if isinstance(each, types.MemberDescriptorType)}


class Attributes(Holder):
    """Of an instance. Its own `__setattr__` is passed over."""

    def __init__(self, target: Any, path: str) -> None:
        super().__init__(target, path, ("attributes", id(target)))
        kind: Any = type(target)
        self._slots = {} if kind is types.SimpleNamespace else _slots(kind)

    def _dictionary(self) -> Contents:
        has_one = type(self.target).__dictoffset__ != 0
        return vars(self.target) if has_one else {}

    def read(self) -> Contents:
        found = dict(self._dictionary())
        for name, slot in self._slots.items():
            try:
                found[name] = slot.__get__(self.target)
            except AttributeError:
                continue
        return found

    def write(self, contents: Contents) -> None:
        for name in (self.read().keys() - contents.keys()) & self._slots.keys():
            self._slots[name].__delete__(self.target)
        (dictionary := self._dictionary()).clear()
        for name, value in contents.items():
            if name in self._slots:
                self._slots[name].__set__(self.target, value)
            else:
                dictionary[name] = value

    def describe(self, key: Any) -> str:
        return f"{self.path}.{key}"


class ClassAttributes(Holder):
    def read(self) -> Contents:
        members = vars(self.target).items()
        return {k: v for k, v in members if k[:2] != "__" or isinstance(v, types.FunctionType)}

    def write(self, contents: Contents) -> None:
        now = self.read()
        for name in now.keys() - contents.keys():
            delattr(self.target, name)
        for name, value in contents.items():
            if name not in now or now[name] is not value:
                setattr(self.target, name, value)

    def describe(self, key: Any) -> str:
        return f"{self.target.__name__}.{key}"


class Opaque(Holder):
    """Something, such as an iterator, of which a change can be seen but not undone."""

    has_names = can_be_written = False

    def __init__(self, target: Any, path: str, summarise: Callable[[Any], object]) -> None:
        super().__init__(target, path)
        self._summarise, self._last = summarise, summarise(target)

    def read(self) -> Contents:
        if (now := self._summarise(self.target)) != self._last:
            self._last = now
        return {"": self._last}

    def write(self, contents: Contents) -> None:
        pass

    def have_one_shape(self, versions: Sequence[Contents]) -> bool:
        return all(each == versions[0] for each in versions)

    def describe(self, key: Any) -> str:
        return self.path


#: What each holder had at one moment.
State = dict[Holder, Contents]


def is_unchanged(old: Contents, new: Contents) -> bool:
    return (
        len(old) == len(new)
        and all(map(operator.is_, old.values(), new.values()))
        and (old.keys() == new.keys())
    )


def read_all(holders: Iterable[Holder]) -> State:
    return {holder: holder.read() for holder in holders}


def write_all(state: State) -> None:
    for holder, contents in state.items():
        if not is_unchanged(holder.read(), contents):
            holder.write(contents)
