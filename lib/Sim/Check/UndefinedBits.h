//===- UndefinedBits.h - Which bits nothing has written -------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_UNDEFINEDBITS_H
#define TIRX_LIB_SIM_CHECK_UNDEFINEDBITS_H

#include "Findings.h"

namespace tirxrt::sim::check {

/// An instruction that has read memory that nothing had written, and the last
/// place at which it has.
struct Origin {
  Finding::Site site;
  Space space;
  uint64_t address;
};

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

/// Those of `lanes` that have an undefined bit among `bits`. With no `shadow`,
/// none has.
Mask findLanes(const RegisterBits *shadow, Mask lanes,
               uint64_t bits = UINT64_MAX);

/// The state of one launch. Global memory is all defined.
class UndefinedBits {
public:
  /// Fresh memory is undefined.
  void start(Cluster &cluster);
  static void allocate(Block &block, unsigned first, unsigned count);

  bool hasRegisters() const { return !registers.empty(); }
  /// Null for a register that is all defined.
  RegisterBits *find(const Lanes &values) const {
    auto found = registers.find(&values);
    return found == registers.end() ? nullptr : found->second.get();
  }
  /// Registers are known by their address, which others may be given next.
  void forget(ArrayRef<Lanes> all);
  void forgetRegisters(Cluster &cluster);
  void move(const Lanes &to, const Lanes &from);
  void define(const Lanes &values, Mask lanes);
  void undefine(const Lanes &predicate, Mask lanes, const Origin *origin);

  /// Defines all that is written.
  void define(const Threads &threads, const Footprint &footprint);
  /// Where the first undefined bits that are read came from, if any are.
  const Origin *findUndefinedRead(const Threads &threads,
                                  const Footprint &footprint, bool accumulates);
  /// A call cannot be run again, but all that it does is to copy.
  void copyParameters(const Threads &threads, const Footprint &footprint);
  /// Finds by trials what `action` has left undefined, and blames `origin`.
  void trace(const Threads &threads, const Origin *origin,
             ArrayRef<Slot> inputs, ArrayRef<Slot> outputs,
             const Footprint &footprint, ArrayRef<uint8_t> patterns,
             llvm::function_ref<void()> action);

private:
  llvm::DenseMap<const Lanes *, std::unique_ptr<RegisterBits>> registers;
  std::map<const Instruction *, Origin> origins;
};

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_UNDEFINEDBITS_H
