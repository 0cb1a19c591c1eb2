//===- variant.cpp - Lower tiles with a variant from outside --------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The tool of variant.mlir. Its one variant uses the parts of `tile::Lowering`
// that only other compilers need: options that no record declares, modifiers
// given as text, and intrinsics by name.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Compiler.h"
#include "TIRx/Conversion/TileToTIRx/TileToTIRx.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;
using namespace mlir::tirx;

static LogicalResult lowerByOptions(tile::Lowering &l) {
  l.issue<ptx::FenceOp>(l.getText("fence", "sc.cta"), {});
  l.call(l.getText("intrinsic", "cuda.nano_sleep"), l.getOptionList("pause"));
  return success();
}

namespace {
struct LowerByOptionsPass
    : PassWrapper<LowerByOptionsPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerByOptionsPass)

  StringRef getArgument() const override { return "lower-by-options"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<math::MathDialect, ptx::PTXDialect>();
  }

  void runOnOperation() override {
    tile::Variants variants{{"mine", "copy", /*priority=*/5, lowerByOptions}};
    if (failed(tile::lowerTiles(getOperation(), "sm_90a", variants)))
      signalPassFailure();
  }
};
} // namespace

int main(int argc, char **argv) {
  PassRegistration<LowerByOptionsPass>();
  DialectRegistry registry;
  registerCompilerDialects(registry);
  return asMainReturnCode(MlirOptMain(argc, argv, "", registry));
}
