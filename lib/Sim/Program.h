//===- Program.h - A kernel, decoded --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_PROGRAM_H
#define TIRX_LIB_SIM_PROGRAM_H

#include "Syntax.h"

#include <functional>

namespace tirxrt::sim {
class Warp;

/// One 64-bit slot for each lane. A 128-bit register takes two in a row.
/// Literals, addresses and special registers have slots too, which a warp fills
/// at its start. The bits above a register's width mean nothing.
struct Register {
  uint32_t slot = 0;
  /// The slot after it, for the high half of 128 bits.
  Register high() const { return {slot + 1}; }
};

/// Which lanes must have reached an instruction before it runs.
enum class Convergence : uint8_t {
  None,
  /// All that have not exited.
  Aligned,
  /// Those that its member mask names.
  Members,
  /// The same, though each may be at another instruction with this opcode.
  MembersAnywhere,
  /// As many as will get there without waiting for these.
  Opportunistic,
};

/// Runs an instruction for a warp's active lanes.
using Step = std::function<void(Warp &)>;

struct Instruction {
  Step step;
  std::optional<Register> guard;
  bool isGuardNegated = false;
  Convergence convergence = Convergence::None;
  Register members;
  StringRef opcode, file;
  unsigned line = 0;
};

struct Program {
  /// Static shared memory follows the kilobyte that the system keeps.
  static constexpr uint32_t kSharedStart = 1024;
  /// In the `param` space, those of calls lie above those of the kernel.
  static constexpr uint32_t kCallParameterStart = 1 << 16;

  struct Initial {
    enum class Kind : uint8_t { Constant, Shared, DynamicShared, Special } kind;
    Register target;
    uint64_t value;
    StringRef special;
  };
  struct Parameter {
    uint32_t offset, size;
  };
  struct Global {
    StringRef name;
    std::vector<uint8_t> bytes;
  };

  const Function *kernel = nullptr;
  /// The compute capability, and the registers of a thread if they are known.
  unsigned capability = 0, registers = 0;
  std::vector<Instruction> code;
  std::vector<Initial> initials;
  /// The width of each slot.
  std::vector<uint8_t> slotBits;
  std::vector<Parameter> parameters;
  std::deque<Global> globals;
  uint32_t parameterBytes = 0, localBytes = 0, sharedEnd = kSharedStart,
           dynamicSharedStart = 0;
};

/// An instruction that is not supported fails when it is run.
std::unique_ptr<Program> decode(const SourceModule &module,
                                const Function &kernel);

/// The value of a special register such as `%tid.x`, if there is one of that
/// name.
std::optional<uint64_t> readSpecialRegister(StringRef name, const Warp *warp,
                                            unsigned lane);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_PROGRAM_H
