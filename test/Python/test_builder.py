"""`tirx_mlir.builder`, with its kernels run in the simulator."""

import inspect
import operator
import re
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

import scripts
import tools


def run(function, *arguments, arch="sm_90a"):
    kernel = tirx_mlir.compile(function, arch=arch, cache=False)
    kernel.simulate(*arguments)
    return kernel


def place_of(text):
    """The line and column at which `text` stands in the calling test."""
    lines, first = inspect.getsourcelines(inspect.currentframe().f_back.f_code)
    return next((n, line.index(text) + 1) for n, line in enumerate(lines, first) if text in line)


OPERATORS = "add sub mul floordiv mod and_ or_ xor lshift rshift lt le gt ge eq ne truediv"


@pytest.mark.parametrize("dtype", ["int8", "int32", "uint32", "int64", "float16", "float32"])
def test_operators_are_numpys(dtype):
    names = OPERATORS.split()
    names = names[:3] + names[10:] if "float" in dtype else names[:-1]
    functions = [getattr(operator, name) for name in names]
    functions += [lambda a, b: abs(-a), lambda a, b: 100 - a, lambda a, b: ~(a < b)]

    @T.function
    def apply(x: T.tensor(32, dtype), y: T.tensor(32, dtype), z: T.tensor((None, 32), dtype)):
        with T.kernel():
            t = T.thread_id(32)
            for row, function in enumerate(functions):
                z[row, t] = function(x[t], y[t])

    x, y = np.arange(-16, 16).astype(dtype), (np.arange(32) % 7 + 1).astype(dtype)
    z = np.zeros((len(functions), 32), dtype)
    run(apply, x, y, z)
    np.testing.assert_array_equal(z, [function(x, y).astype(dtype) for function in functions])


def test_mixed_dtypes():
    @T.function
    def mix(out: T.tensor(4, "float64"), small: T.uint8, large: T.int64, half: T.float16):
        with T.kernel():
            T.thread_id(1)
            out[0] = small + 100
            out[1] = small * large
            out[2] = small * 0.5
            out[3] = T.DType("float8_e4m3fn")(half * 100) + 1

    out = np.zeros(4)
    run(mix, out, 201, 2**33, 7.0)
    assert out.tolist() == [45, 201 * 2**33, 100.5, 448]


def test_loops_branches_and_calls():
    @T.function
    def collatz(n: T.int32) -> T.int32:
        state, steps = T.alloc((), "int32"), T.alloc((), "int32")
        state[()], steps[()] = n, 0
        with T.while_(lambda: state[()] != 1):
            with T.if_(state[()] % 2 == 0):
                state[()] //= 2
            with T.else_():
                state[()] = 3 * state[()] + 1
            steps[()] += 1
        return steps[()]

    @T.function
    def search(values: T.tensor("n", "int32"), out: T.tensor("n", "int32")):
        (n,) = values.shape
        with T.kernel():
            T.thread_id(1)
            for i in T.range(n):
                value = values[i]
                with T.if_(value < 0):
                    T.continue_()
                with T.if_(value == 0):
                    T.break_()
                values[i] = -1
                following = T.if_then_else(i + 1 < n, lambda i=i: values[i + 1], lambda: 0)
                out[i] = collatz(value, attrs={"hot": True, "costs": [1, 2.5]}) * 100 + following

    values, out = np.array([6, -5, 7, 0, 3], np.int32), np.zeros(5, np.int32)
    kernel = run(search, values, out)
    assert out.tolist() == [795, 0, 1600, 0, 0]
    module = T.module(search)
    (call,) = (op for op in module.walk() if op.name == "tirx.call")
    assert call.attributes["attrs"] == {"hot": True, "costs": [1, 2.5]}
    assert "value: T.let = values[i]" in module.script()
    with pytest.raises(tirx_mlir.Error, match="'n' of 'out' does not fit"):
        kernel.simulate(values, out[:4])


