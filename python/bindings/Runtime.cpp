//===- Runtime.cpp - Launchers and tensor maps ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Runtime.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>

using namespace tirx::python;

namespace {
using Executable = Owned<TirxExecutable, tirxExecutableDestroy>;
using TensorMap = Owned<TirxTensorMap, tirxTensorMapDestroy>;
} // namespace

static TirxTarget getTarget(bool isSimulated) {
  return isSimulated ? TirxTargetSimulator : TirxTargetGPU;
}

static void initExecutable(Executable *self, const Binary &binary,
                           bool isSimulated, const std::string &errorKind,
                           const std::optional<std::string> &ptx) {
  Context context = createContext();
  Diagnostics diagnostics(context, "<module>");
  TirxExecutable executable =
      ptx ? tirxExecutableCreateWithPTX(context, binary, toRef(*ptx),
                                        toRef(errorKind))
          : tirxExecutableCreate(context, binary, getTarget(isSimulated),
                                 toRef(errorKind));
  diagnostics.report(!tirxExecutableIsNull(executable));
  new (self) Executable(executable);
}

static void initTensorMap(
    TensorMap *self,
    const std::array<int64_t, sizeof(TirxTensorMapFields) / sizeof(int64_t)>
        &words,
    bool isSimulated, int device) {
  TirxTensorMapFields fields;
  memcpy(&fields, words.data(), sizeof(fields));
  std::string problem;
  TirxTensorMap map = tirxTensorMapCreate(&fields, getTarget(isSimulated),
                                          device, append, &problem);
  if (tirxTensorMapIsNull(map))
    throw Error(problem);
  new (self) TensorMap(map);
}

void tirx::python::bindRuntime(nb::module_ &module) {
  nb::class_<Executable>(module, "Executable")
      .def("__init__", initExecutable, nb::arg(), nb::arg(), nb::arg(),
           nb::arg().none() = nb::none())
      .def("lookup", [](const Executable &self, const std::string &name) {
        if (void *launcher = tirxExecutableLookup(self, toRef(name)))
          return reinterpret_cast<uintptr_t>(launcher);
        throw Error("cannot load the launcher of '" + name + "'");
      });

  nb::class_<TensorMap>(module, "TensorMap")
      .def("__init__", initTensorMap)
      .def("clone",
           [](const TensorMap &self) {
             return TensorMap(tirxTensorMapClone(self));
           })
      .def_prop_ro("address", [](const TensorMap &self) {
        return reinterpret_cast<uintptr_t>(tirxTensorMapGetBytes(self));
      });

  module.def("compute_capability", [] {
    std::string problem;
    if (int capability = tirxGetComputeCapability(append, &problem))
      return capability;
    throw Error(problem);
  });
  // NumPy exports neither narrow floats nor an array that is read-only.
  module.def(
      "to_dlpack",
      [](nb::handle owner, uintptr_t address, const std::vector<size_t> &shape,
         const std::vector<int64_t> &strides, uint8_t code, uint8_t bits,
         std::optional<int> gpu, uint16_t lanes) {
        return nb::ndarray<>(
            reinterpret_cast<void *>(address), shape.size(), shape.data(),
            owner, strides.data(), {code, bits, lanes},
            gpu ? nb::device::cuda::value : nb::device::cpu::value,
            gpu.value_or(0));
      },
      nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg().none(), nb::arg() = 1);
}
