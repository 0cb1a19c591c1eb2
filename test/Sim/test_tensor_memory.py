"""`tcgen05` gives what NumPy does, on instructions written by hand."""

import matrices
import numpy as np
import pytest
import tirx_mlir
from matrices import TYPES, draw, encode, pack, registers

COLUMNS = 96
#: Where the operands lie in tensor memory. The result starts in column 0.
A, METADATA, SCALES_A, SCALES_B = 48, 64, 68, 76
SWIZZLED, ABSOLUTE = 2 << 61, 1 << 52


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def run(arch, issue, cells, shared=None, *, offset=0, each_warp="", allocation=("", 512)):
    """Gives the `cells` of each CTA as they are after one thread has run `issue`.

    They are the last of the allocation, from the address `r70` on. The bytes of `shared` lie
    `offset` into shared memory, and `r71` is their address in a descriptor.
    """
    ctas, _, width = cells.shape
    shared = np.zeros((ctas, 2048), np.uint8) if shared is None else shared
    shared = np.pad(shared, ((0, 0), (0, -shared.shape[1] % 2048)))
    given = np.hstack([shared, cells.reshape(ctas, -1).view(np.uint8)])
    group, (exclusive, count) = f"cta_group::{ctas}", allocation
    meet = """tcgen05.fence::before_thread_sync; barrier.cluster.arrive; barrier.cluster.wait;
        tcgen05.fence::after_thread_sync;"""
    four = registers(0, 4)
    store = "".join(
        f"""ld.global.v4.b32 {four}, [in+{4 * at}];
        tcgen05.st.sync.aligned.32x32b.x4.b32 [r72+{at}], {four}; tcgen05.wait::st.sync.aligned;"""
        for at in range(0, width, 4)
    )
    load = "".join(
        f"""tcgen05.ld.sync.aligned.32x32b.x4.b32 {four}, [r72+{at}]; tcgen05.wait::ld.sync.aligned;
        st.global.v4.b32 [out+{4 * at}], {four};"""
        for at in range(0, width, 4)
    )
    wide = "::32b" * (arch == "sm_107a")
    body = f""".reg .b16 mask; mov.u32 rank, %cluster_ctarank; mov.u32 r73, base;
        add.u32 base, base, {1024 + offset}; bfe.u32 r71, base, 4, 15;
        mad.wide.u32 in, rank, {given.shape[1]}, in; {matrices.fill_shared(shared.shape[1])}
        mad.wide.u32 in, t, {4 * width}, in;
        mad.lo.u32 x, rank, 128, t; mad.wide.u32 out, x, {4 * width}, out;
        setp.eq.u32 p, t, 0; @p mbarrier.init.shared.b64 [r73+8], 1; setp.lt.u32 leads, t, 32;
        @leads tcgen05.alloc{exclusive}.{group}.sync.aligned.shared::cta.b32 [r73], {count}; {meet}
        ld.shared.u32 r74, [r73]; add.u32 r70, r74, {count - width};
        and.b32 x, t, 96; mad.lo.u32 r72, x, 65536, r70; {store} {meet}
        or.b32 x, t, rank; setp.ne.u32 p, x, 0; @p bra wait;
        {issue}
        mov.b16 mask, {2**ctas - 1}; mov.b32 y, {2**ctas - 1};
        tcgen05.commit.{group}.mbarrier::arrive::one.shared::cluster.multicast::cluster{wide}.b64
            [r73+8], {"y" if wide else "mask"};
        wait: mbarrier.try_wait.parity.shared.b64 p, [r73+8], 0; @!p bra wait;
        tcgen05.fence::after_thread_sync; {each_warp} {load} {meet}
        @leads tcgen05.dealloc{exclusive}.{group}.sync.aligned.b32 r74, {count};"""
    return matrices.run(arch, body, given, np.zeros_like(cells), 128, ctas)


def describe(register, offset, fields):
    return f"cvt.u64.u32 {register}, r71; add.u64 {register}, {register}, {fields + offset // 16};"


