//===- ControlFlowOps.td - Control flow -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_CONTROLFLOWOPS_TD
#define TIRX_DIALECT_TIRX_IR_CONTROLFLOWOPS_TD

include "TIRx/Dialect/TIRx/IR/Interfaces.td"
include "TIRx/Dialect/TIRx/IR/Types.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def TIRx_IfThenElseOp : TIRx_Op<"if_then_else", [
    RecursiveMemoryEffects, RecursivelySpeculatable, NoRegionArguments,
    TIRx_AnnotatedOpInterface]> {
  let summary = "Choose a value, computing only the chosen one";
  let description = [{
    Runs one region and gives the value that it yields. This is the way to
    guard a load that may be out of bounds. When the op is all that another's
    `then` region holds and both have the same `else` value, the two merge and
    keep the outer one's dictionary.

    ```mlir
    tirx.func @guarded(%a: !tirx.tensor<?xf32>, %i: i32, %n: i32) -> f32 {
      %zero = arith.constant 0.0 : f32
      %inside = arith.cmpi slt, %i, %n : i32
      %x = tirx.if_then_else %inside -> f32 {
        %v = tirx.load %a[%i] : !tirx.tensor<?xf32>
        tirx.yield %v : f32
      } else {
        tirx.yield %zero : f32
      }
      tirx.return %x : f32
    }
    ```
  }];
  let arguments = (ins I1:$condition, OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs AnyType:$result);
  let regions = (region MinSizedRegion<1>:$thenRegion,
                        MinSizedRegion<1>:$elseRegion);
  let assemblyFormat = [{
    $condition (`attrs` $attrs^)? `->` type($result) $thenRegion `else`
    $elseRegion attr-dict
  }];
  let hasCanonicalizer = 1;
}

def TIRx_BlockOp : TIRx_Op<"block", [RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "A region that can be left early";
  let description = [{
    Runs its region once. A `tirx.leave` of its label, at any depth, goes on
    after the block. For `break` the block wraps the loop, and for `continue`
    the loop's body.

    - (C1) The region has one argument, a label, used only by `tirx.leave`.

    ```mlir
    tirx.func @search(%a: !tirx.tensor<64xi1>, %from: i32, %to: i32, %step: i32) {
      tirx.block %found {
        scf.for %i = %from to %to step %step : i32 {
          %hit = tirx.load %a[%i] : !tirx.tensor<64xi1>
          scf.if %hit {
            tirx.leave %found
          }
        }
      }
      tirx.return
    }
    ```
  }];
  let regions = (region MinSizedRegion<1>:$body);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins)>];
  let extraClassDeclaration = [{
    Value getLabel() { return getBody().getArgument(0); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def TIRx_LeaveOp : TIRx_Op<"leave"> {
  let summary = "Go on after an enclosing block";
  let description = [{
    Jumps to the end of the `tirx.block` that defines `label`. It is not a
    terminator, so that it can stand inside `scf` ops; whatever follows it is
    never run. Its effects are unknown, so nothing is moved across it.

    - (C1) `label` is the argument of a `tirx.block`, with no
      `tirx.device_entry` in between.
  }];
  let arguments = (ins TIRx_LabelType:$label);
  let assemblyFormat = "$label attr-dict";
  let hasVerifier = 1;
}

def TIRx_ExitOp : TIRx_Op<"exit"> {
  let summary = "End this thread";
  let description = [{
    The thread that runs it leaves the kernel. Like `tirx.leave`, it is not a
    terminator.

    ```mlir
    tirx.device_entry {
      %t = tirx.scope_id thread in cta [32]
      %c16 = arith.constant 16 : i32
      %idle = arith.cmpi sge, %t, %c16 : i32
      scf.if %idle {
        tirx.exit
      }
    }
    ```
  }];
  let assemblyFormat = "attr-dict";
}

def TIRx_AssertOp : TIRx_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "Stop with a message unless a condition holds";
  let description = [{
    In a kernel, a failure prints the message with the op's location and ends
    the launch with an error. On the host, `kind` names the class of error to
    raise.

    ```mlir
    tirx.func @check(%ok: i1) {
      tirx.assert %ok, "n must be even" kind "ValueError"
      tirx.return
    }
    ```
  }];
  let arguments = (ins I1:$condition, StrAttr:$message,
                       DefaultValuedStrAttr<StrAttr, "RuntimeError">:$kind);
  let assemblyFormat = "$condition `,` $message (`kind` $kind^)? attr-dict";
  let hasCanonicalizeMethod = 1;
}

def TIRx_YieldOp : TIRx_Op<"yield", [Pure, Terminator,
    ParentOneOf<["IfThenElseOp", "BlockOp", "DeviceEntryOp"]>]> {
  let summary = "End a region";
  let description = [{
    Gives the enclosing op its results. It is implicit where there are none.

    - (C1) The operands have the types of those results.
  }];
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, ValueRange()); }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

#endif // TIRX_DIALECT_TIRX_IR_CONTROLFLOWOPS_TD
