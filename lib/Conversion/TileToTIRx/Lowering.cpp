//===- Lowering.cpp - What a variant works with ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Conversion/TileToTIRx/Lowering.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tirx::tile {

static Operation *getFunction(Operation *kernel) {
  Operation *function = kernel->getParentOfType<FunctionOpInterface>();
  return function ? function : kernel;
}

KernelState::KernelState(Operation *kernel, ArrayRef<int64_t> block)
    : kernel(kernel), block(block), threads(block),
      assertions(getFunction(kernel)) {
  if (auto entry = dyn_cast<DeviceEntryOp>(kernel))
    host.emplace(entry);
}

InFlightDiagnostic Lowering::emitError() {
  InFlightDiagnostic error = op.emitOpError();
  if (std::exchange(failed, true))
    error.abandon();
  return error;
}

//===----------------------------------------------------------------------===//
// Options
//===----------------------------------------------------------------------===//

OpFoldResult Lowering::getOption(StringRef name) {
  readOptions.insert(name);
  for (auto [key, option] : getOptions(op))
    if (key == name)
      return option;
  return {};
}

SmallVector<Value> Lowering::getOptionList(StringRef name) {
  readOptions.insert(name);
  SmallVector<Value> values;
  for (auto [key, option] : getOptions(op)) {
    if (key == name && isa<Value>(option))
      values.push_back(cast<Value>(option));
    else if (key == name)
      emitError() << "expects values for the option '" << name << "'";
  }
  return values;
}

StringRef Lowering::getText(StringRef name, StringRef otherwise) {
  OpFoldResult option = getOption(name);
  if (auto text = dyn_cast_if_present<StringAttr>(
          dyn_cast_if_present<Attribute>(option)))
    return text;
  if (option)
    emitError() << "expects a string for the option '" << name << "'";
  return otherwise;
}

int64_t Lowering::getNumber(StringRef name, int64_t otherwise) {
  OpFoldResult option = getOption(name);
  std::optional<std::pair<APInt, bool>> number =
      option ? getConstantAPIntValue(option) : std::nullopt;
  if (number && number->first.isSignedIntN(64))
    return number->first.getBitWidth() == 1 ? number->first.isOne()
                                            : number->first.getSExtValue();
  if (option)
    emitError() << "expects a constant integer for the option '" << name << "'";
  return otherwise;
}

StringRef Lowering::getListedText(StringRef name, StringRef otherwise) {
  StringRef text = getText(name);
  const OptionSpec *spec = op.getSignature().findOption(name);
  if (text.empty())
    return otherwise;
  if (!spec || spec->strings.empty() || llvm::is_contained(spec->strings, text))
    return text;
  emitError() << "expects the option '" << name << "' to be one of ["
              << ArrayRef(spec->strings) << "], but got "
              << getStringAttr(text);
  return otherwise;
}

int64_t Lowering::getListedNumber(StringRef name, int64_t otherwise) {
  int64_t number = getNumber(name, otherwise);
  const OptionSpec *spec = op.getSignature().findOption(name);
  if (!spec || spec->numbers.empty() ||
      llvm::is_contained(spec->numbers, number))
    return number;
  emitError() << "expects the option '" << name << "' to be one of ["
              << ArrayRef(spec->numbers) << "], but got " << number;
  return otherwise;
}

ptx::Modifier Lowering::getModifier(StringRef name) {
  return ptx::symbolizeModifier(getListedText(name))
      .value_or(ptx::Modifier::None);
}

Value Lowering::getInteger(StringRef name, Type type) {
  OpFoldResult option = getOption(name);
  if (!option)
    return {};
  auto value = dyn_cast<Value>(option);
  if (!value || !value.getType().isInteger())
    value = Index(getNumber(name)).build(*this, getI64Type());
  return convert(*this, value, value.getType(), type);
}

//===----------------------------------------------------------------------===//
// Threads
//===----------------------------------------------------------------------===//

int64_t Lowering::getNumThreads() const {
  switch (TileOpInterface(op).getScope()) {
  case ExecScope::Thread:
    return 1;
  case ExecScope::Warp:
    return 32;
  case ExecScope::Warpgroup:
    return 128;
  default:
    return state.block.empty() ? 0 : llvm::product_of(state.block);
  }
}

Index Lowering::getThreadInCTA() {
  if (!thread) {
    InsertionGuard guard(*this);
    // The builder may be inside something that it has built.
    setInsertionPoint(
        op->getBlock()->findAncestorOpInBlock(*getInsertionPoint()));
    bool isFlat = !state.block.empty() &&
                  state.block.front() == llvm::product_of(state.block);
    thread = isFlat ? ScopeIdOp::create(*this, getI32Type(), ExecScope::Thread,
                                        ExecScope::CTA)
                          .getResult(0)
                    : ThreadRankOp::create(*this, DictionaryAttr()).getResult();
  }
  return Index::of(thread);
}

Index Lowering::getThread() {
  if (op.getScope() == ExecScope::CTA)
    return getThreadInCTA();
  return getThreadInCTA().remainder(*this, getNumThreads());
}

