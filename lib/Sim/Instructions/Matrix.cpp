//===- Matrix.cpp - The factors of a matrix product -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Matrix.h"

#include "HostVectors.h"
#include "llvm/ADT/Sequence.h"

using namespace tirxrt::sim;
using Words = Vector<uint32_t>;
using Integers = Vector<int32_t>;
using Floats = Vector<float>;

namespace {
// Each of these decodes the elements that are in the high bits of words.

struct IntegerDecoder {
  LLVM_ATTRIBUTE_ALWAYS_INLINE void operator()(const Words &raw,
                                               Floats &values) const {
    values = __builtin_convertvector(isSigned ? Integers(raw) >> (32 - bits)
                                              : Integers(raw >> (32 - bits)),
                                     Floats);
  }
  unsigned bits;
  bool isSigned;
};

struct SignAndMagnitudeDecoder {
  LLVM_ATTRIBUTE_ALWAYS_INLINE void operator()(const Words &raw,
                                               Floats &values) const {
    Integers magnitude = Integers(raw >> 16 & 0x7FF);
    values = __builtin_convertvector(Integers(raw) < 0 ? -magnitude : magnitude,
                                     Floats);
  }
};

/// bf16 and tf32 are the high bits of an f32.
struct TruncatedFloatDecoder {
  LLVM_ATTRIBUTE_ALWAYS_INLINE void operator()(const Words &raw,
                                               Floats &values) const {
    values = Floats(raw & mask);
  }
  uint32_t mask;
};

struct HalfDecoder {
  LLVM_ATTRIBUTE_ALWAYS_INLINE void operator()(const Words &raw,
                                               Floats &values) const {
    values = __builtin_convertvector(
        Vector<_Float16>(__builtin_convertvector(raw >> 16, Vector<uint16_t>)),
        Floats);
  }
};

class SmallFloatDecoder {
public:
  explicit SmallFloatDecoder(const FloatFormat &format)
      : mantissaBits(format.mantissaBits),
        width(format.exponentBits + format.mantissaBits),
        signMask(uint32_t(format.isSigned) << 31),
        rebias((127 - format.getBias()) << 23),
        least(mantissaBits == 0 ? 0x1p-127F : 0),
        unit(asFloat((128 - format.getBias() - mantissaBits) << 23)) {
    using Specials = FloatFormat::Specials;
    largest = (1 << width) - 1 -
              (format.specials == Specials::IEEE
                   ? 1 << mantissaBits
                   : format.specials == Specials::OneNaN);
  }
  unsigned getBits() const { return width + (signMask != 0); }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void operator()(const Words &raw,
                                               Floats &values) const {
    Integers magnitude = Integers((raw & ~signMask) >> (32 - getBits())),
             normal = (magnitude << (23 - mantissaBits)) + rebias;
    // A full exponent makes an infinity of an empty mantissa, and else a NaN.
    Integers special = normal | 0x7F800000 | (mantissaBits == 0);
    Integers subnormal =
        Integers(__builtin_convertvector(magnitude, Floats) * unit + least);
    Integers bits = magnitude > largest             ? special
                    : magnitude < 1 << mantissaBits ? subnormal
                                                    : normal;
    values = Floats(Words(bits) | (raw & signMask));
  }

private:
  unsigned mantissaBits, width;
  uint32_t signMask;
  int32_t rebias, largest;
  /// The value of the lowest code, and the distance between subnormals.
  float least, unit;
};
} // namespace

template <typename T>
void Encoding::decode(ArrayRef<Slice<uint32_t>> words, Slice<T> *values) const {
  auto run = [&](unsigned bits, auto decoder) {
    runVectorised([=, room = 32 - bits - shift, pitch = pitch] {
      // These copies cannot be changed by the stores, so stay in registers.
      Slice<T> *next = values;
      auto decodeHighBits = decoder;
      unsigned top = room, step = pitch;
      for (const Slice<uint32_t> &slice : words) {
        Words raw;
        memcpy(&raw, &slice, sizeof(raw));
        for (unsigned low = 0; low < 32; low += step) {
          Floats decoded;
          decodeHighBits(raw << (top - low), decoded);
          auto wide = __builtin_convertvector(decoded, Vector<T>);
          memcpy(next++, &wide, sizeof(wide));
        }
      }
    });
  };
  const FloatFormat &format = type.format;
  if (!type.isFloat() && format.mantissaBits != 0)
    return run(type.bits, SignAndMagnitudeDecoder{});
  if (!type.isFloat())
    return run(type.bits, IntegerDecoder{type.bits, type.isSigned()});
  if (format.exponentBits == 8 && format.isSigned)
    return run(type.bits,
               TruncatedFloatDecoder{~0U << (23 - format.mantissaBits)});
  if (type.bits == 16)
    return run(type.bits, HalfDecoder{});
  SmallFloatDecoder decoder(format);
  run(decoder.getBits(), decoder);
}

std::array<uint8_t, 16> tirxrt::sim::unpackToBytes(const uint8_t *packed,
                                                   unsigned bits,
                                                   unsigned shift) {
  std::array<uint8_t, 16> bytes;
  for (unsigned half = 0; half < 2; ++half) {
    uint64_t rest = 0;
    memcpy(&rest, packed + half * bits, bits);
    for (unsigned index = 0; index < 8; ++index, rest >>= bits)
      bytes[8 * half + index] = (rest & llvm::maxUIntN(bits)) << shift;
  }
  return bytes;
}

template <typename T>
void Factor<T>::scale(const Factor &scales, unsigned first, unsigned count) {
  Slice<T> *next = slices.data();
  for (unsigned panel = 0; panel < getNumPanels(); ++panel)
    for (Slice<T> factors : ArrayRef(scales.getPanel(panel) + first, count))
      for (unsigned step = 0; step < depth / count; ++step, ++next)
        for (unsigned row = 0; row < kPanelRows; ++row)
          (*next)[row] *= factors[row];
}

template <typename T>
bool Factor<T>::isModerate() const {
  // The bits of floats are ordered as their magnitudes. Zero wraps around.
  Words least = ~Words{}, greatest{};
  runVectorised([&] {
    Words low = least, high = greatest;
    for (const Slice<T> &slice : slices) {
      Vector<T> wide;
      memcpy(&wide, &slice, sizeof(wide));
      Words size = Words(__builtin_convertvector(wide, Floats)) & INT32_MAX;
      low = size - 1 < low ? size - 1 : low;
      high = size > high ? size : high;
    }
    least = low;
    greatest = high;
  });
  return llvm::all_of(llvm::seq(kPanelRows), [&](unsigned row) {
    return least[row] >= toBits(0x1p-63F) && greatest[row] < toBits(0x1p63F);
  });
}

template void Encoding::decode(ArrayRef<Slice<uint32_t>>, Slice<float> *) const;
template void Encoding::decode(ArrayRef<Slice<uint32_t>>,
                               Slice<double> *) const;
template struct tirxrt::sim::Factor<float>;
template struct tirxrt::sim::Factor<double>;
