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
#include "Trials.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;

/// In any format these are zero, NaN or -1, and huge with either sign.
static constexpr uint8_t kPatterns[] = {0x00, 0xFF, 0x7B, 0xFB};

namespace {
/// An instruction that has read memory that nothing had written, and the last
/// place at which it has.
struct Origin {
  Finding::Site site;
  Space space;
  uint64_t address;
};

struct MemoryBits {
  std::vector<uint8_t> undefined;
  /// For each word that garbage has been stored to, where that came from.
  llvm::DenseMap<uint32_t, const Origin *> origins;
};
struct BlockBits : Annotated::Note {
  MemoryBits shared, tensor;
};
struct LocalBits : Annotated::Note, MemoryBits {};

struct RegisterBits {
  Lanes undefined{};
  const Origin *origin = nullptr;
};

/// A register that an action reads or writes.
struct Slot {
  Lanes *values;
  unsigned bits;
  const Lanes *before = nullptr;
};

class DefinednessListener : public Listener {
public:
  explicit DefinednessListener(Findings &findings) : findings(findings) {}

  void onGridStart(Launch &) override {
    registers.clear();
    origins.clear();
  }
  void onClusterStart(Cluster &cluster) override;
  void onClusterEnd(Cluster &cluster) override { forgetRegisters(cluster); }
  void onAllocate(Block &block, unsigned first, unsigned count) override;
  void beforeInstruction(const Threads &threads, Mask reached) override;
  void afterInstruction(const Threads &threads,
                        const Footprint &footprint) override;
  void onMove(const Lanes &to, const Lanes &from) override;
  void onIssue(Work &work) override {
    hasIssued = true;
    forget(work.results);
  }
  void onProgress(Work &work, const Footprint &footprint) override;

private:
  RegisterBits *find(const Lanes &values) const {
    auto found = registers.find(&values);
    return found == registers.end() ? nullptr : found->second.get();
  }
  /// Those of `lanes` that have an undefined bit among `bits`.
  static Mask findLanes(const RegisterBits *shadow, Mask lanes,
                        uint64_t bits = UINT64_MAX);
  void forget(ArrayRef<Lanes> all);
  void forgetRegisters(Cluster &cluster);
  void define(const Lanes &values, Mask lanes);
  void define(const Threads &threads, const Footprint &footprint);
  const Origin *findUndefinedRead(const Threads &threads,
                                  const Footprint &footprint, bool accumulates);
  void checkStoreToGlobal(const Threads &threads, const Footprint &footprint);
  void copyParameters(const Threads &threads, const Footprint &footprint);
  void trace(const Threads &threads, const Origin *origin,
             ArrayRef<Slot> inputs, ArrayRef<Slot> outputs,
             const Footprint &footprint, ArrayRef<uint8_t> patterns,
             llvm::function_ref<void()> action);
  void report(const Threads &threads, Mask lanes, const Origin &origin,
              StringRef sink);

  Findings &findings;
  /// Only those with an undefined bit, by the host's address.
  llvm::DenseMap<const Lanes *, std::unique_ptr<RegisterBits>> registers;
  std::map<const Instruction *, Origin> origins;

  // These are about the instruction at hand.
  const Origin *undefinedInput = nullptr;
  bool hasIssued = false;
  SmallVector<Lanes, 4> oldResults;
};
} // namespace

static bool isDefined(const uint8_t *undefined, size_t size) {
  uint8_t bits = 0;
  for (size_t byte = 0; byte < size; ++byte)
    bits |= undefined[byte];
  return bits == 0;
}

/// Null for global memory, all of which is defined.
static MemoryBits *getBits(const Threads &threads, const Touch &touch) {
  if (touch.space == Space::Global)
    return nullptr;
  if (touch.space == Space::Local)
    return &threads.warp->getNote<LocalBits>();
  auto &bits = touch.owner->getNote<BlockBits>();
  return touch.space == Space::Shared ? &bits.shared : &bits.tensor;
}

Mask DefinednessListener::findLanes(const RegisterBits *shadow, Mask lanes,
                                    uint64_t bits) {
  Mask found = 0;
  for (unsigned lane = 0; shadow && lane < kWarpSize; ++lane)
    found |= Mask((shadow->undefined[lane] & bits) != 0) << lane;
  return found & lanes;
}

void DefinednessListener::forget(ArrayRef<Lanes> all) {
  if (!registers.empty())
    for (const Lanes &values : all)
      registers.erase(&values);
}

void DefinednessListener::forgetRegisters(Cluster &cluster) {
  for (Block &block : cluster.blocks)
    for (Warp &warp : block.warps)
      forget(warp.registers);
}

void DefinednessListener::onClusterStart(Cluster &cluster) {
  forgetRegisters(cluster);
  for (Block &block : cluster.blocks) {
    block.getNote<BlockBits>().shared.undefined.assign(
        block.sharedMemory.size(), UINT8_MAX);
    for (Warp &warp : block.warps)
      if (!warp.localMemory.empty())
        warp.getNote<LocalBits>().undefined.assign(warp.localMemory.size(),
                                                   UINT8_MAX);
  }
}

