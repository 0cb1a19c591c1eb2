"""The corners of what TVM compiles for CUDA, by their values."""

import importlib

import library
import numpy as np
import peer
import pytest
import tirx_mlir
import tvm
from tirx_mlir.tvm_compat import install
from tvm.script import tirx as T

TARGET = tvm.target.Target({"kind": "cuda", "arch": "sm_100a"})


def run(function, *arguments, arch="sm_90a"):
    tirx_mlir.compile(function, arch=arch).simulate(*arguments)
    return arguments[-1]


def run_with_tvm(function, *arguments):
    copies = [array.copy() for array in arguments]
    peer.simulate_nvrtc(library.Function(tvm.ir.save_json(function), {}), "sm_90a", copies)
    return copies[-1]


def test_loops_bound_to_a_cluster():
    @T.prim_func
    def ranks(out: T.Buffer((4, 2), "int32")):
        T.device_entry()
        for x in T.thread_binding(2, thread="clusterCtaIdx.x"):
            for y in T.thread_binding(2, thread="clusterCtaIdx.y"):
                for i in T.thread_binding(4, thread="blockIdx.x"):
                    for j in T.thread_binding(2, thread="blockIdx.y"):
                        for t in T.thread_binding(32, thread="threadIdx.x"):
                            if t == 0:
                                out[i, j] = x + 10 * y

    assert run(ranks, np.full((4, 2), -1, "i")).tolist() == [[0, 10], [1, 11]] * 2


def test_the_offset_of_an_element():
    @T.prim_func
    def offsets(out: T.Buffer((8,), "int32")):
        T.device_entry()
        t = T.thread_id([8])
        tile = T.alloc_shared((4, 8), "float32", layout=T.TileLayout(T.S[(4, 8) : (1, 4)]))
        out[t] = tile.elem_offset_of([2, t])

    np.testing.assert_array_equal(run(offsets, np.zeros(8, "i")), 2 + 4 * np.arange(8))


def test_printing_a_tensor(capfd):
    @T.prim_func
    def show(x: T.Buffer((4,), "float32"), y: T.Buffer((2, 2), "int8")):
        T.device_entry()
        T.thread_id([4])
        T.print_buffer(x.data, "float32", False, False, 1, 4)
        T.print_buffer(y.data, "int8", False, False, 2, 2, 2)

    run(show, np.arange(4, dtype="f"), np.array([[1, -2], [3, 4]], "b"))
    assert capfd.readouterr().out.splitlines() == [
        "(x, shape=(4), dtype=float32):",
        "[0.000000 1.000000 2.000000 3.000000]",
        "(y, shape=(2,2), dtype=int8):",
        "[[1 -2]",
        " [3 4]]",
    ]


@T.prim_func
def count(out: T.Buffer((32,), "int32")):
    T.device_entry()
    T.cta_id([1])
    t = T.thread_id([32])
    out[t] = t


def test_the_source_of_a_switched_build_is_ptx():
    with install():
        built = tvm.compile(count, target=TARGET, tir_pipeline="tirx").mod
    assert ".entry count_kernel" in built.imports[0].inspect_source()
    assert "STG" in built.imports[0].inspect_source("sass")
    with pytest.raises(tirx_mlir.Error, match="no source in the format 'cuda'"):
        built.imports[0].inspect_source("cuda")


def test_the_switch_takes_a_function_after_lower_tirx():
    with TARGET, install():
        lowered = tvm.tirx.transform.LowerTIRx()(tvm.IRModule({"main": count}))
        kernel = tvm.compile(lowered, target=TARGET, tir_pipeline="tirx").mod.kernel
    out = np.zeros(32, "i")
    kernel.simulate(out)
    np.testing.assert_array_equal(out, np.arange(32))


@pytest.mark.parametrize(
    ("name", "compute"),
    [("hexp", np.exp), ("hsin", np.sin), ("hcos", np.cos), ("htanh", np.tanh), ("__habs", np.abs)],
)
def test_a_function_of_half_precision(name, compute):
    @T.prim_func
    def apply(x: T.Buffer((64,), "float16"), y: T.Buffer((64,), "float16")):
        T.device_entry()
        t = T.thread_id([64])
        y[t] = T.call_pure_extern("float16", name, x[t])

    x = np.linspace(-4, 4, 64).astype("e")
    np.testing.assert_array_equal(run(apply, x, x * 0), compute(x.astype("d")).astype("e"))


def test_every_reciprocal_of_half_precision_is_rounded_right():
    @T.prim_func
    def invert(x: T.Buffer((64, 1024), "float16")):
        T.device_entry()
        b = T.cta_id([64])
        t = T.thread_id([1024])
        x[b, t] = T.float16(1) / x[b, t]

    x = np.arange(1 << 16, dtype="H").view("e").reshape(64, 1024)
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(run(invert, x.copy()), (1 / x.astype("d")).astype("e"))


def test_a_dot_product_of_bytes():
    @T.prim_func
    def dot(x: T.Buffer((2, 128), "int8"), y: T.Buffer((32,), "int32")):
        T.device_entry()
        t = T.thread_id([32])
        at = T.meta_var(T.ramp(4 * t, 1, 4))
        y[t] = T.dp4a(x[0, at], x[1, at], t)

    x = np.random.default_rng(0).integers(-128, 128, (2, 128), "b")
    expected = (x[0].astype("i") * x[1]).reshape(32, 4).sum(1) + np.arange(32)
    np.testing.assert_array_equal(run(dot, x, np.zeros(32, "i")), expected)


