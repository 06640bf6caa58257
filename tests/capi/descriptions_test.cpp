// Each member of each description reaches the library and comes back, and descriptions can grow.
#include "capi/samples.h"

namespace highvane::test {
namespace {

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
                           .list(&hv_world::sprites, &hv_world::sprite_count,
                                 FILLED(hv_world_sprite)
                                     .nest(&hv_world_sprite::image, some_image())
                                     .nest(&hv_world_sprite::sprite, some_sprite({1, 2}, {3, 4}))
                                     .set(&hv_world_sprite::has_parent, &hv_world_sprite::parent, 5))
                           .list(&hv_world::emitters, &hv_world::emitter_count,
                                 FILLED(hv_world_emitter)
                                     .nest(&hv_world_emitter::image, some_image())
                                     .nest(&hv_world_emitter::emitter, some_emitter({1, 2})))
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

TEST_F(CScene, HoldsSpritesAndEmittersAndEditsSpritesInBulk) {
    const auto atlas = FILLED(hv_image)
                           .set(&hv_image::size, {8, 8})
                           .array(&hv_image::bytes, &hv_image::byte_count, std::vector<uint8_t>(256));
    const hv_texture_id texture = ROUND_TRIP(texture, atlas);
    const std::array plain{FRESH(hv_sprite), FRESH(hv_sprite)};
    std::array<hv_sprite_id, 2> ids{};
    EXPECT_OK(hv_scene_add_sprites(scene, plain.data(), 2, ids.data()));
    const hv_sprite_id child = ROUND_TRIP(sprite, some_sprite(texture, ids[0]));
    const hv_emitter_id emitter = ROUND_TRIP(emitter, some_emitter(texture));

    const hv_sprite_transform transform{{}, 30, {2, 2}, 0};
    const hv_position position{4, 5, 6};
    const float z = 7;
    const hv_vec4 tint{1, 0, 0, 1};
    auto got = FRESH(hv_sprite);
    for (const hv_status status :
         {hv_scene_set_sprite_transforms(scene, &ids[1], &transform, 1),
          hv_scene_set_sprite_positions(scene, &ids[1], &position, 1), hv_scene_set_sprite_z(scene, &ids[1], &z, 1),
          hv_scene_set_sprite_tints(scene, &ids[1], &tint, 1), hv_scene_set_sprites_visible(scene, &ids[1], 1, false),
          hv_scene_sprite(scene, ids[1], &got)})
        EXPECT_OK(status);
    EXPECT_TRUE(got.transform.angle == 30 && got.transform.position.y == 5 && got.z == 7 && got.tint.y == 0 &&
                !got.visible);
    EXPECT_REFUSED(hv_scene_remove_sprites(scene, ids.data(), 2), "still the parent");
    for (const hv_status status : {hv_scene_remove_sprite(scene, child), hv_scene_remove_sprites(scene, ids.data(), 2),
                                   hv_scene_remove_emitter(scene, emitter), hv_scene_remove_texture(scene, texture)})
        EXPECT_OK(status);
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
