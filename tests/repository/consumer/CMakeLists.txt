# A host's project in C++. It takes highvane from GIT_URL, without the file loaders, or else from an installation.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(GIT_URL)
  set(HIGHVANE_FILES OFF)
  include(FetchContent)
  FetchContent_Declare(highvane GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(highvane)
else()
  find_package(highvane 0.1 REQUIRED)
  add_compile_definitions(WITH_FILES)
endif()

add_executable(with_static main.cpp)
target_link_libraries(with_static PRIVATE highvane::highvane)
add_executable(with_shared main.cpp)
target_link_libraries(with_shared PRIVATE highvane::shared)
