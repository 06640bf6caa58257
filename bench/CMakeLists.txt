find_package(fmt REQUIRED)

add_executable(movers movers.cpp)
target_link_libraries(movers PRIVATE highvane::highvane fmt::fmt)
highvane_warnings(movers)
