//===- OlderGlibc.cpp - What Ubuntu 22.04 lacks ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <random>

/// The linker sends LLVM's calls of `arc4random`, which came with glibc 2.36,
/// here.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" uint32_t __wrap_arc4random() { return std::random_device()(); }
