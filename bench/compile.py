"""Compiles library kernels with tirx-compile and with TVM, and compares the two."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import cubins
import library

COMPILER = Path(__file__).resolve().parents[1] / "build" / "bin" / "tirx-compile"


@dataclass(frozen=True)
class Build:
    cubin: bytes
    seconds: float
    peak_mib: float


def run_ours(function: library.Function, arch: str) -> Build:
    """Times the whole process, from the JSON on disk to the cubin."""
    with tempfile.TemporaryDirectory() as directory:
        source, cubin, peak = (Path(directory, name) for name in ("json", "cubin", "peak"))
        source.write_text(function.json, encoding="utf-8")
        # A child of this process would inherit its peak, so GNU time stands between.
        command = ["time", "-f%M", f"-o{peak}", str(COMPILER), str(source), f"--arch={arch}"]
        start = time.perf_counter()
        subprocess.run(
            [*command, "-o", str(cubin), *function.flags()], check=True, capture_output=True
        )
        seconds = time.perf_counter() - start
        return Build(cubin.read_bytes(), seconds, int(peak.read_text()) / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="names from the library; all by default")
    names = parser.parse_args().kernels or library.names()
    if unknown := set(names) - set(library.names()):
        parser.error(f"the library has no kernel {', '.join(sorted(unknown))}")

    print(f"On {os.cpu_count()} cores. Pairs are ours / TVM's.\n")
    print("| Kernel | Seconds | Times faster | Peak MiB | SASS | Registers | Stack |")
    print("|---|---|---|---|---|---|---|")
    ratios = []
    for name in names:
        functions, arch = library.build(name), library.native_arch(name)
        if isinstance(functions, library.Failure):
            print(f"left out {name}: {functions.cause}", file=sys.stderr)
            continue
        for function in functions:
            peer = library.isolated(library.run_peer, function, arch, "cubin")
            if isinstance(peer, library.Failure):
                print(f"left out {name}: {peer.cause}", file=sys.stderr)
                continue
            ours = run_ours(function, arch)
            ratios.append(peer.seconds / ours.seconds)
            both = (ours.cubin, peer.output)
            cells = [
                name,
                f"{ours.seconds:.2f} / {peer.seconds:.2f}",
                f"{ratios[-1]:.1f}",
                f"{ours.peak_mib:.0f}",
                " / ".join(str(len(cubins.sass(cubin))) for cubin in both),
                " / ".join(str(cubins.usage(cubin, "REG")) for cubin in both),
                " / ".join(str(cubins.usage(cubin, "STACK")) for cubin in both),
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
    if ratios:
        print(f"\n{statistics.geometric_mean(ratios):.1f} times faster (geometric mean)")


if __name__ == "__main__":
    main()
