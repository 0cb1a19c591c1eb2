//===- Interfaces.td - Interfaces of tirx_ptx -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_INTERFACES_TD
#define TIRX_DIALECT_PTX_IR_INTERFACES_TD

include "mlir/IR/OpBase.td"

def PTX_InstructionOpInterface : OpInterface<"InstructionOpInterface"> {
  let cppNamespace = "::mlir::tirx::ptx";
  let description = [{
    An op that is one PTX instruction. All have the same structure, and differ
    in the forms that their records allow.
  }];
  let methods = [
    StaticInterfaceMethod<"Returns the records of this instruction.",
      "const ::mlir::tirx::ptx::Instruction &", "getInstruction">,
    InterfaceMethod<"Returns the modifiers.",
      "::mlir::tirx::ptx::ModifiersAttr", "getModifiersAttr">,
    InterfaceMethod<"Returns what the instruction reads, in PTX order.",
      "::mlir::OperandRange", "getInputs">,
    InterfaceMethod<"Returns the predicate that it runs under, or null.",
      "::mlir::Value", "getGuard">,
    InterfaceMethod<"Returns the results' values when the guard is false.",
      "::mlir::OperandRange", "getPreserved">,
    InterfaceMethod<"Returns the source lanes that are `_`, or null.",
      "::mlir::DenseI32ArrayAttr", "getSinksAttr">
  ];
}

#endif // TIRX_DIALECT_PTX_IR_INTERFACES_TD
