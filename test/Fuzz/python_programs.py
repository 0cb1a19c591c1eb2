"""Random Python that is both a kernel for the builder and a plain program on NumPy.

A line is written once. Where the builder has a spelling of its own, such as `with T.if_(c):`, the
line has two forms. Integers stay small, and floats are small multiples of a quarter, so that no
result depends on the width of a type.
"""

import random
from dataclasses import dataclass, field, replace

THREADS, SIZE, SLOTS = 8, 16, 4

#: What both forms begin with. `Int` and `Float` make kernel values in the one, and do nothing in
#: the other.
PRELUDE = """
class Counter:
    def __init__(self, start):
        self.count, self.laps = Int(start), Int(0)

    def advance(self, step):
        self.count = self.count + step % 3
        if self.count >= 4:
            self.count, self.laps = Int(0), self.laps + 1
            return True
        return False

def record(log, t, slot, value):
    log[t, slot] = (log[t, slot] * 31 + value) % 10007
    return value % 2 == 0

def odd_ones(count):
    for i in Range(count):
        if i % 2:
            yield i * 3
"""
KERNEL_PRELUDE = """
from tirx_mlir import builder as T
Int, Float, Range, copy = T.int32, T.float32, T.range, T.tile.copy
def scratch(size):
    return T.alloc(size, "int32")
"""
PYTHON_PRELUDE = """
import numpy as np
Int, Float, Range = int, float, range
def scratch(size):
    return np.empty(size, np.int32)
def copy(to, source):
    assert to.shape == source.shape
    to[:] = source
"""
_PARAMETERS = (
    f'x: T.tensor({SIZE}, "int32"), y: T.tensor({SIZE}, "float32"), '
    f'log: T.tensor(({THREADS}, {SLOTS}), "int32"), sums: T.tensor({THREADS}, "float32")'
)
_MAX_DEPTH = 3


@dataclass(frozen=True)
class Context:
    """What a statement may use."""

    depth: int = 0
    #: The variables that it may assign, and the integers that it may only read.
    integers: tuple[str, ...] = ("a", "b", "c")
    floats: tuple[str, ...] = ("f", "g")
    counters: tuple[str, ...] = ("t",)
    helpers: tuple[str, ...] = ()
    #: The innermost loop: None, or one that is left by `break` ("python"), by `T.break_()`
    #: ("with"), or by either ("builder").
    loop: str | None = None
    returns_value: bool = False


