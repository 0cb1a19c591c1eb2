//===- Numbers.h - PTX's types, and floats of every width -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_NUMBERS_H
#define TIRX_LIB_SIM_NUMBERS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/bit.h"

#include <cmath>
#include <optional>

namespace tirxrt::sim {

enum class Rounding : uint8_t { Nearest, Zero, Down, Up, NearestAway };

struct FloatFormat {
  /// Which of the largest encodings are not finite.
  enum class Specials : uint8_t { IEEE, OneNaN, None };
  uint8_t exponentBits = 0, mantissaBits = 0;
  Specials specials = Specials::IEEE;
  bool isSigned = true;

  double decode(uint64_t bits) const;
  /// With `saturates`, what would overflow gives the largest finite value.
  uint64_t encode(double value, Rounding rounding = Rounding::Nearest,
                  bool saturates = false) const;
  /// Adds `random`, a fraction of the last place, and cuts off what lies below
  /// that place. The result may be too large for the format.
  double roundStochastically(double value, double random) const;
  bool isSubnormal(double value) const {
    return std::fabs(value) < std::ldexp(1, 1 - getBias());
  }
  int getBias() const { return (1 << (exponentBits - 1)) - 1; }
  /// The encodings of the largest finite value, and of one that is too large.
  uint64_t getLargestFinite() const {
    uint64_t ones = (uint64_t(1) << (exponentBits + mantissaBits)) - 1;
    return specials == Specials::IEEE ? ones - (uint64_t(1) << mantissaBits)
                                      : ones - (specials == Specials::OneNaN);
  }
  uint64_t getOverflow(bool saturates) const {
    return getLargestFinite() + (!saturates && specials != Specials::None);
  }
};

struct Type {
  /// `Fixed` is `s2f6`, a signed count of 64ths.
  enum class Kind : uint8_t {
    Bits,
    Signed,
    Unsigned,
    Float,
    Fixed
  } kind = Kind::Bits;
  /// The bits that each lane takes in a register.
  uint8_t bits = 32, lanes = 1;
  FloatFormat format;

  static std::optional<Type> parse(llvm::StringRef name);
  static Type get(llvm::StringRef name) { return *parse(name); }

  bool isFloat() const { return kind == Kind::Float; }
  bool isFixed() const { return kind == Kind::Fixed; }
  bool isInteger() const { return !isFloat() && !isFixed(); }
  bool isSigned() const { return kind == Kind::Signed; }
  bool isF32() const {
    return isFloat() && bits == 32 && format.mantissaBits == 23;
  }
  bool isBF16() const {
    return isFloat() && bits == 16 && format.exponentBits == 8;
  }
  bool isF64() const { return isFloat() && bits == 64; }
  unsigned getWidth() const { return bits * lanes; }
  uint64_t getMask() const {
    return ~uint64_t(0) >> (bits >= 64 ? 0 : 64 - bits);
  }

  /// The low lane of a register, extended to 64 bits.
  uint64_t extend(uint64_t raw) const { return getOrder(raw) - getOrder(0); }
  /// The low lane, as a number that compares without a sign.
  uint64_t getOrder(uint64_t raw) const {
    return (raw & getMask()) ^ uint64_t(isSigned()) << (bits - 1);
  }
  /// The value of the low lane, and its inverse. `tf32` sits high in its
  /// register.
  double toDouble(uint64_t raw) const;
  uint64_t fromDouble(double value, Rounding rounding = Rounding::Nearest,
                      bool saturates = false) const;
};

/// What TMA fills in beyond a tensor's edge, and `fma.oob` looks for. The bits
/// are a guess.
inline constexpr uint16_t kOutOfBoundsNaN = 0x7FF7;

inline float asFloat(uint64_t raw) {
  return llvm::bit_cast<float>(static_cast<uint32_t>(raw));
}
inline double asDouble(uint64_t raw) { return llvm::bit_cast<double>(raw); }
/// A GPU has one f32 NaN.
inline uint64_t toBits(float value) {
  return std::isnan(value) ? 0x7FFFFFFF : llvm::bit_cast<uint32_t>(value);
}
inline uint64_t toBits(double value) { return llvm::bit_cast<uint64_t>(value); }

inline constexpr float kSmallestNormal = 0x1p-126F;

/// Gives a zero of the same sign for a magnitude below `limit`.
inline float flush(float value, float limit = kSmallestNormal) {
  return std::fabs(value) < limit ? std::copysign(0.0F, value) : value;
}

/// `.sat`, which also takes NaN to zero.
template <typename Real>
Real clampToUnit(Real value) {
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

/// Rounds to an integer, or leaves an infinity or NaN.
double roundToInteger(double value, Rounding rounding);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_NUMBERS_H
