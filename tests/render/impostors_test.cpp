// Far copies of a model as cards that look, hide and cast like it.
#include "render/support/plants.h"

#include <set>

namespace highvane::test {
namespace {

constexpr std::uint64_t most_card_triangles = 6;

/// A tower with a striped, bumpy wall and a ball beside it, under a crown of leaves. It is about 3 across and 5 high.
struct Landmark : Rig {
    explicit Landmark(std::size_t copies = 64, const Space& space = {})
        : Rig({.size = {128, 96}, .instance_ids = true}, space) {
        const auto stripes = [](std::uint32_t, std::uint32_t y) { return Rgba(220, y < 4 ? 200 : 90, 80, 255); };
        wall = scene.add_material(mapped(mapped({}, MapSlot::base_color, painted({8, 8}, stripes)), MapSlot::normal,
                                         solid({170, 128, 240, 255})));
        tower = scene.add_mesh(cube());
        copied = scene.add_model(Model{
            .parts = {
                {tower, wall, {.position = {0, -1, 0}, .scale = {0.7F, 1.5F, 0.5F}}},
                {scene.add_mesh(ball(12)),
                 scene.add_material(unlit({0.1F, 0.2F, 0.8F, 1})),
                 {.position = {1, -1.5, 0.3}, .scale = {-0.6F, 0.6F, 0.6F}}},
                {scene.add_mesh(crown(300, 0.5F)), scene.add_material(leaves(*this)), {.position = {0, 1.3, 0}}}}});
        shown = scene.add_instance({.model = copied, .tint = {1, 0.8F, 0.6F}});
        hidden = scene.add_instances(std::vector<Instance>(copies - 1, {.model = copied, .visible = false}));
        scene.set_lighting(lighting);
    }

    void edit(const std::function<void(Instance&)>& change) {
        Instance instance = scene.instance(shown);
        change(instance);
        scene.set_instance(shown, std::move(instance));
    }
    bool is_card(const Camera& camera) {
        const std::uint64_t triangles = draw(camera).pass("opaque").triangles;
        return triangles > 0 && triangles <= most_card_triangles;
    }
    Shown without(const Camera& camera) {
        settings().impostors = settings().lod = false;
        Shown plain = draw(camera);
        settings().impostors = settings().lod = true;
        return plain;
    }

