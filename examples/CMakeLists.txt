# See README.md. The programs land in the build folder's `examples`.
find_package(glfw3 REQUIRED)
find_package(Vulkan REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(examples ALL)

# highvane_example(NAME SOURCES files... LIBRARIES libraries...)
function(highvane_example name)
  cmake_parse_arguments(PARSE_ARGV 1 example "" "" "SOURCES;LIBRARIES")
  add_executable(example_${name} ${example_SOURCES})
  # Even C is linked as C++, so that it gets the sanitisers of a preset.
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_link_libraries(example_${name} PRIVATE ${example_LIBRARIES})
  highvane_warnings(example_${name})
  add_dependencies(examples example_${name})
endfunction()

highvane_example(first_picture SOURCES first_picture.cpp LIBRARIES highvane::shared)
highvane_example(game_loop SOURCES game_loop.cpp LIBRARIES highvane::shared glfw Vulkan::Headers)
highvane_example(host_device SOURCES host_device.cpp host_engine.cpp LIBRARIES highvane::shared Vulkan::Vulkan)
highvane_example(pyramid_c SOURCES pyramid.c LIBRARIES highvane::shared)

# highvane_foreign_example(NAME OUTPUT SOURCE command...) builds with a compiler that CMake does not know.
function(highvane_foreign_example name output source)
  add_custom_command(OUTPUT ${output} COMMAND ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source} highvane_shared VERBATIM)
  add_custom_target(example_${name} DEPENDS ${output})
  add_dependencies(examples example_${name})
endfunction()

# A sanitised library cannot be loaded by a program that is not.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()
find_program(HIGHVANE_MCS mcs)
if(HIGHVANE_MCS)
  highvane_foreign_example(csharp Pyramid.exe Pyramid.cs ${HIGHVANE_MCS} -unsafe -out:Pyramid.exe)
endif()
find_program(HIGHVANE_RUSTC rustc)
if(HIGHVANE_RUSTC)
  highvane_foreign_example(rust pyramid_rust pyramid.rs
    ${HIGHVANE_RUSTC} --edition 2021 -L $<TARGET_FILE_DIR:highvane_shared> -o pyramid_rust)
endif()
