tirx_add_library(TIRxTools
  CompileMain.cpp
  OptMain.cpp

  LINK_LIBS
  TIRxCompiler

  MLIR_LIBS
  MLIRAffineToStandard
  MLIRArithTransforms
  MLIRFuncDialect
  MLIRIndexDialect
  MLIROptLib
  MLIRReconcileUnrealizedCasts
  MLIRSCFTransforms
)
