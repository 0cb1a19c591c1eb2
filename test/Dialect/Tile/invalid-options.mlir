// The options of tile ops, and their syntax.

// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// (C3) Only the generic form can leave a value unnamed.
!t = !tirx.tensor<8xf32>
tirx.func private @no_name(%t: !t, %n: i32) {
  // expected-error @+1 {{needs a name for each option}}
  "tirx_tile.copy"(%t, %t, %n) <{scope = #tirx.exec_scope<thread>,
      operandSegmentSizes = array<i32: 2, 1>}> : (!t, !t, i32) -> ()
  tirx.return
}

// -----

// (C3) Or have a name too many.
!t = !tirx.tensor<8xf32>
tirx.func private @no_value(%t: !t) {
  // expected-error @+1 {{needs a name for each option}}
  "tirx_tile.copy"(%t, %t) <{scope = #tirx.exec_scope<thread>, option_names = ["x"],
      operandSegmentSizes = array<i32: 2, 0>}> : (!t, !t) -> ()
  tirx.return
}

// -----

// (C4) A string for an integer, even though a variant is named.
!s = !tirx.tensor<8xf32, shared>
!g = !tirx.tensor<8xf32>
tirx.func private @text_for_integer(%s: !s, %g: !g) {
  // expected-error @+1 {{expects an integer for the option 'cta_group', but got "banana"}}
  tirx_tile.copy_async thread %s, %g via "tma_auto" with (cta_group = "banana") : !s, !g
  tirx.return
}

// -----

// (C4) A float for an integer.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
tirx.func private @float_for_integer(%t: !t, %r: !r, %x: f32) {
  // expected-error @+1 {{expects an integer for the option 'thread_reduce', but got a value of type 'f32'}}
  tirx_tile.sum warp %r, %t with (thread_reduce = %x : f32) : !r, !t
  tirx.return
}

// -----

// (C4) This option is a string on `copy`, and an integer on `copy_async`.
!t = !tirx.tensor<8xf32>
tirx.func private @integer_for_text(%t: !t) {
  // expected-error @+1 {{expects a string for the option 'prefetch_size', but got 128 : i64}}
  tirx_tile.copy thread %t, %t with (prefetch_size = 128) : !t, !t
  tirx.return
}

// -----

// (C4) No value is a string.
!t = !tirx.tensor<8xf32>
tirx.func private @value_for_text(%t: !t, %n: i32) {
  // expected-error @+1 {{expects a string for the option 'rounding_mode', but got a value of type 'i32'}}
  tirx_tile.add thread %t, %t, %t with (rounding_mode = %n : i32) : !t, !t, !t
  tirx.return
}

// -----

// (C4) Neither of two types.
!t = !tirx.tensor<8xf32>
tirx.func private @float_for_either(%t: !t) {
  // expected-error @+1 {{expects a string or an integer for the option 'cache_hint', but got 5.000000e-01 : f64}}
  tirx_tile.copy_async thread %t, %t with (cache_hint = 0.5) : !t, !t
  tirx.return
}

// -----

// (C4) An address is not a constant.
!t = !tirx.tensor<8xf32>
tirx.func private @constant_address(%t: !t) {
  // expected-error @+1 {{expects a pointer, a tensor, or an i32 or i64 value for the option 'mbar', but got 0 : i64}}
  tirx_tile.copy_async thread %t, %t with (mbar = 0) : !t, !t
  tirx.return
}

// -----

// (C4) Nor is it 16 bits wide.
!t = !tirx.tensor<8xf32>
tirx.func private @short_address(%t: !t, %n: i16) {
  // expected-error @+1 {{for the option 'mbar', but got a value of type 'i16'}}
  tirx_tile.copy_async thread %t, %t with (mbar = %n : i16) : !t, !t
  tirx.return
}

// -----

// (C4) Each entry of a list is checked.
!t = !tirx.tensor<8xf32>
tirx.func private @float_row(%t: !t, %n: i32, %x: f32) {
  // expected-error @+1 {{expects integer values for the option 'gather4', but got a value of type 'f32'}}
  tirx_tile.copy_async thread %t, %t with (gather4 = %n : i32, gather4 = %x : f32) : !t, !t
  tirx.return
}

// -----

// (C4) A list is not an array attribute.
!t = !tirx.tensor<8xf32>
tirx.func private @constant_list(%t: !t) {
  // expected-error @+1 {{expects values for the option 'src_selector', but got [1, 2]}}
  tirx_tile.copy_async thread %t, %t with (src_selector = [1, 2]) : !t, !t
  tirx.return
}

// -----

// A constant is given once.
!t = !tirx.tensor<8xf32>
tirx.func private @twice(%t: !t) {
  // expected-error @+1 {{expected the name of a new option}}
  tirx_tile.copy thread %t, %t with (x = 1, x = 2) : !t, !t
  tirx.return
}

// -----

// A name is not empty.
!t = !tirx.tensor<8xf32>
tirx.func private @empty_name(%t: !t) {
  // expected-error @+1 {{expected the name of a new option}}
  tirx_tile.copy thread %t, %t with ("" = 1) : !t, !t
  tirx.return
}

// -----

// A name needs a value.
!t = !tirx.tensor<8xf32>
tirx.func private @bare_name(%t: !t) {
  // expected-error @+1 {{expected '='}}
  tirx_tile.copy thread %t, %t with (direct) : !t, !t
  tirx.return
}

// -----

// A value needs a type.
!t = !tirx.tensor<8xf32>
tirx.func private @no_type(%t: !t, %n: i32) {
  // expected-error @+1 {{expected ':'}}
  tirx_tile.copy thread %t, %t with (x = %n) : !t, !t
  tirx.return
}

// -----

// A scope is one of the keywords.
!t = !tirx.tensor<8xf32>
tirx.func private @unknown_scope(%t: !t) {
  // expected-error @+1 {{expected one of}}
  tirx_tile.copy block %t, %t : !t, !t
  tirx.return
}
