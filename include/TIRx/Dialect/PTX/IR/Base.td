//===- Base.td - The tirx_ptx dialect -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_BASE_TD
#define TIRX_DIALECT_PTX_IR_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def PTX_Dialect : Dialect {
  let name = "tirx_ptx";
  let cppNamespace = "::mlir::tirx::ptx";

  let summary = "PTX instructions as ops";
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::tirx::TIRxDialect",
    "::mlir::vector::VectorDialect"
  ];
  let hasCanonicalizer = 1;
  let useDefaultAttributePrinterParser = 1;
}

def PTX_ModifiersAttr : AttrDef<PTX_Dialect, "Modifiers"> {
  let mnemonic = "modifiers";
  let summary = "The modifiers of an instruction, in PTX order";
  let parameters = (ins ArrayRefParameter<"Modifier">:$values);
  let assemblyFormat = "`<` custom<Modifiers>($values) `>`";
}

#endif // TIRX_DIALECT_PTX_IR_BASE_TD
