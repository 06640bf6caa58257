// Drawing and asking through the C API.
#include "capi/renderer.h"

namespace highvane::test {
namespace {

TEST_F(CRenderer, DrawsPicksAndCastsRaysAtWhatCAdded) {
    hv_instance_id id{};
    EXPECT_OK(add_triangle_in_c(scene, &id));
    open();
    EXPECT_OK(hv_renderer_prepare(renderer, scene, view));
    const hv_debug_line line{{-9, 1.51, 0}, {9, 1.51, 0}, {0, 1, 0}, true};
    auto extras = FRESH(hv_frame_extras);
    extras.lines = &line;
    extras.line_count = 1;
    extras.has_pick = true;
    extras.pick = {32, 32};
    extras.itemize = true;
    const Image picture = draw(&extras);
    EXPECT_TRUE(near_color(pixel_at(picture), orange));
    EXPECT_EQ(pixel(picture, 0, 0), blue);
    EXPECT_GT(count_pixels(picture, [](Rgba color) { return color.r == 0 && color.g > 100; }), 60);

    bool any = false;
    auto under = FRESH(hv_pixel_hit);
    EXPECT_OK(hv_view_picked(view, &any, &under));
    EXPECT_TRUE(any && under.tag == 7 && under.draw_layer == HV_LAYER_WORLD);
    EXPECT_OK(hv_view_pick(view, {0, 0}, &any, &under));
    EXPECT_FALSE(any);
    std::vector<float> depths(64 * 64);
    std::vector<hv_instance_id> ids(64 * 64);
    EXPECT_REFUSED(hv_view_read_depth(view, depths.data(), 64), "4096 pixels");
    EXPECT_OK(hv_view_read_depth(view, depths.data(), depths.size()));
    EXPECT_OK(hv_view_read_instances(view, ids.data(), ids.size()));
    EXPECT_NEAR(depths[32 * 64 + 32], 3, 1e-3);
    EXPECT_EQ(ids[32 * 64 + 32].generation, id.generation);

    auto query = FRESH(hv_ray_query);
    auto hit = FRESH(hv_ray_hit);
    EXPECT_OK(hv_camera_ray_through(&camera, {32, 32}, {64, 64}, nullptr, &query.ray));
    EXPECT_OK(hv_scene_cast_ray(scene, &query, &any, &hit));
    EXPECT_TRUE(any && hit.tag == 7 && hit.normal.z == 1);
    EXPECT_NEAR(hit.distance, 2.9, 1e-5);

    auto statistics = FRESH(hv_frame_statistics);
    EXPECT_OK(hv_view_statistics(view, &statistics));
    EXPECT_TRUE(statistics.frame == 1 && statistics.counters->triangles >= 1);
    ASSERT_TRUE(statistics.cpu_stage_count > 0 && statistics.device_span_count >= statistics.pass_count);
    EXPECT_STREQ(statistics.cpu_stages->name, "update");
    ASSERT_EQ(statistics.drawn_count, 1);
    EXPECT_TRUE(statistics.drawn->kind == HV_DRAWN_PART && statistics.drawn->triangles == 1);
    EXPECT_TRUE(std::ranges::any_of(std::span(statistics.passes, statistics.pass_count), [](const auto& pass) {
        return std::string_view(pass.name) == "opaque" && pass.counters->triangles == 1;
    }));
}

TEST_F(CRenderer, ShowsEditsAndKeepsWarningsThroughABadCall) {
    hv_instance_id id{};
    EXPECT_OK(add_triangle_in_c(scene, &id));
    open();
    EXPECT_OK(hv_scene_set_visible(scene, &id, 1, false));
    EXPECT_EQ(pixel_at(draw()), blue);
    const hv_vec4 faint{1, 1, 1, 0.5F};
    EXPECT_OK(hv_scene_set_visible(scene, &id, 1, true));
    EXPECT_OK(hv_scene_set_tints(scene, &id, &faint, 1));
    EXPECT_TRUE(near_color(pixel_at(draw()), encoded({0.5, 0.25, 0.5})));

    hv_transform aside = hv_transform_identity();
    aside.position.x = 50;
    EXPECT_OK(hv_scene_set_transforms(scene, &id, &aside, 1));
    EXPECT_EQ(pixel_at(draw()), blue);
    const char* const* lines = nullptr;
    size_t count = 0;
    EXPECT_REFUSED(hv_renderer_take_warnings(renderer, &lines, nullptr), "count is null");
    EXPECT_OK(hv_renderer_take_warnings(renderer, &lines, &count));
    EXPECT_THAT(std::vector<std::string>(lines, lines + count), testing::ElementsAre(testing::HasSubstr("fixed")));

    bool any = false;
    hv_bounds bounds{};
    EXPECT_OK(hv_scene_bounds(scene, 0, &any, &bounds));
    EXPECT_OK(hv_camera_framing(&bounds, {64, 64}, 45, nullptr, &camera));
    EXPECT_NE(pixel_at(draw()), blue);
}

TEST_F(CRenderer, ShowsTransientsWithChangedTexelsOrAnotherView) {
    open();
    const std::array<uint8_t, 8> red_and_green{255, 0, 0, 255, 0, 255, 0, 255};
    const hv_image texel{sizeof texel, {1, 1}, HV_RGBA8, 1, 1, red_and_green.data(), 4};
    auto map = FRESH(hv_map);
    auto material = FRESH(hv_material);
    material.shading = HV_SHADING_UNLIT;
    material.maps = &map;
    material.map_count = 1;
    const std::array<hv_vec3, 3> corners{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
    const hv_mesh mesh{sizeof mesh, corners.size(), corners.data()};
    auto transient = FRESH(hv_transient);
    transient.mesh = &mesh;
    const hv_frame_extras extras{sizeof extras, &transient, 1};
    EXPECT_OK(hv_scene_add_texture(scene, &texel, &map.texture));
    EXPECT_OK(hv_scene_add_material(scene, &material, &transient.material));
    EXPECT_EQ(pixel_at(draw(&extras)), red);

    hv_image patch = texel;
    patch.bytes += 4;
    EXPECT_OK(hv_scene_set_texels(scene, map.texture, {}, &patch));
    EXPECT_EQ(pixel_at(draw(&extras)), green);

    auto lighting = FRESH(hv_lighting);
    lighting.background.z = 1;
    EXPECT_OK(hv_scene_set_lighting(scene, &lighting));
    EXPECT_OK(hv_view_show_in(view, scene, map.texture));
    EXPECT_EQ(pixel_at(draw()), blue);
    EXPECT_EQ(pixel_at(draw(&extras)), blue);
}

TEST_F(CScene, ReshapesPlaysAndReparentsAPreparedModel) {
    const std::array<hv_vec3, 3> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    const hv_mesh mesh{.struct_size = sizeof mesh, .vertex_count = 3, .positions = corners.data(), .dynamic = true};
    const auto material = FRESH(hv_material_data);
    const auto part = FRESH(hv_part_data);
    const auto joint = FRESH(hv_joint);
    const hv_skeleton skeleton{sizeof skeleton, &joint, 1};
    const float time = 0;
    const hv_vec4 place{0, 0, 5, 0};
    const hv_track track{sizeof track, HV_CHANNEL_TRANSLATION, 0, HV_INTERPOLATION_STEP, &time, 1, &place, 1};
    const hv_clip clip{sizeof clip, "jump", &track, 1};
    const hv_model_data data{sizeof data, "flag", &mesh, 1, &material, 1, &part, 1, &skeleton, nullptr, 0, &clip, 1};
    hv_model_asset* asset = nullptr;
    auto instance = FRESH(hv_instance);
    auto model = FRESH(hv_model);
    EXPECT_OK(hv_model_asset_create(&data, &asset));
    EXPECT_OK(hv_model_asset_prepare(asset, nullptr, nullptr, nullptr));
    EXPECT_OK(hv_scene_add_model_asset(scene, asset, &instance.model));
    hv_model_asset_destroy(asset);
    ASSERT_EQ(hv_scene_model(scene, instance.model, &model), HV_OK);

    const hv_pose pose{sizeof pose, model.skeleton};
    auto playback = FRESH(hv_playback);
    playback.clip = *model.clips;
    std::array<hv_instance_id, 2> ids{};
    const uint32_t first_joint = 0;
    hv_transform transform{};
    instance.mobility = HV_MOVING;
    EXPECT_OK(hv_scene_add_pose(scene, &pose, &instance.pose));
    for (hv_instance_id& id : ids) EXPECT_OK(hv_scene_add_instance(scene, &instance, &id));
    EXPECT_OK(hv_scene_play(scene, instance.pose, &playback));
    EXPECT_OK(hv_scene_set_parent(scene, ids[1], ids[0], &first_joint));
    EXPECT_OK(hv_scene_joint_transform(scene, ids[1], 0, 1, &transform));
    EXPECT_EQ(transform.position.z, 10);

    const hv_vec3 far_corner{0, 7, 0};
    const hv_vertex_update update{sizeof update, 2, 1, &far_corner};
    auto got = FRESH(hv_mesh);
    EXPECT_OK(hv_scene_set_vertices(scene, model.parts->mesh, &update));
    EXPECT_OK(hv_scene_mesh(scene, model.parts->mesh, &got));
    EXPECT_EQ(got.positions[2].y, 7);

    auto inventory = FRESH(hv_inventory);
    EXPECT_OK(hv_scene_inventory(scene, &inventory));
    ASSERT_EQ(inventory.mesh_list_count, 1);
    EXPECT_TRUE(inventory.triangles == 2 && inventory.mesh_list->placements == 2 &&
                *inventory.mesh_list->triangles == 1);
    ASSERT_EQ(inventory.caster_count, 1);
    EXPECT_EQ(inventory.casters->triangles, 2);
}

TEST_F(CRenderer, HasEachSettingByName) {
    open();
    const hv_setting_info* table = nullptr;
    size_t count = 0;
    EXPECT_OK(hv_setting_table(&table, &count));
    EXPECT_EQ(count, setting_table().size());
    EXPECT_OK(hv_renderer_apply_preset(renderer, "reference"));
    for (const hv_setting_info& setting : std::span(table, count)) {
        const char* value = "";
        EXPECT_OK(hv_renderer_get(renderer, setting.name, &value));
        EXPECT_TRUE(setting.kind == HV_SETTING_QUALITY || std::string_view(value) == "off") << setting.name;
    }
    EXPECT_REFUSED(hv_renderer_set(renderer, "msa", "4"), "msaa");
    EXPECT_REFUSED(hv_renderer_apply_preset(renderer, "best"), "best");

    const hv_device_info* devices = nullptr;
    auto chosen = FRESH(hv_device_info);
    EXPECT_OK(hv_list_devices(&devices, &count));
    EXPECT_OK(hv_renderer_device(renderer, &chosen));
    EXPECT_THAT(std::span(devices, count),
                testing::Contains(testing::Field(&hv_device_info::name, testing::StrEq(chosen.name))));
}

TEST_F(CRenderer, RecordsOnTheHostsDeviceWithItsPass) {
    const vulkan::Device& own = host.emplace().device();
    const hv_vulkan_device device{sizeof device, own.instance, own.physical_device, own.device, 0, own.queue};
    auto info = FRESH(hv_device_info);
    VkPhysicalDeviceFeatures core{};
    VkPhysicalDeviceVulkan12Features v12{};
    VkPhysicalDeviceVulkan13Features v13{};
    EXPECT_OK(hv_vulkan_describe(own.instance, own.physical_device, &info));
    EXPECT_OK(hv_vulkan_enable_features(own.instance, own.physical_device, &core, &v12, &v13));
    EXPECT_TRUE(info.missing_count == 0 && core.depthClamp && v12.drawIndirectCount && v13.dynamicRendering);

    auto options = FRESH(hv_renderer_options);
    options.host_device = &device;
    std::string said;
    options.user = &said;
    options.log = [](void* user, hv_log_level, const char* message) { *static_cast<std::string*>(user) = message; };
    open(options);
    EXPECT_THAT(said, testing::HasSubstr("drawing on"));
    EXPECT_OK(add_triangle_in_c(scene, nullptr));

    Marker marker(own.device);
    const auto pass = [](void* user, const hv_pass_context* it) {
        using vulkan::Attachment;
        static_cast<Marker*>(user)->draw(
            {it->commands, std::bit_cast<Attachment>(it->color), std::bit_cast<Attachment>(it->depth),
             std::bit_cast<Size>(it->size), it->samples, std::bit_cast<Position>(it->eye),
             std::bit_cast<Matrix>(it->to_clip)},
            {0, 0, -0.1});
    };
    EXPECT_REFUSED(hv_vulkan_set_pass(view, 2, pass, &marker), "PassPoint");
    EXPECT_OK(hv_vulkan_set_pass(view, HV_AFTER_OPAQUE, pass, &marker));

    const vulkan::Target image = host->image({96, 64});
    const hv_vulkan_target target{sizeof target, image.image,         image.view,        image.format,
                                  {96, 64},      image.layout_before, image.layout_after};
    auto placement = FRESH(hv_placement);
    placement.view = view;
    placement.corner.x = 32;
    hv_ticket ticket{};
    for (const bool submit : {false, true}) {
        VkCommandBuffer commands = host->begin();
        EXPECT_OK(hv_vulkan_begin_recording(renderer, commands));
        EXPECT_OK(hv_renderer_render(renderer, scene, view, &camera, 0, nullptr));
        EXPECT_OK(hv_vulkan_draw(renderer, &placement, 1, &target));
        EXPECT_OK(hv_vulkan_end_recording(renderer, &ticket));
        if (submit) host->submit(commands);
        host->wait();
        EXPECT_OK((submit ? hv_vulkan_complete : hv_vulkan_abandon)(renderer, ticket));
    }
    const Image picture = host->read(image);
    EXPECT_EQ(pixel(picture, 5, 5), Rgba(0));
    EXPECT_TRUE(near_color(pixel(picture, 64, 32), orange));
    EXPECT_EQ(pixel(picture, 50, 18), green);
}

TEST_F(CRenderer, PresentsToAWindow) {
    if (!has_headless_surfaces()) {
        open();
        GTEST_SKIP() << "no driver offers VK_EXT_headless_surface";
    }
    const std::array extensions{surface_extensions[0].c_str(), surface_extensions[1].c_str()};
    auto options = FRESH(hv_renderer_options);
    options.window_extensions = extensions.data();
    options.window_extension_count = extensions.size();
    open(options);
    auto device = FRESH(hv_vulkan_device);
    hv_window* window = nullptr;
    EXPECT_OK(hv_vulkan_device_of(renderer, &device));
    EXPECT_OK(hv_vulkan_create_window(renderer, headless_surface(device.instance), {64, 64}, &window));
    EXPECT_REFUSED(hv_window_set_present_mode(window, 3), "PresentMode");
    auto placement = FRESH(hv_placement);
    placement.view = view;
    for (const uint32_t height : {0, 20}) {
        hv_size size{};
        bool shown = height == 0;
        EXPECT_OK(hv_window_resize(window, {30, height}));
        EXPECT_OK(hv_window_size(window, &size));
        EXPECT_OK(hv_view_resize(view, size));
        EXPECT_OK(hv_renderer_render(renderer, scene, view, &camera, 0, nullptr));
        EXPECT_OK(hv_window_present(window, &placement, 1, &shown));
        EXPECT_EQ(shown, height > 0);
        EXPECT_EQ(size.height, height);
    }
    hv_window_destroy(window);
}

}  // namespace
}  // namespace highvane::test
