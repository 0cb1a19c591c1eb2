import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

from tirx_mlir import _core, _placement, _tensors
from tirx_mlir._tensor_map import TensorMap


class _ProgressLine:
    """Appears on a terminal once a run has gone on for a while."""

    _QUIET_SECONDS = 2

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._shown = False

    def __call__(self, finished: int, total: int, instructions: int) -> None:
        if time.monotonic() - self._start > self._QUIET_SECONDS and sys.stderr.isatty():
            text = f"simulating: {finished} of {total} blocks, {instructions:,} instructions"
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def run(
    launcher: Callable[..., Any],
    arguments: Sequence[object],
    memory: Sequence[object],
    seed: int,
    step_limit: int,
) -> Any:
    progress = _ProgressLine()
    simulation = _core.Simulation(seed % 2**64, step_limit, progress)

    def admit(value: Any, name: str) -> Any:
        array = value.tensor if isinstance(value, TensorMap) else value
        tensor = _tensors.as_tensor(array)
        if tensor is None:
            return value
        if tensor.device.dlpack_device_type() != _tensors.DEVICE_CPU:
            raise _core.Error(f"{name} must be in host memory to be simulated")
        writable = getattr(getattr(array, "flags", None), "writeable", True)
        simulation.add_memory(name, *_tensors.byte_range(tensor), writable)
        return value if isinstance(value, TensorMap) else tensor

    for index, value in enumerate(memory):
        admit(value, f"memory[{index}]")
    pinned = [*memory, *(value.tensor for value in arguments if isinstance(value, TensorMap))]
    try:
        with _placement.aligned_as_on_a_gpu(arguments, pinned) as placed:
            passed = [admit(value, f"argument {number}") for number, value in enumerate(placed, 1)]
            return simulation.run(launcher, *passed)
    finally:
        progress.clear()
