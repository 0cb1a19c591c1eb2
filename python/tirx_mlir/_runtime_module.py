"""Our kernels in the shape of what TVM's `build` returns."""

import functools
import os
from typing import TYPE_CHECKING, Any

from tirx_mlir import _core
from tirx_mlir._source import load_ffi_library
from tirx_mlir._warnings import warn

if TYPE_CHECKING:
    from tirx_mlir._kernel import Kernel


def _for_native_callers(kernel: "Kernel") -> Any:
    """A simulated GPU replaces this, since such callers go past `Kernel.__call__`."""
    return kernel


def _wrap_for_ffi(kernel: "Kernel") -> Any:
    def inspect(form: str) -> str:
        if form not in ("", "ptx", "sass"):
            raise _core.Error(f'there is no source in the format {form!r}, only "ptx" and "sass"')
        return kernel.sass if form == "sass" else kernel.ptx

    def write(path: str, form: str) -> None:
        if (form or path.rpartition(".")[2]) != "o":
            raise _core.Error(f"cannot write {path}: the only format is an object file, .o")
        kernel._compiled.assembled.binary.export_object(path)

    functions = {name: _for_native_callers(kernel[name]) for name in kernel.names}
    return load_ffi_library().create_module(functions, inspect, write)


class RuntimeModule:
    """The `mod` of what `tvm.compile` returns. `kernel` is the `tirx_mlir.Kernel`.

    `others` is TVM's own module, of the functions that were left to it.
    """

    __module__ = "tirx_mlir.tvm_compat"

    kind = "tirx_mlir"

    def __init__(self, kernel: "Kernel", others: Any = None) -> None:
        self.kernel = kernel
        self.others = others

    @functools.cached_property
    def _device(self) -> Any:
        return _wrap_for_ffi(self.kernel)

    @property
    def imports(self) -> tuple[Any, ...]:
        """As in TVM, the first is the device code. Its `inspect_source()` is PTX."""
        return tuple(self._tree.imports) if self.others else (self._device,)

    @functools.cached_property
    def _tree(self) -> Any:
        """A host module that imports the device code, which is what Relax expects."""
        import tvm

        host = self.others
        if host is None:
            host = tvm.get_global_func("target.build.llvm")(
                tvm.IRModule(), tvm.target.Target("llvm")
            )
        imported = list(host.imports)
        host.clear_imports()
        for each in (self._device, *imported):
            host.import_module(each)
        return host

    def __tvm_ffi_object__(self) -> Any:
        return self._tree

    def import_module(self, module: Any) -> None:
        self._tree.import_module(module)
        self.others = self._tree

    def _collect_from_import_tree(self, wanted: Any) -> list[object]:
        return self.others._collect_from_import_tree(wanted) if self.others else []

    def __call__(self, *arguments: Any) -> Any:
        return self.main(*arguments)

    @functools.cached_property
    def main(self) -> "Kernel":
        return self.get_function("main")

    def _is_ours(self, name: str) -> bool:
        return name in self.kernel.names or (name == "main" and self.kernel.name is not None)

    def implements_function(self, name: str, query_imports: bool = False) -> bool:
        if self._is_ours(name):
            return True
        return bool(self.others and self.others.implements_function(name, query_imports))

    def get_function(self, name: str, query_imports: bool = False) -> "Kernel":
        if name in self.kernel.names:
            return self.kernel if self.kernel.name is not None else self.kernel[name]
        if self.others and self.others.implements_function(name, query_imports):
            theirs: Kernel = self.others.get_function(name, query_imports)
            return theirs
        if self._is_ours(name):
            return self.kernel
        raise AttributeError(f"Module has no function {name!r}")

    __getitem__ = get_function

    def __getattr__(self, name: str) -> "Kernel":
        if name in ("kernel", "others"):
            raise AttributeError(name)
        return self.get_function(name)

    def export_library(self, file_name: str | os.PathLike[str], **options: object) -> None:
        if self.others:
            self._tree.export_library(os.fspath(file_name), **options)
            return
        if given := [name for name, value in options.items() if value]:
            warn(f"export_library cannot honour {', '.join(given)}")
        self.kernel.export(file_name)
