// RUN: split-file %s %t
// RUN: not tirx-compile %t/error.mlir --arch=sm_90a -o %t/cubin 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not tirx-compile %t/extern.mlir --arch=sm_100a -o %t/cubin 2>&1 | FileCheck %s --check-prefix=EXTERN
// RUN: tirx-compile %t/warning.mlir --arch=sm_100a -o %t/cubin 2>&1 | FileCheck %s --check-prefix=WARNING

//--- error.mlir
// ERROR: helpér.py:7:3: error: ptxas:
tirx.func @error() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %type = arith.constant 15 : i32
    tirx_ptx.tensormap.replace "tile.elemtype.shared::cta.b1024.b32"(%t, %type) : (i32, i32) -> ()
        loc(callsite("helpér.py":7:3 at "kernel.py":1:1))
  }
  tirx.return
}

//--- extern.mlir
// EXTERN: kernel.py:4:2: error: libdevice has no function 'mystery'
tirx.func @undefined() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    tirx.call extern "mystery"() : () -> () loc("kernel.py":4:2)
  }
  tirx.return
}

//--- warning.mlir
// No launch bound fixes the registers that the kernel starts with.
// WARNING: warning.mlir:[[#]]:[[#]]: warning: ptxas: (C7508) {{.*}}setmaxnreg
tirx.func @ignored(%threads: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [%threads]
    %count = arith.constant 64 : i32
    tirx_ptx.setmaxnreg dec.sync.aligned.u32(%count) : (i32) -> ()
  }
  tirx.return
}
