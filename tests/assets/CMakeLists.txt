find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)

highvane_test(assets
  archives_test.cpp cells_test.cpp damage_test.cpp
  gltf_animation_test.cpp gltf_geometry_test.cpp gltf_material_test.cpp gltf_scene_test.cpp
  image_test.cpp landscape_test.cpp lights_test.cpp overrides_test.cpp paths_test.cpp shared_data_test.cpp support.cpp
  sprites_test.cpp streamed_test.cpp texture_file_test.cpp world_motion_test.cpp world_test.cpp
  ${PROJECT_SOURCE_DIR}/fuzz/targets.cpp)
# The tests encode what they then load.
target_include_directories(assets_tests PRIVATE ${PROJECT_SOURCE_DIR}/fuzz)
target_include_directories(assets_tests SYSTEM PRIVATE ${TURBOJPEG_INCLUDE_DIR} ${WEBP_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(assets_tests PRIVATE draco::draco meshoptimizer::meshoptimizer)
