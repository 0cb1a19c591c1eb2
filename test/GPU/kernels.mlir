// Kernels for sm_90a that between them use each kind of launch and of tensor core.

// RUN: tirx-compile %s --arch=sm_90a -o %t 2>&1 | count 0

!shared = !tirx.ptr<f16, shared>

// d = a b^T for one tile of 16 x 8 x 16, with ldmatrix and mma.
tirx.func @mma(%a: !tirx.tensor<16x16xf16>, %b: !tirx.tensor<8x16xf16>,
               %d: !tirx.tensor<16x8xf32>) {
  tirx.device_entry {
    %lane = tirx.scope_id thread in cta [32]
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    %c4 = arith.constant 4 : i32
    %c8 = arith.constant 8 : i32
    %c16 = arith.constant 16 : i32
    %zero = arith.constant 0.0 : f32
    %left = tirx.alloc_tensor : !tirx.tensor<16x16xf16, shared>
    %right = tirx.alloc_tensor : !tirx.tensor<8x16xf16, shared>

    // Each lane fetches eight values, and names the same eight to ldmatrix.
    %rowA = arith.remui %lane, %c16 : i32
    %halfA = arith.divui %lane, %c16 : i32
    %columnA = arith.muli %halfA, %c8 : i32
    %rowB = arith.remui %lane, %c8 : i32
    %columnB = arith.andi %lane, %c8 : i32
    %fromA = tirx.address_of %a[%rowA, %columnA] : !tirx.tensor<16x16xf16>
    %toA = tirx.address_of %left[%rowA, %columnA] : !tirx.tensor<16x16xf16, shared>
    %fromB = tirx.address_of %b[%rowB, %columnB] : !tirx.tensor<8x16xf16>
    %toB = tirx.address_of %right[%rowB, %columnB] : !tirx.tensor<8x16xf16, shared>
    tirx_ptx.cp.async cg.shared.global(%toA, %fromA, %c16) : (!shared, !tirx.ptr<f16>, i32) -> ()
    tirx_ptx.cp.async cg.shared.global(%toB, %fromB, %c16) : (!shared, !tirx.ptr<f16>, i32) -> ()
    tirx_ptx.cp.async.wait_all()
    tirx.call intrinsic "cuda.warp_sync"() : () -> ()

    %x:4 = tirx_ptx.ldmatrix sync.aligned.m8n8.x4.shared.b16(%toA) : (!shared) -> (i32, i32, i32, i32)
    %y:2 = tirx_ptx.ldmatrix sync.aligned.m8n8.x2.shared.b16(%toB) : (!shared) -> (i32, i32)
    %z:4 = tirx_ptx.mma sync.aligned.m16n8k16.row.col.f32.f16.f16.f32(
        %x#0, %x#1, %x#2, %x#3, %y#0, %y#1, %zero, %zero, %zero, %zero)
        : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32) -> (f32, f32, f32, f32)

    %upper = arith.divui %lane, %c4 : i32
    %lower = arith.addi %upper, %c8 : i32
    %pair = arith.remui %lane, %c4 : i32
    %even = arith.muli %pair, %c2 : i32
    %odd = arith.addi %even, %c1 : i32
    tirx.store %z#0, %d[%upper, %even] : !tirx.tensor<16x8xf32>
    tirx.store %z#1, %d[%upper, %odd] : !tirx.tensor<16x8xf32>
    tirx.store %z#2, %d[%lower, %even] : !tirx.tensor<16x8xf32>
    tirx.store %z#3, %d[%lower, %odd] : !tirx.tensor<16x8xf32>
  }
  tirx.return
}

