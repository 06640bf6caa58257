find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)

add_custom_target(benchmarks)

# highvane_benchmark(NAME SOURCES files... [LIBRARIES targets...]) makes a program that only `benchmarks` builds.
function(highvane_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 bench "" "" "SOURCES;LIBRARIES")
  add_executable(${name} EXCLUDE_FROM_ALL ${bench_SOURCES})
  target_link_libraries(${name} PRIVATE highvane_tools ${bench_LIBRARIES})
  highvane_warnings(${name})
  add_dependencies(benchmarks ${name})
endfunction()

foreach(name c_api movers pairs sprites)
  highvane_benchmark(${name} SOURCES ${name}.cpp)
endforeach()

highvane_benchmark(width SOURCES width.cpp width_worlds.cpp LIBRARIES glm::glm nlohmann_json::nlohmann_json)
target_compile_definitions(width PRIVATE HIGHVANE_PROGRAM="$<TARGET_FILE:highvane_program>")
add_dependencies(width highvane_program)

# It asks glibc how much is allocated.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  highvane_benchmark(streaming SOURCES streaming.cpp)
endif()

# Only this comparison needs SDL2, so set-up does not install it.
find_package(SDL2 CONFIG QUIET)
if(TARGET SDL2::SDL2)
  highvane_benchmark(sprites_sdl SOURCES sprites_sdl.cpp LIBRARIES SDL2::SDL2)
endif()

# Only the race needs OpenSceneGraph and EGL, so set-up does not install them.
find_package(OpenSceneGraph 3.6 QUIET COMPONENTS osgGA osgUtil osgViewer)
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(OPENSCENEGRAPH_FOUND AND TARGET OpenGL::EGL AND TARGET OpenGL::OpenGL)
  find_package(meshoptimizer REQUIRED)
  highvane_benchmark(race SOURCES
    race/drawables.cpp race/gl_context.cpp race/graph.cpp race/main.cpp race/peer.cpp race/refusals.cpp race/scenery.cpp
    race/shadows.cpp race/shapes.cpp race/states.cpp race/worlds.cpp
    LIBRARIES glm::glm meshoptimizer::meshoptimizer OpenGL::EGL OpenGL::OpenGL ${OPENSCENEGRAPH_LIBRARIES})
  set_target_properties(race PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(race SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
endif()
