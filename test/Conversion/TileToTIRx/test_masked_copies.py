"""Masked copies against NumPy. The simulator reports any access outside an array."""

import re

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T
from tirx_mlir.builder import layouts, tile

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")

ROWS, COLUMNS = 16, 32
#: Where the tile starts, in a matrix of so many rows and columns.
PLACES = [(0, 0, 16, 32), (0, 0, 5, 13), (8, 16, 19, 43), (-3, -8, 7, 11), (32, 64, 4, 9)]


def draw(rows, columns, dtype):
    """The rows lie a multiple of 16 elements apart, with 99 between them."""
    padded = np.full((rows, -(-columns // 16) * 16), 99, dtype)
    padded[:, :columns] = np.random.default_rng(0).integers(1, 90, (rows, columns))
    return padded[:, :columns]


def cut(x, top, left, fill):
    margin = 128
    around = np.pad(x, margin, constant_values=fill)
    return around[margin + top :, margin + left :][:ROWS, :COLUMNS]


def compile_with(body, dtype, **options):
    @T.function
    def copy(
        x: T.tensor(("m", "n"), dtype, strides=("s", 1), multiples={"s": 16}),
        whole: T.tensor((ROWS, COLUMNS), dtype),
        top: T.int32,
        eighths: T.int32,
    ):
        with T.kernel():
            thread = T.thread_id(32)
            left = eighths * 8
            body(x[top : top + ROWS, left : left + COLUMNS], whole, thread)

    return tirx_mlir.compile(copy, arch="sm_90a", **options)


def allocate(through, dtype):
    if through == "registers":
        return T.alloc((ROWS, COLUMNS), dtype, layout=layouts.mma_a)
    return T.alloc((ROWS, COLUMNS), dtype, "shared")


def check_loads(kernel, dtype, fill):
    for top, left, *shape in PLACES:
        x, whole = draw(*shape, dtype), np.ones((ROWS, COLUMNS), dtype)
        kernel.simulate(x, whole, top, left // 8)
        np.testing.assert_array_equal(whole, cut(x, top, left, fill))


@pytest.mark.parametrize(
    ("dtype", "fill"), [("uint8", 200), ("float16", -np.inf), ("int32", None), ("float64", 0.1)]
)
@pytest.mark.parametrize("through", ["registers", "shared", "fallback"])
def test_a_load_fills_what_is_outside(through, dtype, fill):
    variant = "fallback" if through == "fallback" else None

    def body(region, whole, _):
        held = allocate(through, dtype)
        tile.copy(held, region, masked=True, fill=fill, scope="warp", variant=variant)
        T.cuda.warp_sync()
        tile.copy(whole, held, scope="warp")

    check_loads(compile_with(body, dtype, bounds_check=not variant), dtype, fill or 0)


@pytest.mark.parametrize("through", ["registers", "shared", "fallback", "tma"])
def test_a_store_leaves_what_is_outside(through):
    def body(region, whole, thread):
        held = allocate(through, "float16")
        tile.copy(held, whole, scope="warp")
        T.ptx.fence_proxy.async_.shared__cta()
        T.cuda.warp_sync()
        if through == "tma":
            with T.if_(thread == 0):
                tile.copy_async(region, held, masked=True)
                T.ptx.cp_async_bulk_commit_group()
                T.ptx.cp_async_bulk_wait_group(0)
        else:
            variant = "fallback" if through == "fallback" else None
            tile.copy(region, held, masked=True, scope="warp", variant=variant)

    kernel = compile_with(body, "float16")
    whole = np.arange(ROWS * COLUMNS, dtype="float16").reshape(ROWS, COLUMNS)
    for top, left, rows, columns in PLACES:
        if through == "tma" and top < 0:
            continue
        x = draw(rows, columns, "float16")
        expected = x.base.copy()
        for (i, j), value in np.ndenumerate(whole):
            if 0 <= top + i < rows and 0 <= left + j < columns:
                expected[top + i, left + j] = value
        kernel.simulate(x, whole, top, left // 8)
        np.testing.assert_array_equal(x.base, expected)


@pytest.mark.parametrize("instruction", ["cp.async.cg", "cp.async.bulk.tensor"])
def test_an_asynchronous_load_fills_with_zeros(instruction):
    def body(region, whole, thread):
        held = T.alloc((1, ROWS, COLUMNS), "float16", "shared")
        if instruction == "cp.async.cg":
            tile.copy_async(held, region, masked=True, fill=0.0, scope="warp")
            T.ptx.cp_async_wait_all()
            T.cuda.warp_sync()
        else:
            pipe = T.Pipeline(held)
            pipe.load(0, region)
            pipe.wait(0)
        tile.copy(whole, held, scope="warp")

    kernel = compile_with(body, "float16")
    assert instruction in kernel.ptx
    check_loads(kernel, "float16", 0)


def compile_vector_copy(options_for, **declared):
    @T.function
    def copy(x: T.tensor("n", "float32", **declared), y: T.tensor("n", "float32")):
        with T.kernel():
            first, held = T.thread_id(32) * 4, T.alloc(4, "float32")
            options = options_for(first, x.shape[0])
            tile.copy(held, x[first : first + 4], **options)
            tile.copy(y[first : first + 4], held, **options)

    return tirx_mlir.compile(copy, arch="sm_90a")


def list_accesses(kernel):
    return sorted(set(re.findall(r"(?:ld|st)\.global\S*", kernel.ptx)))


def check_copies(kernel, n):
    x, y = np.arange(1, n + 1, dtype="float32"), np.zeros(n, "float32")
    kernel.simulate(x, y)
    np.testing.assert_array_equal(y, x)


def test_only_the_vector_at_the_edge_is_taken_apart():
    kernel = compile_vector_copy(lambda *_: {"masked": True})
    assert list_accesses(kernel) == [
        "ld.global.b32",
        "ld.global.v4.b32",
        "st.global.b32",
        "st.global.v4.b32",
    ]
    for n in 1, 98, 128:
        check_copies(kernel, n)


def test_no_vector_is_taken_apart_if_the_size_is_a_multiple():
    kernel = compile_vector_copy(lambda *_: {"masked": True}, multiples={"n": 4})
    assert list_accesses(kernel) == ["ld.global.v4.b32", "st.global.v4.b32"]
    check_copies(kernel, 100)
    with pytest.raises(tirx_mlir.Error, match="multiple of 4"):
        check_copies(kernel, 98)


def test_a_predicate_skips_a_threads_copy():
    check_copies(compile_vector_copy(lambda first, n: {"predicate": first < n}), 100)


@pytest.mark.parametrize("op", ["copy", "copy_async"])
def test_a_vector_may_span_rows(op):
    @T.function
    def copy(x: T.tensor(("m", 2), "float16"), y: T.tensor((8, 2), "float16")):
        with T.kernel():
            T.thread_id(1)
            held = T.alloc((8, 2), "float16", "shared")
            getattr(tile, op)(held, x[0:8, :], masked=True)
            T.ptx.cp_async_wait_all()
            tile.copy(y, held)

    kernel = tirx_mlir.compile(copy, arch="sm_90a")
    assert ("ld.global.v4" if op == "copy" else "cp.async.cg") in kernel.ptx
    x, y = np.arange(1, 11, dtype="float16").reshape(5, 2), np.ones((8, 2), "float16")
    kernel.simulate(x, y)
    np.testing.assert_array_equal(y, np.pad(x, [(0, 3), (0, 0)]))


def test_both_tiles_may_be_ragged():
    @T.function
    def copy(x: T.tensor("m", "float32"), y: T.tensor("n", "float32")):
        with T.kernel():
            T.thread_id(32)
            tile.copy(y[0:128], x[0:128], masked=True, fill=-1, scope="warp")

    kernel = tirx_mlir.compile(copy, arch="sm_90a")
    for m, n in (5, 11), (11, 5), (6, 7):
        x, y = np.arange(m, dtype="float32"), np.zeros(n, "float32")
        kernel.simulate(x, y)
        assert y.tolist() == [*x, *[-1] * n][:n]


def test_a_constant_region_may_hang_over_only_if_it_is_masked():
    def make(masked):
        @T.function
        def copy(x: T.tensor(5, "float32"), y: T.tensor(8, "float32")):
            with T.kernel():
                T.thread_id(1)
                tile.copy(y, x[0:8], masked=masked, fill=7.0 if masked else None)

        return copy

    y = np.zeros(8, "float32")
    tirx_mlir.compile(make(True), arch="sm_90a").simulate(np.ones(5, "float32"), y)
    assert y.tolist() == [1] * 5 + [7] * 3
    with pytest.raises(tirx_mlir.Error, match="only a masked copy or TMA may pass the end"):
        T.module(make(False))


@pytest.mark.parametrize("loop", ["for", "while"])
def test_an_offset_that_a_loop_carries_keeps_wide_accesses(loop):
    @T.function
    def copy(x: T.tensor("n", "float32"), y: T.tensor("n", "float32")):
        with T.kernel():
            first, held = T.thread_id(2) * 4, T.alloc(4, "float32")

            def step():
                nonlocal first
                tile.copy(held, x[first : first + 4])
                tile.copy(y[first : first + 4], held)
                first += 8

            if loop == "for":
                for _ in range(x.shape[0] // 8):
                    step()
            else:
                while first < x.shape[0]:
                    step()

    kernel = tirx_mlir.compile(copy, arch="sm_90a")
    assert list_accesses(kernel) == ["ld.global.v4.b32", "st.global.v4.b32"]
    check_copies(kernel, 40)


@pytest.mark.parametrize("how", ["asserted", "declared", "in the size", "not at all"])
def test_rows_of_a_known_multiple_keep_wide_accesses(how):
    shape = ("m", "8*k" if how == "in the size" else "n")
    declared = {"n": 8} if how == "declared" else {}

    @T.function
    def copy(x: T.tensor(shape, "float16", multiples=declared), y: T.tensor(shape, "float16")):
        m, n = x.shape
        with T.kernel():
            row, first, held = T.cta_id(m), T.thread_id(2) * 8, T.alloc(8, "float16")
            if how == "asserted":
                T.assert_(n % 8 == 0, "rows are whole vectors")
            tile.copy(held, x[row, first : first + 8])
            tile.copy(y[row, first : first + 8], held)

    kernel = tirx_mlir.compile(copy, arch="sm_90a")
    width = "b16" if how == "not at all" else "v4.b32"
    assert list_accesses(kernel) == [f"ld.global.{width}", f"st.global.{width}"]
    x, y = np.arange(72, dtype="float16").reshape(3, 24), np.zeros((3, 24), "float16")
    kernel.simulate(x, y)
    np.testing.assert_array_equal(y[:, :16], x[:, :16])
