tirx_add_library(TIRxToLLVMIRTranslation
  Translation.cpp

  LINK_LIBS
  TIRxDialect

  MLIR_LIBS
  MLIRTargetLLVMIRExport

  LLVM_COMPONENTS
  Core
)
