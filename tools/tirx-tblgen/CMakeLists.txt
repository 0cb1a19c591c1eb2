add_executable(tirx-tblgen Intrinsics.cpp PTXForms.cpp PythonWrappers.cpp tirx-tblgen.cpp)
# The shared LLVM does not export TableGen.
target_link_libraries(tirx-tblgen PRIVATE LLVMTableGen LLVMSupport)

# What LLVM's tablegen() needs to know of a generator.
set(TIRX_TABLEGEN_EXE tirx-tblgen PARENT_SCOPE)
set(TIRX_TABLEGEN_TARGET tirx-tblgen PARENT_SCOPE)
