"""Faults that similar compilers have shipped, by the values that they would give.

What shows only in the text of the PTX is in test/Target/pitfalls.mlir.
"""

import kernels
import ml_dtypes
import numpy as np
import pytest
import tirx_mlir
import tvm_ir
from tvm import tirx
from tvm.script import tirx as T

BF16 = ml_dtypes.bfloat16
SYNC = 'tirx.call intrinsic "cuda.cta_sync"() : () -> ()'


def run(function, *arguments, **options):
    if isinstance(function, str):
        function = tirx_mlir.parse(function)
    tirx_mlir.compile(function, arch="sm_100a", **options).simulate(*arguments)


def as_literals_and_loaded(build, dtype, *operands):
    """Both results, since the folder and the GPU must agree."""
    given = [np.atleast_1d(operand) for operand in operands]
    sources = [tirx.decl_buffer((1,), array.dtype.name) for array in given]
    literals = [tirx.const(array.item(), array.dtype.name) for array in given]
    names = [tirx.Var("x", array.dtype.name) for array in given]
    target, out = tirx.decl_buffer((2,), np.dtype(dtype).name), np.zeros(2, dtype)
    statements = [*map(tirx.Bind, names, literals), tirx.BufferStore(target, build(*names), [0])]
    statements.append(tirx.BufferStore(target, build(*(source[0] for source in sources)), [1]))
    run(tvm_ir.kernel([*sources, target], statements, threads=1), *given, out)
    return out


F = np.float32


@pytest.mark.parametrize(
    ("build", "operands", "expected"),
    [
        (tirx.round, [F(0.5)], F(0)),
        (tirx.round, [F(2.5)], F(2)),
        (tirx.max, [F("nan"), F(1)], F(1)),
        (tirx.max, [F(1), F("nan")], F(1)),
        (tirx.max, [F(-0.0), F(0)], F(0)),
        (tirx.max, [F(0), F(-0.0)], F(0)),
        (tirx.min, [F(0), F(-0.0)], F(-0.0)),
        (lambda x: x, [F(1 + 2**-23)], F(1 + 2**-23)),
        (lambda x: x, [np.float64(0.1 + 2**-55)], np.float64(0.1 + 2**-55)),
        (lambda x: x.astype("bfloat16"), [np.int32(259)], BF16(260)),
        (lambda x: x.astype("bfloat16"), [np.True_], BF16(1)),
        (lambda x: x.astype("int32"), [np.True_], np.int32(1)),
        (lambda x: x.astype("bool"), [F(0.5)], np.True_),
        (lambda x: x.astype("bool"), [F(2)], np.True_),
        (
            lambda x: x.astype("float8_e5m2").astype("float8_e4m3fn").astype("float32"),
            [F(5e4)],
            F(448),
        ),
        (
            lambda a, b: tirx.if_then_else(a < b, 1, 2),
            [np.uint32(2**31), np.uint32(1)],
            np.int32(2),
        ),
    ],
)
def test_scalar(build, operands, expected):
    out = as_literals_and_loaded(build, expected.dtype, *operands)
    assert out.tobytes() == expected.tobytes() * 2


def test_a_guard_on_a_remainder_stays():
    @T.prim_func
    def guarded(out: T.Buffer((32, 2), "int32"), n: T.int32, r: T.int32):
        T.device_entry()
        t = T.thread_id([32])
        if (t * n + r) % n < 3:
            out[t, 0] = 1
        if 8 * t + T.truncmod(r, 8) < 64:
            out[t, 1] = 1

    t = np.arange(32)
    for n, r in [(5, 4), (5, -3), (4, -7), (-4, 3)]:
        out = np.zeros((32, 2), np.int32)
        run(guarded, out, n, r)
        expected = [(t * n + r) % n < 3, 8 * t + np.fmod(r, 8) < 64]
        np.testing.assert_array_equal(out.T, expected)


def test_a_lazy_condition_is_computed_on_each_trip():
    @T.prim_func
    def search(a: T.Buffer((4,), "int32"), count: T.Buffer((1,), "int32")):
        T.device_entry()
        _ = T.thread_id([1])
        while T.if_then_else(count[0] < 4, a[count[0]], 0) > 0:
            count[0] = count[0] + 1

    count = np.zeros(1, np.int32)
    run(search, np.ones(4, np.int32), count)
    assert count[0] == 4


