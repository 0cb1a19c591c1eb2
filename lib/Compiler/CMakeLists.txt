tirx_add_library(TIRxCompiler
  Compiler.cpp
  Diagnostics.cpp
  Files.cpp
  TextLimits.cpp

  LINK_LIBS
  TIRxImport
  TIRxNVPTXTarget
  TIRxPipelines

  MLIR_LIBS
  MLIRBytecodeWriter
  MLIRNVVMTarget
  MLIRParser
)
