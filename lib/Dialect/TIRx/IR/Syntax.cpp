//===- Syntax.cpp - Custom assembly directives of the tirx dialect --------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"

using namespace mlir;
using namespace mlir::tirx;

ParseResult tirx::parseExtent(AsmParser &parser, int64_t &extent) {
  extent = ShapedType::kDynamic;
  if (succeeded(parser.parseOptionalQuestion()))
    return success();
  return parser.parseInteger(extent);
}

void tirx::printExtent(AsmPrinter &printer, int64_t extent) {
  if (ShapedType::isDynamic(extent))
    printer << '?';
  else
    printer << extent;
}

ParseResult tirx::parseExtents(AsmParser &parser,
                               SmallVectorImpl<int64_t> &extents) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
    return parseExtent(parser, extents.emplace_back());
  });
}

void tirx::printExtents(AsmPrinter &printer, ArrayRef<int64_t> extents) {
  printer << '[';
  llvm::interleaveComma(extents, printer,
                        [&](int64_t extent) { printExtent(printer, extent); });
  printer << ']';
}

ParseResult tirx::parseIndex(OpAsmParser &parser, UnresolvedOperands &operands,
                             SmallVectorImpl<Type> &types) {
  Type &type = types.emplace_back(parser.getBuilder().getI32Type());
  if (parser.parseOperand(operands.emplace_back()))
    return failure();
  return succeeded(parser.parseOptionalColon()) ? parser.parseType(type)
                                                : success();
}

void tirx::printIndex(OpAsmPrinter &printer, Value index) {
  printer << index;
  if (!index.getType().isSignlessInteger(32))
    printer << " : " << index.getType();
}

ParseResult tirx::parseIndices(OpAsmParser &parser,
                               UnresolvedOperands &operands,
                               SmallVectorImpl<Type> &types) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
    return parseIndex(parser, operands, types);
  });
}

void tirx::printIndices(OpAsmPrinter &printer, Operation *, ValueRange indices,
                        TypeRange) {
  printer << '[';
  llvm::interleaveComma(indices, printer,
                        [&](Value index) { printIndex(printer, index); });
  printer << ']';
}

ParseResult tirx::parseRanges(OpAsmParser &parser, UnresolvedOperands &mins,
                              SmallVectorImpl<Type> &minTypes,
                              UnresolvedOperands &extents,
                              SmallVectorImpl<Type> &extentTypes) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
    return failure(parseIndex(parser, mins, minTypes) ||
                   parser.parseKeyword("for") ||
                   parseIndex(parser, extents, extentTypes));
  });
}

void tirx::printRanges(OpAsmPrinter &printer, Operation *, ValueRange mins,
                       TypeRange, ValueRange extents, TypeRange) {
  printer << '[';
  llvm::interleaveComma(llvm::zip(mins, extents), printer, [&](auto range) {
    printIndex(printer, std::get<0>(range));
    printer << " for ";
    printIndex(printer, std::get<1>(range));
  });
  printer << ']';
}

ParseResult tirx::parseAccessTypes(OpAsmParser &parser, Type &memory,
                                   Type &value) {
  SMLoc loc = parser.getCurrentLocation();
  if (parser.parseType(memory))
    return failure();
  if (!isa<tirx::TensorType, PointerType>(memory))
    return parser.emitError(loc, "expected a tensor or pointer type, but got ")
           << memory;
  value = getValueType(getPointerType(memory).getElementType());
  return succeeded(parser.parseOptionalComma()) ? parser.parseType(value)
                                                : success();
}

void tirx::printAccessTypes(OpAsmPrinter &printer, Operation *, Type memory,
                            Type value) {
  printer << memory;
  if (value != getValueType(getPointerType(memory).getElementType()))
    printer << ", " << value;
}

ParseResult tirx::parseDeclTypes(OpAsmParser &parser, Type &data,
                                 Type &tensor) {
  if (parser.parseType(tensor))
    return failure();
  if (failed(parser.parseOptionalArrow()))
    return success();
  data = tensor;
  return parser.parseType(tensor);
}

void tirx::printDeclTypes(OpAsmPrinter &printer, Operation *, Type data,
                          Type tensor) {
  if (data)
    printer << data << " -> ";
  printer << tensor;
}

ParseResult tirx::parseBody(OpAsmParser &parser, Region &body,
                            ArrayRef<OpAsmParser::Argument> arguments) {
  Location loc = parser.getEncodedSourceLoc(parser.getCurrentLocation());
  if (parser.parseRegion(body, arguments))
    return failure();
  if (body.empty())
    body.emplaceBlock();
  if (!body.back().mightHaveTerminator()) {
    OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&body.back());
    YieldOp::create(builder, loc);
  }
  return success();
}

void tirx::printBody(OpAsmPrinter &printer, Operation *, Region &body) {
  bool endsInPlainYield = body.hasOneBlock() &&
                          isa<YieldOp>(body.front().back()) &&
                          body.front().back().getAttrs().empty();
  printer.printRegion(body, /*printEntryBlockArgs=*/false,
                      /*printBlockTerminators=*/!endsInPlainYield);
}

ParseResult tirx::parseCallee(OpAsmParser &parser, FlatSymbolRefAttr &function,
                              StringAttr &intrinsic, StringAttr &external,
                              UnitAttr &pure, ArrayAttr &strings) {
  // A null type would let the attribute parser consume a trailing `: type`.
  Type none = parser.getBuilder().getNoneType();
  if (succeeded(parser.parseOptionalKeyword("intrinsic"))) {
    if (parser.parseAttribute(intrinsic, none))
      return failure();
    OptionalParseResult parsed = parser.parseOptionalAttribute(strings);
    return parsed.has_value() ? *parsed : success();
  }
  if (succeeded(parser.parseOptionalKeyword("extern"))) {
    if (succeeded(parser.parseOptionalKeyword("pure")))
      pure = parser.getBuilder().getUnitAttr();
    return parser.parseAttribute(external, none);
  }
  return parser.parseAttribute(function, none);
}

void tirx::printCallee(OpAsmPrinter &printer, Operation *,
                       FlatSymbolRefAttr function, StringAttr intrinsic,
                       StringAttr external, UnitAttr pure, ArrayAttr strings) {
  if (function)
    printer << function;
  if (intrinsic)
    printer << "intrinsic " << intrinsic;
  if (strings)
    printer << ' ' << strings;
  if (external)
    printer << (pure ? "extern pure " : "extern ") << external;
}
