"""Makes one value of those that a variable has at the ends of several ways through the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir.builder._flow.freezing import freeze, origin_of
from tirx_mlir.builder._flow.phis import Meeting
from tirx_mlir.builder._flow.policy import ABSENT, Conflict, conflict_of
from tirx_mlir.builder._flow.state import Contents, State
from tirx_mlir.builder._flow.structure import (
    MAX_DEPTH,
    Unusable,
    holder_of,
    is_number,
    is_same,
    is_stale,
    parts_of,
    settled,
    with_parts,
)
from tirx_mlir.builder._memory import Pointer
from tirx_mlir.builder._trace import current
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import BOOL, Value, can_hold, common_dtype, dtype_of

if TYPE_CHECKING:
    from tirx_mlir._core import Place


@dataclass(eq=False)
class Path:
    """One way to a meeting."""

    #: The op that ends it.
    anchor: _core.Operation
    state: State
    #: What a function returns, or an expression gives.
    result: Any = None

    def parts_of(self, value: Any) -> Contents | None:
        """As they were at its end."""
        holder = holder_of(value)
        return self.state[holder] if holder and holder in self.state else parts_of(value)


#: What something is at the end of each path.
Versions = dict[Path, Any]


def merged_dtype(values: Sequence[Any], *, promotes: bool = False) -> DType:
    """Numbers of Python's give way to kernel values, which have to agree unless `promotes`."""
    firm = [each for each in values if isinstance(each, Value) and not each.is_provisional]
    for each in firm:
        if each.dtype != firm[0].dtype and not promotes:
            raise conflict_of(firm[0], each)
    dtype = common_dtype(*values)
    if dtype == BOOL and (others := [each for each in values if dtype_of(each) != BOOL]):
        dtype = common_dtype(*others)
    for each in values:
        if isinstance(each, Value):
            each.note_use_as(dtype)
        elif not can_hold(dtype, each):
            raise conflict_of(firm[0] if firm else values[0], each)
    return dtype


class Merger:
    """Ops are being added where the paths meet."""

    def __init__(self, meeting: Meeting, place: "Place", *, promotes: bool = False) -> None:
        self._meeting, self._frames, self._promotes = meeting, place[1], promotes
        #: Variables that were one object on each path stay one. This keeps the objects alive too.
        self._merged: dict[tuple[int, ...], tuple[Any, Versions]] = {}

    def merge(self, versions: Versions, name: str = "", depth: int = 0) -> Any:
        """Raises `Conflict` if nothing can stand for them all."""
        versions = {path: settled(value) for path, value in versions.items()}
        key = tuple(id(each) for pair in versions.items() for each in pair)
        if key not in self._merged:
            made = self._merge_anew(versions, name, depth)
            self._merged[key] = made, versions
            origin, *others = map(origin_of, versions.values())
            if made is not origin and all(each is origin for each in others):
                current().passed_on.setdefault(id(made), (made, origin))
        return self._merged[key][0]

    def _merge_anew(self, versions: Versions, name: str, depth: int) -> Any:
        first, *_ = values = list(versions.values())
        differing = [each for each in values if not is_same(first, each)]
        if not differing and not is_stale(first):
            return first
        if all(isinstance(each, Value | Pointer) or is_number(each) for each in values):
            return self._choose(versions, name)
        if parts_of(first) is None or any(type(each) is not type(first) for each in values):
            if differing:
                raise conflict_of(first, differing[0])
            return first
        if depth > MAX_DEPTH:
            raise Conflict("is nested too deeply to be chosen as the kernel runs")
        return self._merge_parts(versions, name, depth)

    def _merge_parts(self, versions: Versions, name: str, depth: int) -> Any:
        contents = {path: path.parts_of(value) or {} for path, value in versions.items()}
        first, keys = next((versions[path], each.keys()) for path, each in contents.items())
        for path, each in contents.items():
            if each.keys() != keys:
                raise conflict_of(first, versions[path])
        parts = {
            key: self.merge({path: each[key] for path, each in contents.items()}, name, depth + 1)
            for key in keys
        }
        if (holder := holder_of(first)) and all(each is first for each in versions.values()):
            holder.write(parts)
            return first
        made = with_parts(first, parts)
        for each in made, *versions.values():
            freeze(each, ("", self._frames))
        return made

    def _choose(self, versions: Versions, name: str) -> Any:
        values, block_of = list(versions.values()), current().builder.block_of
        if unusable := [each for each in values if isinstance(each, Unusable)]:
            return unusable[0]
        stale = [is_stale(value, block_of(path.anchor)) for path, value in versions.items()]
        if all(stale) or (any(stale) and len({id(origin_of(each)) for each in values}) == 1):
            return values[-1]  # Any use of it is refused.
        if any(stale):
            raise conflict_of(ABSENT, ABSENT)
        pointers = [each for each in values if isinstance(each, Pointer)]
        for each in values if pointers else ():
            if not isinstance(each, Pointer) or each.type != pointers[0].type:
                raise conflict_of(pointers[0], each)
        type_ = pointers[0].type if pointers else merged_dtype(values, promotes=self._promotes)
        sources = {path.anchor: value for path, value in versions.items()}
        return self._meeting.choose(type_, (name * name.isidentifier(), self._frames), sources)
