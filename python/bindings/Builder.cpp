//===- Builder.cpp - A module under construction --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//
//
// This knows no op. `tirx_mlir.builder` says what to make.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Builders.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Diagnostics.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <unordered_map>

using namespace tirx::python;

namespace {
using Block = View<MlirBlock>;
using Frame = std::tuple<std::string, unsigned, unsigned>;
using Place = std::pair<std::string, std::vector<Frame>>;

class Builder {
public:
  Builder()
      : context(std::make_shared<Context>(createContext())),
        module(mlirModuleCreateEmpty(mlirLocationUnknownGet(*context))),
        diagnostics(*context, "<builder>") {
    for (const char *name : {"math", "tirx_ptx", "tirx_tile"})
      mlirContextGetOrLoadDialect(*context, toRef(name));
  }

  MlirBlock getBody() const { return mlirModuleGetBody(module); }
  Operation create(const Block &block, const std::string &name,
                   const std::vector<Value> &operands,
                   const std::vector<std::string> &resultTypes,
                   const nb::dict &attributes, unsigned numRegions,
                   const Place &place);
  Block addBlock(const Operation &op, intptr_t region,
                 const std::vector<std::pair<std::string, Place>> &arguments);
  Value addArgument(const Block &block, const std::string &type,
                    const Place &place) {
    MlirLocation loc = getLocation(place);
    return block.sibling(
        mlirBlockAddArgument(block.handle, getType(type, loc), loc));
  }
  Value convert(const Block &block, const Value &value, const std::string &from,
                const std::string &to, const Place &place);
  void setType(const Value &value, const std::string &type) {
    mlirValueSetType(value.handle,
                     getType(type, mlirValueGetLocation(value.handle)));
  }
  nb::list getPTXForms(const std::string &op, const std::string &modifiers,
                       const Place &place);
  void fail(const std::string &message, const Place &place) {
    fail(message, getLocation(place));
  }
  void erase(const Operation &op);
  Module finish();

private:
  void requireVisible(const Value &value, const Block &block, MlirLocation loc);
  void fail(const std::string &message, MlirLocation loc) {
    mlirEmitError(loc, message.c_str());
    diagnostics.report(false);
  }
  MlirLocation getLocation(const Place &place) const;
  MlirType getType(const std::string &text, MlirLocation loc);
  MlirAttribute getAttribute(nb::handle value, MlirLocation loc,
                             unsigned depth);
  std::vector<MlirNamedAttribute>
  getAttributes(const nb::dict &entries, MlirLocation loc, unsigned depth = 0);

  std::shared_ptr<Context> context;
  decltype(Module::module) module;
  Diagnostics diagnostics;
  std::unordered_map<std::string, MlirType> types;
  /// Python may still have views of these.
  std::vector<Owned<MlirOperation, mlirOperationDestroy>> erased;
};
} // namespace

/// Whether `inner` is `outer`, or lies within one of its ops.
static bool isWithin(MlirBlock inner, MlirBlock outer) {
  while (!mlirBlockIsNull(inner) && !mlirBlockEqual(inner, outer)) {
    MlirOperation parent = mlirBlockGetParentOperation(inner);
    inner = mlirOperationIsNull(parent) ? MlirBlock{}
                                        : mlirOperationGetBlock(parent);
  }
  return !mlirBlockIsNull(inner);
}

static bool isVisible(const Value &value, const Block &block) {
  return isWithin(block.handle, mlirValueIsAOpResult(value.handle)
                                    ? mlirOperationGetBlock(
                                          mlirOpResultGetOwner(value.handle))
                                    : mlirBlockArgumentGetOwner(value.handle));
}

static std::vector<MlirOpOperand> getUsesWithin(const Value &value,
                                                const Block &block) {
  std::vector<MlirOpOperand> uses;
  for (MlirOpOperand use = mlirValueGetFirstUse(value.handle);
       !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use))
    if (isWithin(mlirOperationGetBlock(mlirOpOperandGetOwner(use)),
                 block.handle))
      uses.push_back(use);
  return uses;
}

