"""Finds the syntax tree from which a function's code was compiled."""

import __future__

import ast
import dis
import functools
import linecache
import os
from collections import defaultdict
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

from tirx_mlir._warm_start import bytecode

#: The one `__future__` import that still changes code.
FUTURE_FLAGS = __future__.annotations.compiler_flag


class Definition(NamedTuple):
    node: ast.FunctionDef | ast.Lambda
    #: The innermost class around it, whose name goes into private names such as `__x`.
    class_name: str


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    decorators = getattr(node, "decorator_list", None)
    return int(decorators[0].lineno if decorators else node.lineno)


class _File:
    """Its functions, by name and first line."""

    def __init__(self, text: str, path: str, flags: int) -> None:
        self.tree = ast.parse(text, path)
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        module = compile(self.tree, path, "exec", flags, dont_inherit=True)
        self.codes: dict[tuple[str, int], list[CodeType]] = defaultdict(list)
        for code in bytecode.nested(module):
            self.codes[code.co_name, code.co_firstlineno].append(code)

    def definitions(self, name: str, line: int) -> Iterator[Definition]:
        waiting: list[tuple[ast.AST, str]] = [(self.tree, "")]
        while waiting:
            node, class_name = waiting.pop()
            if isinstance(node, ast.ClassDef):
                class_name = node.name
            is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
            if is_function and getattr(node, "name", "<lambda>") == name:
                assert isinstance(node, ast.FunctionDef | ast.Lambda)
                if _first_line(node) == line:
                    yield Definition(node, class_name)
            children = ast.iter_child_nodes(node)
            waiting += [(each, class_name) for each in children if _may_hold(each, line)]


def _may_hold(node: Any, line: int) -> bool:
    if not hasattr(node, "lineno"):
        return True
    return bool(_first_line(node) <= line <= node.end_lineno)


@functools.lru_cache(maxsize=32)
def _parse(text: str, path: str, flags: int) -> _File | None:
    try:
        return _File(text, path, flags)
    except (SyntaxError, ValueError, RecursionError):
        return None


def _landmarks(code: CodeType, skipped_lines: set[int]) -> set[object]:
    """Where each piece of the code ends in the text, and what it names there."""
    found: set[object] = set()
    for each in bytecode.nested(code):
        for step in dis.get_instructions(each):
            place = step.positions
            if not place or not place.end_col_offset or place.end_lineno in skipped_lines:
                continue
            if step.opcode in dis.hasjrel:
                continue
            if step.opname.startswith("UNARY"):
                found.add((place.end_lineno, place.end_col_offset, step.opname))
            elif _names_something(step):
                found.add((place.end_lineno, place.end_col_offset, repr(step.argval)))
    return found


def _names_something(step: dis.Instruction) -> bool:
    if step.argval is None or isinstance(step.argval, CodeType | frozenset):
        return False
    kinds = "LOAD_", "STORE_", "BINARY_OP", "COMPARE_OP", "IS_OP", "CONTAINS_OP", "RETURN_CONST"
    return step.opname.startswith(kinds) and step.opname != "LOAD_CLOSURE"


def _is_from(loaded: CodeType, compiled: CodeType, node: ast.AST) -> bool:
    """pytest rewrites each `assert`, and a notebook compiles its statements one by one."""
    if loaded == compiled:
        return True
    skipped: set[int] = set()
    if any("@pytest_ar" in each.co_names for each in bytecode.nested(loaded)):
        for part in ast.walk(node):
            if isinstance(part, ast.Assert):
                skipped.update(range(part.lineno, (part.end_lineno or part.lineno) + 1))
    elif os.path.isfile(loaded.co_filename) and "ipykernel" not in loaded.co_filename:
        return False
    return _landmarks(loaded, skipped) == _landmarks(compiled, skipped)


def _is_body_of(code: CodeType, node: ast.FunctionDef | ast.Lambda) -> bool:
    """Tells apart the lambdas of one line."""
    if isinstance(node, ast.FunctionDef):
        return True
    ends = [(line, column) for _, line, _, column in code.co_positions() if line and column]
    body = node.body
    first, last = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return bool(ends) and all(first < end <= last for end in ends)


def _search(code: CodeType, lines: list[str]) -> Definition | None:
    file = lines and _parse("".join(lines), code.co_filename, code.co_flags & FUTURE_FLAGS)
    if not file:
        return None
    key = code.co_name, code.co_firstlineno
    fitting = [each for each in file.definitions(*key) if _is_body_of(code, each.node)]
    # Of two lambdas that hold the code, one is inside the other, and it was found last.
    if fitting and any(_is_from(code, each, fitting[-1].node) for each in file.codes[key]):
        return fitting[-1]
    return None


def find_definition(code: CodeType, namespace: dict[str, Any]) -> Definition | None:
    """None if there is no source, or if the file has been edited since it was loaded."""
    path = code.co_filename
    found = _search(code, linecache.getlines(path, namespace))
    if found is None and os.path.isfile(path):
        found = _search(code, linecache.updatecache(path, namespace))
    return found
