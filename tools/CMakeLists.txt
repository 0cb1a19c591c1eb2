add_subdirectory(tirx-compile)
add_subdirectory(tirx-lsp-server)
add_subdirectory(tirx-opt)
add_subdirectory(tirx-plugin)
add_subdirectory(tirx-ptx-reference)

install(TARGETS tirx-compile tirx-lsp-server tirx-opt)
