//===- Forms.td - How an instruction is described -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// An instruction is a PTX_Op with one Form for each of its syntax lines in the
// PTX ISA. tirx-tblgen turns the forms into the tables of Forms.h, which drive
// the verifier, the effects, the check of the GPU, the inline assembly, the
// importer and the reference.
//
// Two small notations appear in the records.
//
// A condition is `slot` (it is written), `!slot` (it is not), `slot=a|b` (it is
// one of these) or `slot!=a|b` (it is none of these).
//
// An expression is the spelling of a modifier, or C++ in which `$slot` is the
// modifier chosen for that slot. Forms.cpp has the functions that it may call.
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_PTX_IR_FORMS_TD
#define TIRX_DIALECT_PTX_IR_FORMS_TD

include "TIRx/Dialect/PTX/IR/Base.td"
include "TIRx/Dialect/PTX/IR/Interfaces.td"
include "TIRx/Dialect/TIRx/IR/Interfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//===----------------------------------------------------------------------===//
// Constraints
//===----------------------------------------------------------------------===//

class FormConstraint;

/// If all conditions in `premises` hold, one in `alternatives` must.
class Needs<string premises, string alternatives> : FormConstraint {
  string when = premises;
  string anyOf = alternatives;
}

/// The conditions must not all hold.
class Never<string conditions> : Needs<conditions, "">;

/// If all conditions in `when` hold, the GPU must be one of `chips`, and the
/// ISA version at least `isa`, as in 86 for 8.6. `sm_90` stands for every later
/// GPU too, `sm_100f` for the later ones of its family, and `sm_90a` for itself.
class Target<string chips, string when = "", int isa = 0> : FormConstraint {
  string condition = when;
  string anyOf = chips;
  int version = isa;
}

//===----------------------------------------------------------------------===//
// Modifiers
//===----------------------------------------------------------------------===//

/// A place for one modifier. `constraints` apply to every form that has it.
class Slot<string slotName, string choices, bit isOptional,
           list<FormConstraint> slotConstraints> {
  string name = slotName;
  string spellings = choices;
  bit optional = isOptional;
  list<FormConstraint> constraints = slotConstraints;
}

/// Exactly one of `choices`.
class One<string name, string choices, list<FormConstraint> constraints = []>
    : Slot<name, choices, false, constraints>;

/// One of `choices`, or nothing.
class Opt<string name, string choices = name,
          list<FormConstraint> constraints = []>
    : Slot<name, choices, true, constraints>;

/// All of `modifiers`, in this order.
class Fixed<string modifiers> : Slot<"", modifiers, false, []>;

/// The type of most instructions' operands.
class Types<string choices, list<FormConstraint> constraints = []>
    : One<"type", choices, constraints>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

/// The fields are those of OperandSpec in Forms.h.
class FormOperand<string operandKind, string operandType = ""> {
  string kind = operandKind;
  string type = operandType;
  string laneCount = "";
  string presence = "";
  string join = "Comma";
  bit mayBeWider = false;
  bit maySink = false;
  bit mayHaveOffset = false;
  bit isRead = false;
  bit isWritten = false;
  list<int> values = [];
  string text = "";
}

/// A register, or where `lanes` is not 0, a vector of that many in braces.
class Register<string kind, string type, string lanes, string when, bit wide,
               bit sinks, string separator> : FormOperand<kind, type> {
  let laneCount = lanes;
  let presence = when;
  let mayBeWider = wide;
  let maySink = sinks;
  let join = separator;
}
class Src<string type = "$type", string lanes = "", string when = "",
          bit wide = false, bit sinks = false, string join = "Comma">
    : Register<"Source", type, lanes, when, wide, sinks, join>;
class Dst<string type = "$type", string lanes = "", string when = "",
          bit wide = false, bit sinks = false, string join = "Comma">
    : Register<"Destination", type, lanes, when, wide, sinks, join>;
class Acc<string type = "$type", string lanes = "", bit sinks = false>
    : Register<"Accumulator", type, lanes, "", false, sinks, "Comma">;

/// `[a]`, in the state space that the expression gives; generic if none.
class Address<string space, bit offset, string when, bit reads, bit writes>
    : FormOperand<"Address", space> {
  let presence = when;
  let mayHaveOffset = offset;
  let isRead = reads;
  let isWritten = writes;
}
/// The memory there is read; written; both; or neither, as by a prefetch.
class SrcAddr<string space = "$space", bit offset = true, string when = "">
    : Address<space, offset, when, true, false>;
class DstAddr<string space = "$space", bit offset = true, string when = "">
    : Address<space, offset, when, false, true>;
class Addr<string space = "$space", bit offset = true, string when = "">
    : Address<space, offset, when, true, true>;
class BareAddr<string space = "$space", bit offset = true, string when = "">
    : Address<space, offset, when, false, false>;

/// An integer in the instruction's text: one of `choices`, if there are any.
class Imm<list<int> choices = [], string when = ""> : FormOperand<"Immediate"> {
  let presence = when;
  let values = choices;
}