def test_only_a_binding_is_a_snapshot():
    a, bound = tirx.decl_buffer((3,), "int32"), tirx.Var("bound", "int32")
    shared = a[0] + 1
    statements = [tirx.Bind(bound, shared), tirx.BufferStore(a, shared, [0])]
    statements += [tirx.BufferStore(a, shared, [1]), tirx.BufferStore(a, bound, [2])]
    out = np.zeros(3, np.int32)
    run(tvm_ir.kernel([a], statements, threads=1), out)
    assert out.tolist() == [1, 2, 1]

    thread = tirx.Var("thread", "int32")
    shuffled = T.cuda._shfl_sync(T.uint32(0xFFFFFFFF), thread, 5, 32)

    def reuse(value, *before):
        store = tirx.IfThenElse(thread < 1, tirx.BufferStore(a, value, [0]), None)
        run(tvm_ir.kernel([a], [*before, store], 32, thread), out)

    reuse(bound, tirx.Bind(bound, shuffled))
    assert out[0] == 5
    with pytest.raises(tirx_mlir.Error, match="only the lanes 0x00000001 reach a shuffle"):
        reuse(shuffled)


def test_a_false_predicate_fills_or_keeps():
    body = """%s = tirx.alloc_tensor : !tirx.tensor<32xi32, shared>
        %to = tirx.address_of %s[%t] : !tirx.tensor<32xi32, shared>
        %from = tirx.address_of %p[%t] : !tirx.ptr<i32>
        %high = arith.cmpi sge, %t, %c16 : i32
        tirx_ptx.cp.async ca.shared.global(%to, %from, %c4, %high)
            : (!tirx.ptr<i32, shared>, !tirx.ptr<i32>, i32, i1) -> ()
        tirx_ptx.cp.async.wait_all()
        %copied = tirx.load %s[%t] : !tirx.tensor<32xi32, shared>
        tirx.store %copied, %filled[%t] : !tirx.ptr<i32>
        %loaded = tirx_ptx.ld global.b32(%from) if %high else %c7 : (!tirx.ptr<i32>) -> i32
        tirx.store %loaded, %kept[%t] : !tirx.ptr<i32>"""
    given, filled, kept = np.full((3, 32), 9, np.int32)
    parameters = "%p: !tirx.ptr<i32>, %filled: !tirx.ptr<i32>, %kept: !tirx.ptr<i32>"
    run(kernels.source(parameters, body), given, filled, kept)
    assert (filled.tolist(), kept.tolist()) == ([9] * 16 + [0] * 16, [7] * 16 + [9] * 16)


@pytest.mark.parametrize(
    ("remote", "error"),
    [
        ('tirx_ptx.mbarrier.arrive "shared::cluster.b64"(%there) : (i32) -> ()', None),
        ("tirx_ptx.mbarrier.arrive shared.b64(%there) : (i32) -> ()", "another CTA's|not an addr"),
        ("tirx_ptx.mbarrier.init shared.b64(%there, %c1) : (i32, i32) -> ()", "CTA's own shared"),
        ('tirx.call intrinsic "cuda.mbarrier_wait"(%there, %c0) : (i32, i32) -> ()', "CTA"),
    ],
)
def test_a_remote_barrier_needs_the_cluster_form(remote, error):
    body = f"""%s = tirx.alloc_tensor : !tirx.tensor<1xi64, shared>
        %data = tirx.data %s : !tirx.tensor<1xi64, shared>
        %here = tirx.call intrinsic "cuda.cvta_generic_to_shared"(%data)
            : (!tirx.ptr<i64, shared>) -> i32
        tirx_ptx.mbarrier.init shared.b64(%here, %c1) : (i32, i32) -> ()
        tirx.call intrinsic "cuda.cluster_sync"() : () -> ()
        %peer = arith.xori %rank, %c1 : i32
        %there = tirx_ptx.mapa "shared::cluster.u32"(%here, %peer) : (i32, i32) -> i32
        {remote}
        tirx.call intrinsic "cuda.mbarrier_wait"(%here, %c0) : (i32, i32) -> ()
        tirx.store %c1, %p[%b] : !tirx.ptr<i32>"""
    text = kernels.source("%p: !tirx.ptr<i32>", body, threads=1, blocks=2, cluster=2)
    done = np.zeros(2, np.int32)
    if error:
        with pytest.raises(tirx_mlir.Error, match=error):
            run(text, done)
    else:
        run(text, done)
    assert done.tolist() == [error is None] * 2


