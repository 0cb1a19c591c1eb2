"""Times a kernel between CUDA events."""

import statistics
from collections.abc import Callable, Sequence
from typing import Any

import torch

#: About 0.1 ms, in which the host queues the launch, so that its own time is not measured.
_HEAD_START_CYCLES = 200_000
_WARM_UP_RUNS, _FEWEST_RUNS, _MOST_RUNS = 3, 5, 100
_BUDGET_MICROSECONDS = 100_000
#: Of the events. An empty grid can take less.
_RESOLUTION_MICROSECONDS = 0.5


class GPUTimer:
    """Works on PyTorch's current device and stream."""

    def __init__(self) -> None:
        l2_bytes = torch.cuda.get_device_properties(torch.cuda.current_device()).L2_cache_size
        self._filler = torch.zeros(2 * l2_bytes // 4, dtype=torch.float32, device="cuda")

    def __call__(
        self, kernel: Callable[..., Any], arguments: Sequence[Any], restore: Callable[[], None]
    ) -> float:
        """The median of the microseconds that one launch takes, with nothing of its own in L2."""

        def measure(runs: int) -> float:
            events = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(runs)]
            for start, end in events:
                restore()
                # Reading leaves no dirty lines, which the kernel would have to write back.
                self._filler.sum()
                torch.cuda._sleep(_HEAD_START_CYCLES)
                start.record()
                kernel(*arguments)
                end.record()
            torch.cuda.synchronize()
            median: float = statistics.median(start.elapsed_time(end) for start, end in events)
            return max(1000 * median, _RESOLUTION_MICROSECONDS)

        affordable = int(_BUDGET_MICROSECONDS / measure(_WARM_UP_RUNS))
        return measure(min(max(affordable, _FEWEST_RUNS), _MOST_RUNS))
