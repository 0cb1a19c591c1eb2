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
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # ccache can only reuse a precompiled header that holds no timestamp.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache$")
  list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
    "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime")
endif()

# MLIR and LLVM are linked statically: tools start faster, and the Python module
# can hide them from the other copies of LLVM in its process. Debian's targets
# ask for the shared LLVM, and for a solver that nothing here calls.
foreach(target IN LISTS MLIR_EXPORTED_TARGETS ITEMS LLVMSupport)
  if(TARGET ${target})
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
    if(libraries)
      list(FILTER libraries EXCLUDE REGEX "^(\\$<LINK_ONLY:)?LLVM>?$|libz3")
      set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
    endif()
  endif()
endforeach()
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

# tirx_add_library(<name> <source>... [LINK_LIBS <ours>...]
#                  [MLIR_LIBS <lib>...] [LLVM_COMPONENTS <component>...])
function(tirx_add_library name)
  add_library(${name} STATIC)
  _tirx_configure_target(${name} ${ARGN})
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
