"""Matrices of every element type, and a harness for hand-written PTX that works on them."""

import ml_dtypes
import numpy as np
import replay
from tirx_mlir import _core, _simulation

#: Each type's NumPy type, and the bits of an element.
TYPES = {
    "f64": (np.float64, 64),
    "f32": (np.float32, 32),
    "tf32": (np.float32, 32),
    "s32": (np.int32, 32),
    "f16": (np.float16, 16),
    "bf16": (ml_dtypes.bfloat16, 16),
    "e4m3": (ml_dtypes.float8_e4m3fn, 8),
    "ue4m3": (ml_dtypes.float8_e4m3fn, 8),
    "e5m2": (ml_dtypes.float8_e5m2, 8),
    "ue8m0": (ml_dtypes.float8_e8m0fnu, 8),
    "e3m2": (ml_dtypes.float6_e3m2fn, 6),
    "e2m3": (ml_dtypes.float6_e2m3fn, 6),
    "e2m1": (ml_dtypes.float4_e2m1fn, 4),
    "s8": (np.int8, 8),
    "u8": (np.uint8, 8),
    "s4": (np.int8, 4),
    "u4": (np.uint8, 4),
    "b1": (np.uint8, 1),
}


def draw(rng, name, shape):
    """Values that the type has, and whose products add up without rounding."""
    dtype, bits = TYPES[name]
    if np.issubdtype(dtype, np.integer):
        lowest = -(2 ** (min(bits, 8) - 1)) if name[0] == "s" else 0
        return rng.integers(lowest, lowest + 2 ** min(bits, 8), shape).astype(float)
    if name[0] == "u":
        return rng.choice([0.5, 1, 2] if name == "ue8m0" else [0.5, 1, 1.5], shape)
    return rng.choice([0, 0.5, 1, 1.5, 2, 3], shape) * rng.choice([-1, 1], shape)


def encode(name, values):
    dtype, bits = TYPES[name]
    typed = np.asarray(values).astype(dtype)
    return typed.view(f"u{typed.itemsize}").astype(np.uint64) & np.uint64(2**bits - 1)


def pack(codes, bits):
    """The bytes of each row, with its first element in the lowest bits."""
    spread = np.asarray(codes, np.uint64)[..., None] >> np.arange(bits, dtype=np.uint64) & 1
    flat = spread.astype(np.uint8).reshape(*spread.shape[:-2], -1)
    return np.packbits(flat, axis=-1, bitorder="little")


def pad(data):
    """Gives each 16 packed elements of a row their own 16 bytes."""
    rows, _, size = data.shape
    return np.pad(data, ((0, 0), (0, 0), (0, 16 - size)), constant_values=255).reshape(rows, -1)


def spread_out(rng, stored, bits):
    """A sparse matrix with the elements `stored`, and the 4-bit codes that say where they are."""
    rows, depth = stored.shape
    if bits == 32:
        places = rng.integers(0, 2, (rows, depth, 1))
        codes, units = np.where(places[..., 0], 0b1110, 0b0100), (rows, depth, 2, 1)
    else:
        unit = 2 if bits == 4 else 1
        units = (rows, depth // unit // 2, 4, unit)
        places = np.sort(rng.random(units[:3]).argsort()[..., :2])
        codes = places[..., 0] | places[..., 1] << 2
    dense = np.zeros(units)
    np.put_along_axis(dense, places[..., None], stored.reshape(*places.shape, -1), axis=2)
    return dense.reshape(rows, -1), codes


def registers(first, count):
    return "{" + ", ".join(f"r{first + index}" for index in range(count)) + "}"


def fill_shared(size):
    """Copies the next `size` bytes of the input, a multiple of 2048, with 128 threads."""
    return f"""mad.wide.u32 wide, t, 16, in; mad.lo.u32 x, t, 16, base; mov.u32 y, 0;
        fill: ld.global.v4.b32 {registers(0, 4)}, [wide]; st.shared.v4.b32 [x], {registers(0, 4)};
        add.u64 wide, wide, 2048; add.u32 x, x, 2048; add.u32 y, y, 2048;
        setp.lt.u32 p, y, {size}; @p bra fill;
        add.u64 in, in, {size}; fence.proxy.async; bar.sync 0;"""


def run(arch, body, given, out, threads=32, ctas=1, checks=(True, False)):
    """`body` has the arrays at `in` and `out`, and shared memory at `base`."""
    ptx = f""".version 9.4
        .target {arch}
        .address_size 64
        .extern .shared .align 1024 .b8 s[];
        .visible .entry k(.param .u64 k_param_0, .param .u64 k_param_1) {{
          .reg .b64 in, out, wide, da, db, d<20>;
          .reg .b32 t, x, y, base, rank, r<80>;
          .reg .pred p, leads;
          ld.param.u64 in, [k_param_0]; ld.param.u64 out, [k_param_1];
          mov.u32 t, %tid.x; mov.u32 base, s;
          {body}
        }}"""
    parameters = [{"address": number << replay.ADDRESS_BITS} for number in (1, 2)]
    call = {"call": "launch", "name": "k", "parameters": parameters}
    call |= {"shared": (300 if arch == "sm_107a" else 48) << 10}
    call |= {"grid": [ctas, 1, 1], "block": [threads, 1, 1]}
    call |= {"cluster": [ctas, 1, 1]} if ctas > 1 else {}
    given = np.ascontiguousarray(given)
    driver = replay.simulator(_core.simulator_driver())
    # With no listener, the simulator takes shortcuts.
    results = [out.copy() for _ in checks]
    for result, check in zip(results, checks, strict=True):
        addresses = [given.ctypes.data, result.ctypes.data]
        launch = replay.prepare(driver, ptx.encode(), ptx, [call], addresses)
        _simulation.run(launch, [], [given, result], 0, 10**6, check=check)
    np.testing.assert_array_equal(results[0], results[-1])
    return results[0]
