# Compiles the library's core, without its file loaders, for Windows. Debian has no Windows builds of the libraries that
# it uses, so nothing is linked, and their headers alone stand in for them.
cmake_minimum_required(VERSION 3.25)
project(mingw LANGUAGES CXX)

# The compiler sees these links, and none of the system's other headers.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name IN ITEMS fmt glm meshoptimizer.h oneapi tbb vk_video vulkan xxhash.h)
  find_file(${name}_path ${name} PATHS /usr/local/include /usr/include NO_DEFAULT_PATH REQUIRED)
  file(CREATE_LINK ${${name}_path} ${headers}/${name} SYMBOLIC)
endforeach()

function(stand_in package target)
  string(TOLOWER ${package} name)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}-config.cmake)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
endfunction()
stand_in(fmt fmt::fmt)
stand_in(glm glm::glm)
stand_in(meshoptimizer meshoptimizer::meshoptimizer)
stand_in(TBB TBB::tbb)
stand_in(VulkanHeaders Vulkan::Headers)
set(XXHASH_INCLUDE_DIR ${headers})

# Generating the code would take as long again. Remove this to get objects.
add_compile_options(-fsyntax-only)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(HIGHVANE_FILES OFF)
set(HIGHVANE_WERROR ON)
add_subdirectory(../../.. highvane)

# Windows has `near`, `far`, `min` and more as macros, and hosts include its header before ours.
add_library(host OBJECT host.cpp)
target_link_libraries(host PRIVATE highvane_internal)
target_compile_features(host PRIVATE cxx_std_20)

get_target_property(objects highvane SOURCES)
add_custom_target(objects DEPENDS ${objects} $<TARGET_OBJECTS:host>)
