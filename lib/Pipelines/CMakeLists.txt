tirx_add_library(TIRxPipelines
  Pipelines.cpp

  LINK_LIBS
  TIRxToCF
  TIRxToLauncher
  TIRxToNVVM
  TIRxToPTX
  TIRxTransforms
)
