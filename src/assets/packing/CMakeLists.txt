find_package(meshoptimizer REQUIRED)
highvane_layer(packing SOURCES cached.cpp coverage.cpp orders.cpp palette.cpp proxies.cpp texels.cpp trimming.cpp vertices.cpp
  LIBRARIES meshoptimizer::meshoptimizer)
