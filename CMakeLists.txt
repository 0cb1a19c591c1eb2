cmake_minimum_required(VERSION 3.25)
project(tirx-mlir VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "tirx-mlir needs MLIR 22, but MLIR_DIR=${MLIR_DIR} is ${LLVM_PACKAGE_VERSION}")
endif()
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

option(TIRX_ENABLE_ASSERTIONS "Check internal invariants at run time" OFF)
option(TIRX_SANITIZE "Build with ASan and UBSan, and the fuzzers" OFF)
option(TIRX_BUILD_PYTHON "Build the Python package" ON)
set(TIRX_PREBUILT_DIR "" CACHE PATH
  "For a wheel: a finished build, from which all but the bindings are taken")

# The headers of TVM-FFI and DLPack come with the package apache-tvm-ffi.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter
  OPTIONAL_COMPONENTS Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c
    "import importlib.util as u; print(u.find_spec('tvm_ffi').submodule_search_locations[0])"
  OUTPUT_VARIABLE tvm_ffi_root OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_path(TVM_FFI_INCLUDE_DIR tvm/ffi/c_api.h REQUIRED HINTS "${tvm_ffi_root}/include")

list(APPEND CMAKE_MODULE_PATH
  "${PROJECT_SOURCE_DIR}/cmake" "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
include(TableGen)
include(AddLLVM)
include(AddMLIR)

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
include_directories(include)
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/include")

include(AddTIRx)

if(TIRX_PREBUILT_DIR)
  include("${TIRX_PREBUILT_DIR}/TIRxBuildTargets.cmake")
else()
  add_subdirectory(tools/tirx-tblgen)
  add_subdirectory(include/TIRx)
  add_subdirectory(lib)
endif()
if(TIRX_BUILD_PYTHON)
  add_subdirectory(python)
endif()
# A wheel has the tools inside its Python module.
if(NOT SKBUILD)
  add_subdirectory(tools)
  add_subdirectory(docs)
  add_subdirectory(test)
  include(Install)
endif()
