//===- Rematerialize.cpp - Recompute, not keep ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// LLVM computes a value once, and ptxas then keeps it in a register from there
// to its last use. Take the address of a barrier that all roles of a kernel
// use:
//
//         mov.b32 %r1, shared;
//         add.s32 %r2, %r1, 16;
//         ...                             // a role that needs every register
//     $L__BB0_7:
//         mov.b32 %r1, shared;            // added
//         add.s32 %r2, %r1, 16;           // added
//         mbarrier.arrive.b64 _, [%r2];
//
// With the two added lines, %r2 is dead in between and need not be spilled.
// NVRTC does the same. It is done on the text, since LLVM's back end would
// merge the copies again, and so that an alternative build costs no second run
// of LLVM.
//
//===----------------------------------------------------------------------===//

#include "TIRx/Target/NVPTX/Rematerialize.h"

#include "TIRx/Dialect/PTX/IR/Forms.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::tirx;

/// In instructions, what it costs that operands which are not repeated
/// themselves have to stay in their registers.
static constexpr unsigned kCostOfKeeping = 3;

static constexpr StringLiteral kStartOfAssembly = "// begin inline asm",
                               kEndOfAssembly = "// end inline asm";

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Whether LLVM has numbered it, as it has `%rd12` but not `%tid`.
static bool isVirtual(StringRef name) {
  StringRef kind = name.rtrim("0123456789");
  return kind != name &&
         llvm::is_contained({"%p", "%rs", "%r", "%rd", "%rq"}, kind);
}

/// Whether a special register stays as it is for as long as its thread runs.
static bool isFixed(StringRef name) {
  return name.starts_with("%cluster") ||
         llvm::is_contained({"%tid", "%ntid", "%ctaid", "%nctaid", "%laneid"},
                            name);
}

/// Whether `text` is one instruction of integer arithmetic, with no guard and
/// no carry, or the load of a parameter.
static bool isCheap(StringRef text) {
  static constexpr StringLiteral opcodes[] = {
      "add", "and",  "bfe",  "cvt", "cvta", "mad", "mov", "mul",
      "or",  "selp", "setp", "shl", "shr",  "sub", "xor"};
  static constexpr StringLiteral modifiers[] = {
      "b16", "b32",  "b64", "s16",  "s32", "s64",    "u16",    "u32",
      "u64", "pred", "lo",  "wide", "to",  "shared", "global", "param",
      "eq",  "ne",   "lt",  "le",   "gt",  "ge"};
  auto [name, operands] = llvm::getToken(text);
  auto [opcode, suffix] = name.split('.');
  bool loadsParameter =
      name.starts_with("ld.param.") && operands.contains("_param_");
  return (loadsParameter || llvm::is_contained(opcodes, opcode)) &&
         llvm::all_of(llvm::split(suffix, '.'),
                      [](StringRef word) {
                        return llvm::is_contained(modifiers, word);
                      }) &&
         operands.find_first_of(";{|/") + 1 == operands.size() &&
         operands.ends_with(";");
}

/// Whether `text` has an instruction that may write an operand past its first.
static bool hasLateResult(StringRef text) {
  static const SmallVector<StringRef> opcodes = [] {
    auto hasOne = [](const ptx::Form &form) {
      return llvm::any_of(form.operands.drop_front(!form.operands.empty()),
                          [](const ptx::OperandSpec &operand) {
                            return operand.isOutput() &&
                                   operand.join != ptx::OperandSpec::Join::Pipe;
                          });
    };
    SmallVector<StringRef> found;
    for (const ptx::Instruction &instruction : ptx::Instruction::getAll())
      if (llvm::any_of(instruction.forms, hasOne))
        found.push_back(instruction.opcode);
    return found;
  }();
  return llvm::any_of(opcodes,
                      [&](StringRef opcode) { return text.contains(opcode); });
}

namespace {
struct Line {
  StringRef text;
  /// Registers. Where inline assembly leaves a doubt, one counts as written.
  SmallVector<StringRef, 1> written = {};
  SmallVector<StringRef, 3> read = {};
  /// Whether something may be put before it.
  bool startsStatement = true;
};

/// Follows statements from line to line. The results of an instruction are its
/// first operand or, in a few, all that come before its address.
class LineReader {
public:
  Line read(StringRef text);

private:
  bool isInStatement = false, isPastResults = false, isInComment = false;
  bool hasSeveralResults = false;
  int braces = 0;
};

/// Works on one function, to which the names of registers are local.
class Rematerializer {
public:
  Rematerializer(StringRef function, unsigned maxCost);
  void print(std::string &output);

private:
  struct Cost {
    unsigned instructions = 1;
    bool keepsOperands = false;

    unsigned getTotal() const {
      return instructions + keepsOperands * kCostOfKeeping;
    }
  };
  struct Register {
    unsigned numWrites = 0;
    /// Whether it is written before the first label, and so in no loop.
    bool isSetOnEntry = false;
    /// Its one definition, if that is to be repeated.
    const Line *recipe = nullptr;
    Cost cost;
  };

