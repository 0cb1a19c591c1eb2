"""TVMScript from modules that TVM wrote, and from those written by hand."""

import textwrap

import execute
import kernels
import library
import numpy as np
import peer
import pytest
import tirx_mlir
import tvm
import tvm_ir
from tiles.gemm_mma import gemm_mma
from tiles.gemm_tcgen05 import gemm_tcgen05
from tiles.gemm_wgmma import gemm_wgmma
from tiles.softmax import softmax
from tvm import tirx
from tvm.script import tirx as T

import scripts
import tools

pytestmark = pytest.mark.filterwarnings("ignore::tirx_mlir.CompileWarning")


def without_comments(script):
    return "".join(line for line in script.splitlines(True) if not line.startswith("#")).strip()


def through_tvm(module):
    return tirx_mlir.from_tvm(tvm.script.from_source(module.script()))


WRITTEN = [
    """
    @T.prim_func
    def expressions(A: T.Buffer((8, 8), "uint32"), x: T.float32, i: T.int32, u: T.uint32):
        T.device_entry()
        row, column = T.thread_id([8, 4])
        total: T.let = (i + 1) * (i - (row - 2)) - i // 3 % 5
        A[total, -i] = u << 2 | (u ^ 1) & ~u
        A[u, 0] = T.reinterpret("uint32", T.truncdiv(i, 2)) >> T.uint32(row % 4)
        A[0, 1] = T.reinterpret("uint32", T.exp(-x) / (x * 0.1) if i < 2 and not x > 1e-06 else 2.5)
        A[0, 2] = T.uint32((i < 2) == (u < 3) or i != 7)
        A[0, 3] = T.uint32(T.max(x, 1.0)) + T.uint32(4294967295)
    """,
    """
    @T.prim_func
    def control(A: T.Buffer((64,), "int32"), n: T.int32):
        T.device_entry()
        T.attr({"tirx.max_registers": 64})
        lane = T.lane_id([32])
        warp = T.warp_id([1])
        count: T.int32 = 0
        for i in range(2, n):
            if A[i] == 0:
                break
            elif A[i] == 1:
                continue
            else:
                count = count + 1
        for i in T.serial(count, step=2, unroll=False):
            count = count - 1
        while count > 0:
            before: T.let = A[0]
            A[0] = 1
            count = count - before
        for i in T.unroll(4):
            assert i < n, "it is \\"small\\"\\n"
        if lane > 3:
            T.thread_return()
    """,
    """
    @T.prim_func
    def symbols(A_handle: T.handle, B_handle: T.handle, k: T.int32):
        n = T.int32()
        stride = T.int64()
        A = T.match_buffer(A_handle, (n, 4), "float16", strides=(stride, 1), align=2, layout=None)
        B = T.match_buffer(B_handle, (n * 4 + k,), "float16")
        T.device_entry()
        t = T.thread_id([4])
        pool = T.alloc_shared((64,), "uint8", align=128)
        halves = T.decl_buffer((8,), "float16", data=pool.data, elem_offset=t, scope="shared")
        halves[T.Ramp(0, 1, 2)] = T.Broadcast(A[0, t], 2)
        B[t] = halves[1] * T.float16(0.5)
    """,
    """
    @T.prim_func
    def instructions(A: T.Buffer((4,), "uint32"), p: T.handle("float32")):
        T.device_entry()
        t = T.thread_id([32])
        x: T.float32
        T.ptx.ld.global_.f32(x, T.ptx.addr(p, 16), pred=t < 4, preserve_dst=True)
        T.ptx.setp.lt.and_.f32(A[0], x, 1.0, A[1] != 0)
        T.ptx.mov.b64(A[2], T.ptx.SINK, T.cuda.clock64())
        A[3] = T.cuda.warp_reduce(A[3], "min", 32)
    """,
    """
    @I.ir_module
    class Module:
        @T.prim_func(private=True)
        def clamp(x: T.int32) -> T.int32:
            if x < 0:
                return 0
            return x

        @T.prim_func
        def main(A: T.Buffer((1,), "int32")):
            T.device_entry()
            t = T.thread_id([1])
            A[0] = Module.clamp(A[0])
    """,
]


