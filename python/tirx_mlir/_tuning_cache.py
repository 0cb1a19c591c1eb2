"""What `autotune` found, on disk beside the compiled kernels."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tirx_mlir import _core, _toolkit
from tirx_mlir._kernel import Kernel
from tirx_mlir._source import Source
from tirx_mlir._tensor_map import TensorMap
from tirx_mlir._warm_start.manifest import Manifest, stamp_files
from tirx_mlir._warm_start.reach import Reach
from tirx_mlir._warm_start.store import Built, Store
from tirx_mlir._warm_start.values import digest

#: Raise this with each change to what is stored, or to how configs are judged.
_FORMAT = 1
#: No access of a kernel needs more.
_WIDEST_ALIGNMENT = 128


def _describe_plainly(value: object) -> str:
    """The text of any other object may hold its address, which differs in each process."""
    return repr(value) if isinstance(value, int | float | str | None) else type(value).__name__


def describe_config(config: Mapping[str, object]) -> object:
    return {name: _describe_plainly(value) for name, value in config.items()}


def describe_program(program: Source | Kernel | None) -> object:
    """Without source locations, so that moving the code does not start a new search."""
    if isinstance(program, Kernel):
        compiled = program._compiled
        return describe_program(compiled.source), program.name, compiled.settings
    try:
        return program and digest(program.parse().text(locations=False))
    except _core.Error:
        # Its compile will say why.
        return None


def describe_argument(value: Any) -> object:
    if isinstance(value, TensorMap):
        return "tensor map", describe_argument(value.tensor)
    if hasattr(value, "data_ptr"):
        layout = tuple(value.shape), value.stride(), value.data_ptr() % _WIDEST_ALIGNMENT
        return str(value.dtype), *layout
    # An integer is often a size. A float is a factor, and does not change the work.
    return int(value) if hasattr(value, "__index__") else type(value).__name__


def describe_function(function: Callable[..., Any] | None) -> object:
    """By its code alone, since a reference often holds tensors, which cannot be keyed."""
    if isinstance(function, Kernel):
        return describe_program(function)
    if isinstance(function, functools.partial):
        return describe_function(function.func)
    if code := getattr(function, "__code__", None):
        return code.co_code.hex(), code.co_names, [*map(_describe_plainly, code.co_consts)]
    return getattr(function, "__qualname__", type(function).__qualname__)


class Entry:
    """The place of one search. It lapses with this build of the compiler, or of ptxas."""

    def __init__(self, arch: str, parts: Iterable[object]) -> None:
        self._store = Store(_toolkit.cache_directory(), _toolkit.cache_bytes())
        options = _core.Options(arch, None, None, False, False, [], None, 0)
        self._tools = [_core.__file__, options.find_in_toolkit("bin/ptxas")]
        self._key = digest(repr(["autotune", _FORMAT, self._tools, *parts]))

    def read(self) -> list[Any] | None:
        stored = self._store.find(self._key, Reach())
        return list(stored.outline) if stored else None

    def write(self, outcomes: list[Any]) -> None:
        manifest = Manifest({}, None, {}, {}, self._tools, stamp_files(self._tools), {}, [])
        self._store.add(self._key, manifest, Built(outcomes, [], {}))
