//===- Tensors.cpp - Print tensors, their elements and pointers -----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Printer.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::tirx::script {

/// TVM takes an index of any integer type, so conversions that the importer
/// would make again are left out.
Expr Printer::printIndex(Value index, bool isNarrowed) {
  if (auto narrowing = inlining.getInlined<arith::TruncIOp>(index);
      narrowing && isNarrowed && narrowing.getIn().getType().isInteger(64))
    index = narrowing.getIn();
  if (auto widening = inlining.getInlined<arith::ExtUIOp>(index);
      widening && widening.getIn().getType().isInteger(32))
    return printValue(widening.getIn(), Sign::Unsigned);
  if (std::optional<int64_t> constant = getConstantIntValue(index);
      constant && isLiteral(index) && llvm::isInt<32>(*constant))
    return number(*constant);
  return printValue(index, Sign::Signed);
}

static bool isVolatile(Operation *op) {
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<LoadOp, StoreOp>([](auto access) { return access.getIsVolatile(); })
      .Default(false);
}

Expr Printer::printElement(Value tensor, ValueRange indices, Type accessed) {
  if (isVolatile(current) && !tensor.getDefiningOp<AllocTensorOp>())
    return refuse(current, "volatile access but to an allocation");
  Expr name = printValue(tensor);
  if (scalars.contains(tensor))
    return name;
  auto type = cast<TensorType>(tensor.getType());
  Exprs entries;
  for (Value index : indices)
    entries.push_back(
        printIndex(index, type.getScope() != StorageScope::Global));
  int64_t count =
      accessed ? getNumLanes(accessed) / getNumLanes(type.getElementType()) : 1;
  if (count > 1 && !entries.empty())
    entries.back() = call("T.Ramp", {entries.back(), number(1), number(count)});
  return subscript(std::move(name), std::move(entries));
}

Expr Printer::printAddress(AddressOfOp op, Type resultType) {
  Value memory = op.getMemory();
  if (isa<TensorType>(memory.getType()))
    return printBuiltin(op, "address_of",
                        {printElement(memory, op.getIndices())});

  // Both calls take a pointer to anything.
  auto type = cast<PointerType>(memory.getType());
  if (auto cast = inlining.getInlined<ReinterpretOp>(memory)) {
    auto source = dyn_cast<PointerType>(cast.getSource().getType());
    if (source && !cast.getAttrs() && source.getScope() == type.getScope())
      memory = cast.getSource();
  }
  Expr base = printValue(memory), offset = printIndex(op.getIndices().front());
  if (!type.getElementType().isSignlessInteger(8)) {
    Expr unit =
        call("T.type_annotation", {quoted(getDType(type.getElementType()))});
    return printRawCall(op, "tvm_access_ptr",
                        {unit, base, offset, number(1), number(3)}, resultType);
  }
  auto result = cast<PointerType>(resultType);
  if (op.getAttrs() || !result.isTyped() ||
      result.getScope() != type.getScope())
    return printRawCall(op, "handle_add_byte_offset", {base, offset}, result);
  return call("T.ptr_byte_offset",
              {base, offset, quoted(getDType(result.getElementType()))});
}

Expr Printer::printReinterpret(ReinterpretOp op, Sign sign) {
  Value source = op.getSource();
  if (source.getType().isInteger(32) != op.getType().isInteger(32) &&
      (isa<PointerType>(source.getType()) || isa<PointerType>(op.getType())))
    return refuse(op, "pointer into tensor memory");
  if (auto address = inlining.getInlined<AddressOfOp>(source);
      address && !op.getAttrs() && isa<PointerType>(op.getType()) &&
      address.getMemory().getType() ==
          PointerType::get(IntegerType::get(op.getContext(), 8),
                           address.getType().getScope()))
    return printAddress(address, op.getType());
  if (isa<TensorMapType>(source.getType()) && op.getType().isInteger(64))
    return printBuiltin(op, "address_of", {printValue(source)}, sign);
  // TVM's C++ would take the address of a signed literal.
  bool keepsSign = isValueType(op.getType()) && getSign(source) != Sign::Any;
  Expr operand = printValue(source, keepsSign ? Sign::Any : Sign::Unsigned);
  if (op.getAttrs())
    return printRawCall(op, "reinterpret", {operand}, op.getType(), sign);
  return call("T.reinterpret", {printType(op.getType(), sign), operand});
}

