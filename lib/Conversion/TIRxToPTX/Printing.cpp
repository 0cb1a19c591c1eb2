//===- Printing.cpp - printf, with its format checked ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Expander.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::tirx;

namespace {
/// What a format reads for one argument.
struct Field {
  /// The whole conversion, such as `%08llx`.
  StringRef text;
  char letter;
  bool isLong = false;
};
} // namespace

static FailureOr<SmallVector<Field>> parseFormat(Expander &b) {
  static const llvm::Regex conversion(
      R"(^%[-+ #0]*([0-9]+|\*)?(\.[0-9]*|\.\*)?(hh?|ll?|z)?[aAcdeEfFgGiopsuxX])");
  SmallVector<Field> fields;
  StringRef rest = b.getString(0);
  while (!(rest = rest.substr(rest.find('%'))).empty()) {
    if (rest.consume_front("%%"))
      continue;
    SmallVector<StringRef, 4> parts;
    if (!conversion.match(rest, &parts))
      return b.emitCallError() << "has no conversion like '"
                               << rest.take_front(8).split('\n').first << "'";
    StringRef text = parts[0];
    fields.append(text.count('*'), {text, 'd'});
    fields.push_back(
        {text, text.back(), !parts[3].empty() && parts[3].front() != 'h'});
    rest = rest.drop_front(text.size());
  }
  return fields;
}

static bool isPrintable(Type type) {
  return type.isInteger(32) || type.isInteger(64) || isa<PointerType>(type) ||
         (type.isFloat() && !isNarrowFloat(type));
}

static FailureOr<Value> print(Expander &b) {
  // The most that CUDA's printf reads.
  constexpr size_t maxArguments = 32;
  SmallVector<Value> arguments(b.getCall().getArguments());
  for (Value argument : arguments)
    if (!isPrintable(argument.getType()))
      return b.emitCallError() << "cannot print " << argument.getType();
  FailureOr<SmallVector<Field>> fields = parseFormat(b);
  if (failed(fields))
    return failure();
  if (fields->size() > std::min(arguments.size(), maxArguments))
    return b.emitCallError()
           << "has a format for " << fields->size() << " values, but "
           << (fields->size() > arguments.size() ? "is given "
                                                 : "can print only ")
           << std::min(arguments.size(), maxArguments);
  if (fields->size() < arguments.size())
    b.emitWarning() << "the format prints only " << fields->size() << " of the "
                    << arguments.size() << " values";
  arguments.truncate(fields->size());
  for (auto [field, argument] : llvm::zip_equal(*fields, arguments)) {
    Type type = argument.getType();
    if (StringRef("aAeEfFgG").contains(field.letter) != type.isFloat() ||
        (field.letter == 's' && type.isInteger(32)))
      return b.emitCallError()
             << "cannot print " << type << " as '" << field.text << "'";
  }

  for (auto [field, argument] : llvm::zip_equal(*fields, arguments)) {
    if (auto pointer = dyn_cast<PointerType>(argument.getType()))
      argument =
          b.as(b.getIntegerType(
                   pointer.getScope() == StorageScope::TensorMemory ? 32 : 64),
               argument);
    // Each value lies where its own size puts it, so a wrong size would garble
    // those that follow too.
    bool isWide = field.isLong || field.letter == 'p' || field.letter == 's';
    if (!argument.getType().isInteger(isWide ? 32 : 64))
      continue;
    if (!isWide)
      b.emitWarning() << "'" << field.text << "' prints only the low 32 bits "
                      << "of this value; all 64 need 'll'";
    Type type = b.getIntegerType(isWide ? 64 : 32);
    argument = StringRef("di").contains(field.letter)
                   ? castIndex(b, b.getLoc(), argument, type)
                   : b.resize(type, argument);
  }
  gpu::PrintfOp::create(b, b.getString(0), arguments);
  return Value();
}

void tirx::addPrintingExpansions(Expansions &expansions) {
  expansions.add("cuda.printf", print);
}
