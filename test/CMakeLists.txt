find_program(TIRX_LIT NAMES lit llvm-lit REQUIRED HINTS "${LLVM_TOOLS_BINARY_DIR}")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
include_directories(SYSTEM "${TVM_FFI_INCLUDE_DIR}")

add_executable(tirx-capi-test EXCLUDE_FROM_ALL CAPI/api.c)
target_link_libraries(tirx-capi-test PRIVATE TIRxCAPI)

add_executable(tirx-observer-test EXCLUDE_FROM_ALL Sim/observer.cpp)
target_link_libraries(tirx-observer-test PRIVATE TIRxSim)

tirx_add_tool(tirx-guest-test Embedding/guest.cpp LINK_LIBS TIRxCompiler LLVM_COMPONENTS AsmParser)
tirx_add_tool(tirx-variant-test Embedding/variant.cpp LINK_LIBS TIRxCompiler MLIR_LIBS MLIROptLib)
set_target_properties(tirx-guest-test tirx-variant-test PROPERTIES EXCLUDE_FROM_ALL ON)

add_library(RecordingDriver SHARED EXCLUDE_FROM_ALL Runtime/RecordingDriver.c)
target_include_directories(RecordingDriver SYSTEM PRIVATE "${TIRX_DEFAULT_CUDA_PATH}/include")
set_target_properties(RecordingDriver PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/recording")

add_executable(call_from_cpp EXCLUDE_FROM_ALL ../examples/call_from_cpp.cpp)
target_compile_options(call_from_cpp PRIVATE -fexceptions -frtti)
target_link_libraries(call_from_cpp PRIVATE "${TVM_FFI_INCLUDE_DIR}/../lib/libtvm_ffi.so")
set_target_properties(call_from_cpp PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# A test builds this example against the installed package. This is for clang-tidy.
add_library(linalg-compiler OBJECT EXCLUDE_FROM_ALL
  ../examples/linalg_compiler/linalg-compiler.cpp ../examples/linalg_compiler/PlainGemm.cpp)
target_precompile_headers(linalg-compiler REUSE_FROM TIRxPrecompiled)
add_dependencies(linalg-compiler TIRxGeneratedHeaders)

add_custom_target(test-programs DEPENDS
  call_from_cpp linalg-compiler RecordingDriver tirx-capi-test tirx-guest-test
  tirx-observer-test tirx-variant-test)
add_subdirectory(Fuzz/Fuzzers)
add_custom_target(lit-dependencies DEPENDS test-programs tirx-compile tirx-opt TIRxPlugin)
add_custom_target(check-tirx
  COMMAND "${TIRX_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS lit-dependencies
  COMMENT "Running the lit tests"
  USES_TERMINAL
)
