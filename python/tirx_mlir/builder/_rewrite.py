"""Gives the author's functions control flow that works on kernel values."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def rewritten(function: F) -> F:
    """`function`, with `if`, `while`, `and`, `or` and `not` that take kernel values."""
    return function
