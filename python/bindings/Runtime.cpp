//===- Runtime.cpp - Launchers, tensor maps and simulations ---------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"

#include "TIRx-c/Simulator.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>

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

static nb::list getFindings(const Simulation &self) {
  auto toTuple = [](const unsigned *id) {
    return nb::make_tuple(id[0], id[1], id[2]);
  };
  nb::list findings;
  for (intptr_t i = 0; i < tirxSimulationGetNumFindings(self.handle); ++i) {
    TirxFinding found = tirxSimulationGetFinding(self.handle, i);
    nb::list sites;
    for (intptr_t j = 0; j < found.numSites; ++j) {
      TirxFindingSite site = tirxSimulationGetFindingSite(self.handle, i, j);
      sites.append(nb::make_tuple(toStr(site.file), site.line, toStr(site.text),
                                  toStr(site.instruction), toTuple(site.block),
                                  toTuple(site.thread), toStr(site.action)));
    }
    findings.append(nb::make_tuple(
        toStr(found.kind), toStr(found.message), sites, toStr(found.tensor),
        std::vector(found.index, found.index + found.rank),
        toStr(found.report)));
  }
  return findings;
}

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

  nb::class_<Simulation>(module, "Simulation")
      .def(nb::init<uint64_t, uint64_t, nb::callable>())
      .def("map_memory",
           [](Simulation &self, const std::string &name, uintptr_t data,
              size_t size, bool isWritable, uint64_t address) {
             tirxSimulationMapMemory(self.handle, toRef(name),
                                     reinterpret_cast<void *>(data), size,
                                     isWritable, address);
           })
      .def("describe_memory",
           [](Simulation &self, unsigned elementBytes,
              const std::vector<int64_t> &shape,
              const std::vector<int64_t> &strides) {
             tirxSimulationDescribeMemory(self.handle, elementBytes,
                                          static_cast<intptr_t>(shape.size()),
                                          shape.data(), strides.data());
           })
      .def("enable_checker",
           [](Simulation &self, bool isStrict) {
             tirxSimulationEnableChecker(self.handle, isStrict);
           })
      .def("ignore",
           [](Simulation &self, const std::string &kind) {
             return mlirLogicalResultIsSuccess(
                 tirxSimulationIgnoreKind(self.handle, toRef(kind)));
           })
      .def("suppress",
           [](Simulation &self, const std::filesystem::path &file,
              unsigned line) {
             tirxSimulationIgnoreLine(self.handle, toRef(file.native()), line);
           })
      .def_prop_ro("findings", getFindings)
      .def("run", &Simulation::run)
      .def_prop_ro("instructions", [](Simulation &self) {
        return tirxSimulationGetInstructions(self.handle);
      });

  module.def("finding_kinds", [] { return toStr(tirxGetFindingKinds()); });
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
