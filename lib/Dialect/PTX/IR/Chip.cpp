//===- Chip.cpp - The GPU that code is compiled for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/PTX/IR/Chip.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tirx::ptx;

std::optional<Chip> Chip::parse(StringRef name) {
  Features features = Features::Portable;
  if (name.consume_back("a"))
    features = Features::Specific;
  else if (name.consume_back("f"))
    features = Features::Family;
  unsigned version = 0;
  if (!name.consume_front("sm_") || name.starts_with("0") ||
      name.getAsInteger(10, version))
    return std::nullopt;
  return Chip(version, features);
}

bool Chip::includes(Chip other) const {
  if (version < other.version || features < other.features)
    return false;
  switch (other.features) {
  case Features::Portable:
    return true;
  case Features::Family:
    return version / 10 == other.version / 10;
  case Features::Specific:
    return version == other.version;
  }
  llvm_unreachable("unknown set of features");
}

bool Chip::includesAnyOf(StringRef names) const {
  return llvm::any_of(llvm::split(names, ' '), [&](StringRef name) {
    std::optional<Chip> other = parse(name);
    return other && includes(*other);
  });
}

std::string Chip::str() const {
  static constexpr StringLiteral suffixes[] = {"", "f", "a"};
  return ("sm_" + Twine(version) + suffixes[static_cast<int>(features)]).str();
}
