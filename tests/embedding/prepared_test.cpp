// Assets that were prepared ahead.
#include "embedding/support/colors.h"
#include "render/engine.h"

namespace highvane::test {
namespace {

/// Its mesh needs tangents, and its images are used in two ways.
ModelData bumpy_ball() {
    const auto image = std::make_shared<const Image>(painted({16, 16}, [](std::uint32_t x, std::uint32_t y) {
        return Rgba(x % 4 < 2 ? 60 : 200, 128, 230, y % 8 < 2 ? 0 : 255);
    }));
    return {.meshes = {ball(16)},
            .materials = {{{.alpha_cutoff = 0.5F}, {{MapSlot::base_color, image}, {MapSlot::normal, image}}}},
            .parts = {{}}};
}

TEST(Prepared, AssetsGiveTheSamePicture) {
    for (const bool classic : {false, true}) {
        World world = village(3);
        world.lighting.classic = classic;
        world.models[1] = bumpy_ball();
        const Camera camera = world.cameras.back().at(0);
        Rig plain;
        plain.scene.add_world(world);
        Rig prepared;
        prepared.scene.add_world(PreparedWorld(world));
        EXPECT_TRUE(prepared.draw(camera).picture == plain.draw(camera).picture);

        // A model is prepared for linear light, whatever the scene has.
        const Transform large{.scale = {12, 12, 12}};
        plain.scene.add_instance({plain.scene.add_model(bumpy_ball()), large});
        prepared.scene.add_instance({prepared.scene.add_model(PreparedModel(bumpy_ball())), large});
        EXPECT_TRUE(prepared.draw(camera).picture == plain.draw(camera).picture);
    }
}

TEST(Prepared, ResultsAreWhatTheRendererUploadsAndAreThenLetGo) {
    Rig rig;
    rig.scene.set_lighting({.ambient = {1, 1, 1}});
    rig.scene.add_instance({rig.scene.add_model(PreparedModel(bumpy_ball()))});
    scene::ReadyAssets& ready = Internals::of(rig.scene)->ready;
    ASSERT_EQ(ready.meshes.size(), 1);
    ASSERT_EQ(ready.texels.size(), 2);

    // With other results in their place, the picture tells which were used.
    for (auto& [key, mesh] : ready.meshes)
        mesh = std::make_shared<assets::PreparedMesh>(assets::prepare_mesh(quad(), key.second));
    for (auto& [key, texels] : ready.texels) {
        const Image other = painted({16, 16}, [](std::uint32_t, std::uint32_t) { return green; });
        texels = std::make_shared<assets::PreparedTexels>(assets::prepare_texels(other, key.second));
    }
    const Rgba corner = pixel(rig.draw().picture, 1, 1);
    EXPECT_GT(corner.g, corner.b + 150);
    EXPECT_TRUE(ready.meshes.empty() && ready.texels.empty());

    const ModelId never_drawn = rig.scene.add_model(PreparedModel(village(1).models[1]));
    rig.scene.remove(never_drawn);
    EXPECT_TRUE(ready.meshes.empty() && ready.texels.empty());
}

TEST(Prepared, ProgressRisesToOneAndCanEndTheWork) {
    std::vector<float> shares;
    const PreparedWorld world(village(1), [&](float share) { shares.push_back(share); });
    EXPECT_GT(shares.size(), world.world().models.size());
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
    EXPECT_THROW(PreparedWorld(village(1), [](float) { throw std::out_of_range("enough"); }), std::out_of_range);
}

TEST(Prepared, BadDataIsRefusedBeforeItIsTouched) {
    const auto preparing = [](const auto& damage) {
        return [damage] {
            ModelData data = bumpy_ball();
            data.name = "orb";
            damage(data);
            PreparedModel{data};
        };
    };
    EXPECT_THAT(preparing([](ModelData& data) { data.meshes[0].indices[0] = 9999; }), refused("orb"));
    EXPECT_THAT(preparing([](ModelData& data) { data.parts[0].material = 1; }), refused("lacks"));
    EXPECT_THAT(preparing([](ModelData& data) { data.materials[0].material.map(MapSlot::normal).uv_set = 7; }),
                refused("uv_set"));
    EXPECT_THAT(preparing([](ModelData& data) { data.materials[0].material.alpha_cutoff = NAN; }),
                refused("alpha_cutoff"));
}

}  // namespace
}  // namespace highvane::test
