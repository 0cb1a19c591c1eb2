"""Tells the kernel author's code from that of libraries, which is neither rewritten nor watched."""

import functools
import sys
from types import ModuleType

from tirx_mlir._warm_start import origins


def _is_ours(value: object) -> bool:
    kind = type(value)
    home = vars(value).get("__name__") if kind is ModuleType else kind.__module__
    return isinstance(home, str) and origins.package_of(home) == "tirx_mlir"


@functools.cache
def is_authors(module: str | None) -> bool:
    """An installed package counts as the author's only if some part of it uses ours."""
    if not isinstance(module, str):
        return True
    if origins.is_library(module):
        return False
    if not origins.is_installed(origins.file_of(module)):
        return True
    package = origins.package_of(module)
    parts = (origins.loaded(n) or {} for n in list(sys.modules) if origins.package_of(n) == package)
    return any(_is_ours(value) for namespace in parts for value in list(namespace.values()))
