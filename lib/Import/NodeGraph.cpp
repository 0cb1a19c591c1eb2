//===- NodeGraph.cpp - The nodes in TVM's JSON ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "NodeGraph.h"

#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using namespace mlir::tirx::tvm;

ArrayRef<NodeGraph::Field> NodeGraph::getFields(uint32_t index) const {
  if (index >= records.size())
    return {};
  return ArrayRef(fields).slice(records[index].firstField,
                                records[index].numFields);
}

Location NodeGraph::getLocation(size_t fileOffset) const {
  StringRef before = file.getBuffer().take_front(fileOffset);
  return FileLineColLoc::get(context, file.getBufferIdentifier(),
                             before.count('\n') + 1,
                             before.size() - before.rfind('\n'));
}

InFlightDiagnostic NodeGraph::emitError(Location loc) {
  InFlightDiagnostic error = mlir::emitError(loc);
  if (std::exchange(failed, true))
    error.abandon();
  return error;
}

Kind Node::getKind() const {
  return index < graph->size() ? graph->records[index].kind : Kind::None;
}

StringRef Node::getTypeKey() const {
  return index < graph->size() ? graph->records[index].typeKey : "None";
}

Location Node::getFileLocation() const {
  return graph->getLocation(
      index < graph->size() ? graph->records[index].fileOffset : 0);
}

void Node::fail(const Twine &problem) const {
  if (!graph->hasFailed())
    graph->emitError(getFileLocation())
        << "node " << index << " ('" << getTypeKey() << "') " << problem
        << "; the file was written by TVM " << graph->getVersion();
}

template <typename T>
T Node::getScalar(StringRef field, StringRef expected, T otherwise) const {
  for (const NodeGraph::Field &entry : graph->getFields(index)) {
    if (entry.name != field)
      continue;
    if (const auto *value = std::get_if<T>(&entry.value))
      return *value;
    if constexpr (std::is_same_v<T, double>)
      if (const auto *value = std::get_if<int64_t>(&entry.value))
        return static_cast<double>(*value);
  }
  fail(field.empty() ? "is not " + expected
                     : "needs " + expected + " in its field '" + field + "'");
  return otherwise;
}

int64_t Node::getInt(StringRef field) const {
  return getScalar<int64_t>(field, "an integer");
}
double Node::getFloat(StringRef field) const {
  return getScalar<double>(field, "a number");
}
StringRef Node::getString(StringRef field) const {
  return getScalar<StringRef>(field, "a string");
}

/// TVM writes a node after all that it refers to, which rules out cycles.
Node Node::resolve(int64_t reference) const {
  if (reference < 0 || static_cast<uint64_t>(reference) >= graph->size())
    fail("refers to node " + Twine(reference) + ", which is out of range");
  else if (reference >= index)
    fail("refers to node " + Twine(reference) +
         ", which does not precede it, so the graph may be cyclic");
  else
    return Node(*graph, reference);
  return getNone();
}

Node Node::operator[](StringRef field) const {
  return resolve(
      getScalar<int64_t>(field, "a node's number", /*otherwise=*/-1));
}

Node Node::find(StringRef field) const {
  bool exists =
      llvm::any_of(graph->getFields(index), [&](const NodeGraph::Field &entry) {
        return entry.name == field;
      });
  return exists ? (*this)[field] : Node(*graph);
}

SmallVector<Node, 4> Node::getList(Kind kind, StringRef expected) const {
  if (*this && !is(kind)) {
    fail("is not " + expected);
    return {};
  }
  SmallVector<Node, 4> elements;
  for (const NodeGraph::Field &entry : graph->getFields(index)) {
    const auto *reference = std::get_if<int64_t>(&entry.value);
    if (!reference)
      fail("must hold the numbers of nodes");
    elements.push_back(reference ? resolve(*reference) : getNone());
  }
  return elements;
}

SmallVector<Node, 4> Node::getElements() const {
  return getList(Kind::Array, "an array");
}

SmallVector<std::pair<Node, Node>, 2> Node::getEntries() const {
  SmallVector<Node> list = (is(Kind::DictAttrs) ? (*this)["__dict__"] : *this)
                               .getList(Kind::Map, "a map");
  if (list.size() % 2 != 0)
    fail("has a key with no value");
  SmallVector<std::pair<Node, Node>, 2> entries;
  for (size_t i = 0; i + 1 < list.size(); i += 2)
    entries.emplace_back(list[i], list[i + 1]);
  return entries;
}
