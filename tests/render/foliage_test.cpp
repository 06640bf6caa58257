// Leaf cards: fewer of them far away, and as little work as can be for those that are hidden.
#include "render/support/plants.h"

namespace highvane::test {
namespace {

double total_red(const Image& picture) {
    double sum = 0;
    for (std::uint32_t y = 0; y < picture.size.height; ++y) {
        for (std::uint32_t x = 0; x < picture.size.width; ++x) sum += decoded(pixel(picture, x, y).r);
    }
    return sum;
}

/// Sixteen crowns, each turned another way, in the square that `facing` sees.
void plant_grove(Rig& rig, const Mesh& mesh, Casting casting) {
    rig.settings().impostors = false;
    const ModelId model = rig.model(mesh, leaves(rig));
    for (int index = 0; index < 16; ++index) {
        const int row = index / 4;
        rig.scene.add_instance({.model = model,
                                .transform = {{index % 4 * 0.5 - 0.75, row * 0.5 - 0.75, 1},
                                              Quaternion::about({0.6F, 0.8F, 0}, static_cast<float>(index) * 47),
                                              {0.2F, 0.2F, 0.2F}},
                                .casts_shadow = casting});
    }
}

/// Of a sparse crown and of a dense one.
class Thinning : public testing::TestWithParam<float> {};

TEST_P(Thinning, KeepsWhatLeavesCoverInThePicture) {
    Rig rig({.size = {80, 80}, .transparent = true});
    plant_grove(rig, crown(600, GetParam()), Casting::on);
    const auto covered = [](const Shown& shown) {
        return static_cast<double>(count_pixels(shown.picture, [](Rgba color) { return color.a > 0; }));
    };
    const Shown thinned = rig.draw();
    rig.settings().lod = false;
    const Shown full = rig.draw();
    EXPECT_LT(thinned.pass("opaque").triangles, full.pass("opaque").triangles * 2 / 3);
    EXPECT_NEAR(covered(thinned) / covered(full), 1, 0.1);
}

TEST_P(Thinning, KeepsWhatLeavesCoverInTheirShadow) {
    Rig rig;
    plant_grove(rig, crown(600, GetParam()), Casting::only);
    rig.place(quad(), {.specular = 0});
    rig.scene.set_lighting({.sun = Sun{.direction = {0, 0, -1}, .intensity = 3.14159F, .shadow_distance = 6}});
    rig.settings().cascades = 1;
    rig.settings().shadow_size = 192;
    const auto shade = [](const Shown& shown) { return 64 * 64 - total_red(shown.picture); };
    const Shown thinned = rig.draw();
    rig.settings().lod = false;
    const Shown full = rig.draw();
    EXPECT_LT(thinned.pass("sun_shadows").triangles, full.pass("sun_shadows").triangles * 2 / 3);
    EXPECT_GT(shade(full), 200);
    EXPECT_NEAR(shade(thinned) / shade(full), 1, 0.1);
}

INSTANTIATE_TEST_SUITE_P(CardSizes, Thinning, testing::Values(0.1F, 0.3F));

TEST(Leaves, AreDrawnNearFirstFromEverySideByBothCullers) {
    Rig rig;
    rig.settings().depth_prepass = DepthPrepass::off;
    rig.place(crown(600, 0.5F), leaves(rig), {.rotation = Quaternion::about({0, 1, 0}, 90), .scale = {1, -1, 1}});
    const auto draw = [&](Position eye, bool near_first, DebugView view) {
        rig.settings().near_first = near_first;
        rig.settings().debug_view = view;
        return rig.draw({.position = eye, .target = {}, .fov = 30}).picture;
    };
    for (const Position eye : {Position{5, 0, 1}, {-5, 1, 0}, {1, 5, 0}, {0, -5, 1}, {1, 0, 5}, {0, 1, -5}}) {
        rig.settings().gpu_culling = !rig.settings().gpu_culling;
        EXPECT_LT(total_red(draw(eye, true, DebugView::overdraw)),
                  0.75 * total_red(draw(eye, false, DebugView::overdraw)));
        EXPECT_TRUE(same_picture(draw(eye, true, DebugView::normals), draw(eye, false, DebugView::normals)));
    }
}

TEST(Leaves, GetADepthPassOfTheirOwnWhereLightsMakeThemDear) {
    Rig rig;
    rig.place(crown(200, 0.5F), leaves(rig));
    rig.place(cube(), {}, {.position = {1, 0, 0}, .scale = {0.5F, 0.5F, 0.5F}});
    for (int light = 0; light < 12; ++light) rig.scene.add_light({.position = {0, 1, 3}, .intensity = 2, .range = 20});
    rig.settings().lod = false;
    rig.settings().near_first = false;  // Or sorted cards would leave it little to save.
    const Shown with = rig.draw();
    EXPECT_EQ(with.pass("depth_prepass").triangles, 400);
    rig.settings().debug_view = DebugView::overdraw;
    const Image layers = rig.draw().picture;
    rig.settings().depth_prepass = DepthPrepass::off;
    EXPECT_LT(total_red(layers), 0.75 * total_red(rig.draw().picture));
    rig.settings().debug_view = DebugView::none;
    EXPECT_TRUE(same_picture(with.picture, rig.draw().picture));
}

TEST(CutOuts, ThatCutNothingAreDrawnWithTheOpaqueUntilTheyDo) {
    Rig rig;
    rig.settings().occlusion_culling = rig.settings().near_first = false;
    Material bark = rig.mapped(unlit(), MapSlot::base_color, solid({255, 0, 0, 255}));
    bark.alpha_cutoff = 0.5F;
    const MeshId mesh = rig.scene.add_mesh(quad());
    rig.scene.add_instance({rig.scene.add_model(mesh, rig.scene.add_material(bark))});
    rig.place(quad(), unlit({0, 1, 0, 1}), {.position = {0, 0, -1}});
    rig.draw();
    const Shown uncut = rig.draw();
    EXPECT_EQ(uncut.pass("opaque").draw_calls, 1);
    EXPECT_EQ(pixel_at(uncut.picture), Rgba(255, 0, 0, 255));

    Mesh faded = quad();
    faded.colors.assign(faded.positions.size(), {1, 1, 1, 0.25F});
    rig.scene.set_mesh(mesh, faded);
    EXPECT_EQ(pixel_at(rig.draw().picture), Rgba(0, 255, 0, 255));
    rig.scene.set_mesh(mesh, quad());
    EXPECT_EQ(pixel_at(rig.draw().picture), Rgba(255, 0, 0, 255));
    rig.scene.set_texture(bark.map(MapSlot::base_color).texture, solid({255, 0, 0, 0}));
    EXPECT_EQ(pixel_at(rig.draw().picture), Rgba(0, 255, 0, 255));
}

}  // namespace
}  // namespace highvane::test
