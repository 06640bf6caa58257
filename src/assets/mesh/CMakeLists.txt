find_package(meshoptimizer REQUIRED)

highvane_layer(mesh
  SOURCES chunks.cpp geometry.cpp prepare.cpp source.cpp
  LIBRARIES meshoptimizer::meshoptimizer)