void DefinednessListener::onAllocate(Block &block, unsigned first,
                                     unsigned count) {
  MemoryBits &bits = block.getNote<BlockBits>().tensor;
  bits.undefined.resize(block.tensorMemory.size() * sizeof(uint32_t));
  for (unsigned lane = 0; lane < Block::kTensorLanes; ++lane)
    memset(&bits.undefined[(lane * Block::kTensorColumns + first) *
                           sizeof(uint32_t)],
           UINT8_MAX, count * sizeof(uint32_t));
}

void DefinednessListener::onMove(const Lanes &to, const Lanes &from) {
  if (const RegisterBits *shadow = find(from))
    registers[&to] = std::make_unique<RegisterBits>(*shadow);
  else
    registers.erase(&to);
}

void DefinednessListener::define(const Lanes &values, Mask lanes) {
  RegisterBits *shadow = find(values);
  if (findLanes(shadow, ~lanes) == 0)
    registers.erase(&values);
  else
    forEachLaneOf(lanes, [&](unsigned lane) { shadow->undefined[lane] = 0; });
}

void DefinednessListener::define(const Threads &threads,
                                 const Footprint &footprint) {
  for (const Touch &touch : footprint.touches)
    if (MemoryBits *bits = touch.kind == Access::Kind::Read
                               ? nullptr
                               : getBits(threads, touch))
      memset(&bits->undefined[touch.address], 0, touch.size);
}

