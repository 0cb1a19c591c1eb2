//===- WGMMA.cpp - Matrix products of a warpgroup -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Each warp has a share of 16 rows, but a product is the warpgroup's: a wait in
// one warp lands the shares of all four. Until its own warp has waited, a
// result register holds a NaN, with a ticket above its 32 bits. A `mov` copies
// the ticket, as ptxas renames the register; any other use sees the NaN.
//
//===----------------------------------------------------------------------===//

#include "Matrix.h"

using namespace tirxrt::sim;

namespace {
/// Which result of which product a register is going to hold.
struct Ticket {
  static constexpr uint64_t kMark = 0x5A, kNaN = 0x7FFF7FFF;

  uint64_t encode() const {
    return kMark << 56 | uint64_t(product) << 40 | uint64_t(index) << 32 | kNaN;
  }
  static std::optional<Ticket> decode(uint64_t raw) {
    Ticket ticket{uint16_t(raw >> 40), uint8_t(raw >> 32)};
    return ticket.encode() == raw ? std::optional(ticket) : std::nullopt;
  }

  /// The low bits of its number in the warp.
  uint16_t product;
  uint8_t index;
};

/// What the text of an instruction says.
struct Form {
  unsigned n, k;
  Type ofD, ofA, ofB;
  float sign;
  bool transposesA, transposesB, saturates;
};

/// One warp's share. Its inputs are A, if that is in registers, and then the
/// accumulators, if it adds to them.
struct Product : Work, Form {
  Product(const Threads &threads, const Form &form)
      : Work(Kind::WarpgroupProduct, threads), Form(form) {}

  void prepare() override;
  void land() override;

  unsigned numA = 0;
  uint64_t descriptorA = 0, descriptorB = 0;
  /// The products whose results are among its inputs.
  SmallVector<WorkRef, 1> earlier;
};
} // namespace

static Warpgroup &getWarpgroup(Warp &warp) {
  return warp.block.warpgroups[warp.index / kWarpsInGroup];
}

static auto getWarpsOfGroup(Warp &warp) {
  auto first =
      warp.block.warps.begin() + llvm::alignDown(warp.index, kWarpsInGroup);
  return llvm::make_range(first, first + kWarpsInGroup);
}

/// The product that a ticket is for, unless this warp has waited for that.
static Work *findProduct(Warp &warp, Ticket ticket) {
  uint64_t number =
      warp.numAwaitedProducts +
      static_cast<uint16_t>(ticket.product - warp.numAwaitedProducts);
  if (number >= warp.numProducts)
    return nullptr;
  Warpgroup &group = getWarpgroup(warp);
  Work *product =
      group.products[number - group.firstProduct][warp.index % kWarpsInGroup]
          .get();
  return ticket.index < product->results.size() ? product : nullptr;
}

static SharedMatrix getMatrix(uint64_t descriptor, bool transposes) {
  uint64_t mode = descriptor >> 62;
  return {descriptor, mode == 0 ? 0 : 256U >> mode, /*hasWideAtoms=*/false,
          !transposes};
}

void Product::prepare() {
  for (Lanes &input : llvm::drop_begin(inputs, numA))
    if (std::optional<Ticket> ticket = Ticket::decode(input[0]))
      for (const WorkRef &product : earlier)
        if (static_cast<uint16_t>(product->position) == ticket->product &&
            ticket->index < product->results.size())
          issuers.warp->launch.move(input, product->results[ticket->index]);
  earlier.clear();
}

void Product::land() {
  constexpr unsigned rows = 16;
  Thread thread = getThread();
  unsigned perWord = 32 / ofA.bits, rank = thread.warp->block.rank;
  std::vector<float> right = getMatrix(descriptorB, transposesB)
                                 .read(thread, rank, n, k, ofB, ofB.bits,
                                       4 * perWord),
                     left = numA != 0 ? std::vector<float>(size_t(rows) * k)
                                      : getMatrix(descriptorA, transposesA)
                                            .read(thread, rank, rows, k, ofA,
                                                  ofA.bits, 4 * perWord,
                                                  thread.warp->index %
                                                      kWarpsInGroup * rows);
  ElementReader readA(ofA);
  for (auto [index, words] : llvm::enumerate(ArrayRef(inputs).take_front(numA)))
    for (unsigned lane = 0; lane < kWarpSize; ++lane)
      for (unsigned part = 0; part < perWord; ++part)
        left[(lane / 4 + index % 2 * 8) * k +
             (index / 2 * 4 + lane % 4) * perWord + part] =
            readA(words[lane] >> part * ofA.bits);

  unsigned perRegister = 32 / ofD.bits;
  for (auto [index, result] : llvm::enumerate(results)) {
    const Lanes *old = inputs.size() > numA ? &inputs[numA + index] : nullptr;
    result = {};
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      for (unsigned part = 0; part < perRegister; ++part) {
        size_t element = index * perRegister + part;
        const float *
            row = &left[(lane / 4 + element / 2 % 2 * 8) * k],
           *column = &right[(element / 4 * 8 + lane % 4 * 2 + element % 2) * k];
        double sum = (old ? ofD.toDouble((*old)[lane] >> part * 16) : 0) +
                     sign * std::inner_product(row, row + k, column, 0.0);
        uint64_t bits =
            ofD.isF32() ? toBits(static_cast<float>(sum))
            : ofD.isFloat()
                ? ofD.fromDouble(sum)
                : static_cast<uint32_t>(static_cast<int64_t>(
                      saturates ? std::clamp<double>(sum, INT32_MIN, INT32_MAX)
                                : sum));
        result[lane] |= bits << part * 16;
      }
    }
  }
}

