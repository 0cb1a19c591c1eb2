"""Rewrites a function's control flow into calls of `statements` and `expressions`.

All code stays in the function's own frame and keeps its line and column. Temporaries have names
such as `@1`, which no variable can have. Each method shows what it makes.
"""

import ast
import copy
import itertools
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from tirx_mlir.builder._flow import built_ins, expressions, statements
from tirx_mlir.builder._flow.names import Facts, Liveness, Survey, parameters_of
from tirx_mlir.builder._flow.site import Site

Node = TypeVar("Node", bound=ast.AST)

_VARIABLES, _RETURN = "@variables", "@return"
_LEAVES = ast.Name, ast.Constant, ast.expr_context, ast.operator, ast.cmpop, ast.AsyncFunctionDef


def at(origin: Any, node: Node) -> Node:
    made: Any = node
    made.lineno, made.end_lineno = origin.lineno, origin.end_lineno
    made.col_offset, made.end_col_offset = origin.col_offset, origin.end_col_offset
    return node


def _head(node: ast.stmt) -> ast.Pass:
    """The start of a statement. Python would place a call that spans its body on the last line."""
    start = at(node, ast.Pass())
    start.end_lineno, start.end_col_offset = node.lineno, node.col_offset + 1
    return start


def _load(origin: Any, name: str) -> ast.expr:
    return at(origin, ast.Name(name, ast.Load()))


def _assign(origin: Any, name: str, value: ast.expr) -> ast.stmt:
    return at(origin, ast.Assign([at(origin, ast.Name(name, ast.Store()))], value))


def _member(origin: Any, name: str, attribute: str) -> ast.expr:
    return at(origin, ast.Attribute(_load(origin, name), attribute, ast.Load()))


def _method(origin: Any, name: str, method: str, *arguments: ast.expr) -> ast.expr:
    callee = _member(_head(origin), name, method)
    return at(origin, ast.Call(callee, list(arguments), []))


def _within(origin: Any, manager: ast.expr, body: list[ast.stmt]) -> list[ast.stmt]:
    return [at(origin, ast.With([ast.withitem(manager)], body))]


def lambda_of(origin: Any, body: ast.expr, parameters: Iterable[str] = ()) -> ast.Lambda:
    listed = [at(origin, ast.arg(name)) for name in parameters]
    return at(origin, ast.Lambda(ast.arguments([], listed, None, [], [], None, []), body))


def _naming(origin: Any, names: Iterable[str]) -> ast.expr:
    loads = [_load(origin, name) for name in sorted(names)]
    return lambda_of(origin, at(origin, ast.Tuple(loads, ast.Load())))


@dataclass
class _Function:
    liveness: Liveness
    shared: frozenset[str]
    has_early_return: bool
    has_statements: bool = False
    #: The temporaries of the loops around the statement at hand.
    loops: list[str] = field(default_factory=list)


