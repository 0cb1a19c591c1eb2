"""Runs the body of a kernel, written in PTX. Nothing of the compiler takes part."""

import numpy as np
import replay
from tirx_mlir import _core, _simulation

HEAD = """.version 9.4
.target {arch}
.address_size 64
.visible .entry k(.param .u64 k_param_0, .param .u64 k_param_1) {{
  .reg .b64 in, out, wide, a, b, c, d;
  .reg .b32 t, r<12>;
  .reg .pred p, q;
  .shared .align 1024 .b8 s[16384];
  ld.param.u64 in, [k_param_0];
  ld.param.u64 out, [k_param_1];
  mov.u32 t, %tid.x;
"""


def prepare(body, addresses, threads=32, arch="sm_107a", **launch):
    ptx = f"{HEAD.format(arch=arch)}{body}\n}}"
    parameters = [{"address": number << replay.ADDRESS_BITS} for number in (1, 2)]
    call = {"call": "launch", "name": "k", "parameters": parameters, "shared": 0}
    call |= {"grid": [1, 1, 1], "block": [threads, 1, 1]} | launch
    driver = replay.simulator(_core.simulator_driver())
    return replay.prepare(driver, ptx.encode(), ptx, [call], addresses)


def run(body, given, out, threads=32, memory=(), arch="sm_107a", check=False, **launch):
    launch = prepare(body, [given.ctypes.data, out.ctypes.data], threads, arch, **launch)
    _simulation.run(launch, [], [given, out, *memory], 0, 10**6, check=check)
    return out


def run_multicast(body, members, out):
    """`in` is a multicast address, which stands for each row of `members`."""
    simulation, everyone = _core.Simulation(0, 10**6, lambda *_: None), 1 << 46
    for array in members, out:
        simulation.map_memory("an array", array.ctypes.data, array.nbytes, True, array.ctypes.data)
    simulation.map_multicast(everyone, members[0].nbytes, [row.ctypes.data for row in members])
    simulation.run(prepare(body, [everyone, out.ctypes.data]))
    return out


def compute(instruction, result, arch="sm_107a", **columns):
    """Gives `d` for each row. Each column is the register of its name, as wide as its elements."""
    count, size = len(next(iter(columns.values()))), np.dtype(result).itemsize
    given = np.zeros((-(-count // 256) * 256, len(columns)), np.uint64)
    loads = ""
    for index, (name, column) in enumerate(columns.items()):
        given[:count, index] = column.view(f"u{column.itemsize}")
        bits = 8 * column.itemsize
        loads += f".reg .b{bits} {name}; ld.b{bits} {name}, [in+{8 * index}];"
    body = f"""mov.u32 r0, %ctaid.x; mad.lo.u32 t, r0, 256, t;
        mad.wide.u32 in, t, {given.strides[0]}, in; mad.wide.u32 out, t, {size}, out;
        {{ .reg .b{8 * size} d; {loads} {instruction}; st.b{8 * size} [out], d; }}"""
    grid = [len(given) // 256, 1, 1]
    return run(body, given, np.zeros(len(given), result), 256, arch=arch, grid=grid)[:count]


def assert_same_bits(actual, expected):
    """A NaN may be any NaN."""
    is_nan = expected != expected
    np.testing.assert_array_equal(actual != actual, is_nan)
    bits = f"u{actual.itemsize}"
    np.testing.assert_array_equal(actual[~is_nan].view(bits), expected[~is_nan].view(bits))
