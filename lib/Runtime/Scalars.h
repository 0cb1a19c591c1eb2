//===- Scalars.h - Numbers to and from TVM-FFI ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_RUNTIME_SCALARS_H
#define TIRX_LIB_RUNTIME_SCALARS_H

#include <cstdint>
#include <tvm/ffi/c_api.h>

namespace tirxrt {

/// A scalar argument.
struct Number {
  enum class Kind : uint8_t { None, Integer, LargeUnsigned, Huge, Float } kind;
  /// For an `Integer`, or the bits of a `LargeUnsigned`, which is from 2^63.
  int64_t integer;
  long double real;
};

[[gnu::cold]] Number readOtherNumber(const TVMFFIAny &argument);

inline Number readNumber(const TVMFFIAny &argument) {
  if (argument.type_index == kTVMFFIInt || argument.type_index == kTVMFFIBool)
    return {Number::Kind::Integer, argument.v_int64,
            static_cast<long double>(argument.v_int64)};
  if (argument.type_index == kTVMFFIFloat)
    return {Number::Kind::Float, 0, argument.v_float64};
  return readOtherNumber(argument);
}

/// A double that rounds to any narrower float as `value` does.
double roundToOdd(long double value);

/// The bits of the nearest 16-bit float, ties going to even.
int64_t roundToHalf(double value, int mantissaBits);

} // namespace tirxrt

#endif // TIRX_LIB_RUNTIME_SCALARS_H
