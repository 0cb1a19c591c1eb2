"""Checks that both cubins of a workload agree, and then times them."""

import statistics
import time
from typing import NamedTuple

import torch
from agreement import assert_agree

from run_time import timing
from run_time.worker import Failure, Worker
from run_time.workload import Workload

ROUNDS = 100
#: A turn makes a launch on each of several sets of arguments. So a short kernel outweighs the
#: events around it, and yet no launch finds its data in L2, or already updated in place.
MAX_SETS, MAX_BYTES_OF_SETS = 16, 2 << 30
#: Four times the L2 of an H200.
EVICTING_BYTES = 240 << 20
SECONDS_FOR_ONE, SECONDS_FOR_ALL = 60, 300


class Times(NamedTuple):
    """Median microseconds, and the interquartile range of the ratios of single rounds."""

    ours: float
    theirs: float
    spread: float

    @classmethod
    def summarise(cls, ours, theirs):
        low, _, high = statistics.quantiles(a / b for a, b in zip(ours, theirs, strict=True))
        return cls(statistics.median(ours), statistics.median(theirs), high - low)

    @property
    def ratio(self):
        return self.ours / self.theirs


def check_agreement(data, launches):
    results = []
    for whose, launch in zip(("our", "TVM's"), launches, strict=True):
        try:
            data.restore()
            launch()
            results.append(data.copy_results())
        except Exception as error:
            raise RuntimeError(f"in {whose} kernel: {error}") from error
    for ours, theirs in zip(*results, strict=True):
        assert_agree(ours, theirs, exact=data.exact)


def compare(workload):
    first = workload.make_data(seed=0)
    launches = workload.bind(first)
    check_agreement(first, launches)
    # A launch that escaped the capture would seem to take no time.
    graphs = [*map(timing.capture, launches)]
    check_agreement(first, [graph.replay for graph in graphs])

    count = min(MAX_SETS, MAX_BYTES_OF_SETS // sum(tensor.nbytes for tensor in first.tensors))
    sets = [first, *map(workload.make_data, range(1, count))]
    evicting = torch.zeros(EVICTING_BYTES // 4, device=workload.device)

    def reset():
        for data in sets:
            data.restore()
        # Writing would leave dirty lines, and the kernel would pay for their eviction.
        evicting.sum()

    rivals = list(zip(*map(workload.bind, sets), strict=True))
    return Times.summarise(*timing.take_turns(rivals, ROUNDS, reset))


def measure_on_gpu(path):
    # This initialises the driver, which TVM's cubin is handed to directly.
    torch.cuda.synchronize()
    return compare(Workload.load(path))


def measure_all(paths, measure=measure_on_gpu):
    """Yields each path with its `Times`, or with the `Failure` that came instead."""
    deadline = time.monotonic() + SECONDS_FOR_ALL
    with Worker() as worker:
        for path in paths:
            if time.monotonic() > deadline:
                yield path, Failure(f"not reached in {SECONDS_FOR_ALL} s")
            else:
                yield path, worker.attempt(measure, path, seconds=SECONDS_FOR_ONE)
