//===- PTXForms.cpp - The tables of PTX instructions ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// Turns the records that Forms.td describes into the structures of Forms.h.
//
//===----------------------------------------------------------------------===//

#include "Descriptions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"

#include <set>

using namespace llvm;

static SmallVector<StringRef> getWords(StringRef text, StringRef gaps = " ") {
  SmallVector<StringRef> words;
  SplitString(text, words, gaps);
  return words;
}

/// The C++ name of a modifier, where the empty one is left out.
static std::string getEnumeratorName(StringRef spelling) {
  if (spelling.empty())
    return "None";
  std::string name = join(getWords(spelling, ":"), "_");
  if (isDigit(name.front()))
    return "_" + name;
  if (is_contained({"and", "or", "xor", "const", "volatile"}, name))
    return name + "_";
  return name;
}

static std::string getEnumerator(StringRef spelling) {
  return "Modifier::" + getEnumeratorName(spelling);
}

static std::set<StringRef> getAllModifiers(const RecordKeeper &records) {
  std::set<StringRef> spellings;
  std::vector<const Record *> sources =
      records.getAllDerivedDefinitions("Slot");
  sources.push_back(records.getDef("ImplicitModifiers"));
  for (const Record *source : sources)
    for (StringRef spelling : getWords(source->getValueAsString("spellings")))
      spellings.insert(spelling);
  return spellings;
}

static void emitModifiers(const RecordKeeper &records, raw_ostream &os) {
  emitSourceFileHeader("PTX modifiers, sorted by spelling", os, records);
  for (StringRef spelling : getAllModifiers(records))
    os << formatv("TIRX_PTX_MODIFIER({0}, \"{1}\")\n",
                  getEnumeratorName(spelling), spelling);
  os << "#undef TIRX_PTX_MODIFIER\n";
}

namespace {

/// Emits each distinct array and function once.
class ConstantPool {
public:
  explicit ConstantPool(raw_ostream &os) : os(os) {}

  /// Returns an expression for an ArrayRef of `elements`.
  std::string getArray(StringRef type, ArrayRef<std::string> elements) {
    if (elements.empty())
      return "{}";
    return define("constexpr " + type,
                  "[] = {\n  " + join(elements, ",\n  ") + "};\n");
  }

  /// Returns the name of a function of the choices.
  std::string getFunction(StringRef type, StringRef expression) {
    return define(type, "([[maybe_unused]] Choices choices) { return " +
                            expression + "; }\n");
  }

private:
  std::string define(const Twine &type, const Twine &rest) {
    auto [entry, isNew] = names.try_emplace((type + rest).str());
    if (isNew) {
      entry->second = formatv("table{0}", names.size());
      os << "static " << type << ' ' << entry->second << rest;
    }
    return entry->second;
  }

  raw_ostream &os;
  StringMap<std::string> names;
};

/// Builds the initialiser of one Form.
class FormEmitter {
public:
  FormEmitter(ConstantPool &pool, const std::set<StringRef> &modifiers,
              const Record *op, const Record *form);

  std::string emit();

private:
  struct Slot {
    StringRef name;
    SmallVector<StringRef> choices;
    bool isOptional;
  };
  /// A slot and the choices in it that satisfy the condition.
  using Condition = std::pair<size_t, SmallVector<StringRef>>;

  size_t findSlot(StringRef name) const;
  SmallVector<Condition> parseConditions(StringRef text) const;
  std::string emitModifiers(ArrayRef<StringRef> spellings);
  std::string emitConditions(ArrayRef<Condition> conditions);
  std::string emitExpression(StringRef type, StringRef text);
  std::string emitOperand(const Record *operand, StringRef name);

  ConstantPool &pool;
  const std::set<StringRef> &modifiers;
  const Record *op;
  const Record *form;
  SmallVector<Slot> slots;
  std::vector<const Record *> constraints;
};

} // namespace

