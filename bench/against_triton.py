"""Takes examples/pipelined from source to cubin, and Triton's kernels for the same jobs."""

import os
import runpy
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import measured_build
import tirx_mlir

ROOT = Path(__file__).parents[1]
#: The function and the GPU of each example.
JOBS = {
    "attention_hopper": ("attention", "sm_90a"),
    "attention_blackwell": ("attention", "sm_100a"),
    "gemm_gelu": ("gemm_gelu", "sm_90a"),
}
#: The two take turns. A first round, which has what each does once in a process, is not counted.
ROUNDS = 7


def time_ours(job: str, folder: str) -> float:
    """From a file of a new name, so that nothing of an earlier round's parse is used again."""
    name, arch = JOBS[job]
    path = shutil.copy(ROOT / "examples" / "pipelined" / f"{job}.py", tempfile.mkdtemp(dir=folder))
    start = time.perf_counter()
    kernel = tirx_mlir.compile(runpy.run_path(path)[name], arch=arch, cache=False)
    seconds = time.perf_counter() - start
    assert kernel.cubin
    return seconds


def time_triton(job: str, peer: subprocess.Popen[str]) -> float:
    assert peer.stdin and peer.stdout
    print(job, file=peer.stdin, flush=True)
    return float(peer.stdout.readline())


def main() -> None:
    print(f"{measured_build.FOLDER.name}, on {os.cpu_count()} cores. Medians of {ROUNDS} rounds.\n")
    print("| Kernel | Ours | Triton | Times faster |\n|---|---|---|---|")
    command = [f"{ROOT}/.venv-triton/bin/python", "-Wignore", f"{ROOT}/bench/triton_peers.py"]
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"TRITON_ALWAYS_COMPILE": "1", "TRITON_CACHE_DIR": folder}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        ) as peer:
            for job in JOBS:
                rounds = [
                    (time_ours(job, folder), time_triton(job, peer)) for _ in range(1 + ROUNDS)
                ]
                ours, theirs = map(statistics.median, zip(*rounds[1:], strict=True))
                ratios.append(theirs / ours)
                print(f"| `{job}` | {ours:.3f} s | {theirs:.3f} s | {ratios[-1]:.2f} |", flush=True)
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
