//===- Intrinsics.cpp - The table of intrinsics ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;

static std::vector<const Record *> getIntrinsics(const RecordKeeper &records) {
  std::vector<const Record *> intrinsics =
      records.getAllDerivedDefinitions("Intrinsic");
  sort(intrinsics, [](const Record *lhs, const Record *rhs) {
    return lhs->getValueAsString("name") < rhs->getValueAsString("name");
  });
  return intrinsics;
}

static void emitTable(const RecordKeeper &records, raw_ostream &os) {
  emitSourceFileHeader("Intrinsics", os, records);
  std::string entries;
  unsigned numArrays = 0;
  for (const Record *intrinsic : getIntrinsics(records)) {
    auto emitTypes = [&](StringRef field) -> std::string {
      std::vector<const Record *> types =
          intrinsic->getValueAsListOfDefs(field);
      if (types.empty())
        return "{}";
      std::string name = formatv("kTypes{0}", numArrays++);
      os << "static constexpr IntrinsicType " << name << "[] = {";
      for (const Record *type : types)
        os << "IntrinsicType::" << type->getName() << ", ";
      os << "};\n";
      return name;
    };
    std::string operands = emitTypes("operands");
    std::string results = emitTypes("results");
    entries += formatv(
        "  {{\"{0}\", {1}, {2}, {3}, {4}, Intrinsic::Effects::{5}, \"{6}\", "
        "{7}},\n",
        intrinsic->getValueAsString("name"), operands, results,
        intrinsic->getValueAsListOfStrings("strings").size(),
        intrinsic->getValueAsBit("isVariadic"),
        intrinsic->getValueAsString("effects"),
        intrinsic->getValueAsString("upstreamOp"),
        intrinsic->getValueAsBit("givesSigned"));
  }
  os << "static constexpr Intrinsic kIntrinsics[] = {\n" << entries << "};\n";
}

static void emitReference(const RecordKeeper &records, raw_ostream &os) {
  os << "<!-- Generated from Intrinsics.td; do not edit. -->\n\n"
        "# Intrinsics\n\n"
        "The callees of `tirx.call intrinsic`. Within one call, `F` is one "
        "float type,\n`I` one integer type and `T` one numeric type, each a "
        "scalar or a vector.\n\n"
        "| Name | Signature | Meaning |\n|---|---|---|\n";
  for (const Record *intrinsic : getIntrinsics(records)) {
    auto getSpellings = [&](StringRef field) {
      return map_to_vector(intrinsic->getValueAsListOfDefs(field),
                           [](const Record *type) {
                             return type->getValueAsString("spelling");
                           });
    };
    auto operands = getSpellings("operands");
    if (intrinsic->getValueAsBit("isVariadic"))
      operands.push_back("...");
    os << "| `" << intrinsic->getValueAsString("name") << "` | `";
    if (auto strings = intrinsic->getValueAsListOfStrings("strings");
        !strings.empty())
      os << '[' << join(strings, ", ") << ']';
    os << '(' << join(operands, ", ") << ')';
    for (StringRef result : getSpellings("results"))
      os << " -> " << result;
    os << "` | " << intrinsic->getValueAsString("summary") << " |\n";
  }
}

static const TableGen::Emitter::Opt table("gen-intrinsics", emitTable,
                                          "Generate the table of intrinsics");
static const TableGen::Emitter::Opt
    reference("gen-intrinsics-doc", emitReference,
              "Generate the reference of intrinsics");
