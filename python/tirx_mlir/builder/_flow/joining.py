"""Makes one state of those in which several ways through the kernel end."""

from typing import Any

from tirx_mlir.builder._flow.merging import Merger, Path, Versions
from tirx_mlir.builder._flow.policy import ABSENT, Conflict, Policy, conflict_of
from tirx_mlir.builder._flow.state import (
    Contents,
    Holder,
    State,
    Variable,
    is_unchanged,
    write_all,
)
from tirx_mlir.builder._flow.structure import (
    holder_of,
    holds_kernel_value,
    is_same,
    is_stale,
    kernel_objects_in,
)


def _is_usable(value: Any) -> bool:
    return value is not ABSENT and not is_stale(value)


def _is_pythons_own(old: Any, values: list[Any]) -> bool:
    """Under `if_`, what is carried held a kernel value before, or is new and gets one each way."""
    if _is_usable(old):
        return not holds_kernel_value(old)
    return any(each is ABSENT for each in values) or not any(map(kernel_objects_in, values))


class Join:
    """`before` is the state in which the paths began, as far as they have one in common."""

    def __init__(self, paths: list[Path], before: State, merger: Merger, policy: Policy) -> None:
        self._paths, self._before, self._merger, self._policy = paths, before, merger, policy
        self._results = [path.result for path in paths]

    def _merge(self, holder: Holder, key: Any, versions: Versions) -> Any:
        first, *others = values = list(versions.values())
        try:
            if any(each is not first for each in others):
                # Merging lists restricts what can be done with them, so it is not done in vain.
                is_dead = isinstance(holder, Variable) and not self._policy.matters(holder)
                if any(each is ABSENT or (is_dead and holder_of(each)) for each in values):
                    raise conflict_of(ABSENT, ABSENT)
            return self._merger.merge(versions, holder.describe(key))
        except Conflict as conflict:
            return self._policy.give_up(holder, key, conflict, *self._results)

    def _join_key(self, holder: Holder, key: Any, paths: list[Path], now: Any) -> Any:
        old = self._before.get(holder, {}).get(key, ABSENT)
        versions = {path: path.state[holder].get(key, ABSENT) for path in paths}
        values = list(versions.values())
        if all(each is old for each in (now, *values)):
            return old
        if self._policy.is_plain or not _is_pythons_own(old, values):
            return self._merge(holder, key, versions)
        seen = list(filter(_is_usable, (old, now, *values)))
        if not all(is_same(seen[0], each) for each in seen):
            self._policy.warn(holder, holder.describe(key))
        return now

    def _join_holder(self, holder: Holder, paths: list[Path]) -> Contents:
        now = holder.read()
        keys = {key: None for path in paths for key in path.state[holder]}
        keys |= dict.fromkeys(() if self._policy.is_plain else now)
        joined = {key: self._join_key(holder, key, paths, now.get(key, ABSENT)) for key in keys}
        return {key: value for key, value in joined.items() if value is not ABSENT}

    def run(self) -> None:
        """Puts the joined state into effect."""
        joined, reshaped = {}, []
        for holder in {holder: None for path in self._paths for holder in path.state}:
            # A path lacks a holder that did not exist on it, or could not be reached.
            paths = [path for path in self._paths if holder in path.state]
            ends = [path.state[holder] for path in paths]
            known = [self._before[holder], holder.read(), *ends] if holder in self._before else ends
            if holder in self._before and all(is_unchanged(known[0], each) for each in known):
                continue
            is_restored = self._policy.is_plain and holder.can_be_written
            if not holder.have_one_shape(ends if is_restored else known):
                reshaped.append(holder)
                if self._policy.is_plain or not holder.has_names:
                    continue
            if holder.can_be_written:
                joined[holder] = self._join_holder(holder, paths)
        write_all(joined)
        # What can still be reached is known only now that the variables are joined.
        for holder in reshaped:
            self._policy.report_reshaped(holder, *self._results)
