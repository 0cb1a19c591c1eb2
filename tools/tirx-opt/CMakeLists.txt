tirx_add_tool(tirx-opt
  tirx-opt.cpp

  LINK_LIBS
  TIRxCompiler

  MLIR_LIBS
  MLIRAffineToStandard
  MLIRArithTransforms
  MLIRFuncDialect
  MLIROptLib
  MLIRReconcileUnrealizedCasts
  MLIRSCFTransforms
)
