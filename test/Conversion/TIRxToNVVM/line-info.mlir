// RUN: tirx-opt %s --tirx-attach-line-info --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// RUN: tirx-opt %s --tirx-attach-line-info --tirx-attach-line-info \
// RUN:   --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// A second run changes nothing.

gpu.module @kernels {
  // A declaration gets no scope.
  // CHECK: llvm.func @f() loc("k.py":1:1)
  llvm.func @f() loc("k.py":1:1)

  // CHECK-LABEL: llvm.func @kernel
  llvm.func @kernel() {
    // A name goes, and a range becomes its start.
    // CHECK-NEXT: llvm.call {{.*}} loc("k.py":4:2)
    llvm.call @f() : () -> () loc("x"("k.py":4:2 to 5:9))
    // Inlined code has the place of the callee, in a scope for its file.
    // CHECK-NEXT: llvm.call {{.*}} loc(fused<#llvm.di_lexical_block_file<{{.*}}, file = <"helper.py" in "">, discriminator = 0>>["helper.py":9:1])
    llvm.call @f() : () -> () loc(callsite("helper.py":9:1 at "k.py":6:2))
    // An op without a place has that of the function.
    // CHECK-NEXT: llvm.return loc("k.py":3:1)
    llvm.return loc(unknown)
    // The function asks for directives, and no line table.
    // CHECK-NEXT: } loc(fused<#llvm.di_subprogram<
    // CHECK-SAME: emissionKind = DebugDirectivesOnly
    // CHECK-SAME: name = "kernel", linkageName = "kernel", file = <"k.py" in "">, line = 3,
    // CHECK-SAME: >["k.py":3:1])
  } loc("k.py":3:1)

  // Where nothing has a place, a call still gets one.
  // CHECK-LABEL: llvm.func @nowhere
  // CHECK-NEXT: llvm.call {{.*}} loc("<unknown>":0:0)
  llvm.func @nowhere() {
    llvm.call @f() : () -> () loc(unknown)
    llvm.return loc(unknown)
  } loc(unknown)

  // A quote and a last backslash, which ptxas cannot read, are written as in a URL.
  // CHECK-LABEL: llvm.func @awkward_name
  // CHECK: linkageName = "awkward_name", file = <"a\\b%22c%5C" in "">
  llvm.func @awkward_name() {
    llvm.return loc(unknown)
  } loc("a\\b\"c\\":1:1)
}
