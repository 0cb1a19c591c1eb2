"""Makes one state of those in which several ways through the kernel end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn

from tirx_mlir import _core
from tirx_mlir.builder._flow import structure
from tirx_mlir.builder._flow.phis import Meeting
from tirx_mlir.builder._flow.state import (
    KERNEL_OBJECTS,
    Contents,
    Holder,
    Opaque,
    State,
    Surroundings,
    Variable,
    is_unchanged,
)
from tirx_mlir.builder._flow.structure import Unusable, describe, is_number, is_same, is_visible
from tirx_mlir.builder._memory import Pointer
from tirx_mlir.builder._trace import current, fail, line_place, warn
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import BOOL, Value, can_hold, common_dtype, dtype_of

if TYPE_CHECKING:
    from tirx_mlir._core import Place

#: In place of a value, for a variable that is unbound or a key that is missing.
ABSENT: Any = object()
_MAX_DEPTH = 32
PYTHONS_OWN = (
    "is Python's own, so it changes once as the kernel is built, however often this runs; give it "
    "a kernel value beforehand, such as int32(0), or use a plain `if`, `while` or `range`"
)


class Conflict(Exception):
    """No kernel value can stand for the alternatives. The message follows the name of a variable."""


def conflict_of(one: Any, other: Any) -> Conflict:
    if one is ABSENT or other is ABSENT:
        return Conflict("is bound only on some ways through a branch or a loop of the kernel")
    if isinstance(one, KERNEL_OBJECTS) and type(one) is type(other) and not isinstance(one, Value):
        kind = type(one).__name__
        if kind != "Pointer":
            hint = "choose an index, or a pointer to view, instead"
            return Conflict(f"is one {kind} or another as the kernel runs; {hint}")
    hint = "only numbers and pointers of one type can be chosen then"
    return Conflict(f"is {describe(one)} or {describe(other)} as the kernel runs, but {hint}")


@dataclass
class Path:
    """One way to a meeting."""

    #: The op that ends it.
    anchor: _core.Operation
    state: State
    #: What a function returns, or an expression gives.
    result: Any = None


def settled(value: Any) -> Any:
    """A loop's variable may have turned out to be what it was before the loop."""
    while (original := current().originals.get(id(value))) is not None:
        value = original[1]
    return value


def holds_kernel_value(value: Any, block: _core.Block | None = None) -> bool:
    return any(is_visible(each, block) for each in structure.kernel_objects_in(value))


def is_stale(value: Any, block: _core.Block | None = None) -> bool:
    """Whether it is left over from a branch or a loop that has ended."""
    return not all(is_visible(each, block) for each in structure.kernel_objects_in(value))


def merged_dtype(values: Sequence[Any], *, promotes: bool = False) -> DType:
    """Numbers of Python's give way to kernel values, which have to agree unless `promotes`."""
    firm = [each for each in values if isinstance(each, Value) and not each.is_provisional]
    for each in firm:
        if each.dtype != firm[0].dtype and not promotes:
            raise conflict_of(firm[0], each)
    dtype = common_dtype(*values)
    if dtype == BOOL:
        dtype = common_dtype(*(0 if dtype_of(each) == BOOL else each for each in values))
        dtype = BOOL if all(dtype_of(each) == BOOL for each in values) else dtype
    for each in values:
        if isinstance(each, Value):
            each.note_use_as(dtype)
        elif not can_hold(dtype, each):
            raise conflict_of(firm[0] if firm else values[0], each)
    return dtype


def freeze(value: Any, place: "Place") -> None:
    """A list that stands for one of two is a copy, so a change to any of the three would be lost."""
    if holder := structure.holder_of(value):
        current().frozen.append((holder, holder.read(), place))


def _origin(value: Any) -> Any:
    """What the author put there, of which `value` is only the builder's other name."""
    while (earlier := current().passed_on.get(id(value := settled(value)))) is not None:
        value = earlier[1]
    return value


def check_frozen() -> None:
    for holder, contents, place in current().frozen:
        now = holder.read()
        if now.keys() != contents.keys() or not all(
            is_same(_origin(now[key]), _origin(contents[key])) for key in now
        ):
            kind = type(holder.target).__name__
            fail(
                f"this rebinds a variable to another {kind} as the kernel runs, and one of the two "
                f"is also changed in place; either rebind it every time, or assign to its parts",
                place,
            )


