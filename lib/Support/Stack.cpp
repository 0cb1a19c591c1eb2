//===- Stack.cpp - Room for deep input ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#include "TIRx/Support/Stack.h"

#include <cstdint>
#include <pthread.h>

using namespace mlir;

/// Most of the 8 MiB that a thread has by default.
static constexpr size_t kEnoughBytes = 6 << 20;

static uintptr_t findEndOfStack() {
  pthread_attr_t attributes;
  void *end = nullptr;
  size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &end, &size);
    pthread_attr_destroy(&attributes);
  }
  return reinterpret_cast<uintptr_t>(end);
}

void tirx::runWithEnoughStack(function_ref<void()> work) {
  static thread_local uintptr_t end = findEndOfStack();
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - end >=
      kEnoughBytes)
    return work();

  // LLVM's own threads end the process if they cannot start.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 2 * kEnoughBytes);
  auto start = [](void *opaque) -> void * {
    (*static_cast<function_ref<void()> *>(opaque))();
    return nullptr;
  };
  if (pthread_t thread; pthread_create(&thread, &attributes, start, &work) == 0)
    pthread_join(thread, nullptr);
  else
    work();
  pthread_attr_destroy(&attributes);
}
