//===- Snapshot.cpp - Write live TVM objects as JSON ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// This gives the graph of `tvm.ir.save_json`, which first builds a tree of
// objects and so takes longer than all of a cache hit. It is a library of its
// own because it links with TVM-FFI, which the package loads only on demand.
//
//===----------------------------------------------------------------------===//

#include <rapidjson/writer.h>
#include <tvm/ffi/container/array.h>
#include <tvm/ffi/container/map.h>
#include <tvm/ffi/dtype.h>
#include <tvm/ffi/enum.h>
#include <tvm/ffi/function.h>
#include <tvm/ffi/reflection/accessor.h>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

using namespace tvm::ffi;

namespace {
/// What only TVM knows how to write, such as a tensor.
struct Unusual {};

class GraphWriter {
public:
  Bytes write(const Any &root, const String &version) {
    json.StartObject();
    json.Key("nodes");
    json.StartArray();
    int64_t index = add(root);
    json.EndArray();
    json.Key("root_index");
    json.Int64(index);
    json.Key("metadata");
    json.StartObject();
    json.Key("tvm_version");
    writeScalar(version);
    json.EndObject();
    json.EndObject();
    return {text.GetString(), text.GetSize()};
  }

private:
  /// A member of a list has no name.
  struct Entry {
    const TVMFFIByteArray *name;
    Any value;
  };
  using Entries = llvm::SmallVector<Entry, 8>;

  int64_t add(const Any &value);
  /// Gives the one value that stands for `value`, or else fills `entries`.
  std::optional<Any> describe(const Any &value, Entries &entries);
  void writeScalar(const Any &value);

  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>,
                    rapidjson::UTF8<>, rapidjson::CrtAllocator,
                    rapidjson::kWriteNanAndInfFlag>
      json{text};
  /// By the bits of the `Any`. The root keeps most objects alive, and `held`
  /// those that a getter has made.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, int64_t> indices;
  std::vector<Any> held;
};
} // namespace

void GraphWriter::writeScalar(const Any &value) {
  if (value.type_index() == kTVMFFIInt)
    json.Int64(value.cast<int64_t>());
  else if (value.type_index() == kTVMFFIBool)
    json.Bool(value.cast<bool>());
  else if (value.type_index() == kTVMFFIFloat)
    json.Double(value.cast<double>());
  else if (std::optional<String> string = value.as<String>())
    json.String(string->data(), string->size());
  else if (std::optional<DLDataType> dtype = value.as<DLDataType>())
    writeScalar(DLDataTypeToString(*dtype));
  else if (value == nullptr)
    json.Null();
  else
    throw Unusual();
}

std::optional<Any> GraphWriter::describe(const Any &value, Entries &entries) {
  static const reflection::TypeAttrColumn toJSON(
      reflection::type_attr::kDataToJson);
  int32_t type = value.type_index();
  if (type == kTVMFFIArray) {
    for (const Any &element : *value.as<ArrayObj>())
      entries.push_back({nullptr, add(element)});
  } else if (type == kTVMFFIMap) {
    for (const auto &[key, mapped] : *value.as<MapObj>())
      entries.append({{nullptr, add(key)}, {nullptr, add(mapped)}});
  } else if (type < kTVMFFIDynObjectBegin || value.as<EnumObj>()) {
    return value;
  } else if (AnyView custom = toJSON[type]; custom != nullptr) {
    return custom.cast<Function>()(value);
  } else {
    reflection::ForEachFieldInfo(
        TVMFFIGetTypeInfo(type), [&](const TVMFFIFieldInfo *field) {
          Any member = reflection::FieldGetter(field)(value.as<Object>());
          int32_t declared = field->field_static_type_index;
          bool isInPlace =
              declared >= kTVMFFINone && declared <= kTVMFFIDataType;
          entries.push_back({&field->name, isInPlace ? member : add(member)});
        });
  }
  return std::nullopt;
}

int64_t GraphWriter::add(const Any &value) {
  TVMFFIAny raw = AnyView(value).CopyToTVMFFIAny();
  std::pair key(uint64_t(raw.type_index) << 32 | raw.small_str_len,
                raw.v_uint64);
  if (auto known = indices.find(key); known != indices.end())
    return known->second;

  Entries entries;
  std::optional<Any> scalar = describe(value, entries);
  bool isList = raw.type_index == kTVMFFIArray || raw.type_index == kTVMFFIMap;
  int32_t type =
      raw.type_index == kTVMFFISmallStr ? kTVMFFIStr : raw.type_index;
  const TVMFFIByteArray &typeKey = TVMFFIGetTypeInfo(type)->type_key;
  json.StartObject();
  json.Key("type");
  json.String(typeKey.data, typeKey.size);
  if (scalar && type != kTVMFFINone) {
    json.Key("data");
    writeScalar(*scalar);
  } else if (!scalar) {
    json.Key("data");
    isList ? json.StartArray() : json.StartObject();
    for (const Entry &entry : entries) {
      if (entry.name)
        json.Key(entry.name->data, entry.name->size);
      writeScalar(entry.value);
    }
    isList ? json.EndArray() : json.EndObject();
  }
  json.EndObject();
  held.push_back(value);
  return indices[key] = static_cast<int64_t>(held.size()) - 1;
}

/// Gives nothing for a graph that it cannot write.
static Optional<Bytes> snapshot(const Any &root, const String &version) {
  try {
    return GraphWriter().write(root, version);
  } catch (const Unusual &) {
    return std::nullopt;
  }
}

TVM_FFI_DLL_EXPORT_TYPED_FUNC(snapshot, snapshot);
