"""mma, wgmma and tcgen05, and the copies of tensor memory."""

import ml_dtypes
import numpy as np
import pytest
from test_copy import by_index, fragments, holders
from tile_kernels import alloc, do, fence_proxy, mbarrier, random, run, sync, when
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx
from tvm.tirx.cuda.tile_primitive.gemm_async.tcgen05 import sf_smem_layout, sf_tmem_layout
from tvm.tirx.cuda.tile_primitive.tma_utils import mma_shared_layout
from tvm.tirx.layout import (
    R,
    S,
    TCol,
    TileLayout,
    TLane,
    laneid,
    tcgen05_atom_layout,
    tmem_datapath_layout,
    wg_local_layout,
    wid_in_wg,
)
from tvm.tirx.script import builder

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")


def product(a, b):
    return a.astype(np.float64) @ b.astype(np.float64).T


@pytest.mark.parametrize(("alpha", "beta"), [(1.0, 0.0), (1.0, 1.0), (0.5, -2.0)])
@pytest.mark.parametrize(
    ("dtype", "k", "turns_a", "turns_b"),
    [("float16", 32, False, True), ("bfloat16", 8, False, False), ("float16", 16, True, True)],
)
def test_mma(dtype, k, turns_a, turns_b, alpha, beta):
    def body(ids, a, b, c):
        tiles = []
        for source, transposed in [(a, turns_a), (b, not turns_b), (c, False)]:
            shape = [int(size) for size in source.shape]
            tiles.append(alloc("local", shape, source.dtype, fragments(*shape, transposed)))
            Tx.warp.copy(tiles[-1], source)
        Tx.warp.gemm(tiles[2], *tiles, turns_a, turns_b, alpha, beta)
        Tx.warp.copy(c, tiles[2])

    a, b, c = random((32, k), dtype), random((24, k), dtype), random((32, 24), "float32")
    expected = alpha * product(a, b) + beta * c
    operands = a.T.copy() if turns_a else a, b if turns_b else b.T.copy()
    ptx = run(body, *operands, c, arch="sm_80", peer=alpha == 1, rtol=1e-5)
    np.testing.assert_allclose(c, expected, atol=1e-4)
    assert f"m16n8k{min(k, 16)}" in ptx


def staged(ids, source, swizzle):
    shape = [int(size) for size in source.shape]
    tile = alloc("shared", shape, source.dtype, mma_shared_layout(source.dtype, swizzle, shape))
    by_index(ids, tile, source)
    return tile


