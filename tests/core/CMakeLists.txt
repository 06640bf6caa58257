highvane_test(core camera_test.cpp group_tree_test.cpp image_test.cpp math_test.cpp ranges_test.cpp settings_test.cpp)