class Rewriter:
    """Makes new nodes, as the file's tree is used again."""

    def __init__(self, class_name: str) -> None:
        #: A tree can hold only literals, so strings stand in for these until it is compiled.
        self.objects: dict[str, object] = {}
        self._class_name = class_name
        self._survey = Survey()
        self._numbers = itertools.count()
        self._function: _Function | None = None
        self._may_use_walrus = True

    def _object(self, origin: Any, value: object) -> ast.expr:
        key = f"\0tirx {id(value)}"
        self.objects[key] = value
        return at(origin, ast.Constant(key))

    def _call(self, origin: Any, function: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
        return at(origin, ast.Call(self._global(_head(origin), function), list(arguments), []))

    def _global(self, origin: Any, function: Callable[..., Any]) -> ast.expr:
        """Python warns of a call of a constant, so this is an attribute of one."""
        module = self._object(origin, sys.modules[function.__module__])
        return at(origin, ast.Attribute(module, function.__name__, ast.Load()))

    def _temporary(self) -> str:
        return f"@{next(self._numbers)}"

    def _mangled(self, name: str) -> str:
        prefix = self._class_name.lstrip("_")
        is_private = prefix and name.startswith("__") and not name.endswith("__")
        return f"_{prefix}{name}" if is_private else name

    def _site(
        self, node: Any, facts: Facts, after: Iterable[str], each_trip: Iterable[str] = ()
    ) -> ast.expr:
        def names(given: Iterable[str]) -> frozenset[str]:
            return frozenset(map(self._mangled, given) if self._class_name else given)

        site = Site(
            node.lineno,
            names(facts.reads | facts.binds.keys()),
            names(facts.attributes),
            {self._mangled(name): line for name, line in facts.binds.items()},
            {self._mangled(name): line for name, line in facts.alters.items()},
            names(after),
            names(each_trip),
            bool(facts.jumps),
            facts.yields,
        )
        return self._object(node, site)

    def _statement(self, kind: type, node: ast.stmt, facts: Facts, *more: ast.expr) -> ast.expr:
        function = self._function
        assert function
        function.has_statements = True
        after = function.liveness.after.get(node, frozenset()) | function.shared
        each_trip = function.liveness.each_trip.get(node, frozenset()) | function.shared
        site = self._site(node, facts, after, each_trip)
        return self._call(node, kind, site, _load(node, _VARIABLES), *more)

    def rewrite(self, node: Any) -> Any:
        """A statement may become a list of them."""
        if isinstance(node, list):
            parts = map(self.rewrite, node)
            return [each for part in parts for each in (part if type(part) is list else [part])]
        if not isinstance(node, ast.AST) or isinstance(node, _LEAVES):
            return node
        is_definition = isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef)
        special = getattr(self, f"_rewrite_{type(node).__name__}", None)
        return special(node) if special and (self._function or is_definition) else self._copy(node)

    def _copy(self, node: Node, **replaced: Any) -> Node:
        made = type(node).__new__(type(node))
        vars(made).update(vars(node))
        for name in node._fields:
            given = getattr(node, name, None)
            setattr(made, name, replaced[name] if name in replaced else self.rewrite(given))
        return made

    # Definitions

    def _body_of(self, node: ast.FunctionDef | ast.Lambda) -> Any:
        lines = node.body if isinstance(node.body, list) else []
        facts = self._survey.of(*lines)
        compound = (each for each in lines if not isinstance(each, ast.Return))
        has_early_return = "return" in self._survey.of(*compound).jumps
        function = _Function(
            Liveness(self._survey, lines), frozenset(facts.shared), has_early_return
        )
        outer, self._function = self._function, function
        body = self.rewrite(node.body)
        if has_early_return:
            # with Return(...) as @return: ...
            # return @return.result
            head = _head(lines[0])
            start = _assign(head, _RETURN, self._statement(statements.Return, head, facts))
            end = at(head, ast.Return(_member(head, _RETURN, "result")))
            body = [start, *_within(head, _load(head, _RETURN), body), end]
        if function.has_statements:
            # @variables = Variables(lambda: (a, b, c))
            head = _head(lines[0])
            naming = _naming(head, {*facts.reads, *facts.binds, *parameters_of(node)})
            body = [
                _assign(head, _VARIABLES, self._call(head, statements.Variables, naming)),
                *body,
            ]
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
                body.insert(0, lines[0])
        self._function = outer
        return body

    def _rewrite_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return self._copy(node, body=self._body_of(node), returns=node.returns)

    def _rewrite_Lambda(self, node: ast.Lambda) -> ast.AST:
        return self._copy(node, body=self._body_of(node))

    def _rewrite_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer = self._function, self._class_name
        self._function, self._class_name = None, node.name
        body = self.rewrite(node.body)
        self._function, self._class_name = outer
        return self._copy(node, body=body)

    # Annotations may be turned into text.

    def _rewrite_arg(self, node: ast.arg) -> ast.AST:
        return node

    def _rewrite_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self._copy(node, annotation=node.annotation)

    def _rewrite_TypeAlias(self, node: ast.stmt) -> ast.AST:
        return node

    # Statements

    def _guarded(self, node: ast.stmt, manager: ast.expr, body: Sequence[ast.stmt]) -> Any:
        """A jump is an exception, so only a body that has one needs the manager that catches it."""
        made = self.rewrite(list(body))
        return _within(_head(node), manager, made) if self._survey.of(*body).jumps else made

    def _rewrite_If(self, node: ast.If) -> list[ast.stmt]:
        """
        @1 = If(site, @variables)
        if @1.test(a): ...
        if @1.goes_on() and @1.test(b): ...
        if @1.goes_on(): ...
        @1.close()
        """
        name, facts = self._temporary(), self._survey.of(*node.body, *node.orelse)
        made = [_assign(node, name, self._statement(statements.If, node, facts))]
        rest: list[ast.stmt] = [node]
        while rest:
            clause, tests = rest[0], []
            if clause is not node:
                tests.append(_method(clause, name, "goes_on"))
            if len(rest) == 1 and isinstance(clause, ast.If):
                tests.append(_method(clause, name, "test", self._condition(clause.test)))
                body, rest = clause.body, clause.orelse
            else:
                body, rest = rest, []
            test = at(clause, ast.BoolOp(ast.And(), tests)) if tests[1:] else tests[0]
            arm = self._guarded(clause, _load(clause, name), body)
            made.append(at(clause, ast.If(test, arm, [])))
        return [*made, at(node, ast.Expr(_method(node, name, "close")))]

    def _loop(
        self, node: ast.For | ast.While, kind: type, name: str, **head: Any
    ) -> list[ast.stmt]:
        assert self._function
        self._function.loops.append(name)
        body = self._guarded(node, _method(node, name, "trip"), node.body)
        self._function.loops.pop()
        loop: list[ast.stmt] = [self._copy(node, body=body, **head)]
        facts = self._survey.of(*ast.iter_child_nodes(node))
        if facts.jumps:
            loop = _within(_head(node), _member(_head(node), name, "exit"), loop)
        return [_assign(node, name, self._statement(kind, node, facts)), *loop]

    def _rewrite_For(self, node: ast.For) -> list[ast.stmt]:
        """
        @1 = For(site, @variables)
        with @1.exit:
            for x in @1.over(items):
                with @1.trip(): ...
        """
        name = self._temporary()
        items = _method(node, name, "over", self.rewrite(node.iter))
        return self._loop(node, statements.For, name, iter=items)

    def _rewrite_While(self, node: ast.While) -> list[ast.stmt]:
        """Like `for`, with `while @1.goes_on(test):`."""
        name = self._temporary()
        test = _method(node, name, "goes_on", self._condition(node.test))
        return self._loop(node, statements.While, name, test=test)

    def _rewrite_With(self, node: ast.With) -> ast.AST:
        """`with With(site, @variables, manager) as x:`"""
        facts, items = self._survey.of(node), []
        for item in node.items:
            manager = self._statement(statements.With, node, facts, self.rewrite(item.context_expr))
            items.append(self._copy(item, context_expr=manager))
        return self._copy(node, items=items)

    def _rewrite_Try(self, node: ast.Try | ast.TryStar) -> Any:
        """A jump passes the handlers, and has to know of a `finally`."""
        made = self._copy(node)
        if not self._survey.of(node).jumps:
            return made
        head = _head(node)
        if node.handlers and isinstance(node, ast.Try):
            jump = self._global(head, statements.Jump)
            made.handlers.insert(
                0, at(head, ast.ExceptHandler(jump, None, [at(head, ast.Raise())]))
            )
        if not node.finalbody:
            return made
        return _within(head, self._statement(statements.Finally, node, Facts()), [made])

    _rewrite_TryStar = _rewrite_Try

    def _rewrite_Return(self, node: ast.Return) -> ast.AST:
        """`raise @return.jump(value)`"""
        if not (self._function and self._function.has_early_return):
            return self._copy(node)
        values = [self.rewrite(node.value)] if node.value else []
        return at(node, ast.Raise(_method(node, _RETURN, "jump", *values)))

    def _rewrite_Break(self, node: ast.Break | ast.Continue) -> ast.AST:
        """`raise @1.break_()`"""
        assert self._function
        method = "break_" if isinstance(node, ast.Break) else "continue_"
        return at(node, ast.Raise(_method(node, self._function.loops[-1], method)))

    _rewrite_Continue = _rewrite_Break

    def _rewrite_Assert(self, node: ast.Assert) -> ast.AST:
        """
        if __debug__:
            if is_kernel_value(@1 := test): assert_(@1, message)
            else: assert @1, message
        """
        name = self._temporary()
        test = at(
            node, ast.NamedExpr(at(node, ast.Name(name, ast.Store())), self._condition(node.test))
        )
        message = self.rewrite(node.msg)
        text = message or at(node, ast.Constant(f"assert {ast.unparse(node.test)}"))
        in_kernel = at(
            node, ast.Expr(self._call(node, expressions.assert_, _load(node, name), text))
        )
        in_python = at(node, ast.Assert(_load(node.test, name), message))
        choice = ast.If(
            self._call(node, expressions.is_kernel_value, test), [in_kernel], [in_python]
        )
        return at(node, ast.If(_load(node, "__debug__"), [at(node, choice)], []))

    # Expressions

    def _condition(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            parts = [
                self._call(each, expressions.truth, self._condition(each)) for each in node.values
            ]
            return self._short_circuit(node, node.op, parts, node.values[1:])
        made: ast.expr = self.rewrite(node)
        return made

    def _choice(self, node: ast.expr, arms: Sequence[ast.expr]) -> tuple[ast.expr, ast.expr]:
        """The site of an expression, and the lambda that names what its arms could change."""
        facts = self._survey.of(*arms)
        if not (facts.calls or facts.binds):
            facts = Facts(yields=facts.yields)
        names = facts.reads | facts.binds.keys()
        return self._site(node, facts, names), _naming(node, names)

    def _short_circuit(
        self, node: ast.expr, op: ast.boolop, parts: list[ast.expr], later: Sequence[ast.expr]
    ) -> ast.expr:
        """`a and b` is `end_logic(site, begin_and(site, naming, a) and b)`."""
        begin = expressions.begin_and if isinstance(op, ast.And) else expressions.begin_or
        made = parts[-1]
        for position in reversed(range(len(parts) - 1)):
            site, naming = self._choice(node, later[position:])
            first = self._call(node, begin, site, naming, parts[position])
            made = self._call(
                node, expressions.end_logic, site, at(node, ast.BoolOp(op, [first, made]))
            )
        return made

    def _rewrite_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        return self._short_circuit(node, node.op, self.rewrite(node.values), node.values[1:])

    def _compare(
        self, node: ast.Compare, left: ast.expr, op: ast.cmpop, right: ast.expr
    ) -> ast.expr:
        is_flag = isinstance(right, ast.Constant) and isinstance(right.value, bool)
        if isinstance(op, ast.In | ast.NotIn):
            made = self._call(node, built_ins.is_in, left, right)
        elif isinstance(op, ast.Is | ast.IsNot) and is_flag:
            made = self._call(node, built_ins.is_flag, left, right)
        else:
            return at(node, ast.Compare(left, [op], [right]))
        is_negated = isinstance(op, ast.NotIn | ast.IsNot)
        return self._call(node, expressions.not_, made) if is_negated else made

    def _rewrite_Compare(self, node: ast.Compare) -> ast.AST:
        """`a < b < c` is `a < (@1 := b) and @1 < c`."""
        if len(node.ops) > 1 and not self._may_use_walrus:
            return self._copy(node)
        left, links = self.rewrite(node.left), []
        for op, operand in zip(node.ops, node.comparators, strict=True):
            name, right = self._temporary(), self.rewrite(operand)
            if operand is not node.comparators[-1]:
                right = at(operand, ast.NamedExpr(at(operand, ast.Name(name, ast.Store())), right))
            links.append(self._compare(node, left, op, right))
            left = _load(operand, name)
        return self._short_circuit(node, ast.And(), links, node.comparators[1:])

    def _rewrite_comprehension(self, node: ast.comprehension) -> ast.AST:
        outer, self._may_use_walrus = self._may_use_walrus, False
        items = self.rewrite(node.iter)
        self._may_use_walrus = outer
        return self._copy(node, iter=items)

    def _rewrite_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if isinstance(node.op, ast.Not):
            return self._call(node, expressions.not_, self._condition(node.operand))
        return self._copy(node)

    def _rewrite_IfExp(self, node: ast.IfExp) -> ast.AST:
        """`end_choice(site, next_arm(site, a if begin_choice(site, naming, c) else site) or b)`"""
        site, naming = self._choice(node, [node.body, node.orelse])
        test = self._call(node, expressions.begin_choice, site, naming, self._condition(node.test))
        first = at(node, ast.IfExp(test, self.rewrite(node.body), site))
        arms = [self._call(node, expressions.next_arm, site, first), self.rewrite(node.orelse)]
        return self._call(node, expressions.end_choice, site, at(node, ast.BoolOp(ast.Or(), arms)))

    def _rewrite_Call(self, node: ast.Call) -> ast.AST:
        """`callee(f)(x)`"""
        return self._copy(
            node, func=self._call(node.func, built_ins.callee, self.rewrite(node.func))
        )

    def alone(self, node: ast.FunctionDef | ast.Lambda) -> ast.FunctionDef | ast.Lambda:
        """The function without its decorators, defaults and annotations, which have run."""
        given = node.args

        def bare(parameter: Any) -> Any:
            return parameter and at(parameter, ast.arg(parameter.arg))

        made = copy.copy(node)
        made.args = ast.arguments(
            [*map(bare, given.posonlyargs)],
            [*map(bare, given.args)],
            bare(given.vararg),
            [*map(bare, given.kwonlyargs)],
            [None] * len(given.kwonlyargs),
            bare(given.kwarg),
            [],
        )
        made.body = self._body_of(node)
        if isinstance(made, ast.FunctionDef):
            vars(made).update(decorator_list=[], returns=None, type_params=[])
        return made