Expr Printer::printRegion(RegionOp op) {
  Exprs ranges;
  bool isWhole = true, hasSlice = false;
  ArrayRef<int64_t> shape = op.getTensor().getType().getShape();
  for (auto [size, min, extent] :
       llvm::zip_equal(shape, op.getMins(), op.getExtents())) {
    bool isFull = isLiteral(min, 0) && isLiteral(extent, size);
    isWhole &= isFull;
    Expr start = printIndex(min);
    // With only points, this would be a load.
    if (isLiteral(extent, 1) &&
        (hasSlice || ranges.size() + 1 < shape.size())) {
      ranges.push_back(start);
      continue;
    }
    hasSlice = true;
    Expr stop = printIndex(extent);
    if (isLiteral(min) && isLiteral(extent))
      stop = number(static_cast<int64_t>(
          static_cast<uint64_t>(getConstantIntValue(min).value_or(0)) +
          static_cast<uint64_t>(getConstantIntValue(extent).value_or(0))));
    else if (!isLiteral(min, 0))
      stop = binary(start, "+", stop);
    ranges.push_back(isFull ? slice({}, {}) : slice(start, stop));
  }
  Expr tensor = printValue(op.getTensor());
  return isWhole ? tensor : subscript(tensor, std::move(ranges));
}

Expr Printer::printLayout(LayoutAttr layout,
                          function_ref<Expr(int64_t)> printEntry) {
  auto printDistance = [&](AxisValue distance) {
    Expr value = printEntry(distance.value);
    return distance.axis == Axis::Memory
               ? value
               : binary(value, "@",
                        atom("Axis." + stringifyEnum(distance.axis)));
  };
  auto printIters = [&](StringRef name, ArrayRef<LayoutIter> iters) {
    Exprs extents, strides;
    for (const LayoutIter &iter : iters) {
      extents.push_back(printEntry(iter.extent));
      strides.push_back(printDistance(iter.stride));
    }
    return subscript(atom(name), {slice(tuple(extents), tuple(strides))});
  };
  Expr sum = printIters("T.S", layout.getShard());
  if (!layout.getReplica().empty())
    sum = binary(sum, "+", printIters("T.R", layout.getReplica()));
  for (AxisValue offset : layout.getOffsets())
    sum = binary(sum, "+", printDistance(offset));
  Expr tiled = call("T.TileLayout", {sum});
  Swizzle swizzle = layout.getSwizzle();
  if (!swizzle)
    return tiled;
  Exprs arguments{number(swizzle.base), number(swizzle.width),
                  number(swizzle.distance), tiled};
  if (swizzle.outer)
    arguments.push_back(keyword("swizzle_inner", boolean(false)));
  return call("T.ComposeLayout", arguments);
}

Exprs Printer::describeTensor(TensorType type, ValueRange symbols,
                              bool saysScope) {
  auto printEntry = [&](int64_t entry) {
    if (ShapedType::isStatic(entry))
      return number(entry);
    Expr symbol = printIndex(symbols.front());
    symbols = symbols.drop_front();
    return symbol;
  };
  auto printEntries = [&](ArrayRef<int64_t> entries) {
    Exprs elements;
    for (int64_t value : entries)
      elements.push_back(printEntry(value));
    return tuple(std::move(elements));
  };
  Exprs arguments{printEntries(type.getShape()),
                  quoted(getDType(type.getElementType()))};
  if (!type.getStrides().empty())
    arguments.push_back(keyword("strides", printEntries(type.getStrides())));
  if (type.getOffset() != 0)
    arguments.push_back(keyword("elem_offset", printEntry(type.getOffset())));
  if (saysScope && type.getScope() != StorageScope::Global)
    arguments.push_back(
        keyword("scope", quoted(stringifyEnum(type.getScope()))));
  if (type.getAlignment() != kDefaultAlignment)
    arguments.push_back(keyword("align", atom(Twine(type.getAlignment()))));
  // TVM's default layout would override the strides.
  if (LayoutAttr layout = type.getLayout())
    arguments.push_back(keyword("layout", printLayout(layout, printEntry)));
  else if (!type.getStrides().empty())
    arguments.push_back(keyword("layout", atom("None")));
  return arguments;
}

