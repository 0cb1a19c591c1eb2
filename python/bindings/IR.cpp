//===- IR.cpp - Modules, and views of what is in them ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Dialects.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Pass.h"

#include <nanobind/stl/filesystem.h>

using namespace tirx::python;
using namespace nb::literals;

namespace {

using Type = View<MlirType>;
using Attribute = View<MlirAttribute>;
using Location = View<MlirLocation>;
} // namespace

template <typename Handle, void (*Print)(Handle, MlirStringCallback, void *)>
static nb::str print(const View<Handle> &view) {
  std::string text;
  Print(view.handle, append, &text);
  return toStr(toRef(text));
}

static nb::str printModule(const Module &self, bool withLocations,
                           bool isGeneric = false) {
  Owned<MlirOpPrintingFlags, mlirOpPrintingFlagsDestroy> flags(
      mlirOpPrintingFlagsCreate());
  mlirOpPrintingFlagsEnableDebugInfo(flags, withLocations,
                                     /*prettyForm=*/false);
  if (isGeneric)
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
  else
    mlirOpPrintingFlagsPrintNameLocAsPrefix(flags);
  std::string text;
  withEnoughStack([&] {
    mlirOperationPrintWithFlags(mlirModuleGetOperation(self.module), flags,
                                append, &text);
  });
  return toStr(toRef(text));
}

/// The generic form has all of the structure, and nothing else.
static nb::str printStructure(const Module &self) {
  return printModule(self, /*withLocations=*/false, /*isGeneric=*/true);
}

static nb::bytes toBytecode(const Module &self) {
  std::string bytes;
  Diagnostics diagnostics(*self.context, "<module>");
  diagnostics.report(mlirLogicalResultIsSuccess(
      tirxModuleWriteBytecode(self.module, append, &bytes)));
  return nb::bytes(bytes.data(), bytes.size());
}

static nb::str printScript(const Module &self) {
  std::string text;
  Diagnostics diagnostics(*self.context, "<module>");
  diagnostics.report(mlirLogicalResultIsSuccess(
      tirxModulePrintScript(self.module, append, &text)));
  return toStr(toRef(text));
}

template <typename Read>
static Module readModule(std::string_view name, Read read) {
  auto context = std::make_shared<Context>(createContext());
  Diagnostics diagnostics(*context, name);
  MlirModule module = (nb::gil_scoped_release(), read(*context));
  Module result{context, decltype(Module::module)(module)};
  diagnostics.report(!mlirModuleIsNull(module));
  return result;
}

decltype(Module::module) tirx::python::clone(MlirModule module) {
  MlirOperation copy;
  withEnoughStack(
      [&] { copy = mlirOperationClone(mlirModuleGetOperation(module)); });
  return decltype(Module::module)(mlirModuleFromOperation(copy));
}

static Module runPasses(const Module &self, const std::string &pipeline) {
  tirxRegisterAllPasses();
  Owned<MlirPassManager, mlirPassManagerDestroy> passes(
      mlirPassManagerCreateOnOperation(*self.context, toRef("builtin.module")));
  if (std::string problem;
      mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(passes), toRef(pipeline), append,
          &problem)))
    throw Error("invalid pass pipeline '" + pipeline + "'\n" + problem);
  Module result{self.context, clone(self.module)};
  Diagnostics diagnostics(*self.context, "<module>");
  MlirLogicalResult outcome;
  withEnoughStack([&] {
    outcome =
        mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(result.module));
  });
  diagnostics.report(mlirLogicalResultIsSuccess(outcome));
  return result;
}

static void save(const Module &self, const std::filesystem::path &path) {
  nb::bytes bytes =
      path.extension() == ".mlirbc"
          ? toBytecode(self)
          : nb::bytes(printModule(self, /*withLocations=*/true).c_str());
  Diagnostics diagnostics(*self.context, path.native());
  diagnostics.report(mlirLogicalResultIsSuccess(
      tirxWriteFile(*self.context, toRef(path.native()), toRef(bytes))));
}

static std::vector<Operation> walk(const Operation &root) {
  std::vector<MlirOperation> handles;
  auto collect = [](MlirOperation op, void *found) {
    static_cast<std::vector<MlirOperation> *>(found)->push_back(op);
    return MlirWalkResultAdvance;
  };
  withEnoughStack([&] {
    mlirOperationWalk(root.handle, collect, &handles, MlirWalkPreOrder);
  });
  std::vector<Operation> ops;
  ops.reserve(handles.size());
  for (MlirOperation op : handles)
    ops.push_back(root.sibling(op));
  return ops;
}

