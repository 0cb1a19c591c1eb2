tirx_add_library(TIRxToLauncher
  Alignment.cpp
  RuntimeCalls.cpp
  Signature.cpp
  TIRxToLauncher.cpp

  LINK_LIBS
  TIRxToPTX
)
target_include_directories(TIRxToLauncher SYSTEM PRIVATE "${TVM_FFI_INCLUDE_DIR}")
