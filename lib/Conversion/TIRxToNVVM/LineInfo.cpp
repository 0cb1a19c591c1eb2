//===- LineInfo.cpp - Locations to debug scopes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/Passes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace mlir::tirx {
#define GEN_PASS_DEF_ATTACHLINEINFOPASS
#include "TIRx/Conversion/Passes.h.inc"
} // namespace mlir::tirx

using namespace mlir;

/// A callee is visited before its caller.
static FileLineColRange findInnermost(Location loc) {
  return loc->findInstanceOf<FileLineColRange>();
}

/// ptxas has no escape for a quote in a name, and takes a last backslash for
/// one, so these are written as in a URL.
static LLVM::DIFileAttr getFile(MLIRContext *context, FileLineColRange loc) {
  std::string name;
  for (char c : loc ? loc.getFilename().getValue() : "<unknown>")
    name += c == '"' ? "%22" : std::string{c};
  if (StringRef(name).ends_with("\\"))
    name.replace(name.size() - 1, 1, "%5C");
  return LLVM::DIFileAttr::get(context, name, /*directory=*/"");
}

static void attach(LLVM::LLVMFuncOp function, LLVM::DICompileUnitAttr unit) {
  MLIRContext *context = function.getContext();
  FileLineColRange start = findInnermost(function.getLoc());
  unsigned line = start ? start.getStartLine() : 0;
  LLVM::DIFileAttr file = getFile(context, start);
  auto subprogram = LLVM::DISubprogramAttr::get(
      context, DistinctAttr::create(UnitAttr::get(context)), unit, file,
      function.getNameAttr(), function.getNameAttr(), file, line, line,
      LLVM::DISubprogramFlags::Definition | LLVM::DISubprogramFlags::Optimized,
      LLVM::DISubroutineTypeAttr::get(context, {}), {}, {});

  auto resolve = [&](Location loc) -> Location {
    FileLineColRange place = findInnermost(loc);
    if (!place)
      place = start;
    // LLVM wants a line on every call that it may inline.
    if (!place)
      return FileLineColLoc::get(file.getName(), 0, 0);
    Location point = FileLineColLoc::get(
        place.getFilename(), place.getStartLine(), place.getStartColumn());
    if (start && place.getFilename() == start.getFilename())
      return point;
    return FusedLoc::get(
        context, point,
        LLVM::DILexicalBlockFileAttr::get(subprogram, getFile(context, place),
                                          /*discriminator=*/0));
  };
  DenseMap<Location, LocationAttr> resolved;
  function.getBody().walk([&](Operation *op) {
    LocationAttr &loc = resolved[op->getLoc()];
    if (!loc)
      loc = resolve(op->getLoc());
    op->setLoc(loc);
  });
  function->setLoc(
      FusedLoc::get(context, resolve(function.getLoc()), subprogram));
}

namespace {
struct AttachLineInfoPass
    : tirx::impl::AttachLineInfoPassBase<AttachLineInfoPass> {
  void runOnOperation() override {
    MLIRContext *context = &getContext();
    LLVM::DICompileUnitAttr unit;
    for (auto function : getOperation().getOps<LLVM::LLVMFuncOp>()) {
      if (function.isExternal() ||
          function.getLoc()
              ->findInstanceOf<FusedLocWith<LLVM::DISubprogramAttr>>())
        continue;
      if (!unit)
        unit = LLVM::DICompileUnitAttr::get(
            DistinctAttr::create(UnitAttr::get(context)),
            llvm::dwarf::DW_LANG_C,
            getFile(context, findInnermost(function.getLoc())),
            StringAttr::get(context, "tirx-mlir"), /*isOptimized=*/true,
            LLVM::DIEmissionKind::DebugDirectivesOnly);
      attach(function, unit);
    }
  }
};
} // namespace
