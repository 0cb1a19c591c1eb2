"""Each copy goes one way through a variant, and the other by plain indexing."""

import numpy as np
import pytest
import tirx_mlir
import tvm
from tile_kernels import THREADS, alloc, build, do, fence_proxy, random, run, sync, when
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.cuda.tile_primitive.tma_utils import mma_shared_layout
from tvm.tirx.layout import S, TileLayout, laneid, tid_in_wg
from tvm.tirx.script import builder

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")
SHAPE = (48, 128)
LAYOUTS = {
    "rows": lambda dtype: TileLayout(S[SHAPE]),
    "columns": lambda dtype: TileLayout(S[SHAPE : (1, SHAPE[0])]),
    "swizzled": lambda dtype: mma_shared_layout(dtype, 3, SHAPE),
}


def by_index(ids, to, source):
    sync()
    with when(ids.thread == 0), builder.grid(*to.shape) as indices:
        builder.buffer_store(to, source[tuple(indices)], indices)
    fence_proxy()
    sync()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("scope", "dtype"),
    [("thread", "float32"), ("warp", "uint8"), ("warpgroup", "float16"), ("cta", "float32")],
)
@pytest.mark.parametrize("how", ["load", "store", "load_async"])
def test_global_and_shared(how, scope, dtype, layout):
    if (how, layout) == ("load_async", "columns") and dtype != "float32":
        dtype = "int32"
    inside, outside = np.s_[8:32, 64:128], np.s_[3:27, 16:80]

    def body(ids, x, y):
        tile, ops = alloc("shared", SHAPE, dtype, LAYOUTS[layout](dtype)), getattr(Tx, scope)
        by_index(ids, tile, x if how == "store" else y)
        if how == "store":
            ops.copy(y[outside], tile[inside])
            return
        (ops.copy if how == "load" else ops.copy_async)(tile[inside], x[outside])
        do(T.ptx.cp.async_.commit_group(), T.ptx.cp.async_.wait_group(0))
        by_index(ids, y, tile)

    x, y = random(SHAPE, dtype), random(SHAPE, dtype, 1)
    to, source = (outside, inside) if how == "store" else (inside, outside)
    expected = y.copy()
    expected[to] = x[source]
    ptx = run(body, x, y, threads=THREADS[scope])
    np.testing.assert_array_equal(y, expected)
    assert ("cp.async.c" in ptx.replace("cp.async.commit", "")) == (how == "load_async")


def test_a_size_that_the_threads_do_not_divide():
    def body(ids, x, y):
        tile = alloc("shared", (5, 12), "float32")
        Tx.warp.copy(tile, x)
        by_index(ids, y, tile)

    x, y = random((5, 12), "float32"), np.zeros((5, 12), np.float32)
    assert "ld.global.v4" in run(body, x, y)
    np.testing.assert_array_equal(y, x)


