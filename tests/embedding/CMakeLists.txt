find_package(Vulkan REQUIRED)

add_library(test_host OBJECT support/host.cpp)
target_include_directories(test_host PRIVATE ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_host PUBLIC highvane_internal Vulkan::Vulkan GTest::gtest)
target_compile_options(test_host PRIVATE ${unoptimised})
highvane_warnings(test_host)
foreach(shader IN ITEMS marker.vert marker.frag)
  add_custom_command(OUTPUT ${shader}.inc DEPENDS support/${shader}
    COMMAND ${HIGHVANE_GLSLC} -std=460 -mfmt=num -o ${shader}.inc ${CMAKE_CURRENT_SOURCE_DIR}/support/${shader})
  target_sources(test_host PRIVATE ${shader}.inc)
endforeach()

highvane_test(embedding ${render_support} ../render/support/plants.cpp cache_entries_test.cpp cache_test.cpp
  extras_test.cpp host_device_test.cpp layers_test.cpp live_textures_test.cpp passes_test.cpp picking_test.cpp
  prepared_test.cpp window_test.cpp)
target_link_libraries(embedding_tests PRIVATE test_host)
