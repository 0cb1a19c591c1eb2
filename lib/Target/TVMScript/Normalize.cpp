//===- Normalize.cpp - Bring a function closer to TVMScript ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Normalize.h"

#include "TIRx/Dialect/TIRx/Transforms/Utils.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"

namespace mlir::tirx::script {

StringRef getAuthorsName(Value value) {
  Location loc = value.getLoc();
  // An op with several results has a location for each.
  if (auto result = dyn_cast<OpResult>(value)) {
    unsigned count = result.getOwner()->getNumResults();
    auto fused = dyn_cast<FusedLoc>(loc);
    if (count > 1 && fused && fused.getLocations().size() == count)
      loc = fused.getLocations()[result.getResultNumber()];
  }
  auto named = dyn_cast<NameLoc>(loc);
  return named ? named.getName().getValue() : "";
}

bool isLiteral(Value value) {
  return value.getDefiningOp<arith::ConstantOp>() &&
         !isa<ShapedType>(value.getType()) && getAuthorsName(value).empty();
}

bool isLiteral(Value value, int64_t number) {
  if (!isLiteral(value))
    return false;
  Attribute constant = value.getDefiningOp<arith::ConstantOp>().getValue();
  if (auto real = dyn_cast<FloatAttr>(constant))
    return real.getValueAsDouble() == static_cast<double>(number);
  APInt bits = cast<IntegerAttr>(constant).getValue();
  return bits == APInt(bits.getBitWidth(), number, /*isSigned=*/true,
                       /*implicitTrunc=*/true);
}

/// TVM folds constants as it parses, so they are folded before they are
/// printed. So is what only changed the sign of a value.
static void foldTrivially(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumOperands() == 0 || getCallAttrs(op))
    return;
  Value result = op->getResult(0);
  auto isNeutral = [](Value x) { return isLiteral(x, 0) || isLiteral(x, 1); };
  bool isBinary =
      isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::DivSIOp,
          arith::DivUIOp, arith::FloorDivSIOp, arith::RemSIOp, arith::RemUIOp,
          FloorModOp, arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op);
  SmallVector<Value, 1> folded;
  if (isa<ReinterpretOp>(op) && op->getOperand(0).getType() == result.getType())
    folded.push_back(op->getOperand(0));
  else if ((isa<ReinterpretOp>(op) && isLiteral(op->getOperand(0)) &&
            result.getType().isInteger()) ||
           (isBinary && llvm::any_of(op->getOperands(), isNeutral)) ||
           ((isBinary || isa<NarrowCastOp>(op) ||
             isa<arith::ArithDialect>(op->getDialect())) &&
            llvm::all_of(op->getOperands(),
                         [](Value x) { return isLiteral(x); })))
    (void)OpBuilder(op).tryFold(op, folded);
  if (folded.empty())
    return;

  Operation *source = folded.front().getDefiningOp();
  if (auto named = dyn_cast<NameLoc>(op->getLoc());
      named && source && source->getNumResults() == 1 && source->hasOneUse() &&
      !isLiteral(folded.front()) && !isa<NameLoc>(source->getLoc()))
    source->setLoc(named);
  else if (named && source && source->use_empty())
    source->setLoc(named.getChildLoc());
  result.replaceAllUsesWith(folded.front());
  op->erase();
}

/// TVMScript reads and writes only through tensors.
static void declareTensorsOverPointers(FuncOp function) {
  DenseMap<Value, Value> views;
  function.walk([&](Operation *op) {
    if (!isa<LoadOp, StoreOp>(op))
      return;
    OpOperand &memory = op->getOpOperand(isa<StoreOp>(op));
    auto pointer = dyn_cast<PointerType>(memory.get().getType());
    if (!pointer)
      return;
    Value &view = views[memory.get()];
    if (!view) {
      OpBuilder builder(op);
      builder.setInsertionPointAfterValue(memory.get());
      Type element = pointer.getElementType();
      view = DeclTensorOp::create(builder, op->getLoc(),
                                  TensorType::get({INT32_MAX}, element,
                                                  pointer.getScope(),
                                                  getNaturalAlignment(element)),
                                  memory.get(), ValueRange());
      if (auto named = dyn_cast<NameLoc>(view.getLoc()))
        view.setLoc(named.getChildLoc());
    }
    memory.set(view);
  });
}

static Value skipWidening(Value value) {
  Operation *op = value.getDefiningOp();
  return isa_and_present<arith::ExtSIOp, arith::ExtUIOp>(op) ? op->getOperand(0)
                                                             : value;
}

/// Whether a signature can spell `value`, where `later` are not yet known.
static bool followsFromParameters(Value value, const DenseSet<Value> &later,
                                  unsigned depth = 8) {
  Operation *op = value.getDefiningOp();
  if (!op || isa<SymbolOp>(op))
    return !later.contains(value);
  return depth != 0 && op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
         getAuthorsName(value).empty() &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return followsFromParameters(operand, later, depth - 1);
         });
}

