// Drawing, asking and loading through the C API.
#include "capi/support.h"
#include "embedding/support/colors.h"
#include "embedding/support/host.h"
#include "render/support/scratch.h"

#include <highvane/files.h>

#include <random>

namespace highvane::test {
namespace {

Image image_of(const hv_image& image) {
    return {.size = {image.size.width, image.size.height}, .bytes = {image.bytes, image.bytes + image.byte_count}};
}

class CRenderer : public CScene {
public:
    CRenderer() { camera.position.z = 3; }
    ~CRenderer() override {
        const char* const* lines = nullptr;
        size_t count = 0;
        EXPECT_OK(hv_renderer_take_validation_messages(renderer, &lines, &count));
        EXPECT_THAT(std::vector(lines, lines + count), testing::IsEmpty());
        hv_renderer_destroy(renderer);
        hv_view_destroy(view);
    }

    void open(hv_renderer_options options = FRESH(hv_renderer_options)) {
        options.validate = true;
        EXPECT_OK(hv_renderer_create(&options, &renderer));
        EXPECT_OK(hv_renderer_set(renderer, "tonemap", "none"));
        auto shape = FRESH(hv_view_options);
        shape.size = {64, 64};
        shape.instance_ids = true;
        EXPECT_OK(hv_view_create(renderer, &shape, &view));
    }

    [[nodiscard]] Image draw(const hv_frame_extras* extras = nullptr, double time = 0) const {
        auto image = FRESH(hv_image);
        EXPECT_OK(hv_renderer_render(renderer, scene, view, &camera, time, extras));
        EXPECT_OK(hv_view_read_color(view, &image));
        return image_of(image);
    }

    std::optional<Host> host;
    hv_renderer* renderer = nullptr;
    hv_view* view = nullptr;
    hv_camera camera = FRESH(hv_camera);
};

const Rgba orange = encoded({1, 0.5, 0});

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

/// An archive with a lit world of two triangles, one of which moves.
std::optional<std::string_view> archived(std::string_view path) {
    if (path == "pak/a.world.json") {
        return R"({"highvane": 1, "assets": {"a": "ä.gltf"}, "ambient": [0.1, 0.2, 0.3],
            "instances": [{"asset": "a", "scale": 3, "position": [-1, -1, -1], "tint": [1, 0.5, 0.2]},
                          {"asset": "a", "keys": [{"time": 0}, {"time": 2, "position": [-1, -1, 0]}]}],
            "sun": {"direction": [0.3, 0.2, -1]}, "lights": [{"position": [0, 0, 1], "color": [0, 1, 0]}]})";
    }
    if (path != "pak/ä.gltf") return {};
    return R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
}

TEST_F(CRenderer, SharesACacheWithLoadingAndPreparing) {
    const ScratchFolder folder;
    std::filesystem::create_directories(folder.path);
    std::minstd_rand random;
    save_png(painted({64, 64}, [&](std::uint32_t, std::uint32_t) { return Rgba(random() % 256); }),
             folder.path / "noise.png");
    hv_cache* cache = nullptr;
    EXPECT_OK(hv_cache_create(folder.path.c_str(), 0, &cache));
    auto loading = FRESH(hv_load_options);
    loading.cache = cache;
    hv_image_asset* image = nullptr;
    EXPECT_OK(hv_load_image((folder.path / "noise.png").c_str(), &loading, &image));
    hv_image_asset_destroy(image);

    const std::vector<hv_vec3> points(100);
    auto mesh = FRESH(hv_mesh);
    mesh.positions = points.data();
    mesh.vertex_count = points.size();
    mesh.topology = HV_POINTS;
    const auto material = FRESH(hv_material_data);
    const auto part = FRESH(hv_part_data);
    auto data = FRESH(hv_model_data);
    data.meshes = &mesh;
    data.materials = &material;
    data.parts = &part;
    data.mesh_count = data.material_count = data.part_count = 1;
    hv_model_asset* asset = nullptr;
    EXPECT_OK(hv_model_asset_create(&data, &asset));
    EXPECT_OK(hv_scene_add_model_asset(scene, asset, nullptr));
    EXPECT_OK(hv_model_asset_prepare(asset, nullptr, nullptr, cache));
    hv_model_asset_destroy(asset);

    auto options = FRESH(hv_renderer_options);
    options.cache = cache;
    open(options);
    EXPECT_OK(hv_renderer_prepare(renderer, scene, view));
    auto statistics = FRESH(hv_cache_statistics);
    EXPECT_OK(hv_cache_get_statistics(cache, &statistics));
    hv_cache_destroy(cache);
    EXPECT_THAT((std::array{statistics.images.misses, statistics.meshes.misses, statistics.meshes.hits}),
                testing::Each(1));
}

