"""The globals that annotations name. TVMScript evaluates them, but Python may not compile them."""

import ast
import linecache
from collections.abc import Iterator
from types import CodeType

from tirx_mlir._warm_start.bytecode import Chain


def _chains(node: ast.AST) -> Iterator[Chain]:
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield (node.id, *attributes)
    for child in ast.iter_child_nodes(node):
        yield from _chains(child)


def chains(path: str, functions: list[CodeType]) -> Iterator[Chain]:
    """What the annotations in these functions of one file name."""
    try:
        tree = ast.parse("".join(linecache.getlines(path)))
    except SyntaxError:
        return
    lines = {code.co_firstlineno for code in functions}
    for definition in ast.walk(tree):
        if not isinstance(definition, ast.FunctionDef):
            continue
        if min([definition.lineno, *(d.lineno for d in definition.decorator_list)]) not in lines:
            continue
        for node in ast.walk(definition):
            if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
                yield from _chains(annotation)
