# The generated code of the ops is split, so that it builds in parallel.
foreach(shard RANGE 3)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/Ops${shard}.cpp")
  configure_file(OpsShard.cpp.in "${source}" @ONLY)
  list(APPEND shards "${source}")
endforeach()

tirx_add_library(TIRxPTXDialect
  Chip.cpp
  Dialect.cpp
  Equivalents.cpp
  FormTables.cpp
  Forms.cpp
  InlineOp.cpp
  Targets.cpp
  Verifier.cpp
  ${shards}

  LINK_LIBS
  TIRxDialect

  MLIR_LIBS
  MLIRNVVMDialect
  MLIRVectorDialect
)
