// y = x > 0 ? x : slope * x, for rows of 256 values, transposed 16 x 16 on the
// way through shared memory.

!rows = !tirx.tensor<?x256xf32>
!flat = !tirx.tensor<256xf32, shared>
!transposed = !tirx.tensor<16x16xf32, shared, strides = [1, 16]>

tirx.func @leaky_relu(%x: !rows, %y: !rows, %slope: f32) {
  %count = tirx.symbol %x[0] : !rows -> i32
  tirx.device_entry {
    // These ids also declare the launch: one CTA of 256 threads for each row.
    %row = tirx.scope_id cta in kernel [%count]
    %t = tirx.scope_id thread in cta [256]

    // One binding allocates. The other is a second view of that memory.
    %tile = tirx.alloc_tensor : !flat
    %data = tirx.data %tile : !flat
    %view = tirx.decl_tensor %data : !tirx.ptr<f32, shared> -> !transposed

    %zero = arith.constant 0.0 : f32
    %value = tirx.load %x[%row, %t] : !rows
    %scaled = arith.mulf %value, %slope : f32
    %positive = tirx_ptx.setp gt.f32(%value, %zero) : (f32, f32) -> i1
    %result = tirx_ptx.selp f32(%value, %scaled, %positive) : (f32, f32, i1) -> f32
    tirx.store %result, %tile[%t] : !flat

    // The dictionary reaches LLVM IR as metadata; see --emit=llvm.
    tirx.call intrinsic "cuda.cta_sync"() attrs {phase = "transpose"} : () -> ()

    %c16 = arith.constant 16 : i32
    %i = arith.divui %t, %c16 : i32
    %j = arith.remui %t, %c16 : i32
    %moved = tirx.load %view[%i, %j] : !transposed
    tirx.store %moved, %y[%row, %t] : !rows
  }
  tirx.return
}
