"""Lets code that calls `tvm.compile` on TIRx kernels use this compiler, unedited."""

import functools
import os
import shlex
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tirx_mlir._source import Source
from tirx_mlir._warnings import warn

if TYPE_CHECKING:
    from tirx_mlir._kernel import Kernel

__all__ = ["Installation", "RuntimeModule", "install"]


class RuntimeModule:
    """The `mod` of what `tvm.compile` returns. `kernel` is the `tirx_mlir.Kernel`."""

    #: There is no module of CUDA source.
    imports = ()
    kind = "tirx_mlir"

    def __init__(self, kernel: "Kernel") -> None:
        self.kernel = kernel

    def _collect_from_import_tree(self, _wanted: object) -> list[object]:
        return []

    def __call__(self, *arguments: Any) -> Any:
        return self.main(*arguments)

    @functools.cached_property
    def main(self) -> "Kernel":
        return self.get_function("main")

    def implements_function(self, name: str, query_imports: bool = False) -> bool:
        return name in self.kernel.names or (name == "main" and self.kernel.name is not None)

    def get_function(self, name: str, query_imports: bool = False) -> "Kernel":
        if not self.implements_function(name):
            raise AttributeError(f"Module has no function {name!r}")
        return self.kernel if self.kernel.name is not None else self.kernel[name]

    __getitem__ = get_function

    def __getattr__(self, name: str) -> "Kernel":
        if name == "kernel":
            raise AttributeError(name)
        return self.get_function(name)

    def export_library(self, file_name: str | os.PathLike[str], **options: object) -> None:
        if given := [name for name, value in options.items() if value]:
            warn(f"export_library cannot honour {', '.join(given)}")
        self.kernel.export(file_name)


def _options_from_environment() -> dict[str, Any]:
    ptxas = shlex.split(os.environ.get("TVM_CUDA_PTXAS_EXTRA_OPTS", ""))
    if level := os.environ.get("TVM_CUDA_PTXAS_REG_LEVEL"):
        ptxas.append(f"--register-usage-level={level}")
    options: dict[str, Any] = {"ptxas_options": ptxas}
    if os.environ.get("TVM_CUDA_COMPILE_MODE", "").lower() == "nvcc":
        if os.environ.get("TVM_CUDA_NVCC_NO_FAST_MATH"):
            options |= {"fast_math": False, "ftz": False}
        return options
    for option in shlex.split(os.environ.get("TVM_CUDA_NVRTC_EXTRA_OPTS", "")):
        name, _, value = option.lstrip("-").partition("=")
        if name == "ftz" and value in ("true", "false"):
            options["ftz"] = value == "true"
        elif name == "maxrregcount":
            ptxas.append(f"--maxrregcount={value}")
        elif name == "ptxas-options":
            ptxas += value.split(",")
        elif name not in ("lineinfo", "generate-line-info", "use_fast_math"):
            warn(f"cannot honour {option} in TVM_CUDA_NVRTC_EXTRA_OPTS")
    return options


def _source_if_ours(tvm: Any, mod: Any, pipeline: object) -> Source | None:
    functions = list(mod.functions.values()) if isinstance(mod, tvm.IRModule) else [mod]
    if not all(isinstance(function, tvm.tirx.PrimFunc) for function in functions):
        return None
    if not isinstance(pipeline, str) or pipeline not in ("tirx", "default"):
        return None
    source = Source.from_tvm(mod)
    return source if b'"tirx.device_entry"' in source.data else None


def _replace(original: Callable[..., Any]) -> Callable[..., Any]:
    import tvm

    from tirx_mlir._kernel import compile

    @functools.wraps(original)
    def replacement(mod: Any, target: Any = None, pipeline: Any = "default") -> Any:
        chosen = tvm.target.Target(target) if target else tvm.target.Target.current()
        source = None
        if chosen is None or chosen.kind.name == "cuda":
            source = _source_if_ours(tvm, mod, pipeline)
        if source is None:
            return original(mod, target, pipeline)

        if tvm.get_global_func("tvm_callback_cuda_postproc", allow_missing=True):
            warn("tvm_callback_cuda_postproc is not called, as there is no CUDA source")
        if settings := tvm.transform.PassContext.current().config:
            warn(f"cannot honour the pass settings {', '.join(map(str, settings))}")
        arch = chosen.attrs.get("arch") if chosen else None
        options = _options_from_environment()
        return RuntimeModule(compile(source, arch=arch and str(arch), **options))

    return replacement


class Installation:
    """The switch, until it is undone or its `with` block ends."""

    def __init__(self) -> None:
        import tvm

        # `tvm.compile` looks this up on each call, so the switch also holds for code that has
        # already taken a reference to `tvm.compile`, as the kernel library does.
        self._tirx = tvm.tirx
        self._previous = tvm.tirx.build
        tvm.tirx.build = _replace(self._previous)

    def uninstall(self) -> None:
        self._tirx.build = self._previous

    def __enter__(self) -> "Installation":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.uninstall()


def install() -> Installation:
    """From here on, `tvm.compile` of a TIRx kernel for CUDA uses this compiler."""
    return Installation()