def lay_out(rows):
    """The bytes of a matrix with no swizzle, and the fields of its descriptor."""
    count, size = rows.shape
    chunks = rows.reshape(count, size // 16, 16).swapaxes(0, 1)
    return chunks.ravel(), 1 << 46 | 8 << 32 | count << 16


def lay_out_in_two(rows):
    """The same for rows of 48 bytes, of which 32 end one swizzled block and 16 start the next."""
    blocks = np.zeros((2, len(rows), 8, 16), np.uint8)
    for line, row in enumerate(rows):
        for (block, chunk), data in zip([(0, 6), (0, 7), (1, 0)], row.reshape(3, 16), strict=True):
            blocks[block, line, chunk ^ line % 8] = data
    return blocks.ravel(), SWIZZLED | ABSOLUTE | 1 << 46 | 64 << 32 | 6


class Product:
    """Random operands of one `tcgen05.mma`, where the ISA wants them, and its result."""

    def __init__(self, arch, form, types, shape, **options):
        self.arch, self.form, self.types, self.options = arch, form, types.split(), options
        self.m, self.n, self.k = shape
        self.rng = np.random.default_rng(0)
        self.ctas = 2 if "cta_group::2" in form else 1
        self.is_sparse, self.is_f4 = "sp." in form, "mxf4" in form
        self.rows, self.depth = self.m // self.ctas, self.k >> self.is_sparse
        is_half = self.rows == 64 and "ws" not in form and (self.ctas == 1 or self.is_sparse)
        self.banks = 1 if is_half else 128 // self.rows
        self.lanes = np.flatnonzero(np.arange(128) % 32 < (16 if is_half else 32))
        self.width = self.n // self.banks
        # The other operands follow a wide result.
        self.start = max(self.width - A, 0)
        shape = (self.ctas, 128, self.start + COLUMNS)
        self.cells = self.rng.integers(0, 2**32, shape, np.uint32)

    def make_factor(self, name, shape):
        """The values, and the bytes that hold them."""
        if name == "ti16":
            values = self.rng.integers(-2047, 2048, shape)
            return values, pack(abs(values) | (values < 0) << 15, 16)
        values, bits = draw(self.rng, name, shape), TYPES[name][1]
        data = pack(encode(name, values), bits)
        if bits < 8 and self.depth == 32:
            data = matrices.pad(data.reshape(shape[0], -1, 2 * bits))
        return values, data

    def make_scales(self, rows):
        name, count = self.types[2], self.depth // (16 if "block16" in self.form else 32)
        if name == "ue5m3":
            codes = self.rng.choice([14 << 3, 15 << 3 | 4, 16 << 3], (rows, count))
            return codes, (1 + codes % 8 / 8) * 2.0 ** (codes // 8 - 15)
        values = draw(self.rng, name, (rows, count))
        return encode(name, values), values

    def store_scales(self, cta, lanes, column, codes, step):
        for (row, index), code in np.ndenumerate(codes):
            word, byte = divmod(self.options.get("first_scale", 0) + index, 4)
            at = self.start + column + row // 32 + word * step
            self.cells.view(np.uint8)[cta, lanes + row % 32, 4 * at + byte] = code

    def scale(self, a, b):
        (codes_a, of_a), (codes_b, of_b) = self.make_scales(self.m), self.make_scales(self.n)
        for cta, codes in enumerate(np.split(codes_a, self.ctas)):
            self.store_scales(cta, np.arange(0, 128, 32), SCALES_A, codes, 4)
            for bank, share in enumerate(np.split(codes_b, self.banks)):
                lanes = np.arange(0, self.rows, 32) + bank * self.rows
                self.store_scales(cta, lanes, SCALES_B, share, 4 if self.n <= 128 else 8)
        block = self.k // of_a.shape[1]
        return a * of_a.repeat(block, 1), b * of_b.repeat(block, 1)

    def store_rows(self, column, data):
        """Puts the bytes of each row of A in the lanes that have its results."""
        words = np.tile(data.view(np.uint32).reshape(self.ctas, self.rows, -1), (1, self.banks, 1))
        for index in range(words.shape[2]):
            self.cells[:, self.lanes, self.start + column + index] = words[..., index]

    def spread_out(self, stored):
        bits = 4 if self.is_f4 else 256 // self.depth
        a, codes = matrices.spread_out(self.rng, stored, bits)
        if bits >= 16:
            # Of 16 rows, the first 8 lanes have the first half of K, and the others the second.
            codes = codes.reshape(-1, 2, 8, 2, 4).transpose(0, 3, 2, 1, 4).reshape(self.m, 8)
        codes[0, 0] = self.options.get("first_code", codes[0, 0])
        self.store_rows(METADATA + (bits >= 16), pack(codes, 4))
        return a

    def get_descriptor(self):
        codes = {"bf16": 1, "tf32": 2, "s8": 1, "ti16": 3, "e5m2": 1, "e2m3": 3, "e3m2": 4}
        codes["e2m1"] = 1 if self.is_f4 else 5
        bits = codes.get(self.types[0], 0) << 7 | codes.get(self.types[1], 0) << 10
        bits |= self.n >> 3 << 17 | self.m >> 4 << 24 | self.options.get("bits", 0)
        bits |= self.is_sparse * (4 | (self.depth <= 16))
        if "block_scale" not in self.form:
            return bits | (2 if self.types[2] == "s32" else 1) << 4 | (self.depth == 64) << 29
        first = self.options.get("first_scale", 0)
        bits |= first << 29 | first << 4 | ["ue4m3", "ue8m0", "ue5m3"].index(self.types[2]) << 23
        deep = {96: 1 << 31, 128: 1 << 3} if self.is_f4 else {64: 1 << 31}
        return bits | deep.get(self.depth, 0)

    def get_instruction(self):
        def at(column):
            return f"[r70+{self.start + column}]"

        operands = ["[r70]", at(A) if "a_in_cells" in self.options else "da", "db"]
        operands += [at(METADATA)] * self.is_sparse + [str(self.get_descriptor())]
        operands += [at(SCALES_A), at(SCALES_B)] * ("block_scale" in self.form) + ["1"]
        operands += [str(self.options["mask"])] if "mask" in self.options else []
        return f"tcgen05.mma.{self.form} {', '.join(operands)};"

    def check(self):
        shift = self.options.get("mask", 0) >> 56
        a, bytes_a = self.make_factor(self.types[0], (self.m, self.depth))
        b, bytes_b = self.make_factor(self.types[1], (self.n + -(-shift // 8) * 8, self.k))
        b = b[shift : shift + self.n] * np.reshape(self.options.get("used", 1), (-1, 1))
        if "a_in_cells" in self.options:
            self.store_rows(A, bytes_a)
        a = self.spread_out(a) if self.is_sparse else a
        a, b = self.scale(a, b) if "block_scale" in self.form else (a, b)

        arrange = lay_out_in_two if "in_two" in self.options else lay_out
        setup, shared, offset = "", [], 0
        for register, data in ("da", bytes_a), ("db", bytes_b):
            images, (fields, *_) = zip(*map(arrange, np.split(data, self.ctas)), strict=True)
            setup += describe(register, offset, fields)
            if fields & ABSOLUTE:
                setup += f"""add.u32 x, r71, {(offset + len(images[0]) // 2) // 16};
                    mad.wide.u32 {register}, x, 65536, {register};"""
            shared.append(images)
            offset += len(images[0])

        dtype = np.int32 if self.types[2] == "s32" else np.float32
        old = self.rng.integers(-9, 9, (self.ctas, len(self.lanes), self.width))
        self.cells.view(dtype)[:, self.lanes, : self.width] = old
        product = (a @ b.T).reshape(self.ctas, self.rows, self.banks, self.width).swapaxes(1, 2)
        expected = self.cells.copy()
        expected.view(dtype)[:, self.lanes, : self.width] = old + product.reshape(old.shape)
        # On sm_107a, all lies where no other GPU has memory.
        far = {"offset": 256 << 10, "allocation": (".exclusive", 576)}
        issue = setup + self.get_instruction()
        result = run(
            self.arch, issue, self.cells, np.hstack(shared), **far if "107" in self.arch else {}
        )
        np.testing.assert_array_equal(result, expected)


ONE, TWO = "cta_group::1.kind::", "cta_group::2.kind::"
NVF4, MXF4 = "mxf4nvf4.block_scale.block16", "mxf4.block_scale.block32"
MXF8 = "mxf8f6f4.block_scale.block32"
#: The ISA's fourth example of a mask, and the first 16 columns that it leaves to each bank.
MASK = 2 << 56 | 3 << 48 | 2 << 40 | 1 << 39 | 0b0011 << 32 | 0x01020100
USED = [
    [int(digit) for digit in (period * 3)[:16]]
    for period in ("0001111", "0011110", "1100011", "1110001")
]

# The GPU, the form, the types of A, B and of the scales or the result, M, N and K, and options.
PRODUCTS = [
    ("103a", ONE + NVF4, "e2m1 e2m1 ue4m3", (128, 40, 96), {"first_scale": 2}),
    ("103a", TWO + NVF4, "e2m1 e2m1 ue4m3", (256, 144, 96), {}),
    ("103a", ONE + MXF4, "e2m1 e2m1 ue8m0", (128, 16, 96), {"first_scale": 3, "in_two": True}),
    ("103a", ONE + MXF4, "e2m1 e2m1 ue8m0", (128, 16, 96), {"a_in_cells": True}),
    ("100a", TWO + MXF8, "e4m3 e2m1 ue8m0", (128, 128, 32), {"first_scale": 1}),
    ("100a", TWO + NVF4, "e2m1 e2m1 ue4m3", (128, 64, 64), {}),
    ("107a", TWO + "f8f6f4", "e4m3 e5m2 f32", (256, 32, 64), {}),
    ("107a", ONE + "f8f6f4", "e2m1 e3m2 f32", (128, 16, 64), {}),
    ("107a", ONE + "f8f6f4", "e2m3 e4m3 f32", (128, 16, 64), {"a_in_cells": True}),
    (
        "107a",
        ONE + MXF8 + ".collector::b::fill",
        "e5m2 e4m3 ue8m0",
        (128, 16, 64),
        {"first_scale": 2},
    ),
    ("107a", ONE + NVF4, "e2m1 e2m1 ue5m3", (128, 64, 128), {"bits": 1 << 12}),
    ("107a", ONE + "mxf4nvf4.block_scale.block32", "e2m1 e2m1 ue4m3", (128, 8, 128), {}),
    ("107a", ONE + "ti16", "ti16 ti16 s32", (128, 16, 16), {}),
    ("100a", "ws." + ONE + "f16", "f16 f16 f32", (32, 64, 16), {"mask": MASK, "used": USED}),
    ("100a", "ws." + ONE + "f16", "f16 f16 f32", (128, 64, 16), {"mask": 19 << 56}),
    ("100a", "sp." + ONE + "f16", "bf16 bf16 f32", (128, 16, 32), {}),
    ("100a", "sp." + ONE + "f16", "f16 f16 f32", (64, 16, 32), {"a_in_cells": True}),
    ("100a", "sp." + TWO + "tf32", "tf32 tf32 f32", (128, 32, 16), {}),
    ("100a", "ws.sp." + ONE + "i8", "s8 u8 s32", (64, 64, 64), {}),
    ("100a", "sp." + ONE + MXF8, "e3m2 e4m3 ue8m0", (128, 16, 64), {}),
    ("100a", "sp." + ONE + NVF4, "e2m1 e2m1 ue4m3", (128, 16, 128), {}),
]
F16, F4 = ("f16 f16 f32", (128, 64, 16)), "e2m1 e2m1 ue4m3"
REFUSED = {
    "K = 96 needs sm_103a": ("100a", ONE + NVF4, F4, (128, 8, 96), {}),
    "this K needs sm_107f": ("103a", ONE + NVF4, F4, (128, 8, 128), {}),
    "ue5m3 need sm_107f": ("103a", ONE + NVF4, "e2m1 e2m1 ue5m3", (128, 8, 64), {}),
    r"not have \.scale_vec with this K": (
        "103a",
        ONE + "mxf4.block_scale.scale_vec::2X",
        "e2m1 e2m1 ue8m0",
        (128, 8, 96),
        {},
    ),
    "aligned to their number": ("103a", ONE + NVF4, F4, (128, 8, 96), {"first_scale": 1}),
    "invalid shape": ("107a", ONE + "f16", *F16, {"bits": 1 << 29}),
    "disagree on whether A is sparse": ("100a", ONE + "f16", *F16, {"bits": 4}),
    "invalid indices 1 and 1": (
        "100a",
        "sp." + ONE + "i8",
        "s8 s8 s32",
        (128, 8, 64),
        {"first_code": 5},
    ),
    "selector must be 0": ("100a", "sp." + ONE + "i8", "s8 s8 s32", (128, 8, 64), {"bits": 1}),
    "move by at most 32": ("100a", "ws." + ONE + "f16", *F16, {"mask": 33 << 56}),
    "not have masks .* whole first span": (
        "100a",
        "ws." + ONE + "f16",
        *F16,
        {"mask": 1 << 39 | 1},
    ),
    "not have scale factors of A in 128": ("107a", ONE + NVF4, F4, (128, 8, 64), {"bits": 1 << 26}),
    "not have scale factors that take two": ("103a", TWO + NVF4, F4, (128, 64, 96), {}),
    "not have packed fp4 that is sparse": (
        "107a",
        "sp." + ONE + NVF4,
        F4,
        (128, 8, 128),
        {"bits": 1 << 12},
    ),
    "not have fp4 in tensor memory": (
        "107a",
        ONE + "f8f6f4",
        "e2m1 e4m3 f32",
        (128, 8, 64),
        {"a_in_cells": True},
    ),
    r"not have this instruction with \.ashift": (
        "100a",
        ONE + "f16.ashift",
        *F16,
        {"a_in_cells": True},
    ),
}


@pytest.mark.parametrize(("arch", "form", "types", "shape", "options"), PRODUCTS)
def test_product(arch, form, types, shape, options):
    Product(f"sm_{arch}", form, types, shape, **options).check()


@pytest.mark.parametrize("report", REFUSED)
def test_refused_product(report):
    arch, *rest, options = REFUSED[report]
    with pytest.raises(tirx_mlir.Error, match=report):
        Product(f"sm_{arch}", *rest, **options).check()


@pytest.mark.parametrize(
    ("arch", "fields", "report"),
    [("sm_100a", SWIZZLED, "needs sm_103a"), ("sm_103a", 0, "needs the swizzle of 128 bytes")],
)
def test_refused_leading_address(arch, fields, report):
    issue = describe("da", 0, fields | ABSOLUTE | 1 << 46)
    with pytest.raises(tirx_mlir.Error, match=report):
        run(
            arch,
            f"{issue} tcgen05.cp.cta_group::1.128x128b [r70], da;",
            np.zeros((1, 128, 4), "u4"),
        )


@pytest.mark.parametrize(("packing", "bits", "shift"), [("b4x16_p64", 4, 2), ("b6x16_p32", 6, 0)])
def test_copy_decompresses(rng, packing, bits, shift):
    codes = rng.integers(0, 2**bits, (128, 2, 16))
    image, fields = lay_out(matrices.pad(pack(codes, bits)))
    issue = (
        f"{describe('da', 0, fields)} tcgen05.cp.cta_group::1.128x256b.b8x16.{packing} [r70], da;"
    )
    cells = run("sm_100a", issue, np.zeros((1, 128, 8), np.uint32), image[None])
    np.testing.assert_array_equal(cells.view(np.uint8).reshape(codes.shape), codes << shift)


@pytest.mark.parametrize("ctas", [1, 2])
def test_shift(rng, ctas):
    cells = rng.integers(0, 2**32, (ctas, 128, 16), np.uint32)
    expected = cells.reshape(ctas, 4, 32, 16).copy()
    expected[:, :, :-1, 4:12] = expected[:, :, 1:, 4:12].copy()
    result = run("sm_100a", f"tcgen05.shift.cta_group::{ctas}.down [r70+4];", cells)
    np.testing.assert_array_equal(result.reshape(expected.shape), expected)
    with pytest.raises(tirx_mlir.Error, match="must start in lane 0, 32"):
        run("sm_100a", f"tcgen05.shift.cta_group::{ctas}.down [r70+65536];", cells)


@pytest.mark.parametrize("shape", ["32x32b", "16x32bx2"])
@pytest.mark.parametrize(
    ("reduction", "dtype", "function"),
    [
        ("max.u32", np.uint32, np.maximum.reduce),
        ("min.s32", np.int32, np.minimum.reduce),
        ("max.f32", np.float32, np.fmax.reduce),
        ("min.NaN.f32", np.float32, np.minimum.reduce),
        ("min.abs.f32", np.float32, lambda x, axis: np.fmin.reduce(abs(x), axis)),
        ("max.abs.NaN.f32", np.float32, lambda x, axis: np.maximum.reduce(abs(x), axis)),
    ],
)
def test_load_reduces(rng, shape, reduction, dtype, function):
    floats = rng.normal(size=(128, 16)).astype(np.float32)
    floats[rng.random(floats.shape) < 0.2] = floats[0] = np.nan
    values, split = floats.view(dtype), ", 4" * (shape != "32x32b")
    # The values and their extreme go back to the columns from 8 on.
    each_warp = f"""tcgen05.ld.red.sync.aligned.{shape}.x4.{reduction}
            {registers(8, 4)}, r12, [r72]{split};
        tcgen05.wait::ld.sync.aligned;
        tcgen05.st.sync.aligned.32x32b.x4.b32 [r72+8], {registers(8, 4)};
        tcgen05.st.sync.aligned.32x32b.x1.b32 [r72+12], {{r12}}; tcgen05.wait::st.sync.aligned;"""
    result = run("sm_103a", "", values.view(np.uint32)[None], each_warp=each_warp)[0].view(dtype)
    halves = values.reshape(4, 32, 4, 4)[:, :16, :2].swapaxes(1, 2).reshape(128, 4)
    loaded = halves if split else values[:, :4]
    np.testing.assert_array_equal(result[:, 8:12], loaded)
    np.testing.assert_array_equal(result[:, 12], function(loaded, 1))


def allocate(count, exclusive=".exclusive"):
    return f"tcgen05.alloc{exclusive}.cta_group::1.sync.aligned.shared::cta.b32 [base], {count};"


def free(count, exclusive=".exclusive"):
    return f"tcgen05.dealloc{exclusive}.cta_group::1.sync.aligned.b32 0, {count};"


@pytest.mark.parametrize(
    ("arch", "body", "report"),
    [
        ("sm_100a", allocate(576), "multiple of 32 up to 512 columns, not 576"),
        ("sm_107a", allocate(100), "multiple of 32 up to 576 columns, not 100"),
        ("sm_107a", allocate(576, ""), "power of two from 32 to 512 columns, not 576"),
        ("sm_107a", allocate(96) + allocate(32, ""), "free columns of tensor memory"),
        ("sm_107a", allocate(32, "") + allocate(32), "free columns of tensor memory"),
        ("sm_107a", allocate(512, "") + allocate(64, ""), "free columns of tensor memory"),
        ("sm_107a", allocate(64) + free(64, ""), "exactly if it was allocated so"),
    ],
)
def test_refused_allocation(arch, body, report):
    nothing = np.zeros(1)
    legal = allocate(96) + free(96) + "bar.warp.sync -1;" + allocate(32, "") + free(32, "")
    matrices.run(arch, legal, nothing, nothing)
    with pytest.raises(tirx_mlir.Error, match=report):
        matrices.run(arch, body, nothing, nothing)


def test_extreme_of_fresh_memory_is_undefined():
    body = f"""{allocate(32, "")} mov.u32 x, 0;
        tcgen05.ld.red.sync.aligned.32x32b.x2.max.u32 {{r0, r1}}, r2, [x];
        tcgen05.wait::ld.sync.aligned;
        mad.wide.u32 out, t, 4, out; st.global.b32 [out], r2; {free(32, "")}"""
    with pytest.raises(tirx_mlir.CheckError, match="nothing has written"):
        matrices.run("sm_103a", body, np.zeros(1), np.zeros(32, np.uint32))
