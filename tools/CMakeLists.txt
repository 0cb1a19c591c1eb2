add_subdirectory(tirx-compile)
add_subdirectory(tirx-opt)
