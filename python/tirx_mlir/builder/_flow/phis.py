"""Values that depend on the way by which a thread came.

When a branch or a loop is traced, it is not yet known which of its variables will be read later.
So each gets a *stand-in*, an op without operands. In the end, `resolve` turns the stand-ins that
were used into results of `scf` ops, or where there are early exits into local scalars.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir.builder._memory import Pointer, alloc, reinterpret, wrap
from tirx_mlir.builder._trace import Scope, current, emit, fail, located
from tirx_mlir.builder._types import DType, PointerType
from tirx_mlir.builder._values import Value, convert

if TYPE_CHECKING:
    from tirx_mlir._core import Place

#: The types of what can be chosen at run time.
Carriable = DType | PointerType

_STAND_IN = "builtin.unrealized_conversion_cast"


def stand_in(type_: Carriable, place: "Place", block: _core.Block) -> _core.Value:
    return current().builder.create(block, _STAND_IN, [], [type_.text], {}, 0, place).results[0]


@contextlib.contextmanager
def before(anchor: _core.Operation, place: "Place") -> Iterator[None]:
    """Adds ops in front of `anchor`."""
    trace = current()
    builder = trace.builder
    trace.scopes.append(Scope(builder.block_of(anchor)))
    marker = emit(_STAND_IN, [], ["i1"], place=place)
    with located(place):
        yield
    trace.scopes.pop()
    for op in builder.ops_from(marker)[1:]:
        builder.move_before(op, anchor)
    builder.erase(marker)


@dataclass(eq=False)
class Phi:
    """One variable at one place where ways meet."""

    type: Carriable
    place: "Place"
    #: What it is at the end of each way, by the op that ends it. Any other way leaves it undefined.
    sources: dict[_core.Operation, Any]
    stand_ins: list[_core.Value]
    is_used: bool = False

    def source_at(self, anchor: _core.Operation) -> Any:
        """Builds the value as this variable's type. Ops are being added in front of `anchor`."""
        given = self.sources.get(anchor)
        if isinstance(self.type, DType):
            if given is not None:
                return convert(given, self.type)
            return wrap(emit("tirx.undef", [], [self.type.text]).results[0], self.type)
        return given or reinterpret(convert(0, _address_dtype(self.type)), self.type)

    def operand_at(self, anchor: _core.Operation) -> _core.Value:
        with before(anchor, self.place):
            ir: _core.Value = self.source_at(anchor).ir
        return ir


def _address_dtype(type_: PointerType) -> DType:
    return DType("uint32" if type_.scope == "tmem" else "uint64")


@dataclass(eq=False)
class Meeting:
    """A place where ways meet."""

    phis: list[Phi] = field(default_factory=list, init=False)

    def add(self, phi: Phi) -> None:
        if not self.phis:
            current().meetings.append(self)
        self.phis.append(phi)

    def choose(self, type_: Carriable, place: "Place", sources: dict[_core.Operation, Any]) -> Any:
        """The value that is each of `sources` for the threads that came that way."""
        ir = stand_in(type_, place, current().scopes[-1].block)
        self.add(Phi(type_, place, sources, [ir]))
        return wrap(ir, type_)

    def build(self, used: list[Phi]) -> list["Replacement"]:
        raise NotImplementedError


#: A stand-in, the value that takes its place, and the block in which it does, if not in all.
Replacement = tuple[_core.Value, _core.Value, _core.Block | None]


@dataclass(eq=False)
class Rebuilt(Meeting):
    """MLIR cannot add results to an op, so another op takes over its regions."""

    op: _core.Operation
    place: "Place"
    attributes: dict[str, Any]

    def with_results(self, used: list[Phi], operands: list[_core.Value]) -> list[_core.Value]:
        builder, old = current().builder, self.op
        types, regions = [phi.type.text for phi in used], 1 if old.name == "scf.for" else 2
        with before(old, self.place):
            new = emit(old.name, old.operands + operands, types, self.attributes, regions=regions)
        builder.take_regions(new, old)
        builder.erase(old)
        return new.results


@dataclass(eq=False)
class BranchEnd(Rebuilt):
    """The results of an `scf.if`. Without a second arm, the op itself ends the second way."""

    yields: list[_core.Operation] = field(default_factory=list)

    def _is_choice_of_earlier_values(self, phi: Phi) -> bool:
        builder = current().builder
        values = [each for each in phi.sources.values() if isinstance(each, Value | Pointer)]
        block = builder.block_of(self.op)
        is_scalar = isinstance(phi.type, DType) and len(phi.sources) == 2
        return is_scalar and all(builder.is_visible(each.ir, block) for each in values)

    def _select(self, phi: Phi) -> Replacement:
        """Unlike a result, this can be evaluated for each thread when tile ops are lowered."""
        with before(self.op, phi.place):
            arms = [phi.source_at(anchor).ir for anchor in phi.sources]
            chosen = emit("arith.select", [self.op.operands[0], *arms], [phi.type.text])
        return phi.stand_ins[0], chosen.results[0], None

    def build(self, used: list[Phi]) -> list[Replacement]:
        builder = current().builder
        simple = [phi for phi in used if self._is_choice_of_earlier_values(phi)]
        made, used = [*map(self._select, simple)], [phi for phi in used if phi not in simple]
        if not used:
            return made
        for anchor in [*self.yields, self.op][:2]:
            operands = [phi.operand_at(anchor) for phi in used]
            if anchor is self.op:
                block = builder.add_block(self.op, 1, [])
                anchor = builder.create(block, "scf.yield", [], [], {}, 0, self.place)
            builder.add_operands(anchor, operands)
        results = zip(used, self.with_results(used, []), strict=True)
        return made + [(phi.stand_ins[0], result, None) for phi, result in results]


