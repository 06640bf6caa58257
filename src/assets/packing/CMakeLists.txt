highvane_layer(packing SOURCES texels.cpp vertices.cpp)
