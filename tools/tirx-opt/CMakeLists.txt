tirx_add_tool(tirx-opt tirx-opt.cpp LINK_LIBS TIRxTools)
