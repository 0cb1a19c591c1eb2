// RUN: tirx-opt %s --split-input-file --verify-diagnostics

!t = !tirx.tensor<4xui32, local>
tirx.func private @no_index(%t: !t) {
  // expected-error @below {{expects a region that takes ('i32', 'i32'), and ends in 'tirx_tile.yield'}}
  tirx_tile.map thread %t, %t : !t, !t {
  ^bb0(%x: i32):
    tirx_tile.yield %x : i32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<4xf32, local>
tirx.func private @other_type(%t: !t) {
  // expected-error @below {{expects its region to yield 'f32', but got 'i32'}}
  tirx_tile.map thread %t : !t {
  ^bb0(%i: i32):
    tirx_tile.yield %i : i32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<4xf32, local>
tirx.func private @no_condition(%t: !t) {
  // expected-error @below {{expects its region to yield 'i1', but got 'i32'}}
  tirx_tile.select thread %t, %t, %t : !t, !t, !t {
  ^bb0(%i: i32):
    tirx_tile.yield %i : i32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<4xi32, local>
tirx.func private @nested(%t: !t) {
  // expected-error @below {{cannot hold a tile op}}
  tirx_tile.map thread %t : !t {
  ^bb0(%i: i32):
    tirx_tile.fill thread %t, %i : !t, i32
    tirx_tile.yield %i : i32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<4xi32, local>
tirx.func private @scalar_source(%t: !t, %n: i32) {
  // expected-error @below {{expects 'sources' to be a tile, but got 'i32'}}
  tirx_tile.map thread %t, %t, %n : !t, !t, i32 {
  ^bb0(%x: i32, %y: i32, %i: i32):
    tirx_tile.yield %i : i32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<4xi32, local>
!u = !tirx.tensor<3xi32, local>
tirx.func private @other_shape(%t: !t, %u: !u) {
  // expected-error @below {{cannot broadcast a source of shape [3] to [4]}}
  tirx_tile.map thread %t, %u : !t, !u {
  ^bb0(%x: i32, %i: i32):
    tirx_tile.yield %x : i32
  }
  tirx.return
}

// -----

!t = !tirx.tensor<4xi32>
tirx.func private @fill_is_text(%t: !t) {
  // expected-error @below {{expects a number for the option 'fill'}}
  tirx_tile.copy thread %t, %t with (masked = 1, fill = "zero") : !t, !t
  tirx.return
}
