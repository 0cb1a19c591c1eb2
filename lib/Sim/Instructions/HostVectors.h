//===- HostVectors.h - The host's vector instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_INSTRUCTIONS_HOSTVECTORS_H
#define TIRX_LIB_SIM_INSTRUCTIONS_HOSTVECTORS_H

#include "llvm/Support/Compiler.h"

#include <cstdint>

namespace tirxrt::sim {

/// Eight numbers that the host works on at once.
template <typename T>
using Vector [[gnu::vector_size(8 * sizeof(T))]] = T;

/// As `toBits`, this knows only one NaN.
LLVM_ATTRIBUTE_ALWAYS_INLINE void encodeF32(const Vector<float> &values,
                                            Vector<uint32_t> &bits) {
  bits = Vector<uint32_t>(values);
  bits = Vector<int32_t>(bits & INT32_MAX) > 0x7F800000 ? INT32_MAX : bits;
}

#ifdef __x86_64__
template <typename Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void runWithAVX2(Body &body) {
  body();
}
#endif

/// Runs `body` as compiled for the widest vectors that the host has. That only
/// reaches what is inlined, so its callees have to be always inlined.
template <typename Body>
void runVectorized(Body body) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return runWithAVX2(body);
#endif
  body();
}

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_INSTRUCTIONS_HOSTVECTORS_H
