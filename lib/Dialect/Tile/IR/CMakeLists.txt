tirx_add_library(TIRxTileDialect
  Ops.cpp

  LINK_LIBS
  TIRxDialect
)