@dataclass
class Policy:
    """What becomes of a variable, an item or an attribute that cannot be carried."""

    surroundings: Surroundings
    #: Plain `if` and `while` carry numbers too. Under `if_` and `range`, Python just runs once.
    is_plain: bool
    #: Whether a trip of a loop follows.
    each_trip: bool = False

    def matters(self, holder: Holder, *results: Any) -> bool:
        return self.surroundings.can_be_reached(holder, *results, each_trip=self.each_trip)

    def place_of(self, holder: Holder) -> "Place":
        return line_place(*self.surroundings.line_of(holder))

    def warn(self, holder: Holder, name: str) -> None:
        if self.matters(holder):
            warn(f"'{name}' {PYTHONS_OWN}", *self.surroundings.line_of(holder))

    def refuse(self, holder: Holder, name: str, conflict: Conflict) -> NoReturn:
        fail(f"'{name}' {conflict}", self.place_of(holder))

    def give_up(self, holder: Holder, key: Any, conflict: Conflict, *results: Any) -> Any:
        """What the holder gets, so that only a later use is an error."""
        name = holder.describe(key)
        message = f"'{name}' {conflict} (line {self.surroundings.line_of(holder)[1]})"
        if isinstance(holder, Variable):
            current().unbound[name] = message
            return ABSENT
        if self.is_plain and self.matters(holder, *results):
            self.refuse(holder, name, conflict)
        return Unusable(message)

    def check_shape(self, holder: Holder, versions: Sequence[Contents], *results: Any) -> bool:
        """Whether the versions have the same keys, and so can be merged key by key."""
        if isinstance(holder, Variable):
            return True
        if isinstance(holder, Opaque):
            conflict = Conflict("is changed under a condition or in a loop of the kernel's")
        elif any(each.keys() != versions[0].keys() for each in versions):
            conflict = Conflict(
                "gains or loses items under a condition or in a loop of the kernel's"
            )
        else:
            return True
        if self.is_plain and self.matters(holder, *results):
            self.refuse(holder, holder.path, conflict)
        # A new key or attribute is like a variable that is first bound there.
        is_keyed = not isinstance(holder, Opaque) and not isinstance(holder.target, list)
        if not self.is_plain and not is_keyed:
            self.warn(holder, holder.path)
        return is_keyed and not self.is_plain


