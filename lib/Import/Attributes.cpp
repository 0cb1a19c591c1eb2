//===- Attributes.cpp - Import constants and dictionaries -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::tirx::tvm;

APInt Importer::getBits(Node integer, unsigned width) {
  if (!integer.is(Kind::BigInt))
    return APInt(width, integer.getInt(), /*isSigned=*/true,
                 /*implicitTrunc=*/true);
  // No dtype needs more digits than this.
  constexpr size_t maxDigits = 40;
  StringRef digits = integer.getString();
  bool isNegative = digits.consume_front("-");
  APInt magnitude;
  if (digits.size() > maxDigits || digits.getAsInteger(10, magnitude))
    emitError() << "node " << integer.getIndex()
                << " is not an integer of at most 128 bits";
  magnitude = magnitude.zextOrTrunc(width);
  return isNegative ? -magnitude : magnitude;
}

std::optional<int64_t> Importer::matchConstant(Node node) {
  if (node.is(Kind::IntImm))
    node = node["value"];
  if (node.is(Kind::Int) || node.is(Kind::Bool))
    return node.getInt();
  return std::nullopt;
}

int64_t Importer::getConstant(Node node, StringRef what) {
  std::optional<int64_t> constant = matchConstant(node);
  if (!constant)
    emitError() << what << " must be a constant integer";
  return constant.value_or(1);
}

StringRef Importer::getText(Node node) {
  if (node.is(Kind::StringImm))
    node = node["value"];
  if (node.is(Kind::String) || node.is(Kind::DataType))
    return node.getString();
  reportUnknown(node, "a string");
  return "";
}

Attribute Importer::importAttribute(Node node) {
  constexpr unsigned maxDepth = 32;
  Visit visit(*this, node, attributeDepth, maxDepth);
  switch (visit ? node.getKind() : Kind::None) {
  case Kind::None:
    return b.getUnitAttr();
  case Kind::Bool:
    return b.getBoolAttr(node.getInt() != 0);
  case Kind::Int:
    return b.getI64IntegerAttr(node.getInt());
  case Kind::Float:
    return b.getF64FloatAttr(node.getFloat());
  case Kind::String:
  case Kind::StringImm:
    return b.getStringAttr(getText(node));
  case Kind::DataType:
    return TypeAttr::get(importDType(node.getString()));
  case Kind::IntImm:
  case Kind::FloatImm:
    return importLiteral(node, getDType(node));
  case Kind::Array:
    return b.getArrayAttr(
        llvm::map_to_vector(node.getElements(), [&](Node element) {
          return importAttribute(element);
        }));
  case Kind::Map:
  case Kind::DictAttrs: {
    SmallVector<NamedAttribute> entries;
    for (auto [key, value] : node.getEntries()) {
      if (StringRef name = getText(key); !name.empty())
        entries.emplace_back(name, importAttribute(value));
      else
        emitError() << "a key of a call's dictionary is empty";
    }
    if (std::optional<NamedAttribute> twice =
            DictionaryAttr::findDuplicate(entries, /*isSorted=*/false)) {
      emitError() << "a call's dictionary has the key " << twice->getName()
                  << " twice";
      entries.clear();
    }
    return b.getDictionaryAttr(entries);
  }
  default:
    reportUnknown(node,
                  "a constant, list or dictionary in a call's dictionary");
    return b.getUnitAttr();
  }
}

DictionaryAttr Importer::importCallAttrs(Node call) {
  Node attrs = call["attrs"];
  if (!attrs)
    return {};
  auto dictionary = dyn_cast<DictionaryAttr>(importAttribute(attrs));
  return dictionary && !dictionary.empty() ? dictionary : DictionaryAttr();
}

TypedAttr Importer::importLiteral(Node node, Type type) {
  if (node.is(Kind::IntImm) && type.isInteger())
    return b.getIntegerAttr(
        type, getBits(node["value"], type.getIntOrFloatBitWidth()));
  if (auto real = dyn_cast<FloatType>(type); real && node.is(Kind::FloatImm))
    return b.getFloatAttr(type,
                          convertSaturating(APFloat(node.getFloat("value")),
                                            real.getFloatSemantics()));
  emitError() << "a '" << node.getTypeKey() << "' cannot have the type "
              << type;
  return b.getI32IntegerAttr(0);
}
