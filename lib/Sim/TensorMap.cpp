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
  static constexpr uint8_t bits[] = {8,  16, 32, 32, 64, 64, 16, 32,
                                     64, 16, 32, 32, 32, 4,  4,  6};
  return bits[type % std::size(bits)];
}

unsigned TensorMap::getRowBytes() const {
  return isPadded() ? box[0] : box[0] * getElementBits() / 8;
}

const char *TensorMap::findProblem() const {
  if (type > uint8_t(TensorMapType::Padded6Bit))
    return "the element type is unknown";
  if (swizzle > kAtoms64)
    return "the swizzle is unknown";
  if (interleave != 0)
    return "the simulator does not have interleaved layouts";
  if (isPadded() && swizzle == kAtoms32Flipped)
    return "padded elements cannot have a swizzle with flips";
  if (getRowBytes() % 16 != 0 || (box[0] != 0 && getRowBytes() == 0))
    return "a row of the box must be a multiple of 16 bytes";
  if (swizzle != 0 && getRowBytes() > getSwizzleSpan())
    return "a row of the box must be no longer than the swizzle";
  unsigned alignment = isPadded() ? 32 : 16;
  for (unsigned axis = 0; axis < std::min<unsigned>(rank, kMaxRank); ++axis) {
    if (box[axis] < 1 || box[axis] > 256 || sizes[axis] == 0)
      return "a box has 1 to 256 elements along each dimension, and a tensor "
             "at "
             "least one";
    if (elementStrides[axis] == 0)
      return "the stride between the elements of a box must be at least one";
    if ((axis == 0 ? address : strides[axis - 1]) % alignment != 0)
      return "the address and the strides must be multiples of 16 bytes, or "
             "for "
             "padded elements of 32";
  }
  if (isPadded() && (box[0] != 128 || sizes[0] % 128 != 0 ||
                     (swizzle != 0 && getSwizzleSpan() != 128)))
    return "padded elements need a box of 128, a size that is a multiple of "
           "that, and no swizzle narrower than 128 bytes";
  if (type == uint8_t(TensorMapType::Dense4Bit) && sizes[0] % 2 != 0)
    return "a row of 4-bit elements must fill whole bytes";
  if (fillsWithNaN && !Type::get(getTypeName()).isFloat())
    return "only floats can be filled with NaN";
  return nullptr;
}
