# A project of its own. Configure it with -DCMAKE_PREFIX_PATH=<where tirx-mlir is installed>.
cmake_minimum_required(VERSION 3.25)
project(linalg-compiler LANGUAGES C CXX)

find_package(TIRx 0.1 REQUIRED CONFIG)

add_executable(linalg-compiler PlainGemm.cpp linalg-compiler.cpp)
target_link_libraries(linalg-compiler PRIVATE
  MLIRFuncDialect MLIRLinalgDialect MLIRParser TIRxTileToTIRx)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(linalg-compiler PRIVATE -fno-rtti)
endif()
