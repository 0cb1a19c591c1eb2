"""`mma`, `wmma`, `wgmma` and `ldmatrix` give what NumPy does, on instructions written by hand."""

import re
from fractions import Fraction

import matrices
import numpy as np
import pytest
import tirx_mlir
from matrices import TYPES, draw, encode, pack, registers


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def run(arch, instruction, operands, count, shared=None):
    """Each of `operands` has a row of words for each thread, and the result has `count`.

    In `instruction`, `{0}` are the registers of the result, and `{1}` on those of the operands.
    """
    words = np.hstack([operand.view(np.uint32) for operand in operands])
    threads, total = words.shape
    names, first = [registers(40, count)], 0
    for operand in operands:
        size = operand.view(np.uint32).shape[1]
        names.append(registers(first, size))
        first += size
    shared = np.zeros(0, np.uint8) if shared is None else np.pad(shared, (0, -len(shared) % 2048))
    body = matrices.fill_shared(len(shared)) if len(shared) else ""
    body += f"mad.wide.u32 in, t, {4 * total}, in; mad.wide.u32 out, t, {4 * count}, out;"
    body += "".join(f"ld.global.b32 r{index}, [in+{4 * index}];" for index in range(total))
    body += instruction.format(*names)
    body += "".join(f"st.global.b32 [out+{4 * index}], r{40 + index};" for index in range(count))
    given = np.concatenate([shared, words.view(np.uint8).ravel()])
    return matrices.run(arch, body, given, np.zeros((threads, count), np.uint32), threads)


def get_shape(form):
    return map(int, re.search(r"m(\d+)n(\d+)k(\d+)", form).groups())


