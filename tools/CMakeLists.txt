find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

# The rules by which pictures are compared, which the library's tests share.
add_library(highvane_difference STATIC measure/difference.cpp)
target_include_directories(highvane_difference PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
highvane_warnings(highvane_difference)

set(command_sources
  cli/ablate.cpp cli/bench.cpp cli/corpus.cpp cli/diff.cpp cli/frame_pattern.cpp cli/gate.cpp cli/inspect.cpp cli/json.cpp
  cli/cache_choice.cpp cli/listings.cpp cli/output.cpp cli/render.cpp cli/summary.cpp cli/sweep.cpp cli/timing.cpp cli/why.cpp
  checks/baseline.cpp checks/budget.cpp checks/gallery.cpp checks/junit.cpp checks/ledger.cpp checks/pinned.cpp
  checks/stored.cpp checks/suite.cpp
  reports/page.cpp reports/table.cpp reports/timeline.cpp)
set(measure_sources
  measure/bench.cpp measure/experiment.cpp measure/inference.cpp measure/input.cpp measure/progress.cpp
  measure/report.cpp measure/stage.cpp measure/subject.cpp
  reports/pictures.cpp
  why/advice.cpp why/costs.cpp why/coverage.cpp why/lookouts.cpp)

# All of the program but `main`, so that its parts can be tested. It sees the library's public API alone.
add_library(highvane_tools STATIC
  ${command_sources} cli/command_line.cpp
  demos/buildings.cpp demos/demos.cpp demos/finishes.cpp demos/land.cpp demos/props.cpp demos/sculptor.cpp demos/town.cpp
  demos/dungeon.cpp demos/vaults.cpp demos/valley.cpp demos/valley_ground.cpp
  demos/pixel_art.cpp demos/sprites.cpp
  ${measure_sources} measure/process.cpp)
# Its many small files share most of their headers, and compile several times faster together.
set_target_properties(highvane_tools PROPERTIES UNITY_BUILD ON)
if(NOT CMAKE_UNITY_BUILD)
  set_target_properties(highvane_tools PROPERTIES UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${command_sources} PROPERTIES UNITY_GROUP commands)
  set_source_files_properties(${measure_sources} PROPERTIES UNITY_GROUP measure)
else()
  set_target_properties(highvane_tools PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endif()
target_include_directories(highvane_tools SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_include_directories(highvane_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(highvane_tools
  PUBLIC highvane::highvane highvane_difference fmt::fmt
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
