//===- Descriptors.h - The instruction descriptor of tcgen05.mma ----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_DESCRIPTORS_H
#define TIRX_DIALECT_TIRX_IR_DESCRIPTORS_H

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Types.h"

namespace mlir::tirx {

/// The fields of `tirx.instruction_descriptor`.
struct InstructionDescriptor {
  int64_t m = 0, n = 0, k = 0;
  /// `scale` is null unless the product is block-scaled.
  Type a, b, d, scale;
  int64_t ctaGroup = 1;
  bool transposeA = false, transposeB = false, negateA = false, negateB = false;
  bool saturate = false, sparse = false;

  /// The 32 bits, or an error if the ISA has no such product.
  FailureOr<uint32_t>
  encode(function_ref<InFlightDiagnostic()> emitError) const;
};

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_DESCRIPTORS_H