LogicalResult Lowering::requireAllThreads() {
  auto count = static_cast<unsigned>(getNumThreads());
  if (count == 0)
    return decline("the number of threads in a CTA is not constant");
  llvm::BitVector threads = getActiveThreads().threads;
  threads.resize(llvm::alignTo(threads.size(), count));
  for (unsigned first = 0; first < threads.size(); first += count) {
    auto active = llvm::count_if(llvm::seq(first, first + count),
                                 [&](unsigned rank) { return threads[rank]; });
    if (active != 0 && active != count)
      return decline("it needs all ", count, " threads of its ",
                     stringifyEnum(op.getScope()), ", but only ",
                     static_cast<int64_t>(active), " run it");
  }
  return success();
}

LogicalResult Lowering::requireOneThread() {
  if (op.getScope() != ExecScope::Thread)
    return decline("its scope must be 'thread'");
  ActiveThreads active = getActiveThreads();
  if (active.isExact && active.threads.count() > 1 && !state.block.empty() &&
      llvm::all_of(op->getOperands(), [&](Value operand) {
        return state.threads.isUniform(operand, active.threads);
      }))
    return decline("it must be issued by one thread, but ",
                   active.threads.count(), " run it with the same operands");
  return success();
}

LogicalResult Lowering::requireChip(StringRef chips) {
  if (chip.includesAnyOf(chips))
    return success();
  return decline("it needs " + llvm::join(llvm::split(chips, ' '), " or "),
                 ", but the GPU is " + chip.str());
}

void Lowering::synchronise() {
  if (op.getScope() == ExecScope::Thread)
    return;
  Value barrier;
  if (op.getScope() == ExecScope::Warpgroup) {
    // Warpgroups that shared one barrier could release each other early.
    Index number = kWarpgroupBarrier;
    if (getActiveThreads().threads.count() > 128)
      number += getThreadInCTA().quotient(*this, 128);
    barrier = getI32(number);
  }
  SyncOp::create(*this, op.getScope(), barrier);
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

Value Lowering::isLess(const Index &lhs, const Index &rhs) {
  return arith::CmpIOp::create(*this, arith::CmpIPredicate::slt, getI32(lhs),
                               getI32(rhs));
}

void Lowering::when(Value condition, function_ref<void()> body) {
  if (!condition)
    return body();
  auto branch = scf::IfOp::create(*this, condition, /*withElseRegion=*/false);
  InsertionGuard guard(*this);
  setInsertionPoint(branch.thenYield());
  body();
}

void Lowering::when(Value condition, function_ref<void()> body,
                    function_ref<void()> otherwise) {
  if (!condition)
    return body();
  auto branch = scf::IfOp::create(*this, condition, /*withElseRegion=*/true);
  InsertionGuard guard(*this);
  setInsertionPoint(branch.thenYield());
  body();
  setInsertionPoint(branch.elseYield());
  otherwise();
}

Value Lowering::both(Value lhs, Value rhs) {
  if (!lhs || !rhs)
    return lhs ? lhs : rhs;
  return arith::AndIOp::create(*this, lhs, rhs);
}

void Lowering::repeat(const Index &count, function_ref<void(Index)> body) {
  constexpr int64_t maxCopies = 32;
  int64_t copies = count.getConstant().value_or(INT64_MAX);
  if (copies > maxCopies)
    return loop(count, body);
  for (int64_t index = 0; index < copies; ++index)
    body(index);
}

void Lowering::loop(const Index &count, function_ref<void(Index)> body) {
  Value end = count.build(*this);
  auto loop = scf::ForOp::create(*this, Index(0).build(*this, end.getType()),
                                 end, Index(1).build(*this, end.getType()));
  InsertionGuard guard(*this);
  setInsertionPoint(loop.getBody()->getTerminator());
  body(Index::of(loop.getInductionVar()));
}

Value Lowering::call(StringRef intrinsic, ValueRange arguments, Type result,
                     ArrayRef<StringRef> strings) {
  const Intrinsic *known = Intrinsic::lookup(intrinsic);
  if (!known) {
    emitError() << "is lowered with the unknown intrinsic '" << intrinsic
                << "'";
    return result ? UndefOp::create(*this, result) : Value();
  }
  auto created = CallOp::create(*this, result ? TypeRange(result) : TypeRange(),
                                *known, arguments, strings);
  failed = failed || mlir::failed(created.verifyInvariants());
  return result ? created.getResult(0) : Value();
}

SmallVector<ptx::Modifier> Lowering::parseModifiers(StringRef text) {
  SmallVector<ptx::Modifier> modifiers;
  for (StringRef spelling : llvm::split(text, '.')) {
    if (spelling.empty())
      continue;
    if (std::optional<ptx::Modifier> known = ptx::symbolizeModifier(spelling))
      modifiers.push_back(*known);
    else
      emitError() << "has an option '" << spelling
                  << "' that PTX does not know";
  }
  return modifiers;
}

} // namespace mlir::tirx::tile
