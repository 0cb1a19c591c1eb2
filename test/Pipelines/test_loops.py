"""A loop does what Python's would."""

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T
from tvm.script import tirx as script


def from_builder(step_of, loop=T.range):
    @T.function
    def digits(out: T.tensor(1, "int64"), start: T.int32, stop: T.int32, step: T.int32):
        with T.kernel():
            T.thread_id(1)
            bounds = (start, stop) if loop is T.range else (9, 1)
            for i in loop(*bounds, step_of(step)):
                out[0] = out[0] * 10 + i

    return digits


@script.prim_func
def literal(
    out: script.Buffer((1,), "int64"), start: script.int32, stop: script.int32, step: script.int32
):
    script.device_entry()
    _ = script.thread_id([1])
    for i in range(start, stop, -3):
        out[0] = out[0] * 10 + i


@script.prim_func
def argument(
    out: script.Buffer((1,), "int64"), start: script.int32, stop: script.int32, step: script.int32
):
    script.device_entry()
    _ = script.thread_id([1])
    for i in script.serial(start, stop, step=step):
        out[0] = out[0] * 10 + i


@script.prim_func
def reread(
    out: script.Buffer((1,), "int64"), start: script.int32, stop: script.int32, step: script.int32
):
    script.device_entry()
    _ = script.thread_id([1])
    by = script.alloc_buffer((1,), "int32", scope="local")
    by[0] = step
    for i in script.serial(start, stop, step=by[0]):
        out[0] = out[0] * 10 + i


FIXED = {
    "literal": from_builder(lambda _: -3),
    "NumPy's literal": from_builder(lambda _: np.int64(-3)),
    "unrolled": from_builder(lambda _: -3, T.unroll),
    "TVM's literal": literal,
}
VARIABLE = {
    "argument": from_builder(lambda step: step),
    "TVM's argument": argument,
    "reread": reread,
}


@pytest.mark.parametrize("name", FIXED | VARIABLE)
def test_a_negative_step_counts_down(name):
    kernel = tirx_mlir.compile((FIXED | VARIABLE)[name], arch="sm_90a")
    others = [(1, 9, -1), (1, 9, 4), (9, 1, 1), (3, 0, -1)] * (name in VARIABLE)
    for bounds in [(9, 1, -3), *others]:
        out = np.zeros(1, np.int64)
        kernel.simulate(out, *bounds, step_limit=10_000)
        assert out[0] == int("".join(map(str, range(*bounds))) or 0), bounds


def test_a_step_of_zero_is_refused():
    with pytest.raises(tirx_mlir.Error, match="step of a loop cannot be zero"):
        T.module(from_builder(lambda _: 0))


# The place that is written, the one that is read, and whether the trips are independent.
TRIPS = {
    "in place": (lambda j: j, lambda j: j, True),
    "far apart": (lambda j: j + 4, lambda j: j, True),
    "one element": (lambda j: 0 * j, lambda j: j + 4, False),
    "a quotient": (lambda j: (8 + j) // 8, lambda j: j + 4, False),
    "the one before": (lambda j: j + 1, lambda j: j, False),
    "mirrored": (lambda j: 3 - j, lambda j: j, False),
}


@pytest.mark.parametrize("through_a_view", [False, True])
@pytest.mark.parametrize("name", TRIPS)
def test_a_vectorised_loop_equals_the_plain_one(name, through_a_view):
    written, read, is_independent = TRIPS[name]

    @T.function
    def update(x: T.tensor((32, 8), "int32")):
        with T.kernel():
            t, source = T.thread_id(32), T.view(x, (32, 8), "int32") if through_a_view else x
            for j in T.vectorized(4):
                x[t, written(j)] += source[t, read(j)]

    x = np.arange(256, dtype=np.int32).reshape(32, 8)
    expected = x.copy()
    for j in range(4):
        expected[:, written(j)] += expected[:, read(j)]
    kernel = tirx_mlir.compile(update, arch="sm_90a")
    kernel.simulate(x)
    np.testing.assert_array_equal(x, expected)
    assert through_a_view or ("vector<4xi32>" in kernel.ir("split")) == is_independent
