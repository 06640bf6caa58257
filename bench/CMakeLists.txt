find_package(fmt REQUIRED)

add_executable(movers movers.cpp)
target_link_libraries(movers PRIVATE highvane::highvane fmt::fmt)
highvane_warnings(movers)

add_executable(c_api c_api.cpp)
target_link_libraries(c_api PRIVATE highvane_tools)
highvane_warnings(c_api)
