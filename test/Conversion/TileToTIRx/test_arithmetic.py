"""Elementwise ops and reductions."""

import numpy as np
import pytest
from test_copy import fragments
from tile_kernels import THREADS, alloc, random, run, sync
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.cuda.tile_primitive.tma_utils import mma_shared_layout
from tvm.tirx.layout import R, S, TileLayout, laneid, wg_local_layout

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")

# How to call each on tiles, and what NumPy makes of them.
OPS = {
    "zero": (lambda t, d, x, y: t.zero(d), lambda x, y: 0 * x),
    "fill": (lambda t, d, x, y: t.fill(d, 2.5), lambda x, y: 0 * x + 2.5),
    "cast": (lambda t, d, x, y: t.cast(d, x), lambda x, y: x),
    "reciprocal": (lambda t, d, x, y: t.reciprocal(d, x), lambda x, y: 1 / x),
    "sqrt": (lambda t, d, x, y: t.sqrt(d, x, y), lambda x, y: np.sqrt(x + y)),
    "exp": (lambda t, d, x, y: t.exp(d, x, -1.0, 0.5), lambda x, y: np.exp(x / 2 - 1)),
    "exp2": (lambda t, d, x, y: t.exp2(d, x), lambda x, y: np.exp2(x)),
    "log2": (lambda t, d, x, y: t.log2(d, x), lambda x, y: np.log2(x)),
    "silu": (lambda t, d, x, y: t.silu(d, x), lambda x, y: x / (1 + np.exp(-x))),
    "add": (lambda t, d, x, y: t.add(d, x, y), np.add),
    "sub": (lambda t, d, x, y: t.sub(d, x, y), np.subtract),
    "mul": (lambda t, d, x, y: t.mul(d, 3.0, x), lambda x, y: 3 * x),
    "fdiv": (lambda t, d, x, y: t.fdiv(d, x, y), np.divide),
    "maximum": (lambda t, d, x, y: t.maximum(d, x, y), np.maximum),
    "fma": (lambda t, d, x, y: t.fma(d, x, y, 2.0), lambda x, y: x * y + 2),
}
BEYOND_TVM = {
    "minimum": (lambda t, d, x, y: t.minimum(d, x, y), np.minimum),
    "memset": (lambda t, d, x, y: t.memset(d, 4), lambda x, y: 0 * x + 4),
    "sub from a scalar": (lambda t, d, x, y: t.sub(d, 1.0, x), lambda x, y: 1 - x),
    "select": (
        lambda t, d, x, y: t.select(d, x, y, lambda i, j: j <= i),
        lambda x, y: np.where(np.tri(*x.shape), x, y),
    ),
    "binary_chain": (
        lambda t, d, x, y: t.binary_chain(d, x, 2.0, y, "sub", "fdiv", reverse1=True),
        lambda x, y: y / (x - 2),
    ),
}
# The scope, the storage, the shape, its layout, and the types of source and result.
PLACES = {
    "thread": ("thread", "local", (4, 16), "default", "float32", "float32"),
    "fragments": ("warp", "local", (16, 32), fragments(16, 32), "float32", "bfloat16"),
    "rows": ("warpgroup", "local", (128, 16), wg_local_layout(16), "float16", "float32"),
    "shared": ("cta", "shared", (24, 64), "default", "float32", "float32"),
    "swizzled": (
        "warp",
        "shared",
        (16, 64),
        mma_shared_layout("float16", 3, (16, 64)),
        "float16",
        "float16",
    ),
}


def compute(ops, storage, layouts, sources, results, action):
    """Copies `sources` in, calls `action` on all tiles, results first, and copies those out."""
    tensors = [*results, *sources]
    tiles = [
        alloc(storage, x.shape, x.dtype, layout) for x, layout in zip(tensors, layouts, strict=True)
    ]
    for tile, tensor in zip(tiles, tensors, strict=True):
        ops.copy(tile, tensor)
    sync()
    action(*tiles)
    for tile, tensor in zip(tiles, results, strict=False):
        ops.copy(tensor, tile)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("name", OPS | BEYOND_TVM)