def test_masked_accesses_and_parts_of_vectors():
    @T.prim_func
    def swap_pairs(x: T.Buffer((10,), "int32"), y: T.Buffer((11,), "int32")):
        T.device_entry()
        t = T.thread_id([3])
        at = T.meta_var(T.ramp(4 * t, 1, 4))
        v: T.let = T.masked_load("int32x4", x, at, T.get_active_lane_mask("uint1x4", 4 * t, 10))
        high: T.let = T.vectorhigh("int32x2", v)
        swapped: T.let = T.vectorcombine("int32x4", high, T.vectorlow("int32x2", v))
        T.masked_store(y, swapped, at, T.get_active_lane_mask("uint1x4", 4 * t, 11))

    got = run(swap_pairs, np.arange(1, 11, dtype="i"), np.full(11, -1, "i"))
    assert got.tolist() == [3, 4, 1, 2, 7, 8, 5, 6, 0, 0, 9]


def test_the_legacy_forms_of_ldmatrix_and_mma():
    @T.prim_func
    def product(x: T.Buffer((384,), "float16"), out: T.Buffer((32, 4), "float32")):
        T.device_entry()
        T.cta_id([1])
        t = T.thread_id([32])
        staged = T.alloc_shared((384,), "float16", align=16)
        a = T.alloc_local((8,), "float16")
        b = T.alloc_local((4,), "float16")
        c = T.alloc_local((4,), "float32")
        for i in range(12):
            staged[i * 32 + t] = x[i * 32 + t]
        T.cuda.warp_sync()
        T.ptx_legacy.ldmatrix(False, 4, ".b16", a.data, 0, staged.data, t * 8, dtype="float16")
        T.ptx_legacy.ldmatrix(
            True, 2, ".b16", b.data, 0, staged.data, 256 + t % 16 * 8, dtype="float16"
        )
        for i in range(4):
            c[i] = 1.0
        T.ptx_legacy.mma(
            *("m16n8k16", "row", "col", "fp16", "fp16", "fp32"),
            *(a.data, 0, b.data, 0, c.data, 0, False),
            dtype="float32",
        )
        for i in range(4):
            out[t, i] = c[i]

    arguments = np.random.default_rng(0).integers(-4, 5, 384).astype("e"), np.zeros((32, 4), "f")
    expected = run_with_tvm(product, *arguments)
    assert len(np.unique(expected)) > 20
    np.testing.assert_array_equal(run(product, *arguments), expected)


@pytest.mark.sweep
def test_the_legacy_fill_and_store_of_an_accumulator():
    # It is slow, but registers the map of lanes that TVM's code generator asks for.
    importlib.import_module("tvm.s_tir.tensor_intrin.cuda")

    @T.prim_func
    def scatter(out: T.Buffer((16, 24), "float32")):
        T.device_entry()
        T.cta_id([1])
        t = T.thread_id([32])
        c = T.alloc_local((8,), "float32")
        for i in range(8):
            c[i] = T.float32(t * 8 + i)
        T.cuda.mma_fill_legacy(2, c.data, 3, dtype="float32")
        T.cuda.mma_store_legacy(16, 16, out.data, c.data, 0, 24, dtype="float32")

    out = np.full((16, 24), -1, "f")
    expected = run_with_tvm(scatter, out)
    assert (expected == 0).sum() == 2 * 32 + 1
    np.testing.assert_array_equal(run(scatter, out), expected)


@pytest.mark.parametrize(("dtype", "k"), [("int4", 32), ("uint4", 32), ("int1", 128)])
def test_wmma_on_less_than_a_byte(dtype, k):
    multiply = T.tvm_bmma_sync if dtype == "int1" else T.tvm_mma_sync

    @T.prim_func
    def product(
        A: T.Buffer((128,), "uint8"), B: T.Buffer((128,), "uint8"), C: T.Buffer(64, "int32")
    ):
        with T.launch_thread("threadIdx.x", 32):
            a = T.alloc_buffer((8 * k,), dtype, scope="wmma.matrix_a")
            b = T.alloc_buffer((8 * k,), dtype, scope="wmma.matrix_b")
            c = T.alloc_buffer((64,), "int32", scope="wmma.accumulator")
            T.tvm_load_matrix_sync(c.data, 8, 8, k, 0, C.data, 8, "row_major")
            T.tvm_load_matrix_sync(a.data, 8, 8, k, 0, A.data, k, "row_major")
            T.tvm_load_matrix_sync(b.data, 8, 8, k, 0, B.data, k, "col_major")
            multiply(c.data, 0, a.data, 0, b.data, 0, c.data, 0)
            T.tvm_store_matrix_sync(c.data, 8, 8, k, 0, C.data, 8, "row_major")

    kernel = tirx_mlir.compile(product, arch="sm_80")
    assert ("BMMA.88128" if dtype == "int1" else "IMMA.8832") in kernel.sass
    packed, sums = (
        np.random.default_rng(0).integers(0, 256, (2, 128), "B"),
        np.arange(64, dtype="i"),
    )
    kernel.simulate(*packed, sums)
    bits = np.unpackbits(packed, bitorder="little").reshape(2, 8, k, -1)
    a, b = bits @ {"int4": [1, 2, 4, -8], "uint4": [1, 2, 4, 8], "int1": [1]}[dtype]
    expected = (a[:, None] ^ b).sum(axis=-1) if dtype == "int1" else a @ b.T
    np.testing.assert_array_equal(sums, np.arange(64) + expected.reshape(-1))
