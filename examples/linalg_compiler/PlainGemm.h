//===- PlainGemm.h - A tile variant of our own ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0
//
//===----------------------------------------------------------------------===//

#ifndef TIRX_EXAMPLES_LINALG_COMPILER_PLAINGEMM_H
#define TIRX_EXAMPLES_LINALG_COMPILER_PLAINGEMM_H

#include "TIRx/Conversion/TileToTIRx/TileToTIRx.h"

/// Lowers `tirx_tile.gemm` of f32 matrices in memory, without tensor cores.
mlir::LogicalResult lowerPlainGemm(mlir::tirx::tile::Lowering &l);

#endif // TIRX_EXAMPLES_LINALG_COMPILER_PLAINGEMM_H
