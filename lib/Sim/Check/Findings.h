//===- Findings.h - Collect one finding for each mistake ------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_CHECK_FINDINGS_H
#define TIRX_LIB_SIM_CHECK_FINDINGS_H

#include "Deed.h"
#include "Names.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace tirxrt::sim::check {

enum class Kind : uint8_t {
  Race,
  Lockstep,
  Async,
  Proxy,
  Refill,
  TensorMap,
  TensorCore,
  Dependency,
  Barrier,
  Lifetime,
  Uninitialised,
  Unmodelled,
};
/// Their names, in that order.
inline constexpr llvm::StringLiteral kKindNames =
    "race lockstep async proxy refill tensormap tcgen05 dependency barrier "
    "lifetime "
    "uninitialised unmodelled";

class Findings {
public:
  /// It lasts as long as this does.
  const Source &getSource(const Instruction &instruction);
  /// Instructions of earlier launches may be gone.
  void startLaunch() { sourceOf.clear(); }

  /// Whether two instructions have yet to be reported so, or refused. Asking is
  /// cheap, and building a finding is not.
  bool isNew(Kind kind, const Source *a, const Source *b) {
    return seen.insert({unsigned(kind), std::min(a, b), std::max(a, b)}).second;
  }
  void add(Kind kind, std::string message, std::vector<Finding::Site> sites,
           const Element *element = nullptr);
  /// Adds how `launch` failed, if it did, and writes the reports.
  void conclude(const Launch &launch);
  void clear() {
    list.clear();
    seen.clear();
  }

  /// The first of `lanes`, or of all the deed's.
  static Finding::Site getSite(const Deed &deed, StringRef action,
                               Mask lanes = kAllLanes);
  static Finding::Site getSite(const Thread &thread, StringRef action);

  bool isStrict = false;
  llvm::StringSet<> ignoredKinds;
  std::vector<std::pair<std::string, unsigned>> suppressedLines;
  std::vector<Finding> list;

private:
  bool isSuppressed(StringRef kind, const Finding::Site &site) const;

  llvm::StringMap<Source> sources;
  llvm::DenseMap<const Instruction *, const Source *> sourceOf;
  llvm::DenseSet<std::tuple<unsigned, const Source *, const Source *>> seen;
};

/// "lane 3", "warp 4" or "block (1, 0, 0)", as it takes to tell it from
/// `other`.
std::string nameActor(const Deed &deed, Mask lanes, const Deed &other);
/// The instruction with none of its options, as in `tcgen05.ld`, in backquotes.
std::string nameInstruction(const Source &source);

} // namespace tirxrt::sim::check

#endif // TIRX_LIB_SIM_CHECK_FINDINGS_H
