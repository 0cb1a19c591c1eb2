"""What becomes of a variable, an item or an attribute that cannot be carried."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn

from tirx_mlir.builder._flow.state import Holder, Opaque, Variable
from tirx_mlir.builder._flow.structure import Unusable, describe
from tirx_mlir.builder._flow.surroundings import Surroundings
from tirx_mlir.builder._memory import Region, Tensor
from tirx_mlir.builder._trace import current, fail, line_place, warn

if TYPE_CHECKING:
    from tirx_mlir._core import Place

#: In place of a value, for a variable that is unbound or a key that is missing.
ABSENT: Any = object()
PYTHONS_OWN = (
    "is Python's own, so it changes once as the kernel is built, however often this runs; give it "
    "a kernel value beforehand, such as int32(0), or use a plain `if`, `while` or `range`"
)


class Conflict(Exception):
    """No kernel value can stand for the alternatives. Its message follows a variable's name."""


def conflict_of(one: Any, other: Any) -> Conflict:
    if one is ABSENT or other is ABSENT:
        return Conflict("is bound only on some ways through a branch or a loop of the kernel")
    if isinstance(one, Tensor | Region) and type(one) is type(other):
        hint = "choose an index, or a pointer to view, instead"
        return Conflict(f"is one {type(one).__name__} or another as the kernel runs; {hint}")
    hint = "only numbers and pointers of one type can be chosen then"
    if describe(one) == describe(other):
        return Conflict(f"is one {type(one).__name__} or another as the kernel runs, but {hint}")
    return Conflict(f"is {describe(one)} or {describe(other)} as the kernel runs, but {hint}")


@dataclass
class Policy:
    surroundings: Surroundings
    #: Plain `if` and `while` carry numbers too. Under `if_` and `range`, Python just runs once.
    is_plain: bool
    #: Whether a trip of a loop follows.
    each_trip: bool = False

    def matters(self, holder: Holder, *results: Any) -> bool:
        return self.surroundings.can_be_reached(holder, *results, each_trip=self.each_trip)

    def place_of(self, holder: Holder) -> "Place":
        return line_place(*self.surroundings.line_of(holder))

    def warn(self, holder: Holder, name: str) -> None:
        if self.matters(holder):
            warn(f"'{name}' {PYTHONS_OWN}", *self.surroundings.line_of(holder))

    def refuse(self, holder: Holder, name: str, conflict: Conflict) -> NoReturn:
        fail(f"'{name}' {conflict}", self.place_of(holder))

    def give_up(self, holder: Holder, key: Any, conflict: Conflict, *results: Any) -> Any:
        """What the holder gets, so that if possible only a later use is an error."""
        name = holder.describe(key)
        message = f"'{name}' {conflict} (line {self.surroundings.line_of(holder)[1]})"
        if isinstance(holder, Variable):
            current().unbound[name] = message
            return ABSENT
        if self.is_plain and self.matters(holder, *results):
            self.refuse(holder, name, conflict)
        return Unusable(message)

    def report_reshaped(self, holder: Holder, *results: Any) -> None:
        """For a holder whose keys depend on the way, or an opaque one that has changed."""
        if self.is_plain and self.matters(holder, *results):
            change = "is changed" if isinstance(holder, Opaque) else "gains or loses items"
            conflict = Conflict(f"{change} under a condition or in a loop of the kernel's")
            self.refuse(holder, holder.path, conflict)
        # A new key or attribute is like a variable that is first bound there.
        if not self.is_plain and not holder.has_names:
            self.warn(holder, holder.path)
