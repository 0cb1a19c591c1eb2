"""Hand-written PTX gives what the ISA says. Nothing of the compiler takes part."""

import itertools
import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
import replay
from cases.case import Data
from hand_written import run
from tirx_mlir import _core


def apply(instruction, rows, result):
    """`rows` has the operands a, b and c of each thread, and d is the result."""
    given = np.zeros((len(rows), 3), np.uint64)
    for index, row in enumerate(rows):
        given[index, : len(row)] = [value.view(f"u{value.itemsize}") for value in row]
    body = f"""mad.wide.u32 in, t, 24, in; mad.wide.u32 out, t, 8, out;
        ld.u64 a, [in]; ld.u64 b, [in+8]; ld.u64 c, [in+16]; {instruction}; st.u64 [out], d;"""
    out = run(body, given, np.zeros(len(rows), np.uint64), len(rows))
    return out.astype(f"u{np.dtype(result).itemsize}").view(result)


def round_exactly(value, dtype, mode):
    nearest = dtype(float(value))
    candidates = [nearest, *(np.nextafter(nearest, dtype(way)) for way in (-np.inf, np.inf))]
    exact = {Fraction(float(candidate)): candidate for candidate in candidates}
    below, above = max(x for x in exact if x <= value), min(x for x in exact if x >= value)
    ways = {"rm": below, "rp": above, "rz": min(below, above, key=abs)}
    return exact[ways[mode]] if mode in ways else nearest


@pytest.mark.parametrize("mode", ["rn", "rz", "rm", "rp"])
@pytest.mark.parametrize(
    ("instruction", "function", "source", "result"),
    [
        ("add.{}.f32 d, a, b", lambda a, b, c: a + b, np.float32, np.float32),
        ("mul.{}.f64 d, a, b", lambda a, b, c: a * b, np.float64, np.float64),
        ("fma.{}.f32 d, a, b, c", lambda a, b, c: a * b + c, np.float32, np.float32),
        ("div.{}.f32 d, a, b", lambda a, b, c: a / b, np.float32, np.float32),
        ("rcp.{}.f32 d, a", lambda a, b, c: 1 / a, np.float32, np.float32),
        ("cvt.{}.f16.f32 d, a", lambda a, b, c: a, np.float32, np.float16),
        ("cvt.{}.f32.f64 d, a", lambda a, b, c: a, np.float64, np.float32),
        ("cvt.{}.f32.s64 d, a", lambda a, b, c: a, np.int64, np.float32),
    ],
)
def test_rounding(instruction, function, source, result, mode):
    scale = 2**40 if source == np.int64 else 1
    rows = np.random.default_rng(0).normal(0, scale, (200, 3)).astype(source)
    exact = [function(*(Fraction(value.item()) for value in row)) for row in rows]
    expected = [round_exactly(value, result, mode) for value in exact]
    np.testing.assert_array_equal(apply(instruction.format(mode), rows, result), expected)


F, H, U, S = np.float32, np.float16, np.uint32, np.int32


@pytest.mark.parametrize(
    ("instruction", "operands", "expected"),
    [
        ("mul.ftz.f32 d, a, b", [F(1e-40), F(1e10)], F(0)),
        ("mul.f32 d, a, b", [F(2**-130), F(4)], F(2**-128)),
        ("add.sat.f32 d, a, b", [F("nan"), F(1)], F(0)),
        ("max.f32 d, a, b", [F(-0.0), F(0)], F(0)),
        ("min.f32 d, a, b", [F("nan"), F(2)], F(2)),
        ("min.NaN.f32 d, a, b", [F("nan"), F(2)], U(0x7FFFFFFF)),
        ("max.xorsign.abs.f32 d, a, b", [F(-3), F(2)], F(-3)),
        ("fma.rn.relu.f16 d, a, b, c", [H(2), H(-3), H(1)], H(0)),
        ("cvt.rzi.s32.f32 d, a", [F(1e20)], S(2**31 - 1)),
        ("cvt.rni.s32.f32 d, a", [F(2.5)], S(2)),
        ("cvt.rzi.u32.f32 d, a", [F("nan")], U(0)),
        ("cvt.rna.tf32.f32 d, a", [F(1 + 2**-11)], F(1 + 2**-10)),
        ("cvt.rn.satfinite.f16.f32 d, a", [F("inf")], H(65504)),
        ("cvt.rn.satfinite.e2m1x2.f32 d, a, b", [F(-2.5), F(100)], np.uint8(0xC7)),
        ("cvt.rp.satfinite.ue8m0x2.f32 d, a, b", [F(1), F(1.01)], np.uint16(0x7F80)),
        ("cvt.sat.s8.s32 d, a", [S(-200)], np.int8(-128)),
        ("add.sat.s32 d, a, b", [S(2**31 - 1), S(1)], S(2**31 - 1)),
        ("mul.hi.s32 d, a, b", [S(-1), S(5)], S(-1)),
        ("mul.hi.u64 d, a, b", [np.uint64(2**63), np.uint64(6)], np.uint64(3)),
        ("rem.s32 d, a, b", [S(-7), S(2)], S(-1)),
        ("shl.b32 d, a, b", [U(1), U(32)], U(0)),
        ("shr.s32 d, a, b", [S(-8), U(200)], S(-1)),
        ("shf.r.wrap.b32 d, a, b, c", [U(0x10), U(3), U(36)], U(0x30000001)),
        ("bfe.s32 d, a, b, c", [U(0xF00), U(8), U(4)], S(-1)),
        ("bfind.u32 d, a", [U(0)], S(-1)),
        ("brev.b32 d, a", [U(6)], U(0x60000000)),
        ("prmt.b32 d, a, b, c", [U(0x80332211), U(0x44), U(0xB401)], U(0xFF441122)),
        ("lop3.b32 d, a, b, c, 0xE8", [U(0b1100), U(0b1010), U(0b0110)], U(0b1110)),
        ("dp4a.s32.u32 d, a, b, c", [U(0x01FF), U(0x02FF), U(1)], S(-252)),
    ],
)
def test_edge(instruction, operands, expected):
    assert apply(instruction, [operands], expected.dtype).tobytes() == expected.tobytes()


