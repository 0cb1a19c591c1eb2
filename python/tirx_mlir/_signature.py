"""The parameters of a kernel, and what it does with the memory behind them."""

import enum
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core

if TYPE_CHECKING:
    from tirx_mlir._kernel import Kernel


class Access(enum.Flag):
    NONE = 0
    READ = enum.auto()
    WRITE = enum.auto()
    #: The address goes where it is not followed, so anything may happen.
    UNKNOWN = enum.auto()


#: By the name of an op and the position of its operand. What is not listed is unknown.
_ACCESSES = {
    ("tirx.symbol", 0): Access.NONE,
    ("tirx.offset_of", 0): Access.NONE,
    ("tirx.load", 0): Access.READ,
    ("tirx.store", 1): Access.WRITE,
    ("tirx_tile.copy", 0): Access.WRITE,
    ("tirx_tile.copy", 1): Access.READ,
    ("tirx_tile.copy_async", 0): Access.WRITE,
    ("tirx_tile.copy_async", 1): Access.READ,
    ("tirx_ptx.ld", 0): Access.READ,
    ("tirx_ptx.st", 0): Access.WRITE,
    ("tirx_ptx.cp.async", 1): Access.READ,
}
#: The result of each of these leads to the same memory as its first operand.
_VIEWS = {"tirx.address_of", "tirx.data", "tirx.decl_tensor", "tirx.region", "tirx.reinterpret"}


def _get_access(op: _core.Operation, position: int) -> Access:
    if op.name == "tirx_tile.map":
        return Access.READ if position else Access.WRITE
    return _ACCESSES.get((op.name, position), Access.UNKNOWN)


@dataclass(frozen=True)
class Parameter:
    name: str
    #: As MLIR spells it.
    type: str
    access: Access
    default: float | None

    @property
    def is_memory(self) -> bool:
        return re.match(r"!tirx\.(tensor|ptr)\b", self.type) is not None


@dataclass(frozen=True)
class Signature:
    parameters: list[Parameter]
    has_result: bool

    def require_memory(self, option: str, names: Iterable[str]) -> set[str]:
        """Checks an option that lists tensors by their names."""
        known = [each.name for each in self.parameters if each.is_memory]
        if isinstance(names, str):
            raise _core.Error(f"{option} is a list of names, such as [{names!r}]")
        for name in (chosen := set(names)):
            if name not in known:
                listed = ", ".join(known)
                raise _core.Error(f"{option} names {name!r}, but the kernel's tensors are {listed}")
        return chosen


class _Uses:
    def __init__(self, module: _core.Module) -> None:
        ops = module.walk()
        self.functions = {op.attributes["sym_name"]: op for op in ops if op.name == "tirx.func"}
        self._uses: dict[_core.Value, list[tuple[_core.Operation, int]]] = defaultdict(list)
        for op in ops:
            for position, operand in enumerate(op.operands):
                self._uses[operand].append((op, position))

    def _follow(self, op: _core.Operation, position: int) -> _core.Value | None:
        """The value as which an operand goes on."""
        if op.name in _VIEWS and position == 0:
            return op.results[0]
        if op.name == "tirx.call":
            callee = self.functions.get(str(op.attributes.get("function", "")).removeprefix("@"))
            return callee.arguments[position] if callee else None
        return None

    def find_access(self, parameter: _core.Value) -> Access:
        access, seen, pending = Access.NONE, {parameter}, [parameter]
        while pending:
            for op, position in self._uses[pending.pop()]:
                alias = self._follow(op, position)
                if alias is None:
                    access |= _get_access(op, position)
                elif alias not in seen:
                    seen.add(alias)
                    pending.append(alias)
        return access


def _read_default(marks: dict[str, Any]) -> float | None:
    default = marks.get("tirx.default")
    return default % 2**64 if type(default) is int and "tirx.unsigned" in marks else default


def read_signature(kernel: "Kernel") -> Signature:
    name = kernel._require_name()
    uses = _Uses(kernel._compiled.source.parse())
    function = uses.functions[name]
    names = kernel._compiled.binary.parameter_names(kernel.names.index(name))
    marks: Any = function.attributes.get("arg_attrs") or [{}] * len(names)
    parameters = [
        Parameter(
            given if given and names.count(given) == 1 else f"arg{position}",
            str(value.type),
            uses.find_access(value),
            _read_default(marks[position]),
        )
        for position, (given, value) in enumerate(zip(names, function.arguments, strict=True))
    ]
    return Signature(parameters, not str(function.attributes["function_type"]).endswith("-> ()"))


def bind(
    parameters: Sequence[Parameter], arguments: tuple[Any, ...], keywords: Mapping[str, Any]
) -> tuple[Any, ...]:
    """The arguments of a call in order, with defaults for those that are left out."""
    rest = {each.name: each.default for each in parameters[len(arguments) :]}
    for name in keywords.keys() - rest.keys():
        names = [each.name for each in parameters]
        if name in names:
            raise TypeError(f"the argument {name!r} is given twice")
        raise TypeError(f"there is no parameter {name!r}, only {', '.join(names)}")
    missing = [name for name, default in rest.items() if default is None and name not in keywords]
    if missing:
        raise TypeError(f"no argument is given for {', '.join(map(repr, missing))}")
    return *arguments, *(keywords.get(name, default) for name, default in rest.items())
