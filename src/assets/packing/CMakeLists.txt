highvane_layer(packing SOURCES coverage.cpp texels.cpp vertices.cpp)
