// Barriers, collectives and descriptors are printed as TVM's intrinsics.

// RUN: tirx-compile %s --emit=script | FileCheck %s
// RUN: sed 's/masked_reduce umin/masked_reduce max/' %s | not tirx-compile - --emit=script 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED

tirx.func @all(%out: !tirx.tensor<32xi32>, %wide: !tirx.tensor<32xi64>) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c1 = arith.constant 1 : i32
    %c32 = arith.constant 32 : i32
    %all = arith.constant -1 : i32
    %s = tirx.alloc_tensor : !tirx.tensor<64xi32, shared>
    %p = tirx.data %s : !tirx.tensor<64xi32, shared>

    // CHECK: T.cuda.warpgroup_sync(1)
    // CHECK: T.cuda.grid_sync()
    // CHECK: T.cuda.mbarrier_wait_acquire_cluster({{.*}}, 1)
    tirx.sync warpgroup at %c1
    tirx.sync kernel
    tirx.wait_phase cluster %p, %c1 : !tirx.ptr<i32, shared>

    // CHECK: T.cuda.ballot_sync(-1,
    // CHECK-NEXT: syncthreads_or
    // CHECK-NEXT: not T.cuda.any_sync(-1, not T.cuda.elect_sync() != 0) != 0
    %leader = tirx.elect
    %agree = tirx.vote all %leader mask %all
    %any = tirx.sync_vote any %agree
    %lanes = tirx.ballot %any mask %all
    tirx.store %lanes, %out[%t] : !tirx.tensor<32xi32>

    // CHECK: T.cuda.cta_reduce(
    // CHECK-NEXT: T.cuda.warp_reduce(T.int32(T.cuda.reduce_min_sync_u32(-1,
    // CHECK-NEXT: T.cuda.__shfl_xor_sync(T.cuda.__activemask(), T.cuda.thread_rank(), 1, 32)
    // CHECK-NEXT: "max", 4), "sum", 1,
    %rank = tirx.thread_rank
    %active = tirx.active_lanes
    %other = tirx.shuffle xor %rank, %c1 width %c32 mask %active : i32
    // REFUSED: [[@LINE+1]]:{{.*}} error: {{.*}}masked_reduce
    %least = tirx.masked_reduce umin %other mask %all
    %most = tirx.warp_reduce max %least width 4 : i32
    %total = tirx.cta_reduce sum %most, %p warps 1 : i32, !tirx.ptr<i32, shared>
    tirx.store %total, %out[%t] : !tirx.tensor<32xi32>

    // CHECK: cvta_generic_to_shared(
    // CHECK: wgmma{{.}}encode_matrix_descriptor(
    // CHECK: encode_instr_descriptor", {{.*}}"float32",
    // CHECK-NEXT: "bfloat16", "bfloat16", 128, 64, 16
    // CHECK: encode_instr_descriptor_block_scaled"
    // CHECK-NEXT: "float8_e8m0fnu", "float8_e8m0fnu", 0, 0, 128, 64
    %address = tirx.shared_address %p : !tirx.ptr<i32, shared>
    tirx.store %address, %out[%t] : !tirx.tensor<32xi32>
    %matrix = tirx.matrix_descriptor wgmma %p leading %c1 stride %c32 swizzle %c1
        : !tirx.ptr<i32, shared>
    tirx.store %matrix, %wide[%t] : !tirx.tensor<32xi64>
    %plain = tirx.instruction_descriptor [128, 64, 16] : bf16, bf16 -> f32
    tirx.store %plain, %out[%t] : !tirx.tensor<32xi32>
    %scaled = tirx.instruction_descriptor [128, 64, 32] : f8E5M2, f8E5M2 -> f32 scaled f8E8M0FNU
    tirx.store %scaled, %out[%t] : !tirx.tensor<32xi32>
  }
  tirx.return
}
