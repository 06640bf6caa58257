highvane_test(gpu hazards_test.cpp)
