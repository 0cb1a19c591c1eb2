//===- Machine.h - The state of a launch ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Nothing here unwinds. The first failure is kept and ends the launch after the
// current instruction, which until then reads zeros and writes nothing.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_MACHINE_H
#define TIRX_LIB_SIM_MACHINE_H

#include "Program.h"
#include "TIRx/Sim/Simulator.h"
#include "llvm/ADT/bit.h"

#include <array>
#include <map>
#include <random>

namespace tirxrt::sim {

inline constexpr unsigned kWarpSize = 32;
using Mask = uint32_t;
using Lanes = std::array<uint64_t, kWarpSize>;
using Dim3 = std::array<unsigned, 3>;

/// A shared address has the CTA's rank in its cluster above the offset.
inline constexpr unsigned kRankShift = 24;

/// Where a state space starts among generic addresses. Global addresses lie
/// below all of these.
constexpr uint64_t getWindow(Space space) {
  return space == Space::Generic || space == Space::Global
             ? 0
             : uint64_t(space == Space::SharedCluster ? Space::Shared : space)
                   << 56;
}

struct Block;
struct Cluster;
class Launch;

struct MBarrier {
  int32_t expected = 0, pending = 0, transactions = 0;
  uint32_t phase = 0;
  /// Whether a thread has found the current phase incomplete.
  bool isAwaited = false;
};

/// One lane at one instruction, which is who an access or an error belongs to.
struct Thread {
  Warp *warp;
  unsigned lane;
  const Instruction *instruction;
  bool isAsynchronous = false;

  /// The same thread, for work that completes later.
  Thread later() const { return {warp, lane, instruction, true}; }
  void fail(const Twine &message) const;

  /// The host's address of `size` bytes, or null after a failure.
  uint8_t *locate(Space space, uint64_t address, size_t size, size_t alignment,
                  Access::Kind kind) const;
  /// How many bytes of its array, or of shared memory, start at `address`.
  size_t countBytesLeft(Space space, uint64_t address) const;
  void read(Space space, uint64_t address, void *to, size_t size,
            size_t alignment) const;
  void write(Space space, uint64_t address, const void *from, size_t size,
             size_t alignment) const;
  /// Makes a generic address that of its own state space.
  static void classify(Space &space, uint64_t &address);
  /// The CTA that a shared address belongs to, or null after a failure.
  Block *findOwner(Space space, uint64_t address) const;
  /// Null after a failure.
  MBarrier *findMBarrier(Space space, uint64_t address) const;
  /// Counts arrivals and bytes, and completes the phase if none is missing.
  void update(MBarrier *barrier, int32_t arrivals, int32_t bytesExpected) const;

  void observe(const Access &access) const;
  void observe(Synchronisation::Kind kind, const void *object) const;
};

/// Work that an instruction has started and that has not happened yet.
using Deferred = std::function<void()>;

/// What `commit_group` and `wait_group` keep track of.
class AsyncGroups {
public:
  void add(Deferred work) { groups.back().push_back(std::move(work)); }
  void commit() { groups.emplace_back(); }
  /// Completes all committed groups but the newest `numLeft`.
  void wait(size_t numLeft);
  /// Hands over all work so far, which then runs at its first request.
  Deferred share();

private:
  std::vector<std::vector<Deferred>> groups{1};
};

class Warp {
public:
  Warp(Block &block, unsigned index);

  /// What a turn came to.
  enum class Turn : uint8_t { Blocked, Polled, Worked };
  Turn run(unsigned maxSteps);
  /// For each group of lanes, a line that says what it waits for.
  SmallVector<std::pair<Thread, std::string>> describeWaits();

  // The rest is for instructions.

  Lanes &operator[](Register reg) { return registers[reg.slot]; }
  Thread getThread(unsigned lane) { return {this, lane, instruction}; }
  unsigned getFirstLane() const { return llvm::countr_zero(active); }
  Thread getFirstThread() { return getThread(getFirstLane()); }
  /// A value that all active lanes are meant to agree on.
  uint64_t getUniform(Register reg) { return (*this)[reg][getFirstLane()]; }

  template <typename Body>
  void forEachLane(Body body) {
    if (active == ~Mask(0)) {
      for (unsigned lane = 0; lane < kWarpSize; ++lane)
        body(lane);
    } else {
      for (Mask rest = active; rest != 0; rest &= rest - 1)
        body(llvm::countr_zero(rest));
    }
  }
  /// The active lanes in which a predicate holds.
  Mask test(Register predicate);
  /// Fails unless all 32 lanes are active.
  bool requireAllLanes();

  void jump(Mask lanes, uint32_t target) { jumps.emplace_back(lanes, target); }
  void exit();
  /// Lets others run, as these lanes may be spinning until `what` happens.
  void poll(const char *what) { polling = what; }
  /// The active lanes go on once `isDone` holds.
  void waitUntil(const char *what, std::function<bool()> isDone) {
    polling = what;
    condition = std::move(isDone);
  }
  uint32_t getPC() const;

  Block &block;
  Launch &launch;
  const unsigned index;
  /// The lanes that have not exited, and those that run this instruction.
  Mask live, active = 0;
  uint64_t steps = 0;
  std::vector<Lanes> registers;
  std::vector<uint8_t> localMemory;

