//===- Interfaces.td - Interfaces of the tirx dialect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_INTERFACES_TD
#define TIRX_DIALECT_TIRX_IR_INTERFACES_TD

include "mlir/IR/OpBase.td"

def TIRx_AnnotatedOpInterface : OpInterface<"AnnotatedOpInterface"> {
  let cppNamespace = "::mlir::tirx";
  let description = [{
    An op that is a call in TIRx, and so may carry an attribute dictionary.
    The dictionary is an inherent attribute named `attrs`: it counts in
    equality, and an op that has one is never folded away.
  }];
  let methods = [
    InterfaceMethod<"Returns the dictionary, or null.",
                    "::mlir::DictionaryAttr", "getAttrsAttr">,
    InterfaceMethod<"Sets the dictionary.", "void", "setAttrsAttr",
                    (ins "::mlir::DictionaryAttr":$attrs)>
  ];
}

#endif // TIRX_DIALECT_TIRX_IR_INTERFACES_TD
