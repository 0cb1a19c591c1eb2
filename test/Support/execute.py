"""Runs kernels of one thread in the simulator."""

import kernels


def run_thread(source, *arrays, arch="sm_80"):
    """`source` is MLIR or JSON of a kernel that takes these arrays."""
    kernels.compile_text(source, arch, fast_math=False, ftz=False).simulate(*arrays)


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
