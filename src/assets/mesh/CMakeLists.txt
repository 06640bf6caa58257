find_package(meshoptimizer REQUIRED)

highvane_layer(mesh
  SOURCES chunks.cpp collapse.cpp drift.cpp geometry.cpp levels.cpp likeness.cpp motions.cpp prepare.cpp
    simplifier.cpp smooth_normals.cpp source.cpp surface.cpp survey.cpp tangents.cpp thinning.cpp views.cpp
  LIBRARIES meshoptimizer::meshoptimizer)
