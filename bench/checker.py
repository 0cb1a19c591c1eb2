"""The time and memory of a checked run, as ratios to those of a plain one."""

import ctypes
import re
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import library
import numpy as np
import tirx_mlir
from tirx_mlir import builder as T

Job = tuple[tirx_mlir.Kernel, list[Any], int]
"""A kernel, its arguments, and the bytes of its arrays."""


def attention(heads: int, length: int = 1024) -> Job:
    sizes = {"seq_len": length, "num_qo_heads": heads, "num_kv_heads": heads}
    built = library.build("flash_attention4", "first", batch_size=1, **sizes)
    arrays = np.random.default_rng(0).normal(size=(4, length, 2 * heads, 64)).astype(np.float16)
    q, k, v, o = (
        tirx_mlir.TensorMap(array.transpose(1, 0, 2), (2, 128, 64), swizzle=128) for array in arrays
    )
    kernel = tirx_mlir.compile(tirx_mlir.parse(built[0].json), arch="sm_100a")
    return kernel, [q, q, k, k, v, v, o], arrays.nbytes


def many_threads(blocks: int) -> Job:
    """Each block sums through shared memory, and the last to finish reads all their sums."""

    @T.function
    def centre(
        x: T.tensor((blocks, 256), "float32"),  # type: ignore[valid-type]
        y: T.tensor((blocks, 256), "float32"),  # type: ignore[valid-type]
        sums: T.tensor(blocks + 1, "float32"),  # type: ignore[valid-type]
        finished: T.tensor(1, "uint32"),  # type: ignore[valid-type]
    ) -> None:
        with T.kernel():
            block, t = T.cta_id(blocks), T.thread_id(256)
            parts = T.alloc(256, "float32", "shared")
            parts[t] = x[block, t]
            for width in (128, 64, 32, 16, 8, 4, 2, 1):
                T.cuda.cta_sync()
                with T.if_(t < width):
                    parts[t] = parts[t] + parts[t + width]
            T.cuda.cta_sync()
            y[block, t] = x[block, t] - parts[0] / 256
            with T.if_(t == 0):
                sums[block] = parts[0]
                ticket = T.ptx.atom["acq_rel.gpu.global.add.u32"](T.uint32, finished.data, 1)
                with T.if_(ticket % blocks == blocks - 1):
                    for other in T.range(blocks):
                        sums[blocks] = sums[blocks] + sums[other]

    x, y = np.random.default_rng(0).random((2, blocks, 256), np.float32)
    arrays = [x, y, np.zeros(blocks + 1, np.float32), np.zeros(1, np.uint32)]
    return tirx_mlir.compile(centre, arch="sm_100a"), arrays, sum(a.nbytes for a in arrays)


def read_status(field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) << 10


def measure(make: Callable[[int], Job], size: int, check: bool) -> tuple[float, int]:
    """The best of five times, and the arrays' bytes plus all that a run adds to the process."""
    kernel, arguments, array_bytes = make(size)
    kernel.simulate(*arguments)
    ctypes.CDLL(None).malloc_trim(0)
    # This resets the peak.
    Path("/proc/self/clear_refs").write_text("5")
    before, times = read_status("VmRSS"), []
    for _ in range(5):
        start = time.perf_counter()
        kernel.simulate(*arguments, check=check)
        times.append(time.perf_counter() - start)
    return min(times), array_bytes + read_status("VmHWM") - before


def main() -> None:
    warnings.simplefilter("ignore", tirx_mlir.CompileWarning)
    for title, make, count in [
        ("flash_attention4, 1 head", attention, 1),
        ("flash_attention4, 10 heads", attention, 10),
        ("100,096 threads", many_threads, 391),
        ("1,000,960 threads", many_threads, 3910),
    ]:
        plain, checked = (library.isolated(measure, make, count, check) for check in (False, True))
        (seconds, size), (plain_seconds, plain_size) = checked, plain
        print(
            f"{title}: {seconds:.2f} s against {plain_seconds:.2f}"
            f" ({seconds / plain_seconds:.1f} times), {size / 2**20:.1f} MiB against"
            f" {plain_size / 2**20:.1f} ({size / plain_size:.1f} times)"
        )


if __name__ == "__main__":
    main()
