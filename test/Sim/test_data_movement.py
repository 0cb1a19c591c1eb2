"""Registers, loads, stores and copies move the bytes that the ISA says."""

import ctypes

import numpy as np
import pytest
import tirx_mlir
from cases.case import Data
from hand_written import run

U8, U32 = np.uint8, np.uint32
LANES = np.arange(32)
STORE = "mad.wide.u32 out, t, 4, out; st.u32 [out], r0;"
COMPLETE = "mbarrier::complete_tx::bytes"
#: A listener makes the simulator go lane by lane and chunk by chunk, with a row for each register.
either_way = pytest.mark.parametrize("check", [False, True])


def aligned(values, dtype=U8):
    return Data().given(values, dtype)


def load(copy, size):
    """One thread copies into `s`, with the mbarrier `[s+8192]`. Each then stores a word."""
    return f"""setp.eq.u32 p, t, 0; @p mbarrier.init.shared.b64 [s+8192], 1;
        fence.proxy.async; bar.sync 0;
        @p mbarrier.arrive.expect_tx.shared.b64 _, [s+8192], {size}; @p {copy};
        L: mbarrier.try_wait.parity.shared.b64 q, [s+8192], 0; @!q bra L;
        mov.u32 r1, s; mad.lo.u32 r1, t, 4, r1; ld.shared.u32 r0, [r1]; {STORE}"""


def store(copy):
    """Each thread puts its number in `s`, and then one copies from there."""
    return f"""mov.u32 r1, s; mad.lo.u32 r1, t, 4, r1; st.shared.u32 [r1], t;
        fence.proxy.async; bar.sync 0; setp.eq.u32 p, t, 0; @p {copy};
        cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;"""


def make_map(array, box, **options):
    map_ = tirx_mlir.TensorMap(array, box, **options)
    return aligned(np.frombuffer(ctypes.string_at(map_.address, 128), U8))


@either_way
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        # `r1` is last named before `r2` is first, but the loop needs it again.
        (
            """mov.u32 r0, 0; add.u32 r1, t, 1;
            L: add.u32 r0, r0, r1; mul.lo.u32 r2, r0, 0; add.u32 r0, r0, r2;
            setp.lt.u32 p, r0, 100; @p bra L;""",
            -(-100 // (LANES + 1)) * (LANES + 1),
        ),
        # `r1` is first named in one arm, but also comes from an arm further down.
        (
            """setp.lt.u32 p, t, 9; @p bra B; mov.u32 r1, 5; J: mov.u32 r0, r1; bra E;
            B: mov.u32 r1, 7; add.u32 r2, t, 1; add.u32 r1, r1, r2; bra J; E:""",
            np.where(LANES < 9, LANES + 8, 5),
        ),
        # Lanes that skip a write keep what an earlier turn of the loop wrote.
        (
            """mov.u32 r0, 0; mov.u32 r3, 0;
            L: add.u32 r2, r3, 1; mov.u32 r3, r2; setp.gt.u32 p, r3, 1; @p bra S; mov.u32 r1, t;
            S: @!p mov.u32 r4, 3; mad.lo.u32 r0, r1, r4, r0; add.u32 r5, r3, 50;
            setp.lt.u32 q, r5, 53; @q bra L;""",
            9 * LANES,
        ),
    ],
)
def test_registers_outlive_branches(body, expected, check):
    out = np.zeros(32, U32)
    np.testing.assert_array_equal(run(body + STORE, out, out, check=check), expected)


@either_way
@pytest.mark.parametrize("space", ["global", "shared", "local", "generic shared", "generic local"])
@pytest.mark.parametrize(("type_", "count"), [("s8", 4), ("u16", 2), ("s32", 4), ("b64", 2)])
def test_some_lanes_store_and_load_vectors(type_, count, space, check):
    bits, is_generic, space = int(type_[1:]), " " in space, space.split()[-1]
    size, named = bits // 8 * count, "" if is_generic else f".{space}"
    base = {"global": "in", "shared": "s", "local": "own"}[space]
    vector = "{" + ", ".join(f"v{index}" for index in range(count)) + "}"
    body = f""".local .align 16 .b8 own[1024]; .reg .b64 v<4>;
        {f"cvta.{space}" if is_generic else "mov"}.u64 a, {base}; mad.wide.u32 a, t, {size}, a;
        mad.wide.u32 in, t, {size}, in; mad.wide.u32 out, t, {8 * count}, out;
        and.b32 r0, t, 3; setp.ne.u32 p, r0, 0; @!p mov.u64 a, 1;
        ld.v{count}.{type_} {vector}, [in]; @p st{named}.v{count}.{type_} [a+512], {vector};
        {"".join(f"mov.b64 v{index}, 0;" for index in range(count))}
        @p ld{named}.v{count}.{type_} {vector}, [a+512];
        {"".join(f"st.b64 [out+{8 * index}], v{index};" for index in range(count))}"""
    given = aligned(np.random.default_rng(0).integers(0, 256, 1024))
    values = given[: 32 * size].view(f"{'i' if type_[0] == 's' else 'u'}{bits // 8}")
    expected = values.astype(np.int64).reshape(32, count) * (LANES % 4 != 0)[:, None]
    np.testing.assert_array_equal(
        run(body, given, np.ones((32, count), np.int64), check=check), expected
    )