void Builder::requireVisible(const Value &value, const Block &block,
                             MlirLocation loc) {
  if (!value.owner.is(block.owner))
    fail("this value belongs to another module", loc);
  if (!isVisible(value, block))
    fail("this uses a value that exists only inside another branch, loop, "
         "kernel or function; to bring one out of a branch or a loop, give its "
         "variable a kernel value beforehand, such as float32(0)",
         loc);
}

void Builder::erase(const Operation &op) {
  mlirOperationSetOperands(op.handle, 0, nullptr);
  mlirOperationRemoveFromParent(op.handle);
  erased.emplace_back(op.handle);
}

MlirLocation Builder::getLocation(const Place &place) const {
  auto &[name, frames] = place;
  MlirLocation loc = mlirLocationUnknownGet(*context);
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    auto &[file, line, column] = *frame;
    MlirLocation own =
        mlirLocationFileLineColGet(*context, toRef(file), line, column);
    loc = frame == frames.rbegin() ? own : mlirLocationCallSiteGet(own, loc);
  }
  return name.empty() ? loc : mlirLocationNameGet(*context, toRef(name), loc);
}

MlirType Builder::getType(const std::string &text, MlirLocation loc) {
  MlirType &type = types[text];
  if (!mlirTypeIsNull(type))
    return type;
  // The parser's own location would be in a text that the author never saw.
  std::string problem;
  MlirDiagnosticHandlerID handler = mlirContextAttachDiagnosticHandler(
      *context,
      [](MlirDiagnostic diagnostic, void *message) {
        mlirDiagnosticPrint(diagnostic, append, message);
        return mlirLogicalResultSuccess();
      },
      &problem, nullptr);
  type = mlirTypeParseGet(*context, toRef(text));
  mlirContextDetachDiagnosticHandler(*context, handler);
  if (mlirTypeIsNull(type))
    fail("invalid type " + text + ": " + problem, loc);
  return type;
}

MlirAttribute Builder::getAttribute(nb::handle value, MlirLocation loc,
                                    unsigned depth) {
  constexpr unsigned maxDepth = 32;
  if (depth > maxDepth)
    fail("an attribute nests deeper than the limit of 32", loc);
  if (value.is_none())
    return mlirUnitAttrGet(*context);
  if (nb::isinstance<nb::bool_>(value))
    return mlirBoolAttrGet(*context, nb::cast<bool>(value));
  if (int64_t number = 0;
      nb::isinstance<nb::int_>(value) && nb::try_cast(value, number))
    return mlirIntegerAttrGet(mlirIntegerTypeGet(*context, 64), number);
  if (nb::isinstance<nb::float_>(value))
    return mlirFloatAttrDoubleGet(*context, mlirF64TypeGet(*context),
                                  nb::cast<double>(value));
  if (nb::isinstance<nb::str>(value))
    return mlirStringAttrGet(*context, toRef(nb::cast<std::string>(value)));
  if (nb::isinstance<nb::list>(value)) {
    std::vector<MlirAttribute> elements;
    for (nb::handle element : value)
      elements.push_back(getAttribute(element, loc, depth + 1));
    return mlirArrayAttrGet(*context, static_cast<intptr_t>(elements.size()),
                            elements.data());
  }
  if (nb::isinstance<nb::dict>(value)) {
    std::vector<MlirNamedAttribute> entries =
        getAttributes(nb::borrow<nb::dict>(value), loc, depth + 1);
    return mlirDictionaryAttrGet(
        *context, static_cast<intptr_t>(entries.size()), entries.data());
  }

  MlirAttribute attribute{};
  if (std::pair<double, std::string> real;
      depth == 0 && nb::try_cast(value, real))
    attribute =
        mlirFloatAttrDoubleGet(*context, getType(real.second, loc), real.first);
  else if (depth == 0 && nb::isinstance<nb::bytes>(value))
    attribute =
        mlirAttributeParseGet(*context, toRef(nb::borrow<nb::bytes>(value)));
  if (mlirAttributeIsNull(attribute))
    fail(std::string(nb::repr(value).c_str()) +
             " is not a 64-bit number, string, list or dictionary",
         loc);
  return attribute;
}

