// Each switch keeps the picture and really does something, and the presets keep their promises.
#include "render/support/rig.h"

#include <map>

namespace highvane::test {
namespace {

constexpr ViewOptions wide{.size = {480, 270}};

struct Village : Rig {
    explicit Village(const ViewOptions& options = wide) : Rig(options) {
        settings().tonemap = ToneMap::neutral;
        World world = village();
        cameras = world.cameras;
        for (int i = 0; i < 12; ++i) {
            world.lights.push_back({{.position = {6.0 + i % 2 * 12, 3, i * 5.0},
                                     .color = {1, 0.5F, 0},
                                     .intensity = 30,
                                     .range = 9,
                                     .shadows = i % 4 == 0}});
        }
        for (const double x : {8, 12})
            world.sprites.push_back({.sprite = {.transform = {{x, 8, 0}}, .size = {9, 9}, .mode = SpriteMode::screen}});
        scene.add_world(std::move(world));
    }

    std::vector<CameraPath> cameras;
};

/// What a switch lowers.
using Cost = std::uint64_t (*)(const Shown&);

const std::map<std::string, Cost, std::less<>> costs{
    {"frustum_culling", [](const Shown& shown) { return shown.pass("sun_shadows").instances_drawn; }},
    {"shadow_cache", [](const Shown& shown) { return shown.pass("sun_shadows").instances_drawn; }},
    {"static_scene", [](const Shown& shown) { return shown.pass("sun_shadows").instances_drawn; }},
    {"light_clusters", [](const Shown& shown) { return shown.statistics.counters.cluster_light_indices; }},
    {"near_lights", [](const Shown& shown) { return shown.statistics.counters.cluster_light_indices; }},
    {"gpu_light_culling", [](const Shown& shown) { return shown.statistics.counters.upload_bytes; }},
    {"gpu_culling", [](const Shown& shown) { return shown.statistics.counters.draw_calls; }},
    {"occlusion_culling", [](const Shown& shown) { return shown.pass("opaque").instances_drawn; }},
    {"instancing", [](const Shown& shown) { return shown.statistics.counters.indirect_commands; }},
    {"lean_shaders", [](const Shown& shown) { return shown.pass("tone_map").draw_calls; }},
    {"lod", [](const Shown& shown) { return shown.statistics.counters.triangles; }},
    {"impostors", [](const Shown& shown) { return shown.pass("opaque").triangles; }},
    {"small_feature_culling", [](const Shown& shown) { return shown.pass("opaque").instances_drawn; }},
    {"shadow_small_feature_culling", [](const Shown& shown) { return shown.pass("sun_shadows").instances_drawn; }},
    {"sprite_batching", [](const Shown& shown) { return shown.statistics.counters.sprite_draws; }},
    // These have tests of their own.
    {"corner_colors", nullptr},
    {"deferred_lighting", nullptr},
    {"gpu_skinning", nullptr},
    {"lean_refraction", nullptr},
    {"portal_culling", nullptr},
    {"static_merging", nullptr},
    {"terrain_fetch_skip", nullptr},
    {"reflection_culling", nullptr},
    {"fog_culling", nullptr},
    {"depth_prepass", nullptr},
    {"shadow_proxies", nullptr},
    {"material_dedup", nullptr},
    {"near_first", nullptr}};

std::vector<SettingInfo> switches() {
    std::vector<SettingInfo> list;
    std::ranges::copy_if(setting_table(), std::back_inserter(list),
                         [](const SettingInfo& info) { return info.kind != SettingKind::quality; });
    return list;
}

class EachSwitch : public testing::TestWithParam<SettingInfo> {};

TEST_P(EachSwitch, KeepsThePictureAndLowersItsCost) {
    const SettingInfo& info = GetParam();
    ASSERT_TRUE(costs.contains(info.name)) << "say here what the switch lowers";
    Village rig;
    rig.settings().shadow_cache = info.name == "static_scene";
    std::array<std::uint64_t, 2> totals{};
    for (const CameraPath& path : rig.cameras) {
        std::vector<Shown> frames;
        for (const char* value : {"on", "off"}) {
            rig.settings().set(info.name, value);
            for (const double time : {0.08, 0.1}) rig.draw(path.at(time));
            frames.push_back(rig.draw(path.at(0.12)));
        }
        const auto holds = info.kind == SettingKind::lossless ? same_picture : alike_pictures;
        EXPECT_TRUE(holds(frames[0].picture, frames[1].picture)) << path.name;
        if (const Cost cost = costs.find(info.name)->second)
            totals = {totals[0] + cost(frames[0]), totals[1] + cost(frames[1])};
    }
    if (costs.find(info.name)->second != nullptr) {
        EXPECT_LT(totals[0], totals[1]);
    }
}

INSTANTIATE_TEST_SUITE_P(Switches, EachSwitch, testing::ValuesIn(switches()),
                         [](const auto& test) { return std::string(test.param.name); });

TEST(MaterialDedup, StoresEqualTexturesOnce) {
    const auto uploaded = [](bool share) {
        Rig rig;
        rig.settings().material_dedup = share;
        const Image image = painted({64, 64}, [](std::uint32_t x, std::uint32_t y) { return Rgba(x, y, 0, 255); });
        for (int copy = 0; copy < 10; ++copy) rig.place(quad(), rig.mapped({}, MapSlot::base_color, image));
        return rig.draw().statistics.counters.upload_bytes;
    };
    EXPECT_LT(uploaded(true) * 5, uploaded(false));
}

/// Of two surfaces at exactly one depth the later one shows, and that gives the order away.
TEST(NearFirst, DrawsTheSurfaceThatReachesFurtherLater) {
    Rig rig;
    rig.settings().occlusion_culling = false;
    const auto reaching = [](float depth) {
        Mesh mesh = quad();
        mesh.positions.insert(mesh.positions.end(), {{0, 0, -depth}, {0.1F, 0, -depth}, {0, 0.1F, -depth}});
        mesh.indices.insert(mesh.indices.end(), {4, 5, 6});
        return Mesh{.positions = mesh.positions, .indices = mesh.indices};
    };
    rig.place(reaching(2), unlit({1, 0, 0, 1}));
    rig.place(reaching(200), unlit({0, 1, 0, 1}));
    for (int i = 0; i < 600; ++i)
        rig.scene.add_instance(
            {rig.model(quad(), unlit()), {.position = {0, 0, -100 - i * 0.01}, .scale = {0.1F, 0.1F, 1}}});
    const Camera camera{.position = {0, 0, 1}, .target = {}};
    EXPECT_EQ(pixel_at(rig.draw(camera).picture), Rgba(0, 255, 0, 255));
    rig.settings().near_first = false;
    EXPECT_EQ(pixel_at(rig.draw(camera).picture), Rgba(255, 0, 0, 255));
}

class EachSampleCount : public testing::TestWithParam<std::uint32_t> {};

TEST_P(EachSampleCount, PresetsKeepTheirPromisesOnEveryFrame) {
    Village rig;
    rig.settings().msaa = GetParam();
    View other = rig.renderer.create_view(wide);
    for (const CameraPath& path : rig.cameras) {
        for (const double time : {0.0, 0.05, 0.8}) {
            const Image reference = rig.reference(path.at(time));
            rig.settings().apply(Preset::exact);
            EXPECT_TRUE(same_picture(rig.draw(path.at(time)).picture, reference)) << path.name << " at " << time;
            rig.settings().apply(Preset::standard);
            rig.renderer.render(rig.scene, other, path.at(time));
            EXPECT_TRUE(alike_pictures(other.read_color(), reference)) << path.name << " at " << time;
        }
    }
}

TEST_P(EachSampleCount, ADepthPrepassChangesNoPixel) {
    Village rig;
    rig.settings().msaa = GetParam();
    for (const double time : {0.0, 0.7}) {
        rig.settings().depth_prepass = DepthPrepass::on;
        const Shown with = rig.draw(rig.cameras.front().at(time));
        rig.settings().depth_prepass = DepthPrepass::off;
        EXPECT_GT(with.pass("depth_prepass").triangles, 0);
        EXPECT_TRUE(same_picture(with.picture, rig.draw(rig.cameras.front().at(time)).picture));
    }
}

TEST_P(EachSampleCount, FramesThatOverlapGiveThePictureOfOneThatStandsAlone) {
    Village rig;
    rig.settings().msaa = GetParam();
    const CameraPath& path = rig.cameras.front();
    const InstanceId mover = rig.scene.add_instance({.model = rig.model(ball()), .mobility = Mobility::moving});
    for (int frame = 0; frame <= 8; ++frame) {
        rig.scene.set_transform(mover, {.position = {12, 1, 24.0 + frame}});
        rig.renderer.render(rig.scene, rig.view, path.at(frame / 8.0));
    }
    View alone = rig.renderer.create_view(wide);
    rig.renderer.render(rig.scene, alone, path.at(1));
    EXPECT_TRUE(same_picture(rig.view.read_color(), alone.read_color()));
}

TEST(DepthPrepass, ChangesNoSampleOfFarCutOuts) {
    Rig rig({.size = {160, 90}});
    World world = village(4);
    world.lighting.sun->shadows = false;
    const Camera camera = world.cameras[0].at(0);
    rig.scene.add_world(std::move(world));
    rig.settings().impostors = false;
    rig.settings().msaa = 4;
    rig.settings().depth_prepass = DepthPrepass::on;
    const Image with = rig.draw(camera).picture;
    rig.settings().depth_prepass = DepthPrepass::off;
    EXPECT_TRUE(same_picture(with, rig.draw(camera).picture));
}

INSTANTIATE_TEST_SUITE_P(Msaa, EachSampleCount, testing::Values(1, 4), testing::PrintToStringParamName());

TEST(Cullers, TheCpuAndTheDeviceKeepTheSameItemsAtTheSameDetail) {
    Village rig;
    rig.settings().occlusion_culling = false;
    rig.settings().shadow_cache = false;
    for (const CameraPath& path : rig.cameras) {
        rig.settings().gpu_culling = true;
        const Shown device = rig.draw(path.at(0.3));
        rig.settings().gpu_culling = false;
        const Shown host = rig.draw(path.at(0.3));
        for (const char* pass : {"opaque", "sun_shadows"}) {
            EXPECT_EQ(device.pass(pass).instances_drawn, host.pass(pass).instances_drawn);
            EXPECT_EQ(device.pass(pass).triangles, host.pass(pass).triangles);
        }
    }
}

TEST(Frames, AreTheSameByteForByteOnEveryRun) {
    const auto run = [] {
        Village rig;
        rig.draw(rig.cameras.front().at(0));
        return rig.draw(rig.cameras.front().at(0.5)).picture;
    };
    EXPECT_TRUE(run() == run());
}

TEST(Frames, OfAStillWorldTakeAFewCallsAndUploadLittleWhateverItsSize) {
    const auto counters = [](int blocks) {
        Rig rig(wide);
        const World world = village(blocks);
        rig.scene.add_world(world);
        rig.renderer.prepare(rig.scene, rig.view);
        return rig.draw(world.cameras.back().at(0)).statistics.counters;
    };
    const Counters small = counters(10);
    const Counters large = counters(40);
    EXPECT_LE(large.draw_calls, 32);
    EXPECT_LE(large.draw_calls, small.draw_calls + 4);
    EXPECT_LT(large.upload_bytes, 8 * 1024);
    EXPECT_EQ(large.pipelines_built, 0);
}

}  // namespace
}  // namespace highvane::test
