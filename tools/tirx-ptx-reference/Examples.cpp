//===- Examples.cpp - Uses of each form of an instruction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Examples.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::tirx;
using namespace mlir::tirx::ptx;

/// Fills the remaining slots, with at most `budget` optional modifiers.
static bool complete(ResolvedForm &resolved, unsigned budget) {
  if (resolved.choices.size() == resolved.form->slots.size())
    return !resolved.findBrokenRule();
  auto tryChoice = [&](Modifier choice, unsigned left) {
    resolved.choices.push_back(choice);
    if (complete(resolved, left))
      return true;
    resolved.choices.pop_back();
    return false;
  };
  const Slot &slot = resolved.form->slots[resolved.choices.size()];
  if (slot.isOptional && tryChoice(Modifier::None, budget))
    return true;
  return budget >= slot.isOptional &&
         llvm::any_of(slot.choices, [&](Modifier choice) {
           return tryChoice(choice, budget - slot.isOptional);
         });
}

ResolvedForm ptx::getPlainestChoices(const Form &form) {
  ResolvedForm resolved{&form, {}};
  for (unsigned budget = 0; budget <= form.slots.size(); ++budget)
    if (complete(resolved, budget))
      return resolved;
  llvm::reportFatalInternalError("the rules of '" + form.importNames +
                                 "' allow nothing");
}

std::optional<ResolvedForm> ptx::drawChoices(const Form &form,
                                             std::minstd_rand &random) {
  constexpr unsigned maxTries = 1000;
  for (unsigned tries = 0; tries < maxTries; ++tries) {
    ResolvedForm resolved{&form, {}};
    for (const Slot &slot : form.slots)
      resolved.choices.push_back(
          slot.isOptional && random() % 2
              ? Modifier::None
              : slot.choices[random() % slot.choices.size()]);
    if (!resolved.findBrokenRule())
      return resolved;
  }
  return std::nullopt;
}

static std::string getTypeName(const Field &field) {
  if (field.spec->kind == OperandSpec::Kind::Immediate)
    return "i32";
  if (field.spec->kind == OperandSpec::Kind::Address)
    return field.type == Modifier::tmem || isSharedSpace(field.type)
               ? "i32"
               : "!tirx.ptr";
  if (field.type == Modifier::f16 || field.type == Modifier::bf16)
    return stringifyModifier(field.type).str();
  auto [typeClass, width] = RegisterType::get(field.type);
  return (typeClass == RegisterType::Class::Float ? "f" : "i") +
         std::to_string(width);
}

Example::Example(const Instruction &instruction, const ResolvedForm &resolved) {
  for (const Field &field : resolved.getFields()) {
    const OperandSpec &spec = *field.spec;
    for (unsigned lane = 0; lane < field.numRegisters; ++lane) {
      if (spec.isOutput())
        resultTypes.push_back(getTypeName(field));
      if (spec.isInput())
        inputs.push_back(
            {("%" + spec.name + (field.isVector ? std::to_string(lane) : ""))
                 .str(),
             getTypeName(field), std::nullopt});
      if (spec.kind == OperandSpec::Kind::Immediate)
        inputs.back().constant = spec.values.empty() ? 1 : spec.values.front();
    }
  }

  auto written = llvm::filter_to_vector(resolved.choices, [](Modifier choice) {
    return choice != Modifier::None;
  });
  std::string modifiers = stringifyModifiers(written);
  if (StringRef(modifiers).contains(':') ||
      (!modifiers.empty() && llvm::isDigit(modifiers.front())))
    modifiers = '"' + modifiers + '"';
  auto join = [&](std::string Input::*member) {
    return llvm::join(
        llvm::map_range(inputs,
                        [&](const Input &input) { return input.*member; }),
        ", ");
  };
  if (!resultTypes.empty())
    text = resultTypes.size() == 1
               ? "%out = "
               : llvm::formatv("%out:{0} = ", resultTypes.size()).str();
  text += llvm::formatv("tirx_ptx.{0}{1}{2}({3})", instruction.mnemonic,
                        modifiers.empty() ? "" : " ", modifiers,
                        join(&Input::name));
  if (!inputs.empty() || !resultTypes.empty())
    text += llvm::formatv(resultTypes.size() == 1 ? " : ({0}) -> {1}"
                                                  : " : ({0}) -> ({1})",
                          join(&Input::type), llvm::join(resultTypes, ", "));
}
