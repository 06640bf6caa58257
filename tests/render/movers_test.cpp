// Hierarchies, moving instances, and geometry that the host changes.
#include "render/support/rig.h"

namespace highvane::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255};

TEST(Hierarchy, ChildrenTakeTheirParentsPlaceOpacityAndVisibility) {
    Rig rig;
    const InstanceId top = rig.scene.add_instance(
        {.transform = {.rotation = Quaternion::about({0, 0, 1}, 90)}, .mobility = Mobility::moving});
    const InstanceId middle =
        rig.scene.add_instance({.transform = {.scale = {0.2F, 0.2F, 1}}, .mobility = Mobility::moving, .parent = top});
    const InstanceId leaf = rig.scene.add_instance({.model = rig.model(quad(), unlit()),
                                                    .transform = {.position = {2.5, 0, 0}},
                                                    .mobility = Mobility::moving,
                                                    .parent = middle});
    EXPECT_EQ(pixel_at(rig.draw().picture, 0.5, 0.25), white);

    rig.scene.set_transform(top, {.scale = {-1, 1, 1}});
    EXPECT_EQ(pixel_at(rig.draw().picture, 0.25, 0.5), white);
    rig.scene.set_tints(std::array{top, middle}, std::array{Vec4{1, 0, 0, 0.5F}, Vec4{1, 1, 1, 0.5F}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture, 0.25, 0.5), encoded({0.25, 0.25, 0.25})));
    rig.scene.set_visible(top, false);
    EXPECT_EQ(pixel_at(rig.draw().picture, 0.25, 0.5), black);
    rig.scene.set_parent(middle, {});
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture, 0.75, 0.5), encoded({0.5, 0.5, 0.5})));
    rig.scene.remove(std::array{middle, leaf});
    EXPECT_EQ(pixel_at(rig.draw().picture, 0.75, 0.5), black);
}

TEST(Keys, CarryAnInstanceAndItsChildrenAndRepeat) {
    Rig rig;
    const InstanceId cart =
        rig.scene.add_instance({.mobility = Mobility::moving, .keys = {{0, {-400, 0, 0}}, {2, {400, 0, 0}}}});
    rig.scene.add_instance({.model = rig.model(quad(), unlit()), .mobility = Mobility::moving, .parent = cart});
    for (const double time : {0.0, 1.0, 1.5, 3.0})
        EXPECT_EQ(pixel_at(rig.draw(facing, time).picture), time == 1 || time == 3 ? white : black) << time;
}

TEST(Mobility, MovingAFixedInstanceWarnsOnceAndLooksAsIfAllCouldMove) {
    const ViewOptions options{.size = {240, 136}};
    const Camera camera{.position = {20, 25, 0}, .target = {24, 0, 20}};
    const auto run = [&](Rig& rig) {
        rig.scene.add_world(village(5));
        const ModelId model = rig.model(cube());
        const InstanceId loud = rig.scene.add_instance({.model = model, .name = "crate"});
        const InstanceId quiet = rig.scene.add_instance({.model = model, .warn_if_moved = false});
        const InstanceId hidden = rig.scene.add_instance({model, {.position = {20, 14, 12}}});
        rig.scene.add_instance({.model = model, .transform = {.position = {0, 0, 4}}, .parent = loud});
        rig.scene.set_transform(hidden, {.position = {20, 15, 12}});
        rig.draw(camera);
        rig.scene.set_visible(hidden, false);
        for (const double step : {0.0, 2.0}) {
            rig.scene.set_transform(loud, {.position = {28 + step, 15, 16}});
            rig.scene.set_transform(quiet, {.position = {22 + step, 15, 20}});
            rig.draw(camera);
        }
        return rig.view.read_color();
    };
    Rig game(options);
    Rig editor(options);
    editor.settings().static_scene = false;
    EXPECT_TRUE(same_picture(run(game), run(editor)));
    EXPECT_THAT(game.renderer.take_warnings(), ElementsAre(HasSubstr("\"crate\"")));
    EXPECT_THAT(game.renderer.take_warnings(), IsEmpty());
    EXPECT_THAT(editor.renderer.take_warnings(), IsEmpty());
}

struct Swarm : Rig {
    std::vector<InstanceId> ids;
    std::vector<Transform> transforms;
    const Camera camera{.position = {0, 60, 60}, .target = {}};

    explicit Swarm(std::size_t count) : Rig({.size = {160, 120}}) {
        scene.set_lighting({.ambient = {1, 1, 1}});
        std::vector<Instance> instances(count, {.model = model(cube()), .mobility = Mobility::moving});
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t row = i / 300;
            instances[i].tint.x = static_cast<float>(i % 7) / 7;
            instances[i].transform.position = {static_cast<double>(i % 300) * 5 - 750, 0,
                                               static_cast<double>(row) * 5 - 50};
            transforms.push_back(instances[i].transform);
        }
        ids = scene.add_instances(instances);
    }
};

