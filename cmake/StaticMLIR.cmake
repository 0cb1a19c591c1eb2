# MLIR and LLVM are linked statically: tools start faster, and the Python module
# can hide them from the other copies of LLVM in its process. Debian's targets
# ask for the shared LLVM, and for a solver that nothing here calls.
block()
  foreach(target IN LISTS MLIR_EXPORTED_TARGETS ITEMS LLVMSupport)
    if(TARGET ${target})
      get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
      if(libraries)
        list(FILTER libraries EXCLUDE REGEX "^(\\$<LINK_ONLY:)?LLVM>?$|libz3")
        set_target_properties(${target} PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
      endif()
    endif()
  endforeach()
endblock()