/// Gives `product` its number, and `results` their tickets.
static void issue(Warp &warp, const WorkRef &product,
                  ArrayRef<Register> results) {
  uint64_t number = warp.numProducts++;
  product->results.resize(results.size());
  for (auto [index, result] : llvm::enumerate(results))
    warp[result].fill(Ticket{uint16_t(number), uint8_t(index)}.encode());
  Warpgroup &group = getWarpgroup(warp);
  if (number - group.firstProduct == group.products.size())
    group.products.emplace_back();
  group.products[number - group.firstProduct][warp.index % kWarpsInGroup] =
      product;
  warp.products.push(product);
  warp.block.cluster.issue(product);
  ++warp.launch.effects;
}

static Step multiply(Decoder &d) {
  auto [m, n, k] = takeShape(d);
  bool saturates = d.take("satfinite");
  Type ofD = d.takeType(), ofA = d.takeType(), ofB = d.takeType();
  if (m != 64 || ofA.bits < 8 || k * ofA.bits != 256 || ofD.bits > 32 ||
      n > 256)
    return d.unsupported("for this shape and type");
  bool hasRegisters = d.getOperand(1).kind == Operand::Kind::List,
       scales = ofA.isFloat(), mayTranspose = ofA.bits == 16;
  Form form{n,
            k,
            ofD,
            ofA,
            ofB,
            scales ? static_cast<float>(d.getInteger(4) * d.getInteger(5)) : 1,
            mayTranspose && !hasRegisters && d.getInteger(6) != 0,
            mayTranspose && d.getInteger(hasRegisters ? 6 : 7) != 0,
            saturates};
  return [=, results = d.getRegisters(0, n * ofD.bits / 64),
          a = d.getRegisters(1, hasRegisters ? 4 : 1), b = d[2],
          keeps = d[3]](Warp &warp) {
    if (!warp.requireAllLanes())
      return;
    if (llvm::alignTo(warp.index + 1, kWarpsInGroup) * kWarpSize >
        getVolume(warp.launch.blockShape))
      return warp.getFirstThread().fail(
          "this needs a whole warpgroup of 128 threads");
    if (warp.numProducts - warp.numAwaitedProducts > UINT16_MAX)
      return warp.getFirstThread().fail(
          "the simulator does not have so many products in flight");
    auto product = llvm::makeIntrusiveRefCnt<Product>(warp.getThreads(), form);
    product->descriptorA = warp.getUniform(a.front());
    product->descriptorB = warp.getUniform(b);
    product->numA = hasRegisters ? a.size() : 0;
    product->inputs.reserve(product->numA + results.size());
    for (Register source : ArrayRef(a).take_front(product->numA))
      product->capture(warp[source]);
    for (Register source :
         warp.getUniform(keeps) & 1 ? results : ArrayRef<Register>()) {
      product->capture(warp[source]);
      std::optional<Ticket> ticket = Ticket::decode(warp[source][0]);
      if (Work *earlier = ticket ? findProduct(warp, *ticket) : nullptr;
          earlier && !llvm::is_contained(product->earlier, earlier))
        product->earlier.push_back(earlier);
    }
    issue(warp, product, results);
  };
}

/// Lands the first `count` products of the warpgroup, and gives this warp's
/// registers their results.
static void awaitProducts(Warp &warp, uint64_t count) {
  Warpgroup &group = getWarpgroup(warp);
  for (const WorkRef &share : group.products[count - 1 - group.firstProduct]) {
    share->finish();
    warp.launch.tell(&Listener::onAwait, warp.getThreads(), *share, false);
  }
  for (auto [lanes, bits] :
       llvm::zip_equal(warp.registers, warp.launch.program.slotBits)) {
    std::optional<Ticket> ticket =
        bits == 32 ? Ticket::decode(lanes[0]) : std::nullopt;
    if (Work *product = ticket ? findProduct(warp, *ticket) : nullptr;
        product && product->position < count)
      warp.launch.move(lanes, product->results[ticket->index]);
  }
  warp.numAwaitedProducts = count;
  for (const Warp &other : getWarpsOfGroup(warp))
    count = std::min(count, other.numAwaitedProducts);
  for (; group.firstProduct < count; ++group.firstProduct)
    group.products.pop_front();
}

static void waitForGroups(Warp &warp, size_t numLeft) {
  auto &groups = warp.productGroups;
  if (groups.size() <= numLeft)
    return;
  uint64_t count = groups[groups.size() - numLeft - 1];
  if (count > warp.numAwaitedProducts) {
    if (llvm::any_of(getWarpsOfGroup(warp), [&](const Warp &other) {
          return other.numProducts < count;
        }))
      return warp.retry({"the rest of its warpgroup to issue the same wgmma"});
    awaitProducts(warp, count);
  }
  groups.erase(groups.begin(), groups.end() - numLeft);
}

void tirxrt::sim::addWGMMADecoders(Decoders &decoders) {
  decoders["wgmma"] = [](Decoder &d) -> Step {
    StringRef action = d.takeOneOf("mma_async fence commit_group wait_group");
    d.takeAligned();
    if (action == "mma_async")
      return multiply(d);
    if (action == "wait_group")
      return [numLeft = d.getInteger(0)](Warp &warp) {
        waitForGroups(warp, numLeft);
      };
    return [commits = action == "commit_group"](Warp &warp) {
      if (!warp.requireAllLanes())
        return;
      if (commits)
        warp.productGroups.push_back(warp.numProducts);
      else
        warp.launch.tell(&Listener::onFence, warp.getThreads(),
                         Fence{Fence::Kind::ProductRegisters});
    };
  };
}