@pytest.mark.parametrize("access", ["ld.global.u32 r0, [a]", "st.global.u32 [a], t"])
@pytest.mark.parametrize(
    ("offset", "message"), [(128, "out of bounds"), (-4, "out of bounds"), (2, "misaligned")]
)
def test_one_lane_strays(access, offset, message):
    body = f"setp.eq.u32 p, t, 17; selp.b64 a, {offset}, 0, p; add.s64 a, a, in; {access};"
    given = aligned(LANES, U32)
    with pytest.raises(RuntimeError, match=rf"{message}.*thread \(17, 0, 0\)"):
        run(body, given, given)


def test_hints_change_nothing():
    body = f"""prefetch.global.L1::32B.valid_addr [in];
        applypriority.async.bulk.global.bulk_group.L2::evict_normal [in], 128;
        applypriority.async.bulk.tensor.1d.global.bulk_group.L2::evict_normal [in, {{0}}];
        cp.async.bulk.prefetch.tensor.3d.L2.global.im2col [in, {{0, 0, 0}}], {{0}};
        ld.global.u32.proxy::readonly r1, [in+4]; ld.weak.global.cv.u32 r0, [in+8];
        add.u32 r0, r0, r1; {STORE}"""
    assert (run(body, aligned(LANES, U32), np.zeros(32, U32)) == 3).all()


@either_way
def test_a_bulk_copy_ignores_its_ends(check):
    whole = aligned(np.arange(128))
    copy = (
        f"cp.async.bulk.shared::cta.global.{COMPLETE}.ignore_oob [s], [in+-3], 128, 3, 9, [s+8192]"
    )
    out = run(load(copy, 128), whole[3:-9], np.zeros(128, U8), check=check)
    np.testing.assert_array_equal(out[3:-9], whole[3:-9])
    assert (out[:3] != whole[:3]).all()


@either_way
def test_a_bulk_copy_with_a_mask(check):
    copy = "cp.async.bulk.global.shared::cta.bulk_group.cp_mask [out], [s], 128, 0x1F01"
    out = aligned(np.full(128, 99))
    is_copied = 0x1F01 >> np.arange(128) % 16 & 1
    expected = np.where(is_copied, LANES.astype(U32).view(U8), 99)
    np.testing.assert_array_equal(run(store(copy), out, out, check=check), expected)


@either_way
def test_a_relaxed_bulk_copy_with_a_wide_multicast(check):
    copy = f"cp.async.bulk.relaxed.gpu.shared::cluster.global.{COMPLETE}.mbarrier::report::disabled"
    copy += ".multicast::cluster::32b.b128 [s], [in], 128, [s+8192], 1"
    out = run(load(copy, 128), aligned(LANES, U32), np.zeros(32, U32), check=check)
    np.testing.assert_array_equal(out, LANES)


@either_way
@pytest.mark.parametrize(
    ("swizzle", "flips"),
    [
        ("128_atom_32", [0, 8, 16, 24]),
        ("128_atom_32_flip_8", [0, 10, 16, 26]),
        ("128_atom_64", [0, 16, 0, 16]),
    ],
)
def test_swizzles_with_wide_atoms(swizzle, flips, check):
    """`flips` are what each row does to the number of a word."""
    tensor = aligned(np.arange(8 * 32).reshape(8, 32), U32)
    map_ = make_map(tensor, (8, 32), swizzle=swizzle)
    copy = f"cp.async.bulk.tensor.2d.shared::cta.global.{COMPLETE} [s], [in, {{0, 0}}], [s+8192]"
    out = run(load(copy, 1024), map_, np.zeros_like(tensor), 256, [tensor], check=check)
    np.testing.assert_array_equal(out, [tensor[row, LANES ^ flips[row % 4]] for row in range(8)])