def test_elementwise(name, place):
    (call, reference), (scope, storage, shape, layout, source, result) = (
        (OPS | BEYOND_TVM)[name],
        PLACES[place],
    )
    ops, part = getattr(Tx, scope), np.s_[:, shape[1] // 2 : shape[1]]

    def body(ids, d, x, y):
        compute(
            ops,
            storage,
            [layout] * 3,
            [x, y],
            [d],
            lambda *tiles: call(ops, *(t[part] for t in tiles)),
        )

    x, y = ((abs(random(shape, source, seed)) / 4 + 0.25).astype(source) for seed in range(2))
    d = random(shape, result)
    expected = d.astype(float)
    expected[part] = reference(x[part].astype(float), y[part].astype(float))
    tolerance = 1e-5 if source == result == "float32" else 1e-2
    # TVM takes no f32 scale for a result of f16.
    peer = name in OPS and (name, result) != ("exp", "float16")
    run(body, d, x, y, threads=THREADS[scope], peer=peer, rtol=tolerance / 10)
    np.testing.assert_allclose(d.astype(float), expected, rtol=tolerance, atol=tolerance / 10)


@pytest.mark.parametrize("dtype", ["uint8", "int32"])
@pytest.mark.parametrize("storage", ["local", "shared"])
def test_integers_and_broadcasting(storage, dtype):
    def body(ids, d, row, column):
        def action(d, row, column):
            Tx.add(d, d, row)
            Tx.maximum(d, d, column)

        compute(Tx, storage, ["default"] * 3, [row, column], [d], action)

    d, row, column = (random(shape, dtype) for shape in [(4, 16), (16,), (4, 1)])
    expected = np.maximum(d + row, column)
    run(body, d, row, column, threads=1)
    np.testing.assert_array_equal(d, expected)


@pytest.mark.parametrize("mode", ["rn", "rz", "rp"])
def test_pairs_round_as_asked(mode):
    def body(ids, d, x):
        compute(
            Tx, "local", ["default"] * 2, [x], [d], lambda d, x: Tx.mul(d, d, x, rounding_mode=mode)
        )

    assert f"mul.{mode}.ftz.f32x2" in run(
        body, random((8,), "float32"), random((8,), "float32", 1), threads=1
    )


REDUCTIONS = {"sum": np.add, "max": np.maximum, "min": np.minimum}
# The scope, the storage, the source's shape, the axes, and the layouts of result and source.
CASES = {
    "long row": ("thread", "local", (21,), (0,), "default", "default"),
    "thread": ("thread", "local", (3, 4, 5), (0, 2), "default", "default"),
    "lanes": (
        *("warp", "local", (32, 4), (0,)),
        *(TileLayout(S[4:1] + R[32 : 1 @ laneid]), TileLayout(S[(32, 4) : (1 @ laneid, 1)])),
    ),
    "quads": (
        *("warp", "local", (16, 32), (1,)),
        *(TileLayout(S[(2, 8) : (1, 4 @ laneid)] + R[4 : 1 @ laneid]), fragments(16, 32)),
    ),
    "rows in a CTA": ("cta", "shared", (10, 70), (1,), "default", "default"),
    "narrow groups": ("warp", "shared", (5, 3, 9), (1,), "default", "default"),
    "swizzled": (
        "warpgroup",
        "shared",
        (16, 32),
        (0,),
        "default",
        mma_shared_layout("float32", 3, (16, 32)),
    ),
    "shared thread": ("thread", "shared", (4, 6), (1,), "default", "default"),
}


@pytest.mark.parametrize(
    ("dtype", "accumulates"), [("float32", False), ("float32", True), ("int32", False)]
)
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", REDUCTIONS)
def test_reduction(name, case, dtype, accumulates):
    scope, storage, shape, axes, *layouts = CASES[case]
    ops = getattr(Tx, scope)

    def body(ids, d, x):
        compute(
            ops,
            storage,
            layouts,
            [x],
            [d],
            lambda d, x: getattr(ops, name)(d, x, axes, accumulates),
        )

    x = random(shape, dtype)
    expected = np.atleast_1d(REDUCTIONS[name].reduce(x, axes))
    d = random(expected.shape, dtype)
    if accumulates:
        expected = REDUCTIONS[name](expected, d)
    # TVM's shuffles ignore `accum`, and know no replica that is narrower than a warp.
    peer = case != "quads" and not (case == "lanes" and accumulates)
    run(body, d, x, threads=THREADS[scope], peer=peer, rtol=1e-5)
    np.testing.assert_allclose(d, expected, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("combines", [False, True])
def test_each_thread_keeps_its_part(combines):
    parts = TileLayout(S[(2, 8, 4) : (1, 4 @ laneid, 1 @ laneid)])

    def body(ids, d, x):
        action = lambda d, x: Tx.warp.sum(d, x, thread_reduce=combines)  # noqa: E731
        compute(Tx.warp, "local", [parts, fragments(16, 32)], [x], [d], action)

    x, d = random((16, 32), "float32"), np.zeros((16, 4), np.float32)
    run(body, d, x, rtol=1e-5)
    expected = x.reshape(16, 4, 4, 2).sum((1, 3))
    np.testing.assert_allclose(
        d, expected.sum(1, keepdims=True) + 0 * d if combines else expected, atol=1e-5
    )


@pytest.mark.parametrize(("scope", "storage"), [("thread", "local"), ("warp", "shared")])
@pytest.mark.parametrize("name", ["unary_reduce", "binary_reduce", "reduce_negate"])
def test_fused_reductions(name, scope, storage):
    ops = getattr(Tx, scope)
    call, mapped, reduce = {
        "unary_reduce": (
            lambda d, r, x: ops.unary_reduce(d, r, x, "exp", "sum", bias=-1.0, scale=0.5),
            *(lambda x: np.exp(x / 2 - 1), np.sum),
        ),
        "binary_reduce": (
            lambda d, r, x: ops.binary_reduce(d, r, x, x, "mul", "max"),
            np.square,
            np.max,
        ),
        "reduce_negate": (
            lambda d, r, x: (ops.cast(d, x), ops.reduce_negate(r, x, reduce_op="min")),
            *(np.array, lambda x, axis: -x.min(axis)),
        ),
    }[name]

    def body(ids, d, r, x):
        compute(ops, storage, ["default"] * 3, [x], [d, r], call)

    x, d, r = random((4, 16), "float32"), np.zeros((4, 16), np.float32), np.zeros(4, np.float32)
    run(body, d, r, x, threads=THREADS[scope], peer=False)
    np.testing.assert_allclose(d, mapped(x), rtol=1e-5)
    np.testing.assert_allclose(r, reduce(mapped(x), 1), rtol=1e-5)


def test_warpgroups_do_not_release_each_other():
    def body(ids, d, x):
        group = T.warpgroup_id([3])
        tile, sums = alloc("shared", (3, 8, 96), "float32"), alloc("shared", (3, 8), "float32")
        Tx.cta.copy(tile, x)
        sync()
        Tx.wg.mul(tile[group, :, :], tile[group, :, :], 2.0)
        Tx.wg.sum(sums[group, :], tile[group, :, :])
        Tx.wg.copy(d[group, :], sums[group, :])

    x, d = random((3, 8, 96), "float32"), np.zeros((3, 8), np.float32)
    run(body, d, x, threads=384, peer=False)
    np.testing.assert_allclose(d, 2 * x.sum(2), atol=1e-4)
