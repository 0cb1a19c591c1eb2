# RUN: %import %inputs/tensors.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    # CHECK-LABEL: @allocations(
    @T.prim_func
    def allocations(address: T.uint32, i: T.int32):
        T.device_entry()
        # CHECK: %pool = tirx.alloc_tensor : !tirx.tensor<256xui8, shared, align = 128>
        pool = T.alloc_buffer((256,), "uint8", scope="shared", align=128)
        # CHECK: %wide = tirx.alloc_tensor : !tirx.tensor<4xf32, local, align = 32>
        wide = T.alloc_buffer((4,), scope="local", annotations={"buffer_data_alignment": 32})
        # CHECK: %[[DATA:.*]] = tirx.data %pool
        # CHECK: %view = tirx.decl_tensor %[[DATA]] symbols [%i]
        # CHECK-SAME: -> !tirx.tensor<4x8xf32, shared, offset = ?>
        view = T.decl_buffer((4, 8), "float32", data=pool.data, elem_offset=i, scope="shared")
        # CHECK: %[[COLUMNS:.*]] = tirx.reinterpret %address : i32 to !tirx.ptr<f32, tmem>
        # CHECK: %sums = tirx.decl_tensor %[[COLUMNS]]
        sums = T.decl_buffer((128, 8), "float32", scope="tmem", allocated_addr=address)
        # CHECK: %flag = tirx.alloc_tensor
        flag = T.alloc_buffer((1,), "int32", scope="shared", annotations={"tirx.volatile": True})
        # CHECK: %[[FLAG:.*]] = tirx.load volatile %flag[%i]
        # CHECK: tirx.store volatile %[[FLAG]], %flag[%c0_i32]
        flag[0] = flag[i]

    # An index keeps 64 bits only in global memory, and an unsigned one must not turn negative.
    # CHECK-LABEL: @indices(
    @T.prim_func
    def indices(A: T.Buffer((8, 8), "int32"), far: T.int64, u: T.uint32, byte: T.uint8):
        S = T.alloc_shared((8,), "int32")
        # CHECK:      %[[U:.*]] = arith.extui %u : i32 to i64
        # CHECK-NEXT: %a = tirx.load %A[%far{{.*}}, %[[U]]
        a: T.let = A[far, u]
        # CHECK-NEXT: %[[NEAR:.*]] = arith.trunci %far : i64 to i32
        # CHECK-NEXT: %b = tirx.load %S[%[[NEAR]]]
        b: T.let = S[far]
        # CHECK-NEXT: %[[BYTE:.*]] = arith.extui %byte : i8 to i32
        # CHECK-NEXT: tirx.store %a, %S[%[[BYTE]]]
        S[byte] = a

    # CHECK-LABEL: @vectors(
    @T.prim_func
    def vectors(A: T.Buffer((64,), "float32"), i: T.int32, j: T.int32):
        # CHECK-NEXT: %four = tirx.load %A[%i] : !tirx.tensor<64xf32>, vector<4xf32>
        four: T.let = A[T.Ramp(i, 1, 4)]
        # CHECK:      tirx.store %four, %A[%c8_i32]
        A[T.Ramp(8, 1, 4)] = four
        # Lanes that are not adjacent are accessed one by one.
        # CHECK:      %[[AT0:.*]] = vector.extract %{{.*}}[0]
        # CHECK-NEXT: %[[AT1:.*]] = vector.extract %{{.*}}[1]
        # CHECK-NEXT: %[[FIRST:.*]] = tirx.load %A[%[[AT0]]
        # CHECK-NEXT: %[[SECOND:.*]] = tirx.load %A[%[[AT1]]
        # CHECK-NEXT: %two = vector.from_elements %[[FIRST]], %[[SECOND]]
        two: T.let = A[T.Shuffle([j, i], [0, 1])]
        # CHECK:      arith.addi %i, %c3_i32
        # CHECK:      %[[AT0:.*]] = vector.extract %{{.*}}[0]
        # CHECK-NEXT: %[[AT1:.*]] = vector.extract %{{.*}}[1]
        # CHECK-NEXT: tirx.store %[[FIRST]], %A[%[[AT0]]
        # CHECK-NEXT: tirx.store %[[SECOND]], %A[%[[AT1]]
        A[T.Ramp(i, 3, 2)] = two
