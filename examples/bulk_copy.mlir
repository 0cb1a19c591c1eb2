// y = 2 x. One thread has x copied to shared memory, and all wait for it.

!vector = !tirx.tensor<32xf32>
!staged = !tirx.tensor<32xf32, shared, align = 16>
!barrier = !tirx.tensor<1xi64, shared>
!mbarrier = !tirx.ptr<i64, shared>

tirx.func @double(%x: !vector, %y: !vector) {
  tirx.device_entry {
    %t = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %bytes = arith.constant 128 : i32
    %tile = tirx.alloc_tensor : !staged
    %barrier = tirx.alloc_tensor : !barrier
    %full = tirx.data %barrier : !barrier

    %leads = arith.cmpi eq, %t, %c0 : i32
    scf.if %leads {
      %from = tirx.data %x : !vector
      %to = tirx.data %tile : !staged
      tirx_ptx.mbarrier.init shared.b64(%full, %c1) : (!mbarrier, i32) -> ()
      tirx_ptx.fence.proxy async()
      tirx_ptx.mbarrier.arrive expect_tx.shared.b64(%full, %bytes) : (!mbarrier, i32) -> ()
      tirx_ptx.cp.async.bulk "shared::cta.global.mbarrier::complete_tx::bytes"(
          %to, %from, %bytes, %full) : (!tirx.ptr<f32, shared>, !tirx.ptr<f32>, i32, !mbarrier) -> ()
    }
    tirx.call intrinsic "cuda.cta_sync"() : () -> ()
    tirx.call intrinsic "cuda.mbarrier_wait"(%full, %c0) : (!mbarrier, i32) -> ()

    %value = tirx.load %tile[%t] : !staged
    %twice = arith.addf %value, %value : f32
    tirx.store %twice, %y[%t] : !vector
  }
  tirx.return
}
