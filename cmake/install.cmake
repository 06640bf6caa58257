# Installs the libraries and their headers, with what `find_package(highvane)` and pkg-config read. An installation can
# be moved, and so CPack's archive can be unpacked anywhere.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/highvane)
install(TARGETS highvane EXPORT highvane-static)
install(TARGETS highvane_shared EXPORT highvane-shared)
install(EXPORT highvane-static NAMESPACE highvane:: DESTINATION ${package_folder} FILE static-targets.cmake)
install(EXPORT highvane-shared NAMESPACE highvane:: DESTINATION ${package_folder} FILE shared-targets.cmake)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/highvane TYPE INCLUDE PATTERN ".*" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

# A static library's users link what it links, so the package finds each `Package::target` among those again.
get_target_property(linked highvane LINK_LIBRARIES)
list(FILTER linked EXCLUDE REGEX "^::@")  # CMake's own marks, around what another folder added.
list(REMOVE_DUPLICATES linked)
set(dependencies ${linked})
list(FILTER dependencies INCLUDE REGEX ".::")
list(TRANSFORM dependencies REPLACE "::.*" "")
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/highvane-config.cmake.in highvane-config.cmake
  INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(highvane-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/highvane-config.cmake ${PROJECT_BINARY_DIR}/highvane-config-version.cmake
  DESTINATION ${package_folder})

# pkg-config gets those as flags. `Requires.private` would make even the shared library's users install them.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "c\\+\\+|^m$")
set(flags ${linked} ${runtime})
list(TRANSFORM flags REPLACE "^.*::(.*)$" "\\1")
list(TRANSFORM flags REPLACE "^.*/lib([^./]+)[^/]*$" "\\1")
list(TRANSFORM flags PREPEND -l)
list(JOIN flags " " flags)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE headers)
configure_file(${CMAKE_CURRENT_LIST_DIR}/highvane.pc.in highvane.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/highvane.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# A build has one CPack configuration, which is the host's if highvane is a subproject.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  include(CPack)
endif()
