//===- HostVectors.h - The host's vector instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_LIB_SIM_HOSTVECTORS_H
#define TIRX_LIB_SIM_HOSTVECTORS_H

#include "llvm/Support/Compiler.h"

#include <cstdint>
#include <cstring>

namespace tirxrt::sim {

/// Eight numbers that the host works on at once.
template <typename T>
using Vector [[gnu::vector_size(8 * sizeof(T))]] = T;

/// As `toBits`, this knows only one NaN.
LLVM_ATTRIBUTE_ALWAYS_INLINE void encodeF32(const Vector<float> &values,
                                            Vector<uint32_t> &bits) {
  bits = values == values ? Vector<uint32_t>(values) : INT32_MAX;
}

/// Each of `rows` has four words of a row, and four of the row four further.
/// Stores the first word of all eight rows, then the second, and so on.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
storeTransposed(const Vector<uint32_t> (&rows)[4], void *to) {
  Vector<uint32_t> pairs[4], words[4];
  for (unsigned row = 0; row < 4; row += 2) {
    pairs[row] = __builtin_shufflevector(rows[row], rows[row + 1], 0, 8, 1, 9,
                                         4, 12, 5, 13);
    pairs[row + 1] = __builtin_shufflevector(rows[row], rows[row + 1], 2, 10, 3,
                                             11, 6, 14, 7, 15);
  }
  for (unsigned half = 0; half < 2; ++half) {
    words[2 * half] = __builtin_shufflevector(pairs[half], pairs[half + 2], 0,
                                              1, 8, 9, 4, 5, 12, 13);
    words[2 * half + 1] = __builtin_shufflevector(pairs[half], pairs[half + 2],
                                                  2, 3, 10, 11, 6, 7, 14, 15);
  }
  memcpy(to, words, sizeof(words));
}

namespace detail {
#ifdef __x86_64__
inline bool hasAVX2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("f16c");
}
template <typename Body, typename... Arguments>
[[gnu::target("avx2,fma,f16c"), gnu::flatten]] auto
runWithAVX2(const Body &body, Arguments &...arguments) {
  return body(arguments...);
}
#endif
template <typename Body, typename... Arguments>
[[gnu::noinline]] auto runPlainly(const Body &body, Arguments &...arguments) {
  return body(arguments...);
}
} // namespace detail

/// Runs `body`, which is compiled once more for hosts with wide vectors. That
/// only reaches what is inlined, so its callees have to be always inlined.
template <typename Body, typename... Arguments>
auto runVectorised(const Body &body, Arguments &...arguments) {
#ifdef __x86_64__
  if (detail::hasAVX2())
    return detail::runWithAVX2(body, arguments...);
#endif
  return detail::runPlainly(body, arguments...);
}

} // namespace tirxrt::sim

#endif // TIRX_LIB_SIM_HOSTVECTORS_H
