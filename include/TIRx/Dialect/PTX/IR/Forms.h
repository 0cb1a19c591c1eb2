//===- Forms.h - The tables of PTX instructions ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// A *form* is one syntax line of an instruction in the PTX ISA: a row of
// *slots*, each of which takes one modifier, and a list of operands. Take
//
//   ld{.space}{.vec}.type  d, [a]
//
// whose slots are `space` and `vec`, which may stay empty, and `type`. An op
// holds only the modifiers that are written, say `global.v2.f32`. To *resolve*
// the form is to put each into its slot:
//
//   slot     space    vec   type
//   choice   global   v2    f32
//
// The choices then fix each operand's *field*. The record of `d` says that it
// has the type `$type` in `number($vec)` lanes, so here it is two f32 registers
// and the op has two results. `a` is one address in `$space`. The verifier
// holds the op against these fields, and the lowering writes them out as
// `ld.global.v2.f32 {$0, $1}, [$2];`.
//
// tirx-tblgen makes these tables from the records that Forms.td explains.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_FORMS_H
#define TIRX_DIALECT_PTX_IR_FORMS_H

#include "TIRx/Dialect/PTX/IR/Chip.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::tirx::ptx {

/// Every modifier of every instruction. `shared::cta` is `shared_cta`, `and`
/// is `and_`, and `2d` is `_2d`. The numbers are not stable.
enum class Modifier : uint16_t {
  None,
#define TIRX_PTX_MODIFIER(name, spelling) name,
#include "TIRx/Dialect/PTX/IR/Modifiers.inc"
};

StringRef stringifyModifier(Modifier modifier);
std::optional<Modifier> symbolizeModifier(StringRef spelling);

/// The modifiers joined by dots.
std::string stringifyModifiers(ArrayRef<Modifier> modifiers);

/// The modifiers that say a number: `v4`, `x4`, `b32`, `3d`, `cta_group::2`,
/// `L2::128B`, `scale_vec::2X` and `m16n8k16`. Each gives `None` if PTX has no
/// such modifier, as it has none for a vector of one.
Modifier getVectorModifier(int64_t lanes);
Modifier getRepeatModifier(int64_t count);
Modifier getBitsModifier(int64_t width);
Modifier getRankModifier(int64_t rank);
Modifier getCTAGroupModifier(int64_t size);
Modifier getPrefetchModifier(int64_t bytes);
Modifier getScaleVectorModifier(int64_t length);
Modifier getShapeModifier(int64_t m, int64_t n, int64_t k);

/// The modifier in each slot of a form; `None` where one is left out.
using Choices = ArrayRef<Modifier>;

/// A place for one modifier.
struct Slot {
  StringLiteral name;
  ArrayRef<Modifier> choices;
  bool isOptional;
};

/// Holds if a slot has one of `values`, which may include `None`.
struct Condition {
  unsigned slot;
  ArrayRef<Modifier> values;

  bool holds(Choices choices) const {
    return llvm::is_contained(values, choices[slot]);
  }
};

/// If all `premises` hold, one of the `alternatives` must.
struct Rule {
  ArrayRef<Condition> premises;
  ArrayRef<Condition> alternatives;
};

/// If all `premises` hold, the target must have these features.
struct Requirement {
  ArrayRef<Condition> premises;
  /// Space-separated targets, of which one must be included; may be empty.
  StringLiteral chips;
  unsigned isaVersion;

  bool appliesTo(Choices choices) const;
};

/// Says what a target lacks of one requirement, if anything.
std::optional<std::string> findMissingFeature(StringRef neededChips,
                                              unsigned neededVersion, Chip chip,
                                              unsigned isaVersion);

struct OperandSpec {
  enum class Kind : uint8_t {
    Source,
    Destination,
    /// Read, then written in place.
    Accumulator,
    Address,
    Immediate,
    Text,
  };
  /// How it is attached to the operand before it: `a, b`, `p|q` or `[a, b]`.
  enum class Join : uint8_t { Comma, Pipe, Bracket };

