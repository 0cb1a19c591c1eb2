//===- TensorMap.cpp - The simulator's tensor maps ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TensorMap.h"

#include "Numbers.h"

using namespace tirxrt::sim;
using tirxrt::cuda::TensorMapType;

llvm::StringRef TensorMap::getTypeName() const {
  static constexpr llvm::StringLiteral names[] = {
      "u8",  "u16",  "u32", "s32",  "u64",  "s64", "f16", "f32",
      "f64", "bf16", "f32", "tf32", "tf32", "b4",  "b4",  "b6"};
  return names[type % std::size(names)];
}

unsigned TensorMap::getElementBits() const {
  return Type::get(getTypeName()).bits;
}

unsigned TensorMap::getRowBytes() const {
  return type >= uint8_t(TensorMapType::Padded4Bit)
             ? box[0]
             : box[0] * getElementBits() / 8;
}

const char *TensorMap::findProblem() const {
  bool isPadded = type >= uint8_t(TensorMapType::Padded4Bit);
  if (type > uint8_t(TensorMapType::Padded6Bit))
    return "the element type is unknown";
  if (interleave != 0 || swizzle > 4)
    return "the simulator has no interleaved layouts, and no swizzle with "
           "flips or 64-byte atoms";
  if (getRowBytes() % 16 != 0)
    return "a row of the box must be a multiple of 16 bytes";
  if (swizzle != 0 && getRowBytes() > getSwizzleSpan())
    return "a row of the box must be no longer than the swizzle";
  if (isPadded && (box[0] != 128 || sizes[0] % 128 != 0 || address % 32 != 0))
    return "padded elements need a box of 128, a size that is a multiple of "
           "that, and data aligned to 32 bytes";
  if (fillsWithNaN && !Type::get(getTypeName()).isFloat())
    return "only floats can be filled with NaN";
  return nullptr;
}
