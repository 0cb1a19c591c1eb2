add_subdirectory(LLVMIR)
add_subdirectory(NVPTX)
