include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)

highvane_layer(render SOURCES
  constants.cpp engine.cpp frame.cpp log.cpp renderer.cpp submitter.cpp view.cpp vulkan.cpp window.cpp
  tables/geometry.cpp tables/groups.cpp tables/items.cpp tables/materials.cpp
  tables/moves.cpp tables/palettes.cpp tables/table.cpp tables/tables.cpp tables/textures.cpp tables/transients.cpp
  impostors/bake.cpp impostors/cached.cpp impostors/design.cpp impostors/impostors.cpp impostors/outlines.cpp
  animation/deformable.cpp animation/performances.cpp
  visibility/crowding.cpp visibility/device_culler.cpp visibility/host_culler.cpp visibility/plan.cpp visibility/pyramid.cpp
  visibility/viewpoints.cpp visibility/visibility.cpp
  notes.cpp visibility/itemize.cpp
  surfaces/deferral.cpp surfaces/layers.cpp surfaces/lines.cpp surfaces/painter.cpp surfaces/passes.cpp
  shadows/cascade_cache.cpp shadows/cascades.cpp shadows/caster_pass.cpp shadows/local_shadows.cpp shadows/sun_shadows.cpp
  lights/clusters.cpp lights/grid.cpp lights/host_binner.cpp lights/selection.cpp lights/table.cpp
  cells/membership.cpp cells/openings.cpp cells/outlines.cpp cells/rooms.cpp cells/sight.cpp cells/zones.cpp
  memory/arrivals.cpp memory/budget.cpp memory/rations.cpp
  merging/clusters.cpp merging/merger.cpp
  sky/air.cpp sky/environment.cpp
  terrain/meadows.cpp terrain/patches.cpp terrain/sowing.cpp terrain/terrains.cpp terrain/tile.cpp terrain/tiling.cpp
  water/bodies.cpp water/mirror.cpp water/passes.cpp water/ripples.cpp
  sprites/canvas.cpp sprites/effects.cpp sprites/emitters.cpp sprites/gallery.cpp sprites/order.cpp sprites/places.cpp
  sprites/alpha_map.cpp sprites/table.cpp sprites/weather.cpp
  post/compose.cpp post/targets.cpp)
target_precompile_headers(highvane_render PRIVATE
  <glm/glm.hpp> <fmt/format.h> <tbb/parallel_for.h> <set> <algorithm> <filesystem> <functional> <map> <memory> <unordered_map> <vector>)

# Their inner loops are small vector functions, which -O2 leaves as calls.
set_source_files_properties(tables/moves.cpp sprites/places.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3;-fno-math-errno;-fno-semantic-interposition>")

highvane_shaders(highvane_render
  "cull visibility/cull.comp"
  "compact visibility/compact.comp"
  "reduce_depth visibility/pyramid.comp FROM_DEPTH"
  "reduce_samples visibility/pyramid.comp FROM_DEPTH MULTISAMPLED"
  "reduce_level visibility/pyramid.comp"
  "gather_lights lights/gather.comp"
  "bin_lights lights/bin.comp"
  "caster_vertex surfaces/surface.vert POSITION_ONLY"
  "lean_vertex surfaces/surface.vert"
  "full_vertex surfaces/surface.vert FULL"
  "caster_deformed surfaces/surface.vert DEFORMED POSITION_ONLY"
  "lean_deformed surfaces/surface.vert DEFORMED"
  "full_deformed surfaces/surface.vert DEFORMED FULL"
  "lean_solid surfaces/surface.frag"
  "lean_masked surfaces/surface.frag MASKED"
  "lean_cut_out surfaces/surface.frag MASKED DEPTH_ONLY"
  "lean_solid_deferred surfaces/surface.frag DEFERRED"
  "lean_masked_deferred surfaces/surface.frag DEFERRED MASKED"
  "impostor_deferred surfaces/surface.frag DEFERRED IMPOSTOR"
  "deferred_vertex surfaces/deferred.vert"
  "deferred_light surfaces/deferred.frag"
  "full_solid surfaces/surface.frag FULL"
  "full_masked surfaces/surface.frag FULL MASKED"
  "full_cut_out surfaces/surface.frag FULL MASKED DEPTH_ONLY"
  "terrain_caster surfaces/surface.vert TERRAIN POSITION_ONLY"
  "terrain_vertex surfaces/surface.vert TERRAIN"
  "terrain_solid surfaces/surface.frag TERRAIN"
  "terrain_masked surfaces/surface.frag TERRAIN MASKED"
  "terrain_cut_out surfaces/surface.frag TERRAIN MASKED DEPTH_ONLY"
  "water_sight water/sight.comp"
  "water_vertex water/water.vert"
  "water_over_pixels water/shade.frag"
  "water_over_samples water/shade.frag MULTISAMPLED"
  "place_water water/place.frag"
  "sky sky/sky.frag"
  "impostor_vertex surfaces/surface.vert IMPOSTOR"
  "impostor_lit surfaces/surface.frag IMPOSTOR"
  "impostor_depth surfaces/surface.frag IMPOSTOR DEPTH_ONLY"
  "impostor_texels surfaces/surface.frag BAKE FULL MASKED"
  "spread_heights impostors/spread.frag"
  "prefilter_panorama sky/prefilter.comp"
  "prefilter_cube sky/prefilter.comp CUBE"
  "integrate_brdf sky/brdf_table.comp"
  "panorama_background sky/background.frag"
  "cube_background sky/background.frag CUBE"
  "mark_sprites sprites/cull.comp MARK"
  "rank_sprites sprites/cull.comp RANK"
  "list_sprites sprites/cull.comp"
  "emitter_sight sprites/sight.comp"
  "painted_sprite sprites/sprite.vert"
  "billboard_vertex sprites/sprite.vert IN_WORLD"
  "painted_particle sprites/particle.vert"
  "particle_in_world sprites/particle.vert IN_WORLD"
  "weather_vertex sprites/weather.vert IN_WORLD"
  "painted_quad sprites/quad.frag"
  "quad_in_world sprites/quad.frag IN_WORLD"
  "screen post/screen.vert"
  "same_depth post/depth.frag"
  "farthest_sample post/depth.frag MULTISAMPLED FARTHEST"
  "resolve_pixels post/resolve.frag"
  "resolve_samples post/resolve.frag MULTISAMPLED"
  "nearest_sample post/depth.frag MULTISAMPLED"
  "compose post/compose.frag"
  "line_vertex surfaces/lines.vert"
  "line_color surfaces/lines.frag"
  "export_pixels post/export.comp"
  "export_samples post/export.comp MULTISAMPLED")
