if(NOT TARGET highvane_program)
  return()
endif()
find_package(nlohmann_json REQUIRED)

highvane_test(tools demos_test.cpp parts_test.cpp program_test.cpp)
target_link_libraries(tools_tests PRIVATE highvane_tools nlohmann_json::nlohmann_json)
target_compile_definitions(tools_tests PRIVATE
  HIGHVANE_PROGRAM="$<TARGET_FILE:highvane_program>" HIGHVANE_DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")
add_dependencies(tools_tests highvane_program)

highvane_test(checks checks/measuring_test.cpp checks/parts_test.cpp checks/regression_test.cpp checks/why_test.cpp)
target_link_libraries(checks_tests PRIVATE highvane_tools nlohmann_json::nlohmann_json)
target_compile_definitions(checks_tests PRIVATE HIGHVANE_PROGRAM="$<TARGET_FILE:highvane_program>")
add_dependencies(checks_tests highvane_program)

find_package(X11 REQUIRED)
target_sources(tools_tests PRIVATE viewer/parts_test.cpp viewer/window_test.cpp viewer/child.cpp viewer/desktop.cpp)
target_link_libraries(tools_tests PRIVATE X11::X11)

# The program as it is with HIGHVANE_VIEWER off: the linker takes this `view`, and so leaves the library's alone.
add_executable(highvane_without_viewer ${PROJECT_SOURCE_DIR}/tools/cli/main.cpp ${PROJECT_SOURCE_DIR}/tools/cli/no_view.cpp)
target_link_libraries(highvane_without_viewer PRIVATE highvane_tools)
highvane_warnings(highvane_without_viewer)
add_test(NAME Program.SaysSoIfItHasNoViewer COMMAND highvane_without_viewer view demo:town)
set_tests_properties(Program.SaysSoIfItHasNoViewer PROPERTIES PASS_REGULAR_EXPRESSION "has no viewer.*HIGHVANE_VIEWER")
