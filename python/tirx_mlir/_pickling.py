"""Pickles of modules and kernels.

Users store them, so `tirx_mlir.parse` and `tirx_mlir._pickling.load_kernel` must keep their
names, and go on taking all that any release has written.
"""

import inspect
from typing import TYPE_CHECKING, Any

import tirx_mlir
from tirx_mlir import _core

if TYPE_CHECKING:
    from tirx_mlir._kernel import Kernel


def reduce_module(module: _core.Module) -> tuple[Any, ...]:
    return tirx_mlir.parse, (module.bytecode(), "<module>")


def load_kernel(module: _core.Module, name: str | None, settings: dict[str, Any]) -> "Kernel":
    """Compiles the function `name` again. `settings` are arguments of `compile`."""
    from tirx_mlir._kernel import compile

    if unknown := sorted(settings.keys() - inspect.signature(compile).parameters.keys()):
        raise _core.Error(f"a later release pickled this kernel, with {', '.join(unknown)}")
    kernel = compile(module, **settings)
    return kernel if name == kernel.name or name is None else kernel[name]
