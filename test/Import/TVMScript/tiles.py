# Each call makes regions of its own. CSE leaves one for each box, which the checks can name.
# RUN: %import %inputs/tiles.json | tirx-opt --cse --mlir-use-nameloc-as-prefix | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T
from tvm.script.tirx import tile as Tx


@I.ir_module
class Module:
    # CHECK-LABEL: @copies(
    @T.prim_func
    def copies(A: T.Buffer((64, 32), "float32"), row: T.int32, p: T.bool):
        T.device_entry()
        S = T.alloc_shared((8, 32), "float32")
        # CHECK:      %[[S:.*]] = tirx.region %S[%c0_i32 for %c8_i32, %c0_i32 for %c32_i32]
        # CHECK-NEXT: %[[ROWS:.*]] = tirx.region %A[%row for %c8_i32, %c0_i32 for %c32_i32]
        # CHECK-NEXT: tirx_tile.copy cta %[[S]], %[[ROWS]] :
        Tx.cta.copy(S, A[row : row + 8, :])
        # CHECK:      tirx_tile.copy_async warpgroup %[[S]], %{{.*}} via "ldgsts" with (
        # CHECK-DAG:    predicate = %p : i1
        # CHECK-DAG:    prefetch_size = 128 : i64
        # CHECK-DAG:    fill_mode = "zero"
        Tx.wg.copy_async(
            S, A[0:8, :], dispatch="ldgsts", predicate=p, prefetch_size=128, fill_mode="zero"
        )
        bar = T.alloc_shared((1,), "uint64")
        G = T.alloc_shared((4, 32), "float32")
        # A list gives its option once for each element.
        # CHECK:      %[[BAR:.*]] = tirx.data %bar
        # CHECK:      tirx_tile.copy_async thread {{.*}} via "tma_explicit" with (mbar = %[[BAR]]
        # CHECK-SAME:   gather4 = %row : i32, gather4 = %c5_i32 : i32,
        # CHECK-SAME:   gather4 = %c2_i32 : i32, gather4 = %c7_i32 : i32)
        Tx.copy_async(G, A[0:1, :], dispatch="tma_explicit", mbar=bar.data, gather4=[row, 5, 2, 7])

    # CHECK-LABEL: @elementwise(
    @T.prim_func
    def elementwise(x: T.float32, y: T.float32):
        T.device_entry()
        A = T.alloc_local((8,), "float32")
        B = T.alloc_local((8,), "float32")
        C = T.alloc_local((8,), "float32")
        H = T.alloc_local((8,), "float16")
        # CHECK:      %[[A:.*]] = tirx.region %A[
        # CHECK-NEXT: tirx_tile.fill thread %[[A]], %c0_i32 :
        Tx.zero(A)
        # CHECK-NEXT: tirx_tile.fill thread %[[A]], %x :
        Tx.fill(A, x)
        # CHECK-NEXT: %[[VALUE:.*]] = arith.constant 1.500000e+00 : f32
        # CHECK-NEXT: tirx_tile.fill thread %[[A]], %[[VALUE]] :
        Tx.memset(A, 1.5)
        # CHECK-NEXT: %[[H:.*]] = tirx.region %H[
        # CHECK-NEXT: tirx_tile.cast thread %[[H]], %[[A]] :
        Tx.cast(H, A)
        # CHECK-NEXT: %[[B:.*]] = tirx.region %B[
        # CHECK-NEXT: tirx_tile.sqrt thread %[[A]], %[[B]] :
        Tx.sqrt(A, B)
        # The scale comes before the bias, so a bias alone gets a scale of one.
        # CHECK-NEXT: tirx_tile.exp thread %[[A]], %[[B]], %y, %x :
        Tx.exp(A, B, bias=x, scale=y)
        # CHECK:      tirx_tile.exp2 thread %[[A]], %[[B]], %c1_i32, %x :
        Tx.exp2(A, B, bias=x)
        # CHECK-NEXT: %[[C:.*]] = tirx.region %C[
        # CHECK-NEXT: tirx_tile.sub thread %[[A]], %[[B]], %[[C]] with (rounding_mode = "rz")
        Tx.sub(A, B, C, rounding_mode="rz")
        # CHECK:      tirx_tile.mul thread %[[A]], %[[B]], %c3_i32 :
        Tx.mul(A, B, 3)
        # CHECK-NEXT: tirx_tile.fma thread %[[A]], %[[B]], %x, %[[C]] :
        Tx.fma(A, B, x, C)
        # CHECK-NEXT: tirx_tile.binary_chain thread %[[A]], %[[B]], %x, %[[C]]
        # CHECK-SAME:   {first = "maximum", reverse, second = "sub"}
        Tx.binary_chain(A, B, x, C, "max", "sub", reverse1=True)
        # CHECK-NEXT: tirx_tile.select thread %[[A]], %[[B]], %[[C]] :
        # CHECK-NEXT: ^bb0(%i: i32):
        # CHECK:        %[[FIRST:.*]] = arith.cmpi slt, %i, %c3_i32
        # CHECK-NEXT:   tirx_tile.yield %[[FIRST]]
        Tx.select(A, B, C, lambda i: i < 3)

    # A tile op reads a scalar as signed, unless a tile has its unsigned dtype.
    # CHECK-LABEL: @unsigned_scalars(
    @T.prim_func
    def unsigned_scalars(u: T.uint32):
        T.device_entry()
        F = T.alloc_local((8,), "float32")
        U = T.alloc_local((8,), "uint32")
        # CHECK:      %[[WIDE:.*]] = arith.extui %u : i32 to i64
        # CHECK-NEXT: tirx_tile.fill thread %{{.*}}, %[[WIDE]] :
        Tx.fill(F, u)
        # CHECK:      tirx_tile.fill thread %{{.*}}, %u :
        Tx.fill(U, u)

    # CHECK-LABEL: @reductions(
    @T.prim_func
    def reductions(x: T.float32, y: T.float32):
        T.device_entry()
        A = T.alloc_local((4, 8), "float32")
        B = T.alloc_local((4, 8), "float32")
        Rows = T.alloc_local((4,), "float32")
        Columns = T.alloc_local((8,), "float32")
        # CHECK:      %[[ROWS:.*]] = tirx.region %Rows[
        # CHECK:      %[[A:.*]] = tirx.region %A[
        # CHECK-NEXT: tirx_tile.sum thread %[[ROWS]], %[[A]] {accumulate, axes = array<i64: 1>}
        Tx.sum(Rows, A, axes=[1], accum=True)
        # CHECK-NEXT: %[[COLUMNS:.*]] = tirx.region %Columns[
        # CHECK-NEXT: tirx_tile.max thread %[[COLUMNS]], %[[A]] {axes = array<i64: 0>}
        Tx.max(Columns, A, axes=[0])
        # CHECK-NEXT: tirx_tile.reduce_negate thread %[[ROWS]], %[[A]]
        # CHECK-SAME:   {axes = array<i64: 1>, reduction = "max"}
        Tx.reduce_negate(Rows, A, reduce_op="max", reduce_axes=[1])
        # CHECK-NEXT: %[[B:.*]] = tirx.region %B[
        # CHECK-NEXT: tirx_tile.unary_reduce thread %[[B]], %[[ROWS]], %[[A]], %y, %x
        # CHECK-SAME:   {axes = array<i64: 1>, function = "exp", reduction = "sum"}
        Tx.unary_reduce(B, Rows, A, "exp", "sum", bias=x, scale=y, reduce_axes=[1])
        # CHECK-NEXT: tirx_tile.binary_reduce thread %[[B]], %[[COLUMNS]], %[[A]], %x
        # CHECK-SAME:   {axes = array<i64: 0>, function = "minimum", reduction = "min"}
        Tx.binary_reduce(B, Columns, A, x, "min", "min", reduce_axes=[0])

    # CHECK-LABEL: @products(
    @T.prim_func
    def products():
        T.device_entry()
        A = T.alloc_local((16, 32), "float16")
        B = T.alloc_local((8, 32), "float16")
        C = T.alloc_local((16, 8), "float32")
        D = T.alloc_local((16, 8), "float32")
        # CHECK-DAG: %[[A:.*]] = tirx.region %A[
        # CHECK-DAG: %[[B:.*]] = tirx.region %B[
        # CHECK-DAG: %[[C:.*]] = tirx.region %C[
        # CHECK-DAG: %[[D:.*]] = tirx.region %D[
        # CHECK-DAG: %[[ALPHA:.*]] = arith.constant 1.0
        # CHECK-DAG: %[[BETA:.*]] = arith.constant 0.0
        # CHECK:     tirx_tile.gemm warp %[[D]], %[[A]], %[[B]], %[[C]], %[[ALPHA]], %[[BETA]]
        # CHECK-SAME:  {transpose_b}
        Tx.warp.gemm(D, A, B, C, transpose_B=True, alpha=1.0, beta=0.0)

    # CHECK-LABEL: @tensor_memory(
    @T.prim_func
    def tensor_memory(base: T.uint32, scales: T.uint32, step: T.int32):
        T.device_entry()
        A = T.alloc_shared((128, 128), "float8_e4m3fn")
        B = T.alloc_shared((64, 128), "float8_e4m3fn")
        slot = T.alloc_shared((1,), "uint32")
        D = T.decl_buffer((128, 64), "float32", scope="tmem", allocated_addr=slot[0])
        SA = T.decl_buffer((128, 4), "float8_e8m0fnu", scope="tmem", allocated_addr=base)
        SB = T.decl_buffer((64, 4), "float8_e8m0fnu", scope="tmem", allocated_addr=scales)
        # CHECK:      %[[A:.*]] = tirx.region %A[
        # CHECK:      %[[B:.*]] = tirx.region %B[
        # CHECK-NEXT: %[[ADDS:.*]] = arith.cmpi ne, %step, %c0_i32
        # CHECK-NEXT: tirx_tile.gemm_async thread %{{.*}}, %[[A]], %[[B]], %[[ADDS]] :
        Tx.gemm_async(D, A, B, accum=step)
        slot[0] = base
        # An address that is in memory is read again at each use.
        # CHECK:      %[[ADDRESS:.*]] = tirx.load %slot[
        # CHECK-NEXT: %[[POINTER:.*]] = tirx.reinterpret %[[ADDRESS]]
        # CHECK-NEXT: %[[AGAIN:.*]] = tirx.decl_tensor %[[POINTER]]
        # CHECK-NEXT: %[[D:.*]] = tirx.region %[[AGAIN]][
        # CHECK:      %[[SA:.*]] = tirx.region %SA[
        # CHECK-NEXT: %[[SB:.*]] = tirx.region %SB[
        # CHECK:      tirx_tile.gemm_async thread %[[D]], %[[A]], %[[B]], %[[SA]], %[[SB]], %
        Tx.gemm_async(D, A, B, SFA=SA, SFB=SB, accum=False)