  std::map<unsigned, AsyncGroups> copyGroups, bulkGroups;
  AsyncGroups mmaGroups, tensorStores;
  /// The results of `wgmma` since all were last complete.
  std::vector<std::optional<Lanes>> mmaResults;
  Mask arrivedInCluster = 0;
  Lanes awaitedClusterPhases{};
  unsigned numRegisterChanges = 0;

private:
  /// Lanes that are at the same instruction.
  struct Path {
    uint32_t pc;
    Mask lanes;
    /// Why it has given up its turn, and at which instruction.
    const char *waitsFor = nullptr;
    const Instruction *waitsAt = nullptr;
    std::function<bool()> condition = nullptr;
    bool isGathering = false;
  };
  Path *choosePath();
  bool gather(Path &path);
  void finishStep(size_t pathIndex);
  void merge();

  SmallVector<Path, 2> paths;
  const Instruction *instruction = nullptr;
  SmallVector<std::pair<Mask, uint32_t>, 2> jumps;
  const char *polling = nullptr;
  std::function<bool()> condition;
};

struct NamedBarrier {
  /// Null counts all threads that have not exited.
  std::optional<unsigned> expected;
  unsigned arrived = 0, numThreads = 0, numTrue = 0;
  uint64_t phase = 0;
  /// The votes of the last phase.
  unsigned lastThreads = 0, lastTrue = 0;
};

struct Block {
  static constexpr unsigned kTensorLanes = 128, kTensorColumns = 512;

  Block(Cluster &cluster, unsigned rank);

  /// A cell of tensor memory, or after a failure, scratch.
  uint32_t *getTensorCells(const Thread &thread, unsigned lane, unsigned column,
                           unsigned count, Access::Kind kind);
  /// Completes the first `count` tensor-core operations that were issued.
  void drainTensorCore(uint64_t count);

  Cluster &cluster;
  const unsigned rank;
  Dim3 id, idInCluster;
  uint64_t number;
  std::deque<Warp> warps;
  std::vector<uint8_t> sharedMemory;
  std::array<NamedBarrier, 16> barriers;
  std::map<uint32_t, MBarrier> mbarriers;

  std::vector<uint32_t> tensorMemory;
  /// One bit for each 32 columns.
  uint32_t allocatedColumns = 0;
  bool mayAllocate = true;
  std::optional<Thread> lastAllocation;
  std::deque<Deferred> tensorCoreQueue;
  uint64_t numTensorCoreDone = 0;
};

struct Cluster {
  Cluster(Launch &launch, uint64_t number);

  /// Leaves `work` until `barrier` is waited for and nothing else can run.
  void defer(const MBarrier *barrier, Deferred work) {
    inFlight.emplace_back(barrier, std::move(work));
  }

  Launch &launch;
  Dim3 id;
  std::deque<Block> blocks;
  uint64_t barrierPhase = 0;
  std::vector<std::pair<const MBarrier *, Deferred>> inFlight;
};

class Launch {
public:
  Launch(Simulation &simulation, Program &program, Dim3 grid, Dim3 blockShape,
         Dim3 clusterShape, uint32_t dynamicSharedBytes, void **arguments);

  /// Returns the report of a failure, if there is one.
  std::optional<std::string> run();

  void fail(std::string report) {
    if (!failure)
      failure = std::move(report);
  }
  /// Takes a cluster that has not started out of the grid.
  std::optional<uint64_t> takeCluster();
  Dim3 getClusterId(uint64_t number) const;
  void fillWithGarbage(void *data, size_t size);
  /// The allocation that holds `address`, or else the nearest.
  const Allocation *findAllocation(uint64_t address, bool writes = false);

  Simulation &simulation;
  const Program &program;
  const Dim3 grid, blockShape, clusterShape;
  const uint32_t dynamicSharedBytes;
  std::vector<uint8_t> parameters;
  std::mt19937_64 random;
  /// Counts what could let a waiting thread go on.
  uint64_t effects = 0;
  std::optional<std::string> failure;
  /// What a cooperative launch gives a kernel for `grid_sync`, and its address.
  uint64_t gridBarrier = 0, gridWorkspace = 0;

private:
  Warp::Turn runRound();
  bool completeAsyncWork(bool onlyAwaited);
  void retireClusters();
  void reportDeadlock();

  std::vector<Allocation> allocations;
  std::vector<std::unique_ptr<Cluster>> resident;
  uint64_t numClusters, numStarted = 0;
};

inline unsigned getVolume(Dim3 shape) { return shape[0] * shape[1] * shape[2]; }
/// The coordinates of the `number`th element, with x the fastest.
inline Dim3 unflatten(uint64_t number, Dim3 shape) {
  return {unsigned(number % shape[0]), unsigned(number / shape[0] % shape[1]),
          unsigned(number / shape[0] / shape[1])};
}

/// `file:line: <severity>: <message>, in block (…) thread (…)`
std::string formatReport(const Thread &thread, StringRef severity,
                         const Twine &message);

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_MACHINE_H