@pytest.mark.parametrize("source", WRITTEN, ids=lambda source: source.split("(")[0].split()[-1])
def test_the_authors_text_comes_back(source):
    text = textwrap.dedent(source).strip()
    assert without_comments(tirx_mlir.from_tvm(tvm.script.from_source(text)).script()) == text


def test_call_dictionaries_come_back_equal():
    a = tirx.decl_buffer((4,), "float32", "a")
    attrs = {"text": 'a"\\\n', "list": [1, 2.5, True, None], "inner": {"n": tirx.const(3, "uint8")}}
    attrs |= {"not a name": float("inf"), "dtype": tvm.DataType("float16x2")}

    def tagged(call, kind):
        return tvm.ir.Call(call.op, call.args, attrs=attrs | {"kind": kind}, ret_ty=call.ty)

    values = {
        "math": tirx.exp(a[0]),
        "choice": tirx.if_then_else(a[0] > 0, a[1], a[2]),
        "extern": tirx.call_pure_extern("float32", "cbrtf", a[0]),
        "helper": T.cuda.fdividef(a[0], a[1]),
        "cast": tirx.reinterpret("float32", tirx.reinterpret("int32", a[0]) + 1),
    }
    calls = {
        "ptx": T.ptx.ex2.approx.f32(a[0], a[1]),
        "address": tirx.address_of(a[1]),
        "sync": T.cuda.cta_sync(),
        "exit": T.thread_return(),
    }
    statements = [tirx.BufferStore(a, tagged(call, kind), [3]) for kind, call in values.items()]
    statements += [tirx.Evaluate(tagged(call, kind)) for kind, call in calls.items()]
    module = tirx_mlir.from_tvm(tvm_ir.kernel([a], statements))

    def dictionaries(of):
        found = (op.attributes.get("attrs", op.attributes.get("tirx.attrs")) for op in of.walk())
        return [str(each) for each in found if each]

    assert len(dictionaries(module)) == len(values) + len(calls)
    assert dictionaries(scripts.round_trip(module, scripts.parse)) == dictionaries(module)


@pytest.mark.parametrize(
    ("function", "arch"),
    [
        (softmax(8, 256), "sm_80"),
        (gemm_mma(128, 128, 64), "sm_80"),
        (gemm_wgmma(256, 256, 128), "sm_90a"),
        (gemm_tcgen05(128, 128, 128), "sm_100a"),
    ],
)
def test_tile_kernels_compile_alike(function, arch):
    module = tirx_mlir.from_tvm(function)
    kernels_ = (module, scripts.round_trip(module, scripts.parse))
    first, second = (tirx_mlir.compile(each, arch=arch, line_info=False) for each in kernels_)
    assert first.sass == second.sass


def test_values_that_regions_carry():
    module = tirx_mlir.parse(
        kernels.source(
            "%p: !tirx.ptr<i32>",
            """%n = tirx.load %p[%c0] : !tirx.ptr<i32>
            tirx.store %c1, %p[%c0] : !tirx.ptr<i32>
            %x, %y = scf.for %i = %c0 to %n step %c1
                iter_args(%u = %c1, %v = %c0) -> (i32, i32) : i32 {
              %sum = arith.addi %u, %v : i32
              scf.yield %sum, %u : i32, i32
            }
            %halved = scf.while (%w = %x) : (i32) -> i32 {
              %large = arith.cmpi ugt, %w, %c9 : i32
              scf.condition(%large) %w : i32
            } do {
            ^bb0(%old: i32):
              %new = arith.shrui %old, %c1 : i32
              scf.yield %new : i32
            }
            tirx.block %done {
              %odd = arith.trunci %y : i32 to i1
              %bits = scf.if %odd -> i32 {
                %count = tirx_ptx.popc b32(%x) : (i32) -> i32
                scf.yield %count : i32
              } else {
                tirx.leave %done
                scf.yield %c0 : i32
              }
              tirx.store %bits, %p[%c2] : !tirx.ptr<i32>
            }
            tirx.store %halved, %p[%c1] : !tirx.ptr<i32>""",
            threads=1,
        )
    )
    for trips, expected in (10, [1, 5, 4]), (9, [1, 6, -1]):
        values = np.array([trips, -1, -1], np.int32)
        execute.run_thread(through_tvm(module).text(), values)
        assert values.tolist() == expected


