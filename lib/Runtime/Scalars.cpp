//===- Scalars.cpp - Numbers to and from TVM-FFI --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Scalars.h"

#include "Call.h"

#include <cmath>
#include <cstring>

using namespace tirxrt;

static Number readBigInteger(const TVMFFIAny &argument) {
  auto *getContent = TIRX_FIND_IN_FFI(TVMFFIBigIntGetContentByteArray);
  if (!getContent)
    return {};
  TVMFFIByteArray content = getContent(&argument);
  const auto *words = reinterpret_cast<const int64_t *>(content.data);
  size_t count = content.size / sizeof(int64_t);
  long double real = words[count - 1];
  for (size_t index = count - 1; index-- > 0;)
    real = ldexpl(real, 64) + static_cast<uint64_t>(words[index]);
  return {count == 2 && words[1] == 0 ? Number::Kind::LargeUnsigned
                                      : Number::Kind::Huge,
          words[0], real};
}

/// TVM-FFI does not know NumPy's bool or its narrow floats, but the Python
/// package does, if it has been imported.
static Number readPythonObject(TVMFFIAny argument) {
  constexpr char name[] = "tirx_mlir.as_number";
  auto *getGlobal = TIRX_FIND_IN_FFI(TVMFFIFunctionGetGlobal);
  TVMFFIByteArray key{name, strlen(name)};
  TVMFFIObjectHandle function = nullptr;
  if (!getGlobal || getGlobal(&key, &function) != 0 || !function)
    return {};
  TVMFFIAny result{};
  int status =
      TIRX_FIND_IN_FFI(TVMFFIFunctionCall)(function, &argument, 1, &result);
  TIRX_FIND_IN_FFI(TVMFFIObjectDecRef)(function);
  return status == 0 ? readNumber(result) : Number();
}

Number tirxrt::readOtherNumber(const TVMFFIAny &argument) {
  if (argument.type_index == kTVMFFIBigInt)
    return readBigInteger(argument);
  return argument.type_index == kTVMFFIOpaquePyObject
             ? readPythonObject(argument)
             : Number();
}

double tirxrt::roundToOdd(long double value) {
  auto nearest = static_cast<double>(value);
  uint64_t bits = 0;
  memcpy(&bits, &nearest, sizeof(bits));
  if (nearest == value || bits % 2 == 1 || !std::isfinite(nearest))
    return nearest;
  return nextafter(nearest, value > nearest ? INFINITY : -INFINITY);
}

int64_t tirxrt::roundToHalf(double value, int mantissaBits) {
  int bias = (1 << (14 - mantissaBits)) - 1;
  int64_t infinity = int64_t(2 * bias + 1) << mantissaBits,
          sign = std::signbit(value) ? 0x8000 : 0;
  if (!std::isfinite(value))
    return sign | (std::isnan(value) ? 0x7FFF : infinity);
  int exponent =
      value == 0 || ilogb(value) < 1 - bias ? 1 - bias : ilogb(value);
  // The leading bit of the significand, if it has one, counts as an exponent.
  int64_t bits = (int64_t(exponent + bias - 1) << mantissaBits) +
                 llrint(ldexp(fabs(value), mantissaBits - exponent));
  return sign | (bits < infinity ? bits : infinity);
}

bool tirxrt::tirxReturnUnsigned(Call *call, const char *where, void *result,
                                uint64_t value) {
  auto *any = static_cast<TVMFFIAny *>(result);
  if (value <= INT64_MAX) {
    *any = {};
    any->type_index = kTVMFFIInt;
    any->v_int64 = static_cast<int64_t>(value);
    return false;
  }
  uint64_t words[] = {value, 0};
  TVMFFIByteArray content{reinterpret_cast<const char *>(words), sizeof(words)};
  auto *create = TIRX_FIND_IN_FFI(TVMFFIBigIntFromByteArray);
  return (!create || create(&content, any) != 0) &&
         fail(*call, where, "OverflowError",
              "this TVM-FFI cannot hold a result of 64 unsigned bits");
}

void tirxrt::tirxReturnHalf(void *result, uint64_t bits) {
  int exponent = static_cast<int>(bits >> 10 & 31),
      fraction = static_cast<int>(bits & 1023);
  double magnitude = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                     : exponent == 0 ? ldexp(fraction, -24)
                                     : ldexp(1024 + fraction, exponent - 25);
  auto *any = static_cast<TVMFFIAny *>(result);
  *any = {};
  any->type_index = kTVMFFIFloat;
  any->v_float64 = bits & 0x8000 ? -magnitude : magnitude;
}
