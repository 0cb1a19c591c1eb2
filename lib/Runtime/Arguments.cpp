//===- Arguments.cpp - Check and unpack a launcher's arguments ------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Call.h"
#include "Scalars.h"

#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <tvm/ffi/c_api.h>

using namespace tirxrt;

namespace {
struct TypeName {
  [[gnu::cold, gnu::noinline]] TypeName(int64_t code, int64_t bits,
                                        int64_t lanes) {
    static constexpr const char *names[] = {"int",
                                            "uint",
                                            "float",
                                            "handle",
                                            "bfloat",
                                            "complex",
                                            "bool",
                                            "float8_e3m4",
                                            "float8_e4m3",
                                            "float8_e4m3b11fnuz",
                                            "float8_e4m3fn",
                                            "float8_e4m3fnuz",
                                            "float8_e5m2",
                                            "float8_e5m2fnuz",
                                            "float8_e8m0fnu",
                                            "float6_e2m3fn",
                                            "float6_e3m2fn",
                                            "float4_e2m1fn"};
    int size = snprintf(text, sizeof(text), "%s",
                        code <= kDLFloat4_e2m1fn ? names[code] : "unknown");
    if (code < kDLBool)
      size += snprintf(text + size, sizeof(text) - size, "%" PRId64, bits);
    if (lanes != 1)
      snprintf(text + size, sizeof(text) - size, "x%" PRId64, lanes);
  }
  char text[48];
};

/// Unpacks one argument. Each method returns true on failure.
class Unpacker {
public:
  Unpacker(Call &call, const char *where, const Parameter &parameter,
           const char *names, int position, const TVMFFIAny &argument,
           int64_t *&values)
      : call(call), where(where), parameter(parameter), names(names),
        position(position), argument(argument), values(values) {}

  bool unpack();

private:
  template <typename... Details>
  [[gnu::cold, gnu::noinline]] bool reject(const char *kind, const char *format,
                                           Details... details) {
    const char *name = names;
    for (int i = 0; i < position; ++i)
      name += strlen(name) + 1;
    char text[256];
    snprintf(text, sizeof(text), format, details...);
    return fail(call, where, kind,
                *name ? "argument %d ('%s') %s" : "argument %d%s %s",
                position + 1, name, text);
  }
  bool rejectKind(const char *expected) {
    return reject("TypeError", "must be %s, but is %s", expected,
                  describeKind());
  }
  const char *describeKind() const;

  const DLTensor *getTensor() const;
  bool unpackScalar();
  bool unpackAddress();
  bool unpackTensor(const DLTensor &tensor);
  bool checkDevice(const DLTensor &tensor);
  bool checkMapDevice(const void *map);
  bool joinDevice(int device);
  bool checkAlignment(int64_t address);
  bool bindEntry(const char *what, int64_t dimension, int64_t expected,
                 int64_t actual);
  [[gnu::cold, gnu::noinline]] bool rejectEntry(const char *what,
                                                int64_t dimension,
                                                int64_t expected,
                                                int64_t actual);

  Call &call;
  const char *where;
  const Parameter &parameter;
  const char *names;
  int position;
  const TVMFFIAny &argument;
  int64_t *&values;
};
} // namespace

const DLTensor *Unpacker::getTensor() const {
  if (argument.type_index == kTVMFFITensor)
    return reinterpret_cast<const DLTensor *>(argument.v_obj + 1);
  return argument.type_index == kTVMFFIDLTensorPtr
             ? static_cast<const DLTensor *>(argument.v_ptr)
             : nullptr;
}

const char *Unpacker::describeKind() const {
  static constexpr const char *names[] = {"None", "an integer", "a bool",
                                          "a float", "a pointer"};
  if (argument.type_index >= 0 && argument.type_index <= kTVMFFIOpaquePtr)
    return names[argument.type_index];
  if (argument.type_index == kTVMFFIBigInt)
    return "an integer past 64 signed bits";
  return getTensor() ? "a tensor" : "another kind of object";
}

