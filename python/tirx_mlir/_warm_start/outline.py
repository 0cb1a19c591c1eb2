"""Takes the programs out of what a function returned, and puts kernels in their places."""

from collections.abc import Sequence
from typing import Any

from tirx_mlir import _core
from tirx_mlir._source import Source

#: The shape of a result, as JSON: the name of a kind of part, and its contents.
Outline = Sequence[Any]

_PLAIN = type(None), bool, int, float, str


def split(result: object) -> tuple[Outline, list[Source]]:
    sources: list[Source] = []

    def outline(part: Any) -> Outline:
        if type(part) in _PLAIN:
            return "plain", part
        if type(part) in (list, tuple):
            return type(part).__name__, [outline(each) for each in part]
        if type(part) is dict:
            return "dict", [outline(pair) for pair in part.items()]
        # A language on top of TVM may wrap its function.
        program = part if Source.accepts(part) else getattr(part, "func", None)
        if not Source.accepts(program):
            raise _core.Error(
                "a function under jit returns what compile takes, or a tuple, list or dict of "
                f"that and of numbers and strings, but this one gave a {type(part).__name__}"
            )
        sources.append(Source.of(program))
        return "kernel", len(sources) - 1

    whole = outline(result)
    if not sources:
        raise _core.Error(f"a function under jit returns a program, but this one gave {result!r}")
    return whole, sources


def fill(outline: Outline, kernels: Sequence[object]) -> Any:
    kind, contents = outline
    if kind == "plain":
        return contents
    if kind == "kernel":
        return kernels[contents]
    container = {"dict": dict, "list": list, "tuple": tuple}[kind]
    return container(fill(part, kernels) for part in contents)
