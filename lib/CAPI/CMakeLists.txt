tirx_add_library(TIRxCAPI
  Compiler.cpp
  Dialects.cpp
  Layouts.cpp
  Runtime.cpp
  Simulator.cpp

  LINK_LIBS
  TIRxSim
  TIRxTools

  MLIR_LIBS
  MLIRCAPIIR
)
