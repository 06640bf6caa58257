# Installs the library and its headers, as the package that `find_package(highvane)` finds.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/highvane)
install(TARGETS highvane EXPORT highvane-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/highvane TYPE INCLUDE)
install(EXPORT highvane-targets NAMESPACE highvane:: DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

# A static library's users link what it links, so the package finds each `Package::target` among those again.
get_target_property(linked highvane LINK_LIBRARIES)
list(FILTER linked INCLUDE REGEX ".::")
list(TRANSFORM linked REPLACE "^(.*:)?([A-Za-z0-9_]+)::.*" "\\2" OUTPUT_VARIABLE dependencies)
list(REMOVE_DUPLICATES dependencies)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/highvane-config.cmake.in highvane-config.cmake
  INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(highvane-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/highvane-config.cmake ${PROJECT_BINARY_DIR}/highvane-config-version.cmake
  DESTINATION ${package_folder})
