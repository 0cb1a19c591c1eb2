//===- Multimem.td - Accesses to the memory of several GPUs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MULTIMEM_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MULTIMEM_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

class MultimemOrdering<string strong> : Opt<"sem", "weak relaxed " # strong, [
  Needs<"sem=relaxed|acquire|release", "scope">,
  Needs<"scope", "sem=relaxed|acquire|release">
]>;
def MultimemIntOp : One<"op", "min max add and or xor", [
  Needs<"op=and|or|xor", "type=b32|b64">, Needs<"op=add", "type=u32|u64|s32">,
  Needs<"op=min|max", "type=u32|u64|s32|s64">
]>;
def MultimemInts : Types<"b32 b64 u32 u64 s32 s64">;
defvar MultimemFloats = [
  Opt<"vec", "v2 v4 v8", [Needs<"type=f16|bf16", "vec">, Never<"type=f64 vec">,
                          Needs<"vec=v8", "type=f16|bf16">]>,
  Types<Halves # " f32 f64">];
defvar MultimemStore = (operands DstAddr<>:$a, Src<>:$b);
defvar MultimemUpdate = (operands Addr<>:$a, Src<>:$b);

def PTX_MultimemLdReduceOp : PTX_Op<"multimem.ld_reduce",
    "Load from every copy and reduce", Ordered, [
  Form<"multimem_ld_reduce",
       [MultimemOrdering<"acquire">, OptScope, OptGlobal, MultimemIntOp, MultimemInts],
       (operands Dst<>:$d, SrcAddr<>:$a)>,
  Form<"multimem_ld_reduce_f*",
       !listconcat([MultimemOrdering<"acquire">, OptScope, OptGlobal,
                    One<"op", "min max add">, Opt<"acc", "acc::f32">], MultimemFloats),
       (operands Dst<lanes="number($vec)">:$d, SrcAddr<>:$a),
       [Needs<"type=f32|f64", "op=add">, Needs<"acc", "op=add">, Never<"acc type=f32|f64">]>
], [Target<"sm_90">]> {
  let meaning = [{
    Reads every GPU's copy of the multimem address `a`, and sets `d` to their reduction,
    element by element in a vector. `a` must not be an ordinary address. Sums of 16-bit
    floats are accumulated in that type unless `acc::f32` is given.
  }];
  let section = "data-movement-and-conversion-instructions-multimem";
}

def PTX_MultimemStOp : PTX_Op<"multimem.st", "Store to every copy", Ordered, [
  Form<"multimem_st", [MultimemOrdering<"release">, OptScope, OptGlobal, MultimemInts],
       MultimemStore>,
  Form<"multimem_st_f*",
       !listconcat([MultimemOrdering<"release">, OptScope, OptGlobal], MultimemFloats),
       (operands DstAddr<>:$a, Src<lanes="number($vec)">:$b)>
], [Target<"sm_90">]> {
  let meaning = [{
    Writes the value or vector `b` to every GPU's copy of the multimem address `a`,
    which must not be an ordinary address. To signal the other GPUs with it, use
    `release` at `sys` scope.
  }];
  let section = "data-movement-and-conversion-instructions-multimem";
}

defvar ReleaseToAll = [Fixed<"release">, One<"scope", "gpu sys">, OptGlobal];

def PTX_MultimemStAsyncOp : PTX_Op<"multimem.st.async", "Store to every copy without waiting",
    Ordered, [
  Form<"multimem_st_async", ReleaseToAll # [Types<Scalars # " b8 u8 s8">], MultimemStore>
], [Target<"sm_100", "", 93>]> {
  let meaning = [{
    Starts to write `b` to every GPU's copy of the multimem address `a`, as a release at
    the given scope. No mbarrier or group tracks the store, so a reader learns of it
    only by acquiring the value.
  }];
  let section = "data-movement-and-conversion-instructions-multimem-st-async";
}

def PTX_MultimemRedAsyncOp : PTX_Op<"multimem.red.async", "Add to every copy without waiting",
    Ordered, [
  Form<"multimem_red_async", ReleaseToAll # [Fixed<"add">, Types<"u32 s32 u64">], MultimemUpdate>
], [Target<"sm_100", "", 93>]> {
  let meaning = [{
    Starts to add `b` atomically to every GPU's copy of the multimem address `a`, as a
    release at the given scope. No mbarrier or group tracks the update, so a reader
    learns of it only by acquiring the value.
  }];
  let section = "parallel-synchronization-and-communication-instructions-multimem-red-async";
}

defvar MultimemReduction = [
  Opt<"sem", "relaxed release", [Needs<"sem", "scope">, Needs<"scope", "sem">]>,
  OptScope, OptGlobal];

def PTX_MultimemRedOp : PTX_Op<"multimem.red", "Update every copy atomically", Ordered, [
  Form<"multimem_red", MultimemReduction # [MultimemIntOp, MultimemInts], MultimemUpdate>,
  Form<"multimem_red_f*", !listconcat(MultimemReduction, [Fixed<"add">], MultimemFloats),
       (operands Addr<>:$a, Src<lanes="number($vec)">:$b)>
], [Target<"sm_90">]> {
  let meaning = [{
    Combines the value or vector `b` into every GPU's copy of the multimem address `a`,
    which must not be an ordinary address. Each copy is updated atomically, but they do
    not all change at the same moment.
  }];
  let section = "data-movement-and-conversion-instructions-multimem";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MULTIMEM_TD
