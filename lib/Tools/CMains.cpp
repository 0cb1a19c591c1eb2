//===- CMains.cpp - The tools' mains, for C -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx-c/Compiler.h"
#include "TIRx/Tools/Mains.h"

int tirxCompileMain(int argc, char **argv) {
  return mlir::tirx::compileMain(argc, argv);
}

int tirxOptMain(int argc, char **argv) {
  return mlir::tirx::optMain(argc, argv);
}
