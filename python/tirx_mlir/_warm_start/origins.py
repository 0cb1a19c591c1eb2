"""Where code comes from, which decides how closely it is looked at."""

import importlib.util
import os
import sys
from types import ModuleType
from typing import Any

#: The globals of a module, or of code that `exec` ran.
Namespace = dict[str, Any]

#: These are keyed by their files alone. Their globals are caches, registries and native handles.
_LIBRARIES = {"ml_dtypes", "numpy", "tirx_mlir", "torch", "tvm", "tvm_ffi", "tvm_tirx"}
_STANDARD_FOLDER = os.path.dirname(os.__file__)


def name_of(namespace: Namespace) -> str:
    name = namespace.get("__name__")
    return name if isinstance(name, str) else ""


def package_of(module: str) -> str:
    return module.partition(".")[0]


def loaded(module: str) -> Namespace | None:
    """The globals of a module, if it has been imported."""
    found = sys.modules.get(module)
    return vars(found) if isinstance(found, ModuleType) else None


def is_module(namespace: Namespace) -> bool:
    return loaded(name_of(namespace)) is namespace


def is_installed(path: object) -> bool:
    return isinstance(path, str) and ("/site-packages/" in path or "/dist-packages/" in path)


def is_standard(package: str) -> bool:
    if package not in sys.stdlib_module_names and not package.startswith("_sysconfigdata"):
        return False
    # An author's `profile.py` hides Python's own.
    path = (loaded(package) or {}).get("__file__")
    return path is None or path.startswith(_STANDARD_FOLDER)


def is_library(module: str) -> bool:
    package = package_of(module)
    return package in _LIBRARIES or is_standard(package)


def locate(package: str) -> list[str]:
    """Where a top-level package was or would be imported from. This does not import it."""
    if (namespace := loaded(package)) is not None:
        path, folders = namespace.get("__file__"), namespace.get("__path__")
    elif package not in sys.modules and (spec := importlib.util.find_spec(package)):
        path, folders = spec.origin, spec.submodule_search_locations
    else:
        return []
    return [path] if path else list(dict.fromkeys(folders or ()))


class Exports:
    """The objects that are globals of a library's packages."""

    def __init__(self, library: str) -> None:
        modules = [name for name in list(sys.modules) if name.startswith(f"{library}.")]
        # The shortest names come last and are searched first, as they are the surest to be loaded.
        self._unsearched = sorted([library, *sorted(modules)], key=len, reverse=True)
        self._homes: dict[int, str] = {}

    def find(self, value: object) -> str | None:
        """The full name of `value`, if it is one of them."""
        while id(value) not in self._homes and self._unsearched:
            module = self._unsearched.pop()
            if "__path__" in (namespace := loaded(module) or {}):
                new = set(map(id, list(namespace.values()))).difference(self._homes)
                self._homes |= dict.fromkeys(new, module)
        home = self._homes.get(id(value), "")
        members = list((loaded(home) or {}).items())
        return next((f"{home}.{name}" for name, member in members if member is value), None)


def module_files(packages: set[str]) -> set[str]:
    """The files of the modules that have been imported from these packages."""
    names = [name for name in list(sys.modules) if package_of(name) in packages]
    paths = [(loaded(name) or {}).get("__file__") for name in names]
    return {path for path in paths if isinstance(path, str) and os.path.isabs(path)}


def native_files(packages: set[str]) -> set[str]:
    """The shared libraries that this process has loaded from the folders of these packages."""
    folders = tuple(
        os.path.realpath(folder) + os.sep
        for package in packages
        for folder in (loaded(package) or {}).get("__path__", ())
    )
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        mapped = {line[line.find("/") :].rstrip("\n") for line in maps if ".so" in line}
    # A TVM that is built from source keeps its libraries outside its package.
    has_tvm = not packages.isdisjoint(("tvm", "tvm_tirx"))
    return {
        path.removesuffix(" (deleted)")
        for path in mapped
        if path.startswith(folders) or (has_tvm and "/libtvm" in path)
    }