/// The assertion that `symbol` equals something else, if that is its only use.
static AssertOp findClaim(SymbolOp symbol) {
  auto test = symbol->hasOneUse()
                  ? dyn_cast<arith::CmpIOp>(*symbol->user_begin())
                  : nullptr;
  if (!test || test.getPredicate() != arith::CmpIPredicate::eq ||
      test.getLhs() != symbol || !test->hasOneUse())
    return {};
  auto claim = dyn_cast<AssertOp>(*test->user_begin());
  return claim && isa<FuncOp>(claim->getParentOp()) ? claim : nullptr;
}

/// Leaves one `tirx.symbol` for each `?` of `parameter`, at the function's
/// start.
static SmallVector<SymbolOp> gatherSymbols(BlockArgument parameter) {
  SmallVector<SmallVector<SymbolOp, 1>> reads(
      cast<TensorType>(parameter.getType()).getNumSymbols());
  for (Operation *user : parameter.getUsers())
    if (auto read = dyn_cast<SymbolOp>(user))
      reads[read.getPosition()].push_back(read);

  SmallVector<SymbolOp> symbols;
  auto builder = OpBuilder::atBlockBegin(parameter.getOwner());
  for (auto [position, ops] : llvm::enumerate(reads)) {
    bool isNarrow = llvm::all_of(
        ops, [](SymbolOp read) { return read.getType().isInteger(32); });
    SymbolOp symbol = symbols.emplace_back(SymbolOp::create(
        builder, ops.empty() ? builder.getUnknownLoc() : ops.front().getLoc(),
        builder.getIntegerType(isNarrow ? 32 : 64), parameter, position));
    for (SymbolOp read : ops) {
      OpBuilder before(read);
      read.replaceAllUsesWith(
          castIndex(before, before.getUnknownLoc(), symbol, read.getType()));
    }
  }
  for (ArrayRef<SymbolOp> ops : reads)
    for (SymbolOp read : ops)
      read.erase();
  return symbols;
}

/// `T.match_buffer` binds a parameter's symbols, checks them, and views the
/// tensor under them.
static void matchParameters(FuncOp function, NormalForm &form) {
  SmallVector<SymbolOp> all;
  for (BlockArgument parameter : function.getArguments())
    if (isa<TensorType>(parameter.getType()))
      llvm::append_range(all, gatherSymbols(parameter));
  DenseSet<Value> claimed;
  for (SymbolOp symbol : all)
    if (findClaim(symbol))
      claimed.insert(symbol);

  for (SymbolOp symbol : all) {
    ParameterSymbol source{symbol, true};
    form.implied.insert(symbol);
    if (AssertOp claim = findClaim(symbol)) {
      auto test = claim.getCondition().getDefiningOp<arith::CmpIOp>();
      if (followsFromParameters(test.getRhs(), claimed)) {
        source = {test.getRhs(), false};
        form.implied.insert(claim);
      }
    }
    form.symbols[symbol.getTensor()].push_back(source);
  }

  for (auto view : llvm::to_vector(function.getOps<DeclTensorOp>())) {
    auto data =
        view.getData() ? view.getData().getDefiningOp<DataOp>() : nullptr;
    if (!data || data.getAttrs() || view.getSymbols().empty() ||
        data.getTensor().getType() != view.getType() ||
        view.getLoc() != data.getTensor().getLoc())
      continue;
    if (llvm::equal(view.getSymbols(), form.symbols.lookup(data.getTensor()),
                    [](Value given, ParameterSymbol symbol) {
                      return skipWidening(given) == skipWidening(symbol.value);
                    })) {
      view.replaceAllUsesWith(data.getTensor());
      view.erase();
    }
  }
}

static void eraseUnused(FuncOp function, const NormalForm &form) {
  function.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op->getNumResults() == 1 && op->getNumRegions() == 0 &&
        isOpTriviallyDead(op) && !isa<NameLoc>(op->getLoc()) &&
        !getCallAttrs(op) && !form.implied.contains(op))
      op->erase();
  });
}

NormalForm normalize(FuncOp function) {
  NormalForm form;
  function.walk(spellAsIntrinsic);
  function.walk(forwardSymbol);
  function.walk(foldTrivially);
  declareTensorsOverPointers(function);
  moveResultsToOperands(function, form);
  matchParameters(function, form);
  function.walk(foldTrivially);
  // TVMScript has no pointer into tensor memory, but declares at an integer.
  function.walk([](DeclTensorOp op) {
    if (op.getType().getScope() != StorageScope::TensorMemory)
      return;
    OpBuilder builder(op);
    op.getDataMutable().assign(ReinterpretOp::create(
        builder, builder.getUnknownLoc(), op.getData().getType(),
        op.getData().getDefiningOp()->getOperand(0)));
  });
  eraseUnused(function, form);
  return form;
}

} // namespace mlir::tirx::script
