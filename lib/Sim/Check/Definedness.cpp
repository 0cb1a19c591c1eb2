//===- Definedness.cpp - Follow values that nothing has written -----------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Reading garbage is no mistake, as padding is often read and then masked. So
// each bit of a register or of memory is defined or not, and a finding is only
// made when an undefined one steers something or leaves for global memory.
//
//===----------------------------------------------------------------------===//

#include "Session.h"
#include "UndefinedBits.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

/// In any format these are zero, NaN or -1, and huge with either sign.
static constexpr uint8_t kPatterns[] = {0x00, 0xFF, 0x7B, 0xFB};

namespace {
struct LaunchNote : Annotated::Note, UndefinedBits {};

class DefinednessListener : public Listener {
public:
  explicit DefinednessListener(Findings &findings) : findings(findings) {}

  void onResume(Launch &launch) override {
    state = &launch.getNote<LaunchNote>();
  }
  void onClusterStart(Cluster &cluster) override { state->start(cluster); }
  void onClusterEnd(Cluster &cluster) override {
    state->forgetRegisters(cluster);
  }
  void onAllocate(Block &block, unsigned first, unsigned count) override {
    UndefinedBits::allocate(block, first, count);
  }
  void beforeInstruction(const Threads &threads, Mask reached) override;
  void afterInstruction(const Threads &threads,
                        const Footprint &footprint) override;
  void onMove(const Lanes &to, const Lanes &from) override {
    state->move(to, from);
  }
  void onIssue(Work &work) override {
    hasIssued = true;
    state->forget(work.results);
  }
  void onProgress(Work &work, const Footprint &footprint) override;

private:
  void checkStoreToGlobal(const Threads &threads, const Footprint &footprint);
  void report(const Threads &threads, Mask lanes, const Origin &origin,
              StringRef sink);

  Findings &findings;
  /// That of the launch whose turn it is.
  UndefinedBits *state = nullptr;

  // These are about the instruction at hand.
  const Origin *undefinedInput = nullptr;
  bool hasIssued = false;
  SmallVector<Lanes, 4> oldResults;
};
} // namespace

void DefinednessListener::report(const Threads &threads, Mask lanes,
                                 const Origin &origin, StringRef sink) {
  if (!findings.isNew(Kind::Uninitialised,
                      &findings.getSource(*threads.instruction), nullptr))
    return;
  Element element = nameElement(threads.warp->launch, origin.space,
                                origin.address, origin.site.text);
  Thread thread{threads.warp, unsigned(llvm::countr_zero(lanes)),
                threads.instruction};
  findings.add(Kind::Uninitialised,
               llvm::formatv("nothing has written {0} when it is read, and a "
                             "value that depends on it {1}",
                             element.str(), sink),
               {origin.site, Findings::getSite(thread, "uses the value")},
               &element);
}

void DefinednessListener::beforeInstruction(const Threads &threads,
                                            Mask reached) {
  Warp &warp = *threads.warp;
  const Instruction &instruction = *threads.instruction;
  const Operands &operands = warp.launch.program.getOperands(instruction);
  undefinedInput = nullptr;
  hasIssued = false;
  oldResults.clear();
  if (state->hasRegisters()) {
    auto checkControl = [&](Register control, Mask lanes, StringRef sink) {
      const RegisterBits *shadow = state->find(warp[control]);
      if (Mask found = findLanes(shadow, lanes))
        report(threads, found, *shadow->origin, sink);
    };
    if (instruction.guard)
      checkControl(*instruction.guard, reached, "decides a branch");
    for (Register control : operands.controls)
      checkControl(control, threads.lanes, "is an address or a count");
    for (Register value : operands.values)
      if (const RegisterBits *shadow = state->find(warp[value]);
          !undefinedInput && findLanes(shadow, threads.lanes) != 0)
        undefinedInput = shadow->origin;
  }
  // To run `ld r, [r]` again, it takes the address that was in `r`.
  auto isSource = [&](Register result) {
    return llvm::any_of(
        llvm::concat<const Register>(operands.controls, operands.values),
        [&](Register source) { return source.slot == result.slot; });
  };
  if (undefinedInput || (operands.controls.size() == 1 &&
                         llvm::any_of(operands.results, isSource)))
    for (Register result : operands.results)
      oldResults.push_back(warp[result]);
}