// d = a b^T with TMA and wgmma, in over 48 KB of shared memory. The rows that
// `a` lacks of 64 are filled with zeros.
tirx.func @wgmma(%a: !tirx.tensor<?x64xf16>, %b: !tirx.tensor<8x64xf16>,
                 %d: !tirx.tensor<64x8xf32>) {
  %rows = tirx.symbol %a[0] : !tirx.tensor<?x64xf16> -> i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c64 = arith.constant 64 : i32
  %c128 = arith.constant 128 : i32
  %dataA = tirx.data %a : !tirx.tensor<?x64xf16>
  %dataB = tirx.data %b : !tirx.tensor<8x64xf16>
  %mapA = tirx.alloc_tensor_map
  %mapB = tirx.alloc_tensor_map
  tirx.encode_tensor_map %mapA, %dataA sizes [%c64, %rows] strides [%c128] box [%c64, %c64]
      element_strides [%c1, %c1] {element_type = f16, swizzle = 3} : !tirx.ptr<f16>
  tirx.encode_tensor_map %mapB, %dataB sizes [%c64, %c8] strides [%c128] box [%c64, %c8]
      element_strides [%c1, %c1] {element_type = f16, swizzle = 3} : !tirx.ptr<f16>

  tirx.device_entry {
    %t = tirx.scope_id thread in cta [128]
    %c2 = arith.constant 2 : i32
    %c4 = arith.constant 4 : i32
    %c16 = arith.constant 16 : i32
    %c32 = arith.constant 32 : i32
    %farOffset = arith.constant 65536 : i32
    %barrierOffset = arith.constant 8192 : i32
    %bytes = arith.constant 9216 : i32
    %zero = arith.constant 0.0 : f32
    %true = arith.constant true
    %pool = tirx.alloc_tensor : !tirx.tensor<66560xi8, shared.dyn, align = 1024>
    %base = tirx.data %pool : !tirx.tensor<66560xi8, shared.dyn, align = 1024>
    %left = tirx.call intrinsic "cuda.cvta_generic_to_shared"(%base)
        : (!tirx.ptr<i8, shared.dyn>) -> i32
    %right = arith.addi %left, %farOffset : i32
    %full = arith.addi %left, %barrierOffset : i32

    %leads = arith.cmpi eq, %t, %c0 : i32
    scf.if %leads {
      tirx_ptx.mbarrier.init shared.b64(%full, %c1) : (i32, i32) -> ()
      tirx_ptx.fence.proxy async()
      tirx_ptx.mbarrier.arrive expect_tx.shared.b64(%full, %bytes) : (i32, i32) -> ()
      tirx_ptx.cp.async.bulk.tensor "2d.shared::cta.global.mbarrier::complete_tx::bytes"(
          %left, %mapA, %c0, %c0, %full) : (i32, !tirx.tensor_map, i32, i32, i32) -> ()
      tirx_ptx.cp.async.bulk.tensor "2d.shared::cta.global.mbarrier::complete_tx::bytes"(
          %right, %mapB, %c0, %c0, %full) : (i32, !tirx.tensor_map, i32, i32, i32) -> ()
    }
    tirx.call intrinsic "cuda.cta_sync"() : () -> ()
    tirx.call intrinsic "cuda.mbarrier_wait"(%full, %c0) : (i32, i32) -> ()

    // A swizzle of 128 bytes, and 1024 bytes from eight rows to the next.
    %fields = arith.constant 0x4000004000010000 : i64
    %addressBits = arith.constant 0x3FFF : i32
    tirx_ptx.wgmma.fence sync.aligned()
    %z:4 = scf.for %k = %c0 to %c8 step %c2
        iter_args(%z0 = %zero, %z1 = %zero, %z2 = %zero, %z3 = %zero) -> (f32, f32, f32, f32) : i32 {
      %unitsA = arith.shrui %left, %c4 : i32
      %unitsB = arith.shrui %right, %c4 : i32
      %startA = arith.addi %unitsA, %k : i32
      %startB = arith.addi %unitsB, %k : i32
      %lowA = arith.andi %startA, %addressBits : i32
      %lowB = arith.andi %startB, %addressBits : i32
      %wideA = arith.extui %lowA : i32 to i64
      %wideB = arith.extui %lowB : i32 to i64
      %matrixA = arith.ori %wideA, %fields : i64
      %matrixB = arith.ori %wideB, %fields : i64
      %next:4 = tirx_ptx.wgmma.mma_async sync.aligned.m64n8k16.f32.f16.f16(
          %z0, %z1, %z2, %z3, %matrixA, %matrixB, %true, %c1, %c1, %c0, %c0)
          : (f32, f32, f32, f32, i64, i64, i1, i32, i32, i32, i32) -> (f32, f32, f32, f32)
      scf.yield %next#0, %next#1, %next#2, %next#3 : f32, f32, f32, f32
    } {tirx.unroll_hint = 4}
    tirx_ptx.wgmma.commit_group sync.aligned()
    tirx_ptx.wgmma.wait_group sync.aligned(%c0) : (i32) -> ()

    %warp = arith.divui %t, %c32 : i32
    %lane = arith.remui %t, %c32 : i32
    %first = arith.muli %warp, %c16 : i32
    %group = arith.divui %lane, %c4 : i32
    %upper = arith.addi %first, %group : i32
    %lower = arith.addi %upper, %c8 : i32
    %pair = arith.remui %lane, %c4 : i32
    %even = arith.muli %pair, %c2 : i32
    %odd = arith.addi %even, %c1 : i32
    tirx.store %z#0, %d[%upper, %even] : !tirx.tensor<64x8xf32>
    tirx.store %z#1, %d[%upper, %odd] : !tirx.tensor<64x8xf32>
    tirx.store %z#2, %d[%lower, %even] : !tirx.tensor<64x8xf32>
    tirx.store %z#3, %d[%lower, %odd] : !tirx.tensor<64x8xf32>
  }
  tirx.return
}

