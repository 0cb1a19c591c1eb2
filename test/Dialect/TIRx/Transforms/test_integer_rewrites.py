"""Each integer rewrite of ours, against brute force."""

import itertools
import operator
import re

import execute
import numpy as np
import pytest

import tools

BYTES = np.arange(-128, 128, dtype=np.int8)
FLOOR_OPS = {"arith.floordivsi": operator.floordiv, "tirx.floor_mod": operator.mod}


def is_defined(a, b, width):
    return b != 0 and (a, b) != (-(1 << (width - 1)), -1)


@pytest.mark.parametrize("op", FLOOR_OPS)
def test_by_a_variable(op):
    pairs = [p for p in itertools.product(range(-128, 128), repeat=2) if is_defined(*p, 8)]
    a, b = np.array(pairs, np.int8).T.copy()
    actual = np.zeros_like(a)
    source = execute.elementwise(f"%y = {op} %x0, %x1 : i8", ["i8", "i8"], "i8", len(a))
    execute.run_thread(source, a, b, actual)
    assert actual.tolist() == [FLOOR_OPS[op](*pair) for pair in pairs]


@pytest.mark.parametrize("op", FLOOR_OPS)
def test_by_each_constant(op):
    divisors = [d for d in range(-128, 128) if d not in (0, -1)]
    lane = f"vector<{len(divisors)}xi8>"
    body = "".join(
        f"%d{n} = arith.constant {d} : i8\n%r{n} = {op} %x0, %d{n} : i8\n"
        for n, d in enumerate(divisors)
    )
    body += (
        f"%y = vector.from_elements {', '.join(f'%r{n}' for n in range(len(divisors)))} : {lane}"
    )
    actual = np.zeros((len(BYTES), len(divisors)), np.int8)
    execute.run_thread(execute.elementwise(body, ["i8"], lane, len(BYTES)), BYTES, actual)
    assert actual.tolist() == [[FLOOR_OPS[op](a, d) for d in divisors] for a in BYTES.tolist()]


def fold(cases):
    """The constant that each of `cases`, which are (ops giving %y, type), simplifies to."""
    source = "\n".join(
        f"tirx.func @f{n}() -> {type_} {{\n{ops}\ntirx.return %y : {type_}\n}}"
        for n, (ops, type_) in enumerate(cases)
    )
    output = tools.run("tirx-opt", "--tirx-simplify", stdin=source).stdout
    constants = re.findall(r"arith.constant (\S+).*\n *tirx.return", output)
    return [int({"true": 1, "false": 0}.get(text, text)) for text in constants]


def operands(a, b, type_a, type_b):
    return f"%a = arith.constant {a} : {type_a}\n%b = arith.constant {b} : {type_b}\n"


def test_floor_mod_folds():
    pairs = [p for p in itertools.product(range(-8, 8), repeat=2) if is_defined(*p, 4)]
    cases = [(operands(*p, "i4", "i4") + "%y = tirx.floor_mod %a, %b : i4", "i4") for p in pairs]
    assert fold(cases) == [a % b for a, b in pairs]


EDGES = [-32768, -32767, -256, -2, -1, 0, 1, 2, 255, 32766, 32767]
COMPARISONS = {"eq": "eq", "ne": "ne", "lt": "lt", "le": "le", "gt": "gt", "ge": "ge"}
UNSIGNED_COMPARISONS = {"lo": "lt", "ls": "le", "hi": "gt", "hs": "ge"}


@pytest.mark.parametrize("type_", ["s16", "u16"])
def test_ptx_instructions_as_arith(type_):
    """PTX has no narrower type than 16 bits, so this takes every pair of edge values."""
    binary = {"add ": operator.add, "sub ": operator.sub, "mul lo.": operator.mul}
    binary |= {"min ": min, "max ": max}
    comparisons = COMPARISONS | (UNSIGNED_COMPARISONS if type_ == "u16" else {})
    cases, expected = [], []

    def add(opcode, a, b, result, type_b="i16", result_type="i16"):
        op = f"%y = tirx_ptx.{opcode}{type_}(%a, %b) : (i16, {type_b}) -> {result_type}"
        cases.append((operands(a, b, "i16", type_b) + op, result_type))
        expected.append((result + 32768) % 65536 - 32768)

    def value(bits):
        return bits % 65536 if type_ == "u16" else bits

    for a, b in itertools.product(EDGES, repeat=2):
        for opcode, function in binary.items():
            add(opcode, a, b, function(value(a), value(b)))
        for name, python in comparisons.items():
            holds = getattr(operator, python)(value(a), value(b))
            add(f"setp {name}.", a, b, holds, result_type="i1")
    for a, amount in itertools.product(EDGES, range(16)):
        add("shr ", a, amount, value(a) >> amount, type_b="i32")
    assert fold(cases) == expected


def swizzled(index, base, width, distance, outer=False):
    field = ((1 << width) - 1) << base
    return index ^ ((index & field) << distance if outer else (index >> distance) & field)


def laid_out(flat, extents, strides):
    return int(np.dot(np.unravel_index(flat, extents), strides))


PLACEMENTS = {
    "": lambda i, j: i * 8 + j,
    ", strides = [1, 6], offset = 3": lambda i, j: 3 + i + 6 * j,
    ", layout = <(3, 2, 2, 4) : (4, 24, 12, 1)>": lambda i, j: laid_out(
        i * 8 + j, (3, 2, 2, 4), (4, 24, 12, 1)
    ),
    ", layout = <(4, 12) : (1, 4), offset (5)>": lambda i, j: (
        5 + laid_out(i * 8 + j, (4, 12), (1, 4))
    ),
    ", layout = <(3, 16) : (20, 1)>": lambda i, j: laid_out(i * 8 + j, (3, 16), (20, 1)),
    ", offset = 1, layout = <(6, 8) : (8, 1), swizzle(1, 2, 2)>": lambda i, j: (
        1 + swizzled(i * 8 + j, 1, 2, 2)
    ),
    ", layout = <(48) : (1), swizzle(0, 2, 3, outer)>": lambda i, j: swizzled(
        i * 8 + j, 0, 2, 3, True
    ),
}


@pytest.mark.parametrize("lanes", [1, 2, 4])
@pytest.mark.parametrize("placement", PLACEMENTS)
def test_every_offset(placement, lanes):
    tensor = f"!tirx.tensor<6x8xi32{placement}>"
    loaded = "i32" if lanes == 1 else f"vector<{lanes}xi32>"
    starts = list(itertools.product(range(6), range(0, 8, lanes)))
    body = f"""
        %t = tirx.decl_tensor %in2 : !tirx.ptr<i32> -> {tensor}
        %lanes = arith.constant {lanes} : i32
        %j = arith.muli %x1, %lanes : i32
        %y = tirx.load %t[%x0, %j] : {tensor}, {loaded}"""
    rows, columns = np.array(starts, np.int32).T.copy()
    actual = np.zeros(48, np.int32)
    source = execute.elementwise(body, ["i32"] * 3, loaded, len(starts))
    execute.run_thread(source, rows, columns // lanes, np.arange(128, dtype=np.int32), actual)
    assert actual.tolist() == [PLACEMENTS[placement](i, j) for i in range(6) for j in range(8)]