void DefinednessListener::checkStoreToGlobal(const Threads &threads,
                                             const Footprint &footprint) {
  Warp &warp = *threads.warp;
  ArrayRef<Register> values =
      warp.launch.program.getOperands(*threads.instruction).values;
  Mask lanes = 0;
  for (const Touch &touch : footprint.touches)
    lanes |= Mask(touch.space == Space::Global) << touch.lane;
  for (Register value : values) {
    // A narrow store takes the low bits of its register.
    size_t size =
        std::max<size_t>(footprint.touches.front().size / values.size(),
                         threads.instruction->ordering.elementBytes);
    const RegisterBits *shadow = state->find(warp[value]);
    if (Mask found = findLanes(
            shadow, lanes, llvm::maxUIntN(std::clamp<size_t>(size * 8, 8, 64))))
      report(threads, found, *shadow->origin, "is stored to global memory");
  }
}

void DefinednessListener::afterInstruction(const Threads &threads,
                                           const Footprint &footprint) {
  if (!state->hasRegisters() && footprint.touches.empty())
    return;
  Warp &warp = *threads.warp;
  const Instruction &instruction = *threads.instruction;
  const Program &program = warp.launch.program;
  const Operands &operands = program.getOperands(instruction);
  if (instruction.opcode.starts_with("call"))
    return state->copyParameters(threads, footprint);

  const Origin *origin = hasIssued ? nullptr : undefinedInput;
  bool leaves = llvm::any_of(footprint.touches, [](const Touch &touch) {
    return touch.space == Space::Global && touch.kind != Access::Kind::Read;
  });
  if (leaves && origin)
    checkStoreToGlobal(threads, footprint);
  if (!origin && !leaves)
    origin =
        state->findUndefinedRead(threads, footprint, /*accumulates=*/false);
  if (!origin || leaves) {
    if (state->hasRegisters())
      for (Register result : operands.results)
        state->define(warp[result], threads.lanes);
    return state->define(threads, footprint);
  }

  SmallVector<Slot, 4> inputs, outputs;
  Mask undefinedLanes = 0;
  for (Register value : operands.values) {
    inputs.push_back({&warp[value], program.slotBits[value.slot]});
    undefinedLanes |= findLanes(state->find(warp[value]), threads.lanes);
  }
  for (auto [index, result] : llvm::enumerate(operands.results))
    outputs.push_back({&warp[result], program.slotBits[result.slot],
                       oldResults.empty() ? nullptr : &oldResults[index]});
  state->trace(threads, origin, inputs, outputs, footprint, kPatterns,
               [&] { instruction.step(warp); });
  // No trial is likely to hit the one value that garbage is compared with.
  if (instruction.opcode.starts_with("setp.eq") ||
      instruction.opcode.starts_with("setp.ne"))
    state->undefine(*outputs.front().values, undefinedLanes, origin);
}

void DefinednessListener::onProgress(Work &work, const Footprint &footprint) {
  const Threads &threads = work.issuers;
  const Origin *origin = nullptr;
  if (state->hasRegisters())
    for (const Lanes &input : work.inputs)
      if (findLanes(state->find(input), threads.lanes) != 0)
        origin = state->find(input)->origin;
  if (!origin)
    origin = state->findUndefinedRead(threads, footprint, work.accumulates);

  if (origin && work.isStoreToGlobal) {
    report(threads, threads.lanes, *origin, "is stored to global memory");
  } else if (origin) {
    auto getSlots = [](llvm::MutableArrayRef<Lanes> all) {
      return llvm::map_to_vector(
          all, [](Lanes &values) { return Slot{&values, /*bits=*/64}; });
    };
    // It only copies and multiplies, so a NaN shows all that it can reach.
    state->trace(threads, origin, getSlots(work.inputs), getSlots(work.results),
                 footprint, ArrayRef(kPatterns).take_front(2),
                 [&] { work.land(); });
  } else {
    state->define(threads, footprint);
  }
  state->forget(work.inputs);
}

std::unique_ptr<Listener> check::createDefinednessListener(Findings &findings) {
  return std::make_unique<DefinednessListener>(findings);
}
