"""A loop of the kernel's, whose body Python runs once."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir.builder._flow import structure
from tirx_mlir.builder._flow.branches import as_scalar_condition
from tirx_mlir.builder._flow.carrying import Carried, carry
from tirx_mlir.builder._flow.jumps import Target
from tirx_mlir.builder._flow.phis import LoopHead
from tirx_mlir.builder._flow.policy import ABSENT, Conflict, Policy, conflict_of
from tirx_mlir.builder._flow.state import (
    Contents,
    Holder,
    Variable,
    is_unchanged,
    read_all,
    write_all,
)
from tirx_mlir.builder._flow.structure import holds_kernel_value, is_stale, settled
from tirx_mlir.builder._flow.surroundings import Surroundings
from tirx_mlir.builder._memory import Pointer
from tirx_mlir.builder._trace import close_scope, current, emit, here, open_scope
from tirx_mlir.builder._values import BOOL, Value

if TYPE_CHECKING:
    from tirx_mlir._core import Place


def _is_provisional(contents: Contents) -> bool:
    return any(isinstance(each, Value) and each.is_provisional for each in contents.values())


class Loop:
    """Making it gives the variables their heads. Then come `begin_body` and `close`."""

    def __init__(
        self,
        name: str,
        operands: Sequence[_core.Value],
        attributes: dict[str, Any],
        surroundings: Surroundings,
        *,
        is_plain: bool,
    ) -> None:
        self.is_plain, self._place = is_plain, here()
        self._policy = Policy(surroundings, is_plain, each_trip=True)
        self._before = read_all(surroundings.find_holders())
        self._carried = {holder: self._carry(holder, old) for holder, old in self._before.items()}
        self._heads = {}
        for holder, old in self._before.items():
            heads = {key: each.head for key, each in self._carried[holder].items()}
            self._heads[holder] = old | heads
            if heads:
                holder.write(self._heads[holder])
        regions = 1 if name == "scf.for" else 2
        self.op = emit(name, operands, [], attributes, regions=regions, place=self._place)
        self._meeting = LoopHead(self.op, self._place, attributes)
        #: Where `break_` leads. Python's own jumps have targets of their own.
        self.exit = Target(Policy(surroundings, is_plain), "break")

    def _carry(self, holder: Holder, contents: Contents) -> dict[Any, Carried]:
        if not holder.can_be_written or (isinstance(holder, Variable) and not holder.is_assigned):
            return {}
        carried = {}
        for key, value in contents.items():
            is_live = isinstance(holder, Variable) and self._policy.matters(holder)
            numbers = is_live and (self.is_plain or holds_kernel_value(value))
            place = key if isinstance(holder, Variable) else "", self._place[1]
            made = carry(value, place, numbers=numbers, lists=is_live)
            if made.head is not value:
                carried[key] = made
        return carried

    def build_test(self, condition: Any) -> None:
        """For a `while`. `condition` is called in the op's first region."""
        scope = open_scope(self.op, 0)
        end = emit("scf.condition", [as_scalar_condition(condition())], place=self._place)
        close_scope(scope)
        self._meeting.regions.append((scope.block, end))

    def begin_body(self, *arguments: tuple[str, "Place"]) -> list[_core.Value]:
        self._scope = scope = open_scope(self.op, len(self._meeting.regions), arguments)
        scope.holders, scope.is_conditional, scope.loop = list(self._before), True, self
        #: Where `continue_` leads.
        self.trip = Target(self._policy, "continue")
        return scope.block.arguments

    def close(self) -> None:
        scope = self._scope
        if current().scopes[-1] is scope:
            self.trip.close()
        close_scope(scope)
        end = current().builder.create(scope.block, "scf.yield", [], [], {}, 0, self._place)
        self._meeting.regions.append((scope.block, end))
        for frame in self._policy.surroundings.bare:
            frame.check(is_loop=True)
        self._finish_all()
        self.exit.close()

    def _finish_all(self) -> None:
        # If every trip ends in a jump, no trip sees what an earlier one did.
        is_final = self._scope.is_dead and (self._scope.has_jumped or self.is_plain)
        reshaped, finished = [], {}
        ends = self._heads if is_final else read_all(self._heads)
        # After `previous = current`, the dtype of the one waits for that of the other.
        for holder, last in sorted(ends.items(), key=lambda item: _is_provisional(item[1])):
            heads = self._heads[holder]
            if not self._carried[holder] and is_unchanged(heads, last):
                finished[holder] = heads
                continue
            if not holder.have_one_shape([heads, last]):
                reshaped.append(holder)
            if holder.can_be_written:
                keys = dict.fromkeys(last) | dict.fromkeys(heads)
                values = {key: self._finish(holder, key, last.get(key, ABSENT)) for key in keys}
                finished[holder] = {k: value for k, value in values.items() if value is not ABSENT}
        write_all(finished)
        for holder in reshaped:
            self._policy.report_reshaped(holder)
        # Only the trips can use a head.
        if len(self._meeting.regions) == 1 or self.is_plain:
            for phi in self._meeting.phis:
                current().builder.move_before(phi.stand_ins[0].owner, self._meeting.regions[-1][1])

    def _is_read_in_trips(self, holder: Holder, old: Any) -> bool:
        """For what has no head. The uses of heads are checked when the module is complete."""
        if isinstance(holder, Variable):
            if not self._policy.surroundings.is_live(holder, after=False, each_trip=True):
                return False
        elif not self._policy.matters(holder):
            return False
        uses = (
            current().builder.is_used(each.ir, self._scope.block)
            for each in structure.kernel_objects_in(old)
        )
        return self.is_plain or any(uses)

    def _finish(self, holder: Holder, key: Any, last: Any) -> Any:
        """What one variable, item or attribute is after the loop."""
        policy, name = self._policy, holder.describe(key)
        old = self._before[holder].get(key, ABSENT)
        carried = self._carried[holder].get(key) or Carried(old)
        if carried.head is old and carried.is_unchanged(last):
            return old
        if old is ABSENT or (carried.head is old and is_stale(old)):
            # The loop may make no trip at all.
            is_kept = not self.is_plain or not isinstance(holder, Variable)
            return last if is_kept else policy.give_up(holder, key, conflict_of(ABSENT, last))
        if not self.is_plain and not holds_kernel_value(old):
            policy.warn(holder, name)
            return last
        try:
            return carried.finish(last, self._meeting, self._scope.block)
        except Conflict as error:
            conflict = error
        if structure.is_number(old) and not isinstance(holder, Variable):
            hint = "give it a kernel value beforehand, such as int32(0)"
            conflict = Conflict(f"is a number of Python's that this loop changes; {hint}")
        carried.drop((f"'{name}' {conflict}", policy.place_of(holder)))
        has_head_for_all = isinstance(old, Value | Pointer) and carried.head is not old
        if not has_head_for_all and self._is_read_in_trips(holder, old):
            policy.refuse(holder, name, conflict)
        if last is ABSENT and not isinstance(holder, Variable):
            return ABSENT
        return policy.give_up(holder, key, conflict)


class While(Loop):
    """Python has tested the condition before the first trip, and tests it again after each."""

    def __init__(self, condition: Any, surroundings: Surroundings) -> None:
        first = Value(as_scalar_condition(condition), BOOL)
        self._condition = carry(first, here(), numbers=False, lists=False)
        super().__init__("scf.while", [], {}, surroundings, is_plain=True)
        self.build_test(lambda: self._condition.head)
        self.begin_body()

    def close_with(self, condition: Any) -> None:
        last = Value(as_scalar_condition(condition), BOOL)
        self.close()
        self._condition.finish(settled(last), self._meeting, self._scope.block)
