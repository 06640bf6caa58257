find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(VulkanHeaders REQUIRED)

# Both libraries are made of the same objects.
add_library(highvane STATIC)
add_library(highvane::highvane ALIAS highvane)
add_library(highvane_shared SHARED)
add_library(highvane::shared ALIAS highvane_shared)
set_target_properties(highvane_shared PROPERTIES EXPORT_NAME shared OUTPUT_NAME highvane VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(MSVC)
  set_target_properties(highvane PROPERTIES OUTPUT_NAME highvane_static)
elseif(NOT WIN32 AND NOT APPLE)
  # Hidden visibility leaves the standard library's templates exported.
  target_link_options(highvane_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
foreach(library IN ITEMS highvane highvane_shared)
  target_compile_features(${library} PUBLIC cxx_std_20)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE fmt::fmt TBB::tbb)
endforeach()

# What code inside the library, and the tests of its parts, compile with.
add_library(highvane_internal INTERFACE)
target_include_directories(highvane_internal INTERFACE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(highvane_internal INTERFACE fmt::fmt glm::glm TBB::tbb Vulkan::Headers)

# highvane_layer(NAME SOURCES files... [LIBRARIES libraries...]) compiles a folder into the libraries as highvane_NAME.
function(highvane_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;LIBRARIES")
  add_library(highvane_${name} OBJECT ${layer_SOURCES})
  set_target_properties(highvane_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
  # A layer's files share most of their headers, and compile several times faster together.
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(highvane_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  endif()
  target_compile_definitions(highvane_${name} PRIVATE HIGHVANE_BUILDING)
  target_link_libraries(highvane_${name} PUBLIC highvane_internal ${layer_LIBRARIES})
  highvane_warnings(highvane_${name})
  # Unoptimised, a unit can have more functions than Windows' plain object format has sections.
  if(WIN32)
    target_compile_options(highvane_${name} PRIVATE $<$<BOOL:${MSVC}>:/bigobj> $<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>)
  endif()
  foreach(library IN ITEMS highvane highvane_shared)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:highvane_${name}>)
    target_link_libraries(${library} PRIVATE ${layer_LIBRARIES})
  endforeach()

  set_property(GLOBAL APPEND PROPERTY highvane_layers highvane_${name})
  set_property(GLOBAL APPEND PROPERTY highvane_code $<TARGET_OBJECTS:highvane_${name}>)
  foreach(linked IN LISTS layer_LIBRARIES)
    if(TARGET ${linked})
      get_target_property(imported ${linked} IMPORTED)
      get_target_property(type ${linked} TYPE)
      if(imported AND NOT type STREQUAL INTERFACE_LIBRARY)
        get_target_property(linked ${linked} LOCATION)
      endif()
    endif()
    if(IS_ABSOLUTE ${linked})
      set_property(GLOBAL APPEND PROPERTY highvane_code ${linked})
    endif()
  endforeach()
endfunction()

add_subdirectory(core)
if(HIGHVANE_FILES)
  add_subdirectory(assets)
endif()
add_subdirectory(assets/mesh)
add_subdirectory(assets/packing)
add_subdirectory(scene)
add_subdirectory(gpu)
add_subdirectory(render)
add_subdirectory(capi)

# The cache's version is a hash of all those objects, and of the libraries that they link. Its source does not end in
# .cpp, since lint makes each generated one of those, and would have to build everything first.
get_property(layers GLOBAL PROPERTY highvane_layers)
get_property(code GLOBAL PROPERTY highvane_code)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/stamp$<CONFIG>)
set(script ${PROJECT_SOURCE_DIR}/cmake/stamp.cmake)
file(GENERATE OUTPUT ${stamp}.txt CONTENT "${code}")
add_custom_command(OUTPUT ${stamp}.cxx DEPENDS ${layers} ${code} ${script} COMMENT "Hashing the library"
  COMMAND ${CMAKE_COMMAND} -DINPUTS=${stamp}.txt -DOUTPUT=${stamp}.cxx -P ${script} VERBATIM)
add_library(highvane_stamp OBJECT ${stamp}.cxx)
set_target_properties(highvane_stamp PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD OFF
  EXPORT_COMPILE_COMMANDS OFF)
target_sources(highvane PRIVATE $<TARGET_OBJECTS:highvane_stamp>)
target_sources(highvane_shared PRIVATE $<TARGET_OBJECTS:highvane_stamp>)