std::vector<MlirNamedAttribute> Builder::getAttributes(const nb::dict &entries,
                                                       MlirLocation loc,
                                                       unsigned depth) {
  std::vector<MlirNamedAttribute> attributes;
  for (auto [key, value] : entries) {
    std::string name;
    if (!nb::try_cast(key, name) || name.empty())
      fail("a key must be a string that is not empty", loc);
    attributes.push_back({mlirIdentifierGet(*context, toRef(name)),
                          getAttribute(value, loc, depth)});
  }
  return attributes;
}

Operation Builder::create(const Block &block, const std::string &name,
                          const std::vector<Value> &operands,
                          const std::vector<std::string> &resultTypes,
                          const nb::dict &attributes, unsigned numRegions,
                          const Place &place) {
  MlirLocation loc = getLocation(place);
  std::vector<MlirNamedAttribute> named = getAttributes(attributes, loc);
  std::vector<MlirType> results;
  results.reserve(resultTypes.size());
  for (const std::string &text : resultTypes)
    results.push_back(getType(text, loc));
  for (const Value &operand : operands)
    requireVisible(operand, block, loc);

  MlirOperationState state = mlirOperationStateGet(toRef(name), loc);
  for (const Value &operand : operands)
    mlirOperationStateAddOperands(&state, 1, &operand.handle);
  mlirOperationStateAddResults(&state, static_cast<intptr_t>(results.size()),
                               results.data());
  mlirOperationStateAddAttributes(&state, static_cast<intptr_t>(named.size()),
                                  named.data());
  for (unsigned count = 0; count < numRegions; ++count) {
    MlirRegion region = mlirRegionCreate();
    mlirOperationStateAddOwnedRegions(&state, 1, &region);
  }
  MlirOperation op = mlirOperationCreate(&state);
  mlirBlockAppendOwnedOperation(block.handle, op);
  // An op with regions is checked when they are filled, with the module.
  if (numRegions == 0 && !mlirOperationVerify(op)) {
    mlirOperationDestroy(op);
    diagnostics.report(false);
  }
  return block.sibling(op);
}

Block Builder::addBlock(
    const Operation &op, intptr_t region,
    const std::vector<std::pair<std::string, Place>> &arguments) {
  MlirBlock block = mlirBlockCreate(0, nullptr, nullptr);
  mlirRegionAppendOwnedBlock(mlirOperationGetRegion(op.handle, region), block);
  for (const auto &[type, place] : arguments)
    addArgument(op.sibling(block), type, place);
  return op.sibling(block);
}

Value Builder::convert(const Block &block, const Value &value,
                       const std::string &from, const std::string &to,
                       const Place &place) {
  MlirLocation loc = getLocation(place);
  requireVisible(value, block, loc);
  MlirValue result = tirxBuildConversion(block.handle, loc, value.handle,
                                         getType(from, loc), getType(to, loc));
  diagnostics.report(!mlirValueIsNull(result));
  return block.sibling(result);
}

nb::list Builder::getPTXForms(const std::string &op,
                              const std::string &modifiers,
                              const Place &place) {
  using Operand = std::tuple<std::string, std::string, unsigned, std::string>;
  std::vector<std::vector<Operand>> forms;
  auto addForm = [](intptr_t count, const TirxPTXOperand *operands, void *all) {
    auto &form = static_cast<decltype(forms) *>(all)->emplace_back();
    auto copy = [](MlirStringRef s) { return std::string(s.data, s.length); };
    for (const TirxPTXOperand *x = operands; x != operands + count; ++x)
      form.emplace_back(copy(x->kind), copy(x->name), x->numRegisters,
                        copy(x->dtype));
  };
  diagnostics.report(mlirLogicalResultIsSuccess(tirxPTXForEachForm(
      getLocation(place), toRef(op), toRef(modifiers), addForm, &forms)));
  return nb::borrow<nb::list>(nb::cast(forms));
}

