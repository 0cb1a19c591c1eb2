tirx_add_library(TIRxToCF
  TIRxToCF.cpp

  LINK_LIBS
  TIRxTransforms

  MLIR_LIBS
  MLIRLLVMDialect
  MLIRSCFToControlFlow
)
