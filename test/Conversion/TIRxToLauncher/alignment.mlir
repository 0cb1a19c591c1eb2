// RUN: tirx-opt %s --convert-tirx-to-launcher \
// RUN:   | FileCheck %s -DZ='\00\00\00\00\00\00\00' -DLARGEST='\FF\FF\FF\FF\FF\FF\FF\7F'

// A caller's tensor need only be as aligned as the kernel's accesses assume. In a signature, that
// is the word before the largest symbol. `Z` is the seven high bytes of a small number.

#kernel = #tirx.kernel<grid = [1, 1, 1], block = [1, 1, 1], cluster = [1, 1, 1]>

// A plain access needs the alignment of an element.
// CHECK: \04[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_element(
gpu.module @element_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %x = tirx.load %p[%i] : !tirx.ptr<f32>
    tirx.return
  }
}
tirx.func @element(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @element_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// A vector needs what it promises, through addresses, branches and calls.
// CHECK: \10[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_followed(
gpu.module @followed_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %q = tirx.address_of %p[%i] : !tirx.ptr<f32>
    cf.br ^next(%q : !tirx.ptr<f32>)
  ^next(%r: !tirx.ptr<f32>):
    tirx.call @wide(%r, %i) : (!tirx.ptr<f32>, i32) -> ()
    tirx.return
  }
  tirx.func private @wide(%p: !tirx.ptr<f32>, %i: i32) {
    %x = tirx.load %p[%i] {alignment = 16} : !tirx.ptr<f32>, vector<4xf32>
    tirx.return
  }
}
tirx.func @followed(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @followed_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// No more is asked than the tensor's type says.
// CHECK: \08[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_declared(
gpu.module @declared_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %x = tirx.load %p[%i] {alignment = 16} : !tirx.ptr<f32>, vector<4xf32>
    tirx.return
  }
}
tirx.func @declared(%t: !tirx.tensor<64xf32, align = 8>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32, align = 8>
  tirx.launch @declared_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// Nor more of a bare pointer than an element needs.
// CHECK: \04[[Z]][[Z]]\00")
// CHECK-LABEL: @__tvm_ffi_bare(
gpu.module @bare_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %x = tirx.load %p[%i] {alignment = 16} : !tirx.ptr<f32>, vector<4xf32>
    tirx.return
  }
}
tirx.func @bare(%p: !tirx.ptr<f32>) {
  %n = arith.constant 1 : i32
  tirx.launch @bare_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// An instruction needs the size of its data, also when the address is an integer.
// CHECK: \08[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_instruction(
gpu.module @instruction_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %a = tirx.reinterpret %p : !tirx.ptr<f32> to i64
    %step = arith.constant 64 : i64
    %b = arith.addi %a, %step : i64
    %x:2 = tirx_ptx.ld global.v2.b32(%b) : (i64) -> (i32, i32)
    tirx.return
  }
}
tirx.func @instruction(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @instruction_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// `cp.async` needs the size that it copies.
// CHECK: \08[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_async(
gpu.module @async_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %bytes = arith.constant 8 : i32
    tirx_ptx.cp.async ca.shared.global(%i, %p, %bytes) : (i32, !tirx.ptr<f32>, i32) -> ()
    tirx.return
  }
}
tirx.func @async(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @async_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// A bulk copy needs 16 bytes.
// CHECK: \10[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_bulk(
gpu.module @bulk_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    tirx_ptx.cp.async.bulk "global.shared::cta.bulk_group"(%p, %i, %i) : (!tirx.ptr<f32>, i32, i32) -> ()
    tirx.return
  }
}
tirx.func @bulk(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @bulk_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// A prefetch needs nothing, and nor does an address that is only stored.
// CHECK: \01[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_untouched(
gpu.module @untouched_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    tirx_ptx.prefetch L1(%p) : (!tirx.ptr<f32>) -> ()
    %a = tirx.reinterpret %p : !tirx.ptr<f32> to i64
    tirx_ptx.st shared.b64(%i, %a) : (i32, i64) -> ()
    tirx.return
  }
}
tirx.func @untouched(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @untouched_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}

// A memref is taken to be accessed.
// CHECK: \04[[Z]][[LARGEST]]
// CHECK-LABEL: @__tvm_ffi_memref(
gpu.module @memref_kernels {
  tirx.func @k(%p: !tirx.ptr<f32>, %i: i32) attributes {kernel = #kernel} {
    %m = tirx.to_memref %p : !tirx.ptr<f32> to memref<64xf32>
    tirx.return
  }
}
tirx.func @memref(%t: !tirx.tensor<64xf32>) {
  %n = arith.constant 1 : i32
  %p = tirx.data %t : !tirx.tensor<64xf32>
  tirx.launch @memref_kernels::@k grid [%n] block [%n] args(%p, %n : !tirx.ptr<f32>, i32)
  tirx.return
}
