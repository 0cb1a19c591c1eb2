"""The builder's pipelines, tensor memory, inline PTX and tile keywords."""

import math

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T
from tirx_mlir.builder import layouts, tile

pytestmark = pytest.mark.filterwarnings("error::tirx_mlir.CompileWarning")


def make(body, threads=32, dtype="float32"):
    @T.function
    def kernel(y: T.tensor(32, dtype)):
        with T.kernel():
            body(y, T.thread_id(threads))

    return kernel


def run(body, threads=32, dtype="float32", arch="sm_90a", **options):
    y = np.zeros(32, dtype)
    tirx_mlir.compile(make(body, threads, dtype), arch=arch).simulate(y, **options)
    return y


def hand_over(stages, *, releases=True):
    """Two warps each write half of a stage, and two others each read half, the other way up."""

    def body(y, thread):
        ring = T.alloc((stages, 64), "float32", "shared.dyn")
        pipe = T.Pipeline(stages=stages, producers=2, consumers=2)
        for step in T.range(7):
            if thread < 64:
                ring[pipe.acquire(step), thread] = thread * step
                pipe.commit(step)
            else:
                stage = pipe.wait(step)
                if not releases:
                    pipe.release(step)
                value = ring[stage, 127 - thread]
                if releases:
                    pipe.release(step)
                if thread >= 96:
                    y[thread - 96] += value

    return body


@pytest.mark.parametrize("stages", [1, 2, 3])
def test_a_pipeline_hands_over_each_step(stages):
    for seed in range(3):
        y = run(hand_over(stages), 128, seed=seed, check="strict")
        np.testing.assert_array_equal(y, 21 * np.arange(32)[::-1])


def test_a_stage_that_is_released_early_is_a_race_in_its_own_tensor():
    with pytest.raises(
        tirx_mlir.CheckError, match=r"(?s)test_builder_tools.py:\d+.*`ring\[\d, \d+\]`"
    ):
        run(hand_over(2, releases=False), 128)


def test_dynamic_allocations_do_not_overlap():
    @T.function
    def kernel(y: T.tensor(3, "int32"), n: T.int32):
        with T.kernel():
            T.thread_id(1)
            shapes = [(n, "int8"), (3, "int16"), (n, "int32")]
            parts = [T.alloc(size, dtype, "shared.dyn", align=2) for size, dtype in shapes]
            for number, part in enumerate(parts):
                for i in T.range(part.shape[0]):
                    part[i] = number + 1
            for number, part in enumerate(parts):
                for i in T.range(part.shape[0]):
                    y[number] += part[i]

    compiled, y = tirx_mlir.compile(kernel, arch="sm_90a"), np.zeros(3, "int32")
    compiled.simulate(y, 5)
    assert y.tolist() == [5, 6, 15]
    with pytest.raises(tirx_mlir.Error, match="needs -1 bytes"):
        compiled.simulate(y, -1)


def test_the_checker_names_a_tensor_that_was_moved():
    def body(y, thread):
        late = T.alloc(32, "float32", "shared.dyn")
        early = T.alloc(32, "float32", "shared.dyn", align=1024)
        early[thread] = 1
        y[thread] = early[thread] + late[3]

    with pytest.raises(tirx_mlir.CheckError, match=r"`late\[3\]`"):
        run(body)


def test_tensor_memory_keeps_its_matrices_apart():
    def body(y, thread):
        shapes = [((128, 8), "float32"), ((128, 16), "float16")]
        held = [T.alloc(*each, layout=layouts.row_per_thread) for each in shapes]
        with T.tensor_memory(*shapes) as cells:
            for number in 0, 1:
                tile.fill(held[number], number + 1.0)
                tile.copy_async(cells[number], held[number], scope="warpgroup")
            T.ptx.tcgen05_wait.wait__st.sync.aligned()
            for number in 0, 1:
                tile.copy_async(held[number], cells[number], scope="warpgroup")
                T.ptx.tcgen05_wait.wait__ld.sync.aligned()
                total = T.alloc((128, 1), shapes[number][1], layout=layouts.row_per_thread)
                tile.sum(total, held[number])
                own = T.view(total, 1, total.dtype)
                if thread == 127:
                    y[number] = own[0]

    assert run(body, 128, arch="sm_100a", check="strict")[:2].tolist() == [8, 32]