  std::optional<Cost> getCost(const Line &line) const;
  void repeat(StringRef name, std::string &output);

  std::vector<Line> lines;
  DenseMap<StringRef, Register> registers;
  /// What the current block has computed.
  DenseSet<StringRef> atHand;
};
} // namespace

static bool isLabel(StringRef line) { return line.starts_with("$L__BB"); }

Line LineReader::read(StringRef text) {
  Line line{text};
  line.startsStatement = !isInStatement && !isInComment;
  // This ends with its line.
  if (line.startsStatement && text.starts_with("\t.loc\t"))
    return line;

  hasSeveralResults =
      (hasSeveralResults && isInStatement) || hasLateResult(text);
  for (StringRef rest = text; !rest.empty();) {
    if (isInComment || rest.consume_front("/*")) {
      isInComment = !rest.contains("*/");
      rest = rest.split("*/").second;
      continue;
    }
    if (rest.starts_with("//"))
      break;
    bool isGuard = rest.consume_front("@!") || rest.consume_front("@");
    if (rest.starts_with("%")) {
      StringRef name = rest.take_front(rest.find_if_not(isNameCharacter, 1));
      rest = rest.drop_front(name.size());
      isInStatement = true;
      if (isGuard || isPastResults)
        line.read.push_back(name);
      else
        line.written.push_back(name);
      continue;
    }
    char c = rest.empty() ? ' ' : rest.front();
    rest = rest.substr(1);
    // Before a statement, a brace is that of a scope.
    isInStatement |= !llvm::isSpace(c) && c != '{' && c != '}';
    if (isInStatement)
      braces += (c == '{') - (c == '}');
    isPastResults |=
        c == '[' || (c == ',' && braces == 0 && !hasSeveralResults);
    bool endsLabel = c == ':' && (rest.empty() || llvm::isSpace(rest.front()));
    if (c == ';' || endsLabel) {
      isInStatement = isPastResults = false;
      braces = 0;
    }
  }
  return line;
}

Rematerializer::Rematerializer(StringRef function, unsigned maxCost) {
  LineReader reader;
  bool isInEntry = true;
  for (StringRef text : llvm::split(function, '\n')) {
    isInEntry &= !isLabel(text);
    for (StringRef name : lines.emplace_back(reader.read(text)).written) {
      ++registers[name].numWrites;
      registers[name].isSetOnEntry = isInEntry;
    }
  }
  // Assembly of several lines may loop, and change an operand after its use.
  bool isInLongAssembly = false;
  for (auto [index, line] : llvm::enumerate(lines)) {
    if (line.text.ends_with(kEndOfAssembly))
      isInLongAssembly = false;
    else if (line.text.ends_with(kStartOfAssembly) && index + 2 < lines.size())
      isInLongAssembly = !lines[index + 2].text.ends_with(kEndOfAssembly);
    if (isInLongAssembly || !line.startsStatement || line.written.size() != 1 ||
        !isVirtual(line.written[0]) || !isCheap(line.text))
      continue;
    Register &result = registers[line.written[0]];
    if (std::optional<Cost> cost = getCost(line);
        cost && cost->getTotal() <= maxCost && result.numWrites == 1) {
      result.recipe = &line;
      result.cost = *cost;
    }
  }
}

/// Gives nothing if an operand of `line` may change, so that it cannot be
/// repeated.
std::optional<Rematerializer::Cost>
Rematerializer::getCost(const Line &line) const {
  Cost cost;
  for (StringRef name : line.read) {
    Register operand = registers.lookup(name);
    if (operand.recipe) {
      cost.instructions += operand.cost.instructions;
      cost.keepsOperands |= operand.cost.keepsOperands;
    } else if (operand.numWrites == 1 && operand.isSetOnEntry) {
      cost.keepsOperands = true;
    } else if (!isFixed(name)) {
      return std::nullopt;
    }
  }
  return cost;
}

void Rematerializer::repeat(StringRef name, std::string &output) {
  const Line *recipe = registers.lookup(name).recipe;
  if (!recipe || !atHand.insert(name).second)
    return;
  for (StringRef operand : recipe->read)
    repeat(operand, output);
  (output += recipe->text) += '\n';
}

void Rematerializer::print(std::string &output) {
  llvm::ListSeparator separator("\n");
  for (const Line &line : lines) {
    output += separator;
    if (line.startsStatement)
      for (StringRef name : line.read)
        repeat(name, output);
    output += line.text;
    atHand.insert_range(line.written);
    // A label, or a branch to one.
    if (line.text.contains("$L__BB"))
      atHand.clear();
  }
}

std::string tirx::rematerialize(StringRef ptx, unsigned maxCost) {
  // LLVM opens the body of a function with this, and declares registers next.
  static constexpr StringLiteral kStart = "\n{\n\t.";
  std::string output;
  llvm::ListSeparator separator(kStart);
  for (StringRef function : llvm::split(ptx, kStart)) {
    output += separator;
    Rematerializer(function, maxCost).print(output);
  }
  return output;
}
