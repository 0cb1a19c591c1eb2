# RUN: %import %inputs/types.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T
from tvm.tirx.layout import R, S, laneid, warpid

COLUMNS = T.TileLayout(S[(8, 4) : (1, 8)])
SPREAD = T.TileLayout(S[(32, 2) : (1 @ laneid, 1)] + R[2 : 1 @ warpid] + 2 @ warpid)
SWIZZLED = T.ComposeLayout(2, 1, 3, T.TileLayout(S[(8, 64) : (64, 1)]))


@I.ir_module
class Module:
    # Values are signless, so a parameter says that it is unsigned.
    # CHECK-LABEL: @scalars(
    # CHECK-SAME: %a: i8 loc
    # CHECK-SAME: %b: i64 {tirx.unsigned}
    # CHECK-SAME: %c: i1 loc
    # CHECK-SAME: %d: bf16 loc
    @T.prim_func
    def scalars(a: T.int8, b: T.uint64, c: T.bool, d: T.bfloat16):
        T.evaluate(0)

    # CHECK-LABEL: @pointers(
    # CHECK-SAME: %a: !tirx.ptr loc
    # CHECK-SAME: %b: !tirx.ptr<ui16, shared> loc
    # CHECK-SAME: %c: !tirx.tensor_map loc
    @T.prim_func
    def pointers(a: T.handle, b: T.handle("uint16", "shared"), c: T.TensorMap()):
        T.evaluate(0)

    # The row-major layout that TVMScript gives by default is left out.
    # CHECK-LABEL: @tensors(
    # CHECK-SAME: %A: !tirx.tensor<2x3x4xui8> loc
    # CHECK-SAME: %B: !tirx.tensor<16xvector<2xf16>> loc
    # CHECK-SAME: %C: !tirx.tensor<4x4xf32, strides = [8, 1], offset = 2> loc
    @T.prim_func
    def tensors(
        A: T.Buffer((2, 3, 4), "uint8"),
        B: T.Buffer((16,), "float16x2"),
        C: T.Buffer((4, 4), "float32", strides=(8, 1), elem_offset=2, layout=None),
    ):
        T.evaluate(0)

    # CHECK-LABEL: @layouts(
    @T.prim_func
    def layouts(pitch: T.int32):
        T.device_entry()
        # CHECK: %A = tirx.alloc_tensor : {{.*}}<8x4xf32, shared, layout = <(8, 4) : (1, 8)>>
        A = T.alloc_buffer((8, 4), scope="shared", layout=COLUMNS)
        # CHECK: %B = tirx.alloc_tensor
        # CHECK-SAME: <(32, 2) : (1@laneid, 1), replica (2) : (1@warpid), offset (2@warpid)>
        B = T.alloc_buffer((64,), scope="local", layout=SPREAD)
        # CHECK: %C = tirx.alloc_tensor {{.*}}<(8, 64) : (64, 1), swizzle(2, 1, 3)>
        C = T.alloc_buffer((8, 64), scope="shared", layout=SWIZZLED)
        # CHECK: %D = tirx.decl_tensor %{{.*}} symbols [%pitch] {{.*}}<(2, 4) : (?, 1)>
        D = T.decl_buffer(
            (2, 4), data=A.data, scope="shared", layout=T.TileLayout(S[(2, 4) : (pitch, 1)])
        )
