# The package for find_package(TIRx). tirx_add_library installs each library.

include(CMakePackageConfigHelpers)
set(include_directory include)
set(package_directory lib/cmake/tirx)

install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/" DESTINATION include
  FILES_MATCHING
  PATTERN *.h PATTERN *.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/tirx-mlir)

# The C API declares the tools' two mains, and a program that calls them need
# name no other library.
target_link_libraries(TIRxCAPI INTERFACE "$<INSTALL_INTERFACE:TIRxTools>")

install(EXPORT TIRxTargets DESTINATION ${package_directory})
# For TIRX_PREBUILT_DIR.
export(EXPORT TIRxTargets FILE "${PROJECT_BINARY_DIR}/TIRxBuildTargets.cmake")
configure_package_config_file(cmake/TIRxConfig.cmake.in TIRxConfig.cmake
  INSTALL_DESTINATION ${package_directory} PATH_VARS include_directory)
write_basic_package_version_file(TIRxConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
  cmake/StaticMLIR.cmake
  "${PROJECT_BINARY_DIR}/TIRxConfig.cmake"
  "${PROJECT_BINARY_DIR}/TIRxConfigVersion.cmake"
  DESTINATION ${package_directory})
