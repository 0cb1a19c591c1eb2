//===- Trials.h - Find what depends on undefined bits ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Nothing here knows what an instruction computes. It is run again with other
// values in the undefined bits, and the bits that then differ are undefined
// too. So `garbage & 0xFF` has eight such bits, a select that passes it over
// has none, and a row of garbage in A spoils one row of a product.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_TRIALS_H
#define TIRX_LIB_SIM_CHECK_TRIALS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace tirxrt::sim::check {

/// Bytes that an action reads or writes.
struct Region {
  uint8_t *data;
  /// For each byte, its undefined bits.
  uint8_t *undefined;
  size_t size;
  bool isOutput;
  /// What they were before the action really ran, where that matters.
  const uint8_t *before = nullptr;
};

/// Sets `undefined` in the outputs, and leaves all data as it was. `action` has
/// already run once. Each of `patterns` is a byte to try.
void runTrials(llvm::ArrayRef<Region> regions, llvm::ArrayRef<uint8_t> patterns,
               llvm::function_ref<void()> action);

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_TRIALS_H
