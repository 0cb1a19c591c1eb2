"""What rewritten statements call. Each is Python's own until it meets a kernel value."""

import inspect
from collections.abc import Iterable, Iterator, Sized
from types import GeneratorType, TracebackType
from typing import Any

from tirx_mlir.builder._control import Block, Range
from tirx_mlir.builder._flow import loops
from tirx_mlir.builder._flow.branches import Branch
from tirx_mlir.builder._flow.callers import find_surroundings
from tirx_mlir.builder._flow.jumps import Jump, Target, innermost_scope, skip_if_unreachable
from tirx_mlir.builder._flow.site import Site, Statement, Variables
from tirx_mlir.builder._rewrite import rewritten
from tirx_mlir.builder._trace import current, fail, place_of_exception
from tirx_mlir.builder._values import Value

__all__ = ["Finally", "For", "If", "Jump", "Return", "Variables", "While", "With"]

#: How often a Python loop of unknown length is expanded once threads may have left it.
_MAX_OPEN_ENDED_TRIPS = 2048


class Return(Target):
    def __init__(self, site: Site, variables: Variables) -> None:
        super().__init__(Statement(site, variables), "return")


class If(Statement):
    """With its `elif` clauses, each of which is a branch in the second arm of the last."""

    def __init__(self, site: Site, variables: Variables) -> None:
        super().__init__(site, variables)
        self._branches: list[Branch] = []
        self._is_decided = self._is_in_first_arm = False

    def test(self, condition: Any) -> bool:
        if not isinstance(condition, Value):
            self._is_decided = bool(condition)
            return self._is_decided
        self._branches.append(
            Branch(condition, find_surroundings(self, is_plain=True), is_plain=True)
        )
        self._is_in_first_arm = True
        return True

    def goes_on(self) -> bool:
        if self._is_in_first_arm:
            self._is_in_first_arm = False
            self._branches[-1].end_arm()
            self._branches[-1].begin_second_arm()
        return not self._is_decided

    def close(self) -> None:
        for branch in reversed(self._branches):
            branch.end_arm()
            branch.close()
        if self._branches and self.site.jumps:
            skip_if_unreachable()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> bool:
        if not (self._branches and isinstance(error, Jump)):
            return False
        error.take()
        return True


class _Trip(Target):
    def __init__(self, loop: "_Loop") -> None:
        super().__init__(loop, "continue")
        self._exit = loop.exit

    def __exit__(self, kind: object, error: BaseException | None, tb: TracebackType | None) -> bool:
        if super().__exit__(kind, error, tb):
            return True
        if not isinstance(error, Jump) or (scope := self.scope) is None:
            return False
        # Whatever gave this trip its item has a branch, a loop or a block to finish.
        if scope is self._exit.scope and all(t.serial <= self._exit.serial for t in scope.targets):
            return False
        error.take()
        return True


class _Loop(Statement):
    def __init__(self, site: Site, variables: Variables) -> None:
        super().__init__(site, variables)
        self.exit = Target(self, "break")
        self._exits, self._trips_with_exits = current().exits if self.exit.scope else 0, 0

    def trip(self) -> Target:
        self._trip = _Trip(self)
        return self._trip

    def break_(self) -> Jump:
        return self.exit.jump()

    def continue_(self) -> Jump:
        return self._trip.jump()

    def _count_trip(self) -> None:
        """Python would never stop expanding a loop that only the kernel can end."""
        if self.exit.scope and (exits := current().exits) > self._exits:
            self._exits, self._trips_with_exits = exits, self._trips_with_exits + 1
        if self._trips_with_exits > _MAX_OPEN_ENDED_TRIPS:
            hint = "use `while` and `break`"
            fail(f"Python expands this loop, and only a kernel value ends it; {hint}")


class For(_Loop):
    def over(self, items: Iterable[Any]) -> Iterator[Any]:
        method: Any = inspect.getattr_static(type(items), "__iter__", None)
        if rewritten(method) is not method:
            items = rewritten(method)(items)
        self.takes_each_item = isinstance(items, Range | GeneratorType)
        self.counts_items = isinstance(items, enumerate)
        for item in items:
            yield item
            if not isinstance(items, Sized):
                self._count_trip()


def _count_jumps() -> int:
    """How many of Python's have been taken to the ends of what is under way."""
    trace = current()
    targets = (each for scope in trace.scopes for each in scope.targets if each.is_pythons)
    return trace.returns + sum(len(each.paths) for each in targets)


class While(_Loop):
    """It becomes a loop of the kernel's as soon as a kernel value decides whether it goes on."""

    def __init__(self, site: Site, variables: Variables) -> None:
        super().__init__(site, variables)
        self._loop: loops.While | None = None
        self._is_endless = False
        self._may_be_left = bool(site.jumps and self.exit.scope)
        self._jumps = _count_jumps() if self._may_be_left else 0

    def goes_on(self, condition: Any) -> bool:
        condition = condition if isinstance(condition, Value) else bool(condition)
        if self._loop:
            self._loop.close_with(condition)
            if self._is_endless and condition is True and self.site.jumps:
                raise Jump(None)
            return False
        self._is_endless = condition is True
        if condition is False:
            return False
        if condition is True and not (self._may_be_left and _count_jumps() > self._jumps):
            self._count_trip()
            return True
        self._loop = loops.While(condition, find_surroundings(self, is_plain=True))
        return True


class With(Statement):
    def __init__(self, site: Site, variables: Variables, manager: Any) -> None:
        super().__init__(site, variables)
        kind = type(manager)
        if not hasattr(kind, "__enter__") or not hasattr(kind, "__exit__"):
            raise TypeError(
                f"'{kind.__name__}' object does not support the context manager protocol"
            )
        self._manager = manager
        #: The builder's own have nothing left to do that a thread could miss.
        self._cleans_up = not isinstance(manager, Block)

    def _method(self, name: str) -> Any:
        kind = type(self._manager)
        method = inspect.getattr_static(kind, name)
        if hasattr(method, "__get__"):
            method = method.__get__(self._manager, kind)
        return rewritten(method)

    def __enter__(self) -> Any:
        self._outer = innermost_scope()
        entered = self._method("__enter__")()
        self.variables.cleanups += [self] * self._cleans_up
        return entered

    def __exit__(self, kind: object, error: BaseException | None, tb: TracebackType | None) -> Any:
        scope = innermost_scope()
        is_conditional = bool(scope and scope is not self._outer and scope.is_conditional)
        is_jump = isinstance(error, Jump)
        has_opened = scope is not self._outer
        is_taken = is_jump and (is_conditional or (has_opened and self._ends_here(error)))
        if isinstance(error, Jump) and is_taken:
            error.take()
        if self._cleans_up:
            self.variables.cleanups.remove(self)
        if error and not is_jump:
            return self._method("__exit__")(kind, error, tb)
        self._method("__exit__")(None, None, None)
        if is_conditional and self.site.jumps:
            skip_if_unreachable()
        return is_taken

    def _ends_here(self, jump: Any) -> bool:
        """At the end of a kernel, the host goes on although every thread has returned."""
        scopes = current().scopes
        opened = scopes[scopes.index(self._outer) + 1 :] if self._outer else []
        if jump.target and any(each.is_conditional for each in opened):
            fail("this jump would skip the end of a `with`", place_of_exception(jump))
        return jump.target is None


class Finally(Statement):
    def __enter__(self) -> None:
        self.variables.cleanups.append(self)

    def __exit__(self, *_: object) -> None:
        self.variables.cleanups.remove(self)