def test_changes_of_sign_survive_tvms_simplifier():
    """It takes a cast to keep the number, and cannot reinterpret what it makes a literal."""
    body = """
        %below = arith.subi %t, %c5 overflow<nsw> : i32
        %least = arith.minui %below, %c40 : i32
        %bit = arith.shli %c64, %b : i32
        %sum = arith.maxui %least, %c1 : i32
        %both = arith.divui %bit, %sum : i32
        tirx.store %both, %a[%t] : !tirx.tensor<32xi32>"""
    module = tirx_mlir.parse(kernels.source("%a: !tirx.tensor<32xi32>", body))
    a = np.zeros(32, np.int32)
    peer.simulate_nvrtc(library.Function(scripts.to_json(module.script()), {}), "sm_100a", [a])
    assert a.tolist() == [1] * 5 + [64 // max(n, 1) for n in range(27)]


@pytest.mark.parametrize(("dtype", "largest"), [("float4_e2m1fn", 6), ("float8_e4m3fn", 448)])
def test_a_literal_saturates_before_tvm_sees_it(dtype, largest):
    """TVM simplifies a loop's bounds, and refuses a literal that its dtype cannot hold."""
    a, i = tirx.decl_buffer((1,), "int32", "a"), tirx.Var("i", "int32")
    bound = tirx.Cast("float32", tirx.Cast(dtype, tirx.const(1000.0, "float32")))
    count = tirx.BufferStore(a, a[0] + 1, [0])
    loop = tirx.For(i, 1, tirx.Cast("int32", bound), tirx.ForKind.SERIAL, count)
    trips = np.zeros(1, np.int32)
    module = tirx_mlir.from_tvm(tvm_ir.kernel([a], [loop], threads=1))
    execute.run_thread(through_tvm(module).text(), trips)
    assert trips[0] == largest


def test_names_stay_names():
    text = """tirx.func @"a\\22b"(%x: i32 loc("T"), %y: i32 loc("in"), %z: i32 loc("x\\0A1")) {
      %a = arith.muli %x, %y overflow<nsw> : i32 loc("range")
      %b = arith.muli %a, %z overflow<nsw> : i32 loc("range")
      tirx.return
    }"""
    module = tirx_mlir.parse(text)
    assert "range__1: T.let = range_ * x_1" in module.script()
    assert through_tvm(module).walk()[1].attributes["sym_name"] == 'a"b'


@pytest.mark.parametrize(
    ("body", "op"),
    [
        (
            '%x = arith.ceildivsi %t, %b : i32 tirx.call extern "f"(%x) : (i32) -> ()',
            "arith.ceildivsi",
        ),
        ("gpu.barrier", "gpu.barrier"),
        (
            "tirx.block %out { scf.for %i = %c0 to %t step %c1 : i32 { "
            "scf.for %j = %c0 to %t step %c1 : i32 { tirx.leave %out } } }",
            "tirx.leave",
        ),
    ],
)
def test_what_tvmscript_lacks_is_named(body, op, tmp_path):
    output = tmp_path / "k.py"
    result = tools.compile_text(kernels.source("", body), "-o", output, emit="script", check=False)
    ((line, message),) = tools.errors(result.stderr)
    assert line == 2
    assert message.startswith(f"'{op}' op cannot be written in TVMScript")
    assert not output.exists()