FormEmitter::FormEmitter(ConstantPool &pool,
                         const std::set<StringRef> &modifiers, const Record *op,
                         const Record *form)
    : pool(pool), modifiers(modifiers), op(op), form(form),
      constraints(op->getValueAsListOfDefs("constraints")) {
  append_range(constraints, form->getValueAsListOfDefs("constraints"));
  for (const Record *slot : form->getValueAsListOfDefs("modifiers")) {
    append_range(constraints, slot->getValueAsListOfDefs("constraints"));
    SmallVector<StringRef> words =
        getWords(slot->getValueAsString("spellings"));
    if (!slot->isSubClassOf("Fixed")) {
      slots.push_back({slot->getValueAsString("name"), words,
                       slot->getValueAsBit("optional")});
      continue;
    }
    for (StringRef word : words)
      slots.push_back({word, {word}, false});
  }
}

size_t FormEmitter::findSlot(StringRef name) const {
  for (auto [index, slot] : enumerate(slots))
    if (slot.name == name)
      return index;
  PrintFatalError(op, "form '" + form->getValueAsString("importNames") +
                          "' has no slot '" + name + "'");
}

SmallVector<FormEmitter::Condition>
FormEmitter::parseConditions(StringRef text) const {
  SmallVector<Condition> conditions;
  for (StringRef word : getWords(text)) {
    auto [name, list] = word.split('=');
    bool isNegated = name.consume_front("!") || name.consume_back("!");
    SmallVector<StringRef> listed = getWords(list, "|");
    for (StringRef spelling : listed)
      if (!modifiers.count(spelling))
        PrintFatalError(op, "unknown modifier '" + spelling + "'");

    size_t index = findSlot(name);
    SmallVector<StringRef> values = slots[index].choices;
    if (slots[index].isOptional)
      values.push_back("");
    erase_if(values, [&](StringRef value) {
      return isNegated ==
             (listed.empty() ? !value.empty() : is_contained(listed, value));
    });
    conditions.emplace_back(index, values);
  }
  return conditions;
}

std::string FormEmitter::emitModifiers(ArrayRef<StringRef> spellings) {
  return pool.getArray("Modifier", map_to_vector(spellings, getEnumerator));
}

std::string FormEmitter::emitConditions(ArrayRef<Condition> conditions) {
  return pool.getArray(
      "Condition", map_to_vector(conditions, [&](const Condition &condition) {
        return formatv("{{{0}, {1}}", condition.first,
                       emitModifiers(condition.second))
            .str();
      }));
}

std::string FormEmitter::emitExpression(StringRef type, StringRef text) {
  if (text.empty())
    return "nullptr";
  if (modifiers.count(text))
    return pool.getFunction(type, getEnumerator(text));
  std::string code;
  while (text.contains('$')) {
    auto [before, after] = text.split('$');
    StringRef name = after.take_while(isAlnum);
    code += formatv("{0}choices[{1}]", before, findSlot(name));
    text = after.drop_front(name.size());
  }
  return pool.getFunction(type, code + text.str());
}

std::string FormEmitter::emitOperand(const Record *operand, StringRef name) {
  auto values = map_to_vector(operand->getValueAsListOfInts("values"), itostr);
  // The pool numbers its entries as they come, so keep these in order.
  std::string type =
      emitExpression("Modifier", operand->getValueAsString("type"));
  std::string lanes =
      emitExpression("unsigned", operand->getValueAsString("laneCount"));
  std::string presence =
      emitConditions(parseConditions(operand->getValueAsString("presence")));
  return formatv(
      "{{\"{0}\", OperandSpec::Kind::{1}, OperandSpec::Join::{2}, "
      "{3}, {4}, {5}, {6}, {7}, {8}, {9}, {10}, {11}, \"{12}\"}",
      name, operand->getValueAsString("kind"),
      operand->getValueAsString("join"), type, lanes, presence,
      operand->getValueAsBit("mayBeWider"), operand->getValueAsBit("maySink"),
      operand->getValueAsBit("mayHaveOffset"), operand->getValueAsBit("isRead"),
      operand->getValueAsBit("isWritten"), pool.getArray("int64_t", values),
      operand->getValueAsString("text"));
}