class Merger:
    """Ops are being added where the paths meet."""

    def __init__(self, paths: list[Path], meeting: Meeting, policy: Policy, place: "Place") -> None:
        self._paths, self._meeting, self._policy, self._frames = paths, meeting, policy, place[1]
        #: Variables that were one object on each path stay one. This keeps the objects alive too.
        self._merged: dict[tuple[int, ...], tuple[Any, object]] = {}

    def _block_of(self, path: Path) -> _core.Block:
        return current().builder.block_of(path.anchor)

    def merge(
        self,
        values: Sequence[Any],
        name: str,
        *,
        promotes: bool = False,
        paths: Sequence[Path] = (),
    ) -> Any:
        """One value for `values`, of which each of the paths gives one."""
        return self._merge(list(zip(paths or self._paths, values, strict=True)), name, promotes, 0)

    def _merge(self, given: list[tuple[Path, Any]], name: str, promotes: bool, depth: int) -> Any:
        given = [(path, settled(value)) for path, value in given]
        key = tuple(id(each) for pair in given for each in pair)
        if key not in self._merged:
            made, origin = self._merge_anew(given, name, promotes, depth), _origin(given[0][1])
            self._merged[key] = made, given
            if made is not origin and all(_origin(value) is origin for _, value in given):
                current().passed_on.setdefault(id(made), (made, origin))
        return self._merged[key][0]

    def _merge_anew(
        self, given: list[tuple[Path, Any]], name: str, promotes: bool, depth: int
    ) -> Any:
        values = [value for _, value in given]
        first = values[0]
        is_one = all(is_same(first, each) for each in values)
        if is_one and not is_stale(first):
            return first
        if all(isinstance(each, Value | Pointer) or is_number(each) for each in values):
            return self._choose(given, name, promotes)
        if is_one and structure.parts_of(first) is None:
            return first
        for each in values:
            if type(each) is not type(first) or structure.parts_of(each) is None:
                raise conflict_of(first, next(v for v in values if not is_same(first, v)))
        if depth > _MAX_DEPTH:
            raise Conflict("is nested too deeply to be chosen as the kernel runs")
        return self._merge_parts(given, name, promotes, depth)

    def _merge_parts(
        self, given: list[tuple[Path, Any]], name: str, promotes: bool, depth: int
    ) -> Any:
        first = given[0][1]
        versions = []
        for path, value in given:
            holder = structure.holder_of(value)
            contents = (
                (path.state.get(holder) if holder else None) or structure.parts_of(value) or {}
            )
            if versions and contents.keys() != versions[0][1].keys():
                raise conflict_of(first, value)
            versions.append((path, contents))
        parts = {
            key: self._merge(
                [(path, each[key]) for path, each in versions], name, promotes, depth + 1
            )
            for key in versions[0][1]
        }
        if (holder := structure.holder_of(first)) and all(value is first for _, value in given):
            holder.write(parts)
            return first
        made = structure.with_parts(first, parts)
        for each in made, *(value for _, value in given):
            freeze(each, ("", self._frames))
        return made

    def _choose(self, given: list[tuple[Path, Any]], name: str, promotes: bool) -> Any:
        values = [value for _, value in given]
        if any(isinstance(each, Unusable) for each in values):
            return next(each for each in values if isinstance(each, Unusable))
        stale = [is_stale(value, self._block_of(path)) for path, value in given]
        if all(stale) or (any(stale) and all(each is values[0] for each in values)):
            return values[-1]
        if any(stale):
            raise conflict_of(ABSENT, ABSENT)
        pointers = [each for each in values if isinstance(each, Pointer)]
        for each in values if pointers else ():
            if not isinstance(each, Pointer) or each.type != pointers[0].type:
                raise conflict_of(pointers[0], each)
        type_ = pointers[0].type if pointers else merged_dtype(values, promotes=promotes)
        place = name if name.isidentifier() else "", self._frames
        return self._meeting.choose(type_, place, {path.anchor: value for path, value in given})

    def _is_left_to_python(self, holder: Holder, key: Any, old: Any, values: list[Any]) -> bool:
        """Under `if_` and `range`, only what holds kernel values is carried."""
        if self._policy.is_plain:
            return False
        if old is not ABSENT and not is_stale(old):
            return not holds_kernel_value(old)
        bound = [each for each in values if each is not ABSENT]
        return len(bound) < len(values) or not any(map(structure.kernel_objects_in, bound))

    def _merge_slot(self, holder: Holder, key: Any, paths: list[Path], old: Any, now: Any) -> Any:
        policy, name = self._policy, holder.describe(key)
        values = [path.state[holder].get(key, ABSENT) for path in paths]
        if self._is_left_to_python(holder, key, old, values):
            known = [
                each for each in (old, now, *values) if each is not ABSENT and not is_stale(each)
            ]
            if not all(is_same(known[0], each) for each in known):
                policy.warn(holder, name)
            return now
        is_dead = isinstance(holder, Variable) and not policy.matters(holder)
        try:
            if all(each is ABSENT for each in values):
                return ABSENT
            is_one = all(each is values[0] for each in values)
            if any(each is ABSENT for each in values) or (
                is_dead and not is_one and any(map(structure.holder_of, values))
            ):
                raise conflict_of(ABSENT, ABSENT)
            return self.merge(values, name, paths=paths)
        except Conflict as conflict:
            return policy.give_up(holder, key, conflict, *(path.result for path in self._paths))

    def merge_states(self, before: State) -> None:
        """Puts the merged state into effect. `before` is what is known of where the paths began."""
        holders = {holder: None for path in self._paths for holder in path.state}
        reshaped, merged = [], {}
        for holder in holders:
            paths = [path for path in self._paths if holder in path.state]
            versions, old = [path.state[holder] for path in paths], before.get(holder)
            now = holder.read()
            if old is not None and all(is_unchanged(old, each) for each in (now, *versions)):
                continue
            if all(is_unchanged(versions[0], each) for each in versions):
                if isinstance(holder, Opaque) and old is None:
                    continue
                if self._policy.is_plain and not isinstance(holder, Opaque):
                    merged[holder] = self._merge_keys(holder, paths, old or {}, now)
                    continue
            compared = versions if self._policy.is_plain or old is None else [old, now, *versions]
            if isinstance(holder, Variable) or (
                not isinstance(holder, Opaque)
                and all(e.keys() == compared[0].keys() for e in compared)
            ):
                merged[holder] = self._merge_keys(holder, paths, old or {}, now)
            else:
                reshaped.append((holder, compared, paths, old or {}, now))
        for holder, contents in merged.items():
            if not is_unchanged(holder.read(), contents):
                holder.write(contents)
        # What can still be reached is known only now that the variables are merged.
        results = [path.result for path in self._paths]
        for holder, compared, paths, old, now in reshaped:
            if self._policy.check_shape(holder, compared, *results):
                holder.write(self._merge_keys(holder, paths, old, now))

    def _merge_keys(
        self, holder: Holder, paths: list[Path], old: Contents, now: Contents
    ) -> Contents:
        keys = {key: None for path in paths for key in path.state[holder]}
        keys |= dict.fromkeys(now if not self._policy.is_plain else ())
        merged = {}
        for key in keys:
            was = old.get(key, ABSENT)
            versions = (path.state[holder] for path in paths)
            if now.get(key, ABSENT) is was and all(
                each.get(key, ABSENT) is was for each in versions
            ):
                merged[key] = was
            else:
                merged[key] = self._merge_slot(holder, key, paths, was, now.get(key, ABSENT))
        return {key: value for key, value in merged.items() if value is not ABSENT}
