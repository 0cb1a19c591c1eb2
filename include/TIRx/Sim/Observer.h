//===- Observer.h - Watch what simulated threads do -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_SIM_OBSERVER_H
#define TIRX_SIM_OBSERVER_H

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tirxrt::sim {

/// Who did something, and on which of the author's lines.
struct Actor {
  uint64_t block;
  unsigned thread;
  std::string_view file;
  unsigned line;
};

enum class Space : uint8_t {
  Generic,
  Global,
  Shared,
  SharedCluster,
  Local,
  Param,
  TensorMemory
};

struct Access {
  enum class Kind : uint8_t { Read, Write, Atomic };
  Kind kind;
  /// `Global`, `Shared` or `TensorMemory`.
  Space space;
  /// The host's address of the bytes, which tells all blocks' memories apart.
  const void *data;
  size_t size;
  /// Whether this is earlier work of the actor's, completing only now.
  bool isAsynchronous;
};

struct Synchronisation {
  enum class Kind : uint8_t { Arrive, Wait, Fence };
  Kind kind;
  /// Identifies the barrier, mbarrier or warp; null for a fence.
  const void *object;
};

/// Events come in the order in which they take effect.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void onAccess(const Actor &actor, const Access &access) = 0;
  virtual void onSynchronisation(const Actor &actor,
                                 const Synchronisation &event) = 0;
};

} // namespace tirxrt::sim

#endif // TIRX_SIM_OBSERVER_H