TEST(Movers, TenAmongAHundredThousandUploadUnderFourKibibytes) {
    Swarm swarm(100000);
    swarm.draw(swarm.camera);
    const std::uint64_t still = swarm.draw(swarm.camera).statistics.counters.upload_bytes;
    for (std::size_t i = 0; i < 10; ++i) {
        const std::size_t which = i * 9973;
        swarm.transforms[which].position.x += 3;
        swarm.scene.set_transform(swarm.ids[which], swarm.transforms[which]);
    }
    EXPECT_LT(swarm.draw(swarm.camera).statistics.counters.upload_bytes, still + 4096);
}

TEST(Movers, InBulkEndUpWhereANewRendererPutsThem) {
    Swarm swarm(6000);
    for (int frame = 0; frame < 4; ++frame) {
        for (std::size_t i = 0; i < swarm.ids.size(); ++i) {
            Transform& transform = swarm.transforms[i];
            transform.position.x += static_cast<double>(i / 300 % 5) * 30 - 60;
            transform.rotation = Quaternion::about({0, 1, 0}, static_cast<float>(i + frame * 20));
            if (i % 100 == 0) transform.scale.x *= -1;
        }
        swarm.scene.set_transforms(swarm.ids, swarm.transforms);
        swarm.draw(swarm.camera);
    }
    Rig fresh({.size = {160, 120}});
    fresh.renderer.render(swarm.scene, fresh.view, swarm.camera);
    EXPECT_TRUE(same_picture(swarm.view.read_color(), fresh.view.read_color()));
}

Mesh flag(float wave) {
    Mesh mesh = sheet(40, [&](glm::vec2 uv) {
        return SheetPoint{{uv.x * 4 - 2, 2 - uv.y * 2, uv.y > 0.9F ? wave * std::sin(uv.x * 9) : 0}, {0, 0, 1}};
    });
    mesh.normals.clear();
    mesh.dynamic = true;
    return mesh;
}

TEST(DynamicMeshes, UploadOnlyWhatChangedAndKeepTheirNormalsBoundsAndShadows) {
    const auto stage = [](Rig& rig, Mesh mesh) {
        rig.scene.set_lighting({.sun = Sun{.direction = {-1, -1, -1}, .intensity = 3, .shadow_distance = 20}});
        rig.place(cube(), {}, {.position = {0, -2, 0}, .scale = {20, 1, 20}});
        return rig.scene.model(rig.scene.instance(rig.place(std::move(mesh), {.double_sided = true})).model)
            .parts[0]
            .mesh;
    };
    const Camera camera{.position = {0, 3, 5}, .target = {}};
    Mesh far_off = flag(0);
    for (Vec3& position : far_off.positions) position.x += 500;
    Rig rig({.size = {160, 120}});
    const MeshId id = stage(rig, far_off);
    rig.draw(camera);
    rig.scene.set_vertices(id, {.positions = flag(0).positions});
    const std::uint64_t all = rig.draw(camera).statistics.counters.upload_bytes;
    rig.scene.set_vertices(id, {.positions = flag(0.5F).positions});
    const Shown waved = rig.draw(camera);
    EXPECT_LT(waved.statistics.counters.upload_bytes, all / 3);

    Rig fresh({.size = {160, 120}});
    stage(fresh, flag(0.5F));
    EXPECT_TRUE(same_picture(waved.picture, fresh.reference(camera)));
    EXPECT_THAT([&] { rig.scene.set_vertices(id, {.first = 1, .positions = far_off.positions}); }, refused("past the"));
}

TEST(Transients, LastOneFrameAndAreSortedWithBlendedSurfaces) {
    Rig rig;
    const auto veil = [](Vec4 color) {
        return Material{.shading = Shading::unlit, .base_color = color, .blend = Blend::alpha};
    };
    rig.place(quad(), veil({0, 1, 0, 0.5F}));
    const MaterialId material = rig.scene.add_material(veil({1, 1, 1, 0.5F}));
    const std::array<Transient, 2> both{{{quad(), material, {.position = {0, 0, 1}}, {0, 0, 1}},
                                         {cube(), material, {.position = {0, 0, -2}}, {1, 0, 0}}}};
    for (const Preset preset : {Preset::standard, Preset::reference}) {
        rig.settings().apply(preset);
        rig.renderer.render(rig.scene, rig.view, facing, 0, {both});
        EXPECT_TRUE(near_color(pixel_at(rig.view.read_color()), encoded({0.125, 0.25, 0.5})));
        EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0, 0.5, 0})));
    }
    EXPECT_THAT([&] { rig.renderer.render(rig.scene, rig.view, facing, 0, {std::array{Transient{quad()}}}); },
                refused("transients[0]"));
}

}  // namespace
}  // namespace highvane::test
