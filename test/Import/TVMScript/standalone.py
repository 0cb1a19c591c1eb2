# The standalone package, `apache-tvm-tirx`, renames most nodes and reshapes some.
# The `sed` drops the suffixes that tell equal constants apart.
# RUN: %import %inputs/standalone.json | sed -E 's/(_i32|false|true)_[0-9]+/\1/g' | FileCheck %s

from tvm_tirx.backend.cuda.launch import KernelAttributes, LaunchConfig
from tvm_tirx.script import ir as I
from tvm_tirx.script import tirx as T

pitch, start = T.dynamic("pitch", "int32"), T.dynamic("start", "int32")
STRIDED = T.TileLayout(T.S[(8, 16) : (pitch, 1)] + start)
SHAPE = {"M": 128, "N": 64, "K": 32, "trans_a": False, "trans_b": True}
DTYPES = {"d_dtype": "float32", "a_dtype": "float8_e4m3fn", "b_dtype": "float8_e5m2"}
SCALES = {"sfa_dtype": "float8_e8m0fnu", "sfb_dtype": "float8_e8m0fnu"}


@I.ir_module
class Module:
    # CHECK-LABEL: @launch(
    @T.function
    def launch(n: T.int32):
        # CHECK:      tirx.device_entry grid [%n, %c6_i32, %c1_i32]
        # CHECK-SAME: block [%c128_i32, %c1_i32, %c1_i32] cluster [%c2_i32, %c1_i32, %c1_i32]
        # CHECK-SAME: preferred [%c4_i32, %c1_i32, %c1_i32]
        # CHECK-SAME: {cooperative, dependent_launch, dynamic_shared_bytes = 4096 : i64,
        # CHECK-SAME: min_blocks_per_sm = 3 : i64}
        T.device_entry(
            launch=LaunchConfig(
                grid=(n, 6),
                block=128,
                cluster=2,
                preferred_cluster=4,
                dynamic_smem_bytes=4096,
                cooperative=True,
                programmatic_stream_serialization=True,
            ),
            kernel_attrs=KernelAttributes(min_blocks_per_sm=3),
        )
        T.cuda.cta_sync()

    # CHECK-LABEL: @required(
    @T.function
    def required():
        # CHECK: tirx.device_entry {{.*}} {required_block_size}
        T.device_entry(
            launch=LaunchConfig(grid=1, block=128),
            kernel_attrs=KernelAttributes(required_block_size=True),
        )
        T.cuda.cta_sync()

    # CHECK-LABEL: @coordinates(
    @T.function
    def coordinates(A: T.Tensor((128,), "int32")):
        # CHECK: tirx.device_entry {{.*}} {max_registers = 40 : i64}
        T.device_entry(
            launch=LaunchConfig(grid=(2, 2), block=128),
            kernel_attrs=KernelAttributes(max_registers_per_thread=40),
        )
        # An id declares no extent.
        # CHECK-NEXT: %thread = tirx.scope_id thread in cta loc
        thread: T.let = T.cuda.thread_idx("x")
        # CHECK-NEXT: %[[BLOCK:.*]]:2 = tirx.scope_id cta in kernel
        # CHECK-NEXT: tirx.store %[[BLOCK]]#1, %A[%thread]
        A[thread] = T.cuda.block_idx("y")
        # CHECK-NEXT: %lane = tirx.scope_id thread in warp loc
        lane: T.let = T.cuda.lane_id()
        # CHECK-NEXT: %quarter = tirx.scope_id warp in warpgroup
        quarter: T.let = T.cuda.warp_in_warpgroup()
        # CHECK-NEXT: %depth = tirx.call intrinsic "cuda.mov_sreg" ["nctaid.z"]()
        depth: T.let = T.cuda.grid_dim("z")
        # CHECK-NEXT: %rank = tirx.call intrinsic "cuda.thread_rank"()
        rank: T.let = T.cuda.linear_thread_id()
        # CHECK-NEXT: %mask = tirx.call intrinsic "cuda.__activemask"()
        mask: T.let = T.gpu_warp_activemask()

    # CHECK-LABEL: @launched_threads(
    @T.function
    def launched_threads(A: T.Tensor((32,), "int32")):
        # CHECK-NEXT: tirx.device_entry
        # CHECK:        scf.for %t = %c0_i32 to %c32_i32
        # CHECK-NEXT:     tirx.store %t, %A[%t]
        # CHECK-NEXT:   } {tirx.bind = #gpu.thread<x>}
        with T.launch_thread("threadIdx.x", 32) as t:
            A[t] = t

    # A caller supplies strides and an offset, which the package has only as a layout.
    # CHECK-LABEL: @tensors(
    # CHECK-SAME: %A: !tirx.tensor<8x16xf32, strides = [?, 1], offset = ?>
    # CHECK-NEXT: %pitch = tirx.symbol %A[0]
    # CHECK-NEXT: %start = tirx.symbol %A[1]
    # CHECK:      %[[A:.*]] = tirx.decl_tensor %{{.*}} symbols [%pitch, %start]
    # CHECK-SAME: layout = <(8, 16) : (?, 1), offset (?)>
    @T.function
    def tensors(A: T.Tensor((8, 16), "float32", layout=STRIDED), address: T.uint32, i: T.int32):
        T.device_entry(launch=LaunchConfig(grid=1, block=1))
        # CHECK:      %pool = tirx.alloc_tensor : !tirx.tensor<256xui8, shared>
        pool = T.alloc_shared((256,), "uint8")
        # CHECK-NEXT: %[[DATA:.*]] = tirx.data %pool
        # CHECK-NEXT: %view = tirx.decl_tensor %[[DATA]] {{.*}} -> !tirx.tensor<64xf32, shared>
        view = T.decl_tensor(pool.data, ty_args=[T.Tensor((64,), "float32", scope="shared")])
        # CHECK-NEXT: %[[COLUMNS:.*]] = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
        # CHECK-NEXT: %sums = tirx.decl_tensor %[[COLUMNS]]
        sums = T.cuda.decl_tmem(address, ty_args=[T.Tensor((128, 8), "float32", scope="tmem")])
        # CHECK-NEXT: %[[ELEMENT:.*]] = tirx.load %[[A]][%i, %i]
        # CHECK-NEXT: tirx.store %[[ELEMENT]], %view[%i]
        view[i] = A[i, i]

    # CHECK-LABEL: @loops(
    @T.function
    def loops(A: T.Tensor((64,), "int32"), first: T.int32, last: T.int32, p: T.bool):
        # A loop holds its end, and not its extent.
        # CHECK:      tirx.block %[[LOOP:[a-z_0-9]*]]
        # CHECK-NEXT:   scf.for %i = %first to %last
        # CHECK-NEXT:     scf.if %p
        # CHECK-NEXT:       tirx.leave %[[LOOP]]
        for i in T.serial(first, last):
            if p:
                break
            A[i] = i

    # Unlike in TVM 0.27, a NaN in either operand is the result.
    # CHECK-LABEL: @extremes(
    @T.function
    def extremes(x: T.float32, y: T.float32, a: T.float8_e4m3fn, b: T.float8_e4m3fn):
        # CHECK-NEXT: %[[ABOVE:.*]] = arith.cmpf ogt, %x, %y
        # CHECK-NEXT: %[[NAN:.*]] = arith.cmpf une, %x, %x
        # CHECK-NEXT: %[[FIRST:.*]] = arith.ori %[[ABOVE]], %[[NAN]]
        # CHECK-NEXT: %most = arith.select %[[FIRST]], %x, %y
        most: T.let = T.max(x, y)
        # CHECK-NEXT: %[[WIDE_A:.*]] = tirx.narrow_cast %a
        # CHECK-NEXT: %[[WIDE_B:.*]] = tirx.narrow_cast %b
        # CHECK-NEXT: arith.cmpf olt, %[[WIDE_A]], %[[WIDE_B]]
        # CHECK:      %least = arith.select %{{.*}}, %a, %b
        least: T.let = T.min(a, b)

    # CHECK-LABEL: @descriptors(
    @T.function
    def descriptors(p: T.handle("uint32")):
        T.device_entry(launch=LaunchConfig(grid=1, block=1))
        # The attributes become arguments, in the order of TVM 0.27.
        # CHECK:      "cuda.tcgen05_encode_instr_descriptor"
        # CHECK-SAME: ["float32", "float8_e4m3fn", "float8_e5m2"]
        # CHECK-SAME: (%p, %c128_i32, %c64_i32, %c32_i32, %false, %true, %c1_i32,
        # CHECK-SAME: %false, %false, %false, %false)
        T.cuda.tcgen05.encode_instr_descriptor(p, **DTYPES, **SHAPE)
        # CHECK:      "cuda.tcgen05_encode_instr_descriptor_block_scaled"
        # CHECK-SAME: "float8_e5m2", "float8_e8m0fnu", "float8_e8m0fnu"]
        # CHECK-SAME: (%p, %c0_i32, %c0_i32, %c128_i32, %c64_i32, %c32_i32, %false, %true, %c1_i32,
        # CHECK-SAME: %false, %true, %false)
        T.cuda.tcgen05.encode_instr_descriptor_block_scaled(
            p, **DTYPES, **SCALES, **SHAPE, neg_b=True
        )