Module Builder::finish() {
  bool isValid = false;
  withEnoughStack(
      [&] { isValid = mlirOperationVerify(mlirModuleGetOperation(module)); });
  diagnostics.report(isValid);
  return {context, clone(module)};
}

static void move(MlirOperation op, MlirBlock block) {
  mlirOperationRemoveFromParent(op);
  mlirBlockAppendOwnedOperation(block, op);
}

static std::vector<Operation> listFrom(const Operation &first) {
  std::vector<Operation> ops;
  for (MlirOperation op = first.handle; !mlirOperationIsNull(op);
       op = mlirOperationGetNextInBlock(op))
    ops.push_back(first.sibling(op));
  return ops;
}

static void addOperands(const Operation &op, const std::vector<Value> &added) {
  std::vector<MlirValue> all;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op.handle); ++i)
    all.push_back(mlirOperationGetOperand(op.handle, i));
  for (const Value &value : added)
    all.push_back(value.handle);
  mlirOperationSetOperands(op.handle, static_cast<intptr_t>(all.size()),
                           all.data());
}

static void takeRegions(const Operation &to, const Operation &from) {
  for (intptr_t i = 0; i < mlirOperationGetNumRegions(from.handle); ++i)
    mlirRegionTakeBody(mlirOperationGetRegion(to.handle, i),
                       mlirOperationGetRegion(from.handle, i));
}

static void replaceUses(const Value &old, const Value &with,
                        const Block &within) {
  for (MlirOpOperand use : getUsesWithin(old, within))
    mlirOperationSetOperand(mlirOpOperandGetOwner(use),
                            mlirOpOperandGetOperandNumber(use), with.handle);
}

void tirx::python::bindBuilder(nb::module_ &module) {
  nb::class_<Block>(module, "Block")
      .def_prop_ro("arguments",
                   [](const Block &self) {
                     return self.list(mlirBlockGetNumArguments(self.handle),
                                      mlirBlockGetArgument);
                   })
      .def_prop_ro("operations", [](const Block &self) {
        return listFrom(self.sibling(mlirBlockGetFirstOperation(self.handle)));
      });
  nb::class_<Builder>(module, "Builder")
      .def(nb::init<>())
      .def_prop_ro("body",
                   [](nb::pointer_and_handle<Builder> self) {
                     return Block{nb::borrow(self.h), self.p->getBody()};
                   })
      .def("create", &Builder::create)
      .def("add_block", &Builder::addBlock)
      .def("convert", &Builder::convert)
      .def("set_type", &Builder::setType)
      .def("move", [](Builder &, const Operation &op,
                      const Block &block) { move(op.handle, block.handle); })
      .def("move_earlier_ops",
           [](Builder &, const Operation &op, const Block &block) {
             MlirBlock from = mlirOperationGetBlock(op.handle);
             while (!mlirOperationEqual(mlirBlockGetFirstOperation(from),
                                        op.handle))
               move(mlirBlockGetFirstOperation(from), block.handle);
           })
      .def("erase_if_unused",
           [](Builder &self, const Value &value) {
             if (mlirOpOperandIsNull(mlirValueGetFirstUse(value.handle)))
               self.erase(value.sibling(mlirOpResultGetOwner(value.handle)));
           })
      .def("erase", &Builder::erase)
      .def("add_argument", &Builder::addArgument)
      .def_static("add_operands", addOperands)
      .def_static("take_regions", takeRegions)
      .def_static("replace_uses", replaceUses)
      .def_static("is_visible", isVisible)
      .def_static("is_used",
                  [](const Value &value, const Block &within) {
                    return !getUsesWithin(value, within).empty();
                  })
      .def_static("block_of",
                  [](const Operation &op) {
                    return op.sibling(mlirOperationGetBlock(op.handle));
                  })
      .def_static("ops_from", listFrom)
      .def_static("move_before",
                  [](const Operation &op, const Operation &anchor) {
                    mlirOperationMoveBefore(op.handle, anchor.handle);
                  })
      .def("ptx_forms", &Builder::getPTXForms)
      .def("fail", nb::overload_cast<const std::string &, const Place &>(
                       &Builder::fail))
      .def("finish", &Builder::finish);
}
