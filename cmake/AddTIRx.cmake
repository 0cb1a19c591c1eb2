# The functions that declare this project's targets, and the precompiled header
# that they all share.

add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions
                    -fvisibility-inlines-hidden)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
if(NOT TIRX_ENABLE_ASSERTIONS)
  add_compile_definitions(NDEBUG)
endif()
if(TIRX_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=function,vptr)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all
    "-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/test/Fuzz/Fuzzers/ignorelist.txt")
  add_link_options(${sanitizers})
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # ccache can only reuse a precompiled header that holds no timestamp.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache$")
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
    "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime")
endif()

include(StaticMLIR)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

add_library(TIRxPrecompiled OBJECT "${PROJECT_SOURCE_DIR}/cmake/Precompiled.cpp")
target_precompile_headers(TIRxPrecompiled
  PRIVATE "${PROJECT_SOURCE_DIR}/cmake/Precompiled.h")

function(_tirx_configure_target target)
  cmake_parse_arguments(ARG "" "" "LINK_LIBS;MLIR_LIBS;LLVM_COMPONENTS" ${ARGN})
  target_sources(${target} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  target_precompile_headers(${target} REUSE_FROM TIRxPrecompiled)
  add_dependencies(${target} TIRxGeneratedHeaders)
  llvm_map_components_to_libnames(llvm_libs Support ${ARG_LLVM_COMPONENTS})
  target_link_libraries(${target} PUBLIC ${ARG_LINK_LIBS} ${ARG_MLIR_LIBS} ${llvm_libs})
endfunction()

# Makes a library or a tool part of the installed package.
function(tirx_install target)
  install(TARGETS ${target} EXPORT TIRxTargets ARCHIVE DESTINATION lib)
  target_include_directories(${target} SYSTEM INTERFACE
    "$<INSTALL_INTERFACE:include;${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
  target_compile_features(${target} INTERFACE cxx_std_17)
endfunction()

# tirx_add_library(<name> <source>... [LINK_LIBS <ours>...]
#                  [MLIR_LIBS <lib>...] [LLVM_COMPONENTS <component>...])
function(tirx_add_library name)
  add_library(${name} STATIC)
  _tirx_configure_target(${name} ${ARGN})
  tirx_install(${name})
endfunction()

# Takes the arguments of tirx_add_library.
function(tirx_add_tool name)
  add_executable(${name})
  _tirx_configure_target(${name} ${ARGN})
  # The precompiled header is only valid under the flags that built it.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${name} PRIVATE -fPIC)
endfunction()

# tirx_tablegen(MLIR|TIRX <input.td> <output> <flag>...) runs mlir-tblgen or
# tirx-tblgen. A macro, as LLVM's tablegen() collects outputs in a variable.
macro(tirx_tablegen generator input output)
  set(LLVM_TARGET_DEFINITIONS ${input})
  tablegen(${generator} ${output} ${ARGN})
endmacro()
