"""Extends what the key reached by what shows only as the build runs: imports and callbacks."""

import functools
import importlib.util
import linecache
import os
import sys
from collections.abc import Callable
from types import CodeType, ModuleType

from tirx_mlir._warm_start import bytecode, origins, parsed
from tirx_mlir._warm_start.origins import Namespace
from tirx_mlir._warm_start.reach import Reach
from tirx_mlir._warm_start.tracing import Tracer


class Follower:
    """Has each global described before the code that reads it runs, since that may change it."""

    def __init__(self, reach: Reach) -> None:
        self.tracer = Tracer(self)
        #: The modules whose code ran, of libraries and of packages that only libraries called.
        self.libraries = {"tirx_mlir"}
        #: The top-level packages that were asked for, which need not exist.
        self.wanted: set[str] = set()
        #: The author's modules whose bodies ran.
        self.imported: list[str] = []
        #: The files of code that ran outside any module, as under `exec`.
        self.loose_files: set[str] = set()
        #: The author's code that ran although nothing led to it, as does a callback.
        self.strays: list[CodeType] = []
        self._reach = reach
        #: What cannot be followed until an import has ended. Each says whether it is done.
        self._waiting: list[Callable[[], bool]] = []
        self._codes_prepared = self._caches_cleared = 0

    def code_starts(self, code: CodeType, namespace: Namespace) -> None:
        is_reached = id(code) in self._reach.codes
        if not (is_reached or origins.is_module(namespace) or self._reach.knows(namespace)):
            self.loose_files.add(code.co_filename)
        elif not is_reached and self._is_library(namespace):
            self.libraries.add(origins.name_of(namespace))
        elif self.tracer.imports:
            self._do_or_wait(functools.partial(self._follow_after_import, code, namespace))
        elif is_reached:
            if self._reach.has_problems():
                self._reach.follow_code(code, namespace, strict=True)
            self._follow_imports(code, namespace)
            self.catch_up()
        else:
            self._follow_stray(code, namespace)

    def module_ends(self, code: CodeType, namespace: Namespace) -> None:
        if self._is_library(namespace):
            self.libraries.add(origins.name_of(namespace))
            return
        self.imported.append(self._reach.label(namespace))
        self._reach.follow_code(code, namespace, strict=False)
        self._follow_imports(code, namespace)
        self.catch_up()

    def module_is_asked_for(self, name: str) -> None:
        self.wanted.add(origins.package_of(name))
        self._do_or_wait(functools.partial(self._follow_import, name, None, in_function=True))
        self.catch_up()

    def catch_up(self) -> None:
        """Follows all that can be followed by now, and readies it to be run."""
        waiting, self._waiting = self._waiting, []
        for step in waiting:
            self._do_or_wait(step)
        self._reach.close()
        while codes := list(self._reach.codes.values())[self._codes_prepared :]:
            self._codes_prepared += len(codes)
            for code, namespace in codes:
                # This code may run on another thread, where the tracer does not see it.
                if not origins.is_installed(code.co_filename):
                    self._follow_imports(code, namespace)
            # TVMScript has to parse the text that is going to be hashed.
            for path in filter(os.path.isfile, {code.co_filename for code, _ in codes}):
                linecache.cache.pop(path, None)
            self._reach.close()
        # A memoised helper has to run again, for what it reads to be seen.
        for clear in self._reach.describer.cache_clearers[self._caches_cleared :]:
            self._caches_cleared += 1
            clear()

    def finish(self) -> None:
        self.catch_up()
        if "ast" in self.libraries and any(".parser" in module for module in self.libraries):
            parsed.follow(self._reach, self.tracer.has_run)

    def _is_library(self, namespace: Namespace) -> bool:
        """An installed package that nothing leads to, such as an import hook, counts as one."""
        package = origins.package_of(origins.name_of(namespace))
        if origins.is_library(package):
            return True
        if package in self.wanted or not origins.is_installed(namespace.get("__file__")):
            return False
        return package not in map(origins.package_of, self._reach.namespaces)

    def _is_being_imported(self, namespace: Namespace) -> bool:
        return any(frame.f_globals is namespace for frame in self.tracer.imports)

    def _do_or_wait(self, step: Callable[[], bool]) -> None:
        if not step():
            self._waiting.append(step)

    def _follow_stray(self, code: CodeType, namespace: Namespace) -> None:
        earlier = self._reach.refusal
        self.strays.append(code)
        # Its definition, so that the code that is loaded is keyed and not only its file.
        self._reach.follow_chain(namespace, (code.co_qualname.partition(".")[0],), strict=False)
        self._reach.follow_code(code, namespace, strict=True)
        self._follow_imports(code, namespace)
        self.catch_up()
        # It may have nothing to do with the kernel, as a finaliser does not, so this is no error.
        if self._reach.refusal != earlier:
            self.tracer.gap = f"{code.co_qualname} ran, and it cannot key {self._reach.refusal}"
            self._reach.refusal = earlier

    def _follow_after_import(self, code: CodeType, namespace: Namespace) -> bool:
        if self._is_being_imported(namespace):
            return False
        self._reach.follow_code(code, namespace, strict=False)
        self._follow_imports(code, namespace)
        return True

    def _follow_imports(self, code: CodeType, namespace: Namespace) -> None:
        follow = functools.partial(self._follow_import, in_function=code.co_name != "<module>")
        for statement in bytecode.imports(code):
            try:
                module = importlib.util.resolve_name(statement.module, namespace.get("__package__"))
            except ImportError:
                continue
            self.wanted.add(package := origins.package_of(module))
            for name in statement.names or [None]:
                self._do_or_wait(functools.partial(follow, module, name))
            if statement.gives_package:
                self._do_or_wait(functools.partial(follow, package, None))

    def _follow_import(self, module: str, name: str | None, *, in_function: bool) -> bool:
        """A function puts a module in a local, so any global of that module may be read.

        The body of a module puts it in a global, where its chains say what is read.
        """
        if origins.is_library(module):
            self._reach.describer.homes.add(module)
            return True
        namespace = origins.loaded(module)
        if namespace is None or self._is_being_imported(namespace):
            return False
        self._reach.label(namespace)
        if name is None or name == "*":
            if in_function or name:
                self._reach.follow_module(namespace)
            return True
        if name not in namespace and f"{module}.{name}" in sys.modules:
            return self._follow_import(f"{module}.{name}", None, in_function=in_function)
        if in_function or not isinstance(namespace.get(name), ModuleType):
            strict = in_function and not origins.is_installed(namespace.get("__file__"))
            self._reach.follow_attribute(namespace, name, strict=strict)
        # What a package lacks may be a submodule that is about to be imported.
        return name in namespace or "__path__" not in namespace
