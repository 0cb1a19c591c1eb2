"""Carries what a variable holds from one trip of a loop to the next.

The body is traced once, before it is known what it changes. So it is given a new value, a *head*,
for each kernel value that it could change. Most turn out to be unchanged, and are then dropped.
"""

import itertools
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir.builder._flow import structure
from tirx_mlir.builder._flow.freezing import freeze
from tirx_mlir.builder._flow.merging import merged_dtype
from tirx_mlir.builder._flow.phis import Carriable, LoopHead, Phi, alias, before, stand_in
from tirx_mlir.builder._flow.policy import Conflict, conflict_of
from tirx_mlir.builder._flow.structure import (
    MAX_DEPTH,
    Unusable,
    is_number,
    is_same,
    is_stale,
    is_visible,
    settled,
)
from tirx_mlir.builder._memory import Element, Pointer, wrap
from tirx_mlir.builder._trace import current, fail, here
from tirx_mlir.builder._types import DType
from tirx_mlir.builder._values import Value, can_hold, common_dtype, convert, dtype_of

if TYPE_CHECKING:
    from tirx_mlir._core import Place

#: Tuples that share their parts can make a tree of any size.
_MAX_STRUCTURES = 4096


class _ElementHead(Element):
    """It can be a destination, as long as the loop does not rebind it."""

    def __init__(self, ir: _core.Value, initial: Element) -> None:
        self.ir, self.dtype, self._initial = ir, initial.dtype, initial

    def __getattr__(self, name: str) -> Any:
        if name not in ("memory", "indices"):
            raise AttributeError(name)
        current().taken_as_fixed.add(self.ir)
        return getattr(self._initial, name)


class _NumberHead(Value):
    """Stands for a number of Python's, whose dtype depends on what the loop does with it.

    In `total = 0; while c: total += x[i]`, it is only ever used as `x`'s dtype, and so gets that.
    """

    is_provisional = True

    def __init__(self, ir: _core.Value, dtype: DType) -> None:
        super().__init__(ir, dtype)
        self.uses: set[DType] = set()
        self.conversions: list[Value] = []

    def note_use_as(self, dtype: DType) -> None:
        self.uses.add(dtype)

    def converted(self, dtype: DType) -> Value:
        made = Value(stand_in(dtype, here(), current().scopes[-1].block), dtype)
        self.conversions.append(made)
        self.uses.add(dtype)
        return made


class Carried:
    """Something that a loop was given, and that it has to leave as it is."""

    def __init__(self, initial: Any) -> None:
        self.initial = self.head = initial

    def is_unchanged(self, last: Any) -> bool:
        return is_same(settled(last), settled(self.head))

    def drop(self, problem: "tuple[str, Place] | None" = None) -> None:
        """The head is the initial value. With a `problem`, it is an error if it gets used."""

    def finish(self, last: Any, loop: LoopHead, body: _core.Block) -> Any:
        """What it is after the loop. `last` is what it was at the end of the body."""
        if not self.is_unchanged(last):
            raise conflict_of(self.initial, last)
        return self.initial


