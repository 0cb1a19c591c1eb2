find_program(TIRX_LIT NAMES lit llvm-lit REQUIRED HINTS "${LLVM_TOOLS_BINARY_DIR}")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-tirx
  COMMAND "${TIRX_LIT}" -sv "${CMAKE_CURRENT_BINARY_DIR}"
  DEPENDS tirx-compile tirx-opt
  COMMENT "Running the lit tests"
  USES_TERMINAL
)
