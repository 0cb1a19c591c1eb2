tirx_add_library(TIRxSupport
  FileSystem.cpp
  Stack.cpp
)