class _Scalar(Carried):
    def __init__(self, initial: Any, place: "Place") -> None:
        self.initial, self._place, self._is_done = initial, place, False
        trace = current()
        self._type: Carriable = initial.type if isinstance(initial, Pointer) else dtype_of(initial)
        self._ir = stand_in(self._type, place, trace.scopes[-1].block)
        if isinstance(initial, Element):
            self.head: Any = _ElementHead(self._ir, initial)
        elif isinstance(initial, Pointer) or (
            isinstance(initial, Value) and not initial.is_provisional
        ):
            self.head = wrap(self._ir, self._type)
        else:
            self.head = _NumberHead(self._ir, dtype_of(initial))
        if isinstance(initial, Value) and not initial.is_provisional:
            trace.probably[self._ir] = initial.ir

    def is_unchanged(self, last: Any) -> bool:
        return settled(last) is self.head

    def _is_used(self) -> bool:
        builder = current().builder
        return builder.is_used(self._ir, builder.body)

    def _settle_number(self, source: Value) -> None:
        """Builds the conversions that the body asked for."""
        head = self.head
        head.is_provisional = False
        for each in head.conversions:
            with before(each.ir.owner, self._place):
                alias(each.ir, convert(source, each.dtype).ir)

    def drop(self, problem: "tuple[str, Place] | None" = None) -> None:
        if self._is_done:
            return
        self._is_done, trace, head = True, current(), self.head
        if problem and self._ir in trace.taken_as_fixed:
            fail(*problem)
        trace.originals[id(head)] = head, self.initial
        with before(self._ir.owner, self._place):
            original: Any = self.initial
            original = original if isinstance(original, Pointer) else convert(original)
        if isinstance(head, _NumberHead):
            for dtype in head.uses | ({head.dtype} if self._is_used() else set()):
                original.note_use_as(dtype)
            self._settle_number(head if problem else original)
        alias(self._ir, original.ir)
        if problem:
            trace.forbidden[self._ir] = problem

    def _number_dtype(self, last: Any) -> DType:
        head = self.head
        uses = head.uses | ({head.dtype} if self._is_used() else set())
        wanted = merged_dtype([self.initial, last])
        if uses <= {wanted}:
            return wanted
        # What was computed from the head stays right if its own dtype can hold the other too.
        fits = common_dtype(head, last) == head.dtype
        if not fits or not (isinstance(last, Value) or can_hold(head.dtype, last)):
            raise Conflict(
                f"is used as {head.dtype} but becomes {wanted} in this loop; "
                f"start it as a value of that dtype, such as {wanted}(0)"
            )
        return DType(head.dtype)

    def _find_type(self, last: Any) -> Carriable:
        if isinstance(self.initial, Pointer):
            if not isinstance(last, Pointer) or last.type != self._type:
                raise conflict_of(self.initial, last)
        elif not isinstance(last, Value) and not is_number(last):
            raise conflict_of(self.initial, last)
        elif isinstance(self.head, _NumberHead):
            return self._number_dtype(last)
        elif merged_dtype([self.initial, last]) != self._type:
            raise conflict_of(self.initial, last)
        return self._type

    def finish(self, last: Any, loop: LoopHead, body: _core.Block) -> Any:
        if self.is_unchanged(last):
            self.drop()
            return self.initial
        last, trace = settled(last), current()
        if is_stale(last, body):
            raise Conflict("has no one value at the end of this loop")
        if self._ir in trace.taken_as_fixed:
            raise Conflict(
                "changes in this loop, so it cannot be a destination or fix an extent there"
            )
        type_ = self._find_type(last)
        if isinstance(self.head, _NumberHead) and isinstance(type_, DType):
            if type_ != self._type:
                unused, self._ir = self._ir, stand_in(type_, self._place, trace.scopes[-1].block)
                trace.builder.erase(unused.owner)
                self.head.ir, self.head.dtype = self._ir, type_
            for each in self.initial, last:
                if isinstance(each, Value):
                    each.note_use_as(type_)
            self._settle_number(self.head)
        self._is_done = True
        trace.probably.pop(self._ir, None)
        end, after = loop.regions[-1][1], stand_in(type_, self._place, trace.scopes[-1].block)
        loop.add(Phi(type_, self._place, {loop.op: self.initial, end: last}, [self._ir, after]))
        return wrap(after, type_)


class _Structure(Carried):
    """A tuple, or a copy of a list or a record that the loop rebinds."""

    def __init__(self, initial: Any, parts: dict[Any, Carried], place: "Place") -> None:
        self.initial, self._parts, self._place = initial, parts, place
        self.head = structure.with_parts(initial, {k: part.head for k, part in parts.items()})
        freeze(self.head, place)

    def drop(self, problem: "tuple[str, Place] | None" = None) -> None:
        for part in self._parts.values():
            part.drop(problem)

    def finish(self, last: Any, loop: LoopHead, body: _core.Block) -> Any:
        if last is self.head:
            self.drop()
            current().originals[id(self.head)] = self.head, self.initial
            return self.initial
        given = structure.parts_of(last)
        if (
            type(last) is not type(self.initial)
            or given is None
            or given.keys() != self._parts.keys()
        ):
            raise conflict_of(self.initial, last)
        parts = {key: part.finish(given[key], loop, body) for key, part in self._parts.items()}
        made = structure.with_parts(self.initial, parts)
        for each in self.initial, last, made:
            freeze(each, self._place)
        return made


def carry(whole: Any, place: "Place", *, numbers: bool, lists: bool) -> Carried:
    """With `numbers`, those of Python's get heads too. With `lists`, so does what is in a copy."""
    visits = itertools.count()

    def visit(value: Any, depth: int) -> Carried:
        if isinstance(value, Value | Pointer):
            is_usable = not isinstance(value, Unusable) and is_visible(value)
            return _Scalar(value, place) if is_usable else Carried(value)
        if is_number(value):
            return _Scalar(value, place) if numbers else Carried(value)
        contents = structure.parts_of(value) if lists or isinstance(value, tuple) else None
        if contents and depth < MAX_DEPTH and next(visits) < _MAX_STRUCTURES:
            parts = {key: visit(part, depth + 1) for key, part in contents.items()}
            if any(part.head is not part.initial for part in parts.values()):
                return _Structure(value, parts, place)
        return Carried(value)

    return visit(whole, 0)
