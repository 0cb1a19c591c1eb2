tirx_add_library(TIRxToCF
  TIRxToCF.cpp

  LINK_LIBS
  TIRxDialect

  MLIR_LIBS
  MLIRLLVMDialect
  MLIRSCFToControlFlow
)
