//===- tirx-opt.cpp - Run passes on MLIR with TIRx in it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Tools/Mains.h"
#include "llvm/Support/InitLLVM.h"

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  return mlir::tirx::optMain(argc, argv);
}
