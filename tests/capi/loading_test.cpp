// Files, the cache and regions through the C API.
#include "capi/renderer.h"
#include "render/support/scratch.h"

#include <highvane/files.h>

#include <random>

namespace highvane::test {
namespace {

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