TEST_F(CRenderer, GivesThePictureOfCppForAWorldFromAnArchive) {
    std::vector<std::string> asked;
    auto options = FRESH(hv_load_options);
    options.root = "pak";
    options.user = &asked;
    options.on_file = [](void* user, const char* path) { static_cast<decltype(&asked)>(user)->emplace_back(path); };
    options.read = [](void*, const char* path, const uint8_t** bytes, size_t* count) {
        const std::string_view text = archived(path).value_or("");
        *bytes = reinterpret_cast<const uint8_t*>(text.data());
        *count = text.size();
        return !text.empty();
    };
    hv_world_asset* asset = nullptr;
    EXPECT_OK(hv_load_world("pak/a.world.json", &options, &asset));
    EXPECT_THAT(asked, testing::Contains("pak/ä.gltf"));
    EXPECT_REFUSED(hv_world_asset_prepare(asset, [](void*, float) { return false; }, nullptr, nullptr), "progress");
    EXPECT_OK(hv_world_asset_prepare(asset, nullptr, nullptr, nullptr));
    const hv_instance_id* ids = nullptr;
    size_t count = 0;
    EXPECT_OK(hv_scene_add_world_asset(scene, asset, &ids, &count));
    hv_world_asset_destroy(asset);
    ASSERT_EQ(count, 2);
    hv_transform halfway{};
    EXPECT_OK(hv_scene_world_transform(scene, ids[1], 1, &halfway));
    EXPECT_EQ(halfway.position.x, -0.5);
    open();
    const Image picture = draw(nullptr, 1);

    Renderer twin;
    twin.settings().tonemap = ToneMap::none;
    Scene world;
    world.add_world(load_world("pak/a.world.json", {.read = [](const std::filesystem::path& path) {
                                   const auto text = archived(path.generic_string());
                                   return text ? std::optional(std::vector<uint8_t>(text->begin(), text->end()))
                                               : std::nullopt;
                               }}));
    View twins_view = twin.create_view({.size = {64, 64}});
    twin.render(world, twins_view, {.position = {0, 0, 3}}, 1);
    EXPECT_TRUE(picture == twins_view.read_color());
    EXPECT_LT(count_of(picture, black), 64 * 64 * 9 / 10);
}

TEST_F(CRenderer, SavesAndLoadsItsPicture) {
    EXPECT_OK(add_triangle_in_c(scene, nullptr));
    open();
    const Image picture = draw();
    const std::string path = testing::TempDir() + "highvane_c_" + std::to_string(std::random_device()()) + "_ö.png";
    auto image = FRESH(hv_image);
    hv_image_asset* asset = nullptr;
    EXPECT_OK(hv_view_read_color(view, &image));
    EXPECT_OK(hv_save_png(&image, path.c_str()));
    EXPECT_OK(hv_load_image(path.c_str(), nullptr, &asset));
    EXPECT_OK(hv_image_asset_data(asset, &image));
    EXPECT_TRUE(image_of(image) == picture);
    hv_image_asset_destroy(asset);
    std::filesystem::remove(path);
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

hv_world_asset* world_of_one_lamp(void* /*user*/) {
    const auto light = FRESH(hv_light);
    auto lamp = FRESH(hv_world_light);
    lamp.light = &light;
    auto world = FRESH(hv_world);
    world.lights = &lamp;
    world.light_count = 1;
    hv_world_asset* asset = nullptr;
    EXPECT_OK(hv_world_asset_create(&world, &asset));
    return asset;
}

TEST_F(CRenderer, RegionsAndStreamedWorldsComeAndGo) {
    open();
    const auto lamps = [&] {
        const hv_light_id* ids = nullptr;
        size_t count = 0;
        EXPECT_OK(hv_scene_lights(scene, &ids, &count));
        return count;
    };
    hv_world_asset* asset = world_of_one_lamp(nullptr);
    hv_region_id region{};
    bool done = false;
    EXPECT_OK(hv_scene_begin_region(scene, asset, &region));
    hv_world_asset_destroy(asset);
    EXPECT_EQ(lamps(), 0);
    EXPECT_OK(hv_scene_advance(scene, region, 1, true, &done));
    EXPECT_EQ(std::pair(done, lamps()), std::pair(true, size_t{1}));
    EXPECT_OK(hv_scene_remove_region(scene, region));

    hv_streamer* streamer = nullptr;
    EXPECT_OK(hv_streamer_create(nullptr, nullptr, &streamer));
    auto world = FRESH(hv_streamed_world);
    world.distance = 5;
    EXPECT_REFUSED(hv_streamer_add(streamer, &world), "no function to load it");
    world.load = world_of_one_lamp;
    EXPECT_OK(hv_streamer_add(streamer, &world));
    EXPECT_OK(hv_streamer_settle(streamer, scene, {1, 0, 0}));
    EXPECT_EQ(lamps(), 1);
    EXPECT_OK(hv_streamer_update(streamer, scene, {9, 0, 0}, renderer, nullptr));
    EXPECT_EQ(lamps(), 0);
    hv_streamer_destroy(streamer);
}

}  // namespace
}  // namespace highvane::test
