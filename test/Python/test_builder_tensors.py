"""The builder's subscripts, views, sizes and signatures follow Python and NumPy, or are refused."""

import re
import time
from typing import Annotated

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")

X = np.arange(8, dtype=np.float32) + 0.5


def compiled(function):
    return tirx_mlir.compile(function, arch="sm_90a", cache=False, defer_ptxas=True)


def kernel_of(body, size=8):
    @T.function
    def apply(x: T.tensor(size, "float32"), y: T.tensor(size, "float32")):
        with T.kernel():
            T.thread_id(1)
            body(x, y)

    return apply


def written_by(body, size=8):
    compiled(kernel_of(body, size)).simulate(X, y := np.zeros(8, np.float32))
    return y.tolist()


def built(body, size=8):
    """What `body` gives while the kernel is built."""
    results = []
    T.module(kernel_of(lambda x, y: results.append(body(x)), size))
    return results[0]


@pytest.mark.parametrize(
    "where",
    np.s_[:-4, -4:, -6:-2, 2:-1, -20:3, np.int64(1) : np.uint8(5), np.int32(-3) :, 1:4:1],
    ids=str,
)
def test_slices(where):
    expected = np.zeros(8, np.float32)
    expected[where] = X[where]
    assert written_by(lambda x, y: T.tile.copy(y[where], x[where])) == expected.tolist()


def test_negative_positions_in_a_symbolic_size():
    def body(x, y):
        T.tile.copy(y[0:3], x[-3:])
        y[-1], y[np.int64(-2)] = x[-8], x[-1]

    assert written_by(body, "n") == [5.5, 6.5, 7.5, 0, 0, 0, 7.5, 0.5]


def test_a_region_knows_its_shape_and_whether_it_overhangs():
    assert built(lambda x: (x[2:-1].shape, x[5:2].shape, x[0:8].overhang)) == ((5,), (0,), None)
    past = built(lambda x: x[4:12])
    assert (past.shape, past.overhang) == (
        (8,),
        "the slice 4:12 passes the end of a dimension of 8",
    )
    symbolic = built(lambda x: x[0:16], "n")
    moving = built(lambda x: x[(start := T.int32(x[0]) * 16) : start + 16])
    assert {(each.shape, each.overhang) for each in (symbolic, moving)} == {((16,), None)}


@pytest.mark.parametrize("step", [-1, np.int64(-1), "value"])
def test_counting_down(step):
    def body(x, y):
        position = T.int32(0)
        for i in T.unroll(7, -1, T.int32(-1) if step == "value" else step):
            y[position] = x[i]
            position += 1

    assert written_by(body) == X[::-1].tolist()


def test_numpys_scalars_and_negative_lanes():
    def body(x, y):
        held = T.alloc(np.prod([2, 2]), "float32", align=np.int64(16))
        assert T.alloc(np.array([2, 3]), "float32").shape == (2, 3)
        held[np.uint8(3)] = T.select(np.True_, 1.0, 2.0)
        y[0], y[1] = held[-1], T.vector(x[0], x[1]).lane(-1)
        y[2] = T.select(np.False_ | (x[0] > 9), 3, np.int16(4))

    assert written_by(body, np.int64(8))[:3] == [1, 1.5, 4]


@pytest.mark.parametrize("step", [lambda v: v * 3 + v, lambda v: v + 1, lambda v: v + (v >> 1)])
def test_a_slice_takes_linear_time_in_the_length_of_its_bounds(step):
    def body(x):
        start = T.int32(x[0])
        for _ in range(3000):
            start = step(start)
        began = time.process_time()
        return x[start : start + 4].shape, time.process_time() - began

    shape, seconds = built(body)
    assert shape == (4,) and seconds < 2


def test_a_value_of_an_earlier_module_is_refused():
    stale = built(lambda x: T.alloc(1, "int32")[0])
    with pytest.raises(tirx_mlir.Error, match="belongs to another module"):
        built(lambda x: x[stale:])


@pytest.mark.parametrize("is_symbolic", [False, True])
@pytest.mark.parametrize("dtype", ["uint8", "float32", "float64"])
def test_a_view_of_a_view_starts_where_that_does(dtype, is_symbolic):
    def body(x, y):
        count = 16 // np.dtype(dtype).itemsize
        half = T.view(x, count, dtype, offset=T.int32(count) if is_symbolic else count)
        square = T.view(half, (2, 2), "float32")
        y[0], y[1] = square[1, 0], T.view(square, 1, "float32", offset=3)[0]

    assert written_by(body)[:2] == [6.5, 7.5]


def test_a_view_that_ignores_strides_is_warned_of():
    with pytest.warns(tirx_mlir.CompileWarning, match="strides") as caught:
        built(lambda x: T.view(T.view(x, (2, 4), "float32", strides=(1, 2)), 8, "float32"))
    assert caught[0].filename == __file__

    def dense(x):
        rows = T.view(x, (2, x.shape[0]), "float32", strides=(x.shape[0], 1))
        return T.view(rows, 8, "float32").shape

    assert built(dense) == built(dense, "n") == (8,)


def test_a_layout_that_is_made_from_the_shape():
    asked = []

    def transposed(shape, dtype):
        asked.append((shape, dtype))
        return tirx_mlir.Layout([(2, 1), (4, 2)])

    assert built(lambda x: T.view(x, (2, 4), T.float32, layout=transposed).layout) == transposed(
        0, 0
    )
    assert asked[0] == ((2, 4), "float32")


