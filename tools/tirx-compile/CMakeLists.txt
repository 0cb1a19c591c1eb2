tirx_add_tool(tirx-compile tirx-compile.cpp LINK_LIBS TIRxTools)