def warpgroup_fragment(rows, columns, run=2):
    extents = (rows // 64, 4, 2, 8, columns // (4 * run), 4, run)
    strides = (columns // 2, 1 @ wid_in_wg, run, 4 @ laneid, 2 * run, 1 @ laneid, 1)
    return TileLayout(S[extents:strides])


OPERANDS = [
    ("float16", 3, False, False),
    ("bfloat16", 2, True, False),
    ("float16", 1, False, True),
    ("bfloat16", 3, True, True),
    ("float16", 0, False, False),
    ("float8_e4m3fn", 2, False, False),
    ("float32", 3, False, False),
]


def operands(dtype, m, n, turns_a, turns_b):
    """Only the second half of K is multiplied."""
    a, b = random((m, 128 if dtype != "float32" else 64), dtype), None
    b = random((n, a.shape[1]), dtype, 1)
    if dtype == "float32":
        a, b = (x.astype(ml_dtypes.bfloat16).astype(np.float32) for x in (a, b))
    half = np.s_[:, a.shape[1] // 2 : a.shape[1]]
    regions = [half[::-1] if turns else half for turns in (turns_a, turns_b)]
    arrays = [x.T.copy() if turns else x for x, turns in [(a, turns_a), (b, turns_b)]]
    options = {"transA": turns_a, "transB": turns_b} | (
        {"is_AB_tf32": True} if dtype == "float32" else {}
    )
    return arrays, regions, options, product(a[half], b[half])


@pytest.mark.parametrize(
    ("dtype", "swizzle", "turns_a", "turns_b", "a_in_registers"),
    [(*case, False) for case in OPERANDS] + [(*OPERANDS[n], True) for n in (2, 5, 6)],
)
def test_wgmma(dtype, swizzle, turns_a, turns_b, a_in_registers):
    arrays, regions, options, expected = operands(dtype, 128, 64, turns_a, turns_b)

    def body(ids, a, b, c):
        left, right = (
            staged(ids, x, swizzle)[part] for x, part in zip((a, b), regions, strict=True)
        )
        if a_in_registers:
            shape = (128, arrays[0].shape[1] // 2)
            left = alloc("local", shape, dtype, warpgroup_fragment(*shape, 4 // arrays[0].itemsize))
            Tx.wg.copy(left, a[regions[0]])
        sums = alloc("local", (128, 64), "float32", warpgroup_fragment(128, 64))
        for accumulates in (False, True):
            Tx.wg.gemm_async(sums, left, right, accum=accumulates, **options)
        do(T.ptx.wgmma.commit_group.sync.aligned(), T.ptx.wgmma.wait_group.sync.aligned(0))
        Tx.wg.copy(c, sums)

    c = np.zeros((128, 64), np.float32)
    run(body, *arrays, c, threads=128, arch="sm_90a", peer=False)
    np.testing.assert_allclose(c, 2 * expected, atol=1e-3)


def reserve(ids, group=1):
    """All of tensor memory, which therefore starts at 0."""
    slot = T.alloc_buffer((1,), "uint32", scope="shared").ptr_to([0])
    with when(ids.thread < 32):
        do(
            T.ptx[f"tcgen05.alloc.cta_group::{group}.sync.aligned.shared::cta.b32"](
                slot, T.uint32(512)
            )
        )
    sync()


def release(ids, group=1):
    do(T.cuda.cluster_sync() if group == 2 else T.cuda.cta_sync())
    with when(ids.thread < 32):
        do(
            T.ptx[f"tcgen05.dealloc.cta_group::{group}.sync.aligned.b32"](
                T.uint32(0), T.uint32(512)
            )
        )


def cells(shape, dtype, layout=None, column=0):
    layout = layout or TileLayout(S[shape : (1 @ TLane, 1 @ TCol)])
    return T.decl_buffer(shape, dtype, scope="tmem", allocated_addr=column, layout=layout)


def complete(ids, start, group=1):
    """Has one thread call `start`, and all wait for the tensor core."""
    bar = mbarrier(ids)
    commit = f"tcgen05.commit.cta_group::{group}.mbarrier::arrive::one.shared::cluster"
    if group == 2:
        do(T.cuda.cluster_sync())
    with when(ids.thread + ids.cta == 0):
        start()
        do(
            T.ptx[f"{commit}.b64"](bar)
            if group == 1
            else T.ptx[f"{commit}.multicast::cluster.b64"](bar, T.uint16(3))
        )
    do(T.cuda.mbarrier_wait(bar, 0))


def move_rows(memory, tensor, loads):
    """Copies through a row in each thread."""
    shape = [int(part.extent) for part in memory.region][-2:]
    own = alloc("local", shape, memory.source.dtype, wg_local_layout(shape[1]))
    if loads:
        Tx.wg.copy_async(own, tensor)
        do(T.ptx.tcgen05.wait__ld.sync.aligned())
        Tx.wg.copy(memory, own)
    else:
        Tx.wg.copy(own, memory)
        Tx.wg.copy_async(tensor, own)
        do(T.ptx.tcgen05.wait__st.sync.aligned())
    sync()


@pytest.mark.parametrize("loads", [True, False])
@pytest.mark.parametrize(("rows", "upper"), [(128, 0), (64, 0), (64, 1)])
@pytest.mark.parametrize(
    ("shape", "dtype"), [("16x64b", "float32"), ("16x128b", "float16"), ("16x256b", "float32")]
)
def test_fragments_of_tensor_memory(shape, dtype, rows, upper, loads):
    layout = tcgen05_atom_layout(shape, (rows, 32), dtype)

    def body(ids, whole, part):
        reserve(ids)
        everything, own = cells((128, 64), dtype), alloc("local", (rows, 32), dtype, layout)
        window = everything
        if rows == 64:
            window = cells((64, 64), dtype, tmem_datapath_layout("F", 64, 64, sub_slab=upper))
        move_rows(whole[:, :], everything, loads=False)
        if loads:
            Tx.wg.copy_async(own, window[:, 32:64])
            do(T.ptx.tcgen05.wait__ld.sync.aligned())
            Tx.wg.copy(part, own)
        else:
            Tx.wg.copy(own, part)
            Tx.wg.copy_async(window[:, 32:64], own)
            do(T.ptx.tcgen05.wait__st.sync.aligned())
        move_rows(whole[:, :], everything, loads=True)
        release(ids)

    whole, part = random((128, 64), dtype), random((rows, 32), dtype)
    assert shape in run(body, whole, part, threads=128)
    lanes = [lane for lane in range(128) if rows == 128 or lane // 16 % 2 == upper]
    np.testing.assert_array_equal(whole[lanes, 32:], part)


def test_a_thread_holds_the_row_of_its_lane():
    layout = wg_local_layout(8)

    def body(ids, x, dump):
        reserve(ids)
        tensor, own = cells((128, 8), "int32"), alloc("local", (128, 8), "int32", layout)
        Tx.wg.copy(own, x)
        Tx.wg.copy_async(tensor, own)
        do(T.ptx.tcgen05.wait__st.sync.aligned())
        words = alloc("local", (8,), "int32")
        do(
            T.ptx["tcgen05.ld.sync.aligned.32x32b.x8.b32"](
                *(words[n] for n in range(8)), T.uint32(0)
            )
        )
        do(T.ptx.tcgen05.wait__ld.sync.aligned())
        Tx.copy(dump[ids.thread, :], words)
        release(ids)

    x, dump = random((128, 8), "int32"), np.zeros((128, 8), np.int32)
    run(body, x, dump, threads=128)
    np.testing.assert_array_equal(dump[holders(layout, (128, 8), "tid_in_wg")], x)


CP_SHAPES = {
    "128x256b": (128, S[(128, 64) : (1 @ TLane, 1 @ TCol)], lambda lane: lane),
    "128x128b": (128, S[(128, 64) : (1 @ TLane, 1 @ TCol)], lambda lane: lane),
    "64x128b.warpx2::02_13": (
        *(64, S[(64, 64) : (1 @ TLane, 1 @ TCol)] + R[2 : 64 @ TLane]),
        lambda lane: lane % 64,
    ),
    "64x128b.warpx2::01_23": (
        *(64, S[(2, 32, 64) : (64 @ TLane, 1 @ TLane, 1 @ TCol)] + R[2 : 32 @ TLane]),
        lambda lane: lane // 64 * 32 + lane % 32,
    ),
    "32x128b.warpx4": (
        32,
        S[(32, 64) : (1 @ TLane, 1 @ TCol)] + R[4 : 32 @ TLane],
        lambda lane: lane % 32,
    ),
    "4x256b": (16, S[(4, 4, 64) : (1 @ TLane, 32 @ TLane, 1 @ TCol)], None),
}


@pytest.mark.parametrize("swizzle", [0, 1, 3])
@pytest.mark.parametrize("shape", CP_SHAPES)
def test_from_shared_to_tensor_memory(shape, swizzle):
    rows, layout, row_of = CP_SHAPES[shape]
    options = {"shape": shape} if shape == "128x128b" else {}

    def body(ids, x, y):
        reserve(ids)
        tile, tensor = staged(ids, x, swizzle), cells((rows, 64), "float16", TileLayout(layout))
        if not row_of:
            # The copy leaves most lanes alone.
            move_rows(y[:, :], cells((128, 64), "float16"), loads=False)
        complete(ids, lambda: Tx.copy_async(tensor, tile[:, 64:128], **options))
        move_rows(y[:, :], cells((128, 64), "float16"), loads=True)
        release(ids)

    x, y = random((rows, 128), "float16"), np.zeros((128, 64), np.float16)
    assert shape in run(body, x, y, threads=128, peer=row_of is not None)
    if row_of:
        np.testing.assert_array_equal(y, x[row_of(np.arange(128)), 64:])
    else:
        np.testing.assert_array_equal(y[np.arange(16) // 4 + np.arange(16) % 4 * 32], x[:, 64:])


@pytest.mark.parametrize(
    ("dtype", "swizzle", "turns_a", "turns_b", "form"),
    [(*case, "plain") for case in OPERANDS]
    + [(*OPERANDS[0], form) for form in ("a in tensor memory", "64 rows", "stationary", "parts")],
)
def test_tcgen05(dtype, swizzle, turns_a, turns_b, form):
    m = 64 if form in ("64 rows", "stationary") else 128
    arrays, regions, options, expected = operands(dtype, m, 64, turns_a, turns_b)
    path = {"64 rows": "F", "stationary": "E"}.get(form, "D")
    options |= {"mma_m": 128, "mma_n": 32} if form == "parts" else {}
    width = 32 if form == "stationary" else 64

    def body(ids, a, b, c):
        reserve(ids)
        left, right = (
            staged(ids, x, swizzle)[part] for x, part in zip((a, b), regions, strict=True)
        )
        if form == "a in tensor memory":
            left = cells((128, 64), dtype, column=256)
            move_rows(a[regions[0]], left, loads=False)
        sums = cells((m, 64), "float32", tmem_datapath_layout(path, m, 64), column=32)
        move_rows(c[:, :], cells((128, width), "float32", column=32), loads=False)
        complete(
            ids,
            lambda: [Tx.gemm_async(sums, left, right, accum=n, **options) for n in (False, True)],
        )
        move_rows(c[:, :], cells((128, width), "float32", column=32), loads=True)
        release(ids)

    c = np.zeros((128, width), np.float32)
    run(body, *arrays, c, threads=128)
    result = {"F": c[np.arange(128) % 32 < 16], "E": np.hstack(np.split(c, 2)), "D": c}[path]
    np.testing.assert_allclose(result, 2 * expected, atol=1e-3)


def test_a_pair_of_ctas():
    def body(ids, a, b, c):
        reserve(ids, 2)
        left, right = (
            alloc("shared", (rows, 64), "float16", mma_shared_layout("float16", 3, (rows, 64)))
            for rows in (128, 32)
        )
        Tx.cta.copy(left, a[ids.cta, :, :])
        Tx.cta.copy(right, b[ids.cta, :, :])
        fence_proxy()
        sums = cells((128, 64), "float32")
        complete(ids, lambda: Tx.gemm_async(sums, left, right, cta_group=2), 2)
        move_rows(c[ids.cta, :, :], sums, loads=True)
        release(ids, 2)

    a, b = random((2, 128, 64), "float16"), random((2, 32, 64), "float16")
    c = np.zeros((2, 128, 64), np.float32)
    run(body, a, b, c, threads=128, ctas=2)
    np.testing.assert_allclose(c, product(a, b.reshape(64, 64)), atol=1e-3)


@pytest.mark.parametrize(
    ("dtype", "scale", "block"),
    [
        ("float8_e4m3fn", "float8_e8m0fnu", 32),
        ("float4_e2m1fn", "float8_e8m0fnu", 32),
        ("float4_e2m1fn", "float8_e4m3fn", 16),
    ],
)
def test_block_scaling(dtype, scale, block):
    is_packed = dtype == "float4_e2m1fn"
    k = 256 if is_packed else 128
    count, per_step = k // block, (64 if is_packed else 32) // block
    rng = np.random.default_rng(0)
    values = [random((128, k), dtype, seed) for seed in range(2)]
    factors = [
        (2.0 ** rng.integers(-2, 3, (128, count))).astype(getattr(ml_dtypes, scale)) for _ in values
    ]

    def body(ids, a, b, scales_a, scales_b, c):
        reserve(ids)
        tiles, scales, copies = [], [], []
        for n, (matrix, source) in enumerate([(a, scales_a), (b, scales_b)]):
            layout = mma_shared_layout(dtype, 3, (128, k))
            tiles.append(
                T.decl_buffer(
                    (128, k), dtype, staged(ids, matrix, 3).data, scope="shared", layout=layout
                )
            )
            held = alloc("shared", (128, count), scale, sf_smem_layout(128, count, 4))
            by_index(ids, held, source)
            copies.append(
                (cells((128, count), scale, sf_tmem_layout(128, count, 4), 256 + 32 * n), held)
            )
            scales.append(
                cells((128, count), scale, sf_tmem_layout(128, count, per_step), 256 + 32 * n)
            )
        sums = cells((128, 128), "float32")

        def start():
            for to, source in copies:
                Tx.copy_async(to, source)
            Tx.gemm_async(sums, *tiles, *scales)

        complete(ids, start)
        move_rows(c[:, :], sums, loads=True)
        release(ids)

    raw = [x.view(np.uint8) for x in values]
    raw = [x[:, ::2] | x[:, 1::2] << 4 if is_packed else x for x in raw]
    c = np.zeros((128, 128), np.float32)
    assert "block_scale" in run(body, *raw, *factors, c, threads=128)
    scaled = (
        x.astype(float) * s.astype(float).repeat(block, 1)
        for x, s in zip(values, factors, strict=True)
    )
    np.testing.assert_allclose(c, product(*scaled), atol=1e-2)


def test_the_address_of_tensor_memory_is_read_at_each_use():
    def body(ids, x, y):
        reserve(ids)
        column = T.alloc_buffer((1,), "uint32", scope="local")
        moving = cells((128, 8), "int32", column=T.Cast("uint32", column[0]))
        builder.buffer_store(column, T.uint32(64), [0])
        move_rows(x[:, :], moving, loads=False)
        move_rows(y[:, :], cells((128, 8), "int32", column=64), loads=True)
        release(ids)

    x, y = random((128, 8), "int32"), np.zeros((128, 8), np.int32)
    run(body, x, y, threads=128, peer=False)
    np.testing.assert_array_equal(y, x)
