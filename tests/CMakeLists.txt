find_package(GTest REQUIRED)
include(GoogleTest)
set(unoptimised $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# highvane_test(NAME [OPTIMISED] [SHARED] files...) makes the program NAME_tests, and each of its cases a CTest test.
# Most tests spend their time in the library, so they are compiled as one unit and unoptimised. SHARED links the shared
# library.
function(highvane_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "OPTIMISED;SHARED" "" "")
  add_executable(${name}_tests ${test_UNPARSED_ARGUMENTS})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE HIGHVANE_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  target_link_libraries(${name}_tests PRIVATE
    $<IF:$<BOOL:${test_SHARED}>,highvane_shared,highvane> highvane_internal highvane_difference GTest::gmock GTest::gtest_main)
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(NOT test_OPTIMISED)
    target_compile_options(${name}_tests PRIVATE ${unoptimised})
  endif()
  highvane_warnings(${name}_tests)
  # The validation layer is unloaded with its instance, and LeakSanitizer then takes what its globals held for leaks.
  if(name MATCHES "^(capi|embedding|threads|examples|gpu|render|tools|checks)$")
    set(properties ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  elseif(name STREQUAL "faults")
    set(properties ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)
  endif()
  # For pictures this small, Mesa's CPU driver would spend far longer on optimising shaders than on running them.
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT_MODIFICATION GALLIVM_PERF=set:nopt ${properties})
endfunction()

set(render_support pictures.cpp rig.cpp shapes.cpp)
list(TRANSFORM render_support PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/render/support/)

add_subdirectory(core)
add_subdirectory(assets)
add_subdirectory(mesh)
add_subdirectory(scene)
add_subdirectory(gpu)
add_subdirectory(render)
add_subdirectory(embedding)
add_subdirectory(capi)
add_subdirectory(threads)
add_subdirectory(tools)
add_subdirectory(faults)
add_subdirectory(regression)
add_subdirectory(examples)
add_subdirectory(repository)
