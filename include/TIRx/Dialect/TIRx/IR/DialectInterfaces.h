//===- DialectInterfaces.h - What our dialects share ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_DIALECTINTERFACES_H
#define TIRX_DIALECT_TIRX_IR_DIALECTINTERFACES_H

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Transforms/InliningUtils.h"

namespace mlir::tirx {

/// Goes up when an op, type or attribute of any of our dialects is stored
/// differently. `upgradeFromVersion` then has to migrate the older ones.
inline constexpr uint64_t kBytecodeVersion = 1;

/// Writes that version, and refuses a later one.
struct VersionedBytecodeInterface : BytecodeDialectInterface {
  explicit VersionedBytecodeInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const override;
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const override;
};

/// For a dialect whose ops mean the same in any function.
struct AlwaysInlineInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool,
                       IRMapping &) const override {
    return true;
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const override {
    return true;
  }
};

/// That of `tirx` itself, which has functions.
struct InlinerInterface : AlwaysInlineInterface {
  using AlwaysInlineInterface::AlwaysInlineInterface;
  using AlwaysInlineInterface::isLegalToInline;

  bool isLegalToInline(Operation *call, Operation *callable,
                       bool wouldBeCloned) const override;
  bool isLegalToInline(Operation *op, Region *destination, bool wouldBeCloned,
                       IRMapping &mapping) const override;
  void handleTerminator(Operation *op, Block *next) const override;
  void handleTerminator(Operation *op, ValueRange results) const override;
};

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_DIALECTINTERFACES_H
