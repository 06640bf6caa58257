// Textures that change in place, or show a view.
#include "embedding/support/colors.h"

namespace highvane::test {
namespace {

Image plain(Size size, Rgba color) {
    return painted(size, [&](std::uint32_t, std::uint32_t) { return color; });
}

/// Places a quad that shows `image`.
TextureId show(Rig& rig, Image image, const Sampler& sampler = unfiltered, const Transform& transform = {}) {
    const Material material = rig.mapped(unlit(), MapSlot::base_color, std::move(image), sampler);
    rig.place(quad(), material, transform);
    return material.map(MapSlot::base_color).texture;
}

TEST(Texels, UploadOnlyTheAreaAroundThemAndLeaveATwinAlone) {
    constexpr Size size{300, 300};
    Rig rig({.size = size});
    const TextureId texture = show(rig, plain(size, blue));
    const TextureId twin = show(rig, plain(size, blue), unfiltered, {.position = {9, 0, 0}});
    rig.draw();
    rig.scene.set_texels(texture, {0, 0}, plain({1, 1}, green));
    rig.draw();
    const std::uint64_t still = rig.draw().statistics.counters.upload_bytes;

    rig.scene.set_texels(texture, {290, 295}, plain({10, 5}, red));
    rig.renderer.render(rig.scene, rig.view, facing);
    rig.scene.set_texels(texture, {62, 100}, plain({4, 3}, white));
    const Shown shown = rig.draw();
    EXPECT_LT(shown.statistics.counters.upload_bytes - still, rig.scene.texture(texture).bytes.size() / 8);
    EXPECT_EQ(count_of(shown.picture, red), 50);
    EXPECT_EQ(pixel(shown.picture, 65, 102), white);
    EXPECT_TRUE(shown.picture == rig.scene.texture(texture));
    EXPECT_TRUE(rig.reference() == shown.picture);
    EXPECT_EQ(pixel(rig.draw({.position = {9, 0, 5}, .target = {9, 0, 0}, .height = 2}).picture, 0, 0), blue);
    EXPECT_TRUE(rig.scene.texture(twin) == plain(size, blue));
}

TEST(Texels, ReachTheMipLevels) {
    Rig rig({.size = {4, 4}});
    const TextureId texture = show(rig, plain({128, 128}, black), {});
    for (const Rgba color : {red, green}) {
        for (std::uint32_t y = 0; y < 128; y += 2) rig.scene.set_texels(texture, {0, y}, plain({128, 1}, color));
        EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded(glm::dvec3(color) / 510.0), 3));
    }
    rig.scene.set_texture(texture, solid(blue));
    EXPECT_EQ(pixel_at(rig.draw().picture), blue);
}

TEST(Texels, CutHolesInKeptShadows) {
    Rig rig;
    rig.scene.set_lighting({.sun = Sun{.direction = {-1, 0, -1}, .intensity = 3}});
    rig.scene.add_light({.position = {4, 0, 4}, .intensity = 90, .range = 20, .shadows = true});
    rig.place(quad());
    const Material card = rig.mapped({.alpha_cutoff = 0.5F}, MapSlot::base_color, plain({8, 8}, white), unfiltered);
    rig.place(quad(), card, {.position = {2.5, 0, 2.5}});
    for (const int alpha : {255, 0, 255}) {
        rig.scene.set_texels(card.map(MapSlot::base_color).texture, {2, 2}, plain({4, 4}, {255, 255, 255, alpha}));
        const Image picture = rig.draw().picture;
        EXPECT_EQ(pixel_at(picture), alpha == 0 ? white : black);
        EXPECT_TRUE(same_picture(picture, rig.reference()));
        rig.draw();
    }
}

TEST(Texels, AreRefusedPastTheEdgeOrInOtherFormats) {
    Scene scene;
    const TextureId texture = scene.add_texture(solid(red));
    EXPECT_THAT([&] { scene.set_texels(texture, {1, 0}, solid(blue)); }, refused("2x2 texels at 1,0 reach past"));
    EXPECT_THAT([&] { scene.set_texels(texture, {0, ~0U}, solid(blue)); }, refused("reach past"));
    const Image floats{.size = {1, 1}, .format = PixelFormat::rgba32f, .bytes = std::vector<std::uint8_t>(16)};
    EXPECT_THAT([&] { scene.set_texels(texture, {}, floats); }, refused("only rgba8"));
    EXPECT_THAT([&] { scene.set_texels(texture, {}, {.size = {1, 1}}); }, refused("bytes"));
    EXPECT_TRUE(scene.texture(texture) == solid(red));
}

TEST(ViewTextures, ShowTheNewestPictureThroughResizesUntilTheViewGoes) {
    Rig rig;
    const TextureId screen = show(rig, solid(white));
    Scene studio;
    studio.add_world(village(2));
    std::optional<View> source = rig.renderer.create_view({.size = {64, 64}});
    source->show_in(rig.scene, screen);
    EXPECT_EQ(pixel_at(rig.draw().picture), white);
    for (const double height : {9, 20}) {
        rig.renderer.render(studio, *source, {.position = {-9, height, -9}, .target = {6, 0, 6}});
        const Image picture = rig.draw().picture;
        EXPECT_TRUE(same_picture(picture, source->read_color()));
    }

    const auto fill = [&](Vec3 color) {
        Scene empty;
        empty.set_lighting({.background = color});
        rig.renderer.render(empty, *source, facing);
        return pixel_at(rig.draw().picture);
    };
    source->resize({7, 300});
    EXPECT_EQ(fill({1, 0, 0}), red);
    source->show_in(rig.scene, {});
    EXPECT_EQ(fill({0, 1, 0}), white);
    source->show_in(rig.scene, screen);
    EXPECT_EQ(fill({0, 0, 1}), blue);
    source.reset();
    EXPECT_EQ(pixel_at(rig.draw().picture), white);
}

TEST(ViewTextures, AViewThatSeesItsOwnShowsItsLastFrame) {
    Rig rig;
    rig.scene.set_lighting({.background = {0, 0, 1}});
    const TextureId screen = show(rig, solid(red), unfiltered, {.scale = {0.5F, 0.5F, 1}});
    rig.view.show_in(rig.scene, screen);
    for (const int side : {32, 16, 8}) EXPECT_EQ(count_of(rig.draw().picture, red), side * side);
    rig.view.resize({32, 32});
    for (const int side : {16, 8}) EXPECT_EQ(count_of(rig.draw().picture, red), side * side);
}

TEST(ViewTextures, DoNotPassToATextureThatTakesTheSlot) {
    Rig rig;
    View source = rig.renderer.create_view({.size = {4, 4}});
    const TextureId gone = rig.scene.add_texture(solid(red));
    source.show_in(rig.scene, gone);
    rig.renderer.render(rig.scene, source, facing);
    rig.draw();
    rig.scene.remove(gone);
    EXPECT_EQ(show(rig, solid(green)).index, gone.index);
    EXPECT_EQ(pixel_at(rig.draw().picture), green);
    EXPECT_THROW(source.show_in(rig.scene, gone), Error);
}

}  // namespace
}  // namespace highvane::test
