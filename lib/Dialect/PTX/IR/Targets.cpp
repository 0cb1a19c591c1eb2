//===- Targets.cpp - The GPUs that an op is compiled for ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/Targets.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::tirx;

SmallVector<ptx::Target, 1> ptx::getTargets(Operation *op) {
  auto module = isa<gpu::GPUModuleOp>(op)
                    ? cast<gpu::GPUModuleOp>(op)
                    : op->getParentOfType<gpu::GPUModuleOp>();
  if (!module || !module.getTargetsAttr())
    return {};
  SmallVector<Target, 1> targets;
  for (Attribute attribute : module.getTargetsAttr()) {
    auto nvvm = dyn_cast<NVVM::NVVMTargetAttr>(attribute);
    std::optional<Chip> chip =
        nvvm ? Chip::parse(nvvm.getChip()) : std::nullopt;
    if (!chip)
      continue;
    targets.push_back(
        {*chip, kNewestISAVersion, nvvm.hasFastMath(), nvvm.hasFtz()});
    (void)nvvm.getFeatures().split("+ptx").second.consumeInteger(
        10, targets.back().isaVersion);
  }
  return targets;
}

ArrayAttr ptx::describeNeeds(MLIRContext *context, StringRef opcode,
                             const ResolvedForm &resolved) {
  Builder builder(context);
  SmallVector<Attribute> needs;
  for (const Requirement &requirement : resolved.form->requirements)
    if (requirement.appliesTo(resolved.choices))
      needs.push_back(builder.getDictionaryAttr(
          {{"opcode", builder.getStringAttr(opcode)},
           {"chips", builder.getStringAttr(requirement.chips)},
           {"isa", builder.getI64IntegerAttr(requirement.isaVersion)}}));
  return needs.empty() ? ArrayAttr() : builder.getArrayAttr(needs);
}

LogicalResult ptx::verifyNeeds(Operation *op, ArrayAttr needs) {
  for (const Target &target : getTargets(op))
    for (auto need : needs.getAsRange<DictionaryAttr>())
      if (std::optional<std::string> missing =
              findMissingFeature(need.getAs<StringAttr>("chips"),
                                 need.getAs<IntegerAttr>("isa").getInt(),
                                 target.chip, target.isaVersion))
        return emitError(op->getLoc())
               << "'" << need.getAs<StringAttr>("opcode").getValue()
               << "' needs " << *missing;
  return success();
}
