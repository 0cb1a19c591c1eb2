//===- Checker.h - Find mistakes in synchronisation -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_SIM_CHECKER_H
#define TIRX_SIM_CHECKER_H

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tirxrt::sim {
namespace check {
class Session;
} // namespace check

/// One mistake, however many threads make it.
struct Finding {
  /// A thread at one of the author's lines.
  struct Site {
    std::string file;
    unsigned line;
    /// The line itself, if its file can be read.
    std::string text;
    std::string instruction;
    std::array<unsigned, 3> block, thread;
    /// What the thread does there, as in "reads it".
    std::string action;
  };

  /// Its class, which `Checker::ignore` takes.
  std::string kind;
  /// What is wrong, and which link is missing.
  std::string message;
  /// The earlier of two accesses comes first.
  std::vector<Site> sites;
  /// The element, if it is about one.
  std::string tensor = {};
  std::vector<int64_t> index = {};
  /// All of the above, laid out as a compiler's diagnostics are.
  std::string report = {};
};

/// Judges the launches of a `Simulation` by happens-before, so what it finds
/// does not depend on the order in which warps happened to run.
class Checker {
public:
  /// If strict, it goes by the letter of the ISA, and allows no idiom.
  explicit Checker(bool isStrict = false);
  ~Checker();

  /// Turns off a class of finding. Returns false if there is no such class.
  bool ignore(std::string_view kind);
  /// Turns off findings on one line of any file whose path ends in `file`.
  void suppress(std::string_view file, unsigned line);
  /// The classes that can be turned off, with a space between each two.
  static std::string_view getKinds();

  /// Those of all launches so far. One that failed adds a `deadlock` or
  /// `fault`.
  const std::vector<Finding> &getFindings() const;
  /// The same mistakes are then reported again, if they are made again.
  void clearFindings();

  check::Session &getSession() { return *session; }

private:
  std::unique_ptr<check::Session> session;
};

} // namespace tirxrt::sim

#endif // TIRX_SIM_CHECKER_H
