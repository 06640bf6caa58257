find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)

add_library(highvane STATIC)
add_library(highvane::highvane ALIAS highvane)
target_compile_features(highvane PUBLIC cxx_std_20)
target_include_directories(highvane PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# What code inside the library, and the tests of its parts, compile with.
add_library(highvane_internal INTERFACE)
target_include_directories(highvane_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(highvane_internal INTERFACE fmt::fmt glm::glm TBB::tbb)
target_link_libraries(highvane PRIVATE fmt::fmt TBB::tbb)

# highvane_layer(NAME SOURCES files... [LIBRARIES libraries...]) compiles a folder into the library as highvane_NAME.
function(highvane_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;LIBRARIES")
  add_library(highvane_${name} OBJECT ${layer_SOURCES})
  set_target_properties(highvane_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(highvane_${name} PUBLIC highvane_internal ${layer_LIBRARIES})
  highvane_warnings(highvane_${name})
  target_sources(highvane PRIVATE $<TARGET_OBJECTS:highvane_${name}>)
  target_link_libraries(highvane PRIVATE ${layer_LIBRARIES})
endfunction()

add_subdirectory(core)
add_subdirectory(assets)
add_subdirectory(assets/mesh)
add_subdirectory(assets/packing)
add_subdirectory(scene)
add_subdirectory(gpu)
add_subdirectory(render)
