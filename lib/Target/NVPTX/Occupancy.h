//===- Occupancy.h - How many CTAs fit on an SM -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_NVPTX_OCCUPANCY_H
#define TIRX_LIB_TARGET_NVPTX_OCCUPANCY_H

#include <cstdint>

namespace mlir::tirx {

/// A thread gets its registers in multiples of this.
inline constexpr unsigned kRegisterUnit = 8;

/// For a compute capability such as 90. `registers` are those of a thread, and
/// `sharedBytes` those of a CTA.
unsigned countResidentCTAs(unsigned capability, int64_t threads,
                           unsigned registers, int64_t sharedBytes);

} // namespace mlir::tirx

#endif // TIRX_LIB_TARGET_NVPTX_OCCUPANCY_H
