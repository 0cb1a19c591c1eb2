//===- linalg-compiler.cpp - From linalg to TIRx --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Reads functions of linalg ops on static memrefs, and prints TIRx in which
// each of those ops is a kernel with a CTA for each row of its result.
//
//===----------------------------------------------------------------------===//

#include "PlainGemm.h"

#include "TIRx/Dialect/TIRx/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using tirx::ExecScope;

static constexpr int64_t kThreads = 32;

static StringRef getTileOp(linalg::LinalgOp op) {
  return llvm::TypeSwitch<Operation *, StringRef>(op)
      .Case([](linalg::AddOp) { return "add"; })
      .Case([](linalg::ExpOp) { return "exp"; })
      .Case([](linalg::FillOp) { return "fill"; })
      .Case([](linalg::MulOp) { return "mul"; })
      .Case([](linalg::MatmulOp product) {
        return product.hasUserDefinedMaps() ? "" : "gemm";
      })
      .Default(StringRef());
}

static LogicalResult buildKernel(OpBuilder &builder, linalg::LinalgOp op,
                                 const IRMapping &values) {
  StringRef name = getTileOp(op);
  if (name.empty())
    return op.emitOpError("is not supported");
  auto entry = tirx::DeviceEntryOp::create(builder, op.getLoc());
  auto b =
      ImplicitLocOpBuilder::atBlockBegin(op.getLoc(), &entry.getBody().front());
  auto declareId = [&](ExecScope child, ExecScope parent, int64_t count) {
    return tirx::ScopeIdOp::create(b, b.getI32Type(), child, parent,
                                   OpFoldResult(b.getIndexAttr(count)))
        .getResult(0);
  };
  Value result = op.getDpsInits().front();
  Value row = declareId(ExecScope::CTA, ExecScope::Kernel,
                        cast<MemRefType>(result.getType()).getDimSize(0));
  declareId(ExecScope::Thread, ExecScope::CTA, kThreads);

  auto getRow = [&](Value operand) -> Value {
    auto type = dyn_cast<MemRefType>(operand.getType());
    if (!type)
      return values.lookup(operand);
    auto constant = [&](int64_t number) -> Value {
      return arith::ConstantIntOp::create(b, number, 32);
    };
    return tirx::RegionOp::create(
        b, values.lookup(operand), ValueRange{row, constant(0)},
        ValueRange{constant(1), constant(type.getDimSize(1))});
  };
  SmallVector<Value> inputs = op.getDpsInputs(), arguments{getRow(result)};
  if (name == "gemm")
    arguments.append(
        {getRow(inputs[0]), values.lookup(inputs[1]), arguments[0]});
  else
    llvm::append_range(arguments, llvm::map_range(inputs, getRow));
  tirx::tile::createTileOp(b, op.getLoc(), name, ExecScope::CTA, arguments);
  return success();
}

static LogicalResult convertFunction(func::FuncOp source) {
  SmallVector<Type> tensors;
  for (Type type : source.getArgumentTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref || !memref.hasStaticShape() || memref.getRank() != 2 ||
        !memref.getLayout().isIdentity() || !memref.getElementType().isF32())
      return source.emitError("expected only static matrices of f32");
    tensors.push_back(tirx::TensorType::get(memref.getShape(),
                                            memref.getElementType(),
                                            tirx::StorageScope::Global));
  }
  OpBuilder builder(source);
  auto target = tirx::FuncOp::create(builder, source.getLoc(), source.getName(),
                                     builder.getFunctionType(tensors, {}));
  builder.setInsertionPointToStart(target.addEntryBlock());
  IRMapping values;
  values.map(source.getArguments(), target.getArguments());
  for (Operation &op : source.getOps()) {
    if (isa<arith::ConstantOp>(op))
      builder.clone(op, values);
    else if (isa<func::ReturnOp>(op))
      tirx::ReturnOp::create(builder, op.getLoc());
    else if (!isa<linalg::LinalgOp>(op))
      return op.emitOpError("is not supported");
    else if (failed(buildKernel(builder, cast<linalg::LinalgOp>(op), values)))
      return failure();
  }
  source.erase();
  return success();
}

static LogicalResult compile(ModuleOp module, StringRef chip) {
  for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
    if (failed(convertFunction(function)))
      return failure();
  PassManager passes(module.getContext());
  passes.addPass(tirx::createInferLaunchPass());
  if (failed(passes.run(module)))
    return failure();

  // Ours is tried after the built-in one, which is for tensor cores.
  tirx::tile::Variants variants;
  tirx::tile::populateVariants(variants);
  variants.push_back({"plain", "gemm", /*priority=*/5, lowerPlainGemm});
  return tirx::tile::lowerTiles(module, chip, variants, /*explain=*/true);
}

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: linalg-compiler FILE.mlir sm_80\n";
    return EXIT_FAILURE;
  }
  MLIRContext context;
  context.loadDialect<func::FuncDialect, linalg::LinalgDialect,
                      tirx::tile::TileDialect>();
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  OwningOpRef<ModuleOp> module =
      parseSourceFile<ModuleOp>(argv[1], sources, &context);
  if (!module || failed(compile(*module, argv[2])))
    return EXIT_FAILURE;
  module->print(llvm::outs(), OpPrintingFlags().enableDebugInfo());
  return EXIT_SUCCESS;
}
