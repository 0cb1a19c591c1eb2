"""TMA, and copies between CTAs."""

import numpy as np
import pytest
import tirx_mlir
from test_copy import by_index
from tile_kernels import alloc, do, expect_bytes, fence_proxy, mbarrier, random, run, sync, when
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.cuda.tile_primitive.tma_utils import mma_shared_layout

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")


def fetch(ids, y, tile, count, start):
    """Has one thread call `start` with an mbarrier, and writes what comes to `y`."""
    bar = mbarrier(ids)
    with when(ids.thread == 0):
        expect_bytes(bar, count)
        start(bar)
    do(T.cuda.mbarrier_wait(bar, 0))
    by_index(ids, y, tile)


def finish_stores():
    do(T.ptx.cp.async_.bulk.commit_group(), T.ptx.cp.async_.bulk.wait_group(0))


@pytest.mark.parametrize("loads", [True, False])
@pytest.mark.parametrize("swizzle", [0, 1, 2, 3])
@pytest.mark.parametrize(("dtype", "columns"), [("float16", 128), ("uint8", 512), ("float32", 32)])
def test_the_largest_box(dtype, columns, swizzle, loads):
    shape, region = (2, 16, columns), np.s_[1, 24:40, columns : 2 * columns]

    def body(ids, x, y):
        tile = alloc("shared", shape, dtype, mma_shared_layout(dtype, swizzle, shape))
        by_index(ids, tile, y)
        if loads:

            def start(bar):
                Tx.copy_async(tile[1, :, :], x[region], dispatch="tma_auto", mbar=bar)

            return fetch(ids, y, tile, 16 * columns * np.dtype(dtype).itemsize, start)
        with when(ids.thread == 0):
            Tx.copy_async(x[region], tile[1, :, :], dispatch="tma_auto")
            finish_stores()

    x, y = random((3, 48, 3 * columns), dtype), random(shape, dtype)
    expected = x.copy(), y.copy()
    if loads:
        expected[1][1] = x[region]
    else:
        expected[0][region] = y[1]
    assert run(body, x, y, arch="sm_90a").count("cp.async.bulk.tensor") == 1
    np.testing.assert_array_equal(x, expected[0])
    np.testing.assert_array_equal(y, expected[1])


def test_a_box_is_repeated_where_shared_memory_has_gaps():
    def body(ids, x, y):
        tile = alloc("shared", (3, 32, 32), "float32")
        by_index(ids, tile, y)
        fetch(ids, y, tile, 3 * 8 * 128, lambda bar: Tx.copy_async(tile[:, 8:16, :], x, mbar=bar))

    x, y = random((3, 8, 32), "float32"), np.zeros((3, 32, 32), np.float32)
    assert run(body, x, y, peer=False).count("cp.async.bulk.tensor") == 3
    np.testing.assert_array_equal(y, np.pad(x, [(0, 0), (8, 16), (0, 0)]))


@pytest.mark.parametrize("fill", ["zero", "nan"])
def test_a_literal_box_past_the_edge(fill):
    options = {"dispatch": "tma_explicit", "oob": fill, "cache_hint": "evict_first"}
    options |= {"prefetch_tensormap": True, "tensormap_l2_promotion": "L2::256B"}

    def body(ids, x, y):
        tile = alloc("shared", (8, 16), "float32")
        start = lambda bar: Tx.copy_async(tile, x[6:14, 8:24], mbar=bar, **options)  # noqa: E731
        fetch(ids, y, tile, 512, start)

    x, y = random((10, 20), "float32"), np.ones((8, 16), np.float32)
    ptx = run(body, x, y)
    outside = 0 if fill == "zero" else np.nan
    np.testing.assert_array_equal(y, np.pad(x[6:, 8:], (0, 4), constant_values=outside))
    assert "L2::cache_hint" in ptx
    assert "prefetch.tensormap" in ptx


@pytest.mark.parametrize("which", [0, 1])
def test_gathered_rows_of_a_selected_tensor(which):
    def body(ids, first, second, rows, y):
        tile = alloc("shared", (4, 32), "float32")
        options = {"gather4": [rows[n] for n in range(4)], "src_selector": [(rows[4] > 0, second)]}
        options["dispatch"] = "tma_explicit"
        fetch(
            ids, y, tile, 512, lambda bar: Tx.copy_async(tile, first[0, 32:64], mbar=bar, **options)
        )

    sources = random((9, 64), "float32"), random((12, 64), "float32")
    rows, y = np.array([7, 0, 3, 3, which], np.int32), np.zeros((4, 32), np.float32)
    run(body, *sources, rows, y)
    np.testing.assert_array_equal(y, sources[which][rows[:4], 32:])


