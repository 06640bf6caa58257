if(NOT TARGET highvane_program)
  return()
endif()
find_package(nlohmann_json REQUIRED)

highvane_test(tools demos_test.cpp parts_test.cpp program_test.cpp)
target_link_libraries(tools_tests PRIVATE highvane_tools nlohmann_json::nlohmann_json)
target_compile_definitions(tools_tests PRIVATE
  HIGHVANE_PROGRAM="$<TARGET_FILE:highvane_program>" HIGHVANE_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")
add_dependencies(tools_tests highvane_program)