def test_an_element_is_a_load_or_a_destination():
    @T.function
    def compare(x: T.tensor((2, 32), "float32"), flags: T.tensor((3, 32), "uint32")):
        with T.kernel():
            t = T.thread_id(32)
            T.ptx.setp.lt.f32(flags[0, t], x[0, t], x[1, t])
            T.ptx.setp.gt.and_.f32(flags[1, t], x[0, t], 3.0, flags[0, t])
            T.ptx.add.u32(flags[2, t], t, 100, pred=t < 2)
            low, high = T.ptx.mov.b64(None, None, T.cuda.make_float2(x[0, t], x[1, t]))
            x[0, t] = T.reinterpret(T.ptx.shfl_sync.bfly.b32(None, high, 1, 31, -1), "float32")
            address = T.ptx.addr(T.address_of(x[0, t]), 128)
            T.ptx.st.global_.b32(address, low)

    x = np.stack([np.arange(32), np.full(32, 9) + np.arange(32) % 2]).astype("f")
    before, flags = x.copy(), np.full((3, 32), 7, np.uint32)
    run(compare, x, flags)
    np.testing.assert_array_equal(flags[0], before[0] < before[1])
    np.testing.assert_array_equal(flags[1], (before[0] < before[1]) & (before[0] > 3))
    assert flags[2].tolist() == [100, 101] + [7] * 30
    np.testing.assert_array_equal(x, [before[1, np.arange(32) ^ 1], before[0]])
    # Only what is read is loaded: five sources, a guard's flag, and a value to preserve.
    assert sum(op.name == "tirx.load" for op in T.module(compare).walk()) == 7


def test_regions_tiles_and_tensor_maps():
    @T.function
    def band(a: T.tensor((64, 64), "bfloat16"), sums: T.tensor((2, 32), "float32")):
        with T.kernel():
            block, t = T.cta_id(2), T.thread_id(32)
            staged = T.alloc((32, 64), "bfloat16", "shared", align=128)
            full = T.alloc(1, "uint64", "shared").data
            with T.if_(t == 0):
                T.ptx.mbarrier_init.shared.b64(full, 1)
                T.ptx.mbarrier_arrive.expect_tx.shared.b64(full, 32 * 64 * 2)
                T.tile.copy_async(staged, a[block * 32 : (block + 1) * 32, :], mbar=full)
            T.cuda.cta_sync()
            T.cuda.mbarrier_wait(full, 0)
            row = T.alloc(64, "float32")
            halves = T.alloc(64, "bfloat16")
            T.tile.copy(halves, staged[t, 0:64])
            T.tile.cast(row, halves)
            T.tile.select(row, row, 0.0, condition=lambda column: column <= t)
            total = T.alloc(1, "float32")
            T.tile.sum(total, row)
            sums[block, t] = total[0]

    a = np.random.default_rng(0).integers(-9, 9, (64, 64)).astype(ml_dtypes.bfloat16)
    sums = np.zeros((2, 32), "f")
    assert "cp.async.bulk.tensor" in run(band, a, sums).ptx
    np.testing.assert_array_equal(sums, np.tril(a.astype("f").reshape(2, 32, 64)).sum(-1))
    scripts.round_trip(tirx_mlir.parse(scripts.parse(T.module(band).script())), scripts.parse)