bool Unpacker::unpackScalar() {
  Number number = readNumber(argument);
  int64_t code = parameter.typeCode, bits = parameter.bits, &value = *values++;
  if (code != kDLInt && code != kDLUInt && code != kDLBool) {
    if (number.kind == Number::Kind::None)
      return rejectKind("a float");
    double real = bits == 64 || number.kind == Number::Kind::Float
                      ? static_cast<double>(number.real)
                      : roundToOdd(number.real);
    if (bits == 16)
      value = roundToHalf(real, code == kDLBfloat ? 7 : 10);
    else
      memcpy(&value, &real, sizeof(real));
    return false;
  }

  if (number.kind == Number::Kind::None || number.kind == Number::Kind::Float)
    return rejectKind(code == kDLBool ? "a bool" : "an integer");
  value = code == kDLBool ? number.real != 0 : number.integer;
  if (code != kDLBool && number.kind != Number::Kind::Integer &&
      !(number.kind == Number::Kind::LargeUnsigned && code == kDLUInt &&
        bits == 64))
    return reject("ValueError", "must fit in %s, but is %.0Lf",
                  TypeName(code, bits < 64 ? bits : 64, 1).text, number.real);
  if (bits < 64 &&
      (code == kDLInt ? value + (int64_t(1) << (bits - 1)) : value) >> bits !=
          0)
    return reject("ValueError", "must fit in %s, but is %" PRId64,
                  TypeName(code, bits, 1).text, value);
  return false;
}

bool Unpacker::checkDevice(const DLTensor &tensor) {
  DLDeviceType type = tensor.device.device_type;
  if (call.module->driver)
    return type != kDLCPU && reject("ValueError",
                                    "must be in host memory to be simulated, "
                                    "but has the device type %d",
                                    type);
  // Any device can reach pinned host memory.
  if (type == kDLCUDAHost)
    return false;
  if (type != kDLCUDA && type != kDLCUDAManaged)
    return reject("ValueError", "must be on a CUDA device, but is %s",
                  type == kDLCPU ? "in host memory" : "on another kind");
  return joinDevice(tensor.device.device_id);
}

bool Unpacker::checkMapDevice(const void *map) {
  int device = call.module->findMapDevice ? call.module->findMapDevice(map)
                                          : kUnknownDevice;
  if (device == kUnknownDevice)
    return false;
  if ((device == kSimulatedDevice) != (call.module->driver != nullptr))
    return reject("ValueError", "must be a tensor map of %s",
                  call.module->driver
                      ? "host memory to be simulated"
                      : "a tensor on a CUDA device, but is of host memory");
  return device != kSimulatedDevice && joinDevice(device);
}

bool Unpacker::joinDevice(int device) {
  if (call.ordinal >= 0 && call.ordinal != device)
    return reject(
        "ValueError",
        "must be on cuda:%d like the tensors before it, but is on cuda:%d",
        call.ordinal, device);
  call.ordinal = device;
  return false;
}

bool Unpacker::checkAlignment(int64_t address) {
  return (address & (parameter.alignment - 1)) != 0 &&
         reject("ValueError",
                "must be aligned to %" PRId64
                " bytes, but its address is %#" PRIx64,
                parameter.alignment, address);
}

bool Unpacker::unpackAddress() {
  bool isMap = parameter.kind == ParameterKind::TensorMap;
  int64_t &value = *values++;
  if (const DLTensor *tensor = getTensor(); tensor && !isMap) {
    value = reinterpret_cast<intptr_t>(tensor->data) +
            static_cast<int64_t>(tensor->byte_offset);
    return checkDevice(*tensor) || checkAlignment(value);
  }
  bool isAddress = argument.type_index == kTVMFFIOpaquePtr ||
                   argument.type_index == kTVMFFIInt;
  value = isAddress ? argument.v_int64 : 0;
  if (isMap && value == 0)
    return rejectKind(
        "a TensorMap, or a host pointer to its 128 bytes that is not null");
  if (isMap)
    return checkMapDevice(argument.v_ptr);
  return isAddress || argument.type_index == kTVMFFINone
             ? checkAlignment(value)
             : rejectKind("a pointer or a tensor");
}

bool Unpacker::bindEntry(const char *what, int64_t dimension, int64_t expected,
                         int64_t actual) {
  if (expected == kDynamic)
    *values++ = actual;
  return (expected == kDynamic ? actual > parameter.maxSymbol
                               : actual != expected) &&
         rejectEntry(what, dimension, expected, actual);
}