std::string FormEmitter::emit() {
  SmallVector<std::string> slotCode, operands, rules, requirements;
  for (const Slot &slot : slots)
    slotCode.push_back(formatv("{{\"{0}\", {1}, {2}}", slot.name,
                               emitModifiers(slot.choices), slot.isOptional));

  const DagInit *specs = form->getValueAsDag("operandSpecs");
  for (unsigned i = 0; i < specs->getNumArgs(); ++i)
    operands.push_back(emitOperand(cast<DefInit>(specs->getArg(i))->getDef(),
                                   specs->getArgNameStr(i)));

  for (const Record *constraint : constraints) {
    bool isRule = constraint->isSubClassOf("Needs");
    SmallVector<Condition> premises = parseConditions(
        constraint->getValueAsString(isRule ? "when" : "condition"));
    // A shared constraint may speak of modifiers that this form lacks.
    if (any_of(premises, [](const Condition &c) { return c.second.empty(); }))
      continue;
    std::string premiseCode = emitConditions(premises);
    StringRef anyOf = constraint->getValueAsString("anyOf");
    if (isRule)
      rules.push_back(formatv("{{{0}, {1}}", premiseCode,
                              emitConditions(parseConditions(anyOf))));
    else
      requirements.push_back(formatv("{{{0}, \"{1}\", {2}}", premiseCode, anyOf,
                                     constraint->getValueAsInt("version")));
  }

  // These speak of all forms of the op, so of slots that this one may lack.
  SmallVector<Condition> orderedWhen;
  for (StringRef word :
       getWords(op->getValueAsDef("effects")->getValueAsString("orderedWhen")))
    if (any_of(slots, [&](const Slot &slot) {
          return slot.name == word.split('=').first;
        }))
      append_range(orderedWhen, parseConditions(word));
  std::string fields[] = {
      pool.getArray("Slot", slotCode), pool.getArray("OperandSpec", operands),
      pool.getArray("Rule", rules), pool.getArray("Requirement", requirements),
      emitConditions(orderedWhen)};
  return formatv("{{{0}, \"{1}\", {2}}", join(ArrayRef(fields), ", "),
                 form->getValueAsString("importNames"),
                 form->getValueAsBit("importPreserves"));
}

static void emitForms(const RecordKeeper &records, raw_ostream &os) {
  emitSourceFileHeader("PTX instructions, sorted by mnemonic", os, records);
  std::vector<const Record *> ops = records.getAllDerivedDefinitions("PTX_Op");
  sort(ops, [](const Record *lhs, const Record *rhs) {
    return lhs->getValueAsString("opName") < rhs->getValueAsString("opName");
  });

  std::set<StringRef> modifiers = getAllModifiers(records);
  ConstantPool pool(os);
  std::string entries;
  for (const Record *op : ops) {
    if (op->getValueAsString("meaning").empty() ||
        op->getValueAsString("section").empty())
      PrintFatalError(op, "needs a 'meaning', and its 'section' of the ISA");
    SmallVector<std::string> forms;
    for (const Record *form : op->getValueAsListOfDefs("forms"))
      forms.push_back(FormEmitter(pool, modifiers, op, form).emit());
    const Record *effects = op->getValueAsDef("effects");
    entries += formatv(
        "  {{\"{0}\", \"{1}\", R\"({2})\", Effects::{3}, {4}, {5}, "
        "R\"({6})\"},\n",
        op->getValueAsString("opName"), op->getValueAsString("opcode"),
        op->getValueAsString("summary"), effects->getValueAsString("kind"),
        effects->getValueAsBit("convergent"), pool.getArray("Form", forms),
        getDescription(op));
  }
  os << "static constexpr Instruction kInstructions[] = {\n"
     << entries << "};\n";
}

static const TableGen::Emitter::Opt
    modifierTable("gen-ptx-modifiers", emitModifiers,
                  "Generate the list of PTX modifiers");
static const TableGen::Emitter::Opt
    formTable("gen-ptx-forms", emitForms, "Generate the tables of PTX forms");
