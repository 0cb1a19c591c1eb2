//===- Runtime.cpp - Launchers, tensor maps and simulations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Simulator.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>

using namespace tirx::python;

namespace {
using Executable = Owned<TirxExecutable, tirxExecutableDestroy>;
using TensorMap = Owned<TirxTensorMap, tirxTensorMapDestroy>;

/// Calls back into Python now and then, which is also when Ctrl-C is noticed.
class Simulation {
public:
  Simulation(uint64_t seed, uint64_t stepLimit, nb::callable onProgress)
      : handle(tirxSimulationCreate()), onProgress(std::move(onProgress)) {
    tirxSimulationSetSeed(handle, seed);
    tirxSimulationSetStepLimit(handle, stepLimit);
    tirxSimulationSetProgressCallback(
        handle,
        [](TirxProgress progress, void *opaque) {
          auto *self = static_cast<Simulation *>(opaque);
          nb::gil_scoped_acquire gil;
          try {
            self->onProgress(progress.finishedBlocks, progress.numBlocks,
                             progress.instructions);
          } catch (const nb::python_error &) {
            self->interruption = std::current_exception();
          }
          return !self->interruption;
        },
        this);
  }

  nb::object run(const nb::callable &function, const nb::args &arguments) {
    struct Restore {
      ~Restore() { tirxSimulationMakeCurrent(previous); }
      TirxSimulation previous;
    } restore{tirxSimulationMakeCurrent(handle)};
    try {
      return function(*arguments);
    } catch (const nb::python_error &) {
      if (interruption)
        std::rethrow_exception(std::exchange(interruption, nullptr));
      throw;
    }
  }

  Owned<TirxSimulation, tirxSimulationDestroy> handle;

private:
  nb::callable onProgress;
  std::exception_ptr interruption;
};
} // namespace

static TirxTarget getTarget(bool isSimulated) {
  return isSimulated ? TirxTargetSimulator : TirxTargetGPU;
}

static void initExecutable(Executable *self, const Binary &binary,
                           bool isSimulated, const std::string &errorKind) {
  Context context = createContext();
  Diagnostics diagnostics(context, "<module>");
  TirxExecutable executable = tirxExecutableCreate(
      context, binary, getTarget(isSimulated), toRef(errorKind));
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
      .def("__init__", initExecutable)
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

  nb::class_<Simulation>(module, "Simulation")
      .def(nb::init<uint64_t, uint64_t, nb::callable>())
      .def("map_memory",
           [](Simulation &self, const std::string &name, uintptr_t data,
              size_t size, bool isWritable, uint64_t address) {
             tirxSimulationMapMemory(self.handle, toRef(name),
                                     reinterpret_cast<void *>(data), size,
                                     isWritable, address);
           })
      .def("run", &Simulation::run)
      .def_prop_ro("instructions", [](Simulation &self) {
        return tirxSimulationGetInstructions(self.handle);
      });

  module.def("simulator_driver", [] {
    return reinterpret_cast<uintptr_t>(tirxGetSimulatorDriver());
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
         std::optional<int> gpu) {
        return nb::ndarray<>(
            reinterpret_cast<void *>(address), shape.size(), shape.data(),
            owner, strides.data(), {code, bits, 1},
            gpu ? nb::device::cuda::value : nb::device::cpu::value,
            gpu.value_or(0));
      },
      nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(),
      nb::arg().none());
}