@pytest.mark.parametrize(
    ("name", "function"),
    [("ex2", np.exp2), ("lg2", np.log2), ("sin", np.sin), ("tanh", np.tanh), ("sqrt", np.sqrt)],
)
def test_approximations_are_within_their_bounds(name, function):
    values = np.linspace(0.01, math.pi, 500, dtype=np.float32)
    actual = apply(f"{name}.approx.f32 d, a", values[:, None], np.float32)
    np.testing.assert_allclose(actual, function(values.astype(np.float64)), rtol=2**-23)


@pytest.mark.parametrize("name", ["e4m3", "e5m2", "e2m3", "e3m2"])
def test_narrow_floats(name):
    full = {"e4m3": "float8_e4m3fn", "e5m2": "float8_e5m2"}.get(name, f"float6_{name}fn")
    dtype = getattr(ml_dtypes, full)
    largest = float(ml_dtypes.finfo(dtype).max)
    values = (np.geomspace(1e-6, 1e5, 1000) * np.resize([1, -1], 1000)).astype(np.float32)
    narrow = apply(f"cvt.rn.satfinite.{name}x2.f32 d, b, a", values[:, None], np.uint8)
    expected = values.clip(-largest, largest).astype(dtype)
    np.testing.assert_array_equal(narrow, expected.view(np.uint8))
    back = apply(f"cvt.rn.f16x2.{name}x2 d, a", narrow[:, None], np.float16)
    np.testing.assert_array_equal(back, expected.astype(np.float16))


LANES = np.arange(32)


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ("shfl.sync.up.b32 r0, t, 3, 0x1800, -1", np.where(LANES % 8 < 3, LANES, LANES - 3)),
        ("shfl.sync.down.b32 r0, t, 3, 0x101f, -1", np.where(LANES % 16 > 12, LANES, LANES + 3)),
        ("shfl.sync.idx.b32 r0, t, 2, 0x1c1f, -1", LANES // 4 * 4 + 2),
        ("setp.lt.u32 p, t, 5; vote.sync.ballot.b32 r0, !p, -1", [-32] * 32),
        ("redux.sync.add.u32 r0, t, -1", [496] * 32),
        ("shr.u32 r1, t, 4; match.any.sync.b32 r0, r1, -1", [0xFFFF] * 16 + [-0x10000] * 16),
        ("setp.lt.u32 p, t, 7; bar.red.popc.u32 r0, 0, p", [7] * 32),
        # Lanes come together again after a branch.
        ("setp.lt.u32 p, t, 5; @p bra L; mov.b32 r0, 0; L: activemask.b32 r0", [-1] * 32),
    ],
)
def test_across_lanes(instruction, expected):
    body = f"{instruction}; mad.wide.u32 out, t, 4, out; st.u32 [out], r0;"
    out = np.zeros(32, np.int32)
    np.testing.assert_array_equal(run(body, out, out), expected)


