"""Runs the one thread of a kernel on this CPU, by compiling its LLVM IR for it."""

import ctypes
import re
import tempfile
from pathlib import Path

import tools


def run_thread(source, *arrays, arch="sm_80"):
    """`source` is MLIR or JSON of a kernel that takes these arrays and no GPU instruction."""
    llvm = tools.compile_text(source, "--line-info=false", emit="llvm", arch=arch).stdout
    (name,) = re.findall(r"define ptx_kernel void @(\w+)", llvm)
    portable = re.sub(r"^target .*|ptx_kernel", "", llvm, flags=re.M)
    with tempfile.TemporaryDirectory() as directory:
        library = Path(directory, "kernel.so")
        tools.run("clang-22", "-O1", "-shared", "-fPIC", "-xir", "-", "-o", library, stdin=portable)
        ctypes.CDLL(library)[name](*(ctypes.c_void_p(array.ctypes.data) for array in arrays))


def elementwise(body, inputs, output, count):
    """A kernel that maps arrays of the `inputs` types, as %x0, %x1, ..., to %y."""
    parameters = ", ".join(f"%in{i}: !tirx.ptr<{type_}>" for i, type_ in enumerate(inputs))
    loads = "\n".join(
        f"%x{i} = tirx.load %in{i}[%i] : !tirx.ptr<{type_}>" for i, type_ in enumerate(inputs)
    )
    return f"""
        tirx.func @map({parameters}, %out: !tirx.ptr<{output}>) {{
          tirx.device_entry {{
            %thread = tirx.scope_id thread in cta [1]
            %first = arith.constant 0 : i32
            %step = arith.constant 1 : i32
            %count = arith.constant {count} : i32
            scf.for %i = %first to %count step %step : i32 {{
              {loads}
              {body}
              tirx.store %y, %out[%i] : !tirx.ptr<{output}>
            }}
          }}
          tirx.return
        }}"""