def fragments(rows, columns, transposed=False):
    if transposed:
        extents, strides = (
            (rows // 8, 4, 2, columns // 8, 8),
            (2, 1 @ laneid, 1, rows // 4, 4 @ laneid),
        )
    else:
        extents, strides = (
            (rows // 8, 8, columns // 8, 4, 2),
            (columns // 4, 4 @ laneid, 2, 1 @ laneid, 1),
        )
    return TileLayout(S[extents:strides])


def holders(layout, shape, axis):
    """The thread and the register of each element."""
    points = [layout.apply(n) for n in range(np.prod(shape))]
    return tuple(np.reshape([int(point[key]) for point in points], shape) for key in (axis, "m"))


REGISTERS = {
    "x1": ("warp", (8, 8), fragments(8, 8), "float16", "m8n8.x1.shared"),
    "x2": ("warp", (16, 8), fragments(16, 8), "bfloat16", "m8n8.x2.shared"),
    "x4": ("warp", (16, 32), fragments(16, 32), "float16", "m8n8.x4.shared"),
    "trans": ("warp", (32, 16), fragments(32, 16, True), "float16", "m8n8.x4.trans"),
    "runs": ("warp", (32, 16), TileLayout(S[(32, 16) : (1 @ laneid, 1)]), "uint8", "shared.v4"),
    "columns": ("warp", (4, 32), TileLayout(S[(4, 32) : (1, 1 @ laneid)]), "float32", "shared.b32"),
    "group": (
        *("warpgroup", (32, 32), TileLayout(S[(32, 4, 8) : (4 @ tid_in_wg, 1 @ tid_in_wg, 1)])),
        *("float32", "shared.v4"),
    ),
}


@pytest.mark.parametrize("loads", [True, False])
@pytest.mark.parametrize("memory", ["rows", "swizzled", "global"])
@pytest.mark.parametrize("case", REGISTERS)
def test_registers(case, memory, loads):
    scope, shape, layout, dtype, instruction = REGISTERS[case]
    count = int(np.prod(shape)) // THREADS[scope]
    region = np.s_[8 : 8 + shape[0], 64 : 64 + shape[1]]

    def body(ids, x, dump):
        own = alloc("local", shape, dtype, layout)
        tile, flat = x, own.local()
        if memory != "global":
            tile = alloc("shared", SHAPE, dtype, LAYOUTS[memory](dtype))
            by_index(ids, tile, x)
        if loads:
            getattr(Tx, scope).copy(own, tile[region])
        for n in range(count):
            to, source = ((dump, [ids.thread, n]), (flat, [n]))[:: 1 if loads else -1]
            builder.buffer_store(to[0], source[0][tuple(source[1])], to[1])
        if not loads:
            getattr(Tx, scope).copy(tile[region], own)
        if memory != "global":
            by_index(ids, x, tile)

    x, dump = random(SHAPE, dtype), random((THREADS[scope], count), dtype)
    ptx = run(body, x, dump, threads=THREADS[scope])
    axis = "laneid" if scope == "warp" else "tid_in_wg"
    np.testing.assert_array_equal(x[region], dump[holders(layout, shape, axis)])
    assert memory == "global" or instruction in ptx


@pytest.mark.parametrize("bits", [16, 32, 64, 128, 256])
def test_a_forced_vector(bits):
    count = bits // 16
    hints = {"cache": "nc", "l1_evict": "L1::no_allocate", "prefetch_size": "L2::256B"}

    def body(ids, x, y):
        own = alloc("local", (count,), "float16")
        Tx.copy(own, x[ids.thread, :], dispatch=f"vec_{bits}b", **hints)
        Tx.copy(y[31 - ids.thread, :], own, dispatch=f"vec_{bits}b")

    x, y = random((32, count), "float16"), np.zeros((32, count), np.float16)
    assert "ld.global.nc.L1::no_allocate.L2::256B" in run(body, x, y)
    np.testing.assert_array_equal(y, x[::-1])


@pytest.mark.parametrize("direct", [False, True])
@pytest.mark.parametrize("fill", ["", "zero"])
def test_a_predicate_fills_or_keeps(fill, direct):
    def body(ids, x, y):
        tile, row = alloc("shared", (32, 4), "float32"), np.s_[ids.thread, :]
        by_index(ids, tile, y)
        options = {"fill_mode": fill, "direct": direct, "prefetch_size": 128}
        Tx.copy_async(tile[row], x[row], predicate=ids.thread < 20, **options)
        do(T.ptx.cp.async_.commit_group(), T.ptx.cp.async_.wait_group(0))
        by_index(ids, y, tile)

    x, y = random((32, 4), "float32"), np.ones((32, 4), np.float32)
    assert "L2::128B" in run(body, x, y)
    np.testing.assert_array_equal(y, np.where(np.arange(32)[:, None] < 20, x, fill != "zero"))


def test_the_fallback_warns_and_runs_in_the_first_active_thread():
    def body(ids, x, y):
        tile = alloc("shared", (3, 5), "int32")
        with when(ids.thread >= 40):
            Tx.cta.copy(tile, x[1:4, 2:7])
        by_index(ids, y, tile)

    x, y = random((4, 8), "int32"), np.zeros((3, 5), np.int32)
    with pytest.warns(tirx_mlir.CompileWarning, match="scalar loop(.|\n)*only 24 run it"):
        run(body, x, y, threads=64, peer=False)
    np.testing.assert_array_equal(y, x[1:4, 2:7])


def test_an_extent_that_is_constant_only_after_folding():
    def body(ids, x, y):
        own = alloc("local", (4,), "float32")
        extent = (ids.thread + 1) * 4 - ids.thread * 4
        rows = [tvm.ir.Range.from_min_extent(ids.thread * 4, extent)]
        Tx.copy(own, tvm.tirx.BufferRegion(x, rows))
        Tx.copy(y[ids.thread, :], own)

    x, y = random((128,), "float32"), np.zeros((32, 4), np.float32)
    # TVM's parser would simplify the extent.
    assert "ld.global.v4" in run(body, x, y, peer=False, script=False)
    np.testing.assert_array_equal(y.ravel(), x)


@pytest.mark.parametrize(
    ("shape", "dtype"), [((4, 32), "uint32"), ((32, 32), "float32"), ((8, 16), "float16")]
)
def test_permute_layout_in_place(shape, dtype):
    def body(ids, x, y):
        tile = alloc("shared", (2, *shape), dtype)
        turned = TileLayout(S[(2, *shape) : (shape[0] * shape[1], 1, shape[0])])
        view = T.decl_buffer((2, *shape), dtype, tile.data, scope="shared", layout=turned)
        by_index(ids, tile, x)
        Tx.warp.permute_layout(view[1, :, :], tile[1, :, :])
        by_index(ids, y, tile)

    x = random((2, *shape), dtype)
    y = np.zeros_like(x)
    run(body, x, y, peer=dtype != "float16")
    np.testing.assert_array_equal(y, [x[0], x[1].T.reshape(shape)])


def test_a_copy_that_no_variant_takes_says_why():
    def body(ids, x):
        with when(ids.thread < 16):
            Tx.warp.copy(alloc("local", (8, 8), "float16", fragments(8, 8)), x)

    with pytest.raises(tirx_mlir.Error) as caught:
        tirx_mlir.compile(build(body, [random((8, 8), "float16")], 32), arch="sm_90a")
    assert "'vec_auto' declined: it needs all 32 threads of its warp, but only 16" in str(
        caught.value
    )
    assert "'fallback' declined: one thread cannot reach all of a tile" in str(caught.value)
