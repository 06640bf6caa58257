// One of each C description, with no member at its default.
#pragma once

#include "capi/filled.h"

namespace highvane::test {

inline constexpr hv_transform some_transform{{1, 2, 3}, {0, 1, 0, 0}, {4, 5, 6}, {{1, 0, 0}, {1, 1, 0}, {0, 0, 1}}};
inline constexpr hv_rigging some_rigging{true, true, true, 1, 2, 3};
inline constexpr hv_joint_transform some_joint_transform{{1, 2, 3}, {1, 0, 0, 0}, {4, 5, 6}};

inline std::vector<hv_vec3> three_points(float z) {
    return {{0, 0, z}, {1, 0, z}, {0, 1, z}};
}

inline Filled<hv_image> some_image(uint32_t faces = 1) {
    using It = hv_image;
    auto image = FILLED(hv_image).set(&It::size, {4, 4}).set(&It::format, HV_BC1).set(&It::levels, 2);
    if (faces > 1) image.set(&It::faces, faces);
    return image.array(&It::bytes, &It::byte_count, std::vector<uint8_t>(16 * faces, 9));
}

inline Filled<hv_mesh> some_mesh() {
    using It = hv_mesh;
    static constexpr std::array<hv_vec2, 4> uvs{{{1, 2}, {3, 4}, {5, 6}, {7, 8}}};
    auto mesh = FILLED(hv_mesh);
    mesh.value.uvs[0] = &uvs[0];
    mesh.value.uvs[1] = &uvs[1];
    return mesh.array(&It::positions, &It::vertex_count, three_points(1))
        .array(&It::normals, &It::vertex_count, three_points(2))
        .array(&It::tangents, &It::vertex_count, std::vector<hv_vec4>(3, {1, 0, 0, -1}))
        .check(Place::current(), [](const It& got) { return got.uvs[0][2].y == 6 && got.uvs[1][2].y == 8; })
        .array(&It::colors, &It::vertex_count, std::vector<hv_vec4>(3, {1, 0, 1, 1}))
        .array(&It::indices, &It::index_count, {2, 1})
        .set(&It::topology, HV_LINES)
        .array(&It::influences, &It::influence_count, {{0, 1}, {1, 2}, {0, 3}})
        .list(&It::morph_targets, &It::morph_target_count,
              FILLED(hv_morph_target)
                  .array(&hv_morph_target::positions, &hv_morph_target::vertex_count, three_points(3))
                  .array(&hv_morph_target::normals, &hv_morph_target::vertex_count, three_points(4))
                  .array(&hv_morph_target::tangents, &hv_morph_target::vertex_count, three_points(5)));
}

inline Filled<hv_map> some_map(hv_texture_id texture) {
    using It = hv_map;
    return FILLED(hv_map)
        .set(&It::slot, HV_MAP_DETAIL)
        .set(&It::texture, texture)
        .set(&It::magnify, HV_FILTER_NEAREST)
        .set(&It::minify, HV_FILTER_NEAREST)
        .set(&It::mip, HV_MIP_NEAREST)
        .set(&It::wrap_u, HV_WRAP_MIRROR)
        .set(&It::wrap_v, HV_WRAP_CLAMP)
        .set(&It::uv_set, 1)
        .set(&It::offset, {1, 2})
        .set(&It::rotation, 3)
        .set(&It::scale, {4, 5})
        .set(&It::scroll, {6, 7});
}

inline Filled<hv_material> some_material(hv_texture_id texture) {
    using It = hv_material;
    return FILLED(hv_material)
        .set(&It::name, "slate")
        .set(&It::shading, HV_SHADING_BLINN_PHONG)
        .set(&It::base_color, {0.1F, 0.2F, 0.3F, 0.4F})
        .set(&It::metallic, 0.11F)
        .set(&It::roughness, 0.12F)
        .set(&It::emissive, {1, 2, 3})
        .set(&It::normal_scale, 0.13F)
        .set(&It::occlusion_strength, 0.14F)
        .set(&It::specular, 0.15F)
        .set(&It::specular_color, {0, 1, 0})
        .set(&It::ior, 2)
        .set(&It::glossiness, 0.16F)
        .set(&It::shininess, 17)
        .set(&It::sphere_color, {1, 0, 0})
        .set(&It::lightmap_intensity, 18)
        .set(&It::vertex_color, HV_VERTEX_COLOR_EMISSION)
        .set(&It::flipbook_columns, 2)
        .set(&It::flipbook_rows, 3)
        .set(&It::flipbook_frames_per_second, 4)
        .set(&It::double_sided, true)
        .set(&It::has_alpha_cutoff, &It::alpha_cutoff, 0.19F)
        .set(&It::blend, HV_BLEND_ADDITIVE)
        .set(&It::has_depth_write, &It::depth_write, true)
        .set(&It::depth_offset, -3)
        .set(&It::priority, 5)
        .set(&It::map_count, 1)
        .nest(&It::maps, some_map(texture));
}

inline Filled<hv_skeleton> some_skeleton(bool with_parents = false) {
    auto joint = FILLED(hv_joint).set(&hv_joint::name, "hip").set(&hv_joint::rest, some_joint_transform);
    if (with_parents) joint.set(&hv_joint::has_parent, &hv_joint::parent, 1);
    return FILLED(hv_skeleton)
        .list(&hv_skeleton::joints, &hv_skeleton::joint_count, joint)
        .array(&hv_skeleton::weights, &hv_skeleton::weight_count, {0.25F, 0.5F});
}

inline Filled<hv_skin> some_skin() {
    return FILLED(hv_skin).array(&hv_skin::joints, &hv_skin::joint_count, {{1, some_transform}, {0, some_transform}});
}

inline Filled<hv_clip> some_clip() {
    using It = hv_track;
    return FILLED(hv_clip)
        .set(&hv_clip::name, "wave")
        .list(&hv_clip::tracks, &hv_clip::track_count,
              FILLED(hv_track)
                  .set(&It::channel, HV_CHANNEL_SCALE)
                  .set(&It::target, 1)
                  .set(&It::interpolation, HV_INTERPOLATION_STEP)
                  .array(&It::times, &It::time_count, {1.0F, 2.0F})
                  .array(&It::values, &It::value_count, {{1, 2, 3, 0}, {4, 5, 6, 0}}));
}

inline Filled<hv_light> some_light(hv_instance_id parent) {
    using It = hv_light;
    return FILLED(hv_light)
        .set(&It::kind, HV_LIGHT_SPOT)
        .set(&It::position, {1, 2, 3})
        .set(&It::direction, {1, 0, 0})
        .set(&It::color, {0, 1, 0})
        .set(&It::intensity, 4)
        .set(&It::has_range, &It::range, 5)
        .set(&It::falloff, {6, 7, 8})
        .set(&It::inner_angle, 9)
        .set(&It::outer_angle, 10)
        .set(&It::shadows, true)
        .set(&It::shadow_only, true)
        .set(&It::layers, 11)
        .set(&It::parent, parent)
        .set(&It::has_joint, &It::joint, 1)
        .set(&It::name, "lamp");
}

inline Filled<hv_sun> some_sun() {
    using It = hv_sun;
    return FILLED(hv_sun)
        .set(&It::direction, {1, 0, 0})
        .set(&It::color, {0, 1, 0})
        .set(&It::intensity, 2)
        .set(&It::shadows, false)
        .set(&It::has_shadow_distance, &It::shadow_distance, 3)
        .set(&It::layers, 4);
}

inline Filled<hv_lighting> some_lighting() {
    using It = hv_lighting;
    return FILLED(hv_lighting)
        .nest(&It::sun, some_sun())
        .set(&It::ambient, {1, 2, 3})
        .set(&It::background, {4, 5, 6})
        .nest(&It::fog, FILLED(hv_fog)
                            .set(&hv_fog::color, {0, 0, 1})
                            .set(&hv_fog::start, 7)
                            .set(&hv_fog::end, 8)
                            .set(&hv_fog::has_density, &hv_fog::density, 1)
                            .set(&hv_fog::has_thinning_height, &hv_fog::thinning_height, 2)
                            .set(&hv_fog::base, 3))
        .nest(&It::sky, FILLED(hv_sky)
                            .set(&hv_sky::hour, 1)
                            .set(&hv_sky::hours_a_second, 2)
                            .set(&hv_sky::latitude, 3)
                            .set(&hv_sky::declination, 4)
                            .set(&hv_sky::yaw, 5)
                            .set(&hv_sky::overcast, 1))
        .set(&It::wind, {1, 2, 3})
        .set(&It::rain, 1)
        .set(&It::snow, 0.5F)
        .nest(&It::environment, FILLED(hv_environment)
                                    .nest(&hv_environment::image, some_image(6))
                                    .set(&hv_environment::intensity, 9)
                                    .set(&hv_environment::yaw, 10)
                                    .set(&hv_environment::background, true))
        .set(&It::source, HV_SOURCE_SCENE)
        .set(&It::classic, true)
        .set(&It::auto_shadows, true);
}

template <class It>
Filled<It> with_rule(Filled<It> filled) {
    const auto mask =
        FILLED(hv_image).set(&hv_image::size, {1, 1}).array(&hv_image::bytes, &hv_image::byte_count, {1, 2, 3, 4});
    return filled.set(&It::has_slope, &It::slope, {1, 2})
        .set(&It::has_height, &It::height, {3, 4})
        .nest(&It::mask, mask);
}

inline Filled<hv_terrain> some_terrain() {
    using It = hv_terrain;
    using Layer = hv_terrain_layer;
    const auto layer = with_rule(FILLED(hv_terrain_layer))
                           .nest(&Layer::color, some_image())
                           .nest(&Layer::normal, some_image())
                           .nest(&Layer::roughness_map, some_image())
                           .set(&Layer::tint, {1, 0, 0})
                           .set(&Layer::roughness, 0)
                           .set(&Layer::tile, 5)
                           .set(&Layer::slope_blend, 6)
                           .set(&Layer::height_blend, 7)
                           .set(&Layer::mottling, 1);
    return FILLED(hv_terrain)
        .set(&It::corner, {1, 2, 3})
        .set(&It::size, {4, 5})
        .set(&It::samples, {2, 2})
        .array(&It::heights, &It::sample_count, std::vector<float>(4, 6))
        .array(&It::colors, &It::sample_count, std::vector<hv_vec3>(4, {0, 1, 0}))
        .array(&It::holes, &It::sample_count, {0, 0, 0, 1})
        .list(&It::layers, &It::layer_count, layer)
        .set(&It::layer_mask, 7)
        .set(&It::casts_shadow, false)
        .set(&It::name, "fell")
        .set(&It::tag, 8);
}

inline Filled<hv_scatter> some_scatter(hv_model_id model) {
    using It = hv_scatter;
    return with_rule(FILLED(hv_scatter))
        .set(&It::model, model)
        .set(&It::density, 1)
        .set(&It::scale, {2, 3})
        .set(&It::has_distance, &It::distance, 4)
        .set(&It::seed, 5)
        .set(&It::sway, 1)
        .set(&It::tint, {0, 1, 0})
        .set(&It::tint_variation, 0.5F)
        .set(&It::casts_shadow, false)
        .set(&It::layers, 6)
        .set(&It::name, "moss");
}

inline Filled<hv_water> some_water() {
    using It = hv_water;
    return FILLED(hv_water)
        .set(&It::corner, {1, 2, 3})
        .set(&It::size, {4, 5})
        .set(&It::color, {0, 0, 1})
        .set(&It::clarity, 6)
        .set(&It::wave_length, 7)
        .set(&It::wave_slope, 1)
        .set(&It::reflects, false)
        .set(&It::layers, 8)
        .set(&It::name, "mere");
}

inline hv_art some_art(hv_texture_id texture) {
    return {texture, true, true, {1, 2, 3, 4}, 3, 2, 5, HV_FILTER_NEAREST};
}

inline Filled<hv_sprite> some_sprite(hv_texture_id texture, hv_sprite_id parent) {
    using It = hv_sprite;
    return FILLED(hv_sprite)
        .set(&It::art, some_art(texture))
        .set(&It::transform, {{1, 2, 3}, 4, {5, 6}, 7})
        .set(&It::size, {8, 9})
        .set(&It::pivot, {0, 1})
        .set(&It::z, 2)
        .set(&It::tint, {3, 4, 5, 0})
        .set(&It::flip_x, true)
        .set(&It::flip_y, true)
        .set(&It::loop, false)
        .set(&It::visible, false)
        .set(&It::start, 6)
        .set(&It::mode, HV_SPRITE_SCREEN)
        .set(&It::anchor, {1, 0})
        .set(&It::parent, parent)
        .set(&It::layers, 7)
        .set(&It::tag, 8);
}

inline Filled<hv_emitter> some_emitter(hv_texture_id texture) {
    using It = hv_emitter;
    return FILLED(hv_emitter)
        .array(&It::bursts, &It::burst_count, {{1, 2, 3}})
        .array(&It::keys, &It::key_count, {{0, 1, {2, 3, 4, 1}}, {1, 5, {6, 7, 8, 0}}})
        .set(&It::art, some_art(texture))
        .set(&It::position, {1, 2, 3})
        .set(&It::rotation, {1, 0, 0, 0})
        .set(&It::shape, HV_EMITTER_SHELL)
        .set(&It::extent, {4, 5, 6})
        .set(&It::rate, 7)
        .set(&It::has_start, &It::start, 8)
        .set(&It::has_stop, &It::stop, 9)
        .set(&It::lifetime, {2, 3})
        .set(&It::seed, 4)
        .set(&It::direction, {1, 0, 0})
        .set(&It::speed, {5, 6})
        .set(&It::spread, 7)
        .set(&It::outward, 8)
        .set(&It::gravity, {0, 9, 0})
        .set(&It::drag, 10)
        .set(&It::wind, 11)
        .set(&It::flutter, 12)
        .set(&It::motion, {0, 0, 13})
        .set(&It::scale, {14, 15})
        .set(&It::angle, {16, 17})
        .set(&It::spin, {18, 19})
        .set(&It::stretch, 20)
        .set(&It::softness, 21)
        .set(&It::lit, true)
        .set(&It::mode, HV_SPRITE_UPRIGHT)
        .set(&It::anchor, {1, 0})
        .set(&It::z, 22)
        .set(&It::layers, 23)
        .set(&It::name, "smoke");
}

inline Filled<hv_camera_path> some_path() {
    using It = hv_camera;
    return FILLED(hv_camera_path)
        .set(&hv_camera_path::name, "tour")
        .array(&hv_camera_path::keys, &hv_camera_path::key_count, {{1, {2, 3, 4}, {}}, {3, {6, 7, 8}, {}}})
        .nest(&hv_camera_path::camera, FILLED(hv_camera)
                                           .set(&It::position, {1, 2, 3})
                                           .set(&It::target, {4, 5, 6})
                                           .set(&It::fov, 7)
                                           .set(&It::layers, 8)
                                           .set(&It::has_up, &It::up, {1, 0, 0})
                                           .set(&It::has_height, &It::height, 9)
                                           .set(&It::has_near_plane, &It::near_plane, 10)
                                           .set(&It::has_far_plane, &It::far_plane, 11)
                                           .set(&It::has_foreground_fov, &It::foreground_fov, 12)
                                           .set(&It::has_view, &It::view, {{13}})
                                           .set(&It::has_projection, &It::projection, {{14}}));
}

inline Filled<hv_instance> some_instance(hv_model_id model, hv_material_id material, hv_instance_id parent,
                                         hv_pose_id pose) {
    using It = hv_instance;
    return FILLED(hv_instance)
        .set(&It::model, model)
        .set(&It::transform, some_transform)
        .set(&It::tint, {1, 2, 3})
        .set(&It::opacity, 0.5F)
        .set(&It::mobility, HV_MOVING)
        .set(&It::layers, 6)
        .set(&It::name, "gårdsnisse")
        .set(&It::tag, ~0ULL)
        .set(&It::palette, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
        .array(&It::materials, &It::material_count, {{1, material}})
        .set(&It::parent, parent)
        .set(&It::has_joint, &It::joint, 1)
        .set(&It::visible, false)
        .set(&It::warn_if_moved, false)
        .set(&It::receives_shadow, false)
        .set(&It::pose, pose)
        .array(&It::keys, &It::key_count, {{2, {3, 4, 5}, {0, 0, 1, 0}, {6, 7, 8}}})
        .set(&It::casts_shadow, HV_CASTING_ONLY)
        .set(&It::lightmap_scale, {2, 3})
        .set(&It::lightmap_offset, {4, 5})
        .set(&It::draw_layer, HV_LAYER_FOREGROUND);
}

inline Filled<hv_space> some_space() {
    return FILLED(hv_space).set(&hv_space::up, HV_UP_Z).set(&hv_space::units_per_metre, 100);
}

inline Filled<hv_model_data> some_model_data() {
    using It = hv_model_data;
    return FILLED(hv_model_data)
        .set(&It::name, "inn")
        .list(&It::meshes, &It::mesh_count, some_mesh().set(&hv_mesh::dynamic, true))
        .list(&It::materials, &It::material_count,
              FILLED(hv_material_data)
                  .nest(&hv_material_data::material, some_material({1, 2}))
                  .set(&hv_material_data::image_count, 1)
                  .nest(&hv_material_data::images, FILLED(hv_slot_image)
                                                       .set(&hv_slot_image::slot, HV_MAP_SPHERE)
                                                       .nest(&hv_slot_image::image, some_image())))
        .list(&It::parts, &It::part_count,
              FILLED(hv_part_data)
                  .set(&hv_part_data::mesh, 1)
                  .set(&hv_part_data::material, 2)
                  .set(&hv_part_data::transform, some_transform)
                  .set(&hv_part_data::name, "door")
                  .set(&hv_part_data::rigging, some_rigging))
        .nest(&It::skeleton, some_skeleton(true))
        .list(&It::skins, &It::skin_count, some_skin())
        .list(&It::clips, &It::clip_count, some_clip())
        .nest(&It::space, some_space())
        .list(&It::cameras, &It::camera_count, some_path())
        .list(&It::lights, &It::light_count, some_light({1, 2}))
        .nest(&It::sun, some_sun())
        .array(&It::warnings, &It::warning_count, {"one", "two"});
}

}  // namespace highvane::test
