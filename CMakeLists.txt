cmake_minimum_required(VERSION 3.25)
project(highvane VERSION 0.1.0 DESCRIPTION "Draws big game worlds fast" LANGUAGES CXX)

option(HIGHVANE_TOOLS "Build the highvane program" ${PROJECT_IS_TOP_LEVEL})
option(HIGHVANE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HIGHVANE_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/warnings.cmake)
include(GNUInstallDirs)

add_subdirectory(src)
if(HIGHVANE_TOOLS)
  add_subdirectory(tools)
endif()
if(HIGHVANE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
