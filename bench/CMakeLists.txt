find_package(fmt REQUIRED)

foreach(name movers pairs)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE highvane::highvane fmt::fmt)
  highvane_warnings(${name})
endforeach()

add_executable(c_api c_api.cpp)
target_link_libraries(c_api PRIVATE highvane_tools)
highvane_warnings(c_api)
