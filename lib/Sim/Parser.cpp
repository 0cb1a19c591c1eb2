//===- Parser.cpp - Read PTX text -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/bit.h"

using namespace tirxrt::sim;

namespace {
class Parser {
public:
  explicit Parser(SourceModule &module)
      : module(module), rest(module.text),
        scope(&module.scopes.emplace_back()) {
    advance();
  }

  llvm::Error parseModule();

private:
  void skipBlanks();
  /// Returns the current token, and moves to the next.
  StringRef advance();
  bool consume(StringRef text) { return token == text && (advance(), true); }
  void expect(StringRef text) {
    if (!consume(text))
      fail("expected '" + text + "'");
  }
  void fail(const Twine &message) {
    if (problem.empty())
      problem = ("line " + Twine(line) + " of the PTX: " + message + " at '" +
                 token + "'")
                    .str();
    token = rest = "";
  }
  void skipLine() {
    rest = rest.drop_until([](char c) { return c == '\n'; });
    advance();
  }
  uint64_t parseNumber() { return parseLiteral().value; }
  Operand parseLiteral();
  Operand parseOperand(unsigned depth = 0);
  /// Parses what follows `.reg` or a state space, and returns the last name.
  StringRef parseDeclaration(StringRef directive, bool isInList);
  std::vector<StringRef> parseParameters();
  void parseFunction(bool isKernel);
  void parseBody(Function &function);
  void parseFile();
  void parsePragma();

  SourceModule &module;
  StringRef rest, token;
  Scope *scope;
  unsigned line = 1, sourceFile = 0, sourceLine = 0;
  std::string problem;
  unsigned numDeclarations = 0;
  bool isInKernel = false;
};
} // namespace

void Parser::skipBlanks() {
  while (true) {
    size_t size = rest.starts_with("//")   ? rest.find('\n')
                  : rest.starts_with("/*") ? rest.find("*/") + 2
                                           : rest.find_if_not(llvm::isSpace);
    if (size == 0 || rest.empty())
      return;
    line += rest.take_front(size).count('\n');
    rest = rest.substr(size);
  }
}

StringRef Parser::advance() {
  skipBlanks();
  size_t size = 0;
  // One colon ends a label, unless it follows two, as in `sp::2:4`.
  for (bool isQualified = false; size < rest.size(); ++size) {
    isQualified |= rest.substr(size).starts_with("::");
    if (!llvm::isAlnum(rest[size]) && !StringRef("_$%.").contains(rest[size]) &&
        (rest[size] != ':' || !isQualified))
      break;
  }
  if (rest.starts_with("\""))
    size = rest.take_until([](char c) { return c == '\n'; }).rfind('"') + 1;
  StringRef previous =
      std::exchange(token, rest.take_front(std::max<size_t>(size, 1)));
  rest = rest.drop_front(token.size());
  return previous;
}

Operand Parser::parseLiteral() {
  bool isNegative = consume("-");
  StringRef text = token;
  Operand literal;
  literal.kind = Operand::Kind::Integer;
  bool isDouble = text.starts_with_insensitive("0d"), failed = false;
  if (isDouble || text.starts_with_insensitive("0f")) {
    failed = text.drop_front(2).getAsInteger(16, literal.value);
    literal.kind = isDouble ? Operand::Kind::Real : Operand::Kind::Integer;
    literal.value ^= uint64_t(isNegative) << (isDouble ? 63 : 31);
  } else if (double real = 0; text.contains('.')) {
    failed = text.getAsDouble(real);
    literal.kind = Operand::Kind::Real;
    literal.value = llvm::bit_cast<uint64_t>(isNegative ? -real : real);
  } else {
    failed = text.rtrim('U').getAsInteger(0, literal.value);
    literal.value = isNegative ? -literal.value : literal.value;
  }
  if (failed)
    fail("expected a number");
  advance();
  return literal;
}

