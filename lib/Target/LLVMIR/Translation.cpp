//===- Translation.cpp - tirx attributes to LLVM IR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Target/LLVMIR/Translation.h"

#include "TIRx/Dialect/PTX/IR/Targets.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Metadata.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::tirx;

static llvm::Metadata *translate(llvm::LLVMContext &context,
                                 Attribute attribute) {
  using llvm::ConstantAsMetadata;
  return llvm::TypeSwitch<Attribute, llvm::Metadata *>(attribute)
      .Case([&](IntegerAttr integer) {
        return ConstantAsMetadata::get(
            llvm::ConstantInt::get(context, integer.getValue()));
      })
      .Case([&](FloatAttr real) {
        return ConstantAsMetadata::get(llvm::ConstantFP::get(
            context, llvm::APFloat(real.getValueAsDouble())));
      })
      .Case([&](UnitAttr) {
        return ConstantAsMetadata::get(llvm::ConstantInt::getTrue(context));
      })
      .Case([&](StringAttr text) { return llvm::MDString::get(context, text); })
      .Case([&](ArrayAttr array) {
        return llvm::MDTuple::get(
            context, llvm::map_to_vector(array, [&](Attribute element) {
              return translate(context, element);
            }));
      })
      .Case([&](DictionaryAttr dictionary) {
        SmallVector<llvm::Metadata *> pairs;
        for (NamedAttribute entry : dictionary)
          pairs.push_back(llvm::MDTuple::get(
              context, {translate(context, entry.getName()),
                        translate(context, entry.getValue())}));
        return llvm::MDTuple::get(context, pairs);
      })
      .Default([&](Attribute other) {
        return llvm::MDString::get(context, llvm::to_string(other));
      });
}

namespace {
struct Translation : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  LogicalResult amendOperation(Operation *op,
                               ArrayRef<llvm::Instruction *> instructions,
                               NamedAttribute attribute,
                               LLVM::ModuleTranslation &) const override {
    TIRxDialect &dialect = getTIRxDialect(op);
    StringAttr name = attribute.getName();
    if (name == dialect.getNeedsAttrHelper().getName())
      return ptx::verifyNeeds(op, cast<ArrayAttr>(attribute.getValue()));
    if (name == dialect.getHidesDictionaryAttrHelper().getName())
      return emitError(cast<LocationAttr>(attribute.getValue()),
                       "the dictionary of this op would be lost; run "
                       "--tirx-restore-dictionaries after the conversion");
    for (llvm::Instruction *instruction : instructions) {
      if (name == dialect.getAttrsAttrHelper().getName())
        instruction->setMetadata(
            name, cast<llvm::MDNode>(translate(instruction->getContext(),
                                               attribute.getValue())));
      auto *call = dyn_cast<llvm::CallBase>(instruction);
      if (call && name == dialect.getConvergentAttrHelper().getName())
        call->setConvergent();
      if (call && name == dialect.getResizesRegistersAttrHelper().getName())
        call->addFnAttr(
            llvm::Attribute::get(call->getContext(), kResizesRegisters));
      if (call && name == dialect.getMemoryAttrHelper().getName()) {
        auto reach = cast<StringAttr>(attribute.getValue());
        if (reach == "none")
          call->setDoesNotAccessMemory();
        else if (reach != "any")
          call->setOnlyAccessesInaccessibleMemory();
        call->setDoesNotThrow();
        call->addFnAttr(llvm::Attribute::WillReturn);
      }
    }
    return success();
  }
};
} // namespace

void tirx::registerTIRxDialectTranslation(DialectRegistry &registry) {
  registry.insert<TIRxDialect>();
  registry.addExtension(+[](MLIRContext *, TIRxDialect *dialect) {
    dialect->addInterfaces<Translation>();
  });
}

LogicalResult tirx::verifyCodeIsInFunctions(Operation *module) {
  for (Operation &op : module->getRegion(0).getOps())
    if (!isa<SymbolOpInterface, ModuleOp, LLVM::GlobalCtorsOp,
             LLVM::GlobalDtorsOp, LLVM::LinkerOptionsOp, LLVM::ModuleFlagsOp,
             LLVM::ConstantOp>(op))
      return emitError(op.getLoc(), "code must be inside a function");
  return success();
}
