"""Maps, reductions and changes of layout on register tiles, against NumPy."""

import itertools

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import Layout
from tirx_mlir import builder as T
from tirx_mlir.builder import layouts, tile

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")

SHAPE = 128, 16
LAYOUTS = {
    "wgmma": layouts.wgmma_d,
    "rows": layouts.row_per_thread,
    # Every warp has all of the tile.
    "copies": layouts.mma_d,
    "columns": Layout([(16, 1), (8, 16, "tid_in_wg"), (16, 1, "tid_in_wg")]),
}


def run(body, x, result_shape, dtype=None):
    """Two of three warpgroups each take one matrix of `x`."""
    y = np.zeros((2, *result_shape), dtype or x.dtype)

    @T.function
    def kernel(x: T.tensor(x.shape, x.dtype.name), y: T.tensor(y.shape, y.dtype.name)):
        with T.kernel():
            group = T.thread_id(384) // 128 - 1
            with T.if_(group >= 0):
                body(x[group, :, :], y[group, :, :])

    tirx_mlir.compile(kernel, arch="sm_90a").simulate(x, y)
    return y


def draw(dtype, shape=SHAPE):
    return np.random.default_rng(0).integers(-99, 99, (2, *shape)).astype(dtype)


def load(region, layout):
    held = T.alloc(region.shape[1:], region.type.dtype, layout=layout)
    tile.copy(held, region, scope="warpgroup")
    return held


@pytest.mark.parametrize(
    ("first", "second", "dtype"),
    [
        (*pair, dtype)
        for pair, dtype in zip(
            itertools.permutations(LAYOUTS, 2),
            itertools.cycle(["float16", "int8", "float32", "int64", "float16"]),
        )
    ],
)
def test_a_copy_changes_the_layout(first, second, dtype):
    def body(source, result):
        held, moved = load(source, LAYOUTS[first]), T.alloc(SHAPE, dtype, layout=LAYOUTS[second])
        # Each trip uses the same shared memory.
        for _ in T.range(2):
            tile.copy(moved, held, scope="warpgroup")
            tile.copy(held, moved, scope="warpgroup")
        tile.copy(result, moved, scope="warpgroup")

    x = draw(dtype)
    np.testing.assert_array_equal(run(body, x, SHAPE), x)


@pytest.mark.parametrize("name", ["sum", "max", "min"])
@pytest.mark.parametrize(("layout", "axis"), [("wgmma", 0), ("wgmma", 1), ("rows", 0)])
def test_a_reduction_reaches_every_thread(layout, axis, name):
    shape = tuple(1 if index == axis else size for index, size in enumerate(SHAPE))

    def body(source, result):
        held = load(source, LAYOUTS[layout])
        reduced = T.alloc(shape, "float32", layout=LAYOUTS[layout])
        tile.fill(reduced, 95.0)
        getattr(tile, name)(reduced, held, axes=axis, accumulate=True, scope="warpgroup")
        tile.sub(held, held, reduced)
        tile.copy(result, held, scope="warpgroup")

    x = draw("float32")
    expected = x - getattr(x, name)(axis + 1, keepdims=True, initial=95)
    np.testing.assert_array_equal(run(body, x, SHAPE), expected)


def test_warpgroups_with_different_roles_keep_apart():
    def body(source, result):
        held = load(source, layouts.wgmma_d)
        reduced = T.alloc((1, 16), "float32", layout=layouts.wgmma_d)
        if T.cuda.thread_rank() < 256:
            tile.sum(reduced, held, axes=0, scope="warpgroup")
        else:
            tile.max(reduced, held, axes=0, scope="warpgroup")
        tile.copy(result, reduced, scope="warpgroup")

    x = draw("float32")
    np.testing.assert_array_equal(run(body, x, (1, 16))[:, 0], [x[0].sum(0), x[1].max(0)])


