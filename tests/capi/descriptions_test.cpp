// Each member of each description reaches the library and comes back, and descriptions can grow.
#include "capi/support.h"

#include <cstring>
#include <source_location>

namespace highvane::test {
namespace {

using Place = std::source_location;

template <class T>
bool same_value(const T& a, const T& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): values are copied as bytes.
    return std::memcmp(&a, &b, sizeof a) == 0;
}

bool same_value(const char* a, const char* b) {
    return a != nullptr && b != nullptr && std::string_view(a) == b;
}

bool same_value(const hv_rigging& a, const hv_rigging& b) {
    const auto members = [](const hv_rigging& it) {
        return std::tie(it.has_joint, it.has_skin, it.has_first_weight, it.joint, it.skin, it.first_weight);
    };
    return members(a) == members(b);
}

/// A description that remembers what was put into it, and can look for all of that in another.
template <class C>
class Filled {
public:
    explicit Filled(C defaults) : value(defaults) {}

    template <class T>
    Filled& set(T C::* member, const std::type_identity_t<T>& given, Place place = Place::current()) {
        EXPECT_FALSE(same_value(value.*member, given)) << "line " << place.line() << " sets the default";
        if constexpr (std::is_array_v<T>) {
            std::ranges::copy(given, value.*member);
        } else {
            value.*member = given;
        }
        return check(place, [member, set = value](const C& got) { return same_value(got.*member, set.*member); });
    }

    template <class T>
    Filled& set(bool C::* has, T C::* member, const std::type_identity_t<T>& given, Place place = Place::current()) {
        return set(has, true, place).set(member, given, place);
    }

    template <class T>
    Filled& array(const T* C::* first, size_t C::* count, std::vector<T> given, Place place = Place::current()) {
        const auto kept = std::make_shared<std::vector<T>>(std::move(given));
        value.*first = kept->data();
        value.*count = kept->size();
        return check(place, [=](const C& got) {
            return got.*first != nullptr && got.*first != kept->data() &&
                   std::ranges::equal(std::span(got.*first, got.*count), *kept,
                                      [](const T& a, const T& b) { return same_value(a, b); });
        });
    }

    /// Of two, so that the stride counts.
    template <class T>
    Filled& list(const T* C::* first, size_t C::* count, const Filled<T>& each, Place place = Place::current()) {
        value.*count = 2;
        return nest(first, each, 2, place).check(place, [=](const C& got) { return got.*count == 2; });
    }

    template <class T>
    Filled& nest(const T* C::* first, const Filled<T>& each, size_t count = 1, Place place = Place::current()) {
        const auto kept = std::make_shared<std::vector<T>>(count, each.value);
        value.*first = kept->data();
        return check(place, [=](const C& got) {
            for (size_t index = 0; got.*first != nullptr && index < kept->size(); ++index)
                each.expect_in((got.*first)[index]);
            return got.*first != nullptr;
        });
    }

    Filled& check(Place place, std::function<bool(const C&)> holds) {
        checks_.emplace_back(place.line(), std::move(holds));
        return *this;
    }

    void expect_in(const C& got) const {
        EXPECT_EQ(got.struct_size, sizeof got);
        for (const auto& [line, holds] : checks_) EXPECT_TRUE(holds(got)) << "what line " << line << " set is lost";
    }

