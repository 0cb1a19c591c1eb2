"""Answers what a branch or a loop needs to know of the Python around it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tirx_mlir.builder._flow.search import Mentions, Search
from tirx_mlir.builder._flow.site import Statement
from tirx_mlir.builder._flow.state import Holder, Local, Variable

if TYPE_CHECKING:
    from tirx_mlir.builder._flow.bare import BareFrame


@dataclass
class Surroundings:
    """The statement that a branch or a loop belongs to.

    There are several if it is in a generator, and a `for` or a `with` takes what that yields.
    """

    statements: list[Statement]
    #: Those that could not be rewritten, as they have no source.
    bare: list["BareFrame"] = field(default_factory=list)

    def find_holders(self, *also: Any) -> list[Holder]:
        search = Search()
        for statement in self.statements:
            search.add_statement(statement)
        for frame in self.bare:
            for name, value in frame.locals.items():
                search.add_value(value, name, name)
        for value in also:
            search.add_value(value, "the result")
        return list(search.finish())

    def is_live(self, holder: Holder, *, after: bool = True, each_trip: bool = False) -> bool:
        """Whether a variable may be read after the statement, or in a later trip of it."""
        if isinstance(holder, Variable) and holder.is_captured:
            return True
        for statement in self.statements:
            name, site, variables = holder.path, statement.site, statement.variables
            if variables.cells.get(name) is holder.target and name not in variables.outer:
                # A generator's own loop or branch may end while its consumer goes on.
                goes_on = each_trip or statement is not self.statements[-1]
                is_read_later = (after or not each_trip) and name in site.live_after
                return is_read_later or (goes_on and name in site.live_each_trip)
        return True

    def can_be_reached(self, holder: Holder, *also: Any, each_trip: bool = False) -> bool:
        """Whether any code that is still to run could see what `holder` has."""
        if isinstance(holder, Variable):
            return self.is_live(holder, each_trip=each_trip)
        if self.bare:
            return True
        search = Search()
        for statement in self.statements:
            variables, site = statement.variables, statement.site
            for name, cell in variables.cells.items():
                if self.is_live(variable := Local(cell, name), each_trip=each_trip):
                    search.add_variable(variable, is_assigned=False)
            names = (site.names - variables.cells.keys()) | site.attributes
            search.add_globals(variables.globals, Mentions(names, frozenset()))
            also += tuple(variables.given)
        for value in also:
            search.add_value(value)
        return holder in search.finish()

    def line_of(self, holder: Holder) -> tuple[str, int]:
        """The file and the line that most likely changed it."""
        for statement in reversed(self.statements):
            site = statement.site
            line = site.binds.get(holder.path) if isinstance(holder, Variable) else None
            if line := line or site.alters.get(holder.root):
                return statement.variables.file, line
        if not self.statements:
            return self.bare[0].file, self.bare[0].line
        return self.statements[-1].variables.file, self.statements[-1].site.line
