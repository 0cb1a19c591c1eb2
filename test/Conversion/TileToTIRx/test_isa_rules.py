"""What the ISA forbids is declined, or reported if only a run shows it. The rest is taken."""

import numpy as np
import pytest
import tirx_mlir
from test_bulk_copy import fetch, finish_stores
from test_copy import by_index
from test_products import cells, complete, move_rows, product, release, reserve, staged
from tile_kernels import alloc, build, do, random, run, sync, when
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.cuda.tile_primitive.tma_utils import mma_shared_layout
from tvm.tirx.layout import R, S, TCol, TileLayout, TLane, laneid, tmem_datapath_layout

TMA = pytest.mark.parametrize("dispatch", ["tma_auto", "tma_explicit"])


def assert_declined(reason, body, *arrays, threads=128):
    with pytest.raises(tirx_mlir.Error, match=f"declined: {reason}"):
        tirx_mlir.compile(build(body, arrays, threads), arch="sm_100a")


def loading(dispatch, get_start):
    def body(ids, x, y, at):
        tile, start = alloc("shared", (8, 64), "float16"), get_start(at)
        source = x[0:8, start : start + 64]
        fetch(
            ids, y, tile, 1024, lambda bar: Tx.copy_async(tile, source, mbar=bar, dispatch=dispatch)
        )

    return body


@TMA
def test_a_box_starts_on_16_bytes(dispatch):
    x, y, at = random((8, 128), "float16"), np.zeros((8, 64), np.float16), np.array([8], np.int32)
    assert_declined("the box does not start at", loading(dispatch, lambda _: 3), x, y, at)
    kernel = tirx_mlir.compile(
        build(loading(dispatch, lambda at: T.bind(at[0])), (x, y, at), 32), arch="sm_90a"
    )
    kernel.simulate(x, y, at)
    np.testing.assert_array_equal(y, x[:, 8:72])
    with pytest.raises(tirx_mlir.Error, match="a box must start at a multiple of 16 bytes"):
        kernel.simulate(x, y, at - 5)


def storing(get_row, **options):
    def body(ids, x, y, at):
        tile, row = alloc("shared", (8, 64), x.dtype), get_row(at)
        by_index(ids, tile, x)
        with when(ids.thread == 0):
            Tx.copy_async(y[row : row + 8, 0:64], tile, dispatch="tma_explicit", **options)
            finish_stores()

    return body


def test_a_store_starts_at_no_negative_coordinate():
    arrays = random((8, 64), "float16"), np.zeros((16, 64), np.float16), np.array([-4], np.int32)
    assert_declined("a store cannot start at a negative", storing(lambda _: T.int32(-4)), *arrays)
    with pytest.raises(tirx_mlir.Error, match=r"\n.*error: a store cannot start at a negative"):
        run(storing(lambda at: T.bind(at[0])), *arrays, peer=False, script=False)


@pytest.mark.parametrize(
    ("dtype", "operation", "expected"),
    [
        ("int64", "add", np.add),
        ("int32", "min", np.minimum),
        ("float32", "max", None),
        ("int16", "add", None),
    ],
)
def test_the_reductions_that_tma_has(dtype, operation, expected):
    x, y, at = random((8, 64), dtype), random((8, 64), dtype, 1), np.zeros(1, np.int32)
    body = storing(lambda _: 0, use_tma_reduce=operation)
    if not expected:
        return assert_declined(f"it has no reduction '{operation}'", body, x, y, at)
    wanted = expected(x, y)
    run(body, x, y, at, peer=False)
    np.testing.assert_array_equal(y, wanted)


@TMA
def test_rows_narrower_than_the_swizzle(dispatch):
    def body(ids, x, y):
        wide = alloc("shared", (16, 64), "float16", mma_shared_layout("float16", 3, (16, 64)))
        tile = wide.view(32, 32)
        to, source = tile[0:16, :], x[0:16, 32:64]
        fetch(
            ids, y, tile, 1024, lambda bar: Tx.copy_async(to, source, mbar=bar, dispatch=dispatch)
        )

    arrays = random((16, 128), "float16"), np.zeros((32, 32), np.float16)
    assert_declined("the rows of the box are narrower than the swizzle", body, *arrays)


