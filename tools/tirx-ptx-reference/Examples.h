//===- Examples.h - Uses of each form of an instruction -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_TOOLS_TIRX_PTX_REFERENCE_EXAMPLES_H
#define TIRX_TOOLS_TIRX_PTX_REFERENCE_EXAMPLES_H

#include "TIRx/Dialect/PTX/IR/Forms.h"

#include <random>

namespace mlir::tirx::ptx {

/// The legal resolved form with the fewest modifiers, and then the earliest.
ResolvedForm getPlainestChoices(const Form &form);

/// A legal resolved form, if one turns up soon.
std::optional<ResolvedForm> drawChoices(const Form &form,
                                        std::minstd_rand &random);

/// One op, as text.
struct Example {
  Example(const Instruction &instruction, const ResolvedForm &resolved);

  struct Input {
    std::string name, type;
    std::optional<int64_t> constant;
  };
  SmallVector<Input, 0> inputs;
  SmallVector<std::string> resultTypes;
  /// The op, whose results are `%out#0` and so on.
  std::string text;
};

} // namespace mlir::tirx::ptx

#endif // TIRX_TOOLS_TIRX_PTX_REFERENCE_EXAMPLES_H