/// A number, string, list or dictionary where the attribute is one.
static nb::object toPython(const Attribute &view) {
  MlirAttribute attribute = view.handle;
  if (mlirAttributeIsAUnit(attribute) || mlirAttributeIsABool(attribute))
    return nb::bool_(mlirAttributeIsAUnit(attribute) ||
                     mlirBoolAttrGetValue(attribute));
  if (mlirAttributeIsAInteger(attribute)) {
    nb::object digits =
        print<MlirAttribute, mlirAttributePrint>(view).attr("split")()[0];
    return nb::int_(nb::handle(digits));
  }
  if (mlirAttributeIsAFloat(attribute))
    return nb::float_(mlirFloatAttrGetValueDouble(attribute));
  if (mlirAttributeIsAString(attribute))
    return toStr(mlirStringAttrGetValue(attribute));
  if (mlirAttributeIsAType(attribute))
    return nb::cast(view.sibling(mlirTypeAttrGetValue(attribute)));
  if (tirxAttributeIsAPTXModifiers(attribute))
    return print<MlirAttribute, tirxPTXModifiersAttrPrint>(view);
  if (mlirAttributeIsAArray(attribute)) {
    nb::list elements;
    for (const Attribute &element : view.list(
             mlirArrayAttrGetNumElements(attribute), mlirArrayAttrGetElement))
      elements.append(toPython(element));
    return elements;
  }
  if (!mlirAttributeIsADictionary(attribute))
    return nb::cast(view);
  nb::dict entries;
  for (const auto &entry :
       view.list(mlirDictionaryAttrGetNumElements(attribute),
                 mlirDictionaryAttrGetElement))
    entries[toStr(mlirIdentifierStr(entry.handle.name))] =
        toPython(view.sibling(entry.handle.attribute));
  return entries;
}

/// The innermost file location.
static std::optional<MlirLocation> findPlace(MlirLocation loc) {
  if (mlirLocationIsAName(loc))
    return findPlace(mlirLocationNameGetChildLoc(loc));
  if (mlirLocationIsACallSite(loc))
    return findPlace(mlirLocationCallSiteGetCallee(loc));
  if (mlirLocationIsAFused(loc)) {
    std::vector<MlirLocation> parts(mlirLocationFusedGetNumLocations(loc));
    mlirLocationFusedGetLocations(loc, parts.data());
    for (MlirLocation part : parts)
      if (std::optional<MlirLocation> place = findPlace(part))
        return place;
  }
  return mlirLocationIsAFileLineColRange(loc) ? std::optional(loc)
                                              : std::nullopt;
}

template <typename Get>
static auto ofPlace(Get get) {
  return [=](const Location &self) -> nb::object {
    std::optional<MlirLocation> place = findPlace(self.handle);
    return place ? nb::cast(get(*place)) : nb::none();
  };
}

template <typename Handle, void (*Print)(Handle, MlirStringCallback, void *)>
static nb::class_<View<Handle>> bindView(nb::module_ &module,
                                         const char *name) {
  return nb::class_<View<Handle>>(module, name)
      .def("__repr__", print<Handle, Print>)
      .def(
          "__eq__",
          [](const View<Handle> &self, const View<Handle> &other) {
            return self.handle.ptr == other.handle.ptr;
          },
          nb::is_operator())
      .def("__hash__", [](const View<Handle> &self) {
        return reinterpret_cast<intptr_t>(self.handle.ptr);
      });
}

static void bindType(nb::module_ &module) {
  bindView<MlirType, mlirTypePrint>(module, "Type")
      .def_prop_ro(
          "shape",
          [](const Type &self) -> nb::object {
            if (!tirxTypeIsATensor(self.handle))
              return nb::none();
            nb::list sizes;
            for (intptr_t i = 0; i < tirxTensorTypeGetRank(self.handle); ++i) {
              int64_t size = tirxTensorTypeGetShape(self.handle)[i];
              sizes.append(mlirShapedTypeIsDynamicSize(size) ? nb::none()
                                                             : nb::cast(size));
            }
            return nb::tuple(sizes);
          })
      .def_prop_ro(
          "element_type",
          [](const Type &self) -> std::optional<Type> {
            if (tirxTypeIsATensor(self.handle))
              return self.sibling(tirxTensorTypeGetElementType(self.handle));
            return tirxTypeIsAPointer(self.handle)
                       ? std::optional(self.sibling(
                             tirxPointerTypeGetElementType(self.handle)))
                       : std::nullopt;
          })
      .def_prop_ro("scope", [](const Type &self) -> nb::object {
        if (tirxTypeIsATensor(self.handle))
          return toStr(tirxTensorTypeGetScope(self.handle));
        return tirxTypeIsAPointer(self.handle)
                   ? nb::object(toStr(tirxPointerTypeGetScope(self.handle)))
                   : nb::none();
      });
}

