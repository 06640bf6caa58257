highvane_test(scene hierarchy_test.cpp poses_test.cpp scene_test.cpp)
