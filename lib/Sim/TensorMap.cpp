//===- TensorMap.cpp - The simulator's tensor maps ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TensorMap.h"

#include "Numbers.h"
#include "llvm/ADT/APInt.h"

using namespace tirxrt::sim;
using tirxrt::cuda::TensorMapType;

/// The last 32 bits of an encoding.
static constexpr uint64_t kMagic = 0x4D41504D;
static constexpr uint64_t kStrideLimit = uint64_t(1) << 40;

/// Runs `body(field, position, bits)`.
template <typename Map, typename Body>
static void forEachField(Map &map, Body body) {
  unsigned position = 0;
  auto visit = [&](auto &field, unsigned bits) {
    body(field, std::exchange(position, position + bits), bits);
  };
  visit(map.address, 64);
  for (unsigned axis = 0; axis < TensorMap::kMaxRank; ++axis) {
    visit(map.sizes[axis], 33);
    visit(map.box[axis], 9);
    visit(map.elementStrides[axis], 4);
  }
  for (auto &stride : map.strides)
    visit(stride, 41);
  visit(map.type, 5);
  for (auto *field :
       {&map.rank, &map.interleave, &map.swizzle, &map.fillsWithNaN})
    visit(*field, 3);
}

TensorMap::Encoding TensorMap::encode() const {
  Encoding encoding{};
  encoding.back() = kMagic << 32;
  llvm::APInt all(sizeof(Encoding) * 8, encoding);
  forEachField(*this, [&](uint64_t field, unsigned position, unsigned bits) {
    all.insertBits(std::min(field, llvm::maxUIntN(bits)), position, bits);
  });
  std::copy_n(all.getRawData(), encoding.size(), encoding.begin());
  return encoding;
}

std::optional<TensorMap> TensorMap::decode(const Encoding &encoding) {
  if (encoding.back() >> 32 != kMagic)
    return std::nullopt;
  llvm::APInt all(sizeof(Encoding) * 8, encoding);
  TensorMap map{};
  forEachField(map, [&](auto &field, unsigned position, unsigned bits) {
    field = all.extractBitsAsZExtValue(bits, position);
  });
  return map;
}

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
             "at least one";
    if (elementStrides[axis] == 0)
      return "the stride between the elements of a box must be at least one";
    if (axis != 0 && strides[axis - 1] >= kStrideLimit)
      return "a stride must be less than 2^40 bytes";
    if ((axis == 0 ? address : strides[axis - 1]) % alignment != 0)
      return "the address and the strides must be multiples of 16 bytes, or "
             "for padded elements of 32";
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
