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
defvar MultimemStore = (operands Addr<>:$a, Src<>:$b);
defvar MultimemVectorStore = (operands Addr<>:$a, Src<lanes="number($vec)">:$b);

def PTX_MultimemLdReduceOp : PTX_Op<"multimem.ld_reduce",
    "Load from every copy and reduce", Ordered, [
  Form<"multimem_ld_reduce",
       [MultimemOrdering<"acquire">, OptScope, OptGlobal, MultimemIntOp, MultimemInts],
       (operands Dst<>:$d, Addr<>:$a)>,
  Form<"multimem_ld_reduce_f*",
       !listconcat([MultimemOrdering<"acquire">, OptScope, OptGlobal,
                    One<"op", "min max add">, Opt<"acc", "acc::f32">], MultimemFloats),
       (operands Dst<lanes="number($vec)">:$d, Addr<>:$a),
       [Needs<"type=f32|f64", "op=add">, Needs<"acc", "op=add">, Never<"acc type=f32|f64">]>
], [Target<"sm_90">]>;

def PTX_MultimemStOp : PTX_Op<"multimem.st", "Store to every copy", Ordered, [
  Form<"multimem_st", [MultimemOrdering<"release">, OptScope, OptGlobal, MultimemInts],
       MultimemStore>,
  Form<"multimem_st_f*",
       !listconcat([MultimemOrdering<"release">, OptScope, OptGlobal], MultimemFloats),
       MultimemVectorStore>
], [Target<"sm_90">]>;

defvar ReleaseToAll = [Fixed<"release">, One<"scope", "gpu sys">, OptGlobal];

def PTX_MultimemStAsyncOp : PTX_Op<"multimem.st.async", "Store to every copy without waiting",
    Ordered, [
  Form<"multimem_st_async", ReleaseToAll # [Types<Scalars # " b8 u8 s8">], MultimemStore>
], [Target<"sm_100", "", 93>]>;

def PTX_MultimemRedAsyncOp : PTX_Op<"multimem.red.async", "Add to every copy without waiting",
    Ordered, [
  Form<"multimem_red_async", ReleaseToAll # [Fixed<"add">, Types<"u32 s32 u64">], MultimemStore>
], [Target<"sm_100", "", 93>]>;

defvar MultimemReduction = [
  Opt<"sem", "relaxed release", [Needs<"sem", "scope">, Needs<"scope", "sem">]>,
  OptScope, OptGlobal];

def PTX_MultimemRedOp : PTX_Op<"multimem.red", "Update every copy atomically", Ordered, [
  Form<"multimem_red", MultimemReduction # [MultimemIntOp, MultimemInts], MultimemStore>,
  Form<"multimem_red_f*", !listconcat(MultimemReduction, [Fixed<"add">], MultimemFloats),
       MultimemVectorStore>
], [Target<"sm_90">]>;

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_MULTIMEM_TD