// The two CTAs of each cluster swap their rows, through each other's shared memory.
tirx.func @swap_in_cluster(%x: !tirx.tensor<?x64xi32>) {
  %rows = tirx.symbol %x[0] : !tirx.tensor<?x64xi32> -> i32
  tirx.device_entry attributes {dependent_launch} {
    %row = tirx.scope_id cta in kernel [%rows]
    %rank = tirx.scope_id cta in cluster [2]
    %t = tirx.scope_id thread in cta [64]
    %c1 = arith.constant 1 : i32
    %own = tirx.alloc_tensor : !tirx.tensor<64xi32, shared>
    tirx_ptx.griddepcontrol wait()
    %value = tirx.load %x[%row, %t] : !tirx.tensor<?x64xi32>
    tirx.store %value, %own[%t] : !tirx.tensor<64xi32, shared>
    tirx.call intrinsic "cuda.cluster_sync"() : () -> ()

    %pointer = tirx.address_of %own[%t] : !tirx.tensor<64xi32, shared>
    %here = tirx.call intrinsic "cuda.cvta_generic_to_shared"(%pointer)
        : (!tirx.ptr<i32, shared>) -> i32
    %peer = arith.xori %rank, %c1 : i32
    %there = tirx_ptx.mapa "shared::cluster.u32"(%here, %peer) : (i32, i32) -> i32
    %other = tirx_ptx.ld "shared::cluster.b32"(%there) : (i32) -> i32
    tirx.store %other, %x[%row, %t] : !tirx.tensor<?x64xi32>
    tirx.call intrinsic "cuda.cluster_sync"() : () -> ()
  }
  tirx.return
}

// Reverses the rows in place, which takes a barrier for the whole grid.
tirx.func @reverse_rows(%x: !tirx.tensor<6x64xi32>) {
  tirx.device_entry attributes {cooperative} {
    %row = tirx.scope_id cta in kernel [6]
    %t = tirx.scope_id thread in cta [64]
    %last = arith.constant 5 : i32
    %mirror = arith.subi %last, %row : i32
    %value = tirx.load %x[%mirror, %t] : !tirx.tensor<6x64xi32>
    tirx.call intrinsic "cuda.grid_sync"() : () -> ()
    tirx.store %value, %x[%row, %t] : !tirx.tensor<6x64xi32>
  }
  tirx.return
}
