tirx_add_tool(tirx-lsp-server
  tirx-lsp-server.cpp

  LINK_LIBS
  TIRxTools

  MLIR_LIBS
  MLIRLspServerLib

  LLVM_COMPONENTS
  SupportLSP
)