/// An operand that the ISA fixes, such as `_`.
class Text<string spelling> : FormOperand<"Text"> { let text = spelling; }

//===----------------------------------------------------------------------===//
// Forms and instructions
//===----------------------------------------------------------------------===//

/// The enumerators of Effects in Forms.h. A convergent instruction is run by
/// the threads of a warp or CTA together, so is never duplicated or moved to
/// where fewer of them run it.
class FormEffects<string name, bit isConvergent = false, string when = ""> {
  string kind = name;
  bit convergent = isConvergent;
  string orderedWhen = when;
}
def NoEffects : FormEffects<"None">;
def HiddenState : FormEffects<"Hidden">;
def Collective : FormEffects<"Hidden", true>;
def Ordered : FormEffects<"Ordered">;
def OrderedCollective : FormEffects<"Ordered", true>;
/// Only reads, or only writes, the memory at its addresses, unless one of the
/// conditions holds.
class ReadsUnless<string conditions> : FormEffects<"Read", false, conditions>;
class WritesUnless<string conditions> : FormEffects<"Write", false, conditions>;

def operands;

/// `tvm` lists the entries of TVM's table that import as this form. In a name,
/// `*` stands for any text.
class Form<string tvm, list<Slot> slots, dag operandList = (operands),
           list<FormConstraint> formConstraints = []> {
  string importNames = tvm;
  /// TVM keeps the destinations under a false guard without being asked to.
  bit importPreserves = false;
  list<Slot> modifiers = slots;
  dag operandSpecs = operandList;
  list<string> operandNames = !filter(name,
      !foreach(index, !range(!size(operandList)),
               !if(!isa<Text>(!getdagarg<FormOperand>(operandList, index)), "",
                   !getdagname(operandList, index))), !not(!empty(name)));
  list<FormConstraint> constraints = formConstraints;
}

class PreservingForm<string tvm, list<Slot> slots, dag operandList,
                     list<FormConstraint> constraints = []>
    : Form<tvm, slots, operandList, constraints> {
  let importPreserves = true;
}

class PTX_Op<string mnemonic, string text, FormEffects formEffects,
             list<Form> formList, list<FormConstraint> common = []>
    : Op<PTX_Dialect, mnemonic, [
        AttrSizedOperandSegments, ConditionallySpeculatable,
        MemoryEffectsOpInterface, PTX_InstructionOpInterface,
        TIRx_AnnotatedOpInterface, TIRx_DeviceOnly]> {
  let summary = text;
  /// What the instruction does, in terms of its operands' names.
  string meaning = "";
  /// The anchor of its section in the PTX ISA.
  string section = "";
  let description = meaning # "\n    See [the PTX ISA]("
      "https://docs.nvidia.com/cuda/parallel-thread-execution/#" # section # ").";
  /// What precedes the modifiers in PTX.
  string opcode = mnemonic;
  FormEffects effects = formEffects;
  list<Form> forms = formList;
  /// Constraints on every form.
  list<FormConstraint> constraints = common;

  let arguments = (ins PTX_ModifiersAttr:$modifiers,
                       Variadic<AnyType>:$inputs,
                       Optional<I1>:$guard,
                       Variadic<AnyType>:$preserved,
                       OptionalAttr<DenseI32ArrayAttr>:$sinks,
                       OptionalAttr<DictionaryAttr>:$attrs);
  let results = (outs Variadic<AnyType>:$outputs);

  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "TypeRange":$types, "ArrayRef<Modifier>":$modifiers,
                   CArg<"ValueRange", "{}">:$inputs), [{
      detail::buildInstruction($_builder, $_state, types, modifiers, inputs, {});
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  /// Each name that an operand has in some form, apart from fixed text.
  list<string> operandNames = !foldl([]<string>,
      !listflatten(!foreach(form, formList, form.operandNames)), seen, name,
      !listremove(seen, [name]) # [name]);
  /// For `$mask`, `getMask()` gives the op's values for that operand.
  let extraClassDeclaration = !interleave(!foreach(name, operandNames,
      "NamedOperand get" # !toupper(!substr(name, 0, 1)) # !substr(name, 1) #
      "() { return getNamedOperand(*this, \"" # name # "\"); }"), "\n") # [{
    static const Instruction &getInstruction();
    Speculation::Speculatability getSpeculatability();
    void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
  }];
  let extraClassDefinition = [{
    const Instruction &$cppClass::getInstruction() {
      static const Instruction &records = *Instruction::lookup("}] # mnemonic # [{");
      return records;
    }
    Speculation::Speculatability $cppClass::getSpeculatability() {
      return detail::getSpeculatability(getInstruction());
    }
    void $cppClass::getEffects(
        SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
      detail::getEffects(*this, effects);
    }
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &state) {
      return detail::parseInstruction(parser, state);
    }
    void $cppClass::print(OpAsmPrinter &printer) {
      detail::printInstruction(*this, printer);
    }
    LogicalResult $cppClass::verify() {
      return detail::verifyInstruction(*this);
    }
  }];
}

#endif // TIRX_DIALECT_PTX_IR_FORMS_TD
