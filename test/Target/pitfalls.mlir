// Faults that other compilers for NVPTX have shipped.

// RUN: tirx-compile %s --arch=sm_90a --emit=ptx --line-info=false | FileCheck %s
// RUN: tirx-compile %s --arch=sm_90a --resources -o %t 2>&1 | FileCheck %s --check-prefix=PTXAS \
// RUN:   --implicit-check-not=warning --implicit-check-not='{{[1-9][0-9]* bytes of stack}}'

// PTXAS: tensor_map_kernel: {{.*}} 0 bytes of stack

// CHECK: .version 9.0
// CHECK-NEXT: .target sm_90a{{$}}

// Jump threading would give each arm a copy of the barrier.
// CHECK-LABEL: .entry one_barrier_kernel
// CHECK: barrier.sync
// CHECK-NOT: barrier.sync
tirx.func @one_barrier(%p: !tirx.ptr<i32>, %limit: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %low = arith.cmpi slt, %t, %limit : i32
    scf.if %low {
      tirx.store volatile %t, %p[%t] : !tirx.ptr<i32>
    }
    tirx_ptx.barrier sync(%limit) : (i32) -> ()
    scf.if %low {
      tirx.store volatile %limit, %p[%t] : !tirx.ptr<i32>
    }
  }
  tirx.return
}

// An optimiser that took branches to be uniform would unswitch the loop, and so
// split the warp between two copies of the instruction.
// CHECK-LABEL: .entry divergent_kernel
// CHECK: ldmatrix
// CHECK-NOT: ldmatrix
tirx.func @divergent(%p: !tirx.ptr<i32>, %n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c1 = arith.constant 1 : i32
    %low = arith.cmpi slt, %t, %n : i32
    scf.for %i = %c1 to %n step %c1 : i32 {
      scf.if %low {
        tirx.store volatile %i, %p[%t] : !tirx.ptr<i32>
      }
      %r = tirx_ptx.ldmatrix sync.aligned.m8n8.x1.shared.b16(%i) : (i32) -> i32
      tirx.store volatile %r, %p[%i] : !tirx.ptr<i32>
    } {tirx.unroll_hint = 1}
  }
  tirx.return
}

// A failure ends in a call or an instruction that stops the launch.
// CHECK-LABEL: .entry failure_ends_the_thread_kernel
// CHECK-DAG: __assertfail
// CHECK-DAG: trap;
// CHECK-DAG: bar.sync
tirx.func @failure_ends_the_thread(%ok: i1, %fine: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [64]
    tirx.assert %ok, "broken"
    tirx.call intrinsic "cuda.trap_when_assert_failed"(%fine) : (i1) -> ()
    tirx.call intrinsic "cuda.cta_sync"() : () -> ()
  }
  tirx.return
}

// The second load is neither merged with the first nor marked read-only.
// CHECK-LABEL: .entry load_after_a_wait_kernel
// CHECK: ld.global.b32
// CHECK: griddepcontrol.wait
// CHECK: ld.global.b32
tirx.func @load_after_a_wait(%in: !tirx.ptr<i32>, %out: !tirx.ptr<i32>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %a = tirx.load %in[%t] : !tirx.ptr<i32>
    tirx_ptx.griddepcontrol wait()
    %b = tirx.load %in[%t] : !tirx.ptr<i32>
    %sum = arith.addi %a, %b : i32
    tirx.store %sum, %out[%t] : !tirx.ptr<i32>
  }
  tirx.return
}

// CHECK-LABEL: .entry narrow_operands_kernel
// CHECK: @%p[[#]] shfl.sync.up.b32 %r[[#]]|%p[[#P:]], %r[[#]],
// CHECK: selp.b32 %r[[#]], 1, 0, %p[[#P]];
// CHECK: ld.volatile.global.v2.b16 {%rs[[#]], %rs[[#]]}, [%rd[[#]]];
tirx.func @narrow_operands(%p: !tirx.ptr<i32>, %guard: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %r:2 = tirx_ptx.shfl.sync up.b32(%t, %t, %t, %t) if %guard : (i32, i32, i32, i32) -> (i32, i1)
    %flag = arith.extui %r#1 : i1 to i32
    tirx.store %flag, %p[%t] : !tirx.ptr<i32>
    %halves:2 = tirx_ptx.ld volatile.global.v2.b16(%p) : (!tirx.ptr<i32>) -> (f16, bf16)
  }
  tirx.return
}