@dataclass(eq=False)
class LoopHead(Rebuilt):
    """The variables of a loop. Each has one stand-in for the trips, and one for afterwards."""

    #: The block and the terminator of each region.
    regions: list[tuple[_core.Block, _core.Operation]] = field(default_factory=list)

    def build(self, used: list[Phi]) -> list[Replacement]:
        builder, made = current().builder, list[Replacement]()
        for block, terminator in self.regions:
            arguments = [builder.add_argument(block, phi.type.text, phi.place) for phi in used]
            made += [(p.stand_ins[0], a, block) for p, a in zip(used, arguments, strict=True)]
            if terminator.name == "scf.yield":
                arguments = [phi.operand_at(terminator) for phi in used]
            builder.add_operands(terminator, arguments)
        results = self.with_results(used, [phi.operand_at(self.op) for phi in used])
        return made + [(p.stand_ins[1], r, None) for p, r in zip(used, results, strict=True)]


@dataclass(eq=False)
class BlockEnd(Meeting):
    """A `tirx.block` has no results, so each way out of it writes a local scalar."""

    op: _core.Operation

    def build(self, used: list[Phi]) -> list[Replacement]:
        return [(phi.stand_ins[0], self._pass_in_scalar(phi), None) for phi in used]

    def _pass_in_scalar(self, phi: Phi) -> _core.Value:
        type_ = phi.type
        dtype = type_ if isinstance(type_, DType) else _address_dtype(type_)
        with before(self.op, phi.place):
            scalar = alloc(1, dtype)
            zero = convert(0).ir
            # Otherwise, a way that no thread takes would be warned of as leaving it unwritten.
            emit("tirx.store", [convert(0, dtype).ir, scalar.ir, zero])
        for anchor in phi.sources:
            with before(anchor, phi.place):
                value = phi.source_at(anchor)
                stored = value if dtype is type_ else reinterpret(value, dtype)
                emit("tirx.store", [stored.ir, scalar.ir, zero])
        with before(phi.stand_ins[0].owner, phi.place):
            value = wrap(emit("tirx.load", [scalar.ir, zero], [dtype.text]).results[0], dtype)
            ir: _core.Value = (value if dtype is type_ else reinterpret(value, type_)).ir
        return ir


def alias(ir: _core.Value, original: _core.Value) -> None:
    """Says that `ir` has turned out to be no more than `original`."""
    current().aliases[ir] = original


def _mark_used(phis: list[Phi]) -> None:
    trace = current()
    owners = {ir: phi for phi in phis for ir in phi.stand_ins}
    everywhere = trace.builder.body
    waiting = [ir for ir in (*owners, *trace.aliases) if trace.builder.is_used(ir, everywhere)]
    while waiting:
        ir = waiting.pop()
        if ir in trace.forbidden:
            fail(*trace.forbidden[ir])
        if ir in trace.aliases:
            waiting.append(trace.aliases[ir])
        elif (phi := owners.get(ir)) and not phi.is_used:
            phi.is_used = True
            waiting += [
                each.ir for each in phi.sources.values() if isinstance(each, Value | Pointer)
            ]


def resolve() -> None:
    """Replaces every stand-in of the module."""
    trace = current()
    builder, everywhere = trace.builder, trace.builder.body
    phis = [phi for meeting in trace.meetings for phi in meeting.phis]
    _mark_used(phis)
    replacements: list[Replacement] = []
    for meeting in trace.meetings:
        if used := [phi for phi in meeting.phis if phi.is_used]:
            replacements += meeting.build(used)
    # An inner loop ends first, and its aliases may name those of an outer one.
    for old, new in trace.aliases.items():
        builder.replace_uses(old, new, everywhere)
    for old, new, block in replacements:
        builder.replace_uses(old, new, block or everywhere)
    for phi in phis:
        if builder.is_used(phi.stand_ins[0], everywhere):
            fail("a value of one trip of this loop is used after the loop", phi.place)
    for ir in (*trace.aliases, *(ir for phi in phis for ir in phi.stand_ins)):
        builder.erase(ir.owner)
