//===- Loops.cpp - Print loops and their exits ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Printer.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::tirx::script {

/// The label that `break` in `loop` stands for, if a block holds only the loop.
static Value findBreakLabel(Operation *loop, const Inlining &inlining) {
  auto block = dyn_cast<BlockOp>(loop->getParentOp());
  if (!block ||
      !llvm::all_of(loop->getBlock()->without_terminator(), [&](Operation &op) {
        return &op == loop || inlining.isInlined(&op);
      }))
    return {};
  return block.getLabel();
}

void Printer::printBlock(BlockOp op) {
  Value label = op.getLabel();
  if (label.use_empty() || label == returnLabel || label == exits.afterBody ||
      llvm::any_of(op.getBody().front(), [&](Operation &inner) {
        return isa<scf::ForOp, scf::WhileOp>(inner) &&
               findBreakLabel(&inner, inlining);
      }))
    return printBody(op.getBody());
  // Any other block is a loop that never repeats.
  llvm::SaveAndRestore<Exits> inside(exits, {label, {}});
  add(scope("while ", boolean(true), nest(op, [&] {
              printBody(op.getBody());
              add(line("break"));
            })));
}

void Printer::printLeave(LeaveOp op) {
  Value label = op.getLabel();
  bool isBreak = label == exits.afterLoop;
  if (label == returnLabel) {
    if (!returned)
      add(line("return 0"));
  } else if (!isBreak && label != exits.afterBody) {
    refuse(op, "way to leave more than the innermost loop");
  } else if (getCallAttrs(op)) {
    add(line("",
             printBuiltin(op, isBreak ? "break_loop" : "continue_loop", {})));
  } else {
    add(line(isBreak ? "break" : "continue"));
  }
}

void Printer::printLoopBody(Operation *loop, Region &body, bool continues) {
  exits = {findBreakLabel(loop, inlining), {}};
  for (auto block : body.getOps<BlockOp>())
    if (continues && getNextStatement(block)->hasTrait<OpTrait::IsTerminator>())
      exits.afterBody = block.getLabel();
  printBody(body);
}

Expr Printer::printRange(Operation *loop, Value lower, Value upper, Value step,
                         Sign sign) {
  Expr start = printArgument(lower, sign), stop;
  // TVM keeps an extent, to which the importer adds the start again.
  auto sum = inlining.getInlined<arith::AddIOp>(upper);
  if (sum && printArgument(sum.getLhs(), sign) == start) {
    auto extent = inlining.getInlined<arith::SubIOp>(sum.getRhs());
    if (extent && printArgument(extent.getRhs(), sign) == start)
      stop = printValue(extent.getLhs(), sign);
    else if (isLiteral(step, 1) && loop->getDiscardableAttrs().empty() &&
             !isLiteral(sum.getRhs()) && sign == Sign::Signed)
      // Unlike `range`, this does not rewrite the extent.
      return call("T.grid", {tuple({start, printValue(sum.getRhs(), sign)})});
    else
      stop = binary(start, "+", printArgument(sum.getRhs(), sign));
  } else {
    stop = printArgument(upper, sign);
  }
  Exprs arguments;
  if (!isLiteral(lower, 0))
    arguments.push_back(std::move(start));
  arguments.push_back(std::move(stop));

  TIRxDialect &dialect = getTIRxDialect(loop);
  StringRef callee = "range";
  if (dialect.getUnrollAttrHelper().isAttrPresent(loop))
    callee = "T.unroll";
  else if (dialect.getVectorizeAttrHelper().isAttrPresent(loop))
    callee = "T.vectorized";
  else if (dialect.getParallelAttrHelper().isAttrPresent(loop))
    callee = "T.parallel";
  if (Attribute axis = dialect.getBindAttrHelper().getAttr(loop)) {
    callee = "T.thread_binding";
    int64_t id = cast<DeviceMappingAttrInterface>(axis).getMappingId();
    arguments.push_back(keyword(
        "thread", quoted((isa<gpu::GPUThreadMappingAttr>(axis) ? "threadIdx."
                                                               : "blockIdx.") +
                         std::string(1, "xyz"[id]))));
  }
  if (!isLiteral(step, 1))
    arguments.push_back(keyword("step", printArgument(step, sign)));
  if (Attribute hint = dialect.getUnrollHintAttrHelper().getAttr(loop)) {
    auto count = dyn_cast<IntegerAttr>(hint);
    Expr value = count && count.getValue() != 1
                     ? number(count.getValue().getSExtValue())
                     : boolean(!count);
    if (callee == "range")
      arguments.push_back(keyword("unroll", value));
  }
  if (callee == "range" && arguments.back().kind == Expr::Kind::Prefix &&
      arguments.back().precedence == Precedence::Lambda)
    callee = "T.serial";
  return call(callee, std::move(arguments));
}

