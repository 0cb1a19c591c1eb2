// RUN: tirx-opt %s --split-input-file --verify-diagnostics

tirx.func @entry_c1(%n: i32) {
  // expected-error @below {{expects both 'grid' and 'block'}}
  tirx.device_entry grid [%n] {
  }
  tirx.return
}

// -----

tirx.func @entry_c2() {
  // expected-error @below {{expects 'min_blocks_per_sm' beside 'max_blocks_per_cluster'}}
  tirx.device_entry attributes {max_blocks_per_cluster = 2} {
  }
  tirx.return
}

// -----

tirx.func @entry_c3() {
  // expected-error @below {{cannot have 'max_registers' beside 'min_blocks_per_sm'}}
  tirx.device_entry attributes {max_registers = 64, min_blocks_per_sm = 1} {
  }
  tirx.return
}

// -----

tirx.func @entry_c4() {
  tirx.device_entry {
    // expected-error @below {{cannot launch a kernel from device code}}
    tirx.device_entry {
    }
  }
  tirx.return
}

// -----

tirx.func @id_c1() {
  tirx.device_entry {
    // expected-error @below {{cannot give the index of a warp in a cluster}}
    %w = tirx.scope_id warp in cluster [2]
  }
  tirx.return
}

// -----

tirx.func @id_c2() {
  tirx.device_entry {
    // expected-error @below {{expects extents from 1 to}}
    %t = tirx.scope_id thread in cta [0]
  }
  tirx.return
}

// -----

tirx.func @id_c3() {
  tirx.device_entry {
    // expected-error @below {{expects 'preferred' only on 'cta in cluster'}}
    %t = tirx.scope_id thread in cta [32] preferred [64]
  }
  tirx.return
}

// -----

tirx.func @id_c4() {
  // expected-error @below {{expects to be inside a 'tirx.device_entry'}}
  %t = tirx.scope_id thread in cta [32]
  tirx.return
}

// -----

tirx.func @map_c2(%p: !tirx.ptr<f16>, %n: i32) {
  %map = tirx.alloc_tensor_map
  %c24 = arith.constant 24 : i32
  // expected-error @below {{to be multiples of 16, but got 24}}
  tirx.encode_tensor_map %map, %p sizes [%n, %n] strides [%c24] box [%n, %n]
      element_strides [%n, %n] {element_type = f16} : !tirx.ptr<f16>
  tirx.return
}