  StringLiteral name;
  Kind kind;
  Join join;
  /// The type of a register, or the state space of an address.
  Modifier (*getType)(Choices);
  /// The length of a vector, or 0 for a scalar.
  unsigned (*getLanes)(Choices);
  /// It is only there if all of these hold.
  ArrayRef<Condition> presence;
  /// Whether the register may be wider than the type, as in `ld` and `cvt`.
  bool mayBeWider;
  /// Whether a lane may be the sink `_`.
  bool maySink;
  /// Whether an address may be written `[a+4]`.
  bool mayHaveOffset;
  /// What the instruction does to the memory at an address.
  bool isRead, isWritten;
  /// What an immediate may be; empty for anything.
  ArrayRef<int64_t> values;
  StringLiteral text;

  bool isInput() const {
    return kind != Kind::Destination && kind != Kind::Text;
  }
  bool isOutput() const {
    return kind == Kind::Destination || kind == Kind::Accumulator;
  }
};

/// An operand under particular modifiers.
struct Field {
  const OperandSpec *spec;
  Modifier type;
  unsigned numRegisters;
  bool isVector;
};

struct Form;

/// A form with particular modifiers.
struct ResolvedForm {
  const Form *form;
  SmallVector<Modifier, 12> choices;

  /// Returns the modifier in the slot called `name`, or `None`.
  Modifier get(StringRef name) const;

  /// The operands that are present, in PTX order.
  SmallVector<Field, 8> getFields() const;

  /// Says which rule of the form the modifiers break, if any.
  std::optional<std::string> findBrokenRule() const;

  /// Says what the target lacks for this resolved form, if anything.
  std::optional<std::string> findMissingFeature(Chip chip,
                                                unsigned isaVersion) const;
};

/// The name that ResolvedForm was released under.
using Variant = ResolvedForm;

/// One syntax line of an instruction.
struct Form {
  ArrayRef<Slot> slots;
  ArrayRef<OperandSpec> operands;
  ArrayRef<Rule> rules;
  ArrayRef<Requirement> requirements;
  /// A read or write is ordered if one of these holds.
  ArrayRef<Condition> orderedWhen;
  /// Space-separated entries of TVM's table.
  StringLiteral importNames;
  /// Whether those keep their destinations under a false guard.
  bool importPreserves;

  /// Assigns `modifiers` to the slots, without checking the rules.
  std::optional<ResolvedForm> match(ArrayRef<Modifier> modifiers) const;
};

enum class Effects : uint8_t {
  None,
  /// Reads the memory at its addresses.
  Read,
  /// Depends on or changes state that no pointer reaches.
  Hidden,
  /// May read and write any memory, or orders accesses to it.
  Ordered,
  /// Writes the memory at its addresses.
  Write,
};

struct Instruction {
  /// The op's name without the dialect.
  StringLiteral mnemonic;
  StringLiteral opcode;
  StringLiteral summary;
  Effects effects;
  bool isConvergent;
  ArrayRef<Form> forms;
  /// In Markdown, with a link to the ISA.
  StringLiteral description;

  /// All instructions, sorted by mnemonic.
  static ArrayRef<Instruction> getAll();
  static const Instruction *lookup(StringRef mnemonic);

  /// The effects under particular modifiers.
  Effects getEffects(const ResolvedForm &resolved) const;

  /// The instruction as PTX spells it, with `modifiers`.
  std::string getOpcode(ArrayRef<Modifier> modifiers) const;

  /// Says why no form takes `modifiers`, given that none does.
  std::string explainMismatch(ArrayRef<Modifier> modifiers) const;
};

/// What a register of a PTX type holds.
struct RegisterType {
  /// `Bits` is any type of the width: `.b32`, and packed or 16-bit floats.
  enum class Class : uint8_t { Predicate, Bits, Signed, Unsigned, Float };

  Class typeClass;
  unsigned width;

  static RegisterType get(Modifier type);
};

/// Whether addresses in `space` are 32 bits wide.
bool isSharedSpace(Modifier space);

} // namespace mlir::tirx::ptx

#endif // TIRX_DIALECT_PTX_IR_FORMS_H
