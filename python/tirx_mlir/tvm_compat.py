"""Lets code that calls `tvm.compile` on TIRx kernels use this compiler, unedited."""

import functools
import importlib.util
import os
import shlex
import sys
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


class _Executable(RuntimeModule):
    """What the standalone package's `compile` returns."""

    @property
    def mod(self) -> RuntimeModule:
        return self

    def jit(self, **_options: object) -> RuntimeModule:
        return self


def _honour(flag: str, options: dict[str, Any], origin: str) -> None:
    """Applies one flag of NVRTC's or nvcc's."""
    name, _, value = flag.lstrip("-").partition("=")
    if name == "ftz" and value in ("true", "false"):
        options["ftz"] = value == "true"
    elif name == "maxrregcount":
        options["ptxas_options"].append(f"--maxrregcount={value}")
    elif name == "ptxas-options":
        options["ptxas_options"] += value.split(",")
    elif name not in ("lineinfo", "generate-line-info", "use_fast_math"):
        warn(f"cannot honour {flag} in {origin}")


def _options_from_environment() -> dict[str, Any]:
    ptxas = shlex.split(os.environ.get("TVM_CUDA_PTXAS_EXTRA_OPTS", ""))
    if level := os.environ.get("TVM_CUDA_PTXAS_REG_LEVEL"):
        ptxas.append(f"--register-usage-level={level}")
    options: dict[str, Any] = {"ptxas_options": ptxas}
    if os.environ.get("TVM_CUDA_COMPILE_MODE", "").lower() == "nvcc":
        if os.environ.get("TVM_CUDA_NVCC_NO_FAST_MATH"):
            options |= {"fast_math": False, "ftz": False}
        return options
    for flag in shlex.split(os.environ.get("TVM_CUDA_NVRTC_EXTRA_OPTS", "")):
        _honour(flag, options, "TVM_CUDA_NVRTC_EXTRA_OPTS")
    return options


def _options_from_backend_config(config: dict[str, Any]) -> dict[str, Any]:
    flags = config[config["compiler"]]
    is_fast = any(flag.lstrip("-") == "use_fast_math" for flag in flags)
    # These two only ask for reports, which `kernel.resources` has.
    ptxas = [flag for flag in config["ptxas"] if flag not in ("-v", "--warn-on-local-memory-usage")]
    options = {"fast_math": is_fast, "ftz": is_fast, "ptxas_options": ptxas}
    for flag in flags:
        _honour(flag, options, "the backend's config")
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


def _replace_standalone(original: Callable[..., Any]) -> Callable[..., Any]:
    from tvm_tirx.backend.config import prepare_target
    from tvm_tirx.backend.cuda.backend_config import default_backend_config, resolve_backend_config
    from tvm_tirx.target import Target

    from tirx_mlir._kernel import compile

    @functools.wraps(original)
    def replacement(mod: Any, target: Any = None, pipeline: Any = "default") -> Any:
        source = Source.from_tvm(mod)
        given = prepare_target(target, mod)
        chosen = Target(given) if given else Target.current()
        is_ours = pipeline in (None, "default", "tirx") and b'"tirx.device_entry"' in source.data
        if not is_ours or (chosen and chosen.kind.name != "cuda"):
            return original(mod, target, pipeline)
        config = resolve_backend_config(target=chosen) if chosen else default_backend_config()
        options = _options_from_backend_config(config)
        return _Executable(compile(source, arch=config.get("arch"), **options))

    return replacement


class Installation:
    """The switch, until it is undone or its `with` block ends."""

    def __init__(self) -> None:
        # The two packages cannot be in one process.
        if "tvm_tirx" in sys.modules or not importlib.util.find_spec("tvm"):
            self._tirx, self._name = importlib.import_module("tvm_tirx.tirx"), "compile"
            replace = _replace_standalone
        else:
            # `tvm.compile` looks this up on each call, so the switch also holds for code that has
            # already taken a reference to `tvm.compile`, as the kernel library does.
            self._tirx, self._name = importlib.import_module("tvm.tirx"), "build"
            replace = _replace
        self._previous = getattr(self._tirx, self._name)
        setattr(self._tirx, self._name, replace(self._previous))

    def uninstall(self) -> None:
        setattr(self._tirx, self._name, self._previous)

    def __enter__(self) -> "Installation":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.uninstall()


def install() -> Installation:
    """From here on, `tvm.compile` of a TIRx kernel for CUDA uses this compiler.

    With the standalone package, that is `tvm_tirx.tirx.compile`.
    """
    return Installation()
