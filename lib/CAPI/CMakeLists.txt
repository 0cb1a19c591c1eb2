tirx_add_library(TIRxCAPI
  Builders.cpp
  Compiler.cpp
  Dialects.cpp
  Layouts.cpp
  Runtime.cpp
  Simulator.cpp

  LINK_LIBS
  TIRxCompiler
  TIRxSim

  MLIR_LIBS
  MLIRCAPIIR
)
