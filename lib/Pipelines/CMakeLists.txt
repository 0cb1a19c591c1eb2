tirx_add_library(TIRxPipelines
  Pipelines.cpp

  LINK_LIBS
  TIRxTileToTIRx
  TIRxToCF
  TIRxToLauncher
  TIRxToNVVM
  TIRxToPTX
  TIRxTransforms
)
