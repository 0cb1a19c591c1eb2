//===- Runtime.cpp - C API for running kernels ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx-c/Runtime.h"

#include "Binary.h"
#include "TIRx/Sim/Simulator.h"
#include "TIRx/Target/Host/Host.h"
#include "llvm/ADT/bit.h"

using mlir::tirx::Executable;
namespace cuda = tirxrt::cuda;

DEFINE_C_API_PTR_METHODS(TirxExecutable, Executable)

static const cuda::Driver *getDriver(TirxTarget target) {
  return target == TirxTargetSimulator ? &tirxrt::sim::getDriver() : nullptr;
}

TirxExecutable tirxExecutableCreate(MlirContext context, TirxBinary binary,
                                    TirxTarget target,
                                    MlirStringRef errorKind) {
  const mlir::tirx::Binary &code = *unwrap(binary);
  auto executable = Executable::load(
      code.hostObject,
      target == TirxTargetSimulator ? code.ptx : code.cubin.bytes,
      getDriver(target), unwrap(errorKind));
  if (executable)
    return wrap(executable->release());
  mlir::emitError(mlir::UnknownLoc::get(unwrap(context)),
                  "cannot load the launchers: " +
                      toString(executable.takeError()));
  return {};
}

void tirxExecutableDestroy(TirxExecutable executable) {
  delete unwrap(executable);
}
void *tirxExecutableLookup(TirxExecutable executable, MlirStringRef name) {
  return unwrap(executable)->lookup(unwrap(name));
}

/// Runs `work` as a call of the runtime that is no launcher's.
static bool callRuntime(TirxTarget target, int device,
                        MlirStringCallback onError, void *userData,
                        llvm::function_ref<void(tirxrt::Call &)> work) {
  static tirxrt::Module gpu, simulator{nullptr, getDriver(TirxTargetSimulator)};
  char *error = nullptr;
  tirxrt::Call call{target == TirxTargetGPU ? &gpu : &simulator,
                    nullptr,
                    nullptr,
                    -1,
                    device,
                    false,
                    false,
                    &error};
  work(call);
  if (error)
    onError(wrap(llvm::StringRef(error)), userData);
  free(error);
  return tirxrt::tirxEnd(&call) == 0;
}

MlirLogicalResult tirxTensorMapEncode(void *map,
                                      const TirxTensorMapFields *fields,
                                      TirxTarget target, int device,
                                      MlirStringCallback onError,
                                      void *userData) {
  return {
      callRuntime(target, device, onError, userData, [&](tirxrt::Call &call) {
        auto checked = llvm::bit_cast<tirxrt::TensorMapFields>(*fields);
        cuda::TensorMap aligned;
        if (checked.rank < 1 ||
            checked.rank > tirxrt::TensorMapFields::kMaxRank)
          tirxrt::tirxRaise(&call, "", "ValueError",
                            "a tensor map has 1 to 5 dimensions");
        else if (!tirxrt::tirxEncodeTensorMap(&call, "", &aligned, &checked))
          memcpy(map, &aligned, sizeof(aligned));
      })};
}

int tirxGetComputeCapability(MlirStringCallback onError, void *userData) {
  int capability = 0;
  callRuntime(TirxTargetGPU, -1, onError, userData, [&](tirxrt::Call &call) {
    capability = tirxrt::getComputeCapability(call);
  });
  return capability;
}
