//===- ProductRegisters.cpp - Check the registers of wgmma ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Session.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

namespace {
/// What has last been done to a register. A `mov` copies this, as ptxas only
/// renames the register.
struct State {
  /// The last `wgmma` to take it, and how many of the warp's that makes.
  const Instruction *product = nullptr;
  uint64_t numProducts = 0;
  bool isAccumulator = false, isCopy = false;
  /// The last instruction that a `wgmma` must be fenced from, and how many
  /// fences came before that.
  const Instruction *user = nullptr;
  uint64_t numFences = 0;
};

struct Registers : Annotated::Note {
  std::vector<State> states;
  uint64_t numFences = 0;
};

class ProductRegisterListener : public Listener {
public:
  explicit ProductRegisterListener(Findings &findings) : findings(findings) {}

  void beforeInstruction(const Threads &threads, Mask) override;
  void onFence(const Threads &threads, const Fence &fence) override {
    threads.warp->getNote<Registers>().numFences +=
        fence.kind == Fence::Kind::ProductRegisters;
  }

private:
  void issue(const Threads &threads, const Operands &operands,
             Registers &registers);
  void reportInFlight(const Threads &threads, const State &state,
                      StringRef verb);
  void report(const Threads &threads, const Instruction *first,
              StringRef firstAction, StringRef secondAction,
              const Twine &message);

  Findings &findings;
};
} // namespace

void ProductRegisterListener::report(const Threads &threads,
                                     const Instruction *first,
                                     StringRef firstAction,
                                     StringRef secondAction,
                                     const Twine &message) {
  if (!findings.isNew(Kind::Async,
                      first ? &findings.getSource(*first) : nullptr,
                      &findings.getSource(*threads.instruction)))
    return;
  std::vector<Finding::Site> sites;
  unsigned lane = llvm::countr_zero(threads.lanes);
  if (first)
    sites.push_back(
        Findings::getSite(Thread{threads.warp, lane, first}, firstAction));
  sites.push_back(Findings::getSite(
      Thread{threads.warp, lane, threads.instruction}, secondAction));
  findings.add(Kind::Async,
               ("warp " + Twine(threads.warp->index) + " " + message).str(),
               std::move(sites));
}

void ProductRegisterListener::reportInFlight(const Threads &threads,
                                             const State &state,
                                             StringRef verb) {
  if (state.numProducts > threads.warp->numAwaitedProducts)
    report(threads, state.product, "issues the product", verb.str() + " it",
           verb + (state.isAccumulator ? " an accumulator" : " an operand") +
               " of a `wgmma` that may not have finished, which takes "
               "`wgmma.commit_group` and `wgmma.wait_group`");
}

void ProductRegisterListener::issue(const Threads &threads,
                                    const Operands &operands,
                                    Registers &registers) {
  const Program &program = threads.warp->launch.program;
  if (registers.numFences == 0)
    report(threads, nullptr, "", "issues it",
           "issues its first `wgmma` with no `wgmma.fence` before it");
  for (auto [index, reg] : llvm::enumerate(operands.values)) {
    State &state = registers.states[reg.slot];
    bool isAccumulator = index < operands.results.size();
    bool isChained = isAccumulator && state.isAccumulator &&
                     program.getOperands(*state.product).results.size() ==
                         operands.results.size();
    if (!isChained && (isAccumulator || state.isAccumulator))
      reportInFlight(threads, state, isAccumulator ? "writes" : "reads");
    if (state.user && state.numFences == registers.numFences)
      report(threads, state.user, "uses the register", "gives it to a product",
             "uses a register and then gives it to a `wgmma`, with no "
             "`wgmma.fence` between the two");
    state = {threads.instruction, threads.warp->numProducts + 1, isAccumulator};
  }
}

void ProductRegisterListener::beforeInstruction(const Threads &threads, Mask) {
  if (threads.lanes == 0)
    return;
  const Program &program = threads.warp->launch.program;
  const Operands &operands = program.getOperands(*threads.instruction);
  auto &registers = threads.warp->getNote<Registers>();
  registers.states.resize(program.slotBits.size());
  StringRef opcode = threads.instruction->opcode;
  if (opcode.starts_with("wgmma.mma_async"))
    return issue(threads, operands, registers);
  if (opcode.starts_with("mov.") && operands.results.size() == 1 &&
      operands.values.size() <= 1) {
    State &state = registers.states[operands.results.front().slot];
    state = operands.values.empty()
                ? State()
                : registers.states[operands.values.front().slot];
    state.isCopy = true;
    return;
  }
  for (Register source :
       llvm::concat<const Register>(operands.values, operands.controls)) {
    if (State &state = registers.states[source.slot]; state.isAccumulator) {
      reportInFlight(threads, state, "reads");
      state.user = threads.instruction;
      state.numFences = registers.numFences;
    }
  }
  for (Register result : operands.results) {
    State &state = registers.states[result.slot];
    if (!state.isCopy)
      reportInFlight(threads, state, "writes");
    state = {};
    state.user = threads.instruction;
    state.numFences = registers.numFences;
  }
}

std::unique_ptr<Listener>
check::createProductRegisterListener(Findings &findings) {
  return std::make_unique<ProductRegisterListener>(findings);
}
