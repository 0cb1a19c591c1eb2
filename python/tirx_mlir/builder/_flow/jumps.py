"""`return`, `break` and `continue`.

Each is raised as a `Jump`. If that gets to its `Target`, it was Python's own. If it meets the end
of a kernel's branch or loop first, it is *taken* there as a `tirx.leave`, and tracing goes on.
"""

import itertools
from types import TracebackType
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir.builder._flow.callers import find_surroundings
from tirx_mlir.builder._flow.joining import Join
from tirx_mlir.builder._flow.merging import Merger, Path
from tirx_mlir.builder._flow.phis import BlockEnd
from tirx_mlir.builder._flow.policy import Conflict, Policy
from tirx_mlir.builder._flow.site import Statement
from tirx_mlir.builder._flow.state import (
    Holder,
    read_all,
)
from tirx_mlir.builder._flow.surroundings import Surroundings
from tirx_mlir.builder._trace import (
    Scope,
    active,
    current,
    emit,
    fail,
    here,
    is_result_discarded,
    place_of_exception,
)

if TYPE_CHECKING:
    from tirx_mlir._core import Place

_serials = itertools.count()


class Jump(BaseException):
    """Without a target, it says that every thread has jumped, so what follows is never reached."""

    def __init__(self, target: "Target | None", result: Any = None) -> None:
        self.target, self.result = target, result

    def take(self) -> None:
        if self.target:
            self.target.take(self.result, place_of_exception(self))
        scope = current().scopes[-1]
        scope.is_dead = scope.has_jumped = True


def skip_if_unreachable() -> None:
    scope = current().scopes[-1]
    if scope.is_dead and scope.has_jumped:
        raise Jump(None)


def innermost_scope() -> Scope | None:
    """A rewritten function may outlive the build, and be called as plain Python."""
    trace = active.get(None)
    return trace.scopes[-1] if trace and trace.scopes else None


class Target:
    """The end of a function, a loop or a trip. It gets a `tirx.block` if a jump to it is taken."""

    def __init__(self, owner: Statement | Policy, kind: str) -> None:
        self.kind, self.serial = kind, next(_serials)
        self.scope = innermost_scope()
        #: The ways that lead here, other than by running off the end.
        self.paths: list[Path] = []
        #: What the function returns.
        self.result: Any = None
        self._owner = owner
        #: As opposed to that of a `break_` or a `continue_`.
        self.is_pythons = isinstance(owner, Statement)
        self._cleanups = len(owner.variables.cleanups) if isinstance(owner, Statement) else 0
        self._holders: dict[Holder, None] = {}

    def jump(self, result: Any = None) -> Jump:
        return Jump(self, result)

    def _find_policy(self) -> Policy:
        if isinstance(self._owner, Policy):
            return self._owner
        surroundings = Surroundings([self._owner])
        if self._owner.site.yields:
            surroundings = find_surroundings(self._owner, is_plain=True)
        return Policy(surroundings, is_plain=True, each_trip=self.kind == "continue")

    def _open_block(self, crossed: list[Scope], place: "Place") -> None:
        """Puts it around the op that is being built, or around the block of a nearer target."""
        scope, builder = self.scope, current().builder
        assert scope
        inner = [each for each in scope.targets if each.serial > self.serial]
        wrapped = inner[0].op if inner else crossed[0].op if crossed else None
        outer = builder.block_of(wrapped) if wrapped else scope.block
        self.op: _core.Operation = builder.create(outer, "tirx.block", [], [], {}, 1, place)
        self._block = builder.add_block(self.op, 0, [("!tirx.label", place)])
        if wrapped:
            builder.move_before(self.op, wrapped)
            builder.move(wrapped, self._block)
        scope.block = scope.block if inner else self._block
        scope.targets.insert(len(scope.targets) - len(inner), self)
        self._place, self._policy = place, self._find_policy()

    def _add_path(self, anchor: _core.Operation, result: Any) -> None:
        self._holders |= dict.fromkeys(self._policy.surroundings.find_holders(result))
        self.paths.append(Path(anchor, read_all(self._holders), result))

    def take(self, result: Any, place: "Place") -> None:
        """Leaves from where ops are being added."""
        scopes = current().scopes
        if scopes[-1].is_dead:
            return
        if isinstance(self._owner, Statement) and self._owner.variables.cleanups[self._cleanups :]:
            skipped = "the end of a `with` or a `finally`"
            fail(f"this `{self.kind}` depends on a kernel value, and would skip {skipped}", place)
        current().exits += self.kind != "continue"
        assert self.scope
        crossed = scopes[scopes.index(self.scope) + 1 :]
        if any(each.op and each.op.name == "tirx.device_entry" for each in crossed):
            if self.kind != "return" or result is not None:
                hint = "only a `return` without a value can end it"
                fail(f"a thread cannot leave its kernel by this `{self.kind}`; {hint}", place)
            emit("tirx.exit", place=place)
            current().returns += 1
            return
        if not self.paths:
            self._open_block(crossed, place)
        # An arm may have hidden what its `else` is going to change.
        for scope in crossed:
            self._holders |= dict.fromkeys(scope.holders)
        self._add_path(emit("tirx.leave", self._block.arguments, place=place), result)

    def close(self, result: Any = None) -> None:
        """`result` is that of running off the end."""
        self.result = result
        if not self.paths:
            return
        scope, builder = self.scope, current().builder
        assert scope
        if current().scopes[-1] is not scope or scope.targets[-1] is not self:
            fail(
                "a generator was left unfinished inside a branch or a loop of the kernel's", here()
            )
        end = emit("tirx.yield", place=self._place)
        if not scope.is_dead:
            self._add_path(end, result)
        scope.targets.pop()
        scope.block, scope.is_dead, scope.has_jumped = builder.block_of(self.op), False, False
        merger = Merger(BlockEnd(self.op), self._place)
        if self.kind == "return":
            self.result = self._merge_results(merger)
        Join(self.paths, {}, merger, self._policy).run()

    def _merge_results(self, merger: Merger) -> Any:
        try:
            return merger.merge({path: path.result for path in self.paths})
        except Conflict as conflict:
            problem = f"what this function returns {conflict}"
        return None if is_result_discarded() else fail(problem, self._place)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        if error is None:
            self.close()
            return False
        if not isinstance(error, Jump):
            return False
        if error.target is not self:
            if not self.paths and (error.target or self.kind != "return"):
                return False
            # Threads that left for this target do not make that jump.
            error.take()
        self.close(error.result if error.target is self else None)
        return True
