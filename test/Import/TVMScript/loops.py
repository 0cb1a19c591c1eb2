# RUN: %import %inputs/loops.json | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    # CHECK-LABEL: @counted(
    @T.prim_func
    def counted(A: T.Buffer((64,), "int32"), n: T.int32, u: T.uint32):
        # CHECK:      scf.for %i = %c0_i32 to %n step %c1_i32 : i32 {
        # CHECK-NEXT:   tirx.store %n, %A[%i]
        for i in range(n):
            A[i] = n
        # TVM holds the start and the extent.
        # CHECK:      %[[END:.*]] = arith.addi %c3_i32, %c17_i32 : i32
        # CHECK:      scf.for %j = %c3_i32 to %[[END]] step %c4_i32
        for j in T.serial(3, 20, step=4):
            A[j] = n
        # CHECK:      scf.for unsigned %k = %c0_i32{{.*}} to %u
        for k in T.serial(u, dtype="uint32"):
            A[k] = n

    # `scf.for` only counts upward, so it runs over the negatives.
    # CHECK-LABEL: @downward(
    @T.prim_func
    def downward(A: T.Buffer((64,), "int32")):
        # CHECK:      %[[END:.*]] = arith.addi %c9_i32, %c-8_i32
        # CHECK:      %[[NEGATED:.*]] = arith.subi %c0_i32{{.*}}, %[[END]]
        # CHECK:      scf.for %i = %c-9_i32 to %[[NEGATED]] step %c2_i32
        # CHECK:        %[[I:.*]] = arith.subi %c0_i32{{.*}}, %i
        # CHECK-NEXT:   tirx.store %[[I]], %A[%[[I]]]
        for i in T.serial(9, 1, step=-2):
            A[i] = i

    # CHECK-LABEL: @kinds(
    @T.prim_func
    def kinds(A: T.Buffer((64,), "int32")):
        # CHECK: } {tirx.parallel}
        for i in T.parallel(4):
            A[i] = i
        # CHECK: } {tirx.vectorize}
        for i in T.vectorized(4):
            A[i] = i
        # CHECK: } {tirx.unroll}
        for i in T.unroll(4):
            A[i] = i
        # CHECK: } {tirx.unroll_hint = 1 : i64}
        for i in T.serial(4, unroll=False):
            A[i] = i
        # CHECK: } {tirx.unroll_hint}
        for i in T.serial(4, unroll=True):
            A[i] = i
        # CHECK: } {tirx.unroll_hint = 2 : i64}
        for i in T.serial(4, annotations={"pragma_unroll": 2}):
            A[i] = i

    # The body may change a bound or a step that is in memory.
    # CHECK-LABEL: @loaded_bound(
    @T.prim_func
    def loaded_bound(A: T.Buffer((64,), "int32"), n: T.int32):
        # CHECK:      scf.while (%[[I:.*]] = %c0_i32)
        # CHECK-NEXT:   %[[END:.*]] = tirx.load %A[%n]
        # CHECK-NEXT:   %[[GO:.*]] = arith.cmpi slt, %[[I]], %[[END]]
        # CHECK-NEXT:   scf.condition(%[[GO]]) %[[I]]
        # CHECK:      ^bb0(%[[I:[a-z_0-9]*]]: i32
        # CHECK-NEXT:   tirx.store %n, %A[%[[I]]]
        # CHECK:        %[[NEXT:.*]] = arith.addi %[[I]], %c1_i32 overflow<nsw>
        # CHECK-NEXT:   scf.yield %[[NEXT]]
        for i in range(A[n]):
            A[i] = n

    # CHECK-LABEL: @loaded_step(
    @T.prim_func
    def loaded_step(A: T.Buffer((64,), "int32"), n: T.int32):
        # CHECK:      %[[BELOW:.*]] = arith.cmpi slt, %[[I:.*]], %n
        # CHECK-NEXT: %[[STEP:.*]] = tirx.load %A[%n]
        # CHECK:      %[[DOWN:.*]] = arith.cmpi slt, %[[STEP]], %c0_i32
        # CHECK-NEXT: %[[ABOVE:.*]] = arith.cmpi slt, %n, %[[I]]
        # CHECK-NEXT: arith.select %[[DOWN]], %[[ABOVE]], %[[BELOW]]
        # CHECK:      tirx.store
        # CHECK-NEXT: %[[STEP:.*]] = tirx.load %A[%n]
        # CHECK-NEXT: arith.addi %{{.*}}, %[[STEP]]
        for i in T.serial(0, n, step=A[n]):
            A[i] = n

    # CHECK-LABEL: @exits(
    @T.prim_func
    def exits(A: T.Buffer((64,), "int32"), p: T.bool, q: T.bool):
        # CHECK:      tirx.block %[[LOOP:[a-z_0-9]*]]
        # CHECK-NEXT:   scf.for %i
        # CHECK-NEXT:     tirx.block %[[TRIP:[a-z_0-9]*]]
        for i in range(8):
            # CHECK-NEXT: scf.if %p
            # CHECK-NEXT:   tirx.leave %[[TRIP]]
            if p:
                continue
            # CHECK:      scf.if %q
            # CHECK-NEXT:   tirx.leave %[[LOOP]]
            # CHECK-NEXT: } else {
            # CHECK-NEXT:   tirx.store %i, %A[%i]
            if q:
                break
            else:
                A[i] = i

    # CHECK-LABEL: @nested(
    @T.prim_func
    def nested(A: T.Buffer((64,), "int32"), n: T.int32):
        # CHECK-NOT:  tirx.block
        # CHECK:      scf.for %i
        for i in range(8):
            # CHECK-NEXT: tirx.block %[[INNER:[a-z_0-9]*]]
            # CHECK-NEXT:   scf.while
            # CHECK-NEXT:     %[[A:.*]] = tirx.load %A[%i]
            # CHECK-NEXT:     %[[GO:.*]] = arith.cmpi slt, %[[A]], %n
            # CHECK-NEXT:     scf.condition(%[[GO]])
            # CHECK:          tirx.leave %[[INNER]]
            # CHECK:        } attributes {tirx.unroll_hint = 1 : i64}
            while A[i] < n:
                if i == n:
                    T.Break()
