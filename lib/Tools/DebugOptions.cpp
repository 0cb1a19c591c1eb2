//===- DebugOptions.cpp - --stats and --debug-only ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "DebugOptions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Debug.h"

using mlir::tirx::DebugOptions;
namespace cl = llvm::cl;

static cl::Option *getStatisticsOption() {
  return cl::getRegisteredOptions().lookup("stats");
}

DebugOptions::DebugOptions(cl::OptionCategory &category) {
  cl::Option *statistics = getStatisticsOption();
  statistics->setDescription("Count what the passes do");
  statistics->setHiddenFlag(cl::NotHidden);
  statistics->addCategory(category);

#ifndef NDEBUG
  if (cl::getRegisteredOptions().contains("debug-only"))
    return;
  debugOnly.emplace("debug-only", cl::CommaSeparated, cl::cat(category),
                    cl::desc("Say why these passes decide as they do"),
                    cl::value_desc("pass"));
  debugOnly->setCallback([this](const std::string &) {
    auto names = llvm::map_to_vector(
        *debugOnly, [](const std::string &name) { return name.c_str(); });
    llvm::DebugFlag = true;
    llvm::setCurrentDebugTypes(names.data(), names.size());
  });
#endif
}

DebugOptions::~DebugOptions() {
  if (!llvm::AreStatisticsEnabled())
    return;
  llvm::PrintStatistics(llvm::errs());
  llvm::ResetStatistics();
  // Or LLVM would go on to say that its own statistics are disabled.
  getStatisticsOption()->reset();
}
