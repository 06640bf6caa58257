highvane_test(scene scene_test.cpp)