def test_a_tensor_map_made_by_hand():
    @T.function
    def fetch(a: T.tensor((8, 16), "float32"), out: T.tensor(16, "float32")):
        descriptor = T.encode_tensor_map(a, sizes=[16, 8], strides=[64], box=[16, 1])
        with T.kernel():
            T.thread_id(1)
            pool = T.alloc(256, "uint8", "shared", align=128)
            row, full = T.view(pool, 16, "float32"), T.view(pool, 1, "uint64", offset=16)
            bar = T.address_of(full[0])
            T.ptx.mbarrier_init.shared.b64(bar, 1)
            T.ptx.mbarrier_arrive.expect_tx.shared.b64(bar, 64)
            copy = T.ptx.cp_async_bulk_tensor._2d.shared__cta.global_[
                "mbarrier::complete_tx::bytes"
            ]
            copy(row.data, descriptor, 0, 5, bar)
            T.cuda.mbarrier_wait(bar, 0)
            for i in T.vectorized(16):
                out[i] = T.math.sqrt(row[i])

    a, out = np.arange(128, dtype="f").reshape(8, 16), np.zeros(16, "f")
    run(fetch, a, out)
    np.testing.assert_array_equal(out, np.sqrt(a[5]))


def test_every_op_has_a_wrapper():
    for module, page in (T.ptx, "ptx"), (T.tile, "tile"):
        text = (tools.ROOT / "docs" / "reference" / f"{page}.md").read_text()
        ops = set(re.findall(rf"^#+ `tirx_{page}\.([\w.]+)`", text, re.M)) - {"yield"}
        assert len(ops) > 25
        assert {op.replace(".", "_") for op in ops} <= {name.rstrip("_") for name in dir(module)}


def test_ops_know_their_line_and_column():
    def helper(value):
        return value * 3

    @T.function
    def located(a: T.tensor(4, "int32")):
        a[0] = 1 + helper(a[1])

    ops = {op.name: op.location for op in T.module(located).walk()}
    for op, text in (
        ("tirx.load", "a[1]"),
        ("arith.addi", "1 + helper"),
        ("arith.muli", "value * 3"),
    ):
        assert (ops[op].file, (ops[op].line, ops[op].column)) == (__file__, place_of(text))
    assert "{}:{}".format(*place_of("helper(a[1])")) in str(ops["arith.muli"])


def leaves_a_loop(a):
    next(iter(T.range(4)))


def has_a_stray_else(a):
    with T.else_():
        pass


def uses_a_value_outside(a):
    with T.if_(a[0] > 0):
        inner = a[1] + 1
    a[0] = inner


@pytest.mark.filterwarnings("ignore:Python runs a loop")
@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda a: T.ptx.add.f16.sat.rz(a[0], a[1], a[2]), "'add' "),
        (lambda a: T.ptx.add.s32(a[0], a[1]), r"takes \(d, a, b\), but got 2"),
        (lambda a: T.ptx.add.s32(a[0] + 1, 1, 2), "'d' is a destination"),
        (lambda a: T.ptx.add.s64(None, a[0], 1), "an integer of 64 bits"),
        (lambda a: sorted([a[0], a[1]]), "only known when the kernel runs"),
        (lambda a: a[0] / 2, "'/' is not defined for int32"),
        (lambda a: a[0] + 2**40, "is not a value of int32"),
        (lambda a: a[4], "the index 4 is out of bounds"),
        (lambda a: a[0, 0], "expected 1 indices, but got 2"),
        (lambda a: T.alloc(4, "float7"), "invalid type"),
        (lambda a: T.alloc(4, "f32"), "'f32' is not a dtype"),
        (lambda a: T.math.exp(a[0], attrs={"k": object()}), "is not a 64-bit number"),
        (lambda a: T.break_(), "not inside a loop"),
        (leaves_a_loop, "not finishing a generator"),
        (has_a_stray_else, "must follow an if_"),
        (uses_a_value_outside, "exists only inside another branch"),
    ],
)
def test_a_mistake_is_reported_on_its_line(body, message):
    @T.function
    def mistaken(a: T.tensor(4, "int32")):
        body(a)

    with pytest.raises(tirx_mlir.Error, match=message) as error:
        T.module(mistaken)
    lines, first = inspect.getsourcelines(body)
    assert first <= int(re.match(rf"{__file__}:(\d+):", str(error.value))[1]) < first + len(lines)


def test_it_needs_no_tvm():
    code = "import sys, tirx_mlir.builder; sys.exit('tvm' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
