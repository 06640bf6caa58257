find_package(VulkanHeaders REQUIRED)

add_library(fault_layer SHARED support/layer.cpp)
target_include_directories(fault_layer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fault_layer PRIVATE Vulkan::Headers)
target_compile_options(fault_layer PRIVATE ${unoptimised})
highvane_warnings(fault_layer)
file(GENERATE OUTPUT layer/faults.json INPUT support/layer.json)

highvane_test(faults ${render_support} ../render/support/plants.cpp
  support/editor.cpp support/heap.cpp support/sampler.cpp
  drawing_test.cpp embedding_test.cpp front_ends_test.cpp random_edits_test.cpp scene_test.cpp)
target_link_libraries(faults_tests PRIVATE fault_layer test_host)
target_compile_definitions(faults_tests PRIVATE
  HIGHVANE_PROGRAM="$<TARGET_FILE:highvane_program>" HIGHVANE_LAYER_DIR="${CMAKE_CURRENT_BINARY_DIR}/layer")
add_dependencies(faults_tests highvane_program)

# Only what is linked into this program allocates through support/heap.cpp. The driver and validation could not survive
# a failure, so they must not get to use this program's copies of the standard library's templates either.
foreach(operator IN ITEMS _Znwm _Znam _ZnwmSt11align_val_t _ZdlPv _ZdlPvm _ZdaPv _ZdaPvm _ZdlPvSt11align_val_t
                          _ZdlPvmSt11align_val_t)
  target_link_options(faults_tests PRIVATE LINKER:--wrap=${operator})
endforeach()
target_link_options(faults_tests PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/support/nothing.map)