    Lighting lighting{.sun = Sun{.direction = {-0.5F, -0.7F, -0.4F}, .intensity = 2.5F, .shadows = false},
                      .ambient = {0.2F, 0.2F, 0.25F},
                      .background = {0.3F, 0.4F, 0.5F}};
    MaterialId wall;
    MeshId tower;
    ModelId copied;
    InstanceId shown;
    std::vector<InstanceId> hidden;
};

Camera from(glm::dvec3 direction, double distance) {
    const glm::dvec3 eye = normalize(direction) * distance;
    return {.position = {eye.x, eye.y, eye.z}, .target = {}, .fov = 30};
}

const Camera from_afar = from({1, 0.4, 2}, 40);

/// How many pixels of one outline are more than 2 from the other, either way.
int strays(const std::vector<InstanceId>& a, const std::vector<InstanceId>& b, int width) {
    int count = 0;
    for (int index = 2 * width + 2; index < std::ssize(a) - 2 * width - 2; ++index) {
        if (a[index] == b[index]) continue;
        const std::vector<InstanceId>& lacking = a[index] ? b : a;
        bool near = false;
        for (int step = 0; step < 25; ++step) near = near || lacking[index + (step / 5 - 2) * width + step % 5 - 2];
        count += near ? 0 : 1;
    }
    return count;
}

class ImpostorsAtEachSampleCount : public testing::TestWithParam<std::uint32_t> {};

void expect_frames_either_side_of_the_switch_alike(Landmark& rig) {
    rig.edit([](Instance& it) { it.transform = {{}, Quaternion::about({0, 1, 0}, 20), {-1.1F, 1, 0.9F}}; });
    for (const glm::dvec3 direction :
         {glm::dvec3(1, 0.1, 0.3), {-1, 0.6, 1}, {0.2, -0.5, -1}, {0.05, 1, 0}, {0.3, -1, 0.2}, {-1, 0.25, -0.7}}) {
        SCOPED_TRACE(testing::Message() << direction.x << " " << direction.y << " " << direction.z);
        double near = 8;
        double far = 40;
        while (far - near > 0.05) (rig.is_card(from(direction, (near + far) / 2)) ? far : near) = (near + far) / 2;
        ASSERT_FALSE(rig.is_card(from(direction, near)));
        const Image mesh = rig.view.read_color();
        ASSERT_TRUE(rig.is_card(from(direction, far)));
        EXPECT_TRUE(alike_pictures(rig.view.read_color(), mesh));

        const std::vector<InstanceId> outline = rig.view.read_instances();
        EXPECT_GT(std::ranges::count(outline, rig.shown), 200);
        rig.without(from(direction, far));
        EXPECT_EQ(strays(outline, rig.view.read_instances(), 128), 0);
    }
}

TEST_P(ImpostorsAtEachSampleCount, MakeFramesEitherSideOfTheSwitchAlikeFromEveryDirection) {
    Landmark rig;
    rig.settings().msaa = GetParam();
    expect_frames_either_side_of_the_switch_alike(rig);
}

TEST(Impostors, OfTreesDoSoWithFewerDirections) {
    Landmark rig;
    Model tree = rig.scene.model(rig.copied);
    tree.parts.erase(tree.parts.begin() + 1);
    tree.parts.front().transform.scale = {0.12F, 1.5F, 0.12F};
    rig.scene.set_model(rig.copied, tree);
    expect_frames_either_side_of_the_switch_alike(rig);
}

INSTANTIATE_TEST_SUITE_P(Msaa, ImpostorsAtEachSampleCount, testing::Values(1, 4), testing::PrintToStringParamName());

TEST(Impostors, StandUprightInASceneWithZUpAndUnderAnOrthographicCamera) {
    Landmark rig(64, {.up = UpAxis::z});
    const Camera camera{.position = {10, 4, 20}, .target = {}, .height = 14};
    ASSERT_TRUE(rig.is_card(camera));
    const Image card = rig.view.read_color();
    EXPECT_TRUE(alike_pictures(card, rig.without(camera).picture));
}

TEST(Impostors, GlowWhereTheMeshDoesWhateverTheTint) {
    Landmark rig;
    rig.scene.set_material(rig.wall, {.emissive = {0.2F, 3, 0.5F}});
    rig.settings().exposure = 0.3F;
    const Camera camera = from({1, 0.4, 2}, 60);
    ASSERT_TRUE(rig.is_card(camera));
    const Image card = rig.view.read_color();
    const Image plain = rig.without(camera).picture;
    EXPECT_GT(pixel(plain, 63, 51).g, 240);
    EXPECT_TRUE(near_color(pixel(card, 63, 51), pixel(plain, 63, 51)));
    EXPECT_TRUE(alike_pictures(card, plain));
}

TEST(Impostors, CutThroughOtherSurfacesWhereTheMeshDoes) {
    Landmark rig;
    rig.place(quad(), unlit({1, 0, 1, 1}), {{0.2, 0, 0}, Quaternion::about({0, 1, 0}, 60), {9, 9, 9}});
    const auto seen = [&] { return static_cast<double>(std::ranges::count(rig.view.read_instances(), rig.shown)); };
    const Camera camera = from({0, 0.1, 1}, 30);
    for (const DepthPrepass prepass : {DepthPrepass::off, DepthPrepass::on}) {
        rig.settings().depth_prepass = prepass;
        const Shown plain = rig.without(camera);
        const double expected = seen();
        const Shown card = rig.draw(camera);
        EXPECT_LE(card.pass("opaque").triangles, most_card_triangles + 2);
        EXPECT_NEAR(seen() / expected, 1, 0.08);
        EXPECT_TRUE(alike_pictures(card.picture, plain.picture));
    }
}

TEST(Impostors, CastTheShadowsOfTheMeshFromTheSunAndFromLamps) {
    Landmark rig;
    rig.edit([](Instance& it) { it.casts_shadow = Casting::only; });
    rig.scene.add_instance({.model = rig.model(quad()),
                            .transform = {.position = {0, 0, -4}, .scale = {30, 30, 1}},
                            .casts_shadow = Casting::off});
    rig.settings().cascades = 1;
    rig.settings().shadow_size = 384;
    const Camera camera{.position = {0, 0, 10}, .target = {}, .height = 24};
    const auto expect_like_mesh = [&](const char* pass) {
        const auto dark = [](const Shown& shown) {
            return static_cast<double>(count_pixels(shown.picture, [](Rgba color) { return color.r < 100; }));
        };
        const Shown card = rig.draw(camera);
        const Shown plain = rig.without(camera);
        EXPECT_THAT(card.pass(pass).triangles, testing::AllOf(testing::Gt(0), testing::Le(most_card_triangles)));
        EXPECT_GT(dark(plain), 80);
        EXPECT_NEAR(dark(card) / dark(plain), 1, 0.1);
        EXPECT_TRUE(alike_pictures(card.picture, plain.picture));
    };
    rig.scene.set_lighting({.sun = Sun{.direction = {0.4F, -0.3F, -1}, .intensity = 2, .shadow_distance = 40}});
    expect_like_mesh("sun_shadows");
    rig.scene.set_lighting({});
    rig.scene.add_light({.position = {2, 3, 30}, .intensity = 2500, .range = 200, .shadows = true});
    rig.settings().shadow_size = 768;
    expect_like_mesh("local_shadows");
}

TEST(Impostors, AreDarkenedByWhatStandsBetweenThemAndTheSun) {
    Landmark rig;
    rig.lighting.sun = Sun{.direction = {0, -1, -1}, .intensity = 2.5F, .shadow_distance = 100};
    rig.scene.set_lighting(rig.lighting);
    const Image sunlit = rig.draw(from_afar).picture;
    rig.scene.add_instance({.model = rig.model(cube()),
                            .transform = {.position = {0, 8, 8}, .scale = {5, 1, 6}},
                            .casts_shadow = Casting::only});
    ASSERT_TRUE(rig.is_card(from_afar));
    const Image shaded = rig.view.read_color();
    EXPECT_FALSE(alike_pictures(shaded, sunlit));
    EXPECT_TRUE(alike_pictures(shaded, rig.without(from_afar).picture));
}

TEST(Impostors, OrTheirMeshesShowForEveryCopyAndNeverBothWhicheverSideCulls) {
    constexpr int copies = 600;
    Rig rig;
    const ModelId model = rig.model(crown(60, 0.5F), leaves(rig));
    std::vector<InstanceId> movers;
    for (int index = 0; index < copies; ++index) {
        const InstanceId id =
            rig.scene.add_instance({.model = model,
                                    .transform = {.position = {index % 3 - 1.0, 0, -5 - index * 0.1}},
                                    .mobility = index % 50 == 0 ? Mobility::moving : Mobility::fixed});
        if (index % 50 == 0) movers.push_back(id);
    }
    rig.settings().occlusion_culling = rig.settings().small_feature_culling = false;
    std::set<std::uint64_t> totals;
    for (const double z : {0.0, 3.3, 9.0, 90.0}) {
        for (const InstanceId id : movers)
            rig.scene.set_transform(id, {.position = {0, 1, 2 * z - 10 - z * z / 4 - id.index * 0.01}});
        const Camera camera{.position = {0, 0, z}, .target = {0, 0, -100}, .fov = 30};
        rig.settings().gpu_culling = true;
        const Counters device = rig.draw(camera).pass("opaque");
        rig.settings().gpu_culling = false;
        const Counters host = rig.draw(camera).pass("opaque");
        EXPECT_EQ(device.instances_drawn, copies) << z;
        EXPECT_EQ(host.instances_drawn, copies) << z;
        EXPECT_EQ(device.triangles, host.triangles) << z;
        totals.insert(device.triangles);
    }
    EXPECT_EQ(totals.size(), 4);
    EXPECT_EQ(*totals.begin(), 2 * copies);
}

TEST(Impostors, FollowEveryEditAsIfTheSceneHadAlwaysBeenSo) {
    Landmark rig(16);
    const std::vector<std::function<void()>> edits{
        [&] {
            rig.scene.set_texture(rig.scene.material(rig.wall).map(MapSlot::base_color).texture,
                                  solid({0, 0, 255, 255}));
        },
        [&] { rig.scene.set_material(rig.wall, {.base_color = {1, 0, 0, 1}}); },
        [&] { rig.scene.set_mesh(rig.tower, ball(8)); },
        [&] { rig.scene.remove(rig.hidden.back()); },
        [&] { rig.scene.add_instances(std::vector<Instance>(60, {.model = rig.copied, .visible = false})); },
        [&] { rig.scene.set_model(rig.copied, {.parts = {rig.scene.model(rig.copied).parts.back()}}); }};
    const Camera camera = from({1, 0.4, 2}, 50);
    Image before = rig.draw(camera).picture;
    for (std::size_t index = 0; index < edits.size(); ++index) {
        edits[index]();
        EXPECT_EQ(rig.is_card(camera), index != 3) << index;
        const Image after = rig.view.read_color();
        EXPECT_FALSE(after == std::exchange(before, after)) << index;
        // A renderer takes long to make, so only two edits get a fresh one.
        if (index + 1 < edits.size() && index != 2) continue;
        Renderer fresh;
        fresh.settings() = rig.settings();
        View view = fresh.create_view({.size = rig.view.size()});
        fresh.render(rig.scene, view, camera);
        EXPECT_TRUE(view.read_color() == after) << index;
    }
}

TEST(Impostors, LeaveOutWhatTheirTexelsCannotShow) {
    Landmark rig(16);
    ASSERT_TRUE(rig.is_card(from_afar));
    rig.edit([&](Instance& it) { it.materials = {{1, rig.wall}}; });
    EXPECT_FALSE(rig.is_card(from_afar));
    rig.edit([](Instance& it) { it.materials.clear(); });
    ASSERT_TRUE(rig.is_card(from_afar));

    const Material usual = rig.scene.material(rig.wall);
    Material scrolling = usual;
    scrolling.map(MapSlot::base_color).scroll = {1, 0};
    for (const Material& material :
         {scrolling, Material{.blend = Blend::alpha}, Material{.shading = Shading::blinn_phong}}) {
        rig.scene.set_material(rig.wall, material);
        EXPECT_FALSE(rig.is_card(from_afar));
    }
    rig.scene.set_material(rig.wall, usual);
    ASSERT_TRUE(rig.is_card(from_afar));
    rig.scene.set_texels(usual.map(MapSlot::base_color).texture, {}, solid({0, 0, 0, 255}));
    EXPECT_FALSE(rig.is_card(from_afar));
}

TEST(Impostors, AreNotBakedForFewCopiesOrSimpleMeshesOrWhenSwitchedOff) {
    Landmark rig(15);
    rig.scene.add_instances(std::vector<Instance>(300, {.model = rig.model(cube()), .visible = false}));
    EXPECT_EQ(rig.draw(from_afar).pass("bake_impostors").draw_calls, 0);
    rig.settings().impostors = false;
    rig.scene.add_instance({.model = rig.copied, .visible = false});
    EXPECT_EQ(rig.draw(from_afar).pass("bake_impostors").draw_calls, 0);
    rig.settings().impostors = true;
    EXPECT_GT(rig.draw(from_afar).pass("bake_impostors").draw_calls, 0);
}

TEST(Impostors, NeedNoPipelineAndNoBakingOnceTheSceneIsPrepared) {
    Landmark rig(16);
    rig.lighting.sun->shadows = true;
    rig.scene.set_lighting(rig.lighting);
    rig.renderer.prepare(rig.scene, rig.view);
    for (const double distance : {6, 90, 20}) {
        rig.scene.add_instance({.model = rig.copied, .transform = {.position = {distance, 0, 0}}});
        const Shown shown = rig.draw(from({1, 0.4, 2}, distance));
        EXPECT_EQ(shown.statistics.counters.pipelines_built, 0);
        EXPECT_EQ(shown.pass("bake_impostors").draw_calls, 0);
    }
}

}  // namespace
}  // namespace highvane::test