def share_out(data, rows=16):
    """Each four lanes take the words of a row in turn, and each warp has `rows` rows."""
    words = np.ascontiguousarray(data).view(np.uint32)
    split = words.reshape(len(words) // rows, rows // 8, 8, -1, 4)
    return split.transpose(0, 2, 4, 3, 1).reshape(len(split) * 32, -1).copy()


def share_out_sums(name, sums):
    """Each lane takes two neighbours of each 8x8 block."""
    rows, columns = sums.shape
    split = encode(name, sums).reshape(-1, min(rows // 8, 2), 8, columns // 8, 4, 2)
    codes = split.transpose(0, 2, 4, 3, 1, 5).reshape(len(split) * 32, -1)
    return pack(codes, TYPES[name][1]).view(np.uint32)


def share_out_metadata(codes, bits, selector):
    """The lanes that the selector leaves out get codes that are invalid."""
    if bits >= 16:
        ordered = codes.reshape(len(codes) // 16, 2, 8, -1, 4).transpose(0, 2, 3, 1, 4)
    else:
        ordered = codes.reshape(len(codes) // 16, 2, 8, -1, 8).transpose(0, 2, 3, 1, 4)
    used = pack(ordered.reshape(len(codes) // 2, -1), 4).view(np.uint32)
    words = np.zeros((len(used), 4), np.uint32)
    words[:, selector * used.shape[1] :][:, : used.shape[1]] = used
    return words.reshape(-1, 1)


def multiply(a, b, form):
    return (a[:, None] != b).sum(2) if "xor" in form else a @ b.T


def multiply_in_warp(rng, form, selector=None, scales=None, metadata=None):
    m, n, k = get_shape(form)
    of_d, of_a, of_b, _, *of_scales = (word for word in form.split(".") if word in TYPES)
    bits = 8 if "f8f6f4" in form else TYPES[of_a][1]

    def get_fragment(name, values):
        shift = 2 if bits == 8 and name == "e2m1" else 0
        return share_out(pack(encode(name, values) << shift, bits), len(values))

    a, b = draw(rng, of_a, (m, k if selector is None else k // 2)), draw(rng, of_b, (n, k))
    c = draw(rng, of_d, (m, n))
    operands = [get_fragment(of_a, a), get_fragment(of_b, b), share_out_sums(of_d, c)]
    opcode, rest = "mma.sync.aligned", ""
    if selector is not None:
        a, codes = matrices.spread_out(rng, a, bits)
        codes[0, 0] = metadata or codes[0, 0]
        operands.append(share_out_metadata(codes, bits, selector % 4))
        opcode = "mma.sp::ordered_metadata.sync.aligned"
        rest = f", r{sum(operand.shape[1] for operand in operands) - 1}, {selector}"
    for matrix in (a, b) if scales else ():
        count, byte, thread = scales
        values, panels = draw(rng, of_scales[0], (8, 4, 4)), len(matrix) // 8
        operands.append(pack(encode(of_scales[0], values), 8).view(np.uint32).reshape(32, 1))
        rest += f", r{sum(operand.shape[1] for operand in operands) - 1}, {{{{{byte}, {thread}}}}}"
        chosen = values[:, thread % 2 * panels :, byte // count * count :][:, :panels, :count]
        matrix *= chosen.swapaxes(0, 1).reshape(-1, count).repeat(k // count, 1)
    expected = share_out_sums(of_d, multiply(a, b, form) + c)
    instruction = f"{opcode}.{form} {{0}}, {{1}}, {{2}}, {{3}}{rest};"
    result = run("sm_120a", instruction, operands, expected.shape[1])
    dtype = TYPES[of_d][0]
    np.testing.assert_array_equal(result.view(dtype), expected.view(dtype))


MXF8 = "row.col.kind::mxf8f6f4.block_scale.f32.e2m1.e4m3.f32.ue8m0"
MXF4 = "row.col.kind::mxf4.block_scale.f32.e2m1.e2m1.f32.ue8m0"
NVF4 = "row.col.kind::mxf4nvf4.block_scale.scale_vec::4X.f32.e2m1.e2m1.f32.ue4m3"


@pytest.mark.parametrize(
    ("form", "selector", "scales"),
    [
        ("m8n8k128.row.col.s32.b1.b1.s32.xor.popc", None, None),
        ("m16n8k256.row.col.s32.b1.b1.s32.and.popc", None, None),
        ("m16n8k32.row.col.kind::f8f6f4.f32.e2m1.e3m2.f32", None, None),
        ("m16n8k32.row.col.kind::f8f6f4.f16.e2m3.e2m1.f16", None, None),
        (f"m16n8k32.{MXF8}", None, (1, 3, 1)),
        (f"m16n8k64.{MXF4}", None, (2, 2, 0)),
        (f"m16n8k64.{NVF4}", None, (4, 0, 1)),
        ("m16n8k16.row.col.f16.f16.f16.f16", 3, None),
        ("m16n8k32.row.col.f32.bf16.bf16.f32", 1, None),
        ("m16n8k8.row.col.f32.tf32.tf32.f32", 2, None),
        ("m16n8k16.row.col.f32.tf32.tf32.f32", 0, None),
        ("m16n8k32.row.col.s32.s8.u8.s32", 1, None),
        ("m16n8k64.row.col.f32.e4m3.e5m2.f32", 0, None),
        ("m16n8k64.row.col.s32.u4.s4.s32", 1, None),
        ("m16n8k128.row.col.s32.s4.s4.s32", 0, None),
        (f"m16n8k64.{MXF8}", 0, (1, 1, 0)),
        (f"m16n8k128.{NVF4}", 0, (4, 0, 1)),
    ],
)
def test_mma(rng, form, selector, scales):
    multiply_in_warp(rng, form, selector, scales)


@pytest.mark.parametrize(
    ("form", "options", "report"),
    [
        (
            "m16n8k16.row.col.f32.f16.f16.f32",
            {"selector": 0, "metadata": 0b0110},
            "indices 2 and 1",
        ),
        (
            "m16n8k8.row.col.f32.tf32.tf32.f32",
            {"selector": 0, "metadata": 0b1001},
            "indices 1 and 2",
        ),
        ("m16n8k64.row.col.s32.s8.s8.s32", {"selector": 4}, "with this sparsity selector"),
        (f"m16n8k64.{MXF4}", {"scales": (2, 1, 0)}, "selectors of the scale factors"),
        (f"m16n8k64.{MXF4}", {"scales": (2, 0, 2)}, "selectors of the scale factors"),
    ],
)
def test_refused_mma(rng, form, options, report):
    with pytest.raises(tirx_mlir.Error, match=report):
        multiply_in_warp(rng, form, **options)


@pytest.mark.parametrize(
    ("layouts", "of_d", "of_c"),
    [("row.col", "f32", "f32"), ("col.row", "f16", "f16"), ("row.row", "f32", "f16")],
)
def test_four_products_at_once(rng, layouts, of_d, of_c):
    a, b, c = (draw(rng, "f16", (4, 8, columns)) for columns in (4, 4, 8))
    lane, four, eight = np.arange(32)[:, None], np.arange(4), np.arange(8)
    product, top = lane // 4 % 4, lane // 16 * 4

    def get_factor(values, is_k_major):
        own = (
            values[product, top + lane % 4, four]
            if is_k_major
            else values[product, top + four, lane % 4]
        )
        return pack(encode("f16", own), 16)

    def get_sums(name, values):
        row = lane % 4 if name == "f16" else (lane & 1) + (eight & 2)
        column = eight if name == "f16" else (eight & 4) + (lane & 2) + (eight & 1)
        return values[product, top + row, column].astype(TYPES[name][0])

    operands = [
        get_factor(a, layouts[:3] == "row"),
        get_factor(b, layouts[4:] == "col"),
        get_sums(of_c, c),
    ]
    expected = get_sums(of_d, a @ b.swapaxes(1, 2) + c)
    instruction = (
        f"mma.sync.aligned.m8n8k4.{layouts}.{of_d}.f16.f16.{of_c} {{0}}, {{1}}, {{2}}, {{3}};"
    )
    result = run("sm_90a", instruction, operands, 2 * expected.itemsize)
    np.testing.assert_array_equal(result.view(expected.dtype), expected)


@pytest.mark.parametrize(("mode", "way"), [("rm", -np.inf), ("rp", np.inf), ("rz", 0.0)])
def test_mma_rounds_f64(rng, mode, way):
    a, b, c = rng.normal(size=(8, 4)), rng.normal(size=(8, 4)), rng.normal(size=(8, 8))
    expected = c.copy()
    for row, column, step in np.ndindex(8, 8, 4):
        exact = Fraction(expected[row, column]) + Fraction(a[row, step]) * Fraction(b[column, step])
        nearest = float(exact)
        overshoots = (Fraction(nearest) - exact) * (1 if way < nearest else -1) > 0
        expected[row, column] = np.nextafter(nearest, way) if overshoots else nearest
    instruction = "".join(f"mov.b64 d{n}, {{{{r{2 * n}, r{2 * n + 1}}}}};" for n in range(4))
    instruction += f"""mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64.{mode}
        {{{{d2, d3}}}}, {{{{d0}}}}, {{{{d1}}}}, {{{{d2, d3}}}};
        mov.b64 {{{{r40, r41}}}}, d2; mov.b64 {{{{r42, r43}}}}, d3;"""
    result = run("sm_90a", instruction, [x.reshape(32, -1) for x in (a, b, c)], 4)
    np.testing.assert_array_equal(result.view(np.float64).reshape(8, 8), expected)


@pytest.mark.parametrize(
    ("operation", "shape", "of_d", "of_a"),
    [
        ("", "m16n16k8", "f32", "tf32"),
        ("", "m8n8k4", "f64", "f64"),
        ("", "m8n8k32", "s32", "s4"),
        ("", "m8n8k32", "s32", "u4"),
        (".xor.popc", "m8n8k128", "s32", "b1"),
        (".and.popc", "m8n8k128", "s32", "b1"),
    ],
)
def test_wmma(rng, operation, shape, of_d, of_a):
    m, n, k = get_shape(shape)
    # The rows of A and the columns of B are twice as far apart as they are long.
    a, b, c = draw(rng, of_a, (m, 2 * k)), draw(rng, of_a, (n, 2 * k)), draw(rng, of_d, (m, n))
    body, names, given = "", [], []
    for matrix, values, name in ("a", a, of_a), ("b", b, of_a), ("c", c, of_d):
        bits = TYPES[name][1]
        count = len(values) * (n if matrix == "c" else k) * min(bits, 32) // 1024
        names.append(registers(4 * len(names), count).replace("r", "d" if bits == 64 else "r"))
        layout = "col" if matrix == "b" else "row"
        body += f"""wmma.load.{matrix}.sync.aligned.{layout}.{shape}.global.{name}
            {names[-1]}, [in+{sum(map(len, given))}], {values.shape[1]};"""
        given.append(pack(encode(name, values), bits).ravel())
    body += f"""wmma.mma{operation}.sync.aligned.row.col.{shape}.{of_d}.{of_a}.{of_a}.{of_d}
        {names[2]}, {", ".join(names)};
        wmma.store.d.sync.aligned.row.{shape}.global.{of_d} [out], {names[2]}, {n};"""
    result = matrices.run("sm_90a", body, np.concatenate(given), np.zeros((m, n), TYPES[of_d][0]))
    np.testing.assert_array_equal(result, multiply(a[:, :k], b[:, :k], operation) + c)


def multiply_in_warpgroup(form, a, b, rest, operands=(), in_registers=False, times=1):
    """`a` and `b` are the bytes of their rows, and `rest` the operands after B.

    Among those, `p` says that the product is not the first.
    """
    instruction, images = "bfe.u32 x, base, 4, 14;", []
    for register, rows in ("da", a), ("db", b):
        fields = 8 << 32 | len(rows) << 16 | sum(map(len, images)) // 16
        instruction += f"cvt.u64.u32 {register}, x; add.u64 {register}, {register}, {fields};"
        images.append(rows.reshape(len(rows), -1, 16).swapaxes(0, 1).ravel())
    instruction += "wgmma.fence.sync.aligned;"
    for number in range(times):
        instruction += f"""setp.ne.u32 p, {number}, 0;
            wgmma.mma_async.{form} {{0}}, {"{1}" if in_registers else "da"}, db, {rest};"""
    instruction += "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
    return run(
        "sm_90a", instruction, [share_out(a), *operands], len(b) // 2, np.concatenate(images)
    )


@pytest.mark.parametrize("in_registers", [False, True])
@pytest.mark.parametrize(
    ("form", "selector", "options"),
    [
        ("m64n16k32.f32.f16.f16", 1, ", 1, -1, 0"),
        ("m64n8k16.f32.tf32.tf32", 0, ", -1, 1"),
        ("m64n24k64.f32.e4m3.e5m2", 0, ", 1, 1"),
        ("m64n16k64.s32.s8.u8", 0, ""),
        ("m64n16k256.s32.b1.b1.and.popc", None, ""),
    ],
)
def test_wgmma(rng, form, selector, options, in_registers):
    (m, n, k), (of_d, of_a, of_b) = get_shape(form), form.split(".")[1:4]
    bits = TYPES[of_a][1]
    a, b = draw(rng, of_a, (m, 256 // bits)), draw(rng, of_b, (n, k))
    data = pack(encode(of_a, a), bits), pack(encode(of_b, b), bits)
    form, operands = f"sync.aligned.{form}", []
    rest = "p" + options + ", 0" * (bits == 16 and not in_registers)
    if selector is not None:
        a, codes = matrices.spread_out(rng, a, bits)
        operands = [share_out_metadata(codes, bits, selector)]
        form, rest = f"sp.{form}", f"r4, {selector}, {rest}"
    result = multiply_in_warpgroup(form, *data, rest, operands, in_registers, times=3)
    expected, dtype = share_out_sums(of_d, a @ b.T * (-3 if "-" in options else 3)), TYPES[of_d][0]
    np.testing.assert_array_equal(result.view(dtype), expected.view(dtype))


@pytest.mark.parametrize("name", ["f16", "bf16", "e4m3", "e5m2"])
def test_every_exponent_is_decoded(rng, name):
    """With one term in each sum, that term shows, be it subnormal, infinite or too large."""
    dtype, bits = TYPES[name]
    a, b = np.zeros((64, 256 // bits), np.uint64), np.zeros((64, 256 // bits), np.uint64)
    a[:, 3], b[:, 3] = np.arange(64) << bits - 6, rng.integers(0, 2**bits, 64)
    b[:4, 3] = [1, 2 ** (bits - 1) - 1, 0x7C << bits - 8, 0x7F8 << bits >> 12]
    form = f"sync.aligned.m64n64k{256 // bits}.f32.{name}.{name}"
    rest = "0, 1, 1" + ", 0, 0" * (bits == 16)
    result = multiply_in_warpgroup(form, pack(a, bits), pack(b, bits), rest)
    with np.errstate(all="ignore"):
        left, right = (x[:, 3].astype(f"u{bits // 8}").view(dtype).astype("f") for x in (a, b))
        expected = share_out_sums("f32", np.outer(left, right))
    np.testing.assert_array_equal(result.view(np.float32), expected.view(np.float32))


@pytest.mark.parametrize(
    ("form", "bits"),
    [
        ("m16n16.x1.trans.shared.b8", 8),
        ("m16n16.x2.trans.shared.b8", 8),
        ("m16n16.x2.trans.shared.b8x16.b6x16_p32", 6),
        ("m16n16.x1.trans.shared.b8x16.b4x16_p64", 4),
        ("m8n16.x4.shared.b8x16.b6x16_p32", 6),
        ("m8n16.x2.shared.b8x16.b4x16_p64", 4),
    ],
)
def test_ldmatrix(rng, form, bits):
    height, count = map(int, re.match(r"m(\d+)n16\.x(\d)", form).groups())
    codes, rows = rng.integers(0, 2**bits, (32, 1, 16)), rng.permutation(32).astype(np.uint32)
    instruction = f"mad.lo.u32 x, r0, 16, base; ldmatrix.sync.aligned.{form} {{0}}, [x];"
    shared = matrices.pad(pack(codes, bits)).ravel()
    result = run("sm_100a", instruction, [np.tile(rows, 4)[:, None]], count * height // 8, shared)
    named = codes[rows[: count * height]].astype(np.uint8).reshape(count, height, 16)
    expected = [share_out(matrix.T if "trans" in form else matrix, height) for matrix in named]
    np.testing.assert_array_equal(result[:32], np.hstack(expected))


@pytest.mark.parametrize("form", ["m16n16.x1.shared.b8", "m8n16.x2.shared.s8.s4"])
def test_refused_ldmatrix(form):
    with pytest.raises(tirx_mlir.Error, match="does not have this instruction for this shape"):
        run("sm_107a", f"ldmatrix.sync.aligned.{form} {{0}}, [base];", [np.zeros((32, 1), "u4")], 2)


@pytest.mark.parametrize(
    ("offset", "report"), [(8, "misaligned"), (-16, "out of bounds"), (48 << 10, "out of bounds")]
)
@pytest.mark.parametrize("checks", [[True], [False]])
def test_ldmatrix_faults(offset, report, checks):
    body = f"add.u32 x, base, {offset}; ldmatrix.sync.aligned.m8n8.x1.shared.b16 {{r0}}, [x];"
    with pytest.raises((tirx_mlir.Error, RuntimeError), match=report):
        matrices.run("sm_90a", body, np.zeros(1), np.zeros(1), checks=checks)
