"""Each form of `multimem`, on three arrays behind one address."""

import functools

import hand_written
import numpy as np
import pytest
from ml_dtypes import bfloat16, float8_e4m3fn

pytestmark = pytest.mark.library_run

WORDS = "{r0, r1, r2, r3}"
#: Each thread has 16 bytes of `in`, which is the multicast address, and of `out`.
OWN = "mad.wide.u32 in, t, 16, in; mad.wide.u32 out, t, 16, out;"


def draw(dtype, rows=3):
    random, count = np.random.default_rng(0), 512 // np.dtype(dtype).itemsize
    if np.dtype(dtype).kind in "iu":
        return random.integers(0, 256, (rows, 512), np.uint8).view(dtype)
    return random.normal(0, 8, (rows, count)).astype(dtype)


def for_each_word(instruction, size):
    return "".join(instruction.format(at=at) for at in range(0, 16, size))


@pytest.mark.parametrize(
    ("form", "dtype", "combine", "precision"),
    [
        ("add.v4.f32", np.float32, np.add, np.float32),
        ("add.v4.f16x2", np.float16, np.add, np.float16),
        ("add.acc::f32.v4.f16x2", np.float16, np.add, np.float32),
        ("add.acc::f32.v4.bf16x2", bfloat16, np.add, np.float32),
        ("add.acc::f16.v4.e4m3x4", float8_e4m3fn, np.add, np.float16),
        ("max.v4.bf16x2", bfloat16, np.maximum, bfloat16),
    ],
)
def test_a_load_reduces_floats(form, dtype, combine, precision):
    members = draw(dtype)
    body = f"{OWN} multimem.ld_reduce.{form} {WORDS}, [in]; st.v4.b32 [out], {WORDS};"
    result = hand_written.run_multicast(body, members, np.zeros_like(members[0]))
    expected = functools.reduce(combine, members.astype(precision)).astype(dtype)
    hand_written.assert_same_bits(result, expected)


@pytest.mark.parametrize(
    ("form", "dtype", "combine"),
    [
        ("add.u32", np.uint32, np.add),
        ("add.u64", np.uint64, np.add),
        ("min.s32", np.int32, np.minimum),
        ("max.u32", np.uint32, np.maximum),
        ("xor.b64", np.uint64, np.bitwise_xor),
    ],
)
def test_integers(form, dtype, combine):
    members, [given] = draw(dtype, 4)[:3], draw(dtype, 4)[3:]
    size = members.itemsize
    word = "r0" if size == 4 else "wide"
    load = f"multimem.ld_reduce.{form} {word}, [in+{{at}}]; st.b{8 * size} [out+{{at}}], {word};"
    result = hand_written.run_multicast(OWN + for_each_word(load, size), members, given.copy())
    np.testing.assert_array_equal(result, functools.reduce(combine, members))

    expected = combine(members, given)
    update = f"ld.b{8 * size} {word}, [out+{{at}}]; multimem.red.{form} [in+{{at}}], {word};"
    hand_written.run_multicast(OWN + for_each_word(update, size), members, given)
    np.testing.assert_array_equal(members, expected)


def in_bulk(form):
    return f"""mov.u32 r4, s; mad.lo.u32 r4, t, 16, r4; st.shared.v4.b32 [r4], {WORDS};
        fence.proxy.async; multimem.{form} [in], [r4], 16;
        cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"""


@pytest.mark.parametrize(
    ("write", "adds"),
    [
        (f"multimem.st.v4.f32 [in], {WORDS};", False),
        (f"multimem.red.add.v4.f16x2 [in], {WORDS};", True),
        (
            "".join(f"multimem.st.async.release.sys.b32 [in+{4 * n}], r{n};" for n in range(4)),
            False,
        ),
        (in_bulk("cp.async.bulk.global.shared::cta.bulk_group"), False),
        (in_bulk("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.noftz.f16"), True),
    ],
    ids=["st", "red", "st.async", "cp", "cp.reduce"],
)
def test_a_write_reaches_all(write, adds):
    members, [given] = draw(np.float16, 4)[:3], draw(np.float16, 4)[3:]
    expected = members + given if adds else np.stack([given] * 3)
    hand_written.run_multicast(f"{OWN} ld.v4.b32 {WORDS}, [out]; {write}", members, given)
    hand_written.assert_same_bits(members, expected)