Operand Parser::parseOperand(unsigned depth) {
  Operand operand;
  if (size_t kind = StringRef("{([").find(token);
      token.size() == 1 && kind != StringRef::npos && depth < 3) {
    operand.kind =
        advance() == "[" ? Operand::Kind::Address : Operand::Kind::List;
    StringRef closer = StringRef("})]").substr(kind, 1);
    while (!token.empty() && token != closer) {
      operand.parts.push_back(parseOperand(depth + 1));
      consume(",");
    }
    expect(closer);
  } else if (token == "-" || (!token.empty() && llvm::isDigit(token.front()))) {
    operand = parseLiteral();
  } else {
    operand.isNegated = consume("!");
    operand.name = advance();
  }
  if (consume("+") || token == "-")
    operand.value += parseNumber();
  if (depth != 0 || !consume("|"))
    return operand;
  Operand pair;
  pair.kind = Operand::Kind::List;
  pair.parts = {operand, parseOperand(depth + 1)};
  return pair;
}

static std::optional<Space> getSpace(StringRef directive) {
  return llvm::StringSwitch<std::optional<Space>>(directive)
      .Cases({".global", ".const"}, Space::Global)
      .Case(".shared", Space::Shared)
      .Case(".local", Space::Local)
      .Case(".param", Space::Param)
      .Default(std::nullopt);
}

static bool isDeclaration(StringRef directive) {
  return directive.starts_with(".reg") || getSpace(directive);
}

StringRef Parser::parseDeclaration(StringRef directive, bool isInList) {
  Symbol symbol;
  if (std::optional<Space> space = getSpace(directive)) {
    symbol.kind = Symbol::Kind::Variable;
    symbol.space = *space;
  }
  // After `.ptr`, the alignment is that of what it points at.
  for (bool isPointer = false;
       token.starts_with(".") || directive.starts_with(".reg.");) {
    StringRef word =
        directive.starts_with(".reg.")
            ? std::exchange(directive, ".reg").drop_front(strlen(".reg"))
            : advance();
    isPointer |= word.starts_with(".ptr");
    uint64_t alignment = word.ends_with(".align") ? parseNumber() : 1;
    if (word == ".pred")
      symbol.bits = 1;
    else if (auto [lane, count] = word.drop_until(llvm::isDigit).split('x');
             !isPointer && !lane.getAsInteger(10, symbol.bits))
      symbol.bits *= count.empty() ? 1 : 2;
    symbol.alignment = std::max<uint64_t>(
        {symbol.alignment, symbol.bits / 8, isPointer ? 1 : alignment});
  }
  StringRef name;
  do {
    name = advance();
    Symbol &declared = scope->symbols[name] = symbol;
    declared.size = symbol.bits / 8;
    declared.position = numDeclarations++;
    declared.isInKernel = isInKernel;
    if (consume("<")) {
      declared.kind = Symbol::Kind::RegisterFamily;
      parseNumber();
      expect(">");
    }
    for (; consume("["); expect("]"))
      declared.size *= token == "]" ? 0 : parseNumber();
    if (consume("=")) {
      Operand values = parseOperand();
      for (const Operand &value :
           values.parts.empty() ? ArrayRef(values) : ArrayRef(values.parts)) {
        if (value.kind == Operand::Kind::Name)
          fail("an address as an initial value is not supported");
        for (unsigned bit = 0; bit < std::min(symbol.bits, 64U); bit += 8)
          declared.bytes.push_back(value.value >> bit);
      }
    }
  } while (!isInList && consume(","));
  return name;
}

std::vector<StringRef> Parser::parseParameters() {
  std::vector<StringRef> names;
  if (!consume("("))
    return names;
  for (; !token.empty() && !consume(")"); consume(",")) {
    if (!isDeclaration(token))
      fail("expected a parameter");
    names.push_back(parseDeclaration(advance(), /*isInList=*/true));
  }
  return names;
}

