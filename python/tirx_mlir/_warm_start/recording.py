"""Runs a build, and makes the manifest of what it turned out to depend on."""

import functools
import importlib.util
import linecache
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from types import CodeType, ModuleType
from typing import TypeVar

from tirx_mlir._warm_start import annotations, bytecode, origins
from tirx_mlir._warm_start.manifest import Manifest, hash_file, hash_variable, stamp_files
from tirx_mlir._warm_start.origins import Namespace
from tirx_mlir._warm_start.reach import Reach
from tirx_mlir._warm_start.surroundings import Watch, watching
from tirx_mlir._warm_start.tracing import Tracer

T = TypeVar("T")

#: What is read from here describes the moment, and would never match again.
_VOLATILE_FOLDERS = "/dev/", "/proc/", "/sys/"


class Unreliable(Exception):
    """The program is good, but what it depends on is not known for certain."""


def _process_start() -> float:
    with open("/proc/self/stat", "rb") as file:
        ticks = int(file.read().rpartition(b")")[2].split()[19])
    age = time.clock_gettime(time.CLOCK_BOOTTIME) - ticks / os.sysconf("SC_CLK_TCK")
    return time.time() - age


# A child that is forked later inherits this along with the modules.
_PROCESS_START = _process_start()


def _require_unchanged(paths: Iterable[str], since: float, event: str) -> None:
    for path in paths:
        if os.path.exists(path) and since < os.stat(path).st_ctime <= time.time():
            raise Unreliable(f"{path} has changed since {event}")