void Printer::printFor(scf::ForOp op) {
  llvm::SaveAndRestore outer(exits);
  declareVariables(op.getRegionIterArgs(), op.getInitArgs());
  for (auto [result, variable] :
       llvm::zip_equal(op.getResults(), op.getRegionIterArgs()))
    variables[result] = variables.lookup(variable);

  Sign sign = op.getUnsignedCmp() ? Sign::Unsigned : Sign::Signed;
  Expr range = printRange(op, op.getLowerBound(), op.getUpperBound(),
                          op.getStep(), sign);
  std::string index;
  Stmts body = nest(op, [&] {
    index = bind(op.getInductionVar(), "i", sign);
    printLoopBody(op, op.getRegion(), op.getNumResults() == 0);
    assignVariables(op.getRegionIterArgs(), op.getYieldedValues());
  });
  add(scope("for " + index + " in ", std::move(range), std::move(body)));
}

/// A `for` of TVM's reads its bound and its step again on each trip.
bool Printer::printAsCountedLoop(scf::WhileOp op) {
  if (op.getNumOperands() != 1 || !op->use_empty() ||
      !inlining.isExpression(op.getBefore()) ||
      !llvm::equal(op.getConditionOp().getArgs(), op.getBeforeArguments()))
    return false;
  Value tested = op.getBeforeArguments().front(),
        counter = op.getAfterArguments().front();
  auto test =
      inlining.getInlined<arith::CmpIOp>(op.getConditionOp().getCondition());
  auto next = inlining.getInlined<arith::AddIOp>(op.getYieldOp().getOperand(0));
  if (!test || !next || test.getLhs() != tested || next.getLhs() != counter ||
      tested.getNumUses() != 2 ||
      !llvm::is_contained(
          {arith::CmpIPredicate::slt, arith::CmpIPredicate::ult},
          test.getPredicate()) ||
      !isKnownOutside(next.getRhs(), op))
    return false;

  Sign sign = test.getPredicate() == arith::CmpIPredicate::ult ? Sign::Unsigned
                                                               : Sign::Signed;
  Expr range =
      printRange(op, op.getOperand(0), test.getRhs(), next.getRhs(), sign);
  std::string index;
  Stmts body = nest(op, [&] {
    index = bind(counter, "i", sign);
    printLoopBody(op, op.getAfter());
  });
  add(scope("for " + index + " in ", std::move(range), std::move(body)));
  return true;
}

bool Printer::isKnownOutside(Value value, Operation *loop) {
  Operation *op = value.getDefiningOp();
  if (!op || !inlining.isInlined(op))
    return !loop->isAncestor(value.getParentBlock()->getParentOp());
  return op->getNumRegions() == 0 &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isKnownOutside(operand, loop);
         });
}

void Printer::printWhile(scf::WhileOp op) {
  llvm::SaveAndRestore outer(exits);
  if (printAsCountedLoop(op))
    return;
  declareVariables(op.getBeforeArguments(), op.getInits());
  declareVariables(op.getAfterArguments());
  for (auto [result, variable] :
       llvm::zip_equal(op.getResults(), op.getAfterArguments()))
    variables[result] = variables.lookup(variable);

  scf::ConditionOp test = op.getConditionOp();
  bool isPlain =
      inlining.isExpression(op.getBefore()) && test.getArgs().empty();
  Expr condition = isPlain && !isLiteral(test.getCondition(), 1)
                       ? printValue(test.getCondition())
                       : boolean(true);
  Stmts body = nest(op, [&] {
    if (!isPlain) {
      exits = {findBreakLabel(op, inlining), {}};
      printBody(op.getBefore());
      assignVariables(op.getAfterArguments(), test.getArgs());
      add(scope("if ", printNegation(test.getCondition()), {line("break")}));
    }
    printLoopBody(op, op.getAfter(), op.getInits().empty());
    assignVariables(op.getBeforeArguments(), op.getYieldOp().getOperands());
  });
  add(scope("while ", std::move(condition), std::move(body)));
}

} // namespace mlir::tirx::script