void Parser::parseBody(Function &function) {
  for (unsigned depth = 1; depth != 0 && !token.empty();) {
    if (consume("{")) {
      scope = &module.scopes.emplace_back(Scope{scope, {}});
      ++depth;
    } else if (consume("}")) {
      if (--depth != 0)
        scope = const_cast<Scope *>(scope->parent);
    } else if (consume(".loc")) {
      unsigned file = parseNumber(), number = 0;
      if (!token.getAsInteger(10, number) && number != 0)
        std::tie(sourceFile, sourceLine) = {file, number};
      skipLine();
    } else if (token == ".pragma") {
      skipLine();
    } else if (isDeclaration(token)) {
      parseDeclaration(advance(), /*isInList=*/false);
      expect(";");
    } else if (!consume(";")) {
      Statement statement{
          {}, {}, {}, scope, sourceFile, sourceFile == 0 ? line : sourceLine};
      if (consume("@"))
        statement.guard = parseOperand();
      statement.opcode = advance();
      if (consume(":")) {
        Symbol &label = scope->symbols[statement.opcode];
        label.kind = consume(".branchtargets") ? Symbol::Kind::LabelList
                                               : Symbol::Kind::Label;
        label.size = function.statements.size();
        for (; label.kind == Symbol::Kind::LabelList && !token.empty() &&
               !consume(";");
             consume(","))
          label.labels.push_back(advance());
        continue;
      }
      for (; !token.empty() && token != ";"; consume(","))
        statement.operands.push_back(parseOperand());
      expect(";");
      function.statements.push_back(std::move(statement));
    }
  }
}

void Parser::parseFunction(bool isKernel) {
  Function function;
  function.isKernel = isInKernel = isKernel;
  function.scope = scope =
      &module.scopes.emplace_back(Scope{&module.scopes.front(), {}});
  function.results = parseParameters();
  StringRef name = advance();
  function.parameters = parseParameters();
  for (StringRef parameter : function.parameters)
    scope->symbols[parameter].isKernelParameter = isKernel;
  while (token.starts_with(".")) {
    auto &numbers = function.directives[advance()];
    for (; !token.empty() && llvm::isDigit(token.front()); consume(","))
      numbers.push_back(parseNumber());
  }
  sourceFile = 0;
  function.hasBody = consume("{");
  if (function.hasBody)
    parseBody(function);
  if (function.hasBody || !module.functions.contains(name))
    module.functions[name] = std::move(function);
  scope = &module.scopes.front();
  isInKernel = false;
}

void Parser::parseFile() {
  std::string &name = module.files[parseNumber() & INT32_MAX];
  for (StringRef text = token.trim('"'); !text.empty();) {
    unsigned code = 0;
    bool isOctal =
        text.consume_front("\\") && !text.take_front(3).getAsInteger(8, code);
    name += isOctal ? std::string{static_cast<char>(code)}
                    : text.take_front().str();
    text = text.substr(isOctal ? 3 : 1);
  }
  skipLine();
}

void Parser::parsePragma() {
  auto [kind, operands] = token.trim('"').split(' ');
  auto [subject, text] = operands.split(' ');
  module.hasRegisterPool &= kind != "no-register-pool";
  if (kind == "registers")
    (void)text.getAsInteger(10, module.registers[subject]);
  else if (std::optional<TensorName> tensor =
               kind == "tensor" ? TensorName::parse(text) : std::nullopt)
    module.tensors[subject].push_back(std::move(*tensor));
  skipLine();
}

llvm::Error Parser::parseModule() {
  while (!token.empty()) {
    if (token == ".entry" || token == ".func") {
      parseFunction(advance() == ".entry");
    } else if (getSpace(token)) {
      parseDeclaration(advance(), /*isInList=*/false);
    } else if (consume(".file")) {
      parseFile();
    } else if (token == ".section") {
      rest = rest.split('}').second;
      advance();
    } else if (consume(".target")) {
      (void)token.drop_until(llvm::isDigit)
          .take_while(llvm::isDigit)
          .getAsInteger(10, module.capability);
      skipLine();
    } else if (consume(".pragma")) {
      parsePragma();
    } else if (token == ".version" || token == ".address_size") {
      skipLine();
    } else if (!consume(".visible") && !consume(".extern") &&
               !consume(".weak") && !consume(";")) {
      fail("expected a directive");
    }
  }
  return problem.empty() ? llvm::Error::success()
                         : llvm::createStringError(problem);
}

llvm::Expected<std::unique_ptr<SourceModule>>
tirxrt::sim::parse(StringRef text) {
  auto module = std::make_unique<SourceModule>();
  module->text = text;
  if (llvm::Error error = Parser(*module).parseModule())
    return error;
  return module;
}
