add_subdirectory(Host)
add_subdirectory(LLVMIR)
add_subdirectory(NVPTX)
add_subdirectory(TVMScript)
