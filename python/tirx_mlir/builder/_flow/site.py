"""What the rewritten code tells the builder about a statement, and about its variables."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import CellType
from typing import Any


@dataclass(frozen=True, eq=False)
class Site:
    """What the text says about one statement or expression that may branch or loop."""

    line: int
    names: frozenset[str] = frozenset()
    attributes: frozenset[str] = frozenset()
    #: The first line on which it binds a variable, and on which it alters a part of one.
    binds: Mapping[str, int] = field(default_factory=dict)
    alters: Mapping[str, int] = field(default_factory=dict)
    #: The variables that may be read afterwards, and those that a trip reads before it binds them.
    live_after: frozenset[str] = frozenset()
    live_each_trip: frozenset[str] = frozenset()
    jumps: bool = False
    yields: bool = False


def contents_of(cell: CellType) -> list[Any]:
    """What a variable holds, or nothing if it is unbound."""
    try:
        return [cell.cell_contents]
    except ValueError:
        return []


class Variables:
    """Those of one call of a function.

    Python lets no other code assign to a function's locals, but it may assign to the cells of a
    closure. So the function passes a lambda that names them all, and which is never called.
    """

    def __init__(self, naming: Callable[[], object]) -> None:
        code = naming.__code__
        self.cells = dict(zip(code.co_freevars, naming.__closure__ or (), strict=True))
        self.globals = naming.__globals__
        self.file = code.co_filename
        #: What the function was given, of which its caller sees any change.
        self.given = [each for cell in self.cells.values() for each in contents_of(cell)]
        #: The variables of enclosing functions.
        self.outer = sys._getframe(1).f_code.co_freevars
        #: The `with` and `finally` clauses that have code still to run.
        self.cleanups: list[object] = []


class Statement:
    """One run of a statement."""

    #: Whether nothing, such as `zip`, stands between it and the range or generator that it runs.
    takes_each_item = True
    #: Whether `enumerate` does.
    counts_items = False

    def __init__(self, site: Site, variables: Variables) -> None:
        self.site, self.variables = site, variables
