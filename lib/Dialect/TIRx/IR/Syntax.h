//===- Syntax.h - Custom assembly directives of the tirx dialect ----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_DIALECT_TIRX_IR_SYNTAX_H
#define TIRX_LIB_DIALECT_TIRX_IR_SYNTAX_H

#include "TIRx/Dialect/TIRx/IR/Types.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::tirx {

/// Parses the name of an enumerator, such as `shared.dyn`.
template <typename Enum>
ParseResult parseEnum(AsmParser &parser, Enum &result) {
  FailureOr<Enum> parsed = FieldParser<Enum>::parse(parser);
  if (failed(parsed))
    return failure();
  result = *parsed;
  return success();
}

/// An enum attribute as a bare keyword.
template <typename EnumAttr>
ParseResult parseKeyword(OpAsmParser &parser, EnumAttr &attr) {
  decltype(attr.getValue()) value{};
  if (parseEnum(parser, value))
    return failure();
  attr = EnumAttr::get(parser.getContext(), value);
  return success();
}
template <typename EnumAttr>
void printKeyword(OpAsmPrinter &printer, Operation *, EnumAttr attr) {
  printer << stringifyEnum(attr.getValue());
}

/// An integer, or `?` for ShapedType::kDynamic.
ParseResult parseExtent(AsmParser &parser, int64_t &extent);
void printExtent(AsmPrinter &printer, int64_t extent);

/// `[4, ?]`
ParseResult parseExtents(AsmParser &parser, SmallVectorImpl<int64_t> &extents);
void printExtents(AsmPrinter &printer, ArrayRef<int64_t> extents);

using UnresolvedOperands = SmallVectorImpl<OpAsmParser::UnresolvedOperand>;

/// `%i` or `%i : i64`, where the type is `i32` unless written.
ParseResult parseIndex(OpAsmParser &parser, UnresolvedOperands &operands,
                       SmallVectorImpl<Type> &types);
void printIndex(OpAsmPrinter &printer, Value index);

/// `[%i, %j : i64]`
ParseResult parseIndices(OpAsmParser &parser, UnresolvedOperands &operands,
                         SmallVectorImpl<Type> &types);
void printIndices(OpAsmPrinter &printer, Operation *, ValueRange indices,
                  TypeRange);

/// `[%min for %extent, ...]`
ParseResult parseRanges(OpAsmParser &parser, UnresolvedOperands &mins,
                        SmallVectorImpl<Type> &minTypes,
                        UnresolvedOperands &extents,
                        SmallVectorImpl<Type> &extentTypes);
void printRanges(OpAsmPrinter &printer, Operation *, ValueRange mins, TypeRange,
                 ValueRange extents, TypeRange);

/// The memory type, then the value type if that is not one element.
ParseResult parseAccessTypes(OpAsmParser &parser, Type &memory, Type &value);
void printAccessTypes(OpAsmPrinter &printer, Operation *, Type memory,
                      Type value);

/// `pointer -> tensor`, or `tensor` alone.
ParseResult parseDeclTypes(OpAsmParser &parser, Type &data, Type &tensor);
void printDeclTypes(OpAsmPrinter &printer, Operation *, Type data, Type tensor);

/// A region whose closing `tirx.yield` is implicit.
ParseResult parseBody(OpAsmParser &parser, Region &body,
                      ArrayRef<OpAsmParser::Argument> arguments = {});
void printBody(OpAsmPrinter &printer, Operation *, Region &body);

/// `@f`, `intrinsic "name" ["string", ...]` or `extern pure "name"`.
ParseResult parseCallee(OpAsmParser &parser, FlatSymbolRefAttr &function,
                        StringAttr &intrinsic, StringAttr &external,
                        UnitAttr &pure, ArrayAttr &strings);
void printCallee(OpAsmPrinter &printer, Operation *, FlatSymbolRefAttr function,
                 StringAttr intrinsic, StringAttr external, UnitAttr pure,
                 ArrayAttr strings);

} // namespace mlir::tirx

#endif // TIRX_LIB_DIALECT_TIRX_IR_SYNTAX_H
