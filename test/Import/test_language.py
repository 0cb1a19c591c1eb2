"""TVMScript programs mean here what they mean in TVM."""

import inspect
import re

import execute
import numpy as np
import pytest
import tvm
import tvm_ir
from tvm import tirx
from tvm.script import tirx as T

import tools


def imported(function):
    return tools.compile_text(tvm_ir.to_json(function), emit="mlir").stdout


def run(function, *arrays):
    execute.run_thread(tvm_ir.to_json(function), *arrays)


def line_of(text):
    """The line of this file that ends in the comment `text`."""
    lines = inspect.getsource(inspect.getmodule(line_of)).splitlines()
    return 1 + next(n for n, line in enumerate(lines) if line.endswith(f"# {text}"))


@pytest.mark.parametrize("scope", ["shared", "shared.dyn"])
def test_shared_memory_allocated_before_the_entry(scope):
    @T.prim_func
    def reverse(values: T.Buffer((32,), "int32")):
        staged = T.alloc_buffer((32,), "int32", scope=scope)
        rows = T.decl_buffer((4, 8), "int32", data=staged.data, scope=scope)
        T.device_entry()
        t = T.thread_id([32])
        staged[31 - t] = values[t]
        T.cuda.cta_sync()
        values[t] = rows[t // 8, t % 8]

    values = np.arange(32, dtype=np.int32)
    run(reverse, values)
    assert values.tolist() == list(range(31, -1, -1))


def test_loops_and_their_exits():
    @T.prim_func
    def loops(out: T.Buffer((6,), "int32")):
        T.device_entry()
        _ = T.thread_id([1])
        for i in T.serial(3, 20, step=4):
            out[0] = out[0] + i
        for i in T.unroll(4):
            for j in range(10):
                if j == i:
                    continue
                if j > 4:
                    break
                out[1] = out[1] + j
        while out[2] < 100:
            out[2] = out[2] * 2 + 1
        # The bound is read again on each trip.
        for _i in range(10 - out[3]):
            out[3] = out[3] + 1
        for i in T.vectorized(2):
            out[4 + i] = 7 + i
        if out[0] > 0:
            T.thread_return()
        out[0] = -1

    out = np.zeros(6, np.int32)
    run(loops, out)
    assert out.tolist() == [55, 34, 127, 5, 7, 8]


def test_only_the_chosen_arm_runs():
    @T.prim_func
    def guarded(a: T.Buffer((4,), "int32"), out: T.Buffer((3,), "int32")):
        T.device_entry()
        _ = T.thread_id([1])
        far: T.let = T.int64(a[0]) << T.int64(44)
        out[0] = T.if_then_else(far < 4, a[far], 5)
        if far < 4 and a[far] > 0:
            out[1] = 6
        out[2] = T.Select(a[1] != 0, 7 // a[1], 8)

    out = np.zeros(3, np.int32)
    run(guarded, np.int32([1, 0, 0, 0]), out)
    assert out.tolist() == [5, 0, 8]


def evaluate(build, dtype, *inputs):
    """Runs `build` on loaded values, so that nothing is folded."""
    sources = [tirx.decl_buffer((1,), str(value.dtype)) for value in inputs]
    target = tirx.decl_buffer((1,), dtype)
    store = tirx.BufferStore(target, build(*(source[0] for source in sources)), [0])
    out = np.zeros(1, dtype)
    run(tvm_ir.kernel([*sources, target], [store], threads=1), *map(np.atleast_1d, inputs), out)
    return out[0]


@pytest.mark.parametrize(
    ("build", "inputs", "expected"),
    [
        (lambda a, b: a // b, (np.int32(-7), np.int32(2)), np.int32(-4)),
        (lambda a, b: a % b, (np.int32(7), np.int32(-2)), np.int32(-1)),
        (tirx.truncdiv, (np.int32(-7), np.int32(2)), np.int32(-3)),
        (lambda a, b: a // b, (np.uint32(2**32 - 1), np.uint32(2)), np.uint32(2**31 - 1)),
        (lambda a, b: a >> b, (np.int32(-8), np.int32(1)), np.int32(-4)),
        (lambda a, b: a >> b, (np.int32(-8), np.uint32(1)), np.uint32(2**31 - 4)),
        (lambda a, b: a < b, (np.uint32(2**31), np.uint32(1)), np.False_),
        (lambda a, b: a != b, (np.float32("nan"), np.float32("nan")), np.True_),
        (tirx.max, (np.float32("nan"), np.float32(1)), np.float32(1)),
        (tirx.max, (np.float32(1), np.float32("nan")), np.float32(1)),
        (tirx.max, (np.float16(1), np.float16("nan")), np.float16("nan")),
        (lambda a: a.astype("bool"), (np.float32(0.5),), np.True_),
        (lambda a: a.astype("bool"), (np.int32(2),), np.True_),
        (lambda a: a.astype("float32"), (np.True_,), np.float32(1)),
        (lambda a: a.astype("int64"), (np.uint32(2**31),), np.int64(2**31)),
        (lambda a: a.astype("int8"), (np.float32(-2.9),), np.int8(-2)),
        (lambda a: a + tirx.const(2**64 - 1, "uint64"), (np.uint64(2),), np.uint64(1)),
        (lambda a: a + tirx.const(float("-inf"), "float32"), (np.float32(0),), np.float32("-inf")),
        (
            lambda a: a * tirx.const(0.1 + 2**-50, "float64"),
            (np.float64(1),),
            np.float64(0.1 + 2**-50),
        ),
    ],
)
def test_expression(build, inputs, expected):
    np.testing.assert_array_equal(evaluate(build, str(expected.dtype), *inputs), expected)


def test_functions_call_each_other():
    @tvm.script.ir_module
    class Module:
        @T.prim_func(private=True)
        def clamp(x: T.int32) -> T.int32:
            if x > 9:
                return 9
            return x

        @T.prim_func
        def main(a: T.Buffer((2,), "int32")):
            T.device_entry()
            _ = T.thread_id([1])
            for i in range(2):
                a[i] = Module.clamp(a[i])

    a = np.int32([4, 40])
    run(Module, a)
    assert a.tolist() == [4, 9]


def test_declarations():
    @T.prim_func
    def bindings(address: T.uint32):
        T.device_entry()
        _ = T.thread_id([1])
        pool = T.decl_buffer((64,), "uint8", scope="shared")
        view = T.decl_buffer((16,), "float32", data=pool.data, scope="local")
        acc = T.decl_buffer((128, 8), "float32", scope="tmem", allocated_addr=address)
        view[0] = T.float32(0)
        T.evaluate(acc.data)

    text = imported(bindings)
    assert "%pool = tirx.alloc_tensor : !tirx.tensor<64xui8, shared>" in text
    assert re.search(r"%view = tirx.decl_tensor .* -> !tirx.tensor<16xf32, shared>", text)
    pointer = re.search(r"(%\w+) = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>", text)
    assert f"%acc = tirx.decl_tensor {pointer[1]}" in text
    assert text.count("alloc_tensor") == 1


def test_symbolic_sizes_are_bound_and_checked():
    n = tirx.Var("n", "int32")
    a, b = tirx.decl_buffer((n, 4), "float32", "a"), tirx.decl_buffer((n * 4,), "float32", "b")
    text = imported(tvm_ir.kernel([a, b], [tirx.BufferStore(b, a[0, 0], [n - 1])]))
    assert "%n = tirx.symbol %a[0] : !tirx.tensor<?x4xf32> -> i32" in text
    assert "a size, stride or offset of 'b' does not fit" in text


def test_a_destination_keeps_the_line_of_its_subscript():
    @T.prim_func
    def compare(flags: T.Buffer((2,), "uint32"), x: T.float32):
        T.device_entry()
        _ = T.thread_id([1])
        T.ptx.setp.lt.and_.f32(  # call
            flags[0],  # destination
            x,
            x,
            T.ptx.pred(flags[1]),  # predicate
        )

    text = imported(compare)
    lines = dict(re.findall(r'^(#loc\d*) = loc\(".*":(\d+)', text, re.M))
    for op, place in [("_ptx.setp", "call"), (".store", "destination"), (".load", "predicate")]:
        (loc,) = re.findall(rf"tirx{op} .* loc\((#loc\d*)\)", text)
        assert int(lines[loc]) == line_of(place)


def test_every_kind_of_call_keeps_its_dictionary():
    a = tirx.decl_buffer((4,), "float32", "a")

    def tagged(call, kind):
        attrs = {"kind": kind, "nested": [1, 2.5, True]}
        return tvm.ir.Call(call.op, call.args, attrs=attrs, ret_ty=call.ty)

    values = {
        "math": tirx.exp(a[0]),
        "choice": tirx.if_then_else(a[0] > 0, a[1], a[2]),
        "extern": tirx.call_pure_extern("float32", "cbrtf", a[0]),
        "helper": T.cuda.fdividef(a[0], a[1]),
        "cast": tirx.reinterpret("float32", tirx.reinterpret("int32", a[0]) + 1),
    }
    statements = [tirx.BufferStore(a, tagged(call, kind), [3]) for kind, call in values.items()]
    statements.append(tirx.Evaluate(tagged(T.ptx.ex2.approx.f32(a[0], a[1]), "ptx")))
    source = tvm_ir.to_json(tvm_ir.kernel([a], statements))
    llvm = tools.compile_text(source, emit="llvm").stdout
    for kind in [*values, "ptx"]:
        assert f'!{{!"kind", !"{kind}"}}' in llvm
    assert "!{i64 1, double 2.500000e+00, i1 true}" in llvm
    assert tools.assemble(source).cubin
