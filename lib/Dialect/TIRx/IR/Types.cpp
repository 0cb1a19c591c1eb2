//===- Types.cpp - Types of the tirx dialect ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Dialect/TIRx/IR/Types.h"
#include "Syntax.h"
#include "TIRx/Dialect/TIRx/IR/DataTypes.h"
#include "TIRx/Dialect/TIRx/IR/NamedLayouts.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

#define GET_TYPEDEF_CLASSES
#include "TIRx/Dialect/TIRx/IR/Types.cpp.inc"

// Inside the namespace, `TensorType` is ours rather than the builtin one.
namespace mlir::tirx {

void TIRxDialect::registerTypes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "TIRx/Dialect/TIRx/IR/Types.cpp.inc"
      >();
}

static void printScope(AsmPrinter &printer, StorageScope scope) {
  if (scope != StorageScope::Global)
    printer << ", " << stringifyStorageScope(scope);
}

PointerType getPointerType(Type memory) {
  if (auto tensor = dyn_cast<TensorType>(memory))
    return tensor.getPointerType();
  return dyn_cast<PointerType>(memory);
}

//===----------------------------------------------------------------------===//
// PointerType
//===----------------------------------------------------------------------===//

Type PointerType::parse(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  if (failed(parser.parseOptionalLess()))
    return get(parser.getContext());
  Type elementType;
  StorageScope scope = StorageScope::Global;
  if (parser.parseType(elementType) ||
      (succeeded(parser.parseOptionalComma()) && parseEnum(parser, scope)) ||
      parser.parseGreater())
    return {};
  return parser.getChecked<PointerType>(loc, parser.getContext(), elementType,
                                        scope);
}

void PointerType::print(AsmPrinter &printer) const {
  if (*this == get(getContext()))
    return;
  printer << '<' << getElementType();
  printScope(printer, getScope());
  printer << '>';
}

LogicalResult PointerType::verify(function_ref<InFlightDiagnostic()> emitError,
                                  Type elementType, StorageScope) {
  if (!isa<NoneType>(elementType) && !isElementType(elementType))
    return emitError() << elementType << " is not a TIRx element type";
  return success();
}

//===----------------------------------------------------------------------===//
// TensorType
//===----------------------------------------------------------------------===//

/// A layout, or a name that stands for one in a tensor of this shape.
static ParseResult parseLayout(AsmParser &parser, ArrayRef<int64_t> shape,
                               Type elementType, LayoutAttr &layout) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef keyword;
  if (failed(parser.parseOptionalKeyword(&keyword)))
    return parser.parseCustomAttributeWithFallback(layout);
  std::optional<NamedLayout> name = symbolizeNamedLayout(keyword);
  if (!name)
    return parser.emitError(loc, "no layout has the name '") << keyword << "'";
  layout = getNamedLayout(*name, shape, elementType,
                          [&] { return parser.emitError(loc); });
  return success(layout != nullptr);
}

Type TensorType::parse(AsmParser &parser) {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<int64_t> shape, strides;
  Type elementType;
  StorageScope scope = StorageScope::Global;
  int64_t offset = 0;
  uint64_t alignment = kDefaultAlignment;
  LayoutAttr layout;

  llvm::SmallDenseSet<StringRef> seen;
  auto parseClause = [&]() -> ParseResult {
    SMLoc clauseLoc = parser.getCurrentLocation();
    StringRef key;
    if (parser.parseKeyword(&key))
      return failure();
    std::optional<StorageScope> namedScope = symbolizeStorageScope(key);
    if (!seen.insert(namedScope ? "scope" : key).second)
      return parser.emitError(clauseLoc, "expected only one '")
             << (namedScope ? "scope" : key) << "'";
    if (namedScope) {
      scope = *namedScope;
      return success();
    }
    if (key == "strides")
      return failure(parser.parseEqual() || parseExtents(parser, strides));
    if (key == "offset")
      return failure(parser.parseEqual() || parseExtent(parser, offset));
    if (key == "align")
      return failure(parser.parseEqual() || parser.parseInteger(alignment));
    if (key == "layout")
      return failure(parser.parseEqual() ||
                     parseLayout(parser, shape, elementType, layout));
    return parser.emitError(clauseLoc, "expected a storage scope, 'strides', "
                                       "'offset', 'align' or 'layout', but "
                                       "got '")
           << key << "'";
  };

  if (parser.parseLess() || parser.parseDimensionList(shape) ||
      parser.parseType(elementType))
    return {};
  while (succeeded(parser.parseOptionalComma()))
    if (parseClause())
      return {};
  if (parser.parseGreater())
    return {};
  return parser.getChecked<TensorType>(loc, parser.getContext(), shape,
                                       elementType, scope, strides, offset,
                                       alignment, layout);
}

void TensorType::print(AsmPrinter &printer) const {
  printer << '<';
  for (int64_t extent : getShape()) {
    printExtent(printer, extent);
    printer << 'x';
  }
  printer << getElementType();
  printScope(printer, getScope());
  if (!getStrides().empty()) {
    printer << ", strides = ";
    printExtents(printer, getStrides());
  }
  if (getOffset() != 0) {
    printer << ", offset = ";
    printExtent(printer, getOffset());
  }
  if (getAlignment() != kDefaultAlignment)
    printer << ", align = " << getAlignment();
  if (getLayout()) {
    printer << ", layout = ";
    printer.printStrippedAttrOrType(getLayout());
  }
  printer << '>';
}

LogicalResult TensorType::verify(function_ref<InFlightDiagnostic()> emitError,
                                 ArrayRef<int64_t> shape, Type elementType,
                                 StorageScope, ArrayRef<int64_t> strides,
                                 int64_t, uint64_t alignment, LayoutAttr) {
  if (!isElementType(elementType))
    return emitError() << elementType << " is not a TIRx element type";
  for (int64_t extent : shape)
    if (ShapedType::isStatic(extent) && extent < 0)
      return emitError() << "expects sizes not to be negative, but got "
                         << extent;
  if (!strides.empty() && strides.size() != shape.size())
    return emitError() << "expects one stride for each of the " << shape.size()
                       << " dimensions, but got " << strides.size();
  if (!llvm::isPowerOf2_64(alignment) || alignment > INT32_MAX)
    return emitError() << "expects the alignment to be a power of two below "
                       << "2^31, but got " << alignment;
  return success();
}

PointerType TensorType::getPointerType() const {
  return PointerType::get(getElementType(), getScope());
}

unsigned TensorType::getNumSymbols() const {
  return llvm::count_if(getShape(), ShapedType::isDynamic) +
         llvm::count_if(getStrides(), ShapedType::isDynamic) +
         ShapedType::isDynamic(getOffset()) +
         (getLayout() ? getLayout().getNumSymbols() : 0);
}

std::optional<int64_t> TensorType::getNumAllocatedElements() const {
  if (LayoutAttr layout = getLayout(); layout && !layout.isMemoryOnly()) {
    int64_t span = hasStaticIters(layout) ? getSpan(layout, Axis::Memory)
                                          : ShapedType::kDynamic;
    return ShapedType::isStatic(span) ? std::optional(span) : std::nullopt;
  }
  SmallVector<int64_t> factors(getShape());
  if (!getStrides().empty())
    factors = {getShape().front(), getStrides().front()};
  std::optional<int64_t> count = 1;
  for (int64_t factor : factors) {
    if (!count || ShapedType::isDynamic(factor))
      return std::nullopt;
    count = llvm::checkedMul(*count, factor);
  }
  return count;
}

} // namespace mlir::tirx
