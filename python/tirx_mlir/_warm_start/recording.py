"""Runs a build, and makes the manifest of what it turned out to depend on."""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from tirx_mlir._warm_start import bytecode, origins
from tirx_mlir._warm_start.following import Follower
from tirx_mlir._warm_start.manifest import Manifest, hash_file, hash_variable, stamp_files
from tirx_mlir._warm_start.reach import Reach
from tirx_mlir._warm_start.surroundings import Watch, watching

T = TypeVar("T")

#: What is read from here describes the moment, and would never match again.
_VOLATILE_FOLDERS = "/dev/", "/proc/", "/sys/"


class Unreliable(Exception):
    """The program is good, but what it depends on is not known for certain."""


def _process_age() -> float:
    with open("/proc/self/stat", "rb") as file:
        ticks = int(file.read().rpartition(b")")[2].split()[19])
    if ticks == 0:  # as some sandboxes say of every process
        return 0
    # The ticks are rounded down, and Python loads no library within the first.
    return time.clock_gettime(time.CLOCK_BOOTTIME) - (ticks + 1) / os.sysconf("SC_CLK_TCK")


# A child that is forked later inherits this along with the modules.
_PROCESS_START = time.time() - max(_process_age(), 0)


def _require_unchanged(paths: Iterable[str], since: float, event: str) -> None:
    for path in filter(os.path.exists, paths):
        if since < os.stat(path).st_ctime <= time.time():
            raise Unreliable(f"{path} has changed since {event}")


class Recording:
    """`reach` has just made the key."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._keyed = set(reach.values)
        self._keyed_namespaces = set(reach.namespaces)
        self._follower = Follower(reach)
        self._start = time.time()
        self.watch = Watch(self._follower.tracer)

    def run(self, build: Callable[[], T]) -> T:
        self._follower.catch_up()
        with watching(self.watch):
            result = self._follower.tracer.run(build)
        self._follower.finish()
        self._reach.require_keyable()
        return result

    def manifest(self) -> Manifest:
        reach, watch = self._reach, self.watch
        if gap := self._follower.tracer.gap or watch.gap:
            raise Unreliable(gap)
        met = self._follower.libraries | reach.describer.homes | set(reach.namespaces)
        modules = {name for name in met if name in sys.modules and not origins.is_standard(name)}
        packages = set(map(origins.package_of, modules | self._follower.wanted)) - {"__main__"}
        library_files = self._library_files(modules)
        # A namespace that is no module can only be found through a value that leads to it.
        loose = [label for label, each in reach.namespaces.items() if not origins.is_module(each)]
        values: dict[str, dict[str, str]] = defaultdict(dict)
        for (label, name), description in reach.values.items():
            if (label, name) not in self._keyed:
                values[label][name] = description
        return Manifest(
            variables={name: hash_variable(value) for name, value in watch.variables.items()},
            listing=None if watch.listing is None else hash_variable(watch.listing),
            packages={p: origins.locate(p) for p in packages if not origins.is_standard(p)},
            files=self._hash_files(modules),
            library_files=library_files,
            library_stamp=stamp_files(library_files),
            values=dict(values),
            derived=sorted({*self._follower.imported, *loose} - self._keyed_namespaces),
        )

    def _library_files(self, modules: set[str]) -> list[str]:
        libraries = (modules & self._follower.libraries) | set(filter(origins.is_library, modules))
        packages = set(map(origins.package_of, modules))
        paths = sorted(origins.library_files(libraries) | origins.native_files(packages))
        # What is loaded of them is not keyed, so it has to be what is on disk.
        _require_unchanged(paths, _PROCESS_START, "this process began")
        return paths

    def _hash_files(self, modules: set[str]) -> dict[str, str | None]:
        reach, follower = self._reach, self._follower
        authored = [name for name in modules - follower.libraries if not origins.is_library(name)]
        sources = follower.loose_files | {code.co_filename for code, _ in reach.codes.values()}
        sources |= set(filter(None, map(origins.file_of, authored)))
        inputs = set(filter(os.path.isfile, sources - self.watch.written_files))
        inputs |= {
            path
            for path in self.watch.read_files
            if not path.startswith(_VOLATILE_FOLDERS)
            and (os.path.isfile(path) or not os.path.exists(path))
        }
        # Python runs stale bytecode after an edit that keeps the size and the second of a file.
        specs = [reach.namespaces[label].get("__spec__") for label in follower.imported]
        compiled = {spec.cached for spec in specs if spec and spec.cached}
        hashes = {path: hash_file(path) for path in sorted(inputs | compiled)}
        _require_unchanged(inputs, self._start, "the build began")

        functions = reach.describer.functions
        keyed = {id(code) for function in functions for code in bytecode.nested(function.__code__)}
        unkeyed = {code.co_filename for code in follower.strays if id(code) not in keyed}
        _require_unchanged(unkeyed, _PROCESS_START, "this process began")
        return hashes
