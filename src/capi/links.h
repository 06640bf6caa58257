// The members of each description, and the C++ members that they stand for. `io` is a Reader or a Writer.
#pragma once

#include "capi/convert.h"
#include "capi/landscape_links.h"
#include "capi/sprite_links.h"

struct hv_cache : highvane::Cache {};
struct hv_scene : highvane::Scene {};
struct hv_renderer : highvane::Renderer {};
struct hv_window : highvane::Window {};
struct hv_view : highvane::View {
    highvane::Image pixels{};
};

namespace highvane::capi {

inline Cache cache_of(const hv_cache* cache) {
    return cache != nullptr ? static_cast<const Cache&>(*cache) : Cache();
}

inline std::filesystem::path path_of(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// C lists by slot what C++ holds in an array or a map.
using SlotMap = std::pair<MapSlot, Map>;
using SlotImage = std::pair<MapSlot, SharedImage>;

void link(auto& io, Like<hv_space> auto& c, Like<Space> auto& it) {
    io(c.up, it.up);
    io(c.units_per_metre, it.units_per_metre);
}

void link(auto& io, Like<hv_image> auto& c, Like<Image> auto& it) {
    io(c.size, it.size);
    io(c.format, it.format);
    io(c.levels, it.levels);
    io(c.faces, it.faces);
    io.array(c.bytes, c.byte_count, it.bytes);
}

void link(auto& io, Like<hv_map> auto& c, Like<SlotMap> auto& it) {
    io(c.slot, it.first);
    io(c.texture, it.second.texture);
    io(c.magnify, it.second.sampler.magnify);
    io(c.minify, it.second.sampler.minify);
    io(c.mip, it.second.sampler.mip);
    io(c.wrap_u, it.second.sampler.wrap_u);
    io(c.wrap_v, it.second.sampler.wrap_v);
    io(c.uv_set, it.second.uv_set);
    io(c.offset, it.second.offset);
    io(c.rotation, it.second.rotation);
    io(c.scale, it.second.scale);
    io(c.scroll, it.second.scroll);
}

inline void link_maps(Writer& io, hv_material& c, const Material& it);
inline void link_maps(Reader& io, const hv_material& c, Material& it);

void link(auto& io, Like<hv_material> auto& c, Like<Material> auto& it) {
    io(c.name, it.name);
    io(c.shading, it.shading);
    io(c.base_color, it.base_color);
    io(c.metallic, it.metallic);
    io(c.roughness, it.roughness);
    io(c.emissive, it.emissive);
    io(c.normal_scale, it.normal_scale);
    io(c.occlusion_strength, it.occlusion_strength);
    io(c.specular, it.specular);
    io(c.specular_color, it.specular_color);
    io(c.ior, it.ior);
    io(c.glossiness, it.glossiness);
    io(c.shininess, it.shininess);
    io(c.sphere_color, it.sphere_color);
    io(c.lightmap_intensity, it.lightmap_intensity);
    io(c.vertex_color, it.vertex_color);
    io(c.flipbook_columns, it.flipbook.columns);
    io(c.flipbook_rows, it.flipbook.rows);
    io(c.flipbook_frames_per_second, it.flipbook.frames_per_second);
    io(c.double_sided, it.double_sided);
    io.optional(c.has_alpha_cutoff, c.alpha_cutoff, it.alpha_cutoff);
    io(c.blend, it.blend);
    io.optional(c.has_depth_write, c.depth_write, it.depth_write);
    io(c.depth_offset, it.depth_offset);
    io(c.priority, it.priority);
    link_maps(io, c, it);
}

void link_maps(Writer& io, hv_material& c, const Material& it) {
    std::vector<SlotMap> used;
    for (std::size_t slot = 0; slot < map_slot_count; ++slot) {
        if (it.maps.at(slot) != Map{}) used.emplace_back(static_cast<MapSlot>(slot), it.maps.at(slot));
    }
    io.array(c.maps, c.map_count, used);
}

void link_maps(Reader& io, const hv_material& c, Material& it) {
    std::vector<SlotMap> used;
    io.array(c.maps, c.map_count, used);
    for (const auto& [slot, map] : used) it.map(slot) = map;
}

void link(auto& io, Like<hv_light> auto& c, Like<Light> auto& it) {
    io(c.kind, it.kind);
    io(c.position, it.position);
    io(c.direction, it.direction);
    io(c.color, it.color);
    io(c.intensity, it.intensity);
    io.optional(c.has_range, c.range, it.range);
    io(c.falloff, it.falloff);
    io(c.inner_angle, it.inner_angle);
    io(c.outer_angle, it.outer_angle);
    io(c.shadows, it.shadows);
    io(c.shadow_only, it.shadow_only);
    io.array(c.cells, c.cell_count, it.cells);
    io(c.layers, it.layers);
    io(c.parent, it.parent);
    io.optional(c.has_joint, c.joint, it.joint);
    io(c.name, it.name);
}

void link(auto& io, Like<hv_sun> auto& c, Like<Sun> auto& it) {
    io(c.direction, it.direction);
    io(c.color, it.color);
    io(c.intensity, it.intensity);
    io(c.shadows, it.shadows);
    io.optional(c.has_shadow_distance, c.shadow_distance, it.shadow_distance);
    io(c.layers, it.layers);
}

void link(auto& io, Like<hv_fog> auto& c, Like<Fog> auto& it) {
    io(c.color, it.color);
    io(c.start, it.start);
    io(c.end, it.end);
    io.optional(c.has_density, c.density, it.density);
    io.optional(c.has_thinning_height, c.thinning_height, it.thinning_height);
    io(c.base, it.base);
}

void link(auto& io, Like<hv_sky> auto& c, Like<Sky> auto& it) {
    io(c.hour, it.hour);
    io(c.hours_a_second, it.hours_a_second);
    io(c.latitude, it.latitude);
    io(c.declination, it.declination);
    io(c.yaw, it.yaw);
    io(c.overcast, it.overcast);
}

void link(auto& io, Like<hv_environment> auto& c, Like<Environment> auto& it) {
    io.pointer(c.image, it.image);
    io(c.intensity, it.intensity);
    io(c.yaw, it.yaw);
    io(c.background, it.background);
}

void link(auto& io, Like<hv_lighting> auto& c, Like<Lighting> auto& it) {
    io.pointer(c.sun, it.sun);
    io(c.ambient, it.ambient);
    io(c.background, it.background);
    io.pointer(c.fog, it.fog);
    io.pointer(c.environment, it.environment);
    io(c.source, it.source);
    io(c.classic, it.classic);
    io(c.auto_shadows, it.auto_shadows);
    io.pointer(c.sky, it.sky);
    io(c.wind, it.wind);
    io(c.rain, it.rain);
    io(c.snow, it.snow);
}

void link(auto& io, Like<hv_cell> auto& c, Like<Cell> auto& it) {
    io(c.box, it.box);
    io.array(c.planes, c.plane_count, it.planes);
    io(c.transform, it.transform);
    io(c.cut_out, it.cut_out);
    io.optional(c.has_ambient, c.ambient, it.ambient);
    io.pointer(c.fog, it.fog);
    io(c.name, it.name);
}

void link(auto& io, Like<hv_portal> auto& c, Like<Portal> auto& it) {
    io(c.between[0], it.between[0]);
    io(c.between[1], it.between[1]);
    io.array(c.corners, c.corner_count, it.corners);
    io(c.open, it.open);
    io(c.name, it.name);
}

void link(auto& io, Like<hv_camera> auto& c, Like<Camera> auto& it) {
    io(c.position, it.position);
    io(c.target, it.target);
    io(c.fov, it.fov);
    io(c.layers, it.layers);
    io.optional(c.has_up, c.up, it.up);
    io.optional(c.has_height, c.height, it.height);
    io.optional(c.has_near_plane, c.near_plane, it.near_plane);
    io.optional(c.has_far_plane, c.far_plane, it.far_plane);
    io.optional(c.has_foreground_fov, c.foreground_fov, it.foreground_fov);
    io.optional(c.has_view, c.view, it.view);
    io.optional(c.has_projection, c.projection, it.projection);
}

void link(auto& io, Like<hv_camera_path> auto& c, Like<CameraPath> auto& it) {
    io(c.name, it.name);
    io.pointer(c.camera, it.camera);
    io.array(c.keys, c.key_count, it.keys);
}

void link(auto& io, Like<hv_morph_target> auto& c, Like<MorphTarget> auto& it) {
    io.attribute(c.positions, c.vertex_count, it.positions);
    io.attribute(c.normals, c.vertex_count, it.normals);
    io.attribute(c.tangents, c.vertex_count, it.tangents);
}

void link(auto& io, Like<hv_mesh> auto& c, Like<Mesh> auto& it) {
    io.array(c.positions, c.vertex_count, it.positions);
    io.attribute(c.normals, c.vertex_count, it.normals);
    io.attribute(c.tangents, c.vertex_count, it.tangents);
    io.attribute(c.uvs[0], c.vertex_count, it.uvs[0]);
    io.attribute(c.uvs[1], c.vertex_count, it.uvs[1]);
    io.attribute(c.colors, c.vertex_count, it.colors);
    io.array(c.indices, c.index_count, it.indices);
    io(c.topology, it.topology);
    io(c.dynamic, it.dynamic);
    io.array(c.influences, c.influence_count, it.influences);
    io.array(c.morph_targets, c.morph_target_count, it.morph_targets);
}

void link(auto& io, Like<hv_vertex_update> auto& c, Like<VertexUpdate> auto& it) {
    io(c.first, it.first);
    io.attribute(c.positions, c.vertex_count, it.positions);
    io.attribute(c.normals, c.vertex_count, it.normals);
    io.attribute(c.uvs, c.vertex_count, it.uvs);
    io.attribute(c.colors, c.vertex_count, it.colors);
}

void link(auto& io, Like<hv_joint> auto& c, Like<Joint> auto& it) {
    io(c.name, it.name);
    io.optional(c.has_parent, c.parent, it.parent);
    io(c.rest, it.rest);
}

void link(auto& io, Like<hv_skeleton> auto& c, Like<Skeleton> auto& it) {
    io.array(c.joints, c.joint_count, it.joints);
    io.array(c.weights, c.weight_count, it.weights);
}

void link(auto& io, Like<hv_track> auto& c, Like<Track> auto& it) {
    io(c.channel, it.channel);
    io(c.target, it.target);
    io(c.interpolation, it.interpolation);
    io.array(c.times, c.time_count, it.times);
    io.array(c.values, c.value_count, it.values);
}

void link(auto& io, Like<hv_clip> auto& c, Like<Clip> auto& it) {
    io(c.name, it.name);
    io.array(c.tracks, c.track_count, it.tracks);
}

void link(auto& io, Like<hv_playback> auto& c, Like<Playback> auto& it) {
    io(c.clip, it.clip);
    io(c.start, it.start);
    io(c.speed, it.speed);
    io(c.loop, it.loop);
    io(c.fade, it.fade);
    io(c.offset, it.offset);
}

void link(auto& io, Like<hv_pose> auto& c, Like<Pose> auto& it) {
    io(c.skeleton, it.skeleton);
    io.array(c.clips, c.clip_count, it.clips);
    io.array(c.joints, c.joint_count, it.joints);
    io.array(c.weights, c.weight_count, it.weights);
}

void link(auto& io, Like<hv_skin> auto& c, Like<Skin> auto& it) {
    io.array(c.joints, c.joint_count, it);
}

void link(auto& io, Like<hv_rigging> auto& c, Like<Rigging> auto& it) {
    io.optional(c.has_joint, c.joint, it.joint);
    io.optional(c.has_skin, c.skin, it.skin);
    io.optional(c.has_first_weight, c.first_weight, it.first_weight);
}

/// A Part or a PartData.
template <class C>
    requires Like<C, hv_part> || Like<C, hv_part_data>
void link(auto& io, C& c, auto& it) {
    io(c.mesh, it.mesh);
    io(c.material, it.material);
    io(c.transform, it.transform);
    io(c.name, it.name);
    io(c.rigging, it.rigging);
}

void link(auto& io, Like<hv_model> auto& c, Like<Model> auto& it) {
    io.array(c.parts, c.part_count, it.parts);
    io(c.name, it.name);
    io(c.skeleton, it.skeleton);
    io.array(c.skins, c.skin_count, it.skins);
    io.array(c.clips, c.clip_count, it.clips);
    io(c.root, it.root);
}

void link(auto& io, Like<hv_instance> auto& c, Like<Instance> auto& it) {
    io(c.model, it.model);
    io(c.transform, it.transform);
    io(c.tint, it.tint);
    io(c.opacity, it.opacity);
    io(c.mobility, it.mobility);
    io(c.layers, it.layers);
    io(c.name, it.name);
    io(c.tag, it.tag);
    io(c.palette, it.palette);
    io.array(c.materials, c.material_count, it.materials);
    io(c.parent, it.parent);
    io.optional(c.has_joint, c.joint, it.joint);
    io(c.visible, it.visible);
    io(c.warn_if_moved, it.warn_if_moved);
    io(c.receives_shadow, it.receives_shadow);
    io(c.pose, it.pose);
    io.array(c.keys, c.key_count, it.keys);
    io(c.casts_shadow, it.casts_shadow);
    io(c.lightmap_scale, it.lightmap_scale);
    io(c.lightmap_offset, it.lightmap_offset);
    io.array(c.cells, c.cell_count, it.cells);
    io(c.draw_layer, it.draw_layer);
}

void link(auto& io, Like<hv_ray_query> auto& c, Like<RayQuery> auto& it) {
    io(c.ray, it.ray);
    io(c.reach, it.reach);
    io(c.layers, it.layers);
    io(c.time, it.time);
}

void link(auto& io, Like<hv_ray_hit> auto& c, Like<RayHit> auto& it) {
    io(c.instance, it.instance);
    io(c.tag, it.tag);
    io(c.position, it.position);
    io(c.distance, it.distance);
    io(c.normal, it.normal);
    io(c.part, it.part);
    io(c.triangle, it.triangle);
    io(c.terrain, it.terrain);
}

void link(auto& io, Like<hv_pixel_hit> auto& c, Like<PixelHit> auto& it) {
    io(c.instance, it.instance);
    io(c.tag, it.tag);
    io(c.draw_layer, it.draw_layer);
    io(c.position, it.position);
}

void link(auto& io, Like<hv_mesh_summary> auto& c, Like<MeshSummary> auto& it) {
    io(c.name, it.name);
    io(c.vertices, it.vertices);
    io(c.chunks, it.chunks);
    io(c.placements, it.placements);
    io.array(c.triangles, c.level_count, it.triangles);
    io(c.bytes, it.bytes);
}

void link(auto& io, Like<hv_texture_summary> auto& c, Like<TextureSummary> auto& it) {
    io(c.name, it.name);
    io(c.use, it.use);
    io(c.size, it.size);
    io(c.compressed, it.compressed);
    io(c.bytes, it.bytes);
}

void link(auto& io, Like<hv_batch_split> auto& c, Like<BatchSplit> auto& it) {
    io(c.cause, it.cause);
    io(c.placements, it.placements);
    io(c.batches, it.batches);
    io(c.draw_states, it.draw_states);
}

void link(auto& io, Like<hv_caster_count> auto& c, Like<CasterCount> auto& it) {
    io(c.kind, it.kind);
    io(c.placements, it.placements);
    io(c.triangles, it.triangles);
}

void link(auto& io, Like<hv_inventory> auto& c, Like<Inventory> auto& it) {
    io(c.instances, it.instances);
    io(c.models, it.models);
    io(c.triangles, it.triangles);
    io(c.meshes, it.meshes);
    io(c.materials, it.materials);
    io(c.textures, it.textures);
    io(c.samplers, it.samplers);
    io(c.batches, it.batches);
    io(c.draw_states, it.draw_states);
    io(c.geometry_bytes, it.geometry_bytes);
    io(c.texture_bytes, it.texture_bytes);
    io.array(c.mesh_list, c.mesh_list_count, it.mesh_list);
    io.array(c.texture_list, c.texture_list_count, it.texture_list);
    io.array(c.batch_splits, c.batch_split_count, it.batch_splits);
    io.array(c.casters, c.caster_count, it.casters);
}

void link(auto& io, Like<hv_slot_image> auto& c, auto& it) {
    io(c.slot, it.first);
    io.pointer(c.image, it.second);
}

void link(auto& io, Like<hv_material_data> auto& c, Like<MaterialData> auto& it) {
    io.pointer(c.material, it.material);
    std::vector<SlotImage> images(it.images.begin(), it.images.end());
    io.array(c.images, c.image_count, images);
    if constexpr (std::is_same_v<decltype(io), Reader&>) it.images.insert(images.begin(), images.end());
}

void link(auto& io, Like<hv_model_data> auto& c, Like<ModelData> auto& it) {
    io(c.name, it.name);
    io.array(c.meshes, c.mesh_count, it.meshes);
    io.array(c.materials, c.material_count, it.materials);
    io.array(c.parts, c.part_count, it.parts);
    io.pointer(c.skeleton, it.skeleton);
    io.array(c.skins, c.skin_count, it.skins);
    io.array(c.clips, c.clip_count, it.clips);
    io.pointer(c.space, it.space);
    io.array(c.cameras, c.camera_count, it.cameras);
    io.array(c.lights, c.light_count, it.lights);
    io.pointer(c.sun, it.sun);
    io.array(c.warnings, c.warning_count, it.warnings);
}

void link(auto& io, Like<hv_world_animation> auto& c, Like<WorldAnimation> auto& it) {
    io(c.clip, it.clip);
    io(c.offset, it.offset);
    io(c.speed, it.speed);
    io(c.loop, it.loop);
}

void link(auto& io, Like<hv_world_instance> auto& c, Like<WorldInstance> auto& it) {
    io(c.model, it.model);
    io.pointer(c.instance, it.instance);
    io.optional(c.has_parent, c.parent, it.parent);
    io.pointer(c.animation, it.animation);
}

void link(auto& io, Like<hv_world_light> auto& c, Like<WorldLight> auto& it) {
    io.pointer(c.light, it.light);
    io.optional(c.has_parent, c.parent, it.parent);
}

void link(auto& io, Like<hv_world_scatter> auto& c, Like<WorldScatter> auto& it) {
    io(c.model, it.model);
    io.pointer(c.scatter, it.scatter);
}

void link(auto& io, Like<hv_world> auto& c, Like<World> auto& it) {
    io.array(c.models, c.model_count, it.models);
    io.array(c.instances, c.instance_count, it.instances);
    io.pointer(c.lighting, it.lighting);
    io.array(c.cameras, c.camera_count, it.cameras);
    io.array(c.warnings, c.warning_count, it.warnings);
    io.array(c.lights, c.light_count, it.lights);
    io.array(c.terrains, c.terrain_count, it.terrains);
    io.array(c.scatters, c.scatter_count, it.scatters);
    io.array(c.waters, c.water_count, it.waters);
    io.array(c.cells, c.cell_count, it.cells);
    io.array(c.portals, c.portal_count, it.portals);
    io.array(c.sprites, c.sprite_count, it.sprites);
    io.array(c.emitters, c.emitter_count, it.emitters);
}

void link(auto& io, Like<hv_device_info> auto& c, Like<DeviceInfo> auto& it) {
    io(c.name, it.name);
    io(c.driver, it.driver);
    io(c.kind, it.kind);
    io.array(c.missing, c.missing_count, it.missing);
}

void link(auto& io, Like<hv_setting_info> auto& c, Like<SettingInfo> auto& it) {
    io(c.name, it.name);
    io(c.kind, it.kind);
    io(c.values, it.values);
    io(c.meaning, it.meaning);
}

void link(auto& io, Like<hv_view_options> auto& c, Like<ViewOptions> auto& it) {
    io(c.size, it.size);
    io(c.transparent, it.transparent);
    io(c.instance_ids, it.instance_ids);
}

void link(auto& io, Like<hv_transient> auto& c, Like<Transient> auto& it) {
    io.pointer(c.mesh, it.mesh);
    io(c.material, it.material);
    io(c.transform, it.transform);
    io(c.tint, it.tint);
    io(c.opacity, it.opacity);
}

void link(auto& io, Like<hv_counters> auto& c, Like<Counters> auto& it) {
    io(c.draw_calls, it.draw_calls);
    io(c.indirect_commands, it.indirect_commands);
    io(c.dispatches, it.dispatches);
    io(c.pipeline_binds, it.pipeline_binds);
    io(c.triangles, it.triangles);
    io(c.instances_drawn, it.instances_drawn);
    io(c.lights_visible, it.lights_visible);
    io(c.cluster_light_indices, it.cluster_light_indices);
    io(c.shadow_lights, it.shadow_lights);
    io(c.cells_visible, it.cells_visible);
    io(c.upload_bytes, it.upload_bytes);
    io(c.pipelines_built, it.pipelines_built);
    io(c.sprite_draws, it.sprite_draws);
    io(c.resource_binds, it.resource_binds);
    io(c.raster_changes, it.raster_changes);
}

void link(auto& io, Like<hv_pass_statistics> auto& c, Like<PassStatistics> auto& it) {
    io(c.name, it.name);
    io(c.gpu_ms, it.gpu_ms);
    io.pointer(c.counters, it.counters);
}

void link(auto& io, Like<hv_time_span> auto& c, Like<TimeSpan> auto& it) {
    io(c.name, it.name);
    io(c.start_ms, it.start_ms);
    io(c.duration_ms, it.duration_ms);
}

void link(auto& io, Like<hv_drawn_chunk> auto& c, Like<DrawnChunk> auto& it) {
    io(c.kind, it.kind);
    io(c.instance, it.instance);
    io(c.part, it.part);
    io(c.material, it.material);
    io(c.shadow, it.shadow);
    io(c.light, it.light);
    io(c.triangles, it.triangles);
}

void link(auto& io, Like<hv_frame_statistics> auto& c, Like<FrameStatistics> auto& it) {
    io(c.frame, it.frame);
    io(c.cpu_ms, it.cpu_ms);
    io(c.poses_computed, it.poses_computed);
    io(c.dropped_bytes, it.dropped_bytes);
    io.pointer(c.counters, it.counters);
    io.array(c.passes, c.pass_count, it.passes);
    io.array(c.cpu_stages, c.cpu_stage_count, it.cpu_stages);
    io.array(c.device_spans, c.device_span_count, it.device_spans);
    io.array(c.drawn, c.drawn_count, it.drawn);
}

void link(auto& io, Like<hv_placement> auto& c, Like<Placement> auto& it) {
    if constexpr (std::is_same_v<decltype(io), Reader&>) it.view = c.view;
    io(c.corner, it.corner);
    io.optional(c.has_size, c.size, it.size);
}

void link(auto& io, Like<hv_vulkan_device> auto& c, Like<vulkan::Device> auto& it) {
    io(c.instance, it.instance);
    io(c.physical_device, it.physical_device);
    io(c.device, it.device);
    io(c.queue_family, it.queue_family);
    io(c.queue, it.queue);
}

void link(auto& io, Like<hv_vulkan_target> auto& c, Like<vulkan::Target> auto& it) {
    io(c.image, it.image);
    io(c.view, it.view);
    io(c.format, it.format);
    io(c.size, it.size);
    io(c.layout_before, it.layout_before);
    io(c.layout_after, it.layout_after);
    io(c.level, it.level);
    io(c.layer, it.layer);
}

void link(auto& io, Like<hv_pass_context> auto& c, Like<vulkan::PassContext> auto& it) {
    io(c.commands, it.commands);
    io(c.color, it.color);
    io(c.depth, it.depth);
    io(c.size, it.size);
    io(c.samples, it.samples);
    io(c.eye, it.eye);
    io(c.to_clip, it.to_clip);
    io(c.exposure, it.exposure);
}

}  // namespace highvane::capi
