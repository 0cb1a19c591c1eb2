// RUN: tirx-opt %s --tirx-lower-to-nvvm=chip=sm_90 --split-input-file --verify-diagnostics

tirx.func @needs_the_suffix() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %n = arith.constant 64 : i32
    // expected-error @below {{'setmaxnreg.dec.sync.aligned.u32' needs sm_90a, the sm_100a family}}
    tirx_ptx.setmaxnreg dec.sync.aligned.u32(%n) : (i32) -> ()
  }
  tirx.return
}

// -----

tirx.func @needs_a_newer_isa(%p: !tirx.ptr) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{needs PTX ISA 9.4, but this ptxas knows only 9.0}}
    tirx_ptx.prefetch "L1::32B.valid_addr"(%p) : (!tirx.ptr) -> ()
  }
  tirx.return
}

// -----

tirx.func @variable_immediate() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{to be a constant; a loop whose index it depends on must be unrolled}}
    tirx_ptx.cp.async.wait_group(%t) : (i32) -> ()
  }
  tirx.return
}

// -----

tirx.func @illegal_immediate(%p: !tirx.ptr) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %n = arith.constant 12 : i32
    // expected-error @below {{to be one of [4, 8, 16], but got 12}}
    tirx_ptx.cp.async ca.shared.global(%t, %p, %n) : (i32, !tirx.ptr, i32) -> ()
  }
  tirx.return
}

// -----

tirx.func @name_with_code_in_it() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{cannot be the name of an external function}}
    tirx.call extern "f; trap"() : () -> ()
  }
  tirx.return
}

// -----

tirx.func @unknown_register() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{cannot read the special register '%nothing'}}
    %r = tirx.call intrinsic "cuda.mov_sreg" ["nothing"]() : () -> i32
  }
  tirx.return
}

// -----

tirx.func @pool_without_a_size() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{needs the kernel's 'dynamic_shared_bytes'}}
    %a = tirx.alloc_tensor : !tirx.tensor<0xi32, shared.dyn>
    tirx.store %t, %a[%t] : !tirx.tensor<0xi32, shared.dyn>
  }
  tirx.return
}

// -----

tirx.func @arith_on_fp8(%p: !tirx.ptr<f8E4M3FN>, %x: f8E4M3FN) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    // expected-error @below {{cannot compute on fp8, fp6 or fp4}}
    %y = arith.addf %x, %x : f8E4M3FN
    tirx.store %y, %p[%t] : !tirx.ptr<f8E4M3FN>
  }
  tirx.return
}

// -----

tirx.func @long_vector(%p: !tirx.ptr<f32>, %x: f32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    // expected-error @below {{a vector in a kernel has at most 32768 elements, but this has 65536}}
    %v = vector.broadcast %x : f32 to vector<65536xf32>
    %sum = vector.reduction <add>, %v : vector<65536xf32> into f32
    tirx.store %sum, %p[%t] : !tirx.ptr<f32>
  }
  tirx.return
}

// -----

tirx.func @on_the_stack_of_the_host(%n: i32) -> i8 {
  // expected-error @below {{the tensors of host code pass the limit of 512 KiB}}
  %a = tirx.alloc_tensor : !tirx.tensor<1000000xi8, local>
  %x = tirx.load %a[%n] : !tirx.tensor<1000000xi8, local>
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
  }
  tirx.return %x : i8
}