def test_the_upper_half_of_tensor_memory():
    body = f"""%s = tirx.alloc_tensor : !tirx.tensor<1xi32, shared>
        %data = tirx.data %s : !tirx.tensor<1xi32, shared>
        tirx_ptx.tcgen05.alloc "cta_group::1.sync.aligned.shared::cta.b32"(%data, %c32)
            : (!tirx.ptr<i32, shared>, i32) -> ()
        {SYNC}
        %base = tirx.load %s[%c0] : !tirx.tensor<1xi32, shared>
        %second = arith.addi %t, %c100 : i32
        tirx_ptx.tcgen05.st sync.aligned.32x32b.x2.b32(%base, %t, %second) : (i32, i32, i32) -> ()
        tirx_ptx.tcgen05.wait "wait::st.sync.aligned"()
        %upper = tirx.call intrinsic "cuda.get_tmem_addr"(%base, %c16, %c0) : (i32, i32, i32) -> i32
        %x = tirx_ptx.tcgen05.ld sync.aligned.16x64b.x1.b32(%upper) : (i32) -> i32
        tirx_ptx.tcgen05.wait "wait::ld.sync.aligned"()
        tirx_ptx.tcgen05.dealloc "cta_group::1.sync.aligned.b32"(%base, %c32) : (i32, i32) -> ()
        tirx.store %x, %p[%t] : !tirx.ptr<i32>"""
    out, t = np.zeros(32, np.int32), np.arange(32)
    run(kernels.source("%p: !tirx.ptr<i32>", body), out)
    np.testing.assert_array_equal(out, 16 + t // 4 + t % 2 * 8 + t // 2 % 2 * 100)


def test_a_pointer_keeps_its_type_space_and_offset():
    @T.prim_func
    def pointers(out: T.Buffer((2,), "float32")):
        T.device_entry()
        _ = T.thread_id([1])
        vectors = T.alloc_buffer((4,), "float32x4", scope="shared")
        vectors[2] = T.Cast("float32x4", T.Ramp(10, 1, 4))
        address: T.let = T.address_of(vectors[2])
        lanes = T.decl_buffer((4,), "float32", data=address, scope="shared")
        out[0] = lanes[3]
        T.ptx.ld.shared.f32(out[1], T.address_of(lanes[1]))

    out = np.zeros(2, np.float32)
    run(pointers, out)
    assert out.tolist() == [13, 11]


def test_sibling_loops_may_share_the_variable_of_a_views_offset():
    a, i = tirx.decl_buffer((8,), "int32"), tirx.Var("i", "int32")
    view = tirx.decl_buffer((1,), "int32", elem_offset=i * 2)
    body = [tirx.DeclBuffer(view, data=a.data), tirx.BufferStore(view, view[0] + i, [0])]
    loops = [
        tirx.For(i, first, 2, kind, tvm_ir.sequence(body))
        for first, kind in [(0, tirx.ForKind.UNROLLED), (2, tirx.ForKind.SERIAL)]
    ]
    out = np.zeros(8, np.int32)
    run(tvm_ir.kernel([a], loops, threads=1), out)
    assert out.tolist() == [0, 0, 1, 0, 2, 0, 3, 0]


def test_reductions_keep_their_groups_apart():
    body = """%x = tirx.load %p[%t] : !tirx.ptr<i32>
        %s = tirx.alloc_tensor : !tirx.tensor<4xi32, shared>
        %scratch = tirx.data %s : !tirx.tensor<4xi32, shared>
        %narrow = tirx.call intrinsic "cuda.warp_reduce" ["sum"](%x, %c8) : (i32, i32) -> i32
        %whole = tirx.call intrinsic "cuda.cta_reduce" ["sum"](%x, %c4, %scratch)
            : (i32, i32, !tirx.ptr<i32, shared>) -> i32
        tirx.store %narrow, %groups[%t] : !tirx.ptr<i32>
        tirx.store %whole, %total[%t] : !tirx.ptr<i32>"""
    given, groups, total = np.random.default_rng(0).integers(-999, 999, (3, 128), np.int32)
    parameters = "%p: !tirx.ptr<i32>, %groups: !tirx.ptr<i32>, %total: !tirx.ptr<i32>"
    run(kernels.source(parameters, body, threads=128), given, groups, total)
    np.testing.assert_array_equal(groups, given.reshape(-1, 8).sum(axis=1).repeat(8))
    assert (total == given.sum()).all()


def test_an_unused_cluster_id_and_a_pools_size_reach_the_launch():
    body = """%pool = tirx.alloc_tensor : !tirx.tensor<20000xi32, shared.dyn>
        tirx.store volatile %t, %pool[%c19999] : !tirx.tensor<20000xi32, shared.dyn>
        %size = tirx.call intrinsic "cuda.mov_sreg" ["cluster_nctarank"]() : () -> i32
        scf.for %i = %c0 to %n step %c1 : i32 {
          tirx_ptx.red global.add.u32(%p, %size) : (!tirx.ptr<i32>, i32) -> ()
        } {tirx.unroll_hint = 4}"""
    out = np.zeros(1, np.int32)
    run(kernels.source("%p: !tirx.ptr<i32>, %n: i32", body, threads=1, blocks=4, cluster=2), out, 7)
    assert out[0] == 4 * 2 * 7


def test_unusual_but_valid_accesses():
    @T.prim_func
    def unusual(
        a: T.Buffer((4,), "int8"), nibbles: T.Buffer((4,), "int8"), out: T.Buffer((2,), "int32")
    ):
        T.device_entry()
        _ = T.thread_id([1])
        T.ptx.ld.global_.s8(out[0], T.address_of(a[1]))
        source = T.decl_buffer((8,), "int4", data=a.data)
        target = T.decl_buffer((8,), "int4", data=nibbles.data)
        target[T.Ramp(4, 1, 2)] = source[T.Ramp(2, 1, 2)]

    nibbles, out = np.zeros(4, np.int8), np.zeros(2, np.int32)
    run(unusual, np.int8([1, -100, 3, 4]), nibbles, out)
    assert (out[0], nibbles.tolist()) == (-100, [0, 0, -100, 0])


@pytest.mark.parametrize("name", ["half", "ret", "WARP_SZ", "llvm.trap", "größe"])
def test_names_never_change_the_meaning(name):
    a, index = tirx.decl_buffer((3,), "int32", name), tirx.Var(name, "int32")
    loop = tirx.For(index, 0, 3, tirx.ForKind.SERIAL, tirx.BufferStore(a, index * 2, [index]))
    out = np.zeros(3, np.int32)
    run(tvm_ir.kernel([a], [loop], threads=1, name=name), out)
    assert out.tolist() == [0, 2, 4]


def test_a_barrier_between_branches_on_one_condition():
    body = f"""%s = tirx.alloc_tensor : !tirx.tensor<64xi32, shared>
        %low = arith.cmpi slt, %t, %n : i32
        %slot = arith.addi %t, %c32 : i32
        scf.if %low {{ tirx.store %slot, %s[%t] : !tirx.tensor<64xi32, shared> }}
        {SYNC}
        scf.if %low {{
          %mirror = arith.subi %c47, %t : i32
          %x = tirx.load %s[%mirror] : !tirx.tensor<64xi32, shared>
          tirx.store %x, %p[%t] : !tirx.ptr<i32>
        }}
        tirx_ptx.bar.warp.sync(%c-1) : (i32) -> ()"""
    out = np.zeros(48, np.int32)
    run(kernels.source("%p: !tirx.ptr<i32>, %n: i32", body, threads=64), out, 48)
    assert out.tolist() == list(range(79, 31, -1))


def test_a_load_stays_behind_a_wait():
    """Block 1 writes what block 0 has read once, and reads again after the wait."""
    body = """%before = tirx.load %p[%c0] : !tirx.ptr<i32>
        tirx.call intrinsic "cuda.cluster_sync"() : () -> ()
        %writes = arith.cmpi eq, %b, %c1 : i32
        tirx_ptx.st global.b32(%p, %c5) if %writes : (!tirx.ptr<i32>, i32) -> ()
        tirx.call intrinsic "cuda.cluster_sync"() : () -> ()
        %after = tirx.load %p[%c0] : !tirx.ptr<i32>
        %change = arith.subi %after, %before : i32
        tirx.store %change, %out[%b] : !tirx.ptr<i32>"""
    parameters = "%p: !tirx.ptr<i32>, %out: !tirx.ptr<i32>"
    out = np.zeros(2, np.int32)
    run(kernels.source(parameters, body, threads=1, blocks=2, cluster=2), np.int32([1]), out)
    assert out.tolist() == [4, 4]


def test_narrow_and_guarded_operands_of_assembly():
    body = """%yes = arith.cmpi sge, %t, %c0 : i32
        %r:2 = tirx_ptx.shfl.sync up.b32(%t, %c1, %c0, %c-1) if %yes
            : (i32, i32, i32, i32) -> (i32, i1)
        %flag = arith.extui %r#1 : i1 to i32
        %halves:2 = tirx_ptx.ld global.v2.b16(%given) : (!tirx.ptr<i16>) -> (i16, i16)
        %high = arith.extsi %halves#1 : i16 to i32
        %lane = tirx.call intrinsic "cuda.mov_sreg" ["laneid"]() : () -> i32
        %sum = arith.addi %high, %lane : i32
        %x = arith.muli %flag, %sum : i32
        tirx.store %x, %p[%t] : !tirx.ptr<i32>"""
    out = np.ones(32, np.int32)
    run(kernels.source("%given: !tirx.ptr<i16>, %p: !tirx.ptr<i32>", body), np.int16([1, -50]), out)
    assert out.tolist() == [0, *range(-49, -18)]


def test_a_shared_pointer_in_either_space():
    body = """%s = tirx.alloc_tensor : !tirx.tensor<32xi32, shared>
        %at = tirx.address_of %s[%t] : !tirx.tensor<32xi32, shared>
        tirx_ptx.st b32(%at, %t) : (!tirx.ptr<i32, shared>, i32) -> ()
        %x = tirx_ptx.ld shared.b32(%at) : (!tirx.ptr<i32, shared>) -> i32
        tirx.store %x, %p[%t] : !tirx.ptr<i32>"""
    out = np.zeros(32, np.int32)
    run(kernels.source("%p: !tirx.ptr<i32>", body), out)
    assert out.tolist() == list(range(32))


@pytest.mark.parametrize("ftz", [True, False])
def test_one_option_flushes_everywhere(ftz):
    body = """%x = tirx.load %p[%c0] : !tirx.ptr<f32>
        %large = arith.constant 1.0e20 : f32
        %product = arith.mulf %x, %large : f32
        %logarithm = math.log2 %x : f32
        tirx.store %product, %p[%c0] : !tirx.ptr<f32>
        tirx.store %logarithm, %p[%c1] : !tirx.ptr<f32>"""
    values = F([2**-140, 0])
    run(kernels.source("%p: !tirx.ptr<f32>", body, threads=1), values, ftz=ftz)
    assert values.tolist() == ([0, -np.inf] if ftz else [F(2**-140) * F(1e20), -140])


def test_two_reads_of_a_clock_differ():
    body = """%start = tirx.call intrinsic "cuda.clock64"() : () -> i64
        %end = tirx.call intrinsic "cuda.clock64"() : () -> i64
        %elapsed = arith.subi %end, %start : i64
        tirx.store %elapsed, %p[%t] : !tirx.ptr<i64>"""
    out = np.zeros(1, np.int64)
    run(kernels.source("%p: !tirx.ptr<i64>", body, threads=1), out)
    assert out[0] > 0


def test_a_packed_conversion_is_stored():
    @T.prim_func
    def narrow(a: T.Buffer((2,), "float32"), out: T.Buffer((3,), "bfloat16")):
        T.device_entry()
        _ = T.thread_id([1])
        out[T.Ramp(1, 1, 2)] = T.Cast("bfloat16x2", a[T.Ramp(0, 1, 2)])

    out = np.zeros(3, BF16)
    run(narrow, F([259, -1.00390625]), out)
    assert out.tolist() == [0, 260, -1]