@pytest.mark.parametrize(("load", "store"), [*itertools.product(["", ".trans"], repeat=2)])
def test_matrix_loads_and_stores(load, store):
    body = f"""mad.wide.u32 in, t, 16, in; mad.wide.u32 out, t, 16, out; mad.lo.u32 r4, t, 16, s;
        ld.v4.b32 {{r0, r1, r2, r3}}, [in]; st.shared.v4.b32 [r4], {{r0, r1, r2, r3}};
        ldmatrix.sync.aligned.m8n8.x4{load}.shared.b16 {{r0, r1, r2, r3}}, [r4];
        stmatrix.sync.aligned.m8n8.x4{store}.shared.b16 [r4], {{r1, r0, r3, r2}};
        ld.shared.v4.b32 {{r0, r1, r2, r3}}, [r4]; st.v4.b32 [out], {{r0, r1, r2, r3}};"""
    given = np.arange(256, dtype=np.uint16).reshape(4, 8, 8)
    expected = given[[1, 0, 3, 2]]
    out = run(body, given, np.zeros_like(given))
    np.testing.assert_array_equal(out, expected if load == store else expected.mT)


def test_an_edited_tensor_map_multicasts_a_swizzled_box():
    tensor = Data().given(np.arange(8 * 32).reshape(8, 32) + 1, np.uint32)
    driver = replay.simulator(_core.simulator_driver())
    fields = [32, 8, 128, 32, 8, 1, 1, 0, 3, 0, 0]
    map_ = Data().given(list(replay.encode(driver, 2, tensor.ctypes.data, fields)), np.uint8)
    body = """mov.u32 r5, %cluster_ctarank; setp.eq.u32 p, t, 0; setp.eq.and.u32 q, r5, 0, p;
        @p mbarrier.init.shared.b64 [s+2048], 1;
        @p mbarrier.arrive.expect_tx.shared.b64 _, [s+2048], 1024;
        @q tensormap.replace.tile.global_dim.global.b1024.b32 [in], 1, 6;
        barrier.cluster.arrive; barrier.cluster.wait;
        @q cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster
            [s], [in, {0, 0}], [s+2048], 3;
        L: mbarrier.try_wait.parity.shared.b64 p, [s+2048], 0; @!p bra L;
        mad.lo.u32 r4, t, 4, s; ld.shared.u32 r0, [r4];
        mad.lo.u32 r5, r5, 256, t; mad.wide.u32 out, r5, 4, out; st.u32 [out], r0;"""  # noqa: E501
    shape = {"grid": [2, 1, 1], "cluster": [2, 1, 1]}
    out = run(body, map_, np.zeros((2, 8, 8, 4), np.uint32), 256, [tensor], **shape)
    expected = [tensor[row].reshape(8, 4)[np.arange(8) ^ row] * (row < 6) for row in range(8)]
    np.testing.assert_array_equal(out, [expected] * 2)


def test_cancelled_blocks_are_run_by_others():
    body = """mov.u32 r0, %ctaid.x; mov.u32 r8, 0; mbarrier.init.shared.b64 [s], 1;
        L: mad.wide.u32 a, r0, 4, out; red.add.u32 [a], 1;
        mbarrier.arrive.expect_tx.shared.b64 _, [s], 16;
        clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::complete_tx::bytes.b128
            [s+16], [s];
        W: mbarrier.try_wait.parity.shared.b64 p, [s], r8; @!p bra W;
        { .reg .b128 answer; ld.shared.b128 answer, [s+16];
          clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 p, answer;
          clusterlaunchcontrol.query_cancel.get_first_ctaid::x.b32.b128 r0, answer; }
        xor.b32 r8, r8, 1; @p bra L; red.add.u32 [in], 1;"""
    started = np.zeros(1, np.int32)
    assert run(body, started, np.zeros(20, np.int32), 1, grid=[20, 1, 1]).tolist() == [1] * 20
    assert started[0] < 20


def test_blocks_spin_on_one_another():
    """Each waits for the next, so all must be running at once."""
    body = """mov.u32 r0, %ctaid.x; mad.wide.u32 out, r0, 4, out;
        L: ld.acquire.gpu.u32 r1, [out+4]; setp.eq.u32 p, r1, 0; @p bra L;
        add.u32 r1, r1, 1; st.release.gpu.u32 [out], r1;"""
    out = np.int32([0] * 9 + [1])
    assert run(body, out, out, 1, grid=[9, 1, 1]).tolist() == list(range(10, 0, -1))


@pytest.mark.parametrize("rank", [0, 6])
def test_a_tensor_map_of_impossible_rank(rank):
    driver = replay.simulator(_core.simulator_driver())
    with pytest.raises(RuntimeError, match="1 to 5 dimensions"):
        replay.call(driver, "cuTensorMapEncodeTiled", None, 0, rank, *[None] * 5, 0, 0, 0, 0)