/// Whether `tensor` is what `name: T.int32` makes, and only used as such.
static bool isScalar(Value tensor) {
  auto type = cast<TensorType>(tensor.getType());
  return type ==
             TensorType::get({1}, type.getElementType(), StorageScope::Local) &&
         llvm::all_of(tensor.getUsers(), [&](Operation *user) {
           Type whole = getValueType(type.getElementType());
           auto load = dyn_cast<LoadOp>(user);
           auto store = dyn_cast<StoreOp>(user);
           return (isa<AddressOfOp>(user) ||
                   (load && load.getType() == whole) ||
                   (store && store.getValue().getType() == whole)) &&
                  !isVolatile(user) && isLiteral(user->getOperands().back(), 0);
         });
}

Stmt Printer::declareScalar(StringRef name, Type element, Expr first) {
  if (Expr dtype = printConstructor(element, Sign::Signed))
    return declare(name, dtype, std::move(first));
  return assign(atom(name),
                call("T.local_scalar", {quoted(getDType(element))}));
}

void Printer::printAllocation(Operation *op) {
  Value tensor = op->getResult(0);
  auto type = cast<TensorType>(tensor.getType());
  if (isScalar(tensor)) {
    scalars.insert(tensor);
    return add(declareScalar(bind(tensor, "r"), type.getElementType()));
  }
  StringRef callee = type.getScope() == StorageScope::Local ? "T.alloc_local"
                     : type.getScope() == StorageScope::Shared
                         ? "T.alloc_shared"
                         : "T.alloc_buffer";
  Exprs arguments =
      describeTensor(type, op->getOperands(), callee == "T.alloc_buffer");
  if (llvm::any_of(tensor.getUsers(), isVolatile))
    arguments.push_back(
        keyword("annotations",
                dictionary({entry(quoted("tirx.volatile"), boolean(true))})));
  add(assign(atom(bind(tensor, "buffer")), call(callee, arguments)));
}

void Printer::printDeclaration(DeclTensorOp op) {
  if (!op.getData())
    return printAllocation(op);
  Exprs arguments =
      describeTensor(op.getType(), op.getSymbols(), /*saysScope=*/true);
  Value data = op.getData();
  if (op.getType().getScope() == StorageScope::TensorMemory)
    data = data.getDefiningOp<ReinterpretOp>().getSource();
  arguments.insert(
      arguments.begin() + 2,
      keyword(data.getType().isInteger() ? "allocated_addr" : "data",
              printArgument(data)));
  add(assign(atom(bind(op, "view")), call("T.decl_buffer", arguments)));
}

void Printer::printStore(StoreOp op) {
  Value tensor = op.getMemory();
  Type element = cast<TensorType>(tensor.getType()).getElementType();
  Expr value = printArgument(op.getValue(), getElementSign(element));
  // A scalar's first value joins its declaration.
  if (scalars.contains(tensor) && !statements->empty()) {
    StringRef name = variables[tensor].name;
    Expr dtype = printConstructor(element, Sign::Signed);
    if (dtype && statements->back().text == declare(name, dtype).text &&
        llvm::none_of(tensor.getUsers(), [&](Operation *user) {
          return user->getBlock() == op->getBlock() &&
                 user->isBeforeInBlock(op);
        })) {
      statements->back() = declare(name, dtype, std::move(value));
      return;
    }
  }
  add(assign(printElement(tensor, op.getIndices(), op.getValue().getType()),
             std::move(value)));
}

} // namespace mlir::tirx::script
