"""Compiles one function's rewritten tree into code that can take the place of its own."""

import ast
from types import CodeType
from typing import Any

from tirx_mlir._warm_start import bytecode
from tirx_mlir.builder._flow import source
from tirx_mlir.builder._flow.syntax import Rewriter, at, lambda_of

_NAME = "@function"


def _module_around(function: ast.stmt, code: CodeType, class_name: str) -> ast.Module:
    """`class Name: def outer(free variables): function`, which resolves names as `code` did."""
    parameters = lambda_of(function, ast.Constant(None), code.co_freevars).args
    outer: Any = ast.parse("def outer(): pass").body[0]
    outer.args, outer.body = parameters, [function]
    if class_name:
        holder: Any = ast.parse("class Name: pass").body[0]
        holder.name, holder.body = class_name, [outer]
        outer = holder
    return ast.Module([outer], [])


def _with_objects(code: CodeType, objects: dict[str, object], old: str, new: str) -> CodeType:
    """Puts in the objects that strings stood for, and gives back the qualified names."""

    def replace(constant: object) -> object:
        if isinstance(constant, CodeType):
            return _with_objects(constant, objects, old, new)
        if isinstance(constant, str) and constant.startswith(old):
            return new + constant.removeprefix(old)
        return objects.get(constant, constant) if isinstance(constant, str) else constant

    constants = tuple(map(replace, code.co_consts))
    return code.replace(co_consts=constants, co_qualname=replace(code.co_qualname))  # type: ignore[arg-type]


def compile_rewritten(code: CodeType, definition: source.Definition) -> CodeType:
    rewriter = Rewriter(definition.class_name)
    node = rewriter.alone(definition.node)
    if isinstance(node, ast.FunctionDef):
        # Under its own name, it would take a global of that name for a variable of `outer`.
        node.name = _NAME
    statement = node if isinstance(node, ast.FunctionDef) else at(node, ast.Expr(node))
    module = _module_around(statement, code, definition.class_name)
    flags = code.co_flags & source.FUTURE_FLAGS
    compiled = compile(module, code.co_filename, "exec", flags, dont_inherit=True)
    made = next(each for each in bytecode.nested(compiled) if each.co_name in (_NAME, "<lambda>"))
    made = _with_objects(made, rewriter.objects, made.co_qualname, code.co_qualname)
    return made.replace(co_name=code.co_name)
