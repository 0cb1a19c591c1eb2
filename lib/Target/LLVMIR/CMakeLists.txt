tirx_add_library(TIRxToLLVMIRTranslation
  Translation.cpp

  LINK_LIBS
  TIRxPTXDialect

  MLIR_LIBS
  MLIRTargetLLVMIRExport

  LLVM_COMPONENTS
  Core
)
