//===- Document.h - Python as a tree ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// The tree knows Python's syntax and nothing of TIRx. Parentheses follow from
// precedence when it is rendered, so whoever builds it never writes any.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_TARGET_TVMSCRIPT_DOCUMENT_H
#define TIRX_LIB_TARGET_TVMSCRIPT_DOCUMENT_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/Twine.h"

#include <vector>

namespace mlir::tirx::script {

/// From the loosest to the tightest.
enum class Precedence : uint8_t {
  Lambda,
  Conditional,
  Or,
  And,
  Not,
  Comparison,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Sign,
  Atom
};

struct Expr {
  enum class Kind : uint8_t {
    /// `text` itself.
    Atom,
    /// `text`, then the child.
    Prefix,
    /// The children, with `text` between them.
    Infix,
    /// The first child if the second holds, else the third.
    Conditional,
    /// The first child, then the others between the two characters of `text`.
    Brackets
  };
  Kind kind = Kind::Atom;
  Precedence precedence = Precedence::Atom;
  std::string text;
  std::vector<Expr> children;

  /// Whether there is anything to write.
  explicit operator bool() const { return !text.empty() || !children.empty(); }
  bool operator==(const Expr &other) const {
    return kind == other.kind && text == other.text &&
           children == other.children;
  }
};
using Exprs = std::vector<Expr>;

/// A name, which may have dots, or a number that is not negative.
Expr atom(const Twine &text);
Expr number(int64_t value);
Expr quoted(StringRef text);
Expr boolean(bool value);

/// `symbol` is one of Python's operators.
Expr unary(StringRef symbol, Expr operand);
Expr binary(Expr lhs, StringRef symbol, Expr rhs);
Expr conditional(Expr condition, Expr then, Expr otherwise);
Expr lambda(ArrayRef<std::string> parameters, Expr body);
Expr member(Expr object, StringRef name);

Expr call(Expr callee, Exprs arguments = {});
Expr call(const Twine &callee, Exprs arguments = {});
Expr subscript(Expr object, Exprs indices);
Expr tuple(Exprs elements);
Expr list(Exprs elements);
Expr dictionary(Exprs entries);

/// The parts of those: `name=value`, `key: value`, `start:stop` and `a, b`.
Expr keyword(StringRef name, Expr value);
Expr entry(Expr key, Expr value);
Expr slice(Expr start, Expr stop);
Expr pair(Expr first, Expr second);

struct Stmt {
  enum class Kind : uint8_t {
    /// `text`, then `value`.
    Line,
    /// The same, then a colon and `body`.
    Scope,
    /// A scope that stands apart, under `decorator`.
    Definition,
    Comment
  };
  Kind kind;
  std::string text;
  Expr value;
  std::vector<Stmt> body;
  Expr decorator;
};
using Stmts = std::vector<Stmt>;

Stmt line(const Twine &text, Expr value = {});
Stmt assign(const Expr &target, Expr value);
/// `name: annotation`, and `= value` if there is one.
Stmt declare(StringRef name, const Expr &annotation, Expr value = {});
Stmt scope(const Twine &text, Expr value, Stmts body);
Stmt definition(Expr decorator, StringRef text, Expr signature, Stmts body);
Stmt comment(const Twine &text);

/// Writes lines of at most 100 columns, as far as brackets allow a break.
void render(ArrayRef<Stmt> statements, raw_ostream &os);

/// Whether Python lets a variable have this name.
bool isIdentifier(StringRef name);

} // namespace mlir::tirx::script

#endif // TIRX_LIB_TARGET_TVMSCRIPT_DOCUMENT_H
