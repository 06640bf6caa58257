highvane_test(mesh levels_test.cpp prepare_test.cpp shapes.cpp)
