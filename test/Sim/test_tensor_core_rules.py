"""The simulator's own reading of what `tcgen05` forbids, on instructions written by hand."""

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

#: A matrix at the start of shared memory, with no swizzle.
MATRIX = 1 << 46 | 8 << 32 | 8 << 16 | 1024 >> 4


def describe(m, n, *, transposes_b=False):
    return (m >> 4) << 24 | (n >> 3) << 17 | transposes_b << 16 | 1 << 4


def simulate(issue, *, frees=True, before=lambda: None):
    """`issue` runs in the one warp, which has all of tensor memory."""

    @T.function
    def kernel(out: T.tensor(32, "int32")):
        with T.kernel():
            t, pool = T.thread_id(32), T.alloc(8192, "uint32", "shared")
            before()
            T.ptx.tcgen05_alloc["cta_group::1.sync.aligned.shared::cta.b32"](pool.data, 512)
            issue(t, out)
            if frees:
                T.ptx.tcgen05_dealloc["cta_group::1.sync.aligned.b32"](0, 512)

    tirx_mlir.compile(kernel, arch="sm_100a").simulate(np.zeros(32, np.int32), check=False)


def multiply(kind, descriptor, *, lane=0, ws=False):
    def issue(t, _):
        operands = [
            lane << 16,
            T.uint64(MATRIX),
            T.uint64(MATRIX),
            descriptor,
            *[0] * (0 if ws else 4),
        ]
        with T.if_(t == 0):
            T.ptx.tcgen05_mma[f"{'ws.' * ws}cta_group::1.kind::{kind}"](*operands, False)

    return issue


def load(lane):
    def issue(t, out):
        out[t] = T.ptx.tcgen05_ld["sync.aligned.16x64b.x1.b32"](T.int32, lane << 16)

    return issue


def copy(lane):
    def issue(t, _):
        with T.if_(t == 0):
            T.ptx.tcgen05_cp["cta_group::1.128x128b"](lane << 16, T.uint64(MATRIX))

    return issue


# Something legal, its illegal neighbour, and the report.
RULES = {
    "stationary": (*(multiply("f16", describe(64, n), ws=True) for n in (64, 96)), "invalid shape"),
    "32 rows": (
        *(multiply("f16", describe(32, 64), ws=ws) for ws in (True, False)),
        "invalid shape",
    ),
    "integers": (*(multiply("i8", describe(64, n) ^ 3 << 4) for n in (24, 40)), "invalid shape"),
    "transposed bytes": (
        *(multiply("f8f6f4", describe(64, n, transposes_b=True)) for n in (16, 8)),
        "invalid shape",
    ),
    "half of the lanes": (
        *(multiply("f16", describe(m, 8), lane=16) for m in (64, 128)),
        "must start in lane 0",
    ),
    "lane 64": (
        *(multiply("f16", describe(64, 8), lane=n) for n in (0, 64)),
        "must start in lane 0",
    ),
    "another warp's lanes": (load(16), load(64), "reaches only the lanes 0 to 31"),
    "between the halves": (load(0), load(24), "in steps of 16"),
    "past the last lane": (copy(0), copy(64), "passes the last lane"),
}


@pytest.mark.parametrize("name", RULES)
def test_rule(name):
    legal, illegal, report = RULES[name]
    simulate(legal)
    with pytest.raises(tirx_mlir.Error, match=report):
        simulate(illegal)


def test_tensor_memory_must_be_freed():
    with pytest.raises(
        tirx_mlir.Error, match=r"ends without freeing its tensor memory, at 'tcgen05\.alloc"
    ):
        simulate(load(0), frees=False)


def test_no_allocation_follows_giving_up_the_permit():
    def relinquish(*_):
        T.ptx.tcgen05_relinquish_alloc_permit["cta_group::1.sync.aligned"]()

    simulate(relinquish)
    with pytest.raises(tirx_mlir.Error, match="has given up its permit"):
        simulate(load(0), before=relinquish)
