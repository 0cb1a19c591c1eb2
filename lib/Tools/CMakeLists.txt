tirx_add_library(TIRxTools
  CMains.cpp
  CompileMain.cpp
  DebugOptions.cpp
  OptMain.cpp

  LINK_LIBS
  TIRxCompiler

  MLIR_LIBS
  MLIRAffineToStandard
  MLIRArithTransforms
  MLIRConvertToLLVMPass
  MLIRFuncToLLVM
  MLIRGPUToGPURuntimeTransforms
  MLIRGPUTransforms
  MLIRIndexToLLVM
  MLIRNVVMToLLVM
  MLIROptLib
  MLIRReconcileUnrealizedCasts
  MLIRSCFTransforms
)
