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
