tirx_add_library(TIRxTileDialect
  Ops.cpp
  Signature.cpp
  Verifier.cpp

  LINK_LIBS
  TIRxDialect
)
