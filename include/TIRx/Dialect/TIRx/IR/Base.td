//===- Base.td - The tirx dialect -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_BASE_TD
#define TIRX_DIALECT_TIRX_IR_BASE_TD

include "mlir/IR/OpBase.td"

def TIRx_Dialect : Dialect {
  let name = "tirx";
  let cppNamespace = "::mlir::tirx";
  let summary = "The core of the TIRx kernel language";
  let description = [{
    What is particular to TIRx: tensors and pointers with storage scopes,
    layouts, functions, kernels and their scope ids, calls, early exits, and
    floats narrower than 16 bits. All other arithmetic and control flow is
    `arith`, `math`, `vector` and `scf`.

    Values are signless and the op carries the sign. Only the element type of
    a tensor or pointer says `ui32`; a load from it gives `i32`.

    The dialect gives meaning to these attributes on other ops:

    | Attribute | On | Meaning |
    |---|---|---|
    | `tirx.unroll` | `scf.for` | Expand the loop. Its trip count must be constant |
    | `tirx.vectorize` | `scf.for` | Run the trips as vector lanes. The trip count must be constant |
    | `tirx.parallel` | `scf.for` | The trips are independent. On a GPU it is a plain loop |
    | `tirx.bind = #gpu.thread<x>` or `#gpu.block<x>` | `scf.for` | One trip for each thread or CTA along that axis |
    | `tirx.unroll_hint = N` | `scf.for`, `scf.while` | Ask the back end to unroll by `N`; 1 keeps the loop rolled, and no value asks for a full unroll |
    | `tirx.unsigned` | integer function argument or result | The caller passes or gets an unsigned integer |
    | `tirx.fast_math`, `tirx.ftz` | `builtin.module` | The float mode that the kernels were written for |
    | `tirx.register_usage_level = N` | `builtin.module` | ptxas's `--register-usage-level`, from 0 to 10 |
    | `tirx.attrs = {...}` | any op | The dictionary of the call that this op was lowered from |
    | `tirx.convergent` | `llvm.inline_asm` | The threads of a warp or CTA run it together |
    | `tirx.memory = "none"` or `"inaccessible"` | `llvm.inline_asm` | It touches no memory, or none that the program can address |

    The last three reach LLVM IR through
    `registerTIRxDialectTranslation`.
  }];

  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::scf::SCFDialect"
  ];
  let discardableAttrs = (ins
    "::mlir::UnitAttr":$unroll,
    "::mlir::UnitAttr":$vectorize,
    "::mlir::UnitAttr":$parallel,
    "::mlir::Attribute":$bind,
    "::mlir::Attribute":$unroll_hint,
    "::mlir::UnitAttr":$fast_math,
    "::mlir::UnitAttr":$ftz,
    "::mlir::IntegerAttr":$register_usage_level,
    "::mlir::DictionaryAttr":$attrs,
    "::mlir::UnitAttr":$convergent,
    "::mlir::StringAttr":$memory
  );
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;

  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral kUnsignedAttrName = "tirx.unsigned";

  private:
    void registerAttributes();
    void registerTypes();

  public:
  }];
}

class TIRx_Op<string mnemonic, list<Trait> traits = []>
    : Op<TIRx_Dialect, mnemonic, traits>;

#endif // TIRX_DIALECT_TIRX_IR_BASE_TD