const Origin *DefinednessListener::findUndefinedRead(const Threads &threads,
                                                     const Footprint &footprint,
                                                     bool accumulates) {
  for (const Touch &touch : footprint.touches) {
    MemoryBits *bits = touch.kind == Access::Kind::Write && !accumulates
                           ? nullptr
                           : getBits(threads, touch);
    if (!bits || isDefined(&bits->undefined[touch.address], touch.size))
      continue;
    uint64_t address = touch.address;
    while (bits->undefined[address] == 0)
      ++address;
    if (const Origin *earlier = bits->origins.lookup(address / 4))
      return earlier;
    auto [entry, isNew] = origins.try_emplace(threads.instruction);
    Origin &origin = entry->second;
    Thread thread{threads.warp, touch.lane, threads.instruction};
    if (isNew)
      origin.site = Findings::getSite(thread, "reads it");
    std::tie(origin.site.block, origin.site.thread) =
        std::pair(threads.warp->block.id,
                  unflatten(threads.warp->index * kWarpSize + touch.lane,
                            threads.warp->launch.blockShape));
    origin.space = touch.space;
    origin.address = touch.space == Space::Local
                         ? address % threads.warp->launch.program.localBytes
                         : address;
    return &origin;
  }
  return nullptr;
}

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
  if (!registers.empty()) {
    auto checkControl = [&](Register control, Mask lanes, StringRef sink) {
      const RegisterBits *shadow = find(warp[control]);
      if (Mask found = findLanes(shadow, lanes))
        report(threads, found, *shadow->origin, sink);
    };
    if (instruction.guard)
      checkControl(*instruction.guard, reached, "decides a branch");
    for (Register control : operands.controls)
      checkControl(control, threads.lanes, "is an address or a count");
    for (Register value : operands.values)
      if (const RegisterBits *shadow = find(warp[value]);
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

void DefinednessListener::trace(const Threads &threads, const Origin *origin,
                                ArrayRef<Slot> inputs, ArrayRef<Slot> outputs,
                                const Footprint &footprint,
                                ArrayRef<uint8_t> patterns,
                                llvm::function_ref<void()> action) {
  SmallVector<Region, 8> regions;
  auto add = [&](const Slot &slot, RegisterBits &shadow, bool isOutput) {
    regions.push_back({reinterpret_cast<uint8_t *>(slot.values),
                       reinterpret_cast<uint8_t *>(&shadow.undefined),
                       sizeof(Lanes), isOutput,
                       reinterpret_cast<const uint8_t *>(slot.before)});
  };
  for (const Slot &input : inputs)
    if (RegisterBits *shadow = find(*input.values))
      add(input, *shadow, /*isOutput=*/false);
  for (const Slot &output : outputs) {
    std::unique_ptr<RegisterBits> &shadow = registers[output.values];
    if (!shadow)
      shadow = std::make_unique<RegisterBits>();
    add(output, *shadow, /*isOutput=*/true);
  }
  for (const Touch &touch : footprint.touches)
    if (MemoryBits *bits = getBits(threads, touch))
      regions.push_back({touch.data, &bits->undefined[touch.address],
                         touch.size, touch.kind != Access::Kind::Read});

  runTrials(regions, patterns, [&] { threads.warp->launch.rehearse(action); });

  for (const Slot &output : outputs) {
    RegisterBits *shadow = find(*output.values);
    if (!shadow)
      continue;
    shadow->origin = origin;
    for (uint64_t &bits : shadow->undefined)
      bits &= llvm::maxUIntN(std::min(output.bits, 64U));
    define(*output.values, 0);
  }
  for (const Touch &touch : footprint.touches)
    if (MemoryBits *bits = touch.kind == Access::Kind::Read
                               ? nullptr
                               : getBits(threads, touch))
      for (uint64_t at = touch.address; at < touch.address + touch.size;
           at += 4)
        if (!isDefined(&bits->undefined[at], std::min(touch.size, 4U)))
          bits->origins[at / 4] = origin;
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
    const RegisterBits *shadow = find(warp[value]);
    if (Mask found = findLanes(
            shadow, lanes, llvm::maxUIntN(std::clamp<size_t>(size * 8, 8, 64))))
      report(threads, found, *shadow->origin, "is stored to global memory");
  }
}

/// A call cannot be run again, but all that it does is to copy.
void DefinednessListener::copyParameters(const Threads &threads,
                                         const Footprint &footprint) {
  for (auto [from, to] :
       llvm::zip(footprint.touches, llvm::drop_begin(footprint.touches))) {
    if (to.kind != Access::Kind::Write)
      continue;
    MemoryBits &bits = *getBits(threads, to);
    memmove(&bits.undefined[to.address], &bits.undefined[from.address],
            to.size);
    for (uint64_t offset = 0; offset < to.size; offset += 4)
      if (const Origin *origin =
              bits.origins.lookup((from.address + offset) / 4))
        bits.origins[(to.address + offset) / 4] = origin;
  }
}

void DefinednessListener::afterInstruction(const Threads &threads,
                                           const Footprint &footprint) {
  if (registers.empty() && footprint.touches.empty())
    return;
  Warp &warp = *threads.warp;
  const Instruction &instruction = *threads.instruction;
  const Program &program = warp.launch.program;
  const Operands &operands = program.getOperands(instruction);
  if (instruction.opcode.starts_with("call"))
    return footprint.touches.empty() ? void()
                                     : copyParameters(threads, footprint);

  const Origin *origin = hasIssued ? nullptr : undefinedInput;
  bool leaves = llvm::any_of(footprint.touches, [](const Touch &touch) {
    return touch.space == Space::Global && touch.kind != Access::Kind::Read;
  });
  if (leaves && origin)
    checkStoreToGlobal(threads, footprint);
  if (!origin && !leaves)
    origin = findUndefinedRead(threads, footprint, /*accumulates=*/false);
  if (!origin || leaves) {
    if (!registers.empty())
      for (Register result : operands.results)
        define(warp[result], threads.lanes);
    return define(threads, footprint);
  }

  SmallVector<Slot, 4> inputs, outputs;
  Mask undefinedLanes = 0;
  for (Register value : operands.values) {
    inputs.push_back({&warp[value], program.slotBits[value.slot]});
    undefinedLanes |= findLanes(find(warp[value]), threads.lanes);
  }
  for (auto [index, result] : llvm::enumerate(operands.results))
    outputs.push_back({&warp[result], program.slotBits[result.slot],
                       oldResults.empty() ? nullptr : &oldResults[index]});
  trace(threads, origin, inputs, outputs, footprint, kPatterns,
        [&] { instruction.step(warp); });
  // No trial is likely to hit the one value that garbage is compared with.
  if (instruction.opcode.starts_with("setp.eq") ||
      instruction.opcode.starts_with("setp.ne")) {
    std::unique_ptr<RegisterBits> &shadow = registers[outputs.front().values];
    if (!shadow)
      shadow = std::make_unique<RegisterBits>(RegisterBits{{}, origin});
    forEachLaneOf(undefinedLanes,
                  [&](unsigned lane) { shadow->undefined[lane] = 1; });
  }
}

void DefinednessListener::onProgress(Work &work, const Footprint &footprint) {
  const Threads &threads = work.issuers;
  const Origin *origin = nullptr;
  if (!registers.empty())
    for (const Lanes &input : work.inputs)
      if (findLanes(find(input), threads.lanes) != 0)
        origin = find(input)->origin;
  if (!origin)
    origin = findUndefinedRead(threads, footprint, work.accumulates);

  if (origin && work.isStoreToGlobal) {
    report(threads, threads.lanes, *origin, "is stored to global memory");
  } else if (origin) {
    auto getSlots = [](llvm::MutableArrayRef<Lanes> all) {
      return llvm::map_to_vector(
          all, [](Lanes &values) { return Slot{&values, /*bits=*/64}; });
    };
    // It only copies and multiplies, so a NaN shows all that it can reach.
    trace(threads, origin, getSlots(work.inputs), getSlots(work.results),
          footprint, ArrayRef(kPatterns).take_front(2), [&] { work.land(); });
  } else {
    define(threads, footprint);
  }
  forget(work.inputs);
}

std::unique_ptr<Listener> check::createDefinednessListener(Findings &findings) {
  return std::make_unique<DefinednessListener>(findings);
}
