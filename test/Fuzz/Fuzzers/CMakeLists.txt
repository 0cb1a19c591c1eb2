# One program for each parser, which scripts/fuzz builds and runs. Without the
# sanitizers they are only compiled.
foreach(name Importer PTX Syntax)
  add_library(fuzz-${name}-objects OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  target_precompile_headers(fuzz-${name}-objects REUSE_FROM TIRxPrecompiled)
  add_dependencies(fuzz-${name}-objects TIRxGeneratedHeaders)
  add_dependencies(test-programs fuzz-${name}-objects)
endforeach()
target_include_directories(fuzz-PTX-objects PRIVATE "${PROJECT_SOURCE_DIR}/lib/Sim")
if(NOT TIRX_SANITIZE)
  return()
endif()

foreach(name Importer PTX Syntax)
  add_executable(fuzz-${name} $<TARGET_OBJECTS:fuzz-${name}-objects>)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_link_libraries(fuzz-Importer PRIVATE TIRxImport)
# The precompiled header brings debugging methods that call into MLIR.
target_link_libraries(fuzz-PTX PRIVATE MLIRIR TIRxSim)
# The rest of the compiler would only lengthen the build.
target_sources(fuzz-Syntax PRIVATE "${PROJECT_SOURCE_DIR}/lib/Compiler/TextLimits.cpp")
target_link_libraries(fuzz-Syntax PRIVATE MLIRParser TIRxImport)
add_custom_target(fuzzers DEPENDS fuzz-Importer fuzz-PTX fuzz-Syntax)
