//===- Operands.cpp - What an instruction does with its registers ---------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Decoder.h"

using namespace tirxrt::sim;

static bool startsWithAny(StringRef opcode, ArrayRef<StringRef> prefixes) {
  return llvm::any_of(
      prefixes, [&](StringRef prefix) { return opcode.starts_with(prefix); });
}

/// How many operands, from the first, are results unless they are addresses.
static size_t countResults(StringRef opcode) {
  if (opcode.starts_with("bar"))
    return opcode.contains(".red");
  if (startsWithAny(opcode, {"mbarrier.test_wait", "mbarrier.try_wait",
                             "spcompress", "tcgen05.ld.red"}))
    return 2;
  return !startsWithAny(opcode, {"brx", "nanosleep", "tcgen05.dealloc"});
}

/// Whether the operands say what is to happen, and are not data.
static bool isSteered(StringRef opcode) {
  return !opcode.starts_with("tcgen05.st") &&
         startsWithAny(opcode, {"bar", "brx", "clusterlaunchcontrol.try", "cp.",
                                "mbarrier", "multimem.cp", "nanosleep",
                                "st.bulk", "tcgen05", "tensormap"});
}

Operands Decoder::sortOperands() const {
  Operands sorted;
  auto add = [&](const Operand &operand, auto &list, auto recurse) -> void {
    for (const Operand &part : operand.parts)
      recurse(part, list, recurse);
    const auto *found = named.find(&operand);
    if (found == named.end())
      return;
    list.push_back(found->second);
    if (getBits(found->second) > 64)
      list.push_back(found->second.high());
  };
  StringRef opcode = statement.opcode;
  bool isProduct = opcode.starts_with("wgmma"), steers = isSteered(opcode);
  for (auto [index, operand] : llvm::enumerate(statement.operands)) {
    bool isAddress = operand.kind == Operand::Kind::Address,
         isResult = index < countResults(opcode) && !isAddress;
    if (isResult)
      add(operand, sorted.results, add);
    if (isProduct ? operand.kind == Operand::Kind::List
                  : !isResult && !isAddress && !steers)
      add(operand, sorted.values, add);
    else if (!isResult)
      add(operand, sorted.controls, add);
  }
  return sorted;
}
