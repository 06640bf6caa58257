highvane_test(render
  support/pictures.cpp support/plants.cpp support/rig.cpp support/shapes.cpp
  animation_test.cpp blending_test.cpp cells_test.cpp deferred_test.cpp edits_test.cpp environment_test.cpp lights_test.cpp
  foliage_test.cpp impostors_test.cpp
  local_shadows_test.cpp merging_test.cpp movers_test.cpp
  scatter_test.cpp shading_test.cpp shadows_test.cpp sky_test.cpp spirv_test.cpp
  switches_test.cpp terrain_test.cpp textures_test.cpp views_test.cpp visibility_test.cpp water_test.cpp
  memory_test.cpp regions_test.cpp palettes_test.cpp particles_test.cpp sprites_test.cpp)
