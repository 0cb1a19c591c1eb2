//===- NamedLayouts.h - The layouts of the hardware -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_DIALECT_TIRX_IR_NAMEDLAYOUTS_H
#define TIRX_DIALECT_TIRX_IR_NAMEDLAYOUTS_H

#include "TIRx/Dialect/TIRx/IR/Layouts.h"

namespace mlir::tirx {

/// The layout that `name` stands for in a tensor of this shape and element
/// type. Returns null if it has no such shape, and says why through `emitError`
/// unless that is null.
///
/// The last two dimensions are a matrix, and any before them count matrices.
/// In registers, a matrix of one column has a number for each row of a wider
/// one, in every thread that has a part of that row. So has one of one row for
/// each column.
LayoutAttr getNamedLayout(NamedLayout name, ArrayRef<int64_t> shape,
                          Type elementType,
                          function_ref<InFlightDiagnostic()> emitError = {});

/// A table of where the elements in the top left corner of a matrix lie, for a
/// message. It shows every `columnStep`th column.
std::string drawLayout(LayoutAttr layout, int64_t rows, int64_t columns,
                       int64_t columnStep = 1);

} // namespace mlir::tirx

#endif // TIRX_DIALECT_TIRX_IR_NAMEDLAYOUTS_H
