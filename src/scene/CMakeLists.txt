highvane_layer(scene SOURCES
  animation.cpp animation_checks.cpp bounds.cpp cells.cpp checks.cpp clips.cpp conversion.cpp daylight.cpp draw_state.cpp
  eye.cpp ground.cpp landscape.cpp landscape_checks.cpp hierarchy.cpp instances.cpp
  inventory.cpp lights.cpp meshes.cpp models.cpp poses.cpp preparation.cpp ray_index.cpp rays.cpp rig.cpp scene.cpp
  sharing.cpp textures.cpp triangle_tree.cpp
  emission.cpp sprite_checks.cpp sprite_shapes.cpp sprites.cpp regions.cpp rollback.cpp streamer.cpp)
target_precompile_headers(highvane_scene PRIVATE
  <glm/glm.hpp> <fmt/format.h> <algorithm> <functional> <map> <memory> <set> <unordered_map> <vector>)