static void bindOperation(nb::module_ &module) {
  bindView<MlirOperation, mlirOperationPrint>(module, "Operation")
      .def_prop_ro("name",
                   [](const Operation &self) {
                     return toStr(
                         mlirIdentifierStr(mlirOperationGetName(self.handle)));
                   })
      .def_prop_ro("location",
                   [](const Operation &self) {
                     return self.sibling(mlirOperationGetLocation(self.handle));
                   })
      .def_prop_ro("operands",
                   [](const Operation &self) {
                     return self.list(mlirOperationGetNumOperands(self.handle),
                                      mlirOperationGetOperand);
                   })
      .def_prop_ro("results",
                   [](const Operation &self) {
                     return self.list(mlirOperationGetNumResults(self.handle),
                                      mlirOperationGetResult);
                   })
      .def_prop_ro(
          "arguments",
          [](const Operation &self) {
            MlirBlock entry = mlirOperationGetNumRegions(self.handle)
                                  ? mlirRegionGetFirstBlock(
                                        mlirOperationGetRegion(self.handle, 0))
                                  : MlirBlock{};
            return self.sibling(entry).list(
                mlirBlockIsNull(entry) ? 0 : mlirBlockGetNumArguments(entry),
                mlirBlockGetArgument);
          })
      .def_prop_ro("parent",
                   [](const Operation &self) {
                     MlirOperation parent =
                         mlirOperationGetParentOperation(self.handle);
                     return mlirOperationIsNull(parent)
                                ? std::nullopt
                                : std::optional(self.sibling(parent));
                   })
      .def_prop_ro("attributes",
                   [](const Operation &self) {
                     nb::dict attributes;
                     for (const auto &entry :
                          self.list(mlirOperationGetNumAttributes(self.handle),
                                    mlirOperationGetAttribute))
                       attributes[toStr(mlirIdentifierStr(entry.handle.name))] =
                           toPython(self.sibling(entry.handle.attribute));
                     return attributes;
                   })
      .def("walk", walk);
}

void tirx::python::bindIR(nb::module_ &module) {
  bindType(module);
  bindView<MlirAttribute, mlirAttributePrint>(module, "Attribute");
  bindView<MlirLocation, mlirLocationPrint>(module, "Location")
      .def_prop_ro("file", ofPlace([](MlirLocation place) {
                     return toStr(mlirIdentifierStr(
                         mlirLocationFileLineColRangeGetFilename(place)));
                   }))
      .def_prop_ro("line", ofPlace(mlirLocationFileLineColRangeGetStartLine))
      .def_prop_ro("column",
                   ofPlace(mlirLocationFileLineColRangeGetStartColumn));
  bindView<MlirValue, mlirValuePrint>(module, "Value")
      .def_prop_ro("type",
                   [](const Value &self) {
                     return self.sibling(mlirValueGetType(self.handle));
                   })
      .def_prop_ro("location",
                   [](const Value &self) {
                     return self.sibling(mlirValueGetLocation(self.handle));
                   })
      .def_prop_ro("owner", [](const Value &self) {
        return self.sibling(mlirValueIsAOpResult(self.handle)
                                ? mlirOpResultGetOwner(self.handle)
                                : mlirBlockGetParentOperation(
                                      mlirBlockArgumentGetOwner(self.handle)));
      });
  bindOperation(module);

  auto getOperation = [](nb::pointer_and_handle<Module> self) {
    return Operation{nb::borrow(self.h),
                     mlirModuleGetOperation(self.p->module)};
  };
  nb::class_<Module>(module, "Module")
      .def("__str__",
           [](const Module &self) {
             return printModule(self, /*withLocations=*/false);
           })
      .def(
          "text",
          [](const Module &self, bool locations) {
            return printModule(self, locations);
          },
          nb::kw_only(), "locations"_a = true)
      .def("bytecode", toBytecode)
      .def("script", printScript)
      .def("save", save, "path"_a)
      .def("run", runPasses, "pipeline"_a)
      .def_prop_ro("operation", getOperation)
      .def("walk",
           [=](nb::pointer_and_handle<Module> self) {
             return walk(getOperation(self));
           })
      .def(
          "__eq__",
          [](const Module &self, const Module &other) {
            return printStructure(self).equal(printStructure(other));
          },
          nb::is_operator())
      .def("__hash__",
           [](const Module &self) { return nb::hash(printStructure(self)); });

  module.def("parse", [](const nb::bytes &input, const std::string &name) {
    return readModule(name, [text = toRef(input), &name](MlirContext context) {
      return tirxModuleParse(context, text, toRef(name));
    });
  });
  module.def("load", [](const std::filesystem::path &path) {
    return readModule(path.native(), [&](MlirContext context) {
      return tirxModuleLoad(context, toRef(path.native()));
    });
  });
}
