//===- Core.cpp - The module tirx_mlir._core ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Dialects.h"

using namespace tirx::python;

nb::str tirx::python::toStr(MlirStringRef text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(
      text.data, static_cast<Py_ssize_t>(text.length), "replace"));
}

Context tirx::python::createContext() {
  Owned<MlirDialectRegistry, mlirDialectRegistryDestroy> registry(
      mlirDialectRegistryCreate());
  tirxRegisterCompilerDialects(registry);
  return Context(
      mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/false));
}

Diagnostics::Diagnostics(MlirContext context, std::string_view input)
    : printer(tirxDiagnosticPrinterCreate(
          context, toRef(input),
          [](MlirDiagnosticSeverity severity, MlirStringRef text,
             void *opaque) {
            auto *self = static_cast<Diagnostics *>(opaque);
            if (severity == MlirDiagnosticError)
              append(text, &self->errors);
            else if (severity == MlirDiagnosticWarning)
              self->warnings.emplace_back(text.data, text.length - 1);
            else
              append(text, &self->remarks);
          },
          this)) {}

void Diagnostics::report(bool succeeded) {
  for (const std::string &warning : std::exchange(warnings, {}))
    nb::module_::import_("tirx_mlir._warnings")
        .attr("warn")(toStr(toRef(warning)));
  if (!succeeded)
    throw Error(
        toStr(toRef(std::string_view(errors).substr(0, errors.size() - 1)))
            .c_str());
}

static int runMain(int (*main)(int, char **),
                   const std::vector<nb::bytes> &arguments) {
  std::vector<char *> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const nb::bytes &argument : arguments)
    pointers.push_back(const_cast<char *>(argument.c_str()));
  pointers.push_back(nullptr);
  return main(static_cast<int>(arguments.size()), pointers.data());
}

NB_MODULE(_core, module) {
  // Other libraries keep our objects alive until the process ends.
  nb::set_leak_warnings(false);
  nb::exception<Error> error(module, "Error");
  error.attr("__module__") = "tirx_mlir";
  error.attr("__doc__") = "Any failure to read, compile or run a kernel.";
  // This module has a copy of LLVM to itself.
  tirxRecoverFromFatalErrors();
  bindIR(module);
  bindBuilder(module);
  bindCompiler(module);
  bindKeywords(module);
  bindLayouts(module);
  bindRuntime(module);
  bindSimulator(module);
  module.def("compile_main", [](const std::vector<nb::bytes> &arguments) {
    return runMain(tirxCompileMain, arguments);
  });
  module.def("opt_main", [](const std::vector<nb::bytes> &arguments) {
    return runMain(tirxOptMain, arguments);
  });
}