class Recording:
    """`reach` has just made the key, and is extended here by what the key could not reach."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._keyed = set(reach.values)
        self._keyed_namespaces = set(reach.namespaces)
        self._tracer = Tracer(self)
        self.watch = Watch(self._tracer)
        self._start = time.time()
        self._modules_before = set(sys.modules)
        #: The modules of libraries whose code ran, and of packages that only libraries called.
        self._libraries = {"tirx_mlir"}
        #: The packages that import statements named, which may not exist.
        self._wanted: set[str] = set()
        self._files: set[str] = set()
        #: Code that ran although nothing led to it, as does a callback.
        self._strays: list[CodeType] = []
        #: What cannot be followed until an import has ended. Each says whether it is done.
        self._waiting: list[Callable[[], bool]] = []
        self._codes_prepared = self._caches_cleared = 0

    def run(self, build: Callable[[], T]) -> T:
        self._catch_up()
        with watching(self.watch):
            return self._tracer.run(build)

    def code_starts(self, code: CodeType, namespace: Namespace) -> None:
        home = origins.name_of(namespace)
        is_reached = id(code) in self._reach.codes
        if not is_reached and not origins.is_module(namespace):
            self._files.add(code.co_filename)
        elif origins.is_library(home):
            self._libraries.add(home)
        elif self._tracer.imports:
            self._wait(lambda: self._follow_when_imported(code, namespace))
        elif not is_reached and self._is_foreign(namespace):
            self._libraries.add(home)
        else:
            if not is_reached:
                self._strays.append(code)
                self._reach.follow_chain(namespace, (code.co_qualname.split(".")[0],), strict=False)
            if not is_reached or self._reach.has_problems():
                self._reach.follow_code(code, namespace, strict=True)
            self._follow_imports(code, namespace)
            self._catch_up()

    def module_ends(self, code: CodeType, namespace: Namespace) -> None:
        self._files.add(code.co_filename)
        # The body's own chains say what it reads from the modules that it imports.
        self._reach.follow_code(code, namespace, strict=False)
        self._follow_imports(code, namespace, in_body=True)
        self._catch_up()

    def module_is_asked_for(self, name: str) -> None:
        self._wanted.add(origins.package_of(name))
        self._wait(lambda: self._follow_import(name, None, whole=True))
        self._catch_up()

    def _is_foreign(self, namespace: Namespace) -> bool:
        """Whether this is an installed package that nothing leads to, such as an import hook."""
        package = origins.package_of(origins.name_of(namespace))
        return origins.is_installed(namespace.get("__file__")) and not any(
            origins.package_of(label) == package for label in self._reach.namespaces
        )

    def _wait(self, step: Callable[[], bool]) -> None:
        if not step():
            self._waiting.append(step)

    def _is_being_imported(self, namespace: Namespace) -> bool:
        return any(frame.f_globals is namespace for frame in self._tracer.imports)

    def _follow_when_imported(self, code: CodeType, namespace: Namespace) -> bool:
        if self._is_being_imported(namespace):
            return False
        if id(code) not in self._reach.codes and self._is_foreign(namespace):
            self._libraries.add(origins.name_of(namespace))
        else:
            self._reach.follow_code(code, namespace, strict=False)
            self._follow_imports(code, namespace)
            self._reach.close()
            self._clear_caches()
        return True

    def _follow_imports(self, code: CodeType, namespace: Namespace, in_body: bool = False) -> None:
        for statement in bytecode.imports(code):
            try:
                module = importlib.util.resolve_name(statement.module, namespace.get("__package__"))
            except ImportError:
                continue
            self._wanted.add(origins.package_of(module))
            if statement.gives_package:
                module = origins.package_of(module)
            for name in statement.names or [None]:
                self._wait(functools.partial(self._follow_import, module, name, whole=not in_body))

    def _follow_import(self, module: str, name: str | None, *, whole: bool) -> bool:
        """`whole` says whether any global may be read of a module that this gives."""
        if origins.is_library(module):
            self._reach.describer.homes.add(module)
            return True
        if name and f"{module}.{name}" in sys.modules and (origins.loaded(module) or {}).get(name) is None:
            module, name = f"{module}.{name}", None
        namespace = origins.loaded(module)
        if namespace is None or self._is_being_imported(namespace):
            return False
        self._reach.label(namespace)
        if name is None or name == "*":
            if whole or name:
                self._reach.follow_module(namespace)
        elif whole or not isinstance(namespace.get(name), ModuleType):
            strict = whole and not origins.is_installed(namespace.get("__file__"))
            self._reach.follow_chain(namespace, (name,), strict=strict)
            if name not in namespace:
                self._reach.follow_chain(namespace, ("__getattr__",), strict=strict)
                # It may be a submodule that is about to be imported.
                return "__path__" not in namespace
        return True

    def _catch_up(self) -> None:
        """Makes what has been reached ready to be run."""
        while True:
            waiting, self._waiting = self._waiting, []
            for step in waiting:
                self._wait(step)
            self._reach.close()
            codes = list(self._reach.codes.values())[self._codes_prepared :]
            if not codes:
                break
            self._codes_prepared += len(codes)
            for code, namespace in codes:
                # This code may run on another thread, where the tracer does not see it.
                if code.co_name != "<module>" and not origins.is_installed(code.co_filename):
                    self._follow_imports(code, namespace)
                # TVMScript must parse the text that is going to be hashed.
                if os.path.isfile(code.co_filename):
                    linecache.cache.pop(code.co_filename, None)
        self._clear_caches()

    def _clear_caches(self) -> None:
        """A memoised helper has to run again, for what it reads to be seen."""
        for clear in self._reach.describer.cache_clearers[self._caches_cleared :]:
            self._caches_cleared += 1
            clear()

    def _follow_annotations(self) -> None:
        functions = defaultdict(list)
        for code, namespace in self._reach.codes.values():
            functions[code.co_filename, self._reach.label(namespace)].append(code)
        for (path, label), codes in functions.items():
            for chain in annotations.chains(path, codes):
                self._reach.follow_chain(self._reach.namespaces[label], chain, strict=False)
        self._reach.close()

    def manifest(self) -> Manifest:
        reach, watch = self._reach, self.watch
        self._catch_up()
        if any(".parser" in module for module in self._libraries):
            self._follow_annotations()
        reach.require_keyable()
        if self._tracer.gap:
            raise Unreliable(self._tracer.gap)
        if watch.foreign_setting:
            raise Unreliable(f"another thread changed {watch.foreign_setting} while it ran")

        modules = self._libraries | reach.describer.homes | set(reach.namespaces)
        packages = {origins.package_of(name) for name in modules if name in sys.modules}
        packages = {name for name in packages if not origins.is_standard(name)}
        libraries = {origins.package_of(name) for name in self._libraries} & packages
        libraries |= set(filter(origins.is_library, packages))
        library_files = sorted(origins.module_files(libraries) | origins.native_files(packages))
        _require_unchanged(library_files, _PROCESS_START, "this process began")
        imported = [name for name in reach.namespaces if name not in self._modules_before]
        imported = [name for name in imported if name not in self._keyed_namespaces]
        located = {name for name in packages | self._wanted if not origins.is_standard(name)}
        values: dict[str, dict[str, str]] = defaultdict(dict)
        for (label, name), description in reach.values.items():
            if (label, name) not in self._keyed:
                values[label][name] = description
        return Manifest(
            variables={name: hash_variable(value) for name, value in watch.variables.items()},
            listing=None if watch.listing is None else hash_variable(watch.listing),
            packages={name: origins.locate(name) for name in sorted(located - {"__main__"})},
            files=self._hash_files(imported),
            library_files=library_files,
            library_stamp=stamp_files(library_files),
            values=dict(values),
            imported=imported,
        )

    def _hash_files(self, imported: list[str]) -> dict[str, str | None]:
        reach = self._reach
        homes = [origins.loaded(name) for name in reach.describer.homes]
        namespaces = [*reach.namespaces.values(), *filter(None, homes)]
        sources = self._files | {code.co_filename for code, _ in reach.codes.values()}
        sources |= {
            str(namespace.get("__file__"))
            for namespace in namespaces
            if not origins.is_library(origins.name_of(namespace))
        }
        sources = set(filter(os.path.isfile, sources - self.watch.written_files))
        data = {path for path in self.watch.read_files if not path.startswith(_VOLATILE_FOLDERS)}
        data = {path for path in data if os.path.isfile(path) or not os.path.exists(path)}
        # Python runs stale bytecode after an edit that keeps the size and the second of a file.
        compiled = {reach.namespaces[name].get("__cached__") for name in imported} - {None}
        hashes = {path: hash_file(path) for path in sorted(sources | data | compiled)}
        _require_unchanged(sources | data, self._start, "the build began")
        described = {id(c) for f in reach.describer.functions for c in bytecode.nested(f.__code__)}
        unkeyed = {code.co_filename for code in self._strays if id(code) not in described}
        _require_unchanged(unkeyed, _PROCESS_START, "this process began")
        return hashes
