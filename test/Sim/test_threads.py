"""`threads=` spreads the clusters of a grid over host threads."""

import numpy as np
import pytest
import tirx_mlir
from tirx_mlir import builder as T

BLOCKS = 400


@T.function
def count(counts: T.tensor(32, "int32"), y: T.tensor((BLOCKS, 32), "int32")):
    with T.kernel():
        block, t = T.cta_id(BLOCKS), T.thread_id(32)
        y[block, t] = T.ptx.atom["global.add.s32"](T.int32, T.address_of(counts[t]), 1)


@T.function
def meet(arrivals: T.tensor(1, "int32"), needed: T.int32):
    with T.kernel():
        T.cta_id(12), T.thread_id(1)
        T.ptx.red["global.add.s32"](arrivals.data, 1)
        with T.while_(lambda: T.ptx.ld["relaxed.gpu.global.b32"](T.int32, arrivals.data) < needed):
            pass


def simulate(function, *arguments, check=False, threads=3):
    tirx_mlir.compile(function, arch="sm_90a").simulate(*arguments, check=check, threads=threads)


def test_each_block_runs_once_and_no_atomic_is_lost():
    counts, y = np.zeros(32, np.int32), np.zeros((BLOCKS, 32), np.int32)
    simulate(count, counts, y)
    assert (np.sort(y, axis=0) == np.arange(BLOCKS)[:, None]).all()


def test_blocks_wait_for_those_of_other_threads():
    simulate(meet, arrivals := np.zeros(1, np.int32), 12)
    assert arrivals == 12
    with pytest.raises(tirx_mlir.Error, match="deadlock"):
        simulate(meet, np.zeros(1, np.int32), 13)


@pytest.mark.parametrize(
    ("options", "message"), [({"check": True}, "needs threads=1"), ({"threads": 0}, "threads")]
)
def test_what_is_refused(options, message):
    with pytest.raises(tirx_mlir.Error, match=message):
        simulate(meet, np.zeros(1, np.int32), 12, **options)
