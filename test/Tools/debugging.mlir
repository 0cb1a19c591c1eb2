// What a contributor can see of the passes.

// RUN: tirx-compile %s --arch=sm_80 --emit=ptx --print-ir-after-all 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=IR
// IR: IR Dump After {{.*}}(tirx-infer-launch)
// IR: tirx_tile.copy
// IR: IR Dump After {{.*}}(convert-tile-to-tirx)
// IR: tirx_ptx.ld global.v4.b32
// IR: IR Dump After {{.*}}(convert-tirx-device-to-nvvm)
// IR: llvm.inline_asm

// RUN: tirx-compile %s --arch=sm_80 --emit=ptx --stats 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=STATS --implicit-check-not=disabled
// RUN: tirx-opt %s --tirx-lower-to-nvvm=chip=sm_80 --stats 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=STATS --implicit-check-not=disabled
// STATS-DAG: 1 convert-tile-to-tirx {{.*}} Tile ops lowered
// STATS-DAG: 1 convert-tile-to-tirx {{.*}} Variants that declined
// STATS-DAG: 1 tirx-promote-registers {{.*}} Local tensors kept in SSA values

// RUN: %if assertions %{ tirx-opt %s --tirx-lower-to-nvvm=chip=sm_80 \
// RUN:   --debug-only=convert-tile-to-tirx,tirx-split-host-device 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=WHY --implicit-check-not=tirx-infer-launch %}
// WHY: 'ldstmatrix' declined: it copies only between 'local' and shared memory
// WHY: 'vec_auto' fits
// WHY: stage_kernel has the type

// A reproducer is written only if a pass fails. It holds what that pass got.
// RUN: rm -f %t.mlir
// RUN: tirx-compile %s --arch=sm_80 --emit=ptx --reproducer=%t.mlir -o /dev/null
// RUN: not test -e %t.mlir
// RUN: not tirx-compile %s --arch=sm_75 --emit=ptx --reproducer=%t.mlir 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=FAILS,SAYS
// RUN: FileCheck %s --check-prefix=SAVED < %t.mlir
// RUN: not tirx-opt %t.mlir --run-reproducer 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: error: 'cp.async.wait_all' needs sm_80
// SAYS: reproducer generated at `{{.*}}.mlir`
// SAVED: gpu.module @kernels [#nvvm.target
// SAVED: pipeline: "builtin.module(gpu.module(tirx-check-target))"

// RUN: cp %s %t.input
// RUN: not tirx-compile %t.input --arch=sm_75 --emit=ptx --reproducer=%t.input 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INPUT
// INPUT: error: the output would overwrite the input
// RUN: not tirx-compile %s --arch=sm_75 --emit=ptx --reproducer=%t.missing/file 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FOLDER
// FOLDER: cannot write '{{.*}}file': No such file or directory

tirx.func @stage(%a: !tirx.tensor<4xf32>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [1]
    %row = tirx.alloc_tensor : !tirx.tensor<4xf32, local>
    tirx_tile.copy thread %row, %a : !tirx.tensor<4xf32, local>, !tirx.tensor<4xf32>
    tirx_ptx.cp.async.wait_all()
  }
  tirx.return
}
