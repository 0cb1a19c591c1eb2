tirx_add_tool(tirx-ptx-reference
  Examples.cpp
  tirx-ptx-reference.cpp

  LINK_LIBS
  TIRxPTXDialect
)
