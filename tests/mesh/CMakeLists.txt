highvane_test(mesh OPTIMISED levels_test.cpp motions_test.cpp posed_levels_test.cpp prepare_test.cpp shapes.cpp)
