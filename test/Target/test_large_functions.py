"""Functions past the sizes at which LLVM is spared some work still compute the same."""

import kernels
import numpy as np
import pytest

POINTER = "!tirx.ptr<i32>"


def add_one(tag, index):
    return f"""%x{tag} = tirx.load %p[{index}] : {POINTER}
        %y{tag} = arith.addi %x{tag}, %c1 : i32
        tirx.store %y{tag}, %p[{index}] : {POINTER}\n"""


def run(body, size, n):
    values = np.zeros(size, np.int32)
    kernels.build(f"%p: {POINTER}, %n: i32", body, threads=1).simulate(values, n)
    return values.tolist()


@pytest.mark.parametrize("n", [0, 100, 250])
def test_many_branches_on_one_value(n):
    body = "".join(
        f"%g{i} = arith.cmpi slt, %c{i}, %n : i32 scf.if %g{i} {{ {add_one(i, f'%c{i}')} }}"
        for i in range(300)
    )
    assert run(body, 300, n) == [1] * n + [0] * (300 - n)


def test_many_accesses_in_one_block():
    assert run("".join(add_one(i, f"%c{i}") for i in range(600)), 600, 0) == [1] * 600


def test_a_deep_nest_of_loops():
    # Only the outer three have more than one trip.
    ends = ["%c2"] * 3 + ["%n"] * 17
    body = "".join(
        f"scf.for %i{i} = %c0 to {end} step %c1 : i32 {{ {add_one(i, f'%c{i}')}"
        for i, end in enumerate(ends)
    )
    assert run(body + "}" * len(ends), len(ends), 1) == [2, 4] + [8] * 18
