"""Splitting constants off addresses changes no address, however the arithmetic wraps."""

import itertools
import random

import kernels
import numpy as np
import pytest

OPERATORS = {
    "addi": np.add,
    "subi": np.subtract,
    "muli": np.multiply,
    "andi": np.bitwise_and,
    "ori": np.bitwise_or,
    "xori": np.bitwise_xor,
    "shli": np.left_shift,
    "shrui": np.right_shift,
}
CONSTANTS = [1, 3, 7, 8, 56, 64, 255, 256, 1024, 4096, 2**31 - 1, 2**31, 2**32 - 4, 2**32 - 1]
EDGES = [0, 1, 5, 63, 64, 511, 2**31 - 2, 2**31 - 1, 2**31, 2**31 + 3, 2**32 - 5, 2**32 - 1]
INPUTS = np.array(list(itertools.product(EDGES, repeat=2)), np.uint32).T.copy()


def expression(rng, lines, depth):
    """Appends its ops to `lines`, and gives its name and its value in each thread."""
    if depth == 0:
        which = rng.randrange(2)
        return f"%in{which}", INPUTS[which]
    operator = rng.choice([*OPERATORS, "addi", "addi", "xori"])
    left, a = expression(rng, lines, depth - 1)
    if operator.startswith("sh") or rng.random() < 0.6:
        b = np.uint32(rng.randrange(1, 9) if operator.startswith("sh") else rng.choice(CONSTANTS))
        right = f"%c{b.view(np.int32)}"
    else:
        right, b = expression(rng, lines, rng.randrange(depth))
    lines.append(f"%v{len(lines)} = arith.{operator} {left}, {right} : i32")
    return f"%v{len(lines) - 1}", OPERATORS[operator](a, b)


@pytest.mark.parametrize("seed", range(8))
def test_an_address_is_what_was_written(seed):
    rng, threads = random.Random(seed), INPUTS.shape[1]
    lines = [
        "%in0 = tirx.load %a[%t] : !tirx.ptr<i32>",
        "%in1 = tirx.load %e[%t] : !tirx.ptr<i32>",
        "%start = tirx.reinterpret %table : !tirx.ptr<i8> to i64",
    ]
    expected = []
    for n in range(40):
        name, value = expression(rng, lines, 5)
        signed = rng.random() < 0.5
        expected.append((value.view(np.int32) if signed else value).astype(np.int64))
        # The caller's copy of the value cancels it, so only the right address is in bounds.
        lines.append(f"""%wide{n} = arith.ext{"s" if signed else "u"}i {name} : i32 to i64
            %at{n} = arith.addi %t, %c{n * threads} : i32
            %known{n} = tirx.load %values[%at{n}] : !tirx.ptr<i64>
            %base{n} = arith.subi %start, %known{n} : i64
            %address{n} = arith.addi %base{n}, %wide{n} : i64
            %got{n} = tirx_ptx.ld global.u8(%address{n}) : (i64) -> i32
            tirx.store %got{n}, %out[%at{n}] : !tirx.ptr<i32>""")
    parameters = "%a: !tirx.ptr<i32>, %e: !tirx.ptr<i32>, %table: !tirx.ptr<i8>"
    parameters += ", %values: !tirx.ptr<i64>, %out: !tirx.ptr<i32>"
    kernel = kernels.build(parameters, "\n".join(lines), threads=threads)
    out = np.zeros((len(expected), threads), np.int32)
    kernel.simulate(*INPUTS.view(np.int32), np.full(1, 77, np.int8), np.array(expected), out)
    assert (out == 77).all()
