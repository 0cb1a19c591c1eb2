import functools
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tirx_mlir import _core


@functools.cache
def _snapshot_library() -> Any:
    import tvm_ffi

    return tvm_ffi.load_module(Path(_core.__file__).with_name("_snapshot.so"))


@dataclass(frozen=True)
class Source:
    """A module as bytes, which any thread can compile and a cache can look up."""

    data: bytes
    name: str

    @staticmethod
    def from_tvm(function: object) -> "Source":
        # If a TVM has not been imported, nothing can be an object of its.
        if (standalone := sys.modules.get("tvm_tirx")) and isinstance(
            function, standalone.IRModule | standalone.tirx.Function
        ):
            return Source(standalone.ir.save_json(function).encode(), "<TVM function>")
        tvm = sys.modules.get("tvm")
        if tvm is None or not isinstance(function, tvm.IRModule | tvm.tirx.PrimFunc):
            raise _core.Error(
                f"expected a PrimFunc or an IRModule, but got {type(function).__name__}; "
                "for MLIR text or a file, use tirx_mlir.parse or tirx_mlir.load"
            )
        json = _snapshot_library().snapshot(function, tvm.__version__)
        return Source(bytes(json or tvm.ir.save_json(function).encode()), "<TVM function>")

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

    def parse(self) -> _core.Module:
        return _core.parse(self.data, self.name)
