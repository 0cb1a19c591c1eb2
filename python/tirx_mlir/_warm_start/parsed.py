"""What TVMScript reads when it parses a function, beyond what the function's bytecode names."""

import ast
import linecache
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType

from tirx_mlir._warm_start import bytecode
from tirx_mlir._warm_start.bytecode import Chain
from tirx_mlir._warm_start.reach import Reach


def _chains(node: ast.AST) -> Iterator[Chain]:
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield (node.id, *attributes)
    for child in ast.iter_child_nodes(node):
        yield from _chains(child)


def _annotated(path: str, functions: list[CodeType]) -> Iterator[tuple[CodeType, Chain]]:
    """What annotations name in these functions of one file. Python may not compile them."""
    try:
        tree = ast.parse("".join(linecache.getlines(path)))
    except SyntaxError:
        return
    by_start = {(code.co_name, code.co_firstlineno): code for code in functions}
    for definition in ast.walk(tree):
        if isinstance(definition, ast.FunctionDef):
            line = min([definition.lineno, *(each.lineno for each in definition.decorator_list)])
            if (code := by_start.get((definition.name, line))) is None:
                continue
            for node in ast.walk(definition):
                if annotation := getattr(node, "annotation", getattr(node, "returns", None)):
                    yield from ((code, chain) for chain in _chains(annotation))


def _locals(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames + code.co_cellvars + code.co_freevars


def _caller_that_binds(name: str, script: CodeType, ran: list[CodeType]) -> str | None:
    """TVM looks on the stack for the functions around a script, even beyond the one under jit."""
    scopes = script.co_qualname.split(".")[:-1]
    if any(code.co_name in scopes and name in _locals(code) for code in ran):
        return None
    callers = [frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())]
    return next((c.co_name for c in callers if c.co_name in scopes and name in _locals(c)), None)


def follow(reach: Reach, has_run: Callable[[CodeType], bool]) -> None:
    files = defaultdict(list)
    for code, namespace in reach.codes.values():
        files[code.co_filename, reach.label(namespace)].append(code)
    macros = [
        code for macro in reach.describer.unhygienic for code in bytecode.nested(macro.__code__)
    ]
    for (path, label), codes in files.items():
        namespace = reach.namespaces[label]
        ran, scripts = list(filter(has_run, codes)), [code for code in codes if not has_run(code)]
        for script, chain in _annotated(path, scripts):
            reach.follow_chain(namespace, chain, strict=False)
            name = chain[0]
            is_bound = name in namespace or name in _locals(script)
            if not is_bound and (caller := _caller_that_binds(name, script, ran)):
                reach.refusal = f"the local {name!r} of {caller}, which only an annotation names"
        for macro in macros:
            for chain in bytecode.chains(macro):
                reach.follow_chain(namespace, chain, strict=False)
    reach.close()
