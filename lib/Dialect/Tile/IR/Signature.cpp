//===- Signature.cpp - What the record of a tile op lists -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/Tile/IR/Signature.h"

using namespace mlir;
using namespace mlir::tirx::tile;

SmallVector<const ArgumentSpec *, 6> Signature::getPresent(size_t count) const {
  auto present = llvm::to_vector<6>(llvm::make_pointer_range(arguments));
  for (const ArgumentSpec &spec : llvm::reverse(arguments))
    if (spec.isOptional && present.size() > count)
      llvm::erase(present, &spec);
  if (arguments.back().isVariadic && count > present.size())
    present.resize(count, &arguments.back());
  return present;
}

Value Signature::getArgument(ValueRange values, unsigned index) const {
  for (auto [spec, value] : llvm::zip(getPresent(values.size()), values))
    if (spec == &arguments[index])
      return value;
  return {};
}

const OptionSpec *Signature::findOption(StringRef name) const {
  const OptionSpec *found = llvm::find_if(
      options, [&](const OptionSpec &spec) { return spec.name == name; });
  return found == options.end() ? nullptr : found;
}