// The accumulator is zeroed before the fence and first read after the wait,
// although nothing else orders these. Otherwise ptxas warns C7511 or C7515.
// CHECK-LABEL: .entry accumulator_kernel
// CHECK: wgmma.fence
// CHECK-NOT: mov.b32
// CHECK: wgmma.mma_async
// CHECK-NOT: {{mul|mov}}
// CHECK: wgmma.wait_group
// CHECK: mul.rn.f32
tirx.func @accumulator(%out: !tirx.ptr<f32>, %a: i64, %b: i64, %keep: i1) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %zero = arith.constant 0.0 : f32
    tirx_ptx.wgmma.fence sync.aligned()
    %d:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.f16.f16(
        %zero, %zero, %zero, %zero, %a, %b, %keep, %c1, %c1, %c0, %c0)
        : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32)
    tirx_ptx.wgmma.commit_group sync.aligned()
    tirx_ptx.wgmma.wait_group sync.aligned(%c0) : (i32) -> ()
    %product = arith.mulf %d#0, %d#3 : f32
    tirx.store %product, %out[%t] : !tirx.ptr<f32>
  }
  tirx.return
}

// CHECK-LABEL: .entry register_count_kernel
// CHECK: .maxntid 256
// CHECK: setmaxnreg.dec.sync.aligned.u32 64;
tirx.func @register_count() {
  tirx.device_entry attributes {min_blocks_per_sm = 1} {
    %t = tirx.scope_id thread in cta [256]
    %count = arith.constant 64 : i32
    tirx_ptx.setmaxnreg dec.sync.aligned.u32(%count) : (i32) -> ()
  }
  tirx.return
}

// A generic instruction gets a generic address, and a shared one 32 bits.
// CHECK-LABEL: .entry shared_pointer_kernel
// CHECK-DAG: cvta.shared.u64 %rd[[#GENERIC:]],
// CHECK-DAG: st.b32 [%rd[[#GENERIC]]],
// CHECK-DAG: st.shared.b32 [%r[[#]]],
tirx.func @shared_pointer() {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %word = tirx.alloc_tensor : !tirx.tensor<1xi32, shared>
    %p = tirx.data %word : !tirx.tensor<1xi32, shared>
    tirx_ptx.st b32(%p, %t) : (!tirx.ptr<i32, shared>, i32) -> ()
    tirx_ptx.st shared.b32(%p, %t) : (!tirx.ptr<i32, shared>, i32) -> ()
  }
  tirx.return
}

// LLVM would neither unroll these loops nor split an array of that many parts.
// CHECK-LABEL: .entry register_array_kernel
// CHECK-NOT: .local
tirx.func @register_array(%p: !tirx.ptr<i32>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %size = arith.constant 1100 : i32
    %array = tirx.alloc_tensor : !tirx.tensor<1100xi32, local>
    scf.for %i = %c0 to %size step %c1 : i32 {
      tirx.store %t, %array[%i] : !tirx.tensor<1100xi32, local>
    }
    scf.for %i = %c0 to %size step %c1 : i32 {
      %x = tirx.load %array[%i] : !tirx.tensor<1100xi32, local>
      tirx.store volatile %x, %p[%t] : !tirx.ptr<i32>
    }
  }
  tirx.return
}

// CHECK-LABEL: .entry hints_kernel
// CHECK: .pragma "nounroll";
// CHECK: nanosleep
// CHECK-NOT: nanosleep
// CHECK-COUNT-4: fence.acq_rel.gpu
// CHECK-NOT: fence
tirx.func @hints(%n: i32) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c4 = arith.constant 4 : i32
    %c64 = arith.constant 64 : i32
    %last = scf.while (%i = %c0) : (i32) -> i32 {
      %more = arith.cmpi slt, %i, %c4 : i32
      scf.condition(%more) %i : i32
    } do {
    ^bb0(%i: i32):
      tirx_ptx.nanosleep u32(%i) : (i32) -> ()
      %next = arith.addi %i, %c1 : i32
      scf.yield %next : i32
    } attributes {tirx.unroll_hint = 1}
    scf.for %i = %c0 to %c64 step %c1 : i32 {
      tirx_ptx.fence acq_rel.gpu()
    } {tirx.unroll_hint = 4}
  }
  tirx.return
}

// CHECK-LABEL: .entry tensor_map_kernel
// CHECK-NEXT: .param .align 64 .b8 tensor_map_kernel_param_0[128]
// CHECK-NOT: .local
// CHECK: cvta.param.u64
// CHECK: prefetch.tensormap
tirx.func @tensor_map(%map: !tirx.tensor_map) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    tirx_ptx.prefetch tensormap(%map) : (!tirx.tensor_map) -> ()
  }
  tirx.return
}

// CHECK-LABEL: .entry two_clocks_kernel
// CHECK: %clock64
// CHECK: nanosleep
// CHECK: %clock64
tirx.func @two_clocks(%p: !tirx.ptr<i64>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %start = tirx.call intrinsic "cuda.clock64"() : () -> i64
    tirx.call intrinsic "cuda.nano_sleep"(%t) : (i32) -> ()
    %end = tirx.call intrinsic "cuda.mov_sreg" ["clock64"]() : () -> i64
    %elapsed = arith.subi %end, %start : i64
    tirx.store %elapsed, %p[%t] : !tirx.ptr<i64>
  }
  tirx.return
}
