//===- TextLimits.cpp - Refuse MLIR text that is too much -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Compiler/Files.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::tirx;

namespace {
/// Follows brackets, aliases and vector shapes, and no more of the grammar.
class Scanner {
public:
  explicit Scanner(StringRef text) : rest(text) {}

  /// Returns the limit that the text passes, if any.
  std::optional<std::string> findExcess();
  const char *getPosition() const { return rest.data(); }

private:
  /// How large and how deep some text is with its aliases written out.
  struct Extent {
    uint64_t size = 0;
    size_t depth = 0;
  };

  void skipString();
  void scanAlias();
  void scanToken();

  StringRef rest;
  SmallVector<char> closers;
  llvm::StringMap<Extent> aliases;
  /// The alias being defined, or else all of the text outside aliases.
  Extent body, *current = &body;
  size_t numSigns = 0;
};
} // namespace

/// Returns the size of the vector type that starts `text`, or 0 if none does.
static uint64_t countLanes(StringRef text) {
  if (!text.consume_front("vector") || !text.ltrim().starts_with("<"))
    return 0;
  uint64_t lanes = 1, extent = 0;
  text = text.ltrim().drop_front();
  while (!(text = text.ltrim(" \t\r\n[]x")).consumeInteger(10, extent))
    lanes = llvm::SaturatingMultiply(lanes, extent);
  return lanes;
}

void Scanner::skipString() {
  rest = rest.drop_front();
  while (!rest.empty() && !rest.consume_front("\"") && rest.front() != '\n')
    rest = rest.substr(rest.front() == '\\' ? 2 : 1);
}

void Scanner::scanAlias() {
  StringRef name = rest.take_front(
      1 + rest.drop_front()
              .take_while([](char c) {
                return llvm::isAlnum(c) || StringRef("_$.-").contains(c);
              })
              .size());
  rest = rest.drop_front(name.size());
  if (closers.empty() && rest.ltrim().starts_with("=")) {
    current = &aliases[name];
    rest = rest.ltrim().drop_front().ltrim();
    return;
  }
  // A location is printed as an alias again, so only its depth matters.
  Extent used = aliases.lookup(name);
  current->size += current == &body && name.starts_with("#loc") ? 0 : used.size;
  current->depth = std::max(current->depth, closers.size() + used.depth);
}

void Scanner::scanToken() {
  char c = rest.front();
  // A run of signs nests an affine expression.
  numSigns = c == '-' ? numSigns + 1 : llvm::isSpace(c) ? numSigns : 0;
  if (rest.starts_with("//")) {
    rest =
        rest.drop_until([](char next) { return next == '\n' || next == '\r'; });
  } else if (c == '"') {
    skipString();
  } else if (c == '#' || c == '!') {
    scanAlias();
  } else if (!rest.consume_front("->") && !rest.consume_front("<=") &&
             !rest.consume_front(">=")) {
    rest = rest.drop_front();
    if (size_t kind = StringRef("([{<").find(c); kind != StringRef::npos)
      closers.push_back(")]}>"[kind]);
    else if (!closers.empty() && c == closers.back())
      closers.pop_back();
    else if (closers.empty() && c == '\n')
      current = &body;
  }
}

std::optional<std::string> Scanner::findExcess() {
  while (!rest.empty()) {
    // Upstream's parsers make a list with an entry for each lane.
    bool isTooWide = countLanes(rest) > kMaxTextLanes;
    size_t before = rest.size();
    scanToken();
    current->size += before - rest.size();
    current->depth = std::max(current->depth, closers.size() + numSigns);
    if (isTooWide)
      return "this vector has more elements than the limit of " +
             std::to_string(kMaxTextLanes);
    if (current->depth > kMaxTextDepth)
      return "this nests deeper than the limit of " +
             std::to_string(kMaxTextDepth);
    if (current->size > kMaxInputBytes)
      return "with its aliases written out, this is larger than the limit of " +
             std::to_string(kMaxInputBytes >> 20) + " MiB";
  }
  return std::nullopt;
}

LogicalResult tirx::verifyTextLimits(llvm::MemoryBufferRef text,
                                     MLIRContext *context) {
  if (isBytecode(text))
    return success();
  Scanner scanner(text.getBuffer());
  std::optional<std::string> excess = scanner.findExcess();
  if (!excess)
    return success();
  StringRef before = text.getBuffer().take_front(scanner.getPosition() -
                                                 text.getBufferStart() - 1);
  return emitError(FileLineColLoc::get(context, text.getBufferIdentifier(),
                                       before.count('\n') + 1,
                                       before.size() - before.rfind('\n')),
                   *excess);
}
