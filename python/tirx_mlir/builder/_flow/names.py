"""What a piece of syntax reads and writes, and which variables are still needed after it."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
#: The context managers that are known to run their body at most once.
_NOT_LOOPS = "kernel", "if_", "else_"

Names = frozenset[str]


@dataclass
class Facts:
    """About a node and all that is in it."""

    reads: set[str] = field(default_factory=set)
    #: The first line on which each variable is bound.
    binds: dict[str, int] = field(default_factory=dict)
    #: The first line on which a part of a variable is assigned, or a method of it is called.
    alters: dict[str, int] = field(default_factory=dict)
    attributes: set[str] = field(default_factory=set)
    #: Read at some later time by a nested function, or declared `nonlocal` or `global`.
    shared: set[str] = field(default_factory=set)
    #: Declared `nonlocal` or `global` in this very function.
    declared: set[str] = field(default_factory=set)
    #: Bound by `:=`, which reaches out of a comprehension.
    leaked: set[str] = field(default_factory=set)
    #: Which of "return", "break" and "continue" may leave the node.
    jumps: set[str] = field(default_factory=set)
    yields: bool = False
    calls: bool = False

    def add(self, other: "Facts") -> None:
        self.reads |= other.reads
        self.binds = other.binds | self.binds
        self.alters = other.alters | self.alters
        self.attributes |= other.attributes
        self.shared |= other.shared
        self.declared |= other.declared
        self.leaked |= other.leaked
        self.jumps |= other.jumps
        self.yields |= other.yields
        self.calls |= other.calls


def _root_name(node: ast.expr) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def parameters_of(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[str]:
    given = node.args
    listed = *given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg
    return [each.arg for each in listed if each]


class Survey:
    """Finds the facts of each statement once."""

    def __init__(self) -> None:
        self._known: dict[ast.AST, Facts] = {}

    def of(self, *nodes: ast.AST) -> Facts:
        facts = Facts()
        for node in nodes:
            self._visit(node, facts)
        return facts

    def _visit(self, node: ast.AST, facts: Facts) -> None:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Store):
                facts.reads.add(node.id)
            if not isinstance(node.ctx, ast.Load):
                facts.binds.setdefault(node.id, node.lineno)
        elif isinstance(node, ast.stmt):
            if node not in self._known:
                self._known[node] = Facts()
                self._gather(node, self._known[node])
            facts.add(self._known[node])
        elif not isinstance(node, ast.Constant | ast.expr_context | ast.operator):
            self._gather(node, facts)

    def _gather(self, node: ast.AST, facts: Facts) -> None:
        if isinstance(node, _FUNCTIONS):
            return self._gather_function(node, facts, runs_later=True)
        if isinstance(node, _COMPREHENSIONS):
            return self._gather_comprehension(node, facts)
        if isinstance(node, ast.Call):
            return self._gather_call(node, facts)
        for child in ast.iter_child_nodes(node):
            self._visit(child, facts)
        match node:
            case ast.Attribute() | ast.Subscript():
                if isinstance(node, ast.Attribute):
                    facts.attributes.add(node.attr)
                if not isinstance(node.ctx, ast.Load) and (root := _root_name(node)):
                    facts.alters.setdefault(root, node.lineno)
            case ast.AugAssign(target=ast.Name(id=name)):
                facts.reads.add(name)
            case ast.NamedExpr():
                facts.leaked.add(node.target.id)
            case ast.Return() | ast.Break() | ast.Continue():
                facts.jumps.add(type(node).__name__.lower())
            case ast.For() | ast.While():
                facts.jumps = (facts.jumps & {"return"}) | self.of(*node.orelse).jumps
            case ast.Yield() | ast.YieldFrom():
                facts.yields = True
            case ast.Global() | ast.Nonlocal():
                facts.declared.update(node.names)
                facts.shared.update(node.names)
            case ast.alias():
                facts.binds.setdefault((node.asname or node.name).partition(".")[0], node.lineno)
            case (
                ast.ClassDef(name=str(name))
                | ast.ExceptHandler(name=str(name))
                | ast.MatchAs(name=str(name))
                | ast.MatchStar(name=str(name))
                | ast.MatchMapping(rest=str(name))
            ):
                facts.binds.setdefault(name, node.lineno)

    def _gather_call(self, node: ast.Call, facts: Facts) -> None:
        facts.calls = True
        if isinstance(node.func, ast.Attribute) and (root := _root_name(node.func)):
            facts.alters.setdefault(root, node.lineno)
        self._visit(node.func, facts)
        for argument in *node.args, *(keyword.value for keyword in node.keywords):
            if isinstance(argument, ast.Lambda):
                self._gather_function(argument, facts, runs_later=False)
            else:
                self._visit(argument, facts)

    def _gather_function(
        self,
        node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda,
        facts: Facts,
        *,
        runs_later: bool,
    ) -> None:
        self._visit(node.args, facts)
        if isinstance(node, ast.Lambda):
            inner = self.of(node.body)
        else:
            inner = self.of(*node.body)
            facts.binds.setdefault(node.name, node.lineno)
            for part in *node.decorator_list, *filter(None, [node.returns]):
                self._visit(part, facts)
        own = {*parameters_of(node), *inner.binds} - inner.declared
        free = (inner.reads | inner.shared) - own
        facts.reads |= free
        facts.shared |= free if runs_later else inner.shared - own
        facts.attributes |= inner.attributes
        facts.binds = {n: line for n, line in inner.binds.items() if n not in own} | facts.binds

    def _gather_comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, facts: Facts
    ) -> None:
        inner = self.of(*ast.iter_child_nodes(node))
        own = inner.binds.keys() - inner.leaked
        inner.reads -= own
        inner.shared -= own
        inner.binds = {name: inner.binds[name] for name in inner.leaked}
        facts.add(inner)
        self._visit(node.generators[0].iter, facts)


def _called_name(node: ast.AST) -> str | None:
    if not isinstance(node, ast.Call):
        return None
    return getattr(node.func, "attr", None) or getattr(node.func, "id", None)


def _certainly_bound(targets: Iterable[ast.expr | None]) -> set[str]:
    names = set()
    for target in targets:
        if isinstance(target, ast.Name):
            names.add(target.id)
        elif isinstance(target, ast.Tuple | ast.List):
            names |= _certainly_bound(target.elts)
    return names


@dataclass(frozen=True)
class _Exits:
    """What is live where `break` and `continue` lead."""

    on_break: Names = frozenset()
    on_continue: Names = frozenset()


class Liveness:
    """A variable is *live* at a point if it may be read before it is next bound."""

    def __init__(self, survey: Survey, body: Sequence[ast.stmt]) -> None:
        #: For each compound statement, what is live after it.
        self.after: dict[ast.stmt, Names] = {}
        #: For each statement that may be a loop, what is live where a trip begins.
        self.each_trip: dict[ast.stmt, Names] = {}
        self._survey = survey
        self._is_final = True
        self._before_all(body, frozenset(), _Exits())

    def _reads(self, *nodes: ast.AST) -> Names:
        return frozenset(self._survey.of(*nodes).reads)

    def _before_all(self, body: Sequence[ast.stmt], live: Names, exits: _Exits) -> Names:
        for statement in reversed(body):
            live = self._before(statement, live, exits)
        return live

    def _before(self, node: ast.stmt, live: Names, exits: _Exits) -> Names:
        self.after[node] = live
        match node:
            case ast.If():
                arms = (self._before_all(arm, live, exits) for arm in (node.body, node.orelse))
                return self._reads(node.test).union(*arms)
            case ast.For() | ast.While():
                done = self._before_all(node.orelse, live, exits)
                self.after[node] = live | done
                head = node.iter if isinstance(node, ast.For) else node.test
                return self._before_loop(node, live | done) | self._reads(head)
            case ast.With():
                if all(_called_name(item.context_expr) in _NOT_LOOPS for item in node.items):
                    inside = self._before_all(node.body, live, exits)
                else:
                    inside = self._before_loop(node, live | exits.on_break | exits.on_continue)
                return live | inside | self._reads(*node.items)
            case ast.Try() | ast.TryStar() | ast.Match():
                live |= self._reads(node) | exits.on_break | exits.on_continue
                clauses = getattr(node, "handlers", None) or getattr(node, "cases", [])
                bodies = [getattr(node, part, []) for part in ("body", "orelse", "finalbody")]
                for body in bodies + [clause.body for clause in clauses]:
                    self._before_all(body, live, _Exits(live, live))
                return live
            case ast.Return():
                return self._reads(node)
            case ast.Break():
                return exits.on_break
            case ast.Continue():
                return exits.on_continue
            case ast.Expr() if _called_name(node.value) in ("break_", "continue_"):
                live |= exits.on_break | exits.on_continue
            case ast.Assign():
                live -= _certainly_bound(node.targets)
            case ast.AnnAssign(value=ast.expr()):
                live -= _certainly_bound([node.target])
            case ast.FunctionDef():
                live -= {node.name}
        return live | self._reads(node)

    def _before_loop(self, node: ast.For | ast.While | ast.With, done: Names) -> Names:
        def before_trip(following: Names, on_break: Names) -> Names:
            live = self._before_all(node.body, following, _Exits(on_break, following))
            if isinstance(node, ast.For):
                return (live - _certainly_bound([node.target])) | self._reads(node.target)
            return live | self._reads(*([node.test] if isinstance(node, ast.While) else node.items))

        # A first look finds what a trip reads. Inner loops need no second one for that.
        was_final, self._is_final = self._is_final, False
        self.each_trip[node] = before_trip(frozenset(), frozenset())
        self._is_final = was_final
        live = self.each_trip[node] | done
        if self._is_final:
            before_trip(live, done)
        return live
