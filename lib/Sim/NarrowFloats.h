//===- NarrowFloats.h - Conversions that can be vectorised ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_NARROWFLOATS_H
#define TIRX_LIB_SIM_NARROWFLOATS_H

#include "Numbers.h"

namespace tirxrt::sim {

/// Converts as `FloatFormat` does when it rounds to nearest, but with no calls
/// and no branches.
class NarrowFloat {
public:
  /// Whether `type` has signed floats of at most 16 bits.
  static bool covers(Type type) {
    return type.isFloat() && type.bits <= 16 && type.format.isSigned;
  }

  /// With `saturates`, what would overflow gives the largest finite value.
  explicit NarrowFloat(FloatFormat format, bool saturates = false)
      : mantissaBits(format.mantissaBits),
        signShift(format.exponentBits + format.mantissaBits),
        bias(format.getBias()), largest(format.getLargestFinite()),
        overflow(format.getOverflow(saturates)),
        infinity(format.specials == FloatFormat::Specials::IEEE ? largest + 1
                                                                : 0) {}

  /// The smallest normal number.
  float getSmallest() const { return asFloat((128 - bias) << 23); }

  LLVM_ATTRIBUTE_ALWAYS_INLINE float decode(uint32_t bits) const {
    uint32_t magnitude = bits & ((1 << signShift) - 1),
             wide = (magnitude << (23 - mantissaBits)) + ((127 - bias) << 23);
    // A subnormal is given a leading one, which is then taken off again.
    // When the host rounds down, that makes -0 of zero.
    float subnormal = std::fabs(asFloat(wide + (1 << 23)) - getSmallest());
    wide = magnitude >> mantissaBits == 0 ? llvm::bit_cast<uint32_t>(subnormal)
                                          : wide;
    wide = magnitude <= largest    ? wide
           : magnitude == infinity ? 0x7F800000
                                   : 0x7FC00000;
    return asFloat(wide | bits >> signShift << 31);
  }

  /// `Real` is `float` or `double`.
  template <typename Real>
  LLVM_ATTRIBUTE_ALWAYS_INLINE auto encode(Real value) const {
    using Bits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>;
    using Signed = std::make_signed_t<Bits>;
    constexpr Bits wideMantissaBits = std::numeric_limits<Real>::digits - 1,
                   wideBias = std::numeric_limits<Real>::max_exponent - 1;
    Bits numLost = wideMantissaBits - mantissaBits,
         smallest = (wideBias - bias + 1) << wideMantissaBits,
         wide = llvm::bit_cast<Bits>(std::fabs(value));
    // Just under half a step, and one more if that makes a tie go to even.
    Bits normal = (wide - ((wideBias - bias) << wideMantissaBits) +
                   (Bits(1) << (numLost - 1)) - 1 + (wide >> numLost & 1)) >>
                  numLost;
    // The last place of `anchor` is that of a subnormal, so the sum rounds to
    // it.
    Bits anchor = smallest + (numLost << wideMantissaBits),
         subnormal = llvm::bit_cast<Bits>(std::fabs(value) +
                                          llvm::bit_cast<Real>(anchor)) -
                     anchor;
    Bits magnitude = std::min<Signed>(
             Signed(wide) < Signed(smallest) ? subnormal : normal, overflow),
         sign = llvm::bit_cast<Bits>(value) >> (8 * sizeof(Bits) - 1)
                                                   << signShift;
    return std::isnan(value) ? (Bits(1) << signShift) - 1 : sign | magnitude;
  }

private:
  uint32_t mantissaBits, signShift, bias;
  /// Encodings without their sign. If there is no infinity, that one is zero.
  uint32_t largest, overflow, infinity;
};

/// The same for the two formats that have arithmetic, with less to compute.
struct Half {
  static LLVM_ATTRIBUTE_ALWAYS_INLINE float decode(uint32_t bits) {
    return NarrowFloat({5, 10}).decode(bits);
  }
  template <typename Real>
  static LLVM_ATTRIBUTE_ALWAYS_INLINE uint32_t encode(Real value) {
    return NarrowFloat({5, 10}).encode(value);
  }
};
struct BFloat16 {
  static float decode(uint32_t bits) { return asFloat(bits << 16); }
  static uint32_t encode(float value) {
    auto bits = llvm::bit_cast<uint32_t>(value);
    return std::isnan(value) ? INT16_MAX
                             : (bits + INT16_MAX + (bits >> 16 & 1)) >> 16;
  }
  static LLVM_ATTRIBUTE_ALWAYS_INLINE uint32_t encode(double value) {
    return NarrowFloat({8, 7}).encode(value);
  }
};

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_NARROWFLOATS_H
