tirx_add_library(TIRxToNVVM
  AsynchronousRegisters.cpp
  Functions.cpp
  HostToLLVM.cpp
  InlineAssembly.cpp
  LineInfo.cpp
  Lowerability.cpp
  Memory.cpp
  NativeInstructions.cpp
  ScopeIds.cpp
  TIRxToNVVM.cpp
  Values.cpp

  LINK_LIBS
  TIRxConversionOptions
  TIRxTransforms

  MLIR_LIBS
  MLIRArithToLLVM
  MLIRArithTransforms
  MLIRControlFlowToLLVM
  MLIRGPUToNVVMTransforms
  MLIRMathToLLVM
  MLIRUBToLLVM
  MLIRVectorToLLVM
)
