//===- tirx-ptx-reference.cpp - Describe every PTX op ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Writes the reference of `tirx_ptx` from the tables of forms, or kernels with
// which a test can hold those tables against ptxas.
//
//===----------------------------------------------------------------------===//

#include "Examples.h"

#include "mlir/Support/FileUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;
using namespace mlir::tirx::ptx;
using llvm::formatv;

/// The first of these that has a resolved form is its minimum GPU.
static constexpr StringLiteral kChips[] = {
    "sm_75",   "sm_80",   "sm_86",   "sm_89",   "sm_90",
    "sm_90a",  "sm_100",  "sm_100f", "sm_100a", "sm_103a",
    "sm_107f", "sm_107a", "sm_110a", "sm_120a"};

static std::optional<StringRef> findFirstChip(const ResolvedForm &resolved,
                                              unsigned isaVersion) {
  for (StringRef name : kChips)
    if (!resolved.findMissingFeature(*Chip::parse(name), isaVersion))
      return name;
  return std::nullopt;
}

static std::string describe(const Slot &slot) {
  // The shapes of wgmma would fill a page.
  constexpr size_t maxListed = 24;
  auto names = llvm::map_to_vector(slot.choices, stringifyModifier);
  if (names.size() > maxListed)
    names = {names[0], names[1], "…", names.back()};
  std::string text = llvm::join(names, "|");
  if (names.size() > 1)
    text = "<" + text + ">";
  return slot.isOptional ? "{." + text + "}" : "." + text;
}

static std::string describe(const OperandSpec &spec) {
  std::string text =
      (spec.kind == OperandSpec::Kind::Text ? spec.text : spec.name).str();
  if (spec.kind == OperandSpec::Kind::Address)
    text = "[" + text + "]";
  return spec.presence.empty() ? text : "{" + text + "}";
}

static std::string describeNeeds(const ResolvedForm &resolved) {
  std::string text = findFirstChip(resolved, UINT_MAX)->str();
  unsigned isaVersion = kNewestISAVersion;
  while (!findFirstChip(resolved, isaVersion))
    ++isaVersion;
  if (isaVersion > kNewestISAVersion)
    text += formatv(", PTX ISA {0}.{1}", isaVersion / 10, isaVersion % 10);
  return text;
}

static StringRef describe(Effects effects) {
  static constexpr StringLiteral texts[] = {
      "Pure", "Reads memory", "Has effects, but not on memory",
      "Orders or changes memory", "Writes memory"};
  return texts[static_cast<size_t>(effects)];
}

static void writeReference(raw_ostream &os) {
  os << "<!-- Generated from the records in include/TIRx/Dialect/PTX/IR. "
        "-->\n\n"
        "# `tirx_ptx` ops\n\n"
        "[PTX instructions](../ptx.md) explains the syntax. Below, braces mark "
        "what may be\n"
        "left out, and angle brackets a choice. Each form has an example, and "
        "the first GPU\n"
        "that has it. Some modifiers need a later GPU, or exclude each other; "
        "an error says so.\n";
  for (const Instruction &instruction : Instruction::getAll()) {
    os << formatv("\n## `tirx_ptx.{0}`\n\n{1}. {2}{3}.\n\n{4}\n\n```mlir",
                  instruction.mnemonic, instruction.summary,
                  describe(instruction.effects),
                  instruction.isConvergent ? "; convergent" : "",
                  instruction.description);
    for (const Form &form : instruction.forms) {
      os << "\n// " << instruction.opcode;
      for (const Slot &slot : form.slots)
        os << describe(slot);
      llvm::ListSeparator comma;
      for (const OperandSpec &spec : form.operands)
        os << (&spec == form.operands.begin() ? " " : "") << comma
           << describe(spec);
      ResolvedForm resolved = getPlainestChoices(form);
      os << "\n"
         << Example(instruction, resolved).text << "  // "
         << describeNeeds(resolved) << "\n";
    }
    os << "```\n";
  }
}

static void writeKernel(raw_ostream &os, const Example &example,
                        StringRef name) {
  os << "tirx.func @" << name << "(%results: !tirx.ptr";
  for (const Example::Input &input : example.inputs)
    if (!input.constant)
      os << ", " << input.name << ": " << input.type;
  os << ") { tirx.device_entry attributes {min_blocks_per_sm = 1} { %thread = "
        "tirx.scope_id thread in cta [128] ";
  for (const Example::Input &input : example.inputs)
    if (input.constant)
      os << formatv("{0} = arith.constant {1} : i32 ", input.name,
                    *input.constant);
  os << example.text;
  for (auto [index, type] : llvm::enumerate(example.resultTypes))
    os << formatv(
        " %to{0} = tirx.reinterpret %results : !tirx.ptr to !tirx.ptr<{1}> "
        "tirx.store volatile %out#{0}, %to{0}[%thread] : !tirx.ptr<{1}>",
        index, type);
  os << " } tirx.return }\n";
}

/// Each line has a mnemonic, a GPU, an opcode and a kernel.
static void writeSamples(raw_ostream &os, unsigned count) {
  std::minstd_rand random;
  unsigned number = 0;
  for (const Instruction &instruction : Instruction::getAll()) {
    for (const Form &form : instruction.forms) {
      llvm::StringSet<> seen;
      for (unsigned draw = 0; draw < count; ++draw) {
        std::optional<ResolvedForm> resolved =
            draw == 0 ? getPlainestChoices(form) : drawChoices(form, random);
        std::optional<StringRef> chip =
            resolved ? findFirstChip(*resolved, kNewestISAVersion)
                     : std::nullopt;
        if (!chip)
          continue;
        auto written = resolved->choices;
        llvm::erase(written, Modifier::None);
        if (std::string opcode = instruction.getOpcode(written);
            seen.insert(opcode).second) {
          os << instruction.mnemonic << '\t' << *chip << '\t' << opcode << '\t';
          writeKernel(os, Example(instruction, *resolved),
                      "sample" + std::to_string(number++));
        }
      }
    }
  }
}

int main(int argc, char **argv) {
  llvm::InitLLVM initLLVM(argc, argv);
  llvm::cl::opt<std::string> path("o", llvm::cl::desc("Where to write"),
                                  llvm::cl::init("-"));
  llvm::cl::opt<unsigned> samples(
      "samples", llvm::cl::desc("Write up to this many kernels for each form"));
  llvm::cl::ParseCommandLineOptions(argc, argv,
                                    "Reference of the tirx_ptx dialect\n");

  std::string error;
  std::unique_ptr<llvm::ToolOutputFile> output = openOutputFile(path, &error);
  if (!output) {
    llvm::errs() << error << '\n';
    return EXIT_FAILURE;
  }
  if (samples == 0)
    writeReference(output->os());
  else
    writeSamples(output->os(), samples);
  output->keep();
}
