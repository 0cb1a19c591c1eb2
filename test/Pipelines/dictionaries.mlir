// Each pass, after those that it needs, keeps the dictionary and the location
// of every kind of call.

// DEFINE: %{run} = tirx-opt %s --mlir-print-debuginfo --mlir-print-local-scope
// DEFINE: %{split} = --tirx-infer-launch --tirx-vectorize --tirx-unroll --tirx-apply-layouts --tirx-split-host-device
// RUN: %{run} --verify-roundtrip | FileCheck %s
// RUN: tirx-opt %s --emit-bytecode | tirx-opt --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: %{run} --canonicalize --cse | FileCheck %s
// RUN: %{run} --tirx-infer-launch | FileCheck %s
// RUN: %{run} --tirx-vectorize | FileCheck %s
// RUN: %{run} --tirx-unroll | FileCheck %s
// RUN: %{run} --tirx-apply-layouts | FileCheck %s
// RUN: %{run} --tirx-simplify | FileCheck %s
// RUN: %{run} --tirx-legalize-narrow-floats | FileCheck %s
// RUN: %{run} --convert-tirx-to-ptx=chip=sm_100a | FileCheck %s
// RUN: %{run} %{split} | FileCheck %s
// RUN: %{run} %{split} --convert-tirx-to-cf | FileCheck %s
// RUN: %{run} %{split} --convert-tirx-to-cf --tirx-promote-registers | FileCheck %s
// RUN: %{run} --tirx-lower-to-nvvm="chip=sm_100a line-info=false" | FileCheck %s
// RUN: %{run} --tirx-lower-to-nvvm=chip=sm_100a | FileCheck %s
// RUN: tirx-compile %s --arch=sm_100a --emit=llvm | FileCheck %s --check-prefix=LLVM

// CHECK-DAG: {kind = "function"}{{.*}}"author.py":1:1
// CHECK-DAG: {kind = "math"}{{.*}}"author.py":2:1
// CHECK-DAG: {kind = "extern"}{{.*}}"author.py":3:1
// CHECK-DAG: {kind = "ptx"}{{.*}}"author.py":4:1
// CHECK-DAG: {kind = "foldable"}{{.*}}"author.py":5:1
// CHECK-DAG: {kind = "helper"}{{.*}}"author.py":6:1
// CHECK-DAG: {kind = "choice"}
// CHECK-DAG: "author.py":7:1
// CHECK-DAG: {kind = "address"}{{.*}}"author.py":8:1
// CHECK-DAG: {kind = "identity"}{{.*}}"author.py":9:1
// CHECK-DAG: {kind = "data"}{{.*}}"author.py":10:1

// LLVM-DAG: call float @same_device({{.*}}!tirx.attrs ![[DICTIONARY:[0-9]+]]
// LLVM-DAG: ![[DICTIONARY]] = !{![[PAIR:[0-9]+]]}
// LLVM-DAG: ![[PAIR]] = !{!"kind", !"function"}
// LLVM-DAG: !{!"kind", !"math"}
// LLVM-DAG: !{!"kind", !"extern"}
// LLVM-DAG: !{!"kind", !"ptx"}
// LLVM-DAG: !{!"kind", !"foldable"}
// LLVM-DAG: !{!"kind", !"helper"}
// LLVM-DAG: !{!"kind", !"choice"}
// LLVM-DAG: !{!"kind", !"address"}
// LLVM-DAG: !{!"kind", !"identity"}
// LLVM-DAG: !{!"kind", !"data"}

!array = !tirx.tensor<64xf32>

tirx.func private @same(%x: f32) -> f32 {
  tirx.return %x : f32
}

tirx.func @calls(%array: !array, %ok: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    scf.for %i = %c0 to %c2 step %c1 : i32 {
      %x = tirx.load %array[%i] : !array
      %a = tirx.call @same(%x) attrs {kind = "function"} : (f32) -> f32 loc("author.py":1:1)
      %b = tirx.call intrinsic "exp"(%a) attrs {kind = "math"} : (f32) -> f32 loc("author.py":2:1)
      %c = tirx.call extern pure "__nv_cbrtf"(%b) attrs {kind = "extern"} : (f32) -> f32 loc("author.py":3:1)
      %d = tirx_ptx.ex2 approx.f32(%c) attrs {kind = "ptx"} : (f32) -> f32 loc("author.py":4:1)
      tirx.store %d, %array[%i] : !array
    } {tirx.vectorize}
    scf.for %i = %c0 to %c2 step %c1 : i32 {
      %index = tirx_ptx.add s32(%i, %c1) attrs {kind = "foldable"} : (i32, i32) -> i32 loc("author.py":5:1)
      tirx.call intrinsic "cuda.cta_sync"() attrs {kind = "helper"} : () -> () loc("author.py":6:1)
      %zero = arith.constant 0.0 : f32
      %x = tirx.if_then_else %ok attrs {kind = "choice"} -> f32 {
        %loaded = tirx.load %array[%index] : !array
        tirx.yield %loaded : f32
      } else {
        tirx.yield %zero : f32
      } loc("author.py":7:1)
      %p = tirx.address_of %array[%i] attrs {kind = "address"} : !array loc("author.py":8:1)
      %y = tirx.reinterpret %x attrs {kind = "identity"} : f32 to f32 loc("author.py":9:1)
      %q = tirx.data %array attrs {kind = "data"} : !array loc("author.py":10:1)
      tirx.store %y, %p[%t] : !tirx.ptr<f32>
      tirx.store %y, %q[%t] : !tirx.ptr<f32>
    } {tirx.unroll}
  }
  tirx.return
}
