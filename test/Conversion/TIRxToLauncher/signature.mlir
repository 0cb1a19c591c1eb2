// RUN: tirx-opt %s --convert-tirx-to-launcher | FileCheck %s -DZ='\00\00\00\00\00\00\00'

// A signature has a `tirxrt::Parameter` for each parameter, in words of eight bytes: kind, DLPack's
// type code, bits, lanes, rank, whether it has strides, offset, alignment and the largest symbol.
// Sizes and strides follow. `Z` is the seven high bytes of a small number.

gpu.module @kernels {
  gpu.func @k() kernel { gpu.return }
}
tirx.func private @launch() {
  %c1 = arith.constant 1 : i32
  tirx.launch @kernels::@k grid [%c1] block [%c1]
  tirx.return
}

// A tensor is described in full, with the least integer for a `?`.
// CHECK: ("\00[[Z]]\01[[Z]]\10[[Z]]\02[[Z]]\02[[Z]]\01[[Z]]\05[[Z]]\01[[Z]]\FF\FF\FF\FF\FF\FF\FF\7F
// CHECK-SAME: {{^}}[[Z]]\80\03[[Z]]\04[[Z]]\01[[Z]]")
// CHECK-LABEL: @__tvm_ffi_tensor(
tirx.func @tensor(%t: !tirx.tensor<?x3xvector<2xui16>, strides = [4, 1], offset = 5>) {
  tirx.call @launch() : () -> ()
  tirx.return
}

// A size that is read as an i32 must fit one.
// CHECK: \FF\FF\FF\7F\00\00\00\00[[Z]]\80")
// CHECK-LABEL: @__tvm_ffi_narrow_symbol(
tirx.func @narrow_symbol(%t: !tirx.tensor<?xf32>) {
  %n = tirx.symbol %t[0] : !tirx.tensor<?xf32> -> i32
  tirx.launch @kernels::@k grid [%n] block [%n]
  tirx.return
}

// A pointer and a tensor map have a kind, and no type.
// CHECK: ("\01[[Z]]\00[[Z]]\00[[Z]]
// CHECK-SAME: \02[[Z]]\00[[Z]]\00[[Z]]
// CHECK-LABEL: @__tvm_ffi_addresses(
tirx.func @addresses(%p: !tirx.ptr, %map: !tirx.tensor_map) {
  tirx.call @launch() : () -> ()
  tirx.return
}

// A bool takes a byte, and an integer is signed unless it is marked.
// CHECK: ("\03[[Z]]\06[[Z]]\08[[Z]]\01[[Z]]
// CHECK-SAME: \03[[Z]]\00[[Z]]\10[[Z]]\01[[Z]]
// CHECK-SAME: \03[[Z]]\01[[Z]]\10[[Z]]\01[[Z]]
// CHECK-LABEL: @__tvm_ffi_integers(
tirx.func @integers(%b: i1, %s: i16, %u: i16 {tirx.unsigned}) {
  tirx.call @launch() : () -> ()
  tirx.return
}

// Each format of float has its code, and its true number of bits.
// CHECK: ("\03[[Z]]\02[[Z]]\10[[Z]]
// CHECK-SAME: \03[[Z]]\04[[Z]]\10[[Z]]
// CHECK-SAME: \03[[Z]]\07[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\08[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\09[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\0A[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\0B[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\0C[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\0D[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\0E[[Z]]\08[[Z]]
// CHECK-SAME: \03[[Z]]\0F[[Z]]\06[[Z]]
// CHECK-SAME: \03[[Z]]\10[[Z]]\06[[Z]]
// CHECK-SAME: \03[[Z]]\11[[Z]]\04[[Z]]
// CHECK-LABEL: @__tvm_ffi_floats(
tirx.func @floats(%a: f16, %b: bf16, %c: f8E3M4, %d: f8E4M3, %e: f8E4M3B11FNUZ, %f: f8E4M3FN,
                  %g: f8E4M3FNUZ, %h: f8E5M2, %i: f8E5M2FNUZ, %j: f8E8M0FNU, %k: f6E2M3FN,
                  %l: f6E3M2FN, %m: f4E2M1FN) {
  tirx.call @launch() : () -> ()
  tirx.return
}
