//===- NodeGraphParser.cpp - From JSON text to nodes ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "NodeGraph.h"

#include "llvm/ADT/StringSwitch.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

using namespace mlir;
using namespace mlir::tirx::tvm;

/// Receives the events of `{"root_index": n, "nodes": [{"type": …, "data": …}],
/// "metadata": {"tvm_version": …}}`, and skips anything else.
class NodeGraph::Parser
    : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Parser> {
public:
  static constexpr size_t kMaxDepth = 64;

  explicit Parser(NodeGraph &graph) : graph(graph), stream(graph.text.data()) {}

  /// The reader works on a copy of its own streams, but not of this class,
  /// whose position is therefore always current.
  struct Stream : rapidjson::InsituStringStream {
    using rapidjson::InsituStringStream::InsituStringStream;
  };

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
  bool Default() { return add({}); }
  bool Bool(bool value) { return Int64(value); }
  bool Int(int value) { return Int64(value); }
  bool Uint(unsigned value) { return Int64(value); }
  bool Int64(int64_t value) { return add(value); }
  bool Uint64(uint64_t value) {
    return value <= INT64_MAX ? Int64(static_cast<int64_t>(value))
                              : Double(static_cast<double>(value));
  }
  bool Double(double value) { return add(value); }
  bool String(const char *data, unsigned size, bool) {
    return add(StringRef(data, size));
  }
  bool Key(const char *data, unsigned size, bool) {
    path.back() = StringRef(data, size);
    if (path.size() == 1)
      isUnderNodes = path[0] == "nodes";
    return true;
  }
  bool StartObject() { return open(); }
  bool StartArray() { return open(); }
  bool EndObject(unsigned) { return close(); }
  bool EndArray(unsigned) { return close(); }
  // NOLINTEND(readability-identifier-naming)

  NodeGraph &graph;
  Stream stream;
  std::optional<int64_t> root;

private:
  bool isInNodes() const { return path.size() >= 2 && isUnderNodes; }

  void startRecord() {
    Record &record = graph.records.emplace_back();
    record.firstField = graph.fields.size();
    record.fileOffset = stream.Tell();
  }

  bool open() {
    if (isInNodes() && path.size() == 2)
      startRecord();
    path.emplace_back();
    return path.size() <= kMaxDepth;
  }

  bool close() {
    path.pop_back();
    return true;
  }

  bool add(Scalar value) {
    const auto *string = std::get_if<StringRef>(&value);
    if (const auto *number = std::get_if<int64_t>(&value);
        number && path.size() == 1 && path[0] == "root_index")
      root = *number;
    if (string && path.size() == 2 && path[0] == "metadata" &&
        path[1] == "tvm_version")
      graph.version = *string;
    if (!isInNodes())
      return true;
    if (path.size() == 2) {
      startRecord();
      return true;
    }

    Record &record = graph.records.back();
    if (string && path.size() == 3 && path[2] == "type") {
      record.typeKey = *string;
      record.kind = llvm::StringSwitch<Kind>(*string)
#define TIRX_NODE(name, key) .Case(key, Kind::name)
#include "NodeKinds.def"
                        .Default(Kind::Other);
    } else if (path.size() <= 4 && path[2] == "data") {
      graph.fields.push_back({path.size() == 4 ? path[3] : "", value});
      ++record.numFields;
    }
    return true;
  }

  /// The current key at each level of nesting; empty in an array.
  SmallVector<StringRef> path;
  bool isUnderNodes = false;
};

Node NodeGraph::parse() {
  // TVM writes NaN and Infinity bare.
  constexpr unsigned flags = rapidjson::kParseNanAndInfFlag |
                             rapidjson::kParseInsituFlag |
                             rapidjson::kParseFullPrecisionFlag;
  text = file.getBuffer();
  Parser parser(*this);
  rapidjson::ParseResult result =
      rapidjson::Reader().Parse<flags>(parser.stream, parser);
  adaptStandaloneNames();
  if (result.Code() == rapidjson::kParseErrorTermination)
    emitError(getLocation(result.Offset()))
        << "the JSON nests deeper than the limit of " << Parser::kMaxDepth;
  else if (result.IsError() && result.Offset() >= text.size())
    emitError(getLocation(result.Offset())) << "the JSON is cut off";
  else if (result.IsError())
    emitError(getLocation(result.Offset()))
        << "invalid JSON: " << rapidjson::GetParseError_En(result.Code());
  else if (!parser.root || records.empty())
    emitError(getLocation(0))
        << "expected the 'root_index' and 'nodes' that tvm.ir.save_json writes";
  else if (static_cast<uint64_t>(*parser.root) >= records.size())
    emitError(getLocation(0))
        << "the root is node " << *parser.root << ", which is out of range";
  else
    return Node(*this, *parser.root);
  return Node(*this);
}