def refuses(shape, dtype):
    raise tirx_mlir.Error("no such layout")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda x: x[-9], "the index -9 is out of bounds"),
        (lambda x: x[np.int64(8)], "the index 8 is out of bounds"),
        (lambda x: x[::-1], "a region has no step"),
        (lambda x: x[0.5:2], "expected an integer"),
        (lambda x: x[0:4][1:2], "a region has no subscripts"),
        (lambda x: T.tile.copy(x[4:12], x[0:8]), "the slice 4:12 passes the end"),
        (lambda x: T.vector(x[0], x[1]).lane(2), "float32x2 has no lane 2"),
        (lambda x: T.alloc(-1, "float32"), "cannot be negative"),
        (lambda x: T.view(x[0:4], 4, "float32"), "a region cannot be viewed"),
        (lambda x: T.view(T.view(x, 4, "uint8", offset=1), 1, "int32"), "where no int32 does"),
        (lambda x: T.alloc(4, "float32", layout=refuses), "no such layout"),
        (lambda x: T.tensor("n", "float32", multiples={"m": 8}), "'m' is not a name"),
        (lambda x: T.tensor("n", "float32", multiples={"n": 0}), "positive integer"),
    ],
)
def test_a_mistake_is_reported_on_its_line(body, message):
    with pytest.raises(tirx_mlir.Error, match=message) as error:
        built(body)
    assert str(error.value).startswith(f"{__file__}:{body.__code__.co_firstlineno}:")


# Sizes


def taking(first, second, **options):
    @T.function
    def take(x: T.tensor(first, "int8"), y: T.tensor(second, "int8", **options)):
        with T.kernel():
            x[T.thread_id(1)] = y.shape[0]

    return take


@pytest.mark.parametrize(
    ("first", "second", "good", "bad", "message"),
    [
        ("n", "2*n", (4, 8), (4, 5), r"'2\*n' of 'y' does not fit"),
        ("n + 1", "n", (5, 4), (4, 4), r"'n \+ 1' of 'x' does not fit"),
        ("n", "(n + 3) // 4", (9, 3), (9, 2), "of 'y' does not fit"),
        ("8*k", None, (16, 1), (12, 1), r"'8\*k' of 'x' is not of that form"),
        ("8*k", "k*2 - 1", (16, 3), (16, 4), "of 'y' does not fit"),
        ("n", "n + 2*pad", (3, 7), (3, 1), "for any pad from 0 up"),
        ("n", "n * n * n * n + 1", (2, 17), (256, 1), "does not fit"),
        ("batch size", "batch size", (3, 3), (3, 4), "'batch size' of 'y' does not fit"),
    ],
)
def test_sizes_are_checked_at_the_launch(first, second, good, bad, message):
    kernel = compiled(taking(first, second))
    kernel.simulate(x := np.zeros(good[0], np.int8), np.zeros(good[1], np.int8))
    assert x[0] == good[1]
    with pytest.raises(tirx_mlir.Error, match=message):
        kernel.simulate(*(np.zeros(size, np.int8) for size in bad))


@pytest.mark.parametrize("size", ["m * k", "n * k", "k // 2", "2 ** n", "max(n, 1)", "8 // n"])
def test_a_size_that_cannot_be_checked_is_refused(size):
    with pytest.raises(tirx_mlir.Error, match=f"'{re.escape(size)}' of 'y' cannot be checked"):
        T.module(taking("n", size))


def test_multiples():
    function = taking(1, ("m", "n"), strides=("pitch", 1), multiples={"n": 2, "pitch": 8})
    tests = [op.operands[0].owner for op in T.module(function).walk() if op.name == "tirx.assert"]
    remainders = [test.operands[0].owner for test in tests]
    assert [(op.name, op.operands[0].owner.name) for op in remainders] == [
        ("tirx.floor_mod", "tirx.symbol")
    ] * 2
    kernel, x = compiled(function), np.zeros(1, np.int8)
    kernel.simulate(x, np.zeros((3, 8), np.int8)[:, :6])
    assert x[0] == 3
    for pitch, n, message in (8, 5, "'n' of 'y' .* of 2"), (12, 6, "'pitch' of 'y' .* of 8"):
        with pytest.raises(tirx_mlir.Error, match=message):
            kernel.simulate(x, np.zeros((3, pitch), np.int8)[:, :n])


# Signatures

Float = Annotated[T.Value, T.float32]


@T.function
def affine(value: Float, scale: Float = 2, *, shift: Annotated[T.Value, T.int32] = -1) -> Float:
    return value * scale + shift


def test_keywords_defaults_and_annotated():
    @T.function
    def call(y: Annotated[T.Tensor, "a note", T.tensor(3, "float32")]):
        with T.kernel():
            T.thread_id(1)
            y[0], y[1], y[2] = affine(3), affine(3, shift=4), affine(scale=0.5, value=3)

    compiled(call).simulate(y := np.zeros(3, np.float32))
    assert y.tolist() == [5, 10, 0.5]
    assert repr(affine.defaults) == "{'scale': 2.0, 'shift': -1}"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: affine(), "missing a required argument: 'value'"),
        (lambda x: affine(1, 2, 3), "too many positional"),
        (lambda x: affine(1, bias=2), "unexpected keyword argument 'bias'"),
    ],
)
def test_a_call_that_does_not_fit(call, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        built(call)


@pytest.mark.parametrize(
    ("type_", "default", "message"),
    [
        (T.tensor(1, "int8"), None, "only a scalar can have a default"),
        (T.int32, "one", "only a scalar can have a default"),
        (T.uint8, 256, "not a value of uint8"),
    ],
)
def test_a_default_that_is_refused(type_, default, message):
    def function(x: type_ = default):
        pass

    with pytest.raises(tirx_mlir.Error, match=message):
        T.function(function)