bool Unpacker::rejectEntry(const char *what, int64_t dimension,
                           int64_t expected, int64_t actual) {
  char place[48] = "";
  if (dimension >= 0)
    snprintf(place, sizeof(place), " in dimension %" PRId64, dimension);
  return reject(
      "ValueError", "must have %s of %s%" PRId64 "%s, but has %" PRId64, what,
      expected == kDynamic ? "at most " : "",
      expected == kDynamic ? parameter.maxSymbol : expected, place, actual);
}

bool Unpacker::unpackTensor(const DLTensor &tensor) {
  DLDataType type = tensor.dtype;
  int64_t rank = parameter.rank, bits = parameter.bits * parameter.lanes;
  // Frameworks hold elements narrower than a byte in bytes.
  int64_t perByte = 1;
  if (type.code != parameter.typeCode || type.bits != parameter.bits ||
      type.lanes != parameter.lanes) {
    if (parameter.bits >= 8 || type.bits * type.lanes != 8 ||
        parameter.hasStrides || rank == 0)
      return reject(
          "TypeError", "must have the dtype %s, but has %s",
          TypeName(parameter.typeCode, parameter.bits, parameter.lanes).text,
          TypeName(type.code, type.bits, type.lanes).text);
    perByte = bits <= 8 ? 8 / bits : 1;
  }
  if (tensor.ndim != rank)
    return reject("ValueError", "must have %" PRId64 " dimensions, but has %d",
                  rank, tensor.ndim);
  if (checkDevice(tensor))
    return true;

  int64_t &address = *values++;
  const auto *entries = reinterpret_cast<const int64_t *>(&parameter + 1);
  bool isEmpty = false;
  for (int64_t i = 0; i < rank; ++i) {
    if (bindEntry("a size", i, entries[i],
                  tensor.shape[i] * (i + 1 == rank ? perByte : 1)))
      return true;
    isEmpty |= tensor.shape[i] == 0;
  }
  for (int64_t i = 0; i < rank; ++i) {
    int64_t compact = 1;
    for (int64_t inner = i + 1; inner < rank; ++inner)
      compact *= tensor.shape[inner];
    int64_t expected = parameter.hasStrides ? entries[rank + i] : compact;
    // A stride that is never stepped over may be anything.
    if ((expected == kDynamic || (!isEmpty && tensor.shape[i] != 1)) &&
        bindEntry("a stride", i, expected,
                  tensor.strides ? tensor.strides[i] : compact))
      return true;
  }

  address = reinterpret_cast<intptr_t>(tensor.data);
  auto byteOffset = static_cast<int64_t>(tensor.byte_offset);
  if (parameter.offset == 0)
    address += byteOffset;
  else if (byteOffset * 8 % bits != 0)
    return reject(
        "ValueError",
        "must start at a whole element, but has a byte offset of %" PRId64,
        byteOffset);
  else if (bindEntry("an element offset", -1, parameter.offset,
                     byteOffset * 8 / bits))
    return true;
  return !isEmpty && checkAlignment(address);
}

bool Unpacker::unpack() {
  if (parameter.kind == ParameterKind::Scalar)
    return unpackScalar();
  if (parameter.kind != ParameterKind::Tensor)
    return unpackAddress();
  const DLTensor *tensor = getTensor();
  return tensor ? unpackTensor(*tensor) : rejectKind("a tensor");
}

bool tirxrt::tirxBegin(Call *call, Module *module, const char *where,
                       const Parameter *signature, const char *names,
                       int32_t numParameters, const void *arguments,
                       int32_t numArguments, int64_t *values) {
  *call = {module, nullptr, nullptr, -1, -1, false, false, nullptr};
  if (numArguments != numParameters)
    return fail(*call, where, "TypeError", "expected %d arguments, but got %d",
                numParameters, numArguments);
  for (int i = 0; i < numParameters; ++i) {
    if (Unpacker(*call, where, *signature, names, i,
                 static_cast<const TVMFFIAny *>(arguments)[i], values)
            .unpack())
      return true;

    signature = reinterpret_cast<const Parameter *>(
        reinterpret_cast<const int64_t *>(signature + 1) +
        signature->rank * (1 + signature->hasStrides));
  }
  return false;
}
