highvane_test(mesh levels_test.cpp motions_test.cpp prepare_test.cpp shapes.cpp)
