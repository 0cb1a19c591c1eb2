import functools
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tirx_mlir import _core, _front_end


@functools.cache
def load_ffi_library() -> Any:
    """What of this package is written against TVM-FFI's C++."""
    import tvm_ffi

    return tvm_ffi.load_module(Path(_core.__file__).with_name("_snapshot.so"))


def to_json(program: Any) -> bytes:
    """A function or a module of either of TVM's packages, as it is."""
    if standalone := sys.modules.get("tvm_tirx"):
        return bytes(standalone.ir.save_json(program).encode())
    tvm = sys.modules["tvm"]
    json = load_ffi_library().snapshot(program, tvm.__version__)
    return bytes(json or tvm.ir.save_json(program).encode())


def _lower_what_is_scheduled(tvm: Any, program: Any, json: bytes, is_forced: bool) -> Any:
    module = program if isinstance(program, tvm.IRModule) else tvm.IRModule.from_expr(program)

    def needs_lowering(function: Any) -> bool:
        if not isinstance(function, tvm.tirx.PrimFunc):
            return False
        own = to_json(function)
        if is_forced:
            return b'"tirx.device_entry"' not in own
        return _front_end.is_scheduled(function, own)

    functions = dict(module.functions.items())
    chosen = {name: function for name, function in functions.items() if needs_lowering(function)}
    if not chosen:
        return program
    lowered = _front_end.lower_scheduled(tvm, chosen, json)
    return tvm.IRModule(functions | lowered, attrs=module.attrs)


@dataclass(frozen=True)
class Source:
    """A module as bytes, which any thread can compile and a cache can look up."""

    data: bytes
    name: str

    @staticmethod
    def from_tvm(function: object, *, is_scheduled: bool = False) -> "Source":
        """With `is_scheduled`, whatever is not a TIRx kernel is taken for scheduled TIR."""
        # If a TVM has not been imported, nothing can be an object of its.
        if (standalone := sys.modules.get("tvm_tirx")) and isinstance(
            function, standalone.IRModule | standalone.tirx.Function
        ):
            from tirx_mlir import _standalone_front_end

            json = to_json(function)
            if _standalone_front_end.is_needed(json):
                json = to_json(_standalone_front_end.lower(function, json))
            return Source(json, "<TVM function>")
        tvm = sys.modules.get("tvm")
        if tvm is None or not isinstance(function, tvm.IRModule | tvm.tirx.PrimFunc):
            raise _core.Error(
                f"expected a PrimFunc or an IRModule, but got {type(function).__name__}; "
                "for MLIR text or a file, use tirx_mlir.parse or tirx_mlir.load"
            )
        json = to_json(function)
        if is_scheduled or b'"s_tir' in json:
            json = to_json(_lower_what_is_scheduled(tvm, function, json, is_scheduled))
        return Source(json, "<TVM function>")

    @staticmethod
    def accepts(program: object) -> bool:
        """Whether `of` takes this."""
        kinds: list[type] = [Source, _core.Module]
        if builder := sys.modules.get("tirx_mlir.builder"):
            kinds.append(builder.Function)
        if standalone := sys.modules.get("tvm_tirx"):
            kinds += [standalone.IRModule, standalone.tirx.Function]
        if tvm := sys.modules.get("tvm"):
            kinds += [tvm.IRModule, tvm.tirx.PrimFunc]
        return isinstance(program, tuple(kinds))

    @staticmethod
    def of(program: object) -> "Source":
        if isinstance(program, Source):
            return program
        builder = sys.modules.get("tirx_mlir.builder")
        if builder and isinstance(program, builder.Function):
            program = builder.module(program)
        if isinstance(program, _core.Module):
            return Source(program.bytecode(), "<module>")
        return Source.from_tvm(program)

    @functools.cached_property
    def may_have_defaults(self) -> bool:
        """Spares a parse for the many modules in which no parameter has a default."""
        return b"tirx.default" in self.data

    def parse(self) -> _core.Module:
        return _core.parse(self.data, self.name)
