# A host's project in plain C, around examples/pyramid.c.
cmake_minimum_required(VERSION 3.25)
project(c_consumer LANGUAGES C)

find_package(highvane REQUIRED)
add_executable(pyramid pyramid.c)
target_link_libraries(pyramid PRIVATE highvane::shared)
