// Another compiler's variant, in variant.cpp, has options that the verifier does not know.

// RUN: tirx-variant-test %s --lower-by-options --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s

!t = !tirx.tensor<4xf32, shared>

// CHECK-LABEL: @own_options
// CHECK-NEXT: tirx_ptx.fence acq_rel.gpu()
// CHECK-NEXT: tirx.call intrinsic "cuda.nano_sleep"(%arg1)
// CHECK-NEXT: tirx.return
tirx.func private @own_options(%t: !t, %time: i32) {
  tirx_tile.copy thread %t, %t with (fence = "acq_rel..gpu", pause = %time : i32) : !t, !t
  tirx.return
}

// -----

!t = !tirx.tensor<4xf32, shared>

tirx.func private @text_for_a_value(%t: !t) {
  // expected-error @below {{expects values for the option 'pause'}}
  tirx_tile.copy thread %t, %t with (intrinsic = "cuda.thread_fence", pause = "long") : !t, !t
  tirx.return
}

// -----

!t = !tirx.tensor<4xf32, shared>

tirx.func private @number_for_a_text(%t: !t, %time: i32) {
  // expected-error @below {{expects a string for the option 'fence'}}
  tirx_tile.copy thread %t, %t with (fence = 1, pause = %time : i32) : !t, !t
  tirx.return
}

// -----

!t = !tirx.tensor<4xf32, shared>

tirx.func private @unknown_modifier(%t: !t, %time: i32) {
  // expected-error @below {{has an option 'planet' that PTX does not know}}
  tirx_tile.copy thread %t, %t with (fence = "sc.planet", pause = %time : i32) : !t, !t
  tirx.return
}

// -----

!t = !tirx.tensor<4xf32, shared>

tirx.func private @unknown_intrinsic(%t: !t) {
  // expected-error @below {{is lowered with the unknown intrinsic 'cuda.doze'}}
  tirx_tile.copy thread %t, %t with (intrinsic = "cuda.doze") : !t, !t
  tirx.return
}
