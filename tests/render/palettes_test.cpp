// A palette is read at the corners of triangles, and any other image at each pixel.
#include "assets/packing/palette.h"
#include "render/support/rig.h"

namespace highvane::test {
namespace {

/// A ramp that is slightly curved on the left, and an even colour on the right, which may have a thin line in it.
Image swatches(int line = 0) {
    return painted({128, 128}, [=](std::uint32_t x, std::uint32_t y) {
        if (x >= 64) return Rgba(200, x == 100 ? 90 + line : 90, 40, 255);
        return Rgba(60 + y + std::lround(4 * std::sin(y / 40.0)), 120, 220 - y, 255);
    });
}

Mesh quad_over(Vec2 low, Vec2 high) {
    Mesh mesh = quad();
    for (Vec2& uv : mesh.uvs[0]) uv = {std::lerp(low.x, high.x, uv.x), std::lerp(low.y, high.y, uv.y)};
    return mesh;
}

const Mesh over_the_ramp = quad_over({0.1F, 0.05F}, {0.4F, 0.95F});
const Mesh over_the_even_colour = quad_over({0.6F, 0.1F}, {0.9F, 0.9F});

bool fits_with_kinks(const Mesh& mesh, const Image& image, const Sampler& sampler) {
    const assets::Kinks kinks(image, sampler.magnify);
    return assets::fits_palette(mesh, image, sampler, &kinks);
}

TEST(Palette, KeepsTheBandsOfARampThatIsNotFiltered) {
    const Image bands =
        painted({8, 8}, [](std::uint32_t, std::uint32_t y) { return Rgba(glm::ivec3(60 + 20 * y), 255); });
    const Mesh mesh = quad_over({0.2F, 0.2F}, {0.8F, 0.8F});
    EXPECT_TRUE(fits_with_kinks(mesh, bands, {}));
    EXPECT_FALSE(fits_with_kinks(mesh, bands, unfiltered));
    EXPECT_TRUE(fits_with_kinks(over_the_even_colour, swatches(), unfiltered));
}

TEST(Palette, FitsMeshesThatKeepToOneSwatch) {
    const auto fits = [](const Mesh& mesh, int line = 0, const Sampler& sampler = {}) {
        return fits_with_kinks(mesh, swatches(line), sampler);
    };
    EXPECT_TRUE(fits(over_the_ramp));
    EXPECT_TRUE(fits(over_the_even_colour));
    EXPECT_FALSE(fits(quad_over({0.3F, 0.1F}, {0.7F, 0.9F})));
    EXPECT_FALSE(fits(over_the_even_colour, 6));
    EXPECT_FALSE(fits(quad_over({0.1F, 0.5F}, {0.4F, 1.5F})));

    const Mesh further_on = quad_over({3.1F, -0.9F}, {3.4F, -0.1F});
    EXPECT_TRUE(fits(further_on));
    EXPECT_FALSE(fits(further_on, 0, {.wrap_u = Wrap::mirror}));
    Mesh shaded = over_the_ramp;
    shaded.colors = {{1, 1, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    EXPECT_FALSE(fits(shaded));
}

TEST(Palette, IsNotTakenToBeAnImageWithDetailAllOver) {
    EXPECT_TRUE(assets::may_be_palette(swatches()));
    EXPECT_FALSE(assets::may_be_palette(
        painted({64, 64}, [](std::uint32_t x, std::uint32_t y) { return Rgba((x + y) % 3 * 20, 0, 0, 255); })));
}

TEST(CornerColors, StraightenARampALittleAndGiveWayWhenTheTextureGainsDetail) {
    Rig rig;
    rig.scene.set_lighting({.ambient = {1, 1, 1}});
    const Material material = rig.mapped({.metallic = 0}, MapSlot::base_color, swatches());
    rig.place(over_the_ramp, material, {.position = {-1, 0, 0}});
    rig.place(over_the_even_colour, material, {.position = {1, 0, 0}});
    const auto with_and_without = [&] {
        rig.settings().corner_colors = true;
        const Image with = rig.draw().picture;
        rig.settings().corner_colors = false;
        return std::pair(with, rig.draw().picture);
    };
    const auto [straight, curved] = with_and_without();
    EXPECT_TRUE(alike_pictures(straight, curved));
    EXPECT_NE(pixel_at(straight, 0.25), pixel_at(curved, 0.25));
    EXPECT_TRUE(near_color(pixel_at(straight, 0.75), {200, 90, 40, 255}, 1));

    rig.settings().lean_shaders = false;
    EXPECT_TRUE(same_picture(with_and_without().first, straight));
    rig.settings().lean_shaders = true;

    rig.scene.set_texture(
        material.map(MapSlot::base_color).texture,
        painted({128, 128}, [](std::uint32_t, std::uint32_t y) { return Rgba(y == 64 ? 255 : 0, 0, 0, 255); }));
    const auto [with, without] = with_and_without();
    EXPECT_GT(count_pixels(with, [](Rgba color) { return color.x > 50; }), 0);
    EXPECT_TRUE(with == without);
}

}  // namespace
}  // namespace highvane::test
