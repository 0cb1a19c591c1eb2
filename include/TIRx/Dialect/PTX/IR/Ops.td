//===- Ops.td - Ops of the tirx_ptx dialect -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_OPS_TD
#define TIRX_DIALECT_PTX_IR_OPS_TD

include "TIRx/Dialect/PTX/IR/Instructions/Arithmetic.td"
include "TIRx/Dialect/PTX/IR/Instructions/AsyncCopy.td"
include "TIRx/Dialect/PTX/IR/Instructions/Atomic.td"
include "TIRx/Dialect/PTX/IR/Instructions/Barrier.td"
include "TIRx/Dialect/PTX/IR/Instructions/Bits.td"
include "TIRx/Dialect/PTX/IR/Instructions/Cluster.td"
include "TIRx/Dialect/PTX/IR/Instructions/Compare.td"
include "TIRx/Dialect/PTX/IR/Instructions/Convert.td"
include "TIRx/Dialect/PTX/IR/Instructions/Fabric.td"
include "TIRx/Dialect/PTX/IR/Instructions/FloatMath.td"
include "TIRx/Dialect/PTX/IR/Instructions/MBarrier.td"
include "TIRx/Dialect/PTX/IR/Instructions/MMA.td"
include "TIRx/Dialect/PTX/IR/Instructions/Memory.td"
include "TIRx/Dialect/PTX/IR/Instructions/Move.td"
include "TIRx/Dialect/PTX/IR/Instructions/Multimem.td"
include "TIRx/Dialect/PTX/IR/Instructions/Sparsity.td"
include "TIRx/Dialect/PTX/IR/Instructions/TCGen05.td"
include "TIRx/Dialect/PTX/IR/Instructions/TensorCopy.td"
include "TIRx/Dialect/PTX/IR/Instructions/WGMMA.td"
include "TIRx/Dialect/PTX/IR/Instructions/WMMA.td"
include "TIRx/Dialect/PTX/IR/Instructions/Warp.td"
include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def PTX_AddrOp : Op<PTX_Dialect, "addr", [
    Pure, AllTypesMatch<["base", "result"]>, TIRx_AnnotatedOpInterface,
    TIRx_DeviceOnly]> {
  let summary = "Add a byte offset to an address";
  let description = [{
    Where an instruction takes the result as an address and `offset` is a
    constant by then, it is written into the instruction as `[base+offset]`.
    Anywhere else this is a plain addition.
  }];
  defvar address = AnyTypeOf<[I32, I64, TIRx_PointerType]>;
  let arguments = (ins address:$base, I32:$offset,
                       OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs address:$result);
  let assemblyFormat = [{
    $base `,` $offset (`attrs` $attrs^)? attr-dict `:` type($base)
  }];
}

def PTX_InlineOp : Op<PTX_Dialect, "inline", [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    TIRx_AnnotatedOpInterface, TIRx_DeviceOnly]> {
  let summary = "Run PTX that is given as text";
  let description = [{
    For instructions that have no op. In `text`, `$0`, `$1` and so on stand for
    the registers of the results and then for those of the inputs, and `$$` for
    a dollar sign. A pointer is a generic address of 64 bits. The text gets a
    block of its own, so it may declare registers and labels, and no result
    shares a register with an input.

    The op may read and write any memory and may synchronise, unless it is
    `pure`, which promises that the results depend on the inputs alone. Only
    ptxas and the simulator check the text.

    - (C1) The text is ASCII, and each `$` is followed by another, or by the
      number of a result or an input.
    - (C2) Those are pointers, or values of 1, 16, 32 or 64 bits.

    ```mlir
    %x = arith.constant 5 : i32
    %reversed = tirx_ptx.inline pure "brev.b32 $0, $1;"(%x) : (i32) -> i32
    ```
  }];
  let arguments = (ins StrAttr:$text, Variadic<AnyType>:$inputs, UnitAttr:$pure,
                       OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = [{
    (`pure` $pure^)? $text `` `(` $inputs `)` (`attrs` $attrs^)? attr-dict `:`
    functional-type($inputs, $outputs)
  }];
  let hasVerifier = 1;
}

#endif // TIRX_DIALECT_PTX_IR_OPS_TD
