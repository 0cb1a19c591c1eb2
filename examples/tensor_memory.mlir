// One warp reserves tensor memory, and passes a word for each lane through it.

!words = !tirx.tensor<32xi32>
!slot = !tirx.tensor<1xui32, shared>
!block = !tirx.tensor<32x32xi32, tmem, layout = <(32, 32) : (1@TLane, 1@TCol)>>

tirx.func @through_tensor_memory(%in: !words, %out: !words) {
  tirx.device_entry {
    %lane = tirx.scope_id thread in cta [32]
    %c0 = arith.constant 0 : i32
    %columns = arith.constant 32 : i32

    // The instruction reserves the columns, and leaves their address in %slot.
    %slot = tirx.alloc_tensor : !slot
    %slot_data = tirx.data %slot : !slot
    tirx_ptx.tcgen05.alloc "cta_group::1.sync.aligned.shared::cta.b32"(%slot_data, %columns)
        : (!tirx.ptr<ui32, shared>, i32) -> ()
    tirx.call intrinsic "cuda.cta_sync"() : () -> ()
    %address = tirx.load %slot[%c0] : !slot

    // So the tensor only names that address, and allocates nothing.
    %pointer = tirx.reinterpret %address : i32 to !tirx.ptr<i32, tmem>
    %block = tirx.decl_tensor %pointer : !tirx.ptr<i32, tmem> -> !block
    %base = tirx.data %block : !block

    %word = tirx.load %in[%lane] : !words
    tirx_ptx.tcgen05.st sync.aligned.32x32b.x1.b32(%base, %word) : (!tirx.ptr<i32, tmem>, i32) -> ()
    tirx_ptx.tcgen05.wait "wait::st.sync.aligned"()
    %back = tirx_ptx.tcgen05.ld sync.aligned.32x32b.x1.b32(%base) : (!tirx.ptr<i32, tmem>) -> i32
    tirx_ptx.tcgen05.wait "wait::ld.sync.aligned"()
    tirx.store %back, %out[%lane] : !words

    tirx_ptx.tcgen05.dealloc "cta_group::1.sync.aligned.b32"(%address, %columns) : (i32, i32) -> ()
    tirx_ptx.tcgen05.relinquish_alloc_permit "cta_group::1.sync.aligned"()
  }
  tirx.return
}
