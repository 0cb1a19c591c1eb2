"""Small kernels in PTX, each with a gap that is filled rightly or wrongly."""

from dataclasses import dataclass, field

import numpy as np
import pytest
import replay
import tirx_mlir
from cases.case import Data
from tirx_mlir import _core, _simulation

# `g` is global memory and `map` a tensor map of its first 128 bytes. `own` is this thread's word
# of `s`, and `peer` is `s` in the other CTA. `m` has four mbarriers.
HEAD = """.visible .entry {name}(.param .u64 {name}_param_0, .param .u64 {name}_param_1) {{
  .reg .b64 g, map, mine, desc, state; .reg .b32 t, b, own, peer, peer_m, x, y, r<16>;
  .reg .pred p, q, t0, t1, t32, t64, w0, w1, b0, b1, b2, first, second;
  .shared .align 1024 .b8 s[8192]; .shared .align 8 .b8 m[32];
  ld.param.u64 g, [{name}_param_0]; ld.param.u64 map, [{name}_param_1];
  mov.u32 t, %tid.x; mov.u32 b, %ctaid.x; mad.wide.u32 mine, t, 4, g;
  mov.u32 x, s; mad.lo.u32 own, t, 4, x; xor.b32 y, b, 1; mapa.shared::cluster.u32 peer, x, y;
  mov.u32 x, m; mapa.shared::cluster.u32 peer_m, x, y; mov.u32 x, 0; shr.u32 y, t, 5;
  setp.eq.u32 t0, t, 0; setp.eq.u32 t1, t, 1; setp.eq.u32 t32, t, 32; setp.eq.u32 t64, t, 64;
  setp.eq.u32 w0, y, 0; setp.eq.u32 w1, y, 1;
  setp.eq.u32 b0, b, 0; setp.eq.u32 b1, b, 1; setp.eq.u32 b2, b, 2;
  and.pred first, t0, b0; and.pred second, t0, b1;
"""
SYNC = "bar.sync 0;"
CLUSTER_SYNC = "barrier.cluster.arrive; barrier.cluster.wait;"
PROXY = "fence.proxy.async;"
#: One seed for each way in which asynchronous work is timed.
SEEDS = range(4)


def when(predicate, code):
    return f"{{ @!{predicate} bra END; {code} END: }}"


def init(*counts, sync=SYNC):
    each = (f"@t0 mbarrier.init.shared.b64 [m+{8 * n}], {c};" for n, c in enumerate(counts))
    return " ".join([*each, sync])


def wait(barrier="m", parity=0, how=""):
    test = f"mbarrier.try_wait.parity{how}.shared.b64 q, [{barrier}], {parity};"
    return f"{{ AGAIN: {test} @!q bra AGAIN; }}"


def arrive(barrier="m", how=""):
    space = "shared::cluster" if barrier.startswith("peer") else "shared"
    return f"mbarrier.arrive{how}.{space}.b64 _, [{barrier}];"


def expect(size, barrier="m"):
    return f"mbarrier.arrive.expect_tx.shared.b64 _, [{barrier}], {size};"


def spin(read, until=1):
    """`read` puts the flag in `y`."""
    return f"{{ AGAIN: {read} setp.ne.u32 q, y, {until}; @q bra AGAIN; }}"


def dawdle(steps=2000):
    return f"{{ mov.u32 y, 0; AGAIN: add.u32 y, y, 1; setp.lt.u32 q, y, {steps}; @q bra AGAIN; }}"


# A relaxed flag orders nothing, so it steers the run without hiding a mistake.
GO = "st.relaxed.gpu.u32 [g+512], 1;"
LATER = spin("ld.relaxed.gpu.u32 y, [g+512];")


def bulk_load(to="s", source="g", barrier="m"):
    form = "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
    return f"{form} [{to}], [{source}], 128, [{barrier}];"


def bulk_store(to="g", source="s"):
    form = "cp.async.bulk.global.shared::cta.bulk_group"
    return f"{form} [{to}], [{source}], 128; cp.async.bulk.commit_group;"


def run(*bodies, threads=64, blocks=1, cluster=1, dependent=False, seed=0, **options):
    """Launches each body in turn, and gives global memory."""
    names = [f"k{number}" for number in range(len(bodies))]
    ptx = "".join(
        f"{HEAD.format(name=name)}{body}\n}}\n" for name, body in zip(names, bodies, strict=True)
    )
    data = Data()
    memory = data.zeros(4096, "uint32")
    encoded = bytes(tirx_mlir.TensorMap(memory[:32], box=[32]))
    arrays = [memory, data.given(np.frombuffer(encoded, np.uint8), "uint8")]
    call = {"call": "launch", "shared": 0, "block": [threads, 1, 1]}
    call |= {"grid": [max(blocks, cluster), 1, 1], "cluster": [cluster, 1, 1]}
    call |= {"parameters": [{"address": n << replay.ADDRESS_BITS} for n in (1, 2)]}
    calls = [call | {"name": name} | ({"dependent": 1} if dependent else {}) for name in names]
    driver = replay.simulator(_core.simulator_driver())
    addresses = [array.ctypes.data for array in arrays]
    launch = replay.prepare(driver, ptx.encode(), ptx, calls, addresses)
    _simulation.run(launch, [], arrays, seed, 10**6, **options)
    return memory


def find(*bodies, check=True, **options):
    try:
        run(*bodies, check=check, **options)
    except tirx_mlir.CheckError as error:
        return error.findings
    return []


@dataclass
class Litmus:
    """`fills` says what each text in the place of `?` makes of the kernel.

    That is "" for clean, the class of its finding, or "strict " and a class for a kernel that is
    clean unless the check is strict. A tuple fills several places. `|||` parts two launches.
    """

    body: str
    fills: dict
    shape: dict = field(default_factory=dict)

    def verify(self, fill):
        body = self.body
        for text in [fill] if isinstance(fill, str) else fill:
            assert "?" in body
            body = body.replace("?", text, 1)
        assert "?" not in body
        only_strict, _, kind = self.fills[fill].rpartition(" ")
        for seed in SEEDS:
            found = find(*body.split("|||"), seed=seed, **self.shape)
            strictly = find(*body.split("|||"), seed=seed, check="strict", **self.shape)
            report = "\n".join(map(str, [f"seed {seed}", *found, "if strict", *strictly]))
            assert [f.kind for f in found] == ([kind] if kind and not only_strict else []), report
            assert kind in [f.kind for f in strictly] if only_strict else True, report
            assert bool(strictly) == bool(kind), report


def each_fill(table):
    """Runs a test for each kernel of a table of `Litmus`, which must have both outcomes."""
    assert all(len(set(litmus.fills.values())) > 1 for litmus in table.values())
    return pytest.mark.parametrize(
        ("litmus", "fill"),
        [
            pytest.param(litmus, fill, id=f"{name}-{number}")
            for name, litmus in table.items()
            for number, fill in enumerate(litmus.fills)
        ],
    )
