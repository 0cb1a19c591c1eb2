//===- ControlFlowOps.cpp - Control flow ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "TIRx/Dialect/TIRx/IR/Ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::tirx;

/// The terminator of a region that has one block, else null.
static YieldOp getOnlyYield(Region &region) {
  return region.hasOneBlock() ? dyn_cast<YieldOp>(region.front().back())
                              : YieldOp();
}

/// Moves what precedes `yield` before `op`, and returns the yielded values.
static SmallVector<Value, 1> hoistBody(PatternRewriter &rewriter, YieldOp yield,
                                       Operation *op) {
  for (Operation &nested :
       llvm::make_early_inc_range(yield->getBlock()->without_terminator()))
    rewriter.moveOpBefore(&nested, op);
  return yield.getValues();
}

//===----------------------------------------------------------------------===//
// IfThenElseOp
//===----------------------------------------------------------------------===//

static LogicalResult inlineChosenRegion(IfThenElseOp op,
                                        PatternRewriter &rewriter) {
  APInt condition;
  if (op.getAttrs() ||
      !matchPattern(op.getCondition(), m_ConstantInt(&condition)))
    return failure();
  YieldOp yield =
      getOnlyYield(condition.isOne() ? op.getThenRegion() : op.getElseRegion());
  if (!yield)
    return failure();
  rewriter.replaceOp(op, hoistBody(rewriter, yield, op));
  return success();
}

/// `a ? (b ? x : z) : z` is `a && b ? x : z`.
static LogicalResult mergeNested(IfThenElseOp op, PatternRewriter &rewriter) {
  YieldOp thenYield = getOnlyYield(op.getThenRegion());
  YieldOp elseYield = getOnlyYield(op.getElseRegion());
  if (!thenYield || !elseYield || elseYield->getPrevNode())
    return failure();
  auto inner = dyn_cast_if_present<IfThenElseOp>(thenYield->getPrevNode());
  if (!inner || thenYield.getValues()[0] != inner)
    return failure();
  YieldOp innerElse = getOnlyYield(inner.getElseRegion());
  if (!innerElse || innerElse->getPrevNode() ||
      innerElse.getValues()[0] != elseYield.getValues()[0])
    return failure();
  YieldOp innerThen = getOnlyYield(inner.getThenRegion());
  // What computes `b` will no longer be guarded by `a`.
  auto prefix =
      llvm::make_range(inner->getBlock()->begin(), inner->getIterator());
  if (!innerThen ||
      !llvm::all_of(prefix, [](Operation &nested) { return isPure(&nested); }))
    return failure();

  for (Operation &nested : llvm::make_early_inc_range(prefix))
    rewriter.moveOpBefore(&nested, op);
  // A select, unlike an `and`, keeps a poison `b` from mattering if `a` fails.
  Value no = arith::ConstantOp::create(rewriter, op.getLoc(),
                                       rewriter.getBoolAttr(false));
  Value both = arith::SelectOp::create(rewriter, op.getLoc(), op.getCondition(),
                                       inner.getCondition(), no);
  rewriter.replaceOp(inner, hoistBody(rewriter, innerThen, inner));
  rewriter.modifyOpInPlace(op, [&] { op.getConditionMutable().assign(both); });
  return success();
}

void IfThenElseOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                               MLIRContext *) {
  patterns.add(inlineChosenRegion);
  patterns.add(mergeNested);
}

//===----------------------------------------------------------------------===//
// BlockOp and LeaveOp
//===----------------------------------------------------------------------===//

void BlockOp::build(OpBuilder &builder, OperationState &state) {
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(state.addRegion(), {}, builder.getType<LabelType>(),
                      state.location);
  YieldOp::create(builder, state.location);
}

ParseResult BlockOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::Argument label;
  label.type = parser.getBuilder().getType<LabelType>();
  return failure(parser.parseArgument(label) ||
                 parser.parseOptionalAttrDictWithKeyword(result.attributes) ||
                 parseBody(parser, *result.addRegion(), label));
}

void BlockOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printRegionArgument(getBody().getArgument(0), {}, /*omitType=*/true);
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs());
  printer << ' ';
  printBody(printer, *this, getBody());
}

void BlockOp::getAsmBlockArgumentNames(Region &, OpAsmSetValueNameFn setName) {
  setName(getLabel(), "label");
}

LogicalResult BlockOp::verify() {
  if (getBody().getNumArguments() != 1 || !isa<LabelType>(getLabel().getType()))
    return emitOpError() << "expects its region to take one label";
  for (Operation *user : getLabel().getUsers())
    if (!isa<LeaveOp>(user))
      return user->emitOpError() << "uses a label, which only 'tirx.leave' may";
  return success();
}

LogicalResult BlockOp::canonicalize(BlockOp op, PatternRewriter &rewriter) {
  YieldOp yield = getOnlyYield(op.getBody());
  if (!yield || !op.getLabel().use_empty())
    return rewriter.notifyMatchFailure(op, "may be left early");
  rewriter.replaceOp(op, hoistBody(rewriter, yield, op));
  return success();
}

LogicalResult LeaveOp::verify() {
  auto block = dyn_cast<BlockOp>(getLabel().getParentBlock()->getParentOp());
  if (!block || block.getBody().getNumArguments() == 0 ||
      block.getLabel() != getLabel())
    return emitOpError() << "expects the label of an enclosing 'tirx.block'";
  if ((*this)->getParentOfType<DeviceEntryOp>() !=
      block->getParentOfType<DeviceEntryOp>())
    return emitOpError() << "cannot leave a block of the host from a kernel";
  return success();
}

//===----------------------------------------------------------------------===//
// AssertOp and YieldOp
//===----------------------------------------------------------------------===//

LogicalResult AssertOp::canonicalize(AssertOp op, PatternRewriter &rewriter) {
  if (!matchPattern(op.getCondition(), m_One()))
    return rewriter.notifyMatchFailure(op, "may fail");
  rewriter.eraseOp(op);
  return success();
}

LogicalResult YieldOp::verify() {
  TypeRange expected = (*this)->getParentOp()->getResultTypes();
  if (!llvm::equal(getValues().getTypes(), expected))
    return emitOpError() << "expects to yield (" << expected << "), but got ("
                         << getValues().getTypes() << ")";
  return success();
}
