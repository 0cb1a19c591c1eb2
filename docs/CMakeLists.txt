# Generates the reference into the build directory. `update-reference` copies it
# to docs/reference, and a test checks that the two agree.
set(source "${PROJECT_SOURCE_DIR}/include/TIRx")
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/reference")

tirx_tablegen(MLIR ${source}/Dialect/TIRx/IR/Ops.td reference/tirx.md -gen-dialect-doc -dialect=tirx)
tirx_tablegen(MLIR ${source}/Dialect/Tile/IR/Ops.td reference/tile.md -gen-dialect-doc -dialect=tirx_tile)
tirx_tablegen(TIRX ${source}/Dialect/TIRx/IR/Intrinsics.td reference/intrinsics.md -gen-intrinsics-doc)
tirx_tablegen(MLIR ${source}/Dialect/TIRx/Transforms/Passes.td reference/passes.md -gen-pass-doc)
tirx_tablegen(MLIR ${source}/Conversion/Passes.td reference/conversions.md -gen-pass-doc)

set(ptx "${CMAKE_CURRENT_BINARY_DIR}/reference/ptx.md")
add_custom_command(OUTPUT "${ptx}" COMMAND tirx-ptx-reference -o "${ptx}" DEPENDS tirx-ptx-reference)

add_custom_target(reference ALL DEPENDS ${TABLEGEN_OUTPUT} "${ptx}")
add_custom_target(update-reference
  COMMAND "${CMAKE_COMMAND}" -E copy ${TABLEGEN_OUTPUT} "${ptx}" "${CMAKE_CURRENT_SOURCE_DIR}/reference"
  DEPENDS reference
)
