// RUN: tirx-opt %s --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

// What a declaration is for each scope, with data, an address or neither. An
// address is data that is a `tirx.reinterpret` of an i32.

tirx.func @tensor_memory_over_data(%p: !tirx.ptr<f32, tmem>) {
  // expected-error @below {{expects the data of a 'tmem' tensor to be a 'tirx.reinterpret' of its address}}
  %t = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !tirx.tensor<4xf32, tmem>
  tirx.return
}

// -----

tirx.func @tensor_memory_over_nothing() {
  // expected-error @below {{to be a 'tirx.reinterpret' of its address}}
  %t = tirx.decl_tensor : !tirx.tensor<4xf32, tmem>
  tirx.return
}

// -----

// CHECK-LABEL: @tensor_memory_at_an_address
// CHECK-NEXT: %[[P:.*]] = tirx.reinterpret %arg0 : i32 to !tirx.ptr<f32, tmem>
// CHECK-NEXT: %[[T:.*]] = tirx.decl_tensor %[[P]]
// CHECK-NEXT: tirx.return %[[T]]
tirx.func @tensor_memory_at_an_address(%address: i32) -> !tirx.tensor<4xf32, tmem> {
  %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
  %t = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !tirx.tensor<4xf32, tmem>
  tirx.return %t : !tirx.tensor<4xf32, tmem>
}

// -----

tirx.func @address_with_an_offset(%address: i32) {
  %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
  // expected-error @below {{expects a 'tmem' tensor to have no offset}}
  %t = tirx.decl_tensor %p : !tirx.ptr<f32, tmem> -> !tirx.tensor<4xf32, tmem, offset = 4>
  tirx.return
}

// -----

tirx.func @other_scope_at_an_address(%address: i32) {
  // expected-error @below {{expects types of the same size}}
  %p = tirx.reinterpret %address : i32 to !tirx.ptr<f32, shared>
  %t = tirx.decl_tensor %p : !tirx.ptr<f32, shared> -> !tirx.tensor<4xf32, shared>
  tirx.return
}

// -----

// CHECK-LABEL: @view
// CHECK-NEXT: tirx.decl_tensor %arg0 : !tirx.ptr<ui8, shared> -> !tirx.tensor<4xf32, shared>
tirx.func @view(%p: !tirx.ptr<ui8, shared>) -> !tirx.tensor<4xf32, shared> {
  %t = tirx.decl_tensor %p : !tirx.ptr<ui8, shared> -> !tirx.tensor<4xf32, shared>
  tirx.return %t : !tirx.tensor<4xf32, shared>
}

// -----

tirx.func @view_in_another_scope(%p: !tirx.ptr<f32, shared>) {
  // expected-error @below {{expects the tensor to have the scope of its data, 'shared', but got 'local'}}
  %t = tirx.decl_tensor %p : !tirx.ptr<f32, shared> -> !tirx.tensor<4xf32, local>
  tirx.return
}

// -----

// Two of them must not be merged, as views would be.
// CHECK-LABEL: @no_data_allocates
// CHECK-COUNT-2: tirx.alloc_tensor : !tirx.tensor<4xf32, local>
!t = !tirx.tensor<4xf32, local>
tirx.func @no_data_allocates() {
  %a = tirx.decl_tensor : !t
  %b = tirx.decl_tensor : !t
  tirx.call extern "use"(%a, %b) : (!t, !t) -> ()
  tirx.return
}
