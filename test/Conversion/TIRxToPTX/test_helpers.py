"""Helpers mean what they say."""

import numpy as np
import pytest
import tirx_mlir
import tvm_ir
from tirx_mlir import builder as T
from tvm import tirx
from tvm.script import tirx as script


def run(function, *arguments, **options):
    tirx_mlir.compile(function, arch="sm_90a").simulate(*arguments, **options)


@pytest.mark.parametrize("source", ["builder", "TVM"])
@pytest.mark.parametrize(
    ("dtype", "given"),
    [
        ("float32", "int32"),
        ("float32", "float16"),
        ("float64", "float32"),
        ("float16", "float32"),
        ("uint64", "int32"),
    ],
)
def test_an_atomic_converts_to_its_pointee(dtype, given, source):
    @T.function
    def count(y: T.tensor(2, dtype)):
        with T.kernel():
            T.cuda.atomic_add(y.data, T.DType(given)(T.thread_id(4) - 1))

    if source == "TVM":
        buffer, t = tirx.decl_buffer((2,), dtype), tirx.Var("t", "int32")
        add = script.cuda.atomic_add(buffer.data, tirx.Cast(given, t - 1))
        count = tvm_ir.kernel([buffer], [tirx.Evaluate(add)], 4, t)
    y = np.zeros(2, dtype)
    run(count, y)
    assert y.tolist() == [2, 0]


def test_a_swap_converts_both_values():
    @T.function
    def swap(y: T.tensor(1, "int64")):
        with T.kernel():
            T.cuda.atomic_cas(y.data, T.thread_id(1) - 1, T.int32(-7))

    y = np.full(1, -1)
    run(swap, y)
    assert y[0] == -7


@pytest.mark.parametrize("warps", [1, 2, 8])
def test_two_reductions_share_their_scratch(warps):
    @T.function
    def both(x: T.tensor(32 * warps, "float32"), y: T.tensor((32 * warps, 2), "float32")):
        with T.kernel():
            t, scratch = T.thread_id(32 * warps), T.alloc(warps, "float32", "shared").data
            y[t, 0] = T.cuda.cta_reduce("max", x[t], warps, scratch)
            y[t, 1] = T.cuda.cta_reduce("sum", x[t], warps, scratch)

    x = np.random.default_rng(0).integers(-99, -1, 32 * warps).astype("f")
    for seed in range(20):
        y = np.zeros((32 * warps, 2), "f")
        run(both, x, y, seed=seed)
        assert (y == [x.max(), x.sum()]).all()


@pytest.mark.parametrize(
    ("rows", "columns", "threads"), [(3, 100, 96), (7, 5, 32), (5, 12, 48), (9, 3, 20), (1, 33, 33)]
)
def test_each_row_gets_its_own_sum(rows, columns, threads):
    @T.function
    def sums(x: T.tensor((rows, columns), "int32"), y: T.tensor(rows, "int32")):
        with T.kernel():
            T.thread_id(threads)
            tile, out = (T.alloc(own.shape, "int32", "shared") for own in (x, y))
            T.tile.copy(tile, x, scope="cta")
            T.cuda.cta_sync()
            T.tile.sum(out, tile, scope="cta")
            T.tile.copy(y, out, scope="cta")

    x = np.random.default_rng(0).integers(-99, 99, (rows, columns), np.int32)
    for seed in range(4):
        y = np.zeros(rows, np.int32)
        run(sums, x, y, seed=seed)
        np.testing.assert_array_equal(y, x.sum(1))


def printing(format_, *values):
    @T.function
    def kernel():
        with T.kernel():
            T.thread_id(1)
            T.cuda.printf(format_, *(dtype(value) for dtype, value in values))

    return kernel


@pytest.mark.parametrize(
    ("format_", "values", "expected"),
    [
        ("%*d|%-*d|", [(T.int32, 5), (T.int32, 1), (T.int32, 2), (T.int32, 3)], "    1|3 |"),
        ("%.*f 100%%", [(T.int32, 1), (T.float16, 2.25)], "2.2 100%"),
        ("%lld %llx %d", [(T.int32, -1), (T.int32, -1), (T.int32, 3)], "-1 ffffffff 3"),
    ],
)
def test_printf(format_, values, expected, capfd):
    run(printing(format_, *values))
    assert capfd.readouterr().out == expected


def test_a_narrow_conversion_does_not_garble_the_next(capfd):
    with pytest.warns(tirx_mlir.CompileWarning, match="only the low 32 bits"):
        run(printing("%d %d", (T.int64, 1), (T.int64, 2)))
    assert capfd.readouterr().out == "1 2"


@pytest.mark.parametrize("count", [6, 7, 9])
def test_shared_arrays_of_nibbles_have_all_their_storage(count):
    @T.function
    def stage(y: T.tensor((count, 2), "int32")):
        with T.kernel():
            t = T.thread_id(count)
            first, second = (T.alloc(count, "int4", "shared", align=1) for _ in range(2))
            first[t], second[t] = t - 5, 5 - t
            T.cuda.cta_sync()
            y[t, 0], y[t, 1] = first[t], second[t]

    y = np.zeros((count, 2), np.int32)
    run(stage, y)
    assert y.tolist() == [[t - 5, 5 - t] for t in range(count)]


def test_a_nibble_is_stored_inside_its_array():
    @T.function
    def count(y: T.tensor(6, "int4"), first: T.int32):
        with T.kernel():
            t = T.thread_id(6)
            y[first + t] = t

    memory = np.full(4, 0xFF, np.uint8)
    run(count, memory[:3], 0)
    assert memory.tolist() == [0x10, 0x32, 0x54, 0xFF]
    with pytest.raises(tirx_mlir.Error, match="out of bounds"):
        run(count, memory[:3], 1)