@pytest.mark.parametrize("count", [3, 96])
def test_any_number_of_threads_reduces_to_one_number(count):
    @T.function
    def kernel(x: T.tensor(2 * count, "int32"), y: T.tensor(96, "int32")):
        with T.kernel():
            thread = T.thread_id(96)
            held = T.alloc(2 * count, "int32", layout=Layout([(count, 1, "tx"), (2, 1)]))
            total = T.alloc(1, "int32")
            tile.fill(held, 1000)
            tile.copy(held, x, scope="cta")
            tile.sum(total, held, scope="cta")
            y[thread] = total[0]

    x, y = np.arange(2 * count, dtype="int32") ** 2, np.zeros(96, "int32")
    tirx_mlir.compile(kernel, arch="sm_90a").simulate(x, y)
    assert (y == x.sum()).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_map_sees_elements_and_coordinates(layout):
    def body(source, result):
        held = load(source, LAYOUTS[layout])
        mapped = T.alloc(SHAPE, "float32", layout=LAYOUTS[layout])
        tile.map(mapped, held, body=lambda x, i, j: x + 0.5 * i if 8 * j <= i else -j)
        tile.copy(result, mapped, scope="warpgroup")

    x, (i, j) = draw("int16"), np.indices(SHAPE)
    expected = np.where(8 * j <= i, x + 0.5 * i, -j)
    np.testing.assert_array_equal(run(body, x, SHAPE, "float32"), expected)


def test_a_map_broadcasts_rows_and_columns():
    def clamp(x, low, high):
        if x < low:
            return low
        return T.min(x, high)

    def body(source, result):
        held = load(source, layouts.wgmma_d)
        low, high = (
            T.alloc(shape, "float32", layout=layouts.wgmma_d) for shape in [(128, 1), (1, 16)]
        )
        tile.map(low, body=lambda i, j: i - 99)
        tile.map(high, body=lambda i, j: 5 * j)
        tile.map(held, held, low, high, body=clamp)
        tile.copy(result, held, scope="warpgroup")

    x, (i, j) = draw("float32"), np.indices(SHAPE)
    expected = np.where(x < i - 99, i - 99, np.minimum(x, 5 * j))
    np.testing.assert_array_equal(run(body, x, SHAPE), expected)


def test_a_map_of_memory_may_load():
    def body(source, result):
        table = T.alloc(4, "float32")
        for index in range(4):
            table[index] = 10**index
        tile.map(result, source, body=lambda x, _, i, j: x + table[(i + j) % 4], scope="warpgroup")

    x, (i, j) = draw("float32"), np.indices(SHAPE)
    np.testing.assert_array_equal(run(body, x, SHAPE), x + 10.0 ** ((i + j) % 4))


def test_coordinates_where_a_layout_cuts_across_the_rows():
    def body(_, result):
        held = T.alloc((4, 6), "int32", layout=Layout([(6, 1, "laneid"), (4, 1)]))
        tile.map(held, body=lambda i, j: 10 * i + j)
        with T.if_(T.cuda.thread_rank() % 128 < 32):
            tile.copy(result, held, scope="warp")

    i, j = np.indices((4, 6))
    assert (run(body, draw("int32"), (4, 6)) == 10 * i + j).all()


@pytest.mark.parametrize("transposes", [False, True])
def test_the_layouts_of_mma(transposes):
    def body(source, result):
        shared = T.alloc((2, 32, 32), "float16", "shared", layout=layouts.swizzled)
        own = shared[T.cuda.thread_rank() // 128 - 1, :, :]
        with T.if_(T.cuda.thread_rank() % 128 < 32):
            tile.copy(own, source, scope="warp")
            T.cuda.warp_sync()
            a = T.alloc((32, 32), "float16", layout=layouts.mma_a)
            b = T.alloc((32, 32), "float16", layout=layouts.mma_a if transposes else layouts.mma_b)
            d = T.alloc((32, 32), "float32", layout=layouts.mma_d)
            for operand in a, b:
                tile.copy(operand, own, scope="warp", variant="ldstmatrix")
            tile.gemm(d, a, b, d, beta=0, transpose_b=transposes, scope="warp")
            tile.copy(result, d, scope="warp")

    x = draw("float16", (32, 32))
    wide = x.astype("float32")
    expected = wide @ (wide.swapaxes(1, 2) if transposes else wide)
    np.testing.assert_array_equal(run(body, x, (32, 32), "float32"), expected)
