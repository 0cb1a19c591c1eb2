//===- Builders.cpp - C API for building our ops --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx-c/Builders.h"

#include "TIRx/Dialect/PTX/IR/Dialect.h"
#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

#include <list>

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;

MlirValue tirxBuildConversion(MlirBlock block, MlirLocation loc,
                              MlirValue value, MlirType from, MlirType to) {
  Type source = unwrap(from), target = unwrap(to);
  if (!isElementType(source) || !isElementType(target) ||
      getValueType(source) != unwrap(value).getType() ||
      getNumLanes(source) != getNumLanes(target)) {
    emitError(unwrap(loc)) << "cannot convert " << source << " to " << target;
    return {};
  }
  source.getContext()->loadDialect<TIRxDialect>();
  auto builder = ImplicitLocOpBuilder::atBlockEnd(unwrap(loc), unwrap(block));
  return wrap(convert(builder, unwrap(value), source, target));
}

static std::string getDType(const Field &field) {
  if (field.spec->kind == OperandSpec::Kind::Immediate)
    return "int32";
  if (field.spec->kind == OperandSpec::Kind::Address)
    return isSharedSpace(field.type) || field.type == Modifier::tmem ? "uint32"
                                                                     : "uint64";
  using Class = RegisterType::Class;
  auto [typeClass, width] = RegisterType::get(field.type);
  if (typeClass == Class::Predicate)
    return "bool";
  if (field.type == Modifier::bf16)
    return "bfloat16";
  bool isFloat = typeClass == Class::Float || field.type == Modifier::f16;
  return (isFloat                      ? "float"
          : typeClass == Class::Signed ? "int"
                                       : "uint") +
         std::to_string(width);
}

MlirLogicalResult tirxPTXForEachForm(MlirLocation loc, MlirStringRef mnemonic,
                                     MlirStringRef modifiers,
                                     TirxPTXFormCallback callback,
                                     void *userData) {
  auto fail = [&](const Twine &message) {
    return wrap(LogicalResult(emitError(unwrap(loc), message)));
  };
  const Instruction *instruction = Instruction::lookup(unwrap(mnemonic));
  if (!instruction)
    return fail("unknown PTX instruction '" + unwrap(mnemonic) + "'");
  SmallVector<StringRef> words;
  unwrap(modifiers).split(words, '.', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  SmallVector<Modifier> chosen;
  for (StringRef word : words) {
    std::optional<Modifier> modifier = symbolizeModifier(word);
    if (!modifier)
      return fail("unknown PTX modifier '." + word + "'");
    chosen.push_back(*modifier);
  }

  static constexpr StringLiteral kinds[] = {
      "source", "destination", "accumulator", "address", "immediate"};
  bool hasForm = false;
  for (const Form &form : instruction->forms) {
    std::optional<ResolvedForm> resolved = form.match(chosen);
    if (!resolved)
      continue;
    hasForm = true;
    std::list<std::string> dtypes;
    SmallVector<TirxPTXOperand> operands;
    for (const Field &field : resolved->getFields())
      if (field.spec->kind != OperandSpec::Kind::Text)
        operands.push_back({wrap(kinds[static_cast<size_t>(field.spec->kind)]),
                            wrap(field.spec->name), field.numRegisters,
                            wrap(dtypes.emplace_back(getDType(field)))});
    callback(static_cast<intptr_t>(operands.size()), operands.data(), userData);
  }
  if (!hasForm)
    return fail("'" + unwrap(mnemonic) + "' " +
                instruction->explainMismatch(chosen));
  return mlirLogicalResultSuccess();
}
