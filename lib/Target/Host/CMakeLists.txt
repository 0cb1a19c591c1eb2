tirx_add_library(TIRxHostTarget
  Executable.cpp
  Objects.cpp
  SharedLibrary.cpp

  LINK_LIBS
  TIRxNVPTXTarget
  TIRxRuntime

  LLVM_COMPONENTS
  OrcJIT
  nativecodegen
)

# The compiler carries the runtime's archive, to link into exported libraries.
set(archive "${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/libTIRxRuntime.a")
set_source_files_properties(SharedLibrary.cpp PROPERTIES
  COMPILE_DEFINITIONS TIRX_RUNTIME_ARCHIVE="${archive}"
  OBJECT_DEPENDS "${archive}")
