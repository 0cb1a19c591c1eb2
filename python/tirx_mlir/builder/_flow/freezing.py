"""Keeps a list that is chosen as the kernel runs from also being changed in place.

After `chosen = one if c else other`, `chosen` is a third list, whose items are chosen one by one.
An assignment to `chosen[0]` would reach neither `one` nor `other`, and the other way round.
"""

from typing import TYPE_CHECKING, Any

from tirx_mlir.builder._flow.structure import holder_of, is_same, settled
from tirx_mlir.builder._trace import current, fail

if TYPE_CHECKING:
    from tirx_mlir._core import Place


def freeze(value: Any, place: "Place") -> None:
    if holder := holder_of(value):
        current().frozen.append((holder, holder.read(), place))


def origin_of(value: Any) -> Any:
    """What the author put there, for which the builder may have put in another value."""
    while (earlier := current().passed_on.get(id(value := settled(value)))) is not None:
        value = earlier[1]
    return value


def check_frozen() -> None:
    for holder, contents, place in current().frozen:
        now = holder.read()
        if now.keys() != contents.keys() or not all(
            is_same(origin_of(now[key]), origin_of(contents[key])) for key in now
        ):
            fail(
                f"this chooses one {type(holder.target).__name__} or another as the kernel runs, "
                "and one is also changed in place; either always rebind it, or assign to its parts",
                place,
            )
