# A project of its own, since it needs Clang and its own flags. fuzz/run builds it.
cmake_minimum_required(VERSION 3.25)
project(highvane_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
  -fno-omit-frame-pointer)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)
add_subdirectory(.. highvane EXCLUDE_FROM_ALL)

add_library(fuzz_targets OBJECT targets.cpp)
target_link_libraries(fuzz_targets PRIVATE highvane_internal)

foreach(target IN ITEMS world gltf accessor ktx dds image)
  add_executable(fuzz_${target} main.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE HIGHVANE_FUZZ_TARGET=${target})
  target_link_libraries(fuzz_${target} PRIVATE fuzz_targets highvane_core highvane_files)
endforeach()
