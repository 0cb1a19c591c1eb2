//===- Call.cpp - Errors, and the device of a call ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "Call.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <tvm/ffi/c_api.h>
#include <utility>

using namespace tirxrt;

/// Whoever calls a launcher has loaded TVM-FFI, but perhaps only after us.
template <typename Function>
static Function *findInFFI(std::atomic<Function *> &known, const char *name) {
  Function *function = known.load(std::memory_order_relaxed);
  if (!function) {
    void *library = dlopen("libtvm_ffi.so", RTLD_NOW | RTLD_NOLOAD);
    function = known = reinterpret_cast<Function *>(
        dlsym(library ? library : RTLD_DEFAULT, name));
  }
  return function;
}

bool tirxrt::fail(Call &call, const char *where, const char *kind,
                  const char *format, ...) {
  char *detail = nullptr, *message = nullptr;
  va_list arguments;
  va_start(arguments, format);
  if (vasprintf(&detail, format, arguments) < 0)
    detail = nullptr;
  va_end(arguments);
  if (asprintf(&message, "%s: %s", where, detail ? detail : format) < 0)
    message = nullptr;

  static std::atomic<decltype(TVMFFIErrorSetRaisedFromCStr) *> known;
  if (call.error)
    *call.error = std::exchange(detail, nullptr);
  else if (auto *raise = findInFFI(known, "TVMFFIErrorSetRaisedFromCStr"))
    raise(call.module->errorKind ? call.module->errorKind : kind,
          message ? message : format);
  else
    fprintf(stderr, "%s\n", message ? message : format);
  free(detail);
  free(message);
  return call.hasFailed = true;
}

bool tirxrt::failInDriver(Call &call, const char *where, cuda::Result result,
                          const char *action) {
  const char *text = nullptr;
  call.driver->getErrorString(result, &text);
  return fail(call, where, "RuntimeError", "cannot %s: %s", action,
              text ? text : "unknown error");
}

bool tirxrt::activateDevice(Call &call, const char *where) {
  if (call.driver)
    return false;
  const char *problem = nullptr;
  call.driver =
      call.module->driver ? call.module->driver : cuda::loadDriver(&problem);
  if (!call.driver)
    return fail(call, where, "RuntimeError", "%s", problem);
  const cuda::Driver &driver = *call.driver;

  cuda::Context current = nullptr;
  cuda::Device currentDevice = -1;
  if (check(call, where, driver.ctxGetCurrent(&current),
            "find the current context") ||
      (current && check(call, where, driver.ctxGetDevice(&currentDevice),
                        "find the current device")))
    return true;
  // With no tensor to say otherwise, it is the current device.
  if (call.ordinal < 0)
    call.ordinal = current ? currentDevice : 0;
  if (call.ordinal >= kMaxDevices)
    return fail(call, where, "ValueError",
                "only the first %d devices can be used", kMaxDevices);
  call.device = currentDevice;
  if (call.ordinal != currentDevice &&
      check(call, where, driver.deviceGet(&call.device, call.ordinal),
            "find the tensors' device"))
    return true;

  if (call.device != currentDevice) {
    std::atomic<cuda::Context> &known =
        call.module->primaryContexts[call.ordinal];
    cuda::Context primary = known;
    if (!primary &&
        check(call, where, driver.devicePrimaryCtxRetain(&primary, call.device),
              "make a context"))
      return true;
    known = primary;
    if (check(call, where, driver.ctxPushCurrent(primary),
              "switch to the tensors' device"))
      return true;
    call.hasPushedContext = true;
  }

  static std::atomic<void *(*)(int32_t, int32_t)> known;
  if (auto *getStream = findInFFI(known, "TVMFFIEnvGetStream"))
    call.stream = getStream(kDLCUDA, call.ordinal);
  return false;
}

bool tirxrt::tirxRaise(Call *call, const char *where, const char *kind,
                       const char *message) {
  return fail(*call, where, kind, "%s", message);
}

int32_t tirxrt::tirxEnd(Call *call) {
  if (cuda::Context popped = nullptr; call->hasPushedContext)
    call->driver->ctxPopCurrent(&popped);
  return call->hasFailed ? -1 : 0;
}

int tirxrt::getComputeCapability(Call &call) {
  int major = 0, minor = 0;
  auto query = [&](int &value, cuda::DeviceAttribute attribute) {
    return check(
        call, "",
        call.driver->deviceGetAttribute(&value, attribute, call.device),
        "query the device");
  };
  if (activateDevice(call, "") ||
      query(major, cuda::DeviceAttribute::ComputeCapabilityMajor) ||
      query(minor, cuda::DeviceAttribute::ComputeCapabilityMinor))
    return 0;
  return 10 * major + minor;
}

void tirxrt::unload(Module &module) {
  const char *problem = nullptr;
  // At exit the driver may have gone first, and then has nothing left to free.
  if (cuda::Library library = module.library.exchange(nullptr))
    (module.driver ? module.driver : cuda::loadDriver(&problem))
        ->libraryUnload(library);
}
