"""What the PTX ISA leaves open, and the simulator answers by a guess.

Each question is a kernel that reads its operands from `x`, so that ptxas folds nothing, and writes
its answer to `y`. A GPU that gives another answer shows what the simulator must learn.
"""

import numpy as np
import tirx_mlir
from tirx_mlir import builder as T

ALL = {}


def question(x, count, dtype="uint32", edit=lambda text: text):
    """The answer is `count` numbers of `dtype`. `edit` makes what the builder cannot."""

    def add(body):
        def ask(x: T.tensor(x.shape, x.dtype.name), y: T.tensor(count, dtype)):
            body(x, y)

        def build():
            module = tirx_mlir.parse(edit(T.module(T.function(ask)).text()))
            return module, [x.copy(), np.zeros(count, dtype)]

        ALL[body.__name__] = build
        return body

    return add


def bits(*words):
    return np.array(words, np.uint32)


def as_floats(x, *indices):
    return [T.reinterpret(x[index], T.float32) for index in indices]


def divide(x, y, dividend, divisor):
    with T.kernel():
        T.thread_id(1)
        types = [("s32", T.int32), ("u32", T.uint32), ("s64", T.int64), ("u64", T.uint64)]
        for index, (suffix, dtype) in enumerate(types):
            a, b = dtype(x[dividend(suffix)]), dtype(x[divisor])
            y[2 * index] = T.int64(T.ptx.div[suffix](dtype, a, b))
            y[2 * index + 1] = T.int64(T.ptx.rem[suffix](dtype, a, b))


@question(np.array([7, 0]), 8, "int64")
def division_of_a_positive_number_by_zero(x, y):
    divide(x, y, lambda _: 0, 1)


@question(np.array([-7, 0]), 8, "int64")
def division_of_a_negative_number_by_zero(x, y):
    divide(x, y, lambda _: 0, 1)


@question(np.array([-(2**31), -(2**63), -1]), 8, "int64")
def division_that_overflows(x, y):
    divide(x, y, lambda suffix: int("64" in suffix), 2)


@question(bits(0xFFC12345, 0x7F812345, 0x3F800000), 10)
def the_bits_of_a_nan(x, y):
    with T.kernel():
        t = T.thread_id(2)
        nan, one = as_floats(x, t, 2)
        results = [
            T.ptx.add.rn.f32(T.float32, nan, one),
            T.ptx.neg.f32(T.float32, nan),
            T.ptx.abs.f32(T.float32, nan),
            T.ptx.max.f32(T.float32, nan, nan),
            T.ptx.cvt.rn.f16x2.f32(T.uint32, nan, nan),
        ]
        for index, result in enumerate(results):
            y[5 * t + index] = T.reinterpret(result, T.uint32)


@question(bits(0x00800000, 0x3F7FFFFF), 1)
def flushing_of_what_rounds_up_to_a_normal_number(x, y):
    with T.kernel():
        T.thread_id(1)
        y[0] = T.reinterpret(T.ptx.mul.rn.ftz.f32(T.float32, *as_floats(x, 0, 1)), T.uint32)


@question(bits(0xFFFFFFFF), 1)
def the_lane_that_is_elected(x, y):
    with T.kernel():
        t = T.thread_id(32)
        with T.if_(T.cuda.elect_sync() != 0):
            y[0] = T.uint32(t) + 100


@question(bits(0, 1), 8)
def addresses_in_shared_memory(x, y):
    """Of a static and a dynamic array, and of the first in each CTA of the cluster."""
    with T.kernel():
        cta, _ = T.cta_id(2), T.thread_id(1)
        T.cta_id_in_cluster(2)
        arrays = T.alloc(3, "uint32", "shared"), T.alloc(4, "uint32", "shared.dyn")
        addresses = [T.cuda.cvta_generic_to_shared(array.data) for array in arrays]
        addresses += [
            T.ptx.mapa.shared__cluster.u32(T.uint32, addresses[0], x[rank]) for rank in (0, 1)
        ]
        for index, address in enumerate(addresses):
            y[4 * cta + index] = T.uint32(address)


@question(np.arange(1024, dtype=np.int32), 1024, "int32")
def another_ctas_memory_from_a_base_that_wraps(x, y):
    with T.kernel():
        cta, t = T.cta_id(2), T.thread_id(1024)
        T.cta_id_in_cluster(2)
        own = T.alloc(2048, "int32", "shared")
        own[1500 - t] = x[t] * (1 - cta)
        T.cuda.cluster_sync()
        here = T.cuda.cvta_generic_to_shared(own.data)
        there = T.ptx.mapa.shared__cluster.u32(T.uint32, here, 0)
        with T.if_(cta == 1):
            y[t] = T.ptx.ld.shared__cluster.b32(T.int32, there + 4 * (1500 - t))
        T.cuda.cluster_sync()


def load_box(x, y, *, box, offset=0, **fields):
    """Gives `y` the words of shared memory after a copy of one box to `offset` bytes into it."""
    rows, columns = x.shape
    size = x.dtype.bits // 8
    tiles = T.encode_tensor_map(
        x, sizes=[columns, rows], strides=[columns * size], box=box, **fields
    )
    with T.kernel():
        T.thread_id(1)
        (count,) = y.shape
        pool = T.alloc(count + 2, "uint32", "shared.dyn", align=1024)
        for index in T.range(count):
            pool[index] = 0
        base = T.cuda.cvta_generic_to_shared(pool.data)
        full = base + 4 * count
        T.ptx.mbarrier_init.shared.b64(full, 1)
        T.ptx.fence_proxy["async"]()
        T.ptx.mbarrier_arrive["expect_tx.shared.b64"](full, box[0] * box[1] * size)
        T.ptx.cp_async_bulk_tensor["2d.shared::cta.global.mbarrier::complete_tx::bytes"](
            base + offset, tiles, 0, 0, full
        )
        T.cuda.mbarrier_wait(full, 0)
        for index in T.range(count):
            y[index] = pool[index]


NUMBERED = np.arange(1, 257, dtype=np.uint32).reshape(8, 32)
SWIZZLE_128 = 3


@question(NUMBERED, 256)
def rows_narrower_than_their_swizzle(x, y):
    load_box(x, y, box=[8, 8], swizzle=SWIZZLE_128)


@question(NUMBERED, 320)
def a_swizzle_that_starts_within_its_period(x, y):
    load_box(x, y, box=[32, 8], offset=256, swizzle=SWIZZLE_128)


@question(np.ones((1, 8), np.float16), 8)
def the_nan_that_fills_halves(x, y):
    load_box(x, y, box=[16, 1], oob_fill=1)


@question(np.ones((1, 4), np.float32), 8)
def the_nan_that_fills_floats(x, y):
    load_box(x, y, box=[8, 1], oob_fill=1)


@question(
    bits(0x3F801000, 0x3F803000, 0x3F801001, 0x3F800FFF).view(np.float32).reshape(1, 4),
    4,
    edit=lambda text: text.replace("element_type = f32", "element_type = tf32"),
)
def the_rounding_of_a_tf32_map(x, y):
    load_box(x, y, box=[4, 1])
