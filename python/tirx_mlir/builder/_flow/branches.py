"""A branch of the kernel's, whose arms Python runs one after the other."""

from typing import Any

from tirx_mlir import _core
from tirx_mlir.builder._flow.joining import Join
from tirx_mlir.builder._flow.merging import Merger, Path
from tirx_mlir.builder._flow.phis import BranchEnd
from tirx_mlir.builder._flow.policy import ABSENT, Policy
from tirx_mlir.builder._flow.state import (
    State,
    Variable,
    is_unchanged,
    read_all,
    write_all,
)
from tirx_mlir.builder._flow.structure import holds_kernel_value
from tirx_mlir.builder._flow.surroundings import Surroundings
from tirx_mlir.builder._trace import close_scope, current, emit, fail, here, open_scope
from tirx_mlir.builder._values import as_condition, dtype_of


def as_scalar_condition(value: Any) -> _core.Value:
    if (dtype := dtype_of(value)).lanes != 1:
        fail(f"a branch or a loop needs one condition, but this is {dtype}; use select")
    return as_condition(value)


def _restore_kernel_values(before: State) -> None:
    for holder, old in before.items():
        if not is_unchanged(old, now := holder.read()):
            kept = {key: value for key, value in old.items() if holds_kernel_value(value)}
            if isinstance(holder, Variable) or kept.keys() <= now.keys():
                holder.write(now | kept)


class Branch:
    """It starts in its first arm."""

    def __init__(self, condition: Any, surroundings: Surroundings, *, is_plain: bool) -> None:
        self.place = here()
        self.op = emit("scf.if", [as_scalar_condition(condition)], regions=2, place=self.place)
        self.paths: list[Path] = []
        self.blocks: list[_core.Block] = []
        self._policy = Policy(surroundings, is_plain)
        self._before = read_all(surroundings.find_holders())
        self._yields: list[_core.Operation] = []
        self._has_jumped = False
        self._before_second: State = {}
        self._open()

    def _open(self) -> None:
        self._scope = open_scope(self.op, len(self.blocks))
        self._scope.holders, self._scope.is_conditional = list(self._before), True
        self.blocks.append(self._scope.block)

    def end_arm(self, result: Any = None) -> None:
        """Then the state is that with which the second arm begins."""
        scope, surroundings = self._scope, self._policy.surroundings
        close_scope(scope)
        end = current().builder.create(scope.block, "scf.yield", [], [], {}, 0, self.place)
        self._yields.append(end)
        for frame in surroundings.bare:
            frame.check(is_loop=False)
        if not scope.is_dead:
            self.paths.append(Path(end, read_all(self._before), result))
        self._has_jumped |= scope.has_jumped
        if len(self.blocks) == 2:
            if scope.is_dead and scope.has_jumped:
                write_all(self._before_second)
            return
        if self._policy.is_plain or (scope.is_dead and scope.has_jumped):
            write_all(self._before)
        else:
            _restore_kernel_values(self._before)
        self._before_second = read_all(self._before)

    def begin_second_arm(self) -> None:
        self._open()

    def close(self) -> None:
        """After `end_arm`."""
        paths = self.paths
        if len(self.blocks) == 1:
            paths = [*paths, Path(self.op, self._before_second)]
        self.meeting = BranchEnd(self.op, self.place, {}, self._yields)
        if paths:
            Join(paths, self._before, Merger(self.meeting, self.place), self._policy).run()
        else:
            # Python may go on to code that no thread reaches, which still has to be valid.
            _restore_kernel_values(self._before)
            scope = current().scopes[-1]
            scope.is_dead, scope.has_jumped = True, self._has_jumped
        self._merged = read_all(self._before) if not self._policy.is_plain else {}

    def reopen(self, surroundings: Surroundings) -> None:
        """For an `else_`, which comes when the branch has been closed without one."""
        for phi in self.meeting.phis:
            message = "else_ must follow an if_ at once"
            current().forbidden[phi.stand_ins[0]] = message, here()
        for holder, merged in self._merged.items():
            now, wanted = holder.read(), self._before_second[holder]
            if not is_unchanged(merged, wanted):
                intact = (key for key in wanted if now.get(key, ABSENT) is merged.get(key, ABSENT))
                holder.write(now | {key: wanted[key] for key in intact})
        for holder, contents in read_all(surroundings.find_holders()).items():
            if holder not in self._before:
                self._before[holder] = contents
                for path in self.paths:
                    path.state[holder] = contents
        self._before_second = read_all(self._before)
        statements = self._policy.surroundings.statements + surroundings.statements
        self._policy = Policy(Surroundings(statements, surroundings.bare), is_plain=False)
        self._open()
