"""Where code comes from, which decides how closely it is looked at."""

import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

#: The globals of a module, or of code that `exec` ran.
Namespace = dict[str, Any]

#: These are keyed by their files alone. Their globals are caches, registries and native handles.
#: pytest rewrites each `assert` of a test file to call `_pytest`, whose globals hold all tests.
_LIBRARIES = {"_pytest", "ml_dtypes", "numpy", "tirx_mlir", "torch", "tvm", "tvm_ffi", "tvm_tirx"}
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


def file_of(module: str) -> str | None:
    path = (loaded(module) or {}).get("__file__")
    return path if isinstance(path, str) else None


def is_module(namespace: Namespace) -> bool:
    return loaded(name_of(namespace)) is namespace


def is_installed(path: object) -> bool:
    return isinstance(path, str) and ("/site-packages/" in path or "/dist-packages/" in path)


def is_standard(module: str) -> bool:
    package = package_of(module)
    if package not in sys.stdlib_module_names and not package.startswith("_sysconfigdata"):
        return False
    # An author's `profile.py` hides Python's own.
    path = file_of(package)
    return path is None or path.startswith(_STANDARD_FOLDER)


def is_library(module: str) -> bool:
    return package_of(module) in _LIBRARIES or is_standard(module)


def is_library_global(module: str, name: str, value: object) -> bool:
    return is_library(module) and (loaded(module) or {}).get(name) is value


def _find_spec(package: str) -> ModuleSpec | None:
    try:
        return importlib.util.find_spec(package)
    except (ImportError, ValueError):
        return None


def locate(package: str) -> list[str]:
    """Where a top-level package was or would be imported from. This does not import it."""
    if (namespace := loaded(package)) is not None:
        path, folders = namespace.get("__file__"), namespace.get("__path__")
    elif spec := _find_spec(package):
        path, folders = spec.origin, spec.submodule_search_locations
    else:
        return []
    return [path] if path else list(dict.fromkeys(folders or ()))


def library_files(modules: set[str]) -> set[str]:
    """The files that stand for these modules of libraries, and for the packages that hold them.

    An upgrade replaces all files of a package, but in a checkout any one may be edited.
    """
    packages = set(map(package_of, modules))
    checkouts = {package for package in packages if not is_installed(file_of(package))}
    others = {name for name in list(sys.modules) if package_of(name) in checkouts}
    return set(filter(None, map(file_of, modules | packages | others)))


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
