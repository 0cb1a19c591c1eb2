tirx_add_library(TIRxTransforms
  ApplyLayouts.cpp
  Casts.cpp
  Cycles.cpp
  Dependences.cpp
  HostExpressions.cpp
  InferLaunch.cpp
  LegalizeNarrowFloats.cpp
  MemRefViews.cpp
  OffsetRanges.cpp
  PromoteRegisters.cpp
  Simplify.cpp
  SplitHostDevice.cpp
  Unroll.cpp
  Utils.cpp
  Vectorize.cpp

  LINK_LIBS
  TIRxDialect

  MLIR_LIBS
  MLIRMathDialect
  MLIRMemRefDialect
  MLIRPass
  MLIRTransforms
  MLIRVectorDialect
)
