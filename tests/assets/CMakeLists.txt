find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

highvane_test(assets
  damage_test.cpp gltf_animation_test.cpp gltf_geometry_test.cpp gltf_material_test.cpp gltf_scene_test.cpp
  image_test.cpp lights_test.cpp overrides_test.cpp paths_test.cpp shared_data_test.cpp support.cpp
  texture_file_test.cpp world_motion_test.cpp world_test.cpp
  ${PROJECT_SOURCE_DIR}/fuzz/targets.cpp)
# The tests encode what they then load.
target_include_directories(assets_tests PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
target_include_directories(assets_tests SYSTEM PRIVATE ${TURBOJPEG_INCLUDE_DIR} ${WEBP_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(assets_tests PRIVATE draco::draco meshoptimizer::meshoptimizer)
target_precompile_headers(assets_tests PRIVATE <filesystem> <fmt/format.h>)
# Optimised and one by one, these files take minutes to compile and save nothing in running.
set_target_properties(assets_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(assets_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
