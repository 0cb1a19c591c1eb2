"""Finds the statements whose code runs inside a branch or a loop that is being opened.

Mostly that is one statement. But in `for m, n in tiles():`, the loop may be opened by the generator
`tiles`, and then it is the body of the `for` whose variables have to be carried.
"""

import inspect
import sys
from collections.abc import Iterator
from types import FrameType, GeneratorType

from tirx_mlir._warm_start import rewrites
from tirx_mlir.builder._flow.bare import BareFrame
from tirx_mlir.builder._flow.site import Statement
from tirx_mlir.builder._flow.state import Surroundings
from tirx_mlir.builder._trace import FLOW, fail, line_place, running_instruction, warn

_MACHINERY = FLOW, "tirx_mlir.builder._control", "contextlib"
_RUNS_ONCE = "Python runs a loop or a branch of the kernel's just once, so only a `for` statement"


def _callers(own: Statement | None) -> Iterator[tuple[FrameType, Statement | None]]:
    """Each frame, with the statement that it is entering if it has been rewritten."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        home = str(frame.f_globals.get("__name__"))
        if not home.startswith(_MACHINERY):
            yield frame, own
            own = None
        elif home == f"{FLOW}.statements" and frame.f_code.co_name in ("over", "__enter__"):
            own = frame.f_locals["self"]
        frame = frame.f_back


def _takes_each_item(frame: FrameType, statement: Statement | None) -> bool:
    """As opposed to `list`, `enumerate` or a comprehension, which would see only one."""
    if statement:
        source = statement.source
        return source is None or isinstance(source, GeneratorType) or hasattr(source, "is_plain")
    if (name := running_instruction(frame).opname) == "SEND":
        return True
    is_comprehension = frame.f_code.co_name.endswith(("comp>", "<genexpr>"))
    return name == "FOR_ITER" and not is_comprehension and not rewrites.is_rewritten(frame.f_code)


def find_surroundings(
    own: Statement | None, *, is_plain: bool, gives_items: bool = False
) -> Surroundings:
    """`own` is the statement that asks. With `gives_items`, it is a range that is being iterated."""
    found = Surroundings([])
    for frame, statement in _callers(own):
        file, line = frame.f_code.co_filename, frame.f_lineno
        is_rewritten = rewrites.is_rewritten(frame.f_code)
        if gives_items and (is_rewritten or is_plain or not found.statements):
            passes_on = running_instruction(frame).opname == "SEND"
            if not _takes_each_item(frame, statement) or (
                is_plain and not statement and not passes_on
            ):
                message = f"{_RUNS_ONCE} can take its items as they come"
                if is_plain or (statement and type(statement.source) is enumerate):
                    fail(message, line_place(file, line))
                warn(message, file, line)
        if statement:
            found.statements.insert(0, statement)
            if not statement.site.yields:
                break
            gives_items = True
        else:
            found.bare.append(BareFrame(frame))
            if not frame.f_code.co_flags & inspect.CO_GENERATOR:
                break
            gives_items &= running_instruction(frame).opname == "SEND"
    return found
