add_subdirectory(tirx-compile)
add_subdirectory(tirx-opt)
add_subdirectory(tirx-ptx-reference)