@either_way
def test_a_tensor_copy_overrides_its_map(check):
    tensor, out = aligned(np.zeros((4, 8)), U32), aligned(np.zeros((4, 12)), U32)
    sizes = ".reg .b16 h<3>; mov.b16 h0, 4; mov.b16 h1, 3; mov.b16 h2, 0; mov.b32 r2, 3;"
    copy = """cp.async.bulk.tensor.2d.global.shared::cta.bulk_group.override::global_address\
.override::global_dim_stride [in, out, {h0, h1}, {r2}, h2, {0, 0}], [s]"""
    run(sizes + store(copy), make_map(tensor, (4, 8)), out, check=check)
    expected = np.zeros_like(out)
    expected[:3, :4] = LANES.reshape(4, 8)[:3, :4]
    np.testing.assert_array_equal(out, expected)


@either_way
def test_a_multicast_to_mbarriers(check):
    """Of three CTAs, the first signals itself and the last."""
    to_both = "shared::cluster.multicast::cluster::32b.b64"
    body = f"""mov.u32 r1, %cluster_ctarank; setp.eq.u32 p, r1, 0;
        mbarrier.init.shared.b64 [s], 3; barrier.cluster.arrive; barrier.cluster.wait;
        @p mbarrier.expect_tx.{to_both} [s], 16, 5; @p mbarrier.arrive.{to_both} _, [s], 5;
        @p mbarrier.arrive.{to_both} _, [s], 2, 5; @p mbarrier.complete_tx.{to_both} [s], 16, 5;
        barrier.cluster.arrive; barrier.cluster.wait;
        mbarrier.test_wait.parity.shared.b64 q, [s], 0; selp.u32 r0, 1, 0, q;
        mov.u32 t, r1; {STORE}"""
    out, shape = np.zeros(3, U32), {"grid": [3, 1, 1], "cluster": [3, 1, 1]}
    assert run(body, out, out, 1, check=check, **shape).tolist() == [1, 0, 1]


@either_way
def test_layouts_and_reports_of_mbarriers(check):
    body = """.reg .b8 value; .reg .pred v<5>; setp.eq.u32 v3, t, t; ld.u8 value, [out+5];
        mbarrier.init.layout::v1.shared.b64 [s], 1; mbarrier.arrive.shared.b64 _, [s];
        mbarrier.check_layout.layout::v0.shared::cta.b64 v0, [s];
        mbarrier.check_layout.layout::v1.shared::cta.b64 v1, [s];
        mbarrier.try_wait.parity.phase_type::primary.shared.b64 v2|v3, value, [s], 0;
        mbarrier.test_wait.parity.phase_type::conditional.shared.b64 v4, [s], 0;
        st.u8 [out+5], value;"""
    body += "".join(f"selp.u32 r0, 1, 0, v{i}; st.u8 [out+{i}], r0;" for i in range(5))
    out = np.full(6, 9, U8)
    assert run(body, out, out, 1, check=check).tolist() == [0, 1, 1, 0, 1, 0]


BULK = f"cp.async.bulk.shared::cta.global.{COMPLETE}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("mbarrier.init.layout::v1.shared.b64 [s], 512;", r"for 1 to 2\^9 - 1 arrivals"),
        (load(f"{BULK}.ignore_oob [s], [in], 128, t, r2, [s+8192]", 128), "at most 15 bytes"),
        (
            store("cp.async.bulk.global.shared::cta.bulk_group.cp_mask [out+8], [s], 16, 1"),
            "misaligned",
        ),
        (
            load(f"{BULK}.mbarrier::report::validity::per_16bytes::80 [s], [in], 16, [s+8192]", 16),
            "does not have this instruction with .mbarrier::report::validity",
        ),
        (
            store("cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [in, {0, 0}], [s]"),
            "a swizzle with flips is only for loads",
        ),
        (
            store(
                "cp.async.bulk.tensor.3d.global.shared::cta.im2col_no_offs.bulk_group"
                " [in, {0, 0, 0}], [s]"
            ),
            "does not have this instruction with .im2col_no_offs",
        ),
        (
            "tensormap.replace.tile.swizzle_mode.global.b1024.b32 [in], 4;",
            "does not have this instruction for the swizzle of 96 bytes",
        ),
    ],
)
def test_refusal(body, message):
    tensor = aligned(np.zeros((4, 32)), U32)
    map_ = make_map(tensor, (1, 32), swizzle="128_atom_32_flip_8")
    with pytest.raises(RuntimeError, match=message):
        run(f"mov.u32 r2, 16; {body}", map_, tensor)


def test_an_interleaved_layout_is_refused():
    with pytest.raises(tirx_mlir.Error, match="does not have interleaved layouts"):
        tirx_mlir.TensorMap(aligned(np.zeros((2, 2, 16))), (2, 2, 16), interleave=16)