def multiplying(m, n, folds, dtype="float16", **options):
    """The kernel, its arrays, and the product."""
    k = 64 if dtype == "float16" else 128
    a, b = random((m, k), dtype), random((n, k), dtype, 1)
    layout = TileLayout(S[(m, folds, n // folds) : (1 @ TLane, m @ TLane, 1 @ TCol)])

    def body(ids, a, b, c):
        reserve(ids)
        left, right = staged(ids, a, 3), staged(ids, b, 3)
        sums = cells((m, n), "float32", layout)
        complete(ids, lambda: Tx.gemm_async(sums, left, right, **options))
        move_rows(c[:, :], cells((128, n // folds), "float32"), loads=True)
        release(ids)

    return body, (a, b, np.zeros((128, n // folds), np.float32)), product(a, b)


@pytest.mark.filterwarnings("ignore:.*'mma_n' has no effect")
@pytest.mark.parametrize(
    ("m", "n", "options"),
    [
        (128, 24, {}),
        (128, 192, {"weight_stationary": True}),
        (64, 128, {"mma_m": 64, "mma_n": 64}),
        (32, 64, {}),
    ],
)
def test_legal_shapes(m, n, options):
    body, arrays, expected = multiplying(m, n, 128 // m, **options)
    run(body, *arrays, threads=128, peer=False)
    np.testing.assert_allclose(np.hstack(np.split(arrays[-1], 128 // m)), expected, atol=1e-3)


@pytest.mark.parametrize("n", [32, 96, 192])
def test_a_stationary_product_has_three_widths(n):
    body, arrays, _ = multiplying(64, n, 2)
    assert_declined("with 'weight_stationary', N must be 64, 128 or 256", body, *arrays)


def test_a_transposed_b_of_8_bits_goes_in_steps_of_16():
    def body(ids, a, b):
        left, right = staged(ids, a, 3), staged(ids, b, 3)
        sums = cells((64, 8), "float32", tmem_datapath_layout("F", 64, 8))
        complete(ids, lambda: Tx.gemm_async(sums, left, right[:, 0:8], transB=True))

    arrays = random((64, 128), "float8_e4m3fn"), random((128, 128), "float8_e4m3fn")
    assert_declined("with a transposed B of 8 bits, .* multiples of 16", body, *arrays)


def test_a_result_starts_in_lane_0_or_16():
    def body(ids, a):
        tile, whole = staged(ids, a, 3), cells((128, 64), "float32")
        complete(ids, lambda: Tx.gemm_async(whole[64:128, :], tile, tile))

    assert_declined("the result must start in lane 0, not 64", body, random((64, 64), "float16"))


@pytest.mark.parametrize(("warp", "first"), [(2, 64), (0, 64), (1, 0)])
def test_a_warp_reaches_only_its_own_lanes(warp, first):
    def body(ids, x, y):
        reserve(ids)
        move_rows(x[:, :], cells((128, 8), "int32"), loads=False)
        with when(ids.thread // 32 == warp):
            own = alloc("local", (32, 8), "int32", TileLayout(S[(32, 8) : (1 @ laneid, 1)]))
            Tx.warp.copy_async(own, cells((128, 8), "int32")[first : first + 32, :])
            do(T.ptx.tcgen05.wait__ld.sync.aligned())
            Tx.warp.copy(y, own)
        release(ids)

    x, y = random((128, 8), "int32"), np.zeros((32, 8), np.int32)
    if first != 32 * warp:
        return assert_declined("a warp can reach only its own 32 lanes", body, x, y)
    run(body, x, y, threads=128, peer=False)
    np.testing.assert_array_equal(y, x[first : first + 32])


def test_a_copy_does_not_pass_the_last_lane():
    def body(ids, x):
        rows = alloc("shared", (64, 4), "uint32")
        layout = TileLayout(S[(128, 4) : (1 @ TLane, 1 @ TCol)] + R[2 : 64 @ TLane])
        to = cells((128, 4), "uint32", layout)[64:128, :]
        sync()
        complete(ids, lambda: Tx.copy_async(to, rows, shape="64x128b", multicast="warpx2::02_13"))

    assert_declined("from lane 64, a copy of 64x128b would pass", body, np.zeros(1, np.int32))
