"""Times a warm start through `jit` against building the same library kernel in TVM.

Each time is taken in a new child process, which has imported all that the build needs but has built
and compiled nothing.
"""

import argparse
import gc
import hashlib
import importlib
import inspect
import os
import statistics
import sys
import tempfile
import time
import typing
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import library
import tirx_mlir
from tirx_kernels import registry
from tirx_mlir import Kernel, jit


@dataclass(frozen=True)
class Case:
    name: str
    config: library.Config
    #: The modules that `get_kernel` imports when it is called.
    imports: tuple[str, ...] = ()

    def load(self) -> tuple[Any, dict[str, Any]]:
        """`get_kernel` and its arguments."""
        os.environ["TIRX_PREPARE_CUDA_ARCH"] = library.native_arch(self.name)
        module = registry.load_kernel(self.name, strict=True)
        for name in self.imports:
            importlib.import_module(name)
        chosen = module.CONFIGS[0 if self.config == "first" else len(module.CONFIGS) // 2]
        accepted = inspect.getfullargspec(module.get_kernel)
        names = accepted.args + accepted.kwonlyargs
        arguments = {
            key: value
            for key, value in chosen.items()
            if key != "label" and (accepted.varkw or key in names)
        }
        return module.get_kernel, arguments


@dataclass(frozen=True)
class Start:
    """A call through `jit`."""

    seconds: float
    #: Whether `get_kernel` ran.
    built: bool
    #: Of the PTX and the cubins.
    digest: str


@dataclass(frozen=True)
class Row:
    """In seconds. A miss is timed once, with the compiler's cache filled, to show what jit adds."""

    case: Case
    build: float
    miss: float
    hit: float


def timed(function: Callable[..., Any], arguments: dict[str, Any]) -> tuple[float, Any]:
    # This also touches the pages that the fork left shared, which a new process would own.
    gc.collect()
    start = time.perf_counter()
    result = function(**arguments)
    return time.perf_counter() - start, result


def find_imports(case: Case) -> tuple[str, ...]:
    get_kernel, arguments = case.load()
    before = set(sys.modules)
    get_kernel(**arguments)
    return tuple(name for name in sys.modules if name not in before)


def time_build(case: Case) -> float:
    return timed(*case.load())[0]


def kernels_in(result: object) -> Iterator[Kernel]:
    if isinstance(result, Kernel):
        yield result
    elif isinstance(result, dict | list | tuple):
        for part in result.values() if isinstance(result, dict) else result:
            yield from kernels_in(part)


def list_builds(cache: str) -> dict[str, int]:
    """Storing a build replaces files, and finding one does not."""
    return {file.name: file.inode() for file in os.scandir(cache) if "-jit" in file.name}


def time_start(case: Case, cache: str) -> Start:
    os.environ["TIRX_MLIR_CACHE_DIR"] = cache
    get_kernel, arguments = case.load()
    before = list_builds(cache)
    seconds, result = timed(jit(get_kernel, arch=library.compile_arch(case.name)), arguments)
    code = b"".join(kernel.ptx.encode() + kernel.cubin for kernel in kernels_in(result))
    return Start(seconds, list_builds(cache) != before, hashlib.sha256(code).hexdigest())


def time_miss(case: Case, cache: str) -> Start:
    for name in list_builds(cache):
        os.remove(os.path.join(cache, name))
    return time_start(case, cache)


def measure(name: str, config: library.Config, repeats: int) -> Row:
    case = Case(name, config, library.isolated(find_imports, Case(name, config)))
    builds, hits = [], []
    with tempfile.TemporaryDirectory() as cache:
        first = library.isolated(time_start, case, cache)
        for _ in range(repeats):
            builds.append(library.isolated(time_build, case))
            hits.append(library.isolated(time_start, case, cache))
        miss = library.isolated(time_miss, case, cache)
    if not first.built or any(hit.built for hit in hits):
        raise library.Failure("a second process missed the cache")
    if any(hit.digest != first.digest for hit in hits):
        raise library.Failure("a hit differs from the miss")
    return Row(case, min(builds), miss.seconds, min(hit.seconds for hit in hits))


def print_summary(rows: list[Row]) -> None:
    def print_ratios(heading: str, ratios: list[float]) -> None:
        mean = statistics.geometric_mean(ratios)
        print(f"{heading}: {mean:.2f} ({min(ratios):.2f} to {max(ratios):.2f})")

    print(f"\nOver {len(rows)} configs, as geometric means:")
    print_ratios("Milliseconds to build in TVM", [row.build * 1000 for row in rows])
    print_ratios("Milliseconds for a hit", [row.hit * 1000 for row in rows])
    print_ratios("Times faster on a hit", [row.build / row.hit for row in rows])
    print_ratios("Times as long on a miss", [row.miss / row.build for row in rows])


def main() -> None:
    configs = typing.get_args(library.Config)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", choices=configs, help="by default, each in turn")
    parser.add_argument("--repeats", type=int, default=3, help="the best of these is reported")
    options = library.parse_with_kernels(parser)
    warnings.simplefilter("ignore", tirx_mlir.CompileWarning)
    warnings.filterwarnings("error", "jit does not store")
    # Nearly every kernel needs it, and it is slow to import.
    importlib.import_module("tirx_kernels.tirx_lite")

    print("| Kernel | Config | Build in TVM, ms | Miss, ms | Hit, ms | Times faster |")
    print("|---|---|---|---|---|---|")
    rows, failures = [], []
    for config in [options.config] if options.config else configs:
        for name in library.compilable(config=config):
            if name not in options.kernels:
                continue
            try:
                rows.append(row := measure(name, config, options.repeats))
            except library.Failure as failure:
                failures.append(f"{name}, {config} config: {failure}")
                continue
            times = " | ".join(
                f"{seconds * 1000:.1f}" for seconds in (row.build, row.miss, row.hit)
            )
            print(f"| {name} | {config} | {times} | {row.build / row.hit:.1f} |", flush=True)
    if rows:
        print_summary(rows)
    if failures:
        sys.exit("\n".join(["These failed:", *failures]))


if __name__ == "__main__":
    main()
