highvane_test(scene cells_test.cpp hierarchy_test.cpp landscape_test.cpp poses_test.cpp rays_test.cpp scene_test.cpp
  sprites_test.cpp)
