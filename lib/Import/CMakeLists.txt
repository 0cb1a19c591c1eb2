tirx_add_library(TIRxImport
  Attributes.cpp
  Calls.cpp
  Expressions.cpp
  Functions.cpp
  Importer.cpp
  Instructions.cpp
  Intrinsics.cpp
  Kernels.cpp
  Loops.cpp
  NodeGraph.cpp
  NodeGraphParser.cpp
  Standalone.cpp
  StandaloneNames.cpp
  Statements.cpp
  Tensors.cpp
  Tiles.cpp
  Types.cpp

  LINK_LIBS
  TIRxPTXDialect
  TIRxTileDialect
  TIRxTransforms
)
target_include_directories(TIRxImport SYSTEM PRIVATE "${RAPIDJSON_INCLUDE_DIR}")
