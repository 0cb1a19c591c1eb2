# RUN: %import %inputs/locations.json | tirx-opt --mlir-print-debuginfo --mlir-print-local-scope \
# RUN:   | FileCheck %s

from tvm.script import ir as I
from tvm.script import tirx as T


@I.ir_module
class Module:
    @T.prim_func
    def places(A: T.Buffer((4,), "int32"), i: T.int32):
        # CHECK: arith.muli {{.*}} loc("square"("locations.py":[[@LINE+1]]:25))
        square: T.let = i * i
        # CHECK: tirx.load {{.*}} loc("locations.py":[[@LINE+3]]:25)
        # CHECK: arith.addi {{.*}} loc("locations.py":[[@LINE+2]]:16)
        # CHECK: tirx.store {{.*}} loc("locations.py":[[@LINE+1]]:9)
        A[i] = square + A[square]

        # CHECK: tirx.store {{.*}} loc(callsite("locations.py":[[@LINE+4]]:13 at
        # CHECK-SAME: "locations.py":[[@LINE+5]]:9))
        @T.inline
        def put(value):
            A[i] = value

        put(square)