@dataclass
class Program:
    seed: int
    kernel: list[str] = field(default_factory=list)
    python: list[str] = field(default_factory=list)

    def __post_init__(self):
        self.name = f"program_{self.seed}"
        self._random = random.Random(self.seed)
        # Under `T.if_` and `T.range`, a variable is carried only if it holds a kernel value.
        self._is_mixed = self._random.random() < 0.5
        self._indent = self._names = 0
        self._write_function()

    def _line(self, text, python=None):
        self.kernel.append("    " * self._indent + text)
        self.python.append("    " * self._indent + (python or text))

    def _chance(self, probability):
        return self._random.random() < probability

    def _pick(self, *options):
        return self._random.choice(options)

    def _fresh(self, prefix):
        self._names += 1
        return f"{prefix}{self._names}"

    def _kept(self, text, kind="Int"):
        return f"{kind}({text})" if self._is_mixed else text

    # Expressions

    def _integer(self, at, depth=2):
        def part():
            return self._integer(at, depth - 1)

        if depth <= 0 or self._chance(0.25):
            constant, position = self._random.randint(-3, 9), self._random.randrange(-SIZE, SIZE)
            held = "items[0]", "items[-1]", "pair[0]", "pair[1]", "row[1]", "counter.count"
            return self._pick(
                *at.integers * 2,
                *at.counters * 2,
                str(constant),
                f"x[{position}]",
                self._pick(*held),
            )
        return self._pick(
            lambda: f"({part()} {self._pick('+', '-', '^', '&')} {part()})",
            lambda: f"({part()} {self._pick('*', '//', '%')} {self._pick(2, 3, 7, -2)})",
            lambda: f"x[{part()} % {SIZE}]",
            lambda: f"({part()} if {self._condition(at, depth - 1)} else {part()})",
            lambda: f"({part()} {self._pick('and', 'or')} {part()})",
            lambda: f"{self._pick('min', 'max')}({part()}, {part()})",
            lambda: f"(lambda v: v if v > 2 else -v)({part()})",
            lambda: f"{self._pick(*at.helpers)}({part()})" if at.helpers else part(),
        )()

    def _float(self, at, depth=2):
        def part():
            return self._float(at, depth - 1)

        if depth <= 0 or self._chance(0.25):
            constant = self._random.randint(-8, 8) / 4
            return self._pick(
                *at.floats * 2, str(constant), f"y[{self._pick('t', '-1', '-t + 9')}]"
            )
        return self._pick(
            lambda: f"({part()} {self._pick('+', '-')} {part()})",
            lambda: f"({self._integer(at, depth - 1)} % 64 * 0.25)",
            lambda: f"({part()} if {self._condition(at, depth - 1)} else {part()})",
        )()

    def _condition(self, at, depth=2):
        def part():
            return self._condition(at, depth - 1)

        def number():
            return self._integer(at, depth - 1)

        def order():
            return self._pick("<", "<=", ">", ">=", "!=")

        if depth <= 0:
            return f"{self._pick(*at.integers, *at.counters)} % 3 {self._pick('==', '!=')} 1"
        return self._pick(
            lambda: f"{number()} {order()} {number()}",
            lambda: f"{number()} % 2 == t % 2",
            lambda: f"{self._float(at, depth - 1)} {order()} {self._float(at, depth - 1)}",
            lambda: f"{number()} {order()} {number()} {order()} {number()}",
            lambda: f"({part()} {self._pick('and', 'or')} {part()})",
            lambda: f"(not {part()})",
            lambda: f"(t < 6 and x[t + {SIZE - 6}] > 2)",
            lambda: f"record(log, t, 1, {number()})",
            lambda: f"counter.advance({number()})",
        )()

    # Statements

    def _block(self, at, *, length=3):
        self._indent += 1
        for _ in range(self._random.randint(1, length)):
            self._statement(at)
        if at.depth and self._chance(0.3):
            self._jump(at)
        self._indent -= 1

    def _jump(self, at):
        kind = self._pick("return", *["break", "continue"] * 2 * bool(at.loop))
        if kind == "return":
            self._line(f"return {self._kept(self._bounded(at))}" if at.returns_value else "return")
        elif at.loop == "with" or (at.loop == "builder" and self._chance(0.5)):
            self._line(f"T.{kind}_()", kind)
        else:
            self._line(kind)

    def _bounded(self, at):
        return f"{self._integer(at)} % 101 - 20"

    def _statement(self, at):
        simple = [self._assign] * 3 + [self._assign_float, self._assign_part, self._record]
        nested = [self._branch] * 4 + [self._count, self._count, self._repeat, self._sum]
        self._pick(*simple, self._slice, *nested * (at.depth < _MAX_DEPTH))(at)

    def _assign(self, at):
        one, other = self._random.sample(at.integers, 2)
        self._pick(
            lambda: self._line(f"{one} = {self._kept(self._bounded(at))}"),
            lambda: self._line(f"{one} = {self._kept(self._pick(0, 1, 5, other, 't'))}"),
            lambda: self._line(f"{one} += {self._integer(at, 1)} % 4"),
            lambda: self._line(f"{one}, {other} = {other}, {one}"),
        )()

    def _assign_float(self, at):
        value = f"max(min({self._float(at)}, 64.0), -64.0)"
        self._line(f"{self._pick(*at.floats)} = {self._kept(value, 'Float')}")

    def _assign_part(self, at):
        value = f"Int({self._bounded(at)})"
        rebinding = [f"pair = pair[1], {value}", f"row = [{value}, row[0]]"]
        in_place = [f"items[{self._pick(0, 1, -1)}] = {value}", f"counter.count = {value} % 4"]
        self._line(self._pick(*in_place, *rebinding * (not at.returns_value)))

    def _record(self, at):
        self._line(f"record(log, t, {self._pick(0, 2, -1)}, {self._integer(at)})")

    def _slice(self, at):
        start = self._random.randint(0, SIZE - 4)
        bounds = self._pick(
            f"{start}:{start + 4}",
            f"{start - SIZE}:{start + 4}",
            f"{start}:{start + 4 - SIZE or ''}",
            "-4:",
            f"-{SIZE + 5}:4",
            f":{4 - SIZE}",
            "t + 1 : t + 5",
        )
        self._line(f"copy(window, x[{bounds}])")
        self._line(f"record(log, t, 0, window[{self._random.randrange(-4, 4)}])")

    def _branch(self, at):
        inner, condition = replace(at, depth=at.depth + 1), self._condition(at)
        if self._is_mixed and self._chance(0.5):
            self._line(f"with T.if_({condition}):", f"if {condition}:")
            self._block(inner)
            if self._chance(0.5):
                self._line("with T.else_():", "else:")
                self._block(inner)
            return
        self._line(f"if {condition}:")
        self._block(inner)
        while self._chance(0.25):
            self._line(f"elif {self._condition(at)}:")
            self._block(inner)
        if self._chance(0.5):
            self._line("else:")
            self._block(inner)

    def _loop_body(self, at, counter, kind):
        counters = (*at.counters, counter)
        self._block(replace(at, depth=at.depth + 1, counters=counters, loop=kind))
        if kind == "python" and self._chance(0.25):
            self._line("else:")
            self._block(replace(at, depth=at.depth + 1), length=1)

    def _count(self, at):
        index, stop = self._fresh("i"), f"{self._integer(at, 1)} % 4"
        bounds = self._pick(stop, f"{stop}, -1, -1", f"-1, {stop} + 1, 2", f"t % 2, {stop}")
        if self._is_mixed and self._chance(0.5):
            self._line(f"for {index} in T.range({bounds}):", f"for {index} in range({bounds}):")
            return self._loop_body(at, index, self._pick("builder", "python"))
        options = [f"range({bounds})"] * 3 + ["(0, 1)"] + [f"odd_ones({stop} + 2)"] * self._is_mixed
        self._line(f"for {index} in {self._pick(*options)}:")
        self._loop_body(at, index, "python")

    def _repeat(self, at):
        trips, kind = self._fresh("k"), "python"
        self._line(f"{trips} = {self._kept(0)}")
        form = self._pick("test", "test", "endless", *["builder"] * self._is_mixed)
        if form == "builder":
            test, kind = f"{trips} < 3 and {self._condition(at, 0)}", "with"
            self._line(f"with T.while_(lambda: {test}):", f"while {test}:")
        else:
            self._line(
                f"while {f'{trips} < 3 and {self._condition(at)}' if form == 'test' else True}:"
            )
        self._line(f"    {trips} += 1")
        if form == "endless":
            self._line(f"    if {trips} > t % 3:")
            self._line("        break")
        self._loop_body(at, trips, kind)

    def _sum(self, at):
        """A Python integer that turns into a float."""
        total, index = self._fresh("total"), self._fresh("i")
        self._line(f"{total} = 0")
        self._line(f"for {index} in range(t):")
        self._line(f"    if {self._condition(replace(at, helpers=()), 0)}:")
        self._line(f"        {total} += y[{index}]")
        self._line(f"sums[t] += {total}")

    def _helper(self, at):
        name, shared = self._fresh("helper"), self._pick(*at.integers)
        self._line(f"def {name}(p):")
        self._line(f"    nonlocal {shared}")
        self._line(
            f"    p, q, h = {self._kept('p % 50')}, {self._kept(1)}, {self._kept(0.5, 'Float')}"
        )
        inner = Context(1, ("p", "q", shared), ("h",), returns_value=True)
        self._block(inner, length=2)
        self._line(f"    return {self._kept(self._bounded(inner))}")
        return name

    def _write_body(self):
        self._line(f"a, b, c = t, {self._kept(2)}, x[t]")
        self._line(f"f, g = y[t], {self._kept(1.5, 'Float')}")
        self._line("items, pair, row = [x[1], t], (t, x[2]), [t, x[3]]")
        self._line("counter, window = Counter(t % 2), scratch(4)")
        at = Context()
        at = replace(at, helpers=tuple(self._helper(at) for _ in range(self._pick(0, 1, 1))))
        self._indent -= 1
        self._block(at, length=5)
        self._indent += 1
        for value in "a", "b", "c", "items[0] - items[1]", "pair[0] - row[1]", "counter.laps":
            self._line(f"record(log, t, 3, {value})")
        self._line("sums[t] += f * 2 + g")

    def _write_function(self):
        """The code is either in the kernel itself, where `return` ends a thread, or in a helper."""
        is_helper = self._chance(0.5)
        if is_helper:
            self._line(f"def body_{self.seed}(x, y, log, sums, t):")
            self._indent = 1
            self._write_body()
            self._indent = 0
        self.kernel.append("@T.function")
        self._line(f"def {self.name}({_PARAMETERS}):", f"def {self.name}(x, y, log, sums, t):")
        self._line("    with T.kernel():", "    if True:")
        self._indent = 2
        self._line(f"t = T.thread_id({THREADS})", "pass")
        if is_helper:
            self._line(f"body_{self.seed}(x, y, log, sums, t)")
            self._line("record(log, t, 2, 1)")
        else:
            self._write_body()
