# RUN: %import %inputs/functions.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


# These are the settings under which TVM compiles.
# CHECK: module attributes {tirx.fast_math, tirx.ftz, tirx.register_usage_level = 10 : i64}
@I.ir_module
class Module:
    # CHECK-LABEL: tirx.func private @smaller(
    # CHECK-SAME: -> (i32 {tirx.unsigned})
    # CHECK-NEXT: %[[RESULT:.*]] = tirx.alloc_tensor : !tirx.tensor<ui32, local>
    # CHECK-NEXT: tirx.block %[[BODY:[a-z_0-9]*]]
    @T.prim_func(private=True)
    def smaller(a: T.uint32, b: T.uint32) -> T.uint32:
        # CHECK:      scf.if
        # CHECK-NEXT:   tirx.store %a, %[[RESULT]][]
        # CHECK-NEXT:   tirx.leave %[[BODY]]
        if a < b:
            return a
        # CHECK:      tirx.store %b, %[[RESULT]][]
        # CHECK:      %[[VALUE:.*]] = tirx.load %[[RESULT]][]
        # CHECK-NEXT: tirx.return %[[VALUE]]
        return b

    # CHECK-LABEL: tirx.func private @same_pointer(
    # CHECK:      %[[BITS:.*]] = tirx.reinterpret %p : !tirx.ptr to i64
    # CHECK-NEXT: tirx.store %[[BITS]]
    # CHECK:      %[[POINTER:.*]] = tirx.reinterpret %{{.*}} : i64 to !tirx.ptr
    # CHECK-NEXT: tirx.return %[[POINTER]]
    @T.prim_func(private=True)
    def same_pointer(p: T.handle) -> T.handle:
        return p

    # CHECK-LABEL: tirx.func private @clear(
    @T.prim_func(private=True)
    def clear(Row: T.Buffer((4,), "uint32")):
        Row[0] = T.uint32(0)

    # CHECK-LABEL: tirx.func @caller(
    @T.prim_func
    def caller(A: T.Buffer((16,), "uint32"), x: T.uint32, y: T.uint32):
        T.device_entry()
        # CHECK:      %least = tirx.call @smaller(%y, %x)
        least: T.let = Module.smaller(y, x)
        # As in C, a tensor is passed as its data.
        # CHECK-NEXT: %[[DATA:.*]] = tirx.data %A
        # CHECK-NEXT: %[[ROW:.*]] = tirx.decl_tensor %[[DATA]] {{.*}} -> !tirx.tensor<4xui32>
        # CHECK-NEXT: tirx.call @clear(%[[ROW]])
        Module.clear(A)
        # CHECK:      scf.if
        # CHECK-NEXT:   tirx.exit
        if x == y:
            return 0

    # The first tensor that has a size binds it, and the others are checked against that.
    # CHECK-LABEL: tirx.func @sizes(
    # CHECK-NEXT: %n = tirx.symbol %A[0] : !tirx.tensor<?x?xf32> -> i32
    # CHECK-NEXT: %m = tirx.symbol %A[1] : !tirx.tensor<?x?xf32> -> i32
    # CHECK-NEXT: %[[ACTUAL:.*]] = tirx.symbol %B[0] : !tirx.tensor<?xf32> -> i64
    # CHECK-NEXT: %[[PRODUCT:.*]] = arith.muli %n, %m
    # CHECK-NEXT: %[[WANTED:.*]] = arith.extsi %[[PRODUCT]]
    # CHECK-NEXT: %[[FITS:.*]] = arith.cmpi eq, %[[ACTUAL]], %[[WANTED]]
    # CHECK-NEXT: tirx.assert %[[FITS]], "a size, stride or offset of 'B' does not fit
    # CHECK:      %[[A:.*]] = tirx.decl_tensor %{{.*}}[%n, %m]
    @T.prim_func
    def sizes(a: T.handle, b: T.handle):
        n = T.int32()
        m = T.int32()
        A = T.match_buffer(a, (n, m))
        B = T.match_buffer(b, (n * m,))
        # CHECK:      %[[TALL:.*]] = arith.cmpi sgt, %n, %m
        # CHECK-NEXT: tirx.assert %[[TALL]], "must be tall"
        assert n > m, "must be tall"
        # CHECK:      tirx.load %[[A]][
        B[0] = A[0, 0]

    # CHECK-LABEL: tirx.func @outside_name(
    @T.prim_func
    def inside_name():
        T.func_attr({"global_symbol": "outside_name"})
        T.evaluate(0)


# RUN: %import %inputs/functions/nameless.json | FileCheck %s --check-prefix=ALONE
# ALONE: tirx.func @main(%x: i32
@T.prim_func(private=True)
def nameless(x: T.int32):
    T.evaluate(x)
