//===- Attributes.cpp - Attributes of the tirx dialect --------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "TIRx/Dialect/TIRx/IR/Types.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tirx;

#include "TIRx/Dialect/TIRx/IR/Enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "TIRx/Dialect/TIRx/IR/Attributes.cpp.inc"

void TIRxDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "TIRx/Dialect/TIRx/IR/Attributes.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// LayoutAttr
//===----------------------------------------------------------------------===//

/// `(8@laneid, 1)`
static ParseResult parseAxisValues(AsmParser &parser,
                                   SmallVectorImpl<AxisValue> &values) {
  return parser.parseCommaSeparatedList(
      AsmParser::Delimiter::Paren, [&]() -> ParseResult {
        AxisValue &entry = values.emplace_back();
        if (parseExtent(parser, entry.value))
          return failure();
        SMLoc loc = parser.getCurrentLocation();
        StringAttr name;
        if (failed(parser.parseOptionalSymbolName(name)))
          return success();
        std::optional<Axis> axis = symbolizeAxis(name);
        if (!axis)
          return parser.emitError(loc, "unknown layout axis ") << name;
        entry.axis = *axis;
        return success();
      });
}

template <typename Range>
static void printAxisValues(AsmPrinter &printer, const Range &values) {
  printer << '(';
  llvm::interleaveComma(values, printer, [&](AxisValue entry) {
    printExtent(printer, entry.value);
    if (entry.axis != Axis::Memory)
      printer << '@' << stringifyAxis(entry.axis);
  });
  printer << ')';
}

/// `(4, 2) : (8@laneid, 1)`
static ParseResult parseIters(AsmParser &parser,
                              SmallVectorImpl<LayoutIter> &iters) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t> extents;
  SmallVector<AxisValue> strides;
  auto parseOne = [&] { return parseExtent(parser, extents.emplace_back()); };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, parseOne) ||
      parser.parseColon() || parseAxisValues(parser, strides))
    return failure();
  if (extents.size() != strides.size())
    return parser.emitError(loc,
                            "expected as many strides as extents, but got ")
           << strides.size() << " and " << extents.size();
  for (auto [extent, stride] : llvm::zip_equal(extents, strides))
    iters.push_back({extent, stride});
  return success();
}

static void printIters(AsmPrinter &printer, ArrayRef<LayoutIter> iters) {
  printer << '(';
  llvm::interleaveComma(iters, printer, [&](const LayoutIter &iter) {
    printExtent(printer, iter.extent);
  });
  printer << ") : ";
  printAxisValues(printer, llvm::map_range(iters, [](const LayoutIter &iter) {
                    return iter.stride;
                  }));
}

/// `(2, 3, 3)` or `(2, 3, 3, outer)`
static ParseResult parseSwizzle(AsmParser &parser, Swizzle &swizzle) {
  if (parser.parseLParen() || parser.parseInteger(swizzle.base) ||
      parser.parseComma() || parser.parseInteger(swizzle.width) ||
      parser.parseComma() || parser.parseInteger(swizzle.distance))
    return failure();
  swizzle.outer = succeeded(parser.parseOptionalComma());
  if (swizzle.outer && parser.parseKeyword("outer"))
    return failure();
  if (!swizzle)
    swizzle = {};
  return parser.parseRParen();
}

Attribute LayoutAttr::parse(AsmParser &parser, Type) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<LayoutIter> shard, replica;
  SmallVector<AxisValue> offsets;
  Swizzle swizzle;
  auto parseClause = [&]() -> ParseResult {
    if (replica.empty() && succeeded(parser.parseOptionalKeyword("replica")))
      return parseIters(parser, replica);
    if (offsets.empty() && succeeded(parser.parseOptionalKeyword("offset")))
      return parseAxisValues(parser, offsets);
    if (!swizzle && succeeded(parser.parseOptionalKeyword("swizzle")))
      return parseSwizzle(parser, swizzle);
    return parser.emitError(parser.getCurrentLocation(),
                            "expected 'replica', 'offset' or 'swizzle', each "
                            "at most once");
  };
  if (parser.parseLess() || parseIters(parser, shard))
    return {};
  while (succeeded(parser.parseOptionalComma()))
    if (parseClause())
      return {};
  if (parser.parseGreater())
    return {};
  return parser.getChecked<LayoutAttr>(loc, parser.getContext(), shard, replica,
                                       offsets, swizzle);
}

void LayoutAttr::print(AsmPrinter &printer) const {
  printer << '<';
  printIters(printer, getShard());
  if (!getReplica().empty()) {
    printer << ", replica ";
    printIters(printer, getReplica());
  }
  if (!getOffsets().empty()) {
    printer << ", offset ";
    printAxisValues(printer, getOffsets());
  }
  if (Swizzle swizzle = getSwizzle())
    printer << ", swizzle(" << swizzle.base << ", " << swizzle.width << ", "
            << swizzle.distance << (swizzle.outer ? ", outer)" : ")");
  printer << '>';
}

LogicalResult LayoutAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayRef<LayoutIter> shard,
                                 ArrayRef<LayoutIter> replica,
                                 ArrayRef<AxisValue>, Swizzle swizzle) {
  for (const LayoutIter &iter : llvm::concat<const LayoutIter>(shard, replica))
    if (ShapedType::isStatic(iter.extent) && iter.extent <= 0)
      return emitError() << "expects layout extents to be positive, but got "
                         << iter.extent;
  if (swizzle.distance < swizzle.width)
    return emitError() << "expects a swizzle's fields not to overlap, but they "
                       << "are " << swizzle.width << " bits wide and "
                       << swizzle.distance << " apart";
  if (uint64_t(swizzle.base) + swizzle.distance + swizzle.width > 31)
    return emitError() << "expects a swizzle to stay within 31 bits";
  return success();
}

unsigned LayoutAttr::getNumSymbols() const {
  unsigned count = 0;
  for (const LayoutIter &iter :
       llvm::concat<const LayoutIter>(getShard(), getReplica()))
    count += ShapedType::isDynamic(iter.extent) +
             ShapedType::isDynamic(iter.stride.value);
  for (AxisValue offset : getOffsets())
    count += ShapedType::isDynamic(offset.value);
  return count;
}

bool LayoutAttr::isMemoryOnly() const {
  auto onMemory = [](AxisValue entry) { return entry.axis == Axis::Memory; };
  return llvm::all_of(getOffsets(), onMemory) &&
         llvm::all_of(getShard(), [&](const LayoutIter &iter) {
           return onMemory(iter.stride);
         });
}

//===----------------------------------------------------------------------===//
// KernelAttr
//===----------------------------------------------------------------------===//

LogicalResult KernelAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayRef<int64_t> grid,
                                 ArrayRef<int64_t> block,
                                 ArrayRef<int64_t> cluster, unsigned, unsigned,
                                 unsigned, bool requiredBlockSize) {
  for (ArrayRef<int64_t> shape : {grid, block, cluster}) {
    if (shape.size() != 3)
      return emitError() << "expects three extents, but got " << shape.size();
    for (int64_t extent : shape)
      if (ShapedType::isStatic(extent) && (extent < 1 || extent > INT32_MAX))
        return emitError() << "expects launch extents from 1 to " << INT32_MAX
                           << ", but got " << extent;
  }
  if (requiredBlockSize && (ShapedType::isDynamicShape(block) ||
                            ShapedType::isDynamicShape(cluster)))
    return emitError() << "'required_block_size' needs one constant shape for "
                          "the block and one for the cluster";
  return success();
}
