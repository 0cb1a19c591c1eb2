//===- Scheduler.cpp - Run the warps of a grid ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Few clusters are resident, and more only join if those cannot finish alone.
// Asynchronous work that the seed has not hastened is left until nothing else
// can happen without it.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"

#include "llvm/Support/SaveAndRestore.h"

#include <chrono>

using namespace tirxrt::sim;

Block::Block(Cluster &cluster, unsigned rank) : cluster(cluster), rank(rank) {
  Launch &launch = cluster.launch;
  idInCluster = unflatten(rank, launch.clusterShape);
  for (unsigned axis = 0; axis < 3; ++axis)
    id[axis] = cluster.id[axis] * launch.clusterShape[axis] + idInCluster[axis];
  number = id[0] + uint64_t(launch.grid[0]) *
                       (id[1] + uint64_t(launch.grid[1]) * id[2]);
  sharedMemory.resize(launch.dynamicSharedBytes == 0
                          ? launch.program.sharedEnd
                          : launch.program.dynamicSharedStart +
                                launch.dynamicSharedBytes);
  launch.fillWithGarbage(sharedMemory.data(), sharedMemory.size());
  for (unsigned index = 0; index * kWarpSize < getVolume(launch.blockShape);
       ++index)
    warps.emplace_back(*this, index);
}

unsigned Block::countLiveWarps() const {
  return llvm::count_if(warps, [](const Warp &warp) { return warp.live != 0; });
}

Cluster::Cluster(Launch &launch, uint64_t number)
    : launch(launch), id(launch.getClusterId(number)) {
  for (unsigned rank = 0; rank < getVolume(launch.clusterShape); ++rank)
    blocks.emplace_back(*this, rank);
}

Launch::Launch(Simulation &simulation, Program &program, Dim3 grid,
               Dim3 blockShape, Dim3 clusterShape, uint32_t dynamicSharedBytes,
               void **arguments)
    : simulation(simulation), program(program), grid(grid),
      blockShape(blockShape), clusterShape(clusterShape),
      dynamicSharedBytes(dynamicSharedBytes),
      parameters(program.parameterBytes), random(simulation.seed),
      timing(~simulation.seed), allocations(simulation.memory),
      numClusters(uint64_t(grid[0]) * grid[1] * grid[2] /
                  getVolume(clusterShape)) {
  for (auto [index, parameter] : llvm::enumerate(program.parameters))
    memcpy(&parameters[parameter.offset], arguments[index], parameter.size);
  for (Program::Global &global : program.globals)
    allocations.push_back(
        {global.name.str(), global.bytes.data(), global.bytes.size(), true});
  allocations.push_back({"the grid's workspace",
                         reinterpret_cast<uint8_t *>(&gridBarrier),
                         sizeof(gridBarrier), true});
}

Dim3 Launch::getClusterId(uint64_t number) const {
  return unflatten(number,
                   {grid[0] / clusterShape[0], grid[1] / clusterShape[1],
                    grid[2] / clusterShape[2]});
}

std::optional<uint64_t> Launch::takeCluster() {
  return numStarted < numClusters ? std::optional(numStarted++) : std::nullopt;
}

void Launch::fillWithGarbage(void *data, size_t size) {
  // Each byte is large in any float format, so that garbage shows.
  uint64_t word = random();
  for (size_t offset = 0; offset < size; offset += sizeof(word)) {
    word = word * 6364136223846793005 + 1442695040888963407;
    uint64_t bytes = (word & 0x8787878787878787) | 0x6060606060606060;
    memcpy(static_cast<uint8_t *>(data) + offset, &bytes,
           std::min(sizeof(bytes), size - offset));
  }
}

const Allocation *Launch::findAllocation(uint64_t address, bool writes) const {
  constexpr uint64_t maxDistance = 1 << 20;
  const Allocation *nearest = nullptr;
  std::tuple<uint64_t, bool, uint64_t> best{maxDistance, false, 0};
  for (const Allocation &allocation : allocations) {
    uint64_t start = allocation.address, end = start + allocation.size;
    uint64_t distance = address < start ? start - address
                        : address < end ? 0
                                        : address - end + 1;
    // Of views that overlap, take one that allows the access, and of those the
    // one that goes on furthest.
    std::tuple rank(distance, writes && !allocation.isWritable, ~end);
    if (rank < best)
      std::tie(nearest, best) = std::pair(&allocation, rank);
  }
  return nearest;
}

void Launch::rehearse(llvm::function_ref<void()> action) {
  llvm::SaveAndRestore keepListeners(listeners, {});
  llvm::SaveAndRestore keepFailure(failure);
  llvm::SaveAndRestore keepCulprit(culprit);
  llvm::SaveAndRestore keepEffects(effects);
  action();
}

