//===- Findings.cpp - Collect one finding for each mistake ----------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Findings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace tirxrt::sim;
using namespace tirxrt::sim::check;
using llvm::formatv;
using Site = Finding::Site;

const Source &Findings::getSource(const Instruction &instruction) {
  const Source *&source = sourceOf[&instruction];
  if (!source)
    source = &sources
                  .try_emplace(
                      (instruction.opcode + " " + Twine(instruction.line) +
                       " " + instruction.file)
                          .str(),
                      Source{instruction.file.str(), instruction.opcode.str(),
                             instruction.line, instruction.ordering})
                  .first->second;
  return *source;
}

Site Findings::getSite(const Deed &deed, StringRef action, Mask lanes) {
  const Source &source = *deed.source;
  return {
      source.file,
      source.line,
      readSourceLine(source.file, source.line),
      source.opcode,
      deed.cta->id,
      unflatten(deed.warp * kWarpSize + llvm::countr_zero(deed.lanes & lanes),
                deed.cta->shape),
      action.str()};
}

Site Findings::getSite(const Thread &thread, StringRef action) {
  const Instruction &instruction = *thread.instruction;
  return {instruction.file.str(),
          instruction.line,
          readSourceLine(instruction),
          instruction.opcode.str(),
          thread.warp->block.id,
          unflatten(thread.warp->index * kWarpSize + thread.lane,
                    thread.warp->launch.blockShape),
          action.str()};
}

static std::string formatCoordinates(const Dim3 &id) {
  return formatv("({0:$[, ]})", llvm::make_range(id.begin(), id.end()));
}

std::string check::nameActor(const Deed &deed, Mask lanes, const Deed &other) {
  const GridOrder &grid = *deed.cta->grid, &otherGrid = *other.cta->grid;
  if (grid.device != otherGrid.device)
    return formatv("device {0}", grid.device);
  if (grid.stream != otherGrid.stream)
    return grid.start < otherGrid.start ? "one grid"
                                        : "a grid on another stream";
  if (&grid != &otherGrid)
    return grid.start < otherGrid.start ? "one grid" : "the next grid";
  if (deed.cta != other.cta)
    return "block " + formatCoordinates(deed.cta->id);
  return deed.warp != other.warp || !deed.isSplitByLane()
             ? formatv("warp {0}", unsigned(deed.warp)).str()
             : formatv("lane {0} of warp {1}",
                       llvm::countr_zero(deed.lanes & lanes),
                       unsigned(deed.warp))
                   .str();
}

std::string check::nameInstruction(const Source &source) {
  auto [name, options] = StringRef(source.opcode).split('.');
  std::string text = "`" + name.str();
  for (StringRef word : llvm::split(options, '.'))
    if (llvm::is_contained({"async", "bulk", "tensor", "reduce", "mma",
                            "mma_async", "cp", "ld", "st", "commit", "dealloc",
                            "try_cancel"},
                           word))
      text += "." + word.str();
  return text + "`";
}

/// A comment `tirx: ignore` is for all classes, and `tirx: ignore[a, b]` for
/// those.
bool Findings::isSuppressed(StringRef kind, const Site &site) const {
  constexpr llvm::StringLiteral mark = "tirx: ignore";
  if (size_t at = site.text.find(mark); at != std::string::npos) {
    StringRef kinds = StringRef(site.text).drop_front(at + mark.size()).ltrim();
    if (!kinds.consume_front("[") ||
        llvm::any_of(llvm::split(kinds.split(']').first, ','),
                     [&](StringRef each) { return each.trim() == kind; }))
      return true;
  }
  return llvm::any_of(suppressedLines, [&](const auto &suppressed) {
    StringRef folder = site.file;
    return site.line == suppressed.second &&
           folder.consume_back(suppressed.first) &&
           (folder.empty() || folder.ends_with("/"));
  });
}

static bool hasLineOf(const Finding &finding, const Site &site) {
  return llvm::any_of(finding.sites, [&](const Site &other) {
    return other.line == site.line && other.file == site.file;
  });
}

/// One missing wait shows as each of these, by which thread came first. The
/// heaviest says most about it.
static unsigned getWeight(StringRef kind) {
  return llvm::StringSwitch<unsigned>(kind)
      .Case("lockstep", 1)
      .Case("race", 2)
      .Case("async", 3)
      .Default(0);
}

void Findings::add(Kind kind, std::string message, std::vector<Site> sites,
                   const Element *element) {
  StringRef name =
      *std::next(llvm::split(kKindNames, ' ').begin(), unsigned(kind));
  if (ignoredKinds.contains(name) || llvm::any_of(sites, [&](const Site &site) {
        return isSuppressed(name, site);
      }))
    return;
  Finding added{name.str(), std::move(message), std::move(sites)};
  if (element && element->indices) {
    added.tensor = element->name;
    added.index.assign(element->indices->begin(), element->indices->end());
  }
  // One missing barrier leaves each line before it in conflict with each after
  // it, so findings of a class that share a line are taken for one.
  for (Finding &earlier : list) {
    auto isKnown = [&](const Site &site) { return hasLineOf(earlier, site); };
    bool isOfAKind = earlier.kind == name ||
                     (getWeight(earlier.kind) != 0 && getWeight(name) != 0);
    if (!isOfAKind || llvm::none_of(added.sites, isKnown))
      continue;
    if (getWeight(name) > getWeight(earlier.kind))
      std::swap(earlier, added);
    for (Site &site : added.sites) {
      if (isKnown(site))
        continue;
      site.action = "is in the same conflict";
      earlier.sites.push_back(std::move(site));
    }
    return;
  }
  list.push_back(std::move(added));
}

static std::string writeReport(const Finding &finding) {
  const Site &main =
      finding.sites[std::min<size_t>(finding.sites.size(), 2) - 1];
  std::string report = formatv("{0}:{1}: error: {2} [{3}]", main.file,
                               main.line, finding.message, finding.kind);
  for (const Site &site : finding.sites) {
    report +=
        formatv("\n{0}:{1}: note: thread {2} of block {3} {4}, at '{5}'",
                site.file, site.line, formatCoordinates(site.thread),
                formatCoordinates(site.block), site.action, site.instruction);
    if (!site.text.empty())
      report += "\n    " + site.text;
  }
  return report;
}

void Findings::conclude(const Launch &launch) {
  // With a wait missing, a read finds garbage and the CTA may exit too early,
  // but those are no further mistakes.
  auto isConsequence = [&](const Finding &finding) {
    return (finding.kind == "uninitialised" || finding.kind == "lifetime") &&
           llvm::any_of(list, [&](const Finding &other) {
             return (getWeight(other.kind) != 0 || other.kind == "barrier") &&
                    hasLineOf(other, finding.sites.front());
           });
  };
  std::vector<Finding> kept;
  llvm::copy_if(list, std::back_inserter(kept), std::not_fn(isConsequence));
  list = std::move(kept);
  for (Finding &finding : list)
    if (finding.kind != "deadlock" && finding.kind != "fault")
      finding.report = writeReport(finding);

  if (!launch.failure || !launch.culprit)
    return;
  list.push_back(
      {launch.isDeadlocked ? "deadlock" : "fault",
       StringRef(*launch.failure)
           .split(" error: ")
           .second.split(", at '")
           .first.str(),
       {getSite(*launch.culprit, launch.isDeadlocked ? "waits" : "fails")},
       {},
       {},
       *launch.failure});
}
