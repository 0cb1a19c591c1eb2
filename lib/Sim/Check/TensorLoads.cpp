//===- TensorLoads.cpp - When a tcgen05.ld has ended ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TensorLoads.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

void TensorLoads::use(const Instruction &instruction, const Operands &operands,
                      Time now) {
  // A `mov` is no use, as ptxas only renames the register.
  Deed *moved = nullptr;
  for (Register source :
       llvm::concat<const Register>(operands.values, operands.controls)) {
    Deed *load = loadOf.lookup(source.slot);
    if (!load || load == moved)
      continue;
    if (!moved && instruction.opcode.starts_with("mov.")) {
      moved = load;
      continue;
    }
    load->doneAt = now;
    for (auto entry = loadOf.begin(); entry != loadOf.end(); ++entry)
      if (entry->second == load)
        loadOf.erase(entry);
    llvm::erase(pending, load);
  }
  for (Register result : operands.results) {
    if (moved)
      loadOf[result.slot] = moved;
    else
      loadOf.erase(result.slot);
  }
}
