"""Finds the statements whose code runs inside a branch or a loop that is being opened.

Mostly that is one statement. But in `for m, n in tiles():`, the loop may be opened by the generator
`tiles`, and then it is the body of the `for` whose variables have to be carried.
"""

import inspect
import sys
from collections.abc import Iterator
from types import FrameType
from typing import NamedTuple

from tirx_mlir._warm_start import rewrites
from tirx_mlir.builder._flow.bare import BareFrame
from tirx_mlir.builder._flow.site import Statement
from tirx_mlir.builder._flow.surroundings import Surroundings
from tirx_mlir.builder._trace import FLOW, fail, line_place, running_instruction, warn

_MACHINERY = FLOW, "tirx_mlir.builder._control"
_RUNS_ONCE = (
    "Python runs a loop or a branch of the kernel's just once, so only a `for` statement can take "
    "its items as they come"
)


class _Caller(NamedTuple):
    frame: FrameType
    #: What it is entering, if it has been rewritten.
    statement: Statement | None
    #: Whether it came by way of `contextlib`.
    is_entering: bool

    def _is_at(self, *names: str) -> bool:
        return running_instruction(self.frame).opname in names

    @property
    def passes_items_on(self) -> bool:
        """As `yield from` and a generator expression do."""
        is_expression = self.frame.f_code.co_name == "<genexpr>"
        return self._is_at("SEND") or (is_expression and self._is_at("FOR_ITER"))

    @property
    def is_at_bare_statement(self) -> bool:
        """Whether it is in a `for` or a `with` that has not been rewritten."""
        code = self.frame.f_code
        is_statement = not code.co_name.endswith("comp>") and not rewrites.is_rewritten(code)
        return is_statement and self._is_at("FOR_ITER", "BEFORE_WITH")

    @property
    def may_leave_it_open(self) -> bool:
        """Whether its own caller may get to run inside what is being opened."""
        if self.frame.f_code.co_flags & inspect.CO_GENERATOR:
            return True
        is_ours = str(self.frame.f_globals.get("__name__")).startswith("tirx_mlir.")
        return not is_ours and not self.is_at_bare_statement

    def check_consumer(self, *, is_plain: bool) -> None:
        """`list`, `enumerate` or a comprehension would see one item, however many there are."""
        statement, where = self.statement, (self.frame.f_code.co_filename, self.frame.f_lineno)
        if statement.takes_each_item if statement else self.passes_items_on:
            return
        if is_plain or (statement and statement.counts_items):
            fail(_RUNS_ONCE, line_place(*where))
        if statement or not (self.is_entering or self.is_at_bare_statement):
            warn(_RUNS_ONCE, *where)


def _callers(own: Statement | None) -> Iterator[_Caller]:
    frame: FrameType | None = sys._getframe(1)
    is_entering = False
    while frame and (home := frame.f_globals.get("__name__")) != "tirx_mlir.builder._functions":
        if home == "contextlib":
            is_entering = True
        elif not str(home).startswith(_MACHINERY):
            yield _Caller(frame, own, is_entering)
            own, is_entering = None, False
        elif home == f"{FLOW}.statements" and frame.f_code.co_name in ("over", "__enter__"):
            own = frame.f_locals["self"]
        frame = frame.f_back


def find_surroundings(
    own: Statement | None, *, is_plain: bool, gives_items: bool = False
) -> Surroundings:
    """`own` is the statement that asks. `gives_items` is for a range that is being iterated."""
    found = Surroundings([])
    for caller in _callers(own):
        if gives_items:
            caller.check_consumer(is_plain=is_plain)
        if caller.statement:
            found.statements.insert(0, caller.statement)
            if not (gives_items := caller.statement.site.yields):
                break
        elif not caller.passes_items_on:
            found.bare.append(BareFrame(caller.frame))
            gives_items = False
            if not caller.may_leave_it_open:
                break
    return found