def test_inline_ptx():
    def body(y, thread):
        # The result is written before the last input is read.
        twice, odd = T.inline_ptx(
            """.reg .b32 low;
            and.b32 low, $2, 1; mov.b32 $0, $2; add.s32 $0, $0, $2; setp.ne.s32 $1, low, 0;""",
            thread,
            results=(T.int32, T.bool_),
            pure=True,
        )
        bits = T.inline_ptx("popc.b32 $0, $1;", twice, results=T.int32)
        for _ in range(2):
            T.inline_ptx("@!$0 bra skip; red.add.s32 [$1], $2; skip:", odd, y.data + thread, bits)

    assert run(body, dtype="int32").tolist() == [2 * (t % 2) * t.bit_count() for t in range(32)]


def test_a_mistake_in_inline_ptx_is_reported_on_its_line():
    def body(y, thread):
        y[thread] = T.inline_ptx("frobnicate.f32 $0;", results=T.float32)

    with pytest.raises(tirx_mlir.Error, match=r"(?s)test_builder_tools.py:\d+.*frobnicate"):
        run(body)


@pytest.mark.parametrize(
    ("keywords", "expected"),
    [({"scale": math.log2(math.e)}, math.e), ({"bias": 2}, 8), ({"scale": 3, "bias": -1}, 4)],
)
def test_a_tile_op_takes_its_arguments_by_name(keywords, expected):
    def body(y, thread):
        held = T.alloc(1, "float32")
        held[0] = 1
        tile.exp2(held, x=held, **keywords)
        y[thread] = held[0]

    assert run(body)[0] == pytest.approx(expected)


def test_instructions_and_intrinsics_take_numpys_integers():
    def body(y, thread):
        moved = T.cuda.shfl_xor_sync(np.uint32(0xFFFFFFFF), thread, np.int64(1), np.int8(32))
        y[thread] = T.ptx.add.s32(T.int32, moved, np.int64(5))

    assert run(body, dtype="int32").tolist() == [(t ^ 1) + 5 for t in range(32)]


def test_the_body_of_a_map_cannot_carry_a_variable():
    def body(y, total):
        def add(x):
            nonlocal total
            total += 1
            return x

        tile.map(y, y, body=add)

    with pytest.raises(tirx_mlir.Error, match="this changes 'total'"):
        T.module(make(body))


def reduce_with(**options):
    def body(y, _):
        tile.sum(T.alloc(1, "float32"), T.alloc((1, 4), "float32"), **options)

    return body


def test_another_languages_keyword_that_changes_nothing_is_only_a_warning():
    with pytest.warns(tirx_mlir.CompileWarning, match="means nothing"):
        tirx_mlir.compile(make(reduce_with(accum=False)), arch="sm_90a")


def shared(*shape):
    return T.alloc(shape, "float32", "shared")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (reduce_with(accum=True), "no 'accum'; here that is called 'accumulate'"),
        (reduce_with(axis=0), "no 'axis'; here that is called 'axes'"),
        (lambda y, t: tile.copy(y, y, mask=t < 3), "no 'mask'; here that is called 'masked'"),
        (lambda y, t: tile.map(y, y, body=lambda: 0), "must take 1 elements, and then 1 indices"),
        (lambda y, t: T.Pipeline(), "needs one number of stages"),
        (lambda y, t: T.Pipeline(shared(2, 4), shared(3, 4)), "needs one number of stages"),
        (lambda y, t: T.Pipeline(stages=2, consumers=128), "from 1 to 32 warps"),
        (lambda y, t: T.Pipeline(stages=2).wait(-1), "count from 0, but got -1"),
        (lambda y, t: T.Pipeline(shared(2, 32)).load(0, y, y), "1 buffers, but got 2 sources"),
        (lambda y, t: T.tensor_memory(((128, 520), "float32")).__enter__(), "these need 520"),
        (lambda y, t: T.tensor_memory(((100, 8), "float32")).__enter__(), "multiple of 128 rows"),
        (lambda y, t: T.alloc((8, 8), "float32", layout=layouts.wgmma_d), "multiple of 64 rows"),
    ],
)
def test_mistakes(body, message):
    with pytest.raises(tirx_mlir.Error, match=rf"test_builder_tools.py:\d+:\d+: .*{message}"):
        T.module(make(body))


@pytest.mark.parametrize(
    "body",
    [
        lambda y, t: tile.map(y, y, body=lambda x: x),
        lambda y, t: tile.copy(shared(64), y[0:64], masked=True),
        lambda y, t: T.inline_ptx("trap;"),
    ],
)
def test_what_tvm_lacks_is_not_printed_as_tvmscript(body):
    with pytest.raises(tirx_mlir.Error, match="TVMScript"):
        T.module(make(body)).script()
