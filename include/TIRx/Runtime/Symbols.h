//===- Symbols.h - The names that TVM-FFI looks for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_RUNTIME_SYMBOLS_H
#define TIRX_RUNTIME_SYMBOLS_H

namespace tirxrt {

/// What TVM-FFI puts before the name of a function in a library.
inline constexpr char kSymbolPrefix[] = "__tvm_ffi_";

} // namespace tirxrt

#endif // TIRX_RUNTIME_SYMBOLS_H
