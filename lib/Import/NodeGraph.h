//===- NodeGraph.h - The nodes in TVM's JSON ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The file is a list of nodes, each with a type key and data: a scalar, a list,
// or named fields. A node refers to another by its place in the list.
//
// Nothing about the data is trusted. An accessor that does not find what it
// expects fails the graph, and returns an empty value, so a caller can go on to
// the end without a check at every step. Only the first error is reported.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_IMPORT_NODEGRAPH_H
#define TIRX_LIB_IMPORT_NODEGRAPH_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "llvm/Support/StringSaver.h"

#include <variant>

namespace mlir::tirx::tvm {

enum class Kind : uint8_t {
#define TIRX_NODE(name, key) name,
#include "NodeKinds.def"
  Other
};

class NodeGraph;

class Node {
public:
  /// A `None` node.
  explicit Node(NodeGraph &graph) : graph(&graph) {}
  Node(NodeGraph &graph, uint32_t index) : graph(&graph), index(index) {}

  explicit operator bool() const { return !is(Kind::None); }
  bool operator==(Node other) const { return index == other.index; }
  uint32_t getIndex() const { return index; }
  Kind getKind() const;
  bool is(Kind kind) const { return getKind() == kind; }
  StringRef getTypeKey() const;

  /// The node that a field refers to. `find` gives `None` for a missing field.
  Node operator[](StringRef field) const;
  Node find(StringRef field) const;
  Node getNone() const { return Node(*graph); }

  /// The value of a field that holds it in place, or with no name, the node's.
  int64_t getInt(StringRef field = "") const;
  double getFloat(StringRef field = "") const;
  StringRef getString(StringRef field = "") const;

  /// The elements of an array. `None` has none.
  SmallVector<Node, 4> getElements() const;
  /// The entries of a map or of `DictAttrs`. `None` has none.
  SmallVector<std::pair<Node, Node>, 2> getEntries() const;

  /// Where the node stands in the file. This takes linear time.
  Location getFileLocation() const;

private:
  template <typename T>
  T getScalar(StringRef field, StringRef expected, T otherwise = T()) const;
  Node resolve(int64_t reference) const;
  SmallVector<Node, 4> getList(Kind kind, StringRef expected) const;
  void fail(const Twine &problem) const;

  NodeGraph *graph;
  uint32_t index = INT32_MAX;
};

class NodeGraph {
public:
  NodeGraph(llvm::MemoryBufferRef file, MLIRContext *context)
      : file(file), context(context) {}

  /// Reads the file, and returns its root.
  Node parse();

  bool hasFailed() const { return failed; }
  size_t size() const { return records.size(); }
  /// The version of TVM that wrote the file, for messages.
  StringRef getVersion() const { return version; }

  /// Whether that is `apache-tvm-tirx`, rather than `apache-tvm`.
  bool isStandalone() const { return standalone; }

  /// Fails the graph. The diagnostic is dropped unless it is the first.
  InFlightDiagnostic emitError(Location loc);

private:
  friend class Node;
  class Parser;

  /// Booleans are held as integers, and what is nested deeper as nothing.
  using Scalar = std::variant<std::monostate, int64_t, double, StringRef>;
  /// A scalar node has one nameless field, and a list has many.
  struct Field {
    StringRef name;
    Scalar value;
  };
  struct Record {
    StringRef typeKey;
    uint32_t firstField = 0, numFields = 0, fileOffset = 0;
    Kind kind = Kind::Other;
  };

  /// If the standalone package wrote the file, gives its nodes, fields and ops
  /// the names that they have in TVM 0.27.
  void adaptStandaloneNames();

  ArrayRef<Field> getFields(uint32_t index) const;
  Location getLocation(size_t fileOffset) const;

  llvm::MemoryBufferRef file;
  MLIRContext *context;
  /// A copy of the file, in which strings are decoded where they stand.
  std::string text;
  llvm::BumpPtrAllocator allocator;
  llvm::UniqueStringSaver strings{allocator};
  // These grow by realloc, where a std::vector would copy megabytes each time.
  SmallVector<Record, 0> records;
  SmallVector<Field, 0> fields;
  StringRef version = "of unknown version";
  bool failed = false, standalone = false;
};

} // namespace mlir::tirx::tvm

#endif // TIRX_LIB_IMPORT_NODEGRAPH_H
