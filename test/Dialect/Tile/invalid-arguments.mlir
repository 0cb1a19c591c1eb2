// The arguments, scopes and attributes of tile ops.

// RUN: tirx-opt %s --split-input-file --verify-diagnostics

// (C1) Too few.
!t = !tirx.tensor<8xf32>
tirx.func private @too_few(%t: !t) {
  // expected-error @+1 {{expects the arguments (destination, source), but got 1}}
  tirx_tile.copy thread %t : !t
  tirx.return
}

// -----

// (C1) Too many, even with the optional ones.
!t = !tirx.tensor<8xf32>
tirx.func private @too_many(%t: !t, %x: f32) {
  // expected-error @+1 {{expects the arguments (destination, x, optional scale, optional bias), but got 5}}
  tirx_tile.exp thread %t, %t, %x, %x, %x : !t, !t, f32, f32, f32
  tirx.return
}

// -----

// (C1) Alpha without beta.
!t = !tirx.tensor<8x8xf32>
tirx.func private @one_factor(%t: !t, %x: f32) {
  // expected-error @+1 {{(d, a, b, c, optional alpha, optional beta), with both or neither of those that are optional, but got 5}}
  tirx_tile.gemm warp %t, %t, %t, %t, %x : !t, !t, !t, !t, f32
  tirx.return
}

// -----

// (C1) Scale factors for A alone.
!t = !tirx.tensor<8x8xf32>
tirx.func private @one_scale(%t: !t, %p: i1) {
  // expected-error @+1 {{optional scaleB, accumulate), with both or neither of those that are optional, but got 5}}
  tirx_tile.gemm_async thread %t, %t, %t, %t, %p : !t, !t, !t, !t, i1
  tirx.return
}

// -----

// (C1) A scalar for a tile.
!t = !tirx.tensor<8xf32>
tirx.func private @scalar_destination(%t: !t, %x: f32) {
  // expected-error @+1 {{expects 'destination' to be a tile, but got 'f32'}}
  tirx_tile.copy thread %x, %t : f32, !t
  tirx.return
}

// -----

// (C1) A tile for a scalar.
!t = !tirx.tensor<8xf32>
tirx.func private @tile_value(%t: !t) {
  // expected-error @+1 {{expects 'value' to be a scalar, but got '!tirx.tensor<8xf32>'}}
  tirx_tile.fill thread %t, %t : !t, !t
  tirx.return
}

// -----

// (C1) A vector is neither.
!t = !tirx.tensor<8xf32>
tirx.func private @vector(%t: !t, %v: vector<2xf32>) {
  // expected-error @+1 {{expects 'y' to be a tile or a scalar, but got 'vector<2xf32>'}}
  tirx_tile.add thread %t, %t, %v : !t, !t, vector<2xf32>
  tirx.return
}

// -----

// (C1) With no scale factors, the flag is the fourth argument.
!t = !tirx.tensor<8x8xf32>
tirx.func private @flag(%t: !t, %n: i32) {
  // expected-error @+1 {{expects 'accumulate' to be an i1, but got 'i32'}}
  tirx_tile.gemm_async thread %t, %t, %t, %n : !t, !t, !t, i32
  tirx.return
}

// -----

// (C1) A pointer is no argument of any op.
!t = !tirx.tensor<8xf32>
tirx.func private @pointer(%t: !t, %p: !tirx.ptr<f32>) {
  // expected-error @+1 {{operand #1 must be variadic of tensor, region or scalar}}
  tirx_tile.copy thread %t, %p : !t, !tirx.ptr<f32>
  tirx.return
}

// -----

// (C2) A cluster is more than one CTA.
!t = !tirx.tensor<8xf32>
tirx.func private @cluster(%t: !t) {
  // expected-error @+1 {{expects a scope of at most one CTA, but got 'cluster'}}
  tirx_tile.copy cluster %t, %t : !t, !t
  tirx.return
}

// -----

// (C6) of `select`: an index too few.
!t = !tirx.tensor<4x8xf32>
tirx.func private @select_rank(%t: !t, %p: i1) {
  // expected-error @+1 {{expects a region that takes an i32 for each dimension, and ends in 'tirx_tile.yield'}}
  tirx_tile.select thread %t, %t, %t : !t, !t, !t {
  ^bb0(%row: i32):
    tirx_tile.yield %p
  }
  tirx.return
}

// -----

// (C6) of `select`: an index of another type.
!t = !tirx.tensor<8xf32>
tirx.func private @select_index(%t: !t, %p: i1) {
  // expected-error @+1 {{expects a region that takes an i32 for each dimension}}
  tirx_tile.select thread %t, %t, %t : !t, !t, !t {
  ^bb0(%i: i64):
    tirx_tile.yield %p
  }
  tirx.return
}

// -----

// (C6) of `select`: another terminator.
!t = !tirx.tensor<8xf32>
tirx.func private @select_terminator(%t: !t) {
  // expected-error @+1 {{and ends in 'tirx_tile.yield'}}
  tirx_tile.select thread %t, %t, %t : !t, !t, !t {
  ^bb0(%i: i32):
    scf.yield
  }
  tirx.return
}

// -----

// Only a `select` has a condition.
tirx.func private @stray_yield(%p: i1) {
  scf.execute_region {
    // expected-error @+1 {{expects parent op to be one of 'tirx_tile.select, tirx_tile.map'}}
    tirx_tile.yield %p
  }
  tirx.return
}

// -----

// (C8) of `unary_reduce`.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
tirx.func private @scaled_silu(%t: !t, %r: !r, %x: f32) {
  // expected-error @+1 {{cannot scale the argument of 'silu'}}
  tirx_tile.unary_reduce thread %t, %r, %t, %x {function = "silu", reduction = "sum"}
      : !t, !r, !t, f32
  tirx.return
}

// -----

// (C8) again, with a bias too.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
tirx.func private @scaled_reciprocal(%t: !t, %r: !r, %x: f32) {
  // expected-error @+1 {{cannot scale the argument of 'reciprocal'}}
  tirx_tile.unary_reduce thread %t, %r, %t, %x, %x {function = "reciprocal", reduction = "sum"}
      : !t, !r, !t, f32, f32
  tirx.return
}

// -----

// A fused op names a function of as many arguments as it has.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
tirx.func private @binary_for_unary(%t: !t, %r: !r) {
  // expected-error @+1 {{'function' failed to satisfy constraint: one of sqrt, exp, exp2, log2, reciprocal, silu}}
  tirx_tile.unary_reduce thread %t, %r, %t {function = "add", reduction = "sum"} : !t, !r, !t
  tirx.return
}

// -----

// The binary op is `maximum`, and the reduction `max`.
!t = !tirx.tensor<8xf32>
tirx.func private @reduction_for_binary(%t: !t) {
  // expected-error @+1 {{'second' failed to satisfy constraint: one of add, sub, mul, fdiv, maximum, minimum}}
  tirx_tile.binary_chain thread %t, %t, %t, %t {first = "add", second = "max"} : !t, !t, !t, !t
  tirx.return
}

// -----

// The same, the other way round.
!t = !tirx.tensor<4x8xf32>
!r = !tirx.tensor<4xf32>
tirx.func private @binary_for_reduction(%t: !t, %r: !r) {
  // expected-error @+1 {{'reduction' failed to satisfy constraint: one of sum, max, min}}
  tirx_tile.reduce_negate thread %r, %t {reduction = "maximum"} : !r, !t
  tirx.return
}