bool Launch::startCluster() {
  std::optional<uint64_t> number = takeCluster();
  if (number)
    tell(&Listener::onClusterStart,
         *resident.emplace_back(std::make_unique<Cluster>(*this, *number)));
  return number.has_value();
}

Warp::Turn Launch::runRound() {
  constexpr unsigned minSteps = 64, maxSteps = 512;
  SmallVector<Warp *, 64> warps;
  for (const std::unique_ptr<Cluster> &cluster : resident)
    for (Block &block : cluster->blocks)
      for (Warp &warp : block.warps)
        if (warp.live != 0)
          warps.push_back(&warp);
  llvm::shuffle(warps.begin(), warps.end(), random);
  Warp::Turn most = Warp::Turn::Blocked;
  for (Warp *warp : warps)
    most =
        std::max(most, warp->run(minSteps + random() % (maxSteps - minSteps)));
  ++round;
  for (const std::unique_ptr<Cluster> &cluster : resident)
    cluster->runTimers();
  return most;
}

bool Launch::hurryWork(bool onlyAwaited) {
  bool found = false;
  for (const std::unique_ptr<Cluster> &cluster : resident)
    found |= cluster->hurryWork(onlyAwaited);
  return found;
}

void Launch::retireClusters() {
  llvm::erase_if(resident, [&](const std::unique_ptr<Cluster> &cluster) {
    if (failure || !llvm::all_of(cluster->blocks, [](const Block &block) {
          return block.exit.has_value();
        }))
      return false;
    cluster->hurryWork(/*onlyAwaited=*/false);
    for (Block &block : cluster->blocks) {
      block.tensorCore.drain();
      for (Warp &warp : block.warps)
        warp.finishWork();
      if (block.allocatedColumns != 0)
        block.lastAllocation->fail(
            "the CTA ends without freeing its tensor memory");
    }
    if (!failure)
      tell(&Listener::onClusterEnd, *cluster);
    return !failure;
  });
}

void Launch::reportDeadlock() {
  constexpr size_t maxLines = 40;
  SmallVector<std::pair<Thread, std::string>> waits;
  for (const std::unique_ptr<Cluster> &cluster : resident)
    for (Block &block : cluster->blocks)
      for (Warp &warp : block.warps)
        llvm::append_range(waits, warp.describeWaits());
  auto *first = llvm::find_if(waits, [](const auto &wait) {
    return StringRef(wait.second).ends_with("this instruction");
  });
  isDeadlocked = true;
  culprit = (first != waits.end() ? *first : waits.front()).first;
  std::string report = formatReport(
      *culprit, "error",
      first != waits.end() ? "deadlock: only some threads of a warp reach an "
                             "instruction that needs more"
                           : "deadlock: no thread can go on");
  for (auto &[thread, text] : ArrayRef(waits).take_front(maxLines))
    report += "\n" + formatReport(thread, "note", text);
  fail(waits.size() > maxLines
           ? report + "\n… and " + std::to_string(waits.size() - maxLines) +
                 " more"
           : report);
}

bool Launch::advance() {
  constexpr unsigned minResident = 2, maxResidentBlocks = 2048;
  // Rounds without any effect, after which warps that work count as stuck too,
  // and after which those that poll are taken to wait for ever.
  constexpr unsigned roundsToStall = 256, roundsToDeadlock = 4096;
  if (round == 0)
    tell(&Listener::onGridStart, *this);
  while (resident.size() < minResident && startCluster())
    ;
  if (resident.empty())
    return false;
  uint64_t effectsBefore = effects;
  Warp::Turn turn = runRound();
  retireClusters();
  quietRounds = effects == effectsBefore ? quietRounds + 1 : 0;
  pollingRounds =
      quietRounds != 0 && turn != Warp::Turn::Worked ? pollingRounds + 1 : 0;

  bool isStuck = pollingRounds > 1 || quietRounds > roundsToStall;
  if (isStuck && !failure && !hurryWork(/*onlyAwaited=*/true) &&
      pollingRounds > 16) {
    if (hurryWork(/*onlyAwaited=*/false) ||
        (resident.size() * getVolume(clusterShape) < maxResidentBlocks &&
         startCluster()))
      quietRounds = pollingRounds = 0;
    else if (pollingRounds > roundsToDeadlock)
      reportDeadlock();
  }
  return !failure;
}

std::optional<std::string> Launch::run() {
  using Clock = std::chrono::steady_clock;
  for (Clock::time_point lastReport = Clock::now(); !failure && advance();) {
    if (simulation.onProgress &&
        Clock::now() - lastReport > std::chrono::milliseconds(100)) {
      lastReport = Clock::now();
      unsigned size = getVolume(clusterShape);
      if (!simulation.onProgress({(numStarted - resident.size()) * size,
                                  numClusters * size, simulation.instructions}))
        fail("the simulation was stopped");
    }
  }
  return failure;
}
