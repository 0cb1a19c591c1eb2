//===- Literals.cpp - Print types, constants and attributes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Printer.h"

#include "llvm/Support/Format.h"

namespace mlir::tirx::script {

Sign getElementSign(Type elementType) {
  return getElementTypeOrSelf(elementType).isUnsignedInteger() ? Sign::Unsigned
                                                               : Sign::Signed;
}

std::string Printer::getDType(Type type, Sign sign) {
  Type lane = getElementTypeOrSelf(type);
  MLIRContext *context = type.getContext();
  if (lane.isIndex())
    lane = IntegerType::get(context, 64);
  if (sign == Sign::Unsigned && lane.isSignlessInteger() && !lane.isInteger(1))
    lane = IntegerType::get(context, lane.getIntOrFloatBitWidth(),
                            IntegerType::Unsigned);
  if (auto vector = dyn_cast<VectorType>(type))
    lane = vector.clone(lane);
  // An `int1` would need casts that a `bool` does not.
  if (isElementType(lane) && (!getElementTypeOrSelf(lane).isInteger(1) ||
                              getElementTypeOrSelf(lane).isSignlessInteger()))
    return stringifyDType(lane);
  std::string text;
  llvm::raw_string_ostream(text) << type;
  refuse(current, "dtype for " + text);
  return "";
}

Expr Printer::printConstructor(Type type, Sign sign) {
  std::string name = getDType(type, sign);
  bool exists = type.isIndex() || isa<FloatType>(type) ||
                (type.isInteger() &&
                 llvm::is_contained({1, 8, 16, 32, 64}, getBitWidth(type)));
  return exists ? atom("T." + name) : Expr();
}

Expr Printer::printAnnotation(Type type, Sign sign) {
  if (isa<TensorMapType>(type))
    return call("T.TensorMap");
  auto pointer = dyn_cast<PointerType>(type);
  if (!pointer) {
    Expr constructor = printConstructor(type, sign);
    return constructor
               ? constructor
               : call("T.Var", {quoted(""), quoted(getDType(type, sign))});
  }
  Exprs arguments;
  if (pointer.isTyped())
    arguments.push_back(quoted(getDType(pointer.getElementType())));
  if (pointer.getScope() != StorageScope::Global) {
    Expr scope = quoted(stringifyEnum(pointer.getScope()));
    arguments.push_back(pointer.isTyped() ? scope
                                          : keyword("storage_scope", scope));
  }
  return arguments.empty() ? atom("T.handle") : call("T.handle", arguments);
}

Expr Printer::printType(Type type, Sign sign) {
  if (!type)
    return quoted("");
  if (!isa<PointerType, TensorMapType>(type))
    return quoted(getDType(type, sign));
  Expr variable = printAnnotation(type, sign);
  return variable.kind == Expr::Kind::Atom ? quoted("handle")
                                           : member(variable, "ty");
}

/// The fewest digits that give this finite value back.
static Expr printDigits(const APFloat &value) {
  const llvm::fltSemantics &semantics = value.getSemantics();
  auto widen = [](APFloat narrow) {
    return convertSaturating(std::move(narrow), APFloat::IEEEdouble())
        .convertToDouble();
  };
  double magnitude = std::abs(widen(value)),
         largest = widen(APFloat::getLargest(semantics));
  // TVM rounds a narrow float's literal in a way of its own, so those are
  // exact.
  bool isExact = APFloat::getSizeInBits(semantics) < 32;
  std::string text;
  for (int digits = 1; digits <= 17; ++digits) {
    text.clear();
    llvm::raw_string_ostream(text) << llvm::format("%.*g", digits, magnitude);
    double read = APFloat(APFloat::IEEEdouble(), text).convertToDouble();
    if (read <= largest &&
        (isExact ? read : widen(convertSaturating(APFloat(read), semantics))) ==
            magnitude &&
        (magnitude >= 1e16 || !StringRef(text).contains("e+")))
      break;
  }
  if (text.find_first_of(".e") == std::string::npos)
    text += ".0";
  return value.isNegative() ? unary("-", atom(text)) : atom(text);
}

static Expr printFloat(const APFloat &value) {
  if (value.isFinite())
    return printDigits(value);
  return quoted(value.isNaN() ? "nan" : value.isNegative() ? "-inf" : "inf");
}

Expr Printer::printLiteral(TypedAttr literal, Sign sign, bool mayBeBare) {
  Type type = literal.getType();
  Expr constructor = printConstructor(type, sign);
  if (auto real = dyn_cast<FloatAttr>(literal)) {
    Expr digits = printFloat(real.getValue());
    // A constructor's argument must be within the range of f32.
    if (type.isF64() && real.getValue().isFinite() &&
        std::abs(real.getValueAsDouble()) > std::numeric_limits<float>::max())
      return call("T.FloatImm", {quoted("float64"), digits});
    return mayBeBare && type.isF32() && real.getValue().isFinite()
               ? digits
               : call(constructor, {digits});
  }
  APInt bits = cast<IntegerAttr>(literal).getValue();
  if (bits.getBitWidth() == 1)
    return call(constructor, {boolean(bits.isOne())});
  APSInt value(bits, sign == Sign::Unsigned);
  if (!constructor || !value.isRepresentableByInt64())
    return call("T.IntImm",
                {quoted(getDType(type, sign)),
                 atom(llvm::toString(value, 10, value.isSigned()))});
  Expr digits = number(value.getExtValue());
  return mayBeBare && bits.getBitWidth() >= 32 &&
                 llvm::isInt<32>(value.getExtValue())
             ? digits
             : call(constructor, {digits});
}

Expr Printer::printAttribute(Attribute attribute, Operation *owner) {
  return llvm::TypeSwitch<Attribute, Expr>(attribute)
      .Case([](UnitAttr) { return atom("None"); })
      .Case([](BoolAttr flag) { return boolean(flag.getValue()); })
      .Case([](StringAttr text) { return quoted(text); })
      .Case([&](IntegerAttr integer) {
        if (integer.getType().isSignlessInteger(64))
          return number(integer.getInt());
        return printLiteral(integer, getElementSign(integer.getType()),
                            /*mayBeBare=*/false);
      })
      .Case([&](FloatAttr real) {
        if (!real.getType().isF64())
          return printLiteral(real, Sign::Any, /*mayBeBare=*/false);
        Expr digits = printFloat(real.getValue());
        return real.getValue().isFinite() ? digits : call("float", {digits});
      })
      .Case([&](TypeAttr type) {
        return call("tvm.DataType", {quoted(getDType(type.getValue()))});
      })
      .Case([&](ArrayAttr array) {
        Exprs elements;
        for (Attribute element : array)
          elements.push_back(printAttribute(element, owner));
        return list(std::move(elements));
      })
      .Case([&](DictionaryAttr attrs) {
        Exprs entries;
        for (NamedAttribute named : attrs)
          entries.push_back(entry(quoted(named.getName()),
                                  printAttribute(named.getValue(), owner)));
        return dictionary(std::move(entries));
      })
      .Default([&](Attribute other) {
        return refuse(owner, "attribute like " +
                                 other.getAbstractAttribute().getName());
      });
}

} // namespace mlir::tirx::script
