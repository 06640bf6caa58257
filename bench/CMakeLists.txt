find_package(fmt REQUIRED)

foreach(name movers pairs)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE highvane::highvane fmt::fmt)
  highvane_warnings(${name})
endforeach()

add_executable(c_api c_api.cpp)
target_link_libraries(c_api PRIVATE highvane_tools)
highvane_warnings(c_api)

# It asks glibc how much is allocated.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(streaming streaming.cpp)
  target_link_libraries(streaming PRIVATE highvane_tools)
  highvane_warnings(streaming)
endif()

add_executable(sprites sprites.cpp)
target_link_libraries(sprites PRIVATE highvane::highvane fmt::fmt)
highvane_warnings(sprites)

# Only this comparison needs SDL2, so set-up does not install it.
find_package(SDL2 CONFIG QUIET)
if(TARGET SDL2::SDL2)
  add_executable(sprites_sdl sprites_sdl.cpp)
  target_link_libraries(sprites_sdl PRIVATE highvane::highvane fmt::fmt SDL2::SDL2)
  highvane_warnings(sprites_sdl)
endif()

# Only the race needs OpenSceneGraph and EGL, so set-up does not install them, and it is built only when asked for.
find_package(OpenSceneGraph 3.6 QUIET COMPONENTS osgGA osgUtil osgViewer)
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(OPENSCENEGRAPH_FOUND AND TARGET OpenGL::EGL AND TARGET OpenGL::OpenGL)
  find_package(glm REQUIRED)
  find_package(meshoptimizer REQUIRED)
  add_executable(race EXCLUDE_FROM_ALL
    race/drawables.cpp race/gl_context.cpp race/graph.cpp race/main.cpp race/peer.cpp race/refusals.cpp race/scenery.cpp
    race/shadows.cpp race/shapes.cpp race/states.cpp race/worlds.cpp)
  set_target_properties(race PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(race SYSTEM PRIVATE ${OPENSCENEGRAPH_INCLUDE_DIRS})
  target_link_libraries(race PRIVATE
    highvane_tools glm::glm meshoptimizer::meshoptimizer OpenGL::EGL OpenGL::OpenGL ${OPENSCENEGRAPH_LIBRARIES})
  highvane_warnings(race)
endif()
