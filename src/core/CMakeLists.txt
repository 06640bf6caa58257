highvane_layer(core SOURCES camera.cpp group_tree.cpp image.cpp math.cpp polygon.cpp
  ranges.cpp settings.cpp spelling.cpp statistics.cpp)
