highvane_test(threads QUICK ../render/support/pictures.cpp ../render/support/shapes.cpp threads_test.cpp)