@pytest.mark.parametrize(("name", "combine"), [("add", np.add), ("max", np.maximum)])
def test_a_store_that_reduces(name, combine):
    def body(ids, x, y):
        tile = alloc("shared", (8, 32), "int32")
        by_index(ids, tile, x)
        with when(ids.thread == 0):
            Tx.copy_async(y, tile, dispatch="tma_auto", use_tma_reduce=name)
            finish_stores()

    x, y = random((8, 32), "int32"), random((8, 32), "int32", 1)
    expected = combine(x, y)
    run(body, x, y)
    np.testing.assert_array_equal(y, expected)


def test_multicast():
    def body(ids, x, y):
        tile, bar = alloc("shared", (8, 32), "float32"), mbarrier(ids)
        do(T.cuda.cluster_sync())
        with when(ids.thread == 0):
            expect_bytes(bar, 1024)
            with when(ids.cta == 1):
                Tx.copy_async(tile, x, dispatch="tma_auto", mbar=bar, cta_mask=3)
        do(T.cuda.mbarrier_wait(bar, 0))
        Tx.warp.copy(y[ids.cta, :, :], tile)
        do(T.cuda.cluster_sync())

    x, y = random((8, 32), "float32"), np.zeros((2, 8, 32), np.float32)
    run(body, x, y, ctas=2)
    np.testing.assert_array_equal(y, [x, x])


@pytest.mark.parametrize(
    ("swizzles", "columns", "copies"),
    [((None, None), 64, 1), ((None, None), 32, 8), ((3, 3), 64, 1), ((3, None), 16, 16)],
)
def test_to_another_cta(swizzles, columns, copies):
    shape, region = (16, 64), np.s_[8:16, 0:columns]

    def body(ids, x, y):
        to, source = (
            alloc(
                "shared",
                shape,
                "float16",
                mma_shared_layout("float16", n, shape) if n else "default",
            )
            for n in swizzles
        )
        bar = mbarrier(ids)
        Tx.warp.copy(source, x[ids.cta, :, :])
        fence_proxy()
        do(T.cuda.cluster_sync())
        with when(ids.thread == 0):
            expect_bytes(bar, 16 * columns)
            Tx.copy_async(to[region], source[0:8, 0:columns], mbar=bar, remote_cta_id=1 - ids.cta)
        do(T.cuda.mbarrier_wait(bar, 0))
        Tx.warp.copy(y[ids.cta, :, :], to[region])
        do(T.cuda.cluster_sync())

    x, y = random((2, *shape), "float16"), np.zeros((2, 8, columns), np.float16)
    ptx = run(body, x, y, ctas=2, peer=len(set(swizzles)) == 1)
    np.testing.assert_array_equal(y, x[::-1, :8, :columns])
    assert ptx.count("cp.async.bulk.shared::cluster.shared::cta") == copies


def test_sibling_loops_have_their_own_barriers():
    """An address among the options is a use like any other."""

    def body(ids, x, y):
        tile = alloc("shared", (2, 32), "float32")
        bars = T.alloc_buffer((2,), "uint64", scope="shared")
        with T.unroll(2) as n:
            do(T.ptx.mbarrier.init.shared.b64(bars.ptr_to([n]), T.uint32(1)))
            expect_bytes(bars.ptr_to([n]), 128)
        with T.unroll(2) as n:
            Tx.copy_async(tile[n, :], x[1 - n, :], dispatch="tma_auto", mbar=bars.ptr_to([n]))
        with T.unroll(2) as n:
            do(T.cuda.mbarrier_wait(bars.ptr_to([n]), 0))
            Tx.copy(y[n, :], tile[n, :])

    x, y = random((2, 32), "float32"), np.zeros((2, 32), np.float32)
    run(body, x, y, threads=1)
    np.testing.assert_array_equal(y, x[::-1])


def test_every_thread_issuing_the_same_copy_is_an_error():
    def body(ids, x):
        Tx.copy_async(alloc("shared", (32,), "float32"), x, dispatch="tma_auto", mbar=mbarrier(ids))
        sync()

    with pytest.raises(tirx_mlir.Error, match="by one thread, but 32 run it with the same"):
        run(body, random((32,), "float32"))
