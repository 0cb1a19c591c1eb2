//===- Document.cpp - Python as a tree ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Document.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"

namespace mlir::tirx::script {

using Kind = Expr::Kind;

template <typename... Children>
static Expr make(Kind kind, Precedence precedence, const Twine &text,
                 Children &&...children) {
  Expr result{kind, precedence, text.str(), {}};
  (result.children.push_back(std::forward<Children>(children)), ...);
  return result;
}

static Expr bracket(Expr head, StringRef pair, Exprs elements) {
  elements.insert(elements.begin(), std::move(head));
  return {Kind::Brackets, Precedence::Atom, pair.str(), std::move(elements)};
}

Expr atom(const Twine &text) {
  return make(Kind::Atom, Precedence::Atom, text);
}

Expr number(int64_t value) {
  return make(Kind::Atom, value < 0 ? Precedence::Sign : Precedence::Atom,
              Twine(value));
}

Expr quoted(StringRef text) {
  // A string of JSON is one of Python too.
  std::string literal;
  llvm::raw_string_ostream(literal) << llvm::json::Value(
      llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text));
  return atom(literal);
}

Expr boolean(bool value) { return atom(value ? "True" : "False"); }

Expr unary(StringRef symbol, Expr operand) {
  if (symbol == "not")
    return make(Kind::Prefix, Precedence::Not, "not ", std::move(operand));
  return make(Kind::Prefix, Precedence::Sign, symbol, std::move(operand));
}

Expr binary(Expr lhs, StringRef symbol, Expr rhs) {
  Precedence precedence =
      llvm::StringSwitch<Precedence>(symbol)
          .Case("or", Precedence::Or)
          .Case("and", Precedence::And)
          .Case("|", Precedence::BitOr)
          .Case("^", Precedence::BitXor)
          .Case("&", Precedence::BitAnd)
          .Cases({"<<", ">>"}, Precedence::Shift)
          .Cases({"+", "-"}, Precedence::Sum)
          .Cases({"*", "/", "//", "%", "@"}, Precedence::Product)
          .Default(Precedence::Comparison);
  return make(Kind::Infix, precedence, " " + symbol + " ", std::move(lhs),
              std::move(rhs));
}

Expr conditional(Expr condition, Expr then, Expr otherwise) {
  return make(Kind::Conditional, Precedence::Conditional, "", std::move(then),
              std::move(condition), std::move(otherwise));
}

Expr lambda(ArrayRef<std::string> parameters, Expr body) {
  return make(Kind::Prefix, Precedence::Lambda,
              "lambda " + llvm::join(parameters, ", ") + ": ", std::move(body));
}

Expr member(Expr object, StringRef name) {
  return make(Kind::Infix, Precedence::Atom, ".", std::move(object),
              atom(name));
}

Expr call(Expr callee, Exprs arguments) {
  return bracket(std::move(callee), "()", std::move(arguments));
}

Expr call(const Twine &callee, Exprs arguments) {
  return call(atom(callee), std::move(arguments));
}

Expr subscript(Expr object, Exprs indices) {
  if (indices.empty())
    indices.push_back(tuple({}));
  return bracket(std::move(object), "[]", std::move(indices));
}

Expr tuple(Exprs elements) { return bracket({}, "()", std::move(elements)); }
Expr list(Exprs elements) { return bracket({}, "[]", std::move(elements)); }
Expr dictionary(Exprs entries) { return bracket({}, "{}", std::move(entries)); }

Expr keyword(StringRef name, Expr value) {
  return make(Kind::Prefix, Precedence::Lambda, name + "=", std::move(value));
}

Expr entry(Expr key, Expr value) {
  return make(Kind::Infix, Precedence::Lambda, ": ", std::move(key),
              std::move(value));
}

Expr slice(Expr start, Expr stop) {
  return make(Kind::Infix, Precedence::Lambda, ":", std::move(start),
              std::move(stop));
}

Expr pair(Expr first, Expr second) {
  return make(Kind::Infix, Precedence::Lambda, ", ", std::move(first),
              std::move(second));
}

/// Whether the child at `position` would bind otherwise without them.
static bool needsParentheses(const Expr &parent, size_t position) {
  Precedence inner = parent.children[position].precedence;
  if (parent.kind == Kind::Brackets)
    return position == 0 && inner != Precedence::Atom;
  if (inner != parent.precedence || inner == Precedence::Atom)
    return inner < parent.precedence;
  if (parent.kind == Kind::Conditional)
    return position != 2;
  // Python chains comparisons, and groups all else from the left.
  return parent.kind == Kind::Infix &&
         (position != 0 || inner == Precedence::Comparison);
}

namespace {
class Renderer {
public:
  Renderer(raw_ostream &os, bool wraps) : os(os), wraps(wraps) {}

  void write(const Expr &expr);
  void write(ArrayRef<Stmt> statements);

private:
  static constexpr size_t kColumns = 100, kIndent = 4;

  void write(StringRef text) {
    os << text;
    column += text.size();
  }
  void startLine() {
    os.indent(indent);
    column = indent;
  }
  /// Starts a new line unless `count` more characters fit, or a break here
  /// would gain little or end the statement.
  bool makeRoom(size_t count) {
    if (!wraps || numBrackets == 0 || column + count <= kColumns ||
        column <= indent + 2 * kIndent)
      return false;
    os << '\n';
    startLine();
    return true;
  }
  void open(StringRef bracket) {
    write(bracket);
    indent += kIndent;
    ++numBrackets;
  }
  void close(StringRef bracket) {
    write(bracket);
    indent -= kIndent;
    --numBrackets;
  }
  void writeChild(const Expr &parent, size_t position);
  void writeBrackets(const Expr &expr);

