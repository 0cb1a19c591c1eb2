//===- Atomic.td - Atomics and reductions in memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ATOMIC_TD
#define TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ATOMIC_TD

include "TIRx/Dialect/PTX/IR/Instructions/Common.td"

def AtomicOrdering : Opt<"sem", "relaxed acquire release acq_rel">;
def ReductionOrdering : Opt<"sem", "relaxed release">;
def AtomicSpace : Opt<"space", "global shared shared::cta shared::cluster",
                      [Target<"sm_90", "space=shared::cluster">]>;
def AtomicHint : Opt<"hint", "L2::cache_hint",
                     [Needs<"hint space", "space=global">, Target<"sm_80", "hint">]>;

/// The forms that `atom` and `red` share. `result` is what they differ in.
class UpdateForms<string name, string suffix, Slot ordering, dag scalar, dag vector> {
  defvar scalarInputs = (operands Addr<>:$a, Src<>:$b, CachePolicy:$policy);
  defvar vectorInputs =
      (operands Addr<>:$a, Src<lanes="number($vec)">:$b, CachePolicy:$policy);
  list<Form> forms = [
    Form<name # suffix,
         [ordering, OptScope, AtomicSpace, One<"op", "and or xor add inc dec min max">,
          AtomicHint, Types<"b32 b64 u32 u64 s32 s64 f32 f64">], !con(scalar, scalarInputs),
         [Needs<"op=and|or|xor", "type=b32|b64">, Needs<"op=inc|dec", "type=u32">,
          Needs<"op=add", "type=u32|u64|s32|f32|f64">,
          Needs<"op=min|max", "type=u32|u64|s32|s64">]>,
    Form<name # "_half" # suffix # " " # name # "_f32_noftz" # suffix,
         [ordering, OptScope, AtomicSpace, Fixed<"add noftz">, AtomicHint,
          Types<Halves # " f32">], !con(scalar, scalarInputs),
         [Target<"sm_90", "type=bf16|bf16x2">, Target<"sm_90", "type=f32", 94>]>,
    Form<name # "_vec_half" # suffix,
         [ordering, OptScope, OptGlobal, One<"op", "add min max">, Fixed<"noftz">,
          AtomicHint, One<"vec", "v2 v4 v8">, Types<Halves>], !con(vector, vectorInputs),
         [Needs<"vec=v8", "type=f16|bf16">, Target<"sm_90">]>,
    Form<name # "_vec_f32" # suffix # " " # name # "_vec_f32_noftz" # suffix,
         [ordering, OptScope, OptGlobal, Fixed<"add">, Opt<"noftz">, AtomicHint,
          One<"vec", "v2 v4">, Types<"f32">], !con(vector, vectorInputs),
         [Target<"sm_90">, Target<"", "noftz", 94>]>
  ];
}

class ExchangeForms<string suffix, dag result> {
  defvar wide = [Target<"sm_90", "type=b128">];
  list<Form> forms = [
    Form<"atom_cas" # suffix,
         [AtomicOrdering, OptScope, AtomicSpace, Fixed<"cas">, Types<Bits # " b128">],
         !con(result, (operands Addr<>:$a, Src<>:$expected, Src<>:$b)), wide>,
    Form<"atom_exch" # suffix,
         [AtomicOrdering, OptScope, AtomicSpace, Fixed<"exch">, AtomicHint,
          Types<"b32 b64 b128">],
         !con(result, (operands Addr<>:$a, Src<>:$b, CachePolicy:$policy)), wide>
  ];
}

defvar OldValue = (operands Dst<>:$d);
defvar NoOldValue = (operands Text<"_">:$d);

def PTX_AtomOp : PTX_Op<"atom", "Update memory atomically, giving the old value", Ordered,
  !listconcat(
    UpdateForms<"atom", "", AtomicOrdering, OldValue,
                (operands Dst<lanes="number($vec)">:$d)>.forms,
    ExchangeForms<"", OldValue>.forms,
    UpdateForms<"atom", "_bitbucket", AtomicOrdering, NoOldValue, NoOldValue>.forms,
    ExchangeForms<"_bitbucket", NoOldValue>.forms)> {
  let meaning = [{
    Combines `b` into the value at `a` in one atomic step, and sets `d` to the value
    from before; `exch` just stores `b`, and `cas` does so only if it finds `expected`.
    A vector is atomic only element by element. The default is `relaxed` at `gpu` scope,
    which orders no other access.
  }];
  let section = "parallel-synchronization-and-communication-instructions-atom";
}

def PTX_RedOp : PTX_Op<"red", "Update memory atomically", Ordered,
  UpdateForms<"red", "", ReductionOrdering, (operands), (operands)>.forms> {
  let meaning = [{
    Combines `b` into the value at `a` in one atomic step, like `atom` without a result.
    A vector is atomic only element by element. The default is `relaxed` at `gpu` scope,
    which orders no other access.
  }];
  let section = "parallel-synchronization-and-communication-instructions-red";
}

def PTX_RedAsyncOp : PTX_Op<"red.async", "Update memory atomically without waiting",
    Ordered, [
  Form<"red_async",
       [Fixed<"relaxed cluster">, Opt<"space", "shared::cluster">,
        Fixed<"mbarrier::complete_tx::bytes">, One<"op", "inc dec min max and or xor add">,
        Types<"u32 s32 u64 b32">], (operands Addr<>:$a, Src<>:$b, Addr<>:$mbar),
       [Needs<"op=inc|dec", "type=u32">, Needs<"op=min|max", "type=u32|s32">,
        Needs<"op=and|or|xor", "type=b32">, Needs<"op=add", "type=u32|s32|u64">,
        Target<"sm_90">]>,
  Form<"red_async_release",
       [Opt<"mmio">, Fixed<"release">, One<"scope", "gpu sys">, OptGlobal, Fixed<"add">,
        Types<"u32 s32 u64 s64">], (operands Addr<>:$a, Src<>:$b),
       [Needs<"mmio", "scope=sys">, Target<"sm_100", "", 87>]>
]> {
  let meaning = [{
    Starts to combine `b` atomically into the value at `a`. With `mbar`, on which the
    update counts its bytes, both addresses must be in the shared memory of one other
    CTA of the cluster. The `release` form updates global memory, and has no mbarrier to
    wait on.
  }];
  let section = "parallel-synchronization-and-communication-instructions-red-async";
}

#endif // TIRX_DIALECT_PTX_IR_INSTRUCTIONS_ATOMIC_TD