    C value;

private:
    std::vector<std::pair<std::uint32_t, std::function<bool(const C&)>>> checks_;
};

#define FILLED(C) Filled<C>(FRESH(C))

constexpr hv_transform some_transform{{1, 2, 3}, {0, 1, 0, 0}, {4, 5, 6}, {{1, 0, 0}, {1, 1, 0}, {0, 0, 1}}};
constexpr hv_rigging some_rigging{true, true, true, 1, 2, 3};
constexpr hv_joint_transform some_joint_transform{{1, 2, 3}, {1, 0, 0, 0}, {4, 5, 6}};

std::vector<hv_vec3> three_points(float z) {
    return {{0, 0, z}, {1, 0, z}, {0, 1, z}};
}

Filled<hv_image> some_image(uint32_t faces = 1) {
    using It = hv_image;
    auto image = FILLED(hv_image).set(&It::size, {4, 4}).set(&It::format, HV_BC1).set(&It::levels, 2);
    if (faces > 1) image.set(&It::faces, faces);
    return image.array(&It::bytes, &It::byte_count, std::vector<uint8_t>(16 * faces, 9));
}

Filled<hv_mesh> some_mesh() {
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

Filled<hv_map> some_map(hv_texture_id texture) {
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

Filled<hv_material> some_material(hv_texture_id texture) {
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

Filled<hv_skeleton> some_skeleton(bool with_parents = false) {
    auto joint = FILLED(hv_joint).set(&hv_joint::name, "hip").set(&hv_joint::rest, some_joint_transform);
    if (with_parents) joint.set(&hv_joint::has_parent, &hv_joint::parent, 1);
    return FILLED(hv_skeleton)
        .list(&hv_skeleton::joints, &hv_skeleton::joint_count, joint)
        .array(&hv_skeleton::weights, &hv_skeleton::weight_count, {0.25F, 0.5F});
}

Filled<hv_skin> some_skin() {
    return FILLED(hv_skin).array(&hv_skin::joints, &hv_skin::joint_count, {{1, some_transform}, {0, some_transform}});
}

Filled<hv_clip> some_clip() {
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

Filled<hv_light> some_light(hv_instance_id parent) {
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

Filled<hv_sun> some_sun() {
    using It = hv_sun;
    return FILLED(hv_sun)
        .set(&It::direction, {1, 0, 0})
        .set(&It::color, {0, 1, 0})
        .set(&It::intensity, 2)
        .set(&It::shadows, false)
        .set(&It::has_shadow_distance, &It::shadow_distance, 3)
        .set(&It::layers, 4);
}

Filled<hv_lighting> some_lighting() {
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

Filled<hv_terrain> some_terrain() {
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

Filled<hv_scatter> some_scatter(hv_model_id model) {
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

Filled<hv_water> some_water() {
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

Filled<hv_camera_path> some_path() {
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

Filled<hv_instance> some_instance(hv_model_id model, hv_material_id material, hv_instance_id parent, hv_pose_id pose) {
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

Filled<hv_space> some_space() {
    return FILLED(hv_space).set(&hv_space::up, HV_UP_Z).set(&hv_space::units_per_metre, 100);
}

Filled<hv_model_data> some_model_data() {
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

TEST(CDescriptions, OfWholeAssetsComeBackAsTheyWent) {
    const auto data = some_model_data();
    hv_model_asset* model = nullptr;
    auto got_data = FRESH(hv_model_data);
    EXPECT_OK(hv_model_asset_create(&data.value, &model));
    EXPECT_OK(hv_model_asset_data(model, &got_data));
    data.expect_in(got_data);
    hv_model_asset_destroy(model);

    using Member = hv_world_instance;
    const auto world = FILLED(hv_world)
                           .list(&hv_world::models, &hv_world::model_count, data)
                           .list(&hv_world::instances, &hv_world::instance_count,
                                 FILLED(hv_world_instance)
                                     .set(&Member::model, 1)
                                     .nest(&Member::instance, some_instance({1, 2}, {3, 4}, {5, 6}, {7, 8}))
                                     .set(&Member::has_parent, &Member::parent, 2)
                                     .nest(&Member::animation, FILLED(hv_world_animation)
                                                                   .set(&hv_world_animation::clip, 3)
                                                                   .set(&hv_world_animation::offset, 4)
                                                                   .set(&hv_world_animation::speed, 5)
                                                                   .set(&hv_world_animation::loop, false)))
                           .list(&hv_world::terrains, &hv_world::terrain_count, some_terrain())
                           .list(&hv_world::scatters, &hv_world::scatter_count,
                                 FILLED(hv_world_scatter)
                                     .set(&hv_world_scatter::model, 1)
                                     .nest(&hv_world_scatter::scatter, some_scatter({1, 2})))
                           .list(&hv_world::waters, &hv_world::water_count, some_water())
                           .nest(&hv_world::lighting, some_lighting())
                           .list(&hv_world::cameras, &hv_world::camera_count, some_path())
                           .array(&hv_world::warnings, &hv_world::warning_count, {"three"})
                           .list(&hv_world::lights, &hv_world::light_count,
                                 FILLED(hv_world_light)
                                     .nest(&hv_world_light::light, some_light({1, 2}))
                                     .set(&hv_world_light::has_parent, &hv_world_light::parent, 6));
    hv_world_asset* asset = nullptr;
    auto got_world = FRESH(hv_world);
    EXPECT_OK(hv_world_asset_create(&world.value, &asset));
    EXPECT_OK(hv_world_asset_data(asset, &got_world));
    world.expect_in(got_world);
    hv_world_asset_destroy(asset);
}

/// Adds, gets, sets what it got, and gets again.
template <class C, class Id>
Id round_trip(hv_scene* scene, const Filled<C>& filled, hv_status (*add)(hv_scene*, const C*, Id*),
              hv_status (*set)(hv_scene*, Id, const C*), hv_status (*get)(const hv_scene*, Id, C*)) {
    Id id{};
    C got{sizeof got};
    EXPECT_OK(add(scene, &filled.value, &id));
    EXPECT_OK(get(scene, id, &got));
    filled.expect_in(got);
    EXPECT_OK(set(scene, id, &got));
    EXPECT_OK(get(scene, id, &got));
    filled.expect_in(got);
    return id;
}

#define ROUND_TRIP(kind, filled) round_trip(scene, filled, hv_scene_add_##kind, hv_scene_set_##kind, hv_scene_##kind)

TEST_F(CScene, GivesBackAllThatItWasGivenAndRemovesIt) {
    const hv_mesh_id mesh = ROUND_TRIP(mesh, some_mesh());
    const hv_texture_id texture = ROUND_TRIP(texture, some_image());
    const hv_material_id material = ROUND_TRIP(material, some_material(texture));
    const hv_skeleton_id skeleton = ROUND_TRIP(skeleton, some_skeleton());
    const hv_clip_id clip = ROUND_TRIP(clip, some_clip());
    const auto playback = FILLED(hv_playback)
                              .set(&hv_playback::clip, clip)
                              .set(&hv_playback::start, 1)
                              .set(&hv_playback::speed, 2)
                              .set(&hv_playback::loop, false)
                              .set(&hv_playback::fade, 3)
                              .set(&hv_playback::offset, 4);
    const hv_pose_id pose =
        ROUND_TRIP(pose, FILLED(hv_pose)
                             .set(&hv_pose::skeleton, skeleton)
                             .list(&hv_pose::clips, &hv_pose::clip_count, playback)
                             .array(&hv_pose::joints, &hv_pose::joint_count, std::vector(2, some_joint_transform))
                             .array(&hv_pose::weights, &hv_pose::weight_count, {1.0F, 0.0F}));
    const auto part = FILLED(hv_part)
                          .set(&hv_part::mesh, mesh)
                          .set(&hv_part::material, material)
                          .set(&hv_part::transform, some_transform)
                          .set(&hv_part::name, "arm")
                          .set(&hv_part::rigging, {true, true, true, 1, 0, 1});
    const hv_model_id model = ROUND_TRIP(model, FILLED(hv_model)
                                                    .list(&hv_model::parts, &hv_model::part_count, part)
                                                    .set(&hv_model::name, "puppet")
                                                    .set(&hv_model::skeleton, skeleton)
                                                    .list(&hv_model::skins, &hv_model::skin_count, some_skin())
                                                    .array(&hv_model::clips, &hv_model::clip_count, {clip})
                                                    .set(&hv_model::root, some_transform));
    const hv_instance_id parent = ROUND_TRIP(instance, FILLED(hv_instance).set(&hv_instance::pose, pose));
    const hv_instance_id child = ROUND_TRIP(instance, some_instance(model, material, parent, pose));
    const hv_light_id light = ROUND_TRIP(light, some_light(parent));

    hv_clip_id found{};
    uint32_t joint = 9;
    const hv_light_id* lights = nullptr;
    size_t light_count = 0;
    EXPECT_OK(hv_scene_find_clip(scene, model, "wave", &found));
    EXPECT_OK(hv_scene_find_joint(scene, skeleton, "hip", &joint));
    EXPECT_OK(hv_scene_lights(scene, &lights, &light_count));
    EXPECT_TRUE(same_value(found, clip) && joint == 0 && light_count == 1 && same_value(*lights, light));

    EXPECT_REFUSED(hv_scene_remove_texture(scene, texture), "in use");
    for (const hv_status status : {hv_scene_remove_light(scene, light), hv_scene_remove_instance(scene, child),
                                   hv_scene_remove_instances(scene, &parent, 1), hv_scene_remove_model(scene, model),
                                   hv_scene_remove_pose(scene, pose), hv_scene_remove_clip(scene, clip),
                                   hv_scene_remove_skeleton(scene, skeleton), hv_scene_remove_material(scene, material),
                                   hv_scene_remove_texture(scene, texture), hv_scene_remove_mesh(scene, mesh)})
        EXPECT_OK(status);
    auto gone = FRESH(hv_mesh);
    EXPECT_EQ(hv_scene_mesh(scene, mesh, &gone), HV_ERROR_INPUT);
}

TEST_F(CScene, HoldsEditsAndAnswersForALandscape) {
    const hv_model_id model = ROUND_TRIP(model, FILLED(hv_model));
    const hv_terrain_id terrain = ROUND_TRIP(terrain, some_terrain());
    const hv_scatter_id scatter = ROUND_TRIP(scatter, some_scatter(model));
    const hv_water_id water = ROUND_TRIP(water, some_water());
    const auto edit = FILLED(hv_terrain_edit)
                          .set(&hv_terrain_edit::first, {1, 0})
                          .set(&hv_terrain_edit::samples, {1, 2})
                          .array(&hv_terrain_edit::heights, &hv_terrain_edit::sample_count, {10.0F, 10.0F});
    EXPECT_OK(hv_scene_edit_terrain(scene, terrain, &edit.value));
    EXPECT_OK(hv_scene_set_terrain_layers(scene, terrain, nullptr, 0));

    bool any = false;
    auto ground = FRESH(hv_ground);
    const hv_terrain_id* terrains = nullptr;
    size_t count = 0;
    EXPECT_OK(hv_scene_ground_at(scene, {3, 0, 4}, &any, &ground));
    EXPECT_OK(hv_scene_terrains(scene, &terrains, &count));
    EXPECT_TRUE(any && ground.position.y == 10 && count == 1 && same_value(ground.terrain, *terrains));
    for (const hv_status status : {hv_scene_remove_water(scene, water), hv_scene_remove_scatter(scene, scatter),
                                   hv_scene_remove_terrain(scene, terrain)})
        EXPECT_OK(status);
}

TEST_F(CScene, HoldsCellsAndPortals) {
    const hv_cell_id cell = ROUND_TRIP(cell, FILLED(hv_cell)
                                                 .set(&hv_cell::box, {{-1, -1, -1}, {1, 1, 1}})
                                                 .array(&hv_cell::planes, &hv_cell::plane_count, {{1, 0, 0, 0.5F}})
                                                 .set(&hv_cell::transform, some_transform)
                                                 .set(&hv_cell::cut_out, true)
                                                 .set(&hv_cell::has_ambient, &hv_cell::ambient, {1, 2, 3})
                                                 .nest(&hv_cell::fog, FILLED(hv_fog).set(&hv_fog::end, 4))
                                                 .set(&hv_cell::name, "hall"));
    auto door = FILLED(hv_portal)
                    .array(&hv_portal::corners, &hv_portal::corner_count, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})
                    .set(&hv_portal::open, false)
                    .set(&hv_portal::name, "door");
    door.value.between[1] = cell;
    const hv_portal_id portal = ROUND_TRIP(portal, door);
    ROUND_TRIP(instance, FILLED(hv_instance).array(&hv_instance::cells, &hv_instance::cell_count, {cell, {}}));
    ROUND_TRIP(light, FILLED(hv_light).array(&hv_light::cells, &hv_light::cell_count, {cell}));

    hv_cell_id found{};
    auto opened = FRESH(hv_portal);
    EXPECT_OK(hv_scene_cell_at(scene, some_transform.position, &found));
    EXPECT_OK(hv_scene_set_open(scene, portal, true));
    EXPECT_OK(hv_scene_portal(scene, portal, &opened));
    EXPECT_TRUE(same_value(found, cell) && opened.open && same_value(opened.between[1], cell));
    EXPECT_OK(hv_scene_remove_portal(scene, portal));
    EXPECT_REFUSED(hv_scene_remove_cell(scene, cell), "in use");
}

TEST_F(CScene, KeepsItsEnvironmentsImageWhenItsLightingIsGivenBack) {
    const auto lighting = some_lighting();
    auto got = FRESH(hv_lighting);
    EXPECT_OK(hv_scene_set_lighting(scene, &lighting.value));
    EXPECT_OK(hv_scene_lighting(scene, &got));
    const uint8_t* const bytes = got.environment->image->bytes;
    EXPECT_OK(hv_scene_set_lighting(scene, &got));
    EXPECT_OK(hv_scene_lighting(scene, &got));
    lighting.expect_in(got);
    EXPECT_EQ(got.environment->image->bytes, bytes);
}

TEST_F(CScene, TakesAndFillsInArraysOfOlderAndSmallerDescriptions) {
    constexpr size_t old_size = offsetof(hv_instance, tag);
    static_assert(old_size % alignof(hv_instance) == 0);
    std::vector<uint64_t> memory(sizeof(hv_instance) / sizeof(uint64_t) * 3, ~0ULL);
    const auto old = [&](size_t index) { return reinterpret_cast<hv_instance*>(&memory[index * old_size / 8]); };
    for (uint32_t index = 0; index < 2; ++index) {
        hv_instance_init(old(index), old_size);
        old(index)->layers = 10 + index;
    }
    std::array<hv_instance_id, 2> ids{};
    EXPECT_OK(hv_scene_add_instances(scene, old(0), 2, ids.data()));
    auto whole = FRESH(hv_instance);
    EXPECT_OK(hv_scene_instance(scene, ids[1], &whole));
    EXPECT_TRUE(whole.layers == 11 && whole.tag == 0 && whole.visible && whole.draw_layer == HV_LAYER_WORLD);

    EXPECT_OK(hv_scene_instance(scene, ids[0], old(1)));
    EXPECT_EQ(old(1)->layers, 10);
    EXPECT_EQ(old(1)->struct_size, old_size);
    EXPECT_EQ(old(2)->struct_size, ~0ULL);

    old(1)->struct_size = sizeof(hv_instance);
    EXPECT_REFUSED(hv_scene_add_instances(scene, old(0), 2, nullptr), "element 1");
    hv_instance_init(old(0), sizeof(hv_instance) + 8);
    EXPECT_REFUSED(hv_scene_add_instance(scene, old(0), nullptr), "no newer than the library");
    const hv_instance forgotten{};
    EXPECT_REFUSED(hv_scene_add_instance(scene, &forgotten, nullptr), "_init");
}

TEST(CValues, AreWorkedOutAsInCpp) {
    hv_transform transform = hv_transform_identity();
    transform.position.y = 5;
    transform.rotation = hv_quaternion_about({0, 1, 0}, 90);
    const hv_matrix matrix = hv_transform_matrix(hv_transform_from_matrix(hv_transform_matrix(transform)));
    EXPECT_NEAR(matrix.elements[8], 1, 1e-6);
    EXPECT_EQ(matrix.elements[13], 5);

    hv_scene* scene = nullptr;
    const auto z_up = some_space();
    auto space = FRESH(hv_space);
    EXPECT_OK(hv_space_to(&space, &z_up.value, &transform));
    EXPECT_NEAR(hv_transform_matrix(transform).elements[6], 100, 1e-4);
    EXPECT_OK(hv_scene_create(&z_up.value, &scene));
    EXPECT_OK(hv_scene_space(scene, &space));
    z_up.expect_in(space);
    hv_scene_destroy(scene);

    auto camera = FRESH(hv_camera);
    const auto path = some_path();
    EXPECT_OK(hv_camera_path_at(&path.value, 2, &camera));
    EXPECT_EQ(camera.position.x, 4);

    const auto cube_map = some_image(6);
    hv_image_level level{};
    EXPECT_OK(hv_image_find_level(&cube_map.value, 1, &level));
    EXPECT_TRUE(level.size.width == 2 && level.offset == 48 && level.face_bytes == 8);
    EXPECT_REFUSED(hv_image_find_level(&cube_map.value, 32, &level), "level 32");
    EXPECT_THAT(hv_version(), testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

}  // namespace
}  // namespace highvane::test