  raw_ostream &os;
  bool wraps;
  size_t indent = 0, column = 0, numBrackets = 0;
};
} // namespace

static std::string toLine(const Expr &expr) {
  std::string text;
  llvm::raw_string_ostream os(text);
  Renderer(os, /*wraps=*/false).write(expr);
  return text;
}

void Renderer::writeChild(const Expr &parent, size_t position) {
  if (!needsParentheses(parent, position))
    return write(parent.children[position]);
  open("(");
  write(parent.children[position]);
  close(")");
}

void Renderer::writeBrackets(const Expr &expr) {
  writeChild(expr, 0);
  open(StringRef(expr.text).take_front());
  ArrayRef<Expr> elements = ArrayRef(expr.children).drop_front();
  bool isCall = expr.children.front() && expr.text == "()";
  for (const Expr &element : elements) {
    bool isFirst = &element == elements.begin();
    write(isFirst ? "" : ",");

    bool mayBreak = wraps && (!isFirst || (isCall && numBrackets == 1));
    if (!(mayBreak && makeRoom(toLine(element).size() + 2)) && !isFirst)
      write(" ");
    write(element);
  }
  if (elements.size() == 1 && !isCall && expr.text == "()")
    write(",");
  close(StringRef(expr.text).take_back());
}

void Renderer::write(const Expr &expr) {
  switch (expr.kind) {
  case Kind::Atom:
    return write(StringRef(expr.text));
  case Kind::Prefix:
    write(StringRef(expr.text));
    return writeChild(expr, 0);
  case Kind::Infix:
    writeChild(expr, 0);
    if (wraps && expr.text.front() == ' ' &&
        makeRoom(expr.text.size() + toLine(expr.children[1]).size() + 1))
      write(StringRef(expr.text).ltrim());
    else
      write(StringRef(expr.text));
    return writeChild(expr, 1);
  case Kind::Conditional:
    writeChild(expr, 0);
    write(" if ");
    writeChild(expr, 1);
    write(" else ");
    return writeChild(expr, 2);
  case Kind::Brackets:
    return writeBrackets(expr);
  }
}

void Renderer::write(ArrayRef<Stmt> statements) {
  for (const Stmt &statement : statements) {
    if (statement.kind == Stmt::Kind::Definition) {
      os << (&statement == statements.begin() ? "" : "\n");
      startLine();
      os << '@' << toLine(statement.decorator) << '\n';
    }
    startLine();
    write(statement.kind == Stmt::Kind::Comment ? "# " : "");
    write(StringRef(statement.text));
    bool hasBody = statement.kind == Stmt::Kind::Scope ||
                   statement.kind == Stmt::Kind::Definition;
    // A header's further lines are set off from its body.
    indent += hasBody ? kIndent : 0;
    bool isLong = wraps && statement.value.kind != Kind::Brackets &&
                  statement.value.precedence > Precedence::Lambda &&
                  statement.value.precedence < Precedence::Sign &&
                  statement.kind != Stmt::Kind::Definition &&
                  column + toLine(statement.value).size() >= kColumns;
    // Python only breaks a line within brackets.
    if (isLong)
      open("(");
    write(statement.value);
    if (isLong)
      close(")");
    os << (hasBody ? ":\n" : "\n");
    if (!hasBody)
      continue;
    if (statement.body.empty())
      write(ArrayRef(line("pass")));
    write(ArrayRef(statement.body));
    indent -= kIndent;
  }
}

Stmt line(const Twine &text, Expr value) {
  return {Stmt::Kind::Line, text.str(), std::move(value), {}, {}};
}

Stmt assign(const Expr &target, Expr value) {
  return line(toLine(target) + " = ", std::move(value));
}

Stmt declare(StringRef name, const Expr &annotation, Expr value) {
  std::string text = (name + ": " + toLine(annotation)).str();
  text += value ? " = " : "";
  return line(text, std::move(value));
}

Stmt scope(const Twine &text, Expr value, Stmts body) {
  return {Stmt::Kind::Scope, text.str(), std::move(value), std::move(body), {}};
}

Stmt definition(Expr decorator, StringRef text, Expr signature, Stmts body) {
  return {Stmt::Kind::Definition, text.str(), std::move(signature),
          std::move(body), std::move(decorator)};
}

Stmt comment(const Twine &text) {
  return {Stmt::Kind::Comment, text.str(), {}, {}, {}};
}

void render(ArrayRef<Stmt> statements, raw_ostream &os) {
  Renderer(os, /*wraps=*/true).write(statements);
}

bool isIdentifier(StringRef name) {
  static constexpr StringLiteral keywords =
      "False None True and as assert async await break class continue def del "
      "elif else except finally for from global if import in is lambda "
      "nonlocal not or pass raise return try while with yield";
  return !name.empty() && !llvm::isDigit(name.front()) &&
         llvm::all_of(name,
                      [](char c) { return llvm::isAlnum(c) || c == '_'; }) &&
         !llvm::is_contained(llvm::split(keywords, ' '), name);
}

} // namespace mlir::tirx::script
