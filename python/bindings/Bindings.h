//===- Bindings.h - What the parts of the Python module share -------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_PYTHON_BINDINGS_BINDINGS_H
#define TIRX_PYTHON_BINDINGS_BINDINGS_H

#include "TIRx-c/Compiler.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <stdexcept>

namespace tirx::python {
namespace nb = nanobind;

/// `tirx_mlir.Error`.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline MlirStringRef toRef(std::string_view text) {
  return mlirStringRefCreate(text.data(), text.size());
}
inline MlirStringRef toRef(const nb::bytes &bytes) {
  return mlirStringRefCreate(bytes.c_str(), bytes.size());
}

/// Names and paths need not be UTF-8.
nb::str toStr(MlirStringRef text);

/// An MlirStringCallback whose user data is a std::string.
inline void append(MlirStringRef part, void *text) {
  static_cast<std::string *>(text)->append(part.data, part.length);
}

/// Runs a call of MLIR's that recurses over a module. It may run on another
/// thread, so must neither throw nor touch Python.
template <typename Work>
void withEnoughStack(Work work) {
  tirxRunWithEnoughStack([](void *opaque) { (*static_cast<Work *>(opaque))(); },
                         &work);
}

inline void destroyModule(MlirModule module) {
  withEnoughStack([=] { mlirModuleDestroy(module); });
}

/// Owns a handle of a C API.
template <typename Handle, void (*Destroy)(Handle)>
class Owned {
public:
  explicit Owned(Handle handle) : handle(handle) {}
  Owned(const Owned &) = delete;
  Owned(Owned &&other) noexcept : handle(std::exchange(other.handle, {})) {}
  ~Owned() {
    if (handle.ptr)
      Destroy(handle);
  }
  operator Handle() const { return handle; }

private:
  Handle handle;
};

using Context = Owned<MlirContext, mlirContextDestroy>;
using Options = Owned<TirxOptions, tirxOptionsDestroy>;
using Binary = Owned<TirxBinary, tirxBinaryDestroy>;

/// A context of its own lets a thread work without the GIL.
Context createContext();

/// Collects the diagnostics of a context, without needing the GIL.
class Diagnostics {
public:
  Diagnostics(MlirContext context, std::string_view input);

  /// Issues the warnings, and unless `succeeded`, raises the errors.
  void report(bool succeeded);
  const std::string &getRemarks() const { return remarks; }

private:
  std::string errors, remarks;
  std::vector<std::string> warnings;
  Owned<TirxDiagnosticPrinter, tirxDiagnosticPrinterDestroy> printer;
};

/// A module that never changes, and so keeps every view of it valid.
struct Module {
  std::shared_ptr<Context> context;
  Owned<MlirModule, destroyModule> module;
};

decltype(Module::module) clone(MlirModule module);

/// A handle into a module, which it keeps alive.
template <typename Handle>
struct View {
  nb::object owner;
  Handle handle;

  template <typename Other>
  View<Other> sibling(Other other) const {
    return {owner, other};
  }
  /// What `get` gives for each position below `count`.
  template <typename Get>
  auto list(intptr_t count, Get get) const {
    std::vector<View<decltype(get(handle, 0))>> views;
    views.reserve(count);
    for (intptr_t position = 0; position < count; ++position)
      views.push_back(sibling(get(handle, position)));
    return views;
  }
};
using Operation = View<MlirOperation>;
using Value = View<MlirValue>;

void bindBuilder(nb::module_ &module);
void bindCompiler(nb::module_ &module);
void bindIR(nb::module_ &module);
void bindKeywords(nb::module_ &module);
void bindLayouts(nb::module_ &module);
void bindRuntime(nb::module_ &module);
void bindSimulator(nb::module_ &module);

} // namespace tirx::python

#endif // TIRX_PYTHON_BINDINGS_BINDINGS_H
