// The links of images, materials, lights, cells and cameras. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

using SlotMap = std::pair<MapSlot, Map>;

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

}  // namespace highvane::capi
