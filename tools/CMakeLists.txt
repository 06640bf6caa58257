find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# All of the program but `main`, so that its parts can be tested. It sees the library's public API alone.
add_library(highvane_tools STATIC
  cli/bench.cpp cli/command_line.cpp cli/frame_pattern.cpp cli/json.cpp cli/listings.cpp
  cli/output.cpp cli/render.cpp cli/summary.cpp cli/timing.cpp
  demos/buildings.cpp demos/demos.cpp demos/finishes.cpp demos/land.cpp demos/props.cpp demos/sculptor.cpp demos/town.cpp
  demos/dungeon.cpp demos/vaults.cpp demos/valley.cpp demos/valley_ground.cpp
  demos/pixel_art.cpp demos/sprites.cpp
  measure/bench.cpp measure/input.cpp measure/process.cpp measure/report.cpp measure/stage.cpp
  measure/subject.cpp)
target_include_directories(highvane_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(highvane_tools
  PUBLIC highvane::highvane fmt::fmt
  PRIVATE CLI11::CLI11 glm::glm nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(highvane_tools PRIVATE HIGHVANE_VERSION="${PROJECT_VERSION}")
highvane_warnings(highvane_tools)
if(HIGHVANE_VIEWER)
  include(viewer/viewer.cmake)
else()
  target_sources(highvane_tools PRIVATE cli/no_view.cpp)
endif()

if(TARGET highvane_render)
  add_executable(highvane_program cli/main.cpp)
  set_target_properties(highvane_program PROPERTIES OUTPUT_NAME highvane)
  target_link_libraries(highvane_program PRIVATE highvane_tools)
  highvane_warnings(highvane_program)
  install(TARGETS highvane_program)
endif()
