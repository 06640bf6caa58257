// How maps are placed, filtered and combined, with what the art of older games needs.
#include "render/support/rig.h"

namespace highvane::test {
namespace {

const std::array<Rgba, 4> cell_colors{{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}}};

/// Two by two, in reading order.
Image four_cells() {
    return painted({2, 2}, [](std::uint32_t x, std::uint32_t y) { return cell_colors.at(y * 2 + x); });
}

TEST(Maps, LieWithTheirFirstRowAtTheTop) {
    Rig rig;
    rig.place(quad(), rig.mapped(unlit(), MapSlot::base_color, four_cells(), unfiltered));
    const Image picture = rig.draw().picture;
    EXPECT_EQ(pixel_at(picture, 0.25, 0.25), cell_colors[0]);
    EXPECT_EQ(pixel_at(picture, 0.75, 0.25), cell_colors[1]);
    EXPECT_EQ(pixel_at(picture, 0.25, 0.75), cell_colors[2]);
}

TEST(Maps, FollowTheirTransformWrapAndUvSet) {
    Rig rig;
    Mesh mesh = quad();
    mesh.uvs[0].assign(4, {0.25F, 0.25F});
    mesh.uvs[1].assign(4, {0.75F, 0.75F});
    const MaterialId id = rig.scene.add_material({});
    rig.scene.add_instance({rig.scene.add_model(rig.scene.add_mesh(mesh), id)});
    const TextureId texture = rig.scene.add_texture(four_cells());
    const auto cell_shown = [&](Map map, Wrap wrap = Wrap::repeat) {
        Material material = unlit();
        map.texture = texture;
        map.sampler = unfiltered;
        map.sampler.wrap_u = wrap;
        material.map(MapSlot::base_color) = map;
        rig.scene.set_material(id, material);
        return std::ranges::find(cell_colors, pixel_at(rig.draw().picture)) - cell_colors.begin();
    };
    EXPECT_EQ(cell_shown({.uv_set = 1}), 3);
    EXPECT_EQ(cell_shown({.offset = {0, 0.5F}}), 2);
    EXPECT_EQ(cell_shown({.scale = {3, 1}}), 1);
    EXPECT_EQ(cell_shown({.rotation = 90}), 2);
    EXPECT_EQ(cell_shown({.offset = {1, 0}}, Wrap::repeat), 0);
    EXPECT_EQ(cell_shown({.offset = {1, 0}}, Wrap::mirror), 1);
    EXPECT_EQ(cell_shown({.offset = {-0.5F, 0}}, Wrap::clamp), 0);
}

TEST(Maps, ScrollByTheFramesTimeWithNoUploadEvenAfterWeeks) {
    Rig rig;
    Material material = rig.mapped(unlit(), MapSlot::base_color, four_cells(), unfiltered);
    material.map(MapSlot::base_color).scroll = {0.25F, 0};
    rig.place(quad(), material);
    rig.draw();
    const Shown still = rig.draw();
    for (const double start : {0.0, 4.0 * 1000000}) {
        const Shown later = rig.draw(facing, start + 0.1);
        EXPECT_EQ(pixel_at(later.picture, 0.46, 0.25), cell_colors[0]);
        EXPECT_EQ(pixel_at(later.picture, 0.49, 0.25), cell_colors[1]);
        EXPECT_EQ(later.statistics.counters.upload_bytes, still.statistics.counters.upload_bytes);
    }
}

TEST(Maps, PlayAFlipbookInReadingOrder) {
    Rig rig;
    Material material = rig.mapped(unlit(), MapSlot::base_color, four_cells(), unfiltered);
    material.flipbook = {2, 2, 30};
    rig.place(quad(), material);
    for (const int frame : {0, 1, 2, 3, 4, 7, 30 * 86400 + 1, -1}) {
        EXPECT_EQ(pixel_at(rig.draw(facing, frame / 30.0).picture), cell_colors.at((frame + 4) % 4)) << frame;
    }
}

TEST(Maps, ADetailMapDoublesItsValue) {
    Rig rig;
    rig.place(quad(), rig.mapped(unlit({0.4F, 0.4F, 0.4F, 1}), MapSlot::detail, solid({128, 64, 255, 255})));
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0.4, 0.2, 0.8})));
}

TEST(Maps, ASphereMapStaysWithTheCamera) {
    Rig rig;
    rig.place(ball(), rig.mapped({.base_color = {0, 0, 0, 1}}, MapSlot::sphere, four_cells(), unfiltered));
    for (const Position eye : {Position{0, 0, 5}, Position{5, 1, 0}}) {
        const Image picture = rig.draw({.position = eye, .target = {}, .height = 2}).picture;
        EXPECT_EQ(pixel_at(picture, 0.3, 0.3), cell_colors[0]);
        EXPECT_EQ(pixel_at(picture, 0.7, 0.3), cell_colors[1]);
        EXPECT_EQ(pixel_at(picture, 0.7, 0.7), cell_colors[3]);
    }
}

TEST(VertexColours, AreDiffuseEmissionOrIgnored) {
    Rig rig;
    Mesh mesh = quad();
    mesh.colors.assign(4, {0.5F, 0, 0, 1});
    rig.scene.set_lighting({.ambient = {0.25F, 0.25F, 0.25F}});
    const auto shown = [&](VertexColor use) {
        const InstanceId id = rig.place(mesh, {.vertex_color = use});
        const Rgba color = pixel_at(rig.draw().picture);
        rig.scene.remove(id);
        return color;
    };
    EXPECT_TRUE(near_color(shown(VertexColor::diffuse), encoded({0.125, 0, 0})));
    EXPECT_TRUE(near_color(shown(VertexColor::emission), encoded({0.75, 0.25, 0.25})));
    EXPECT_TRUE(near_color(shown(VertexColor::ignored), encoded({0.25, 0.25, 0.25})));
}

TEST(Palettes, ColourEachLayerOfEachInstanceInOneCommand) {
    Rig rig;
    const Image layers =
        painted({2, 1}, [](std::uint32_t x, std::uint32_t) { return Rgba(x == 0 ? 255 : 128, x * 9, 0, 255); });
    const Image ramps = painted({256, 3}, [](std::uint32_t x, std::uint32_t y) {
        Rgba color(0, 0, 0, 255);
        color[static_cast<int>(y)] = static_cast<int>(x);
        return color;
    });
    const Material material =
        rig.mapped(rig.mapped(unlit(), MapSlot::palette_index, layers, unfiltered), MapSlot::palette, ramps);
    Instance top{rig.model(quad(), material), {.position = {0, 0.5, 0}, .scale = {1, 0.5F, 1}}};
    Instance bottom = top;
    bottom.transform.position.y = -0.5;
    top.palette[9] = 1;
    bottom.palette[0] = 2;
    rig.scene.add_instance(top);
    rig.scene.add_instance(bottom);

    rig.draw();
    const Shown shown = rig.draw();
    EXPECT_TRUE(near_color(pixel_at(shown.picture, 0.25, 0.25), {255, 0, 0, 255}));
    EXPECT_TRUE(near_color(pixel_at(shown.picture, 0.75, 0.25), {0, 128, 0, 255}));
    EXPECT_TRUE(near_color(pixel_at(shown.picture, 0.25, 0.75), {0, 0, 255, 255}));
    EXPECT_TRUE(near_color(pixel_at(shown.picture, 0.75, 0.75), {128, 0, 0, 255}));
    EXPECT_EQ(shown.statistics.counters.indirect_commands, 1);
}

TEST(ClassicMode, LightsFogsAndBlendsInGammaSpace) {
    Rig rig;
    rig.settings().tonemap = ToneMap::aces;
    rig.place(quad(), rig.mapped({}, MapSlot::base_color, solid({200, 100, 40, 255})));
    Lighting lighting{.ambient = {0.5F, 0.5F, 0.5F}, .classic = true};
    rig.scene.set_lighting(lighting);
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), {100, 50, 20, 255}, 1));

    lighting.fog = Fog{{0, 0, 1}, 4.5F, 5.5F};
    rig.scene.set_lighting(lighting);
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), {50, 25, 138, 255}, 1));

    Material veil = unlit({0, 1, 0, 0.5F});
    veil.blend = Blend::alpha;
    rig.place(quad(), veil, {.position = {0, 0, 1}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), {25, 140, 69, 255}, 1));
}

TEST(Anisotropy, KeepsStripesThatRunAwayFromTheCamera) {
    Rig rig({.size = {128, 128}});
    const Image stripes =
        painted({256, 256}, [](std::uint32_t x, std::uint32_t) { return Rgba(glm::ivec3(x % 16 < 8 ? 255 : 0), 255); });
    rig.place(quad(), rig.mapped(unlit(), MapSlot::base_color, stripes),
              {.rotation = Quaternion::about({1, 0, 0}, -86)});
    const auto contrast = [&](std::uint32_t anisotropy) {
        rig.settings().anisotropy = anisotropy;
        const Image picture = rig.draw().picture;
        return pixel(picture, 66, 64).r - pixel(picture, 70, 64).r;
    };
    EXPECT_LT(contrast(1), 20);
    EXPECT_GT(contrast(16), 100);
}

/// Upright leaves, three texels wide and ten apart.
Material leafy(Rig& rig) {
    const Image leaves = painted({256, 256}, [](std::uint32_t x, std::uint32_t y) {
        const std::uint32_t shift = y / 16 * 7 + x / 40 * (y / 16 % 3);
        return Rgba(255, 255, 255, (x + shift) % 10 < 3 ? 255 : 0);
    });
    return rig.mapped({.shading = Shading::unlit, .double_sided = true, .alpha_cutoff = 0.5F}, MapSlot::base_color,
                      leaves);
}

double mean_light(const Image& picture, std::uint32_t side) {
    double sum = 0;
    const std::uint32_t first = (picture.size.width - side) / 2;
    for (std::uint32_t i = 0; i < side * side; ++i)
        sum += decoded(pixel(picture, first + i % side, first + i / side).r);
    return sum / (side * side);
}

TEST(CutOuts, KeepTheirCoverageAtAnyDistance) {
    Rig rig({.size = {256, 256}});
    rig.place(quad(), leafy(rig));
    for (const std::uint32_t msaa : {1U, 4U}) {
        rig.settings().msaa = msaa;
        for (const std::uint32_t side : {240U, 64U, 24U, 12U}) {
            // Over shifts within a pixel, since at any one the pixels may all fall on the centres of texels.
            double mean = 0;
            for (int shift = 0; shift < 8; ++shift) {
                const double x = (shift - 3.5) / 4 / side;
                const double y = (shift * 3 % 8 - 3.5) / 4 / side;
                mean += mean_light(rig.draw({.position = {x, y, 256.0 / side}, .target = {x, y, 0}, .fov = 90}).picture,
                                   side) /
                        8;
            }
            EXPECT_NEAR(mean, 0.3, 0.08) << side << " pixels, msaa " << msaa;
        }
    }
}

TEST(CutOuts, KeepTheirCoverageInShadowsOfAnyResolution) {
    Rig rig({.size = {256, 256}});
    rig.place(quad(), leafy(rig), {.position = {0, 0, 8}});
    rig.place(quad(), {.specular = 0}, {.scale = {2, 2, 1}});
    rig.scene.set_lighting({.sun = Sun{.direction = {0, 0, -1}, .intensity = 3.14159F, .shadow_distance = 8}});
    rig.settings().cascades = 1;
    for (const std::uint32_t size : {2048U, 256U, 128U}) {
        rig.settings().shadow_size = size;
        EXPECT_NEAR(1 - mean_light(rig.draw().picture, 224), 0.3, 0.08) << size;
    }
}

TEST(CutOuts, KeepAStraightEdgeStraightWhenShrunk) {
    Rig rig;
    const Image label =
        painted({256, 256}, [](std::uint32_t, std::uint32_t y) { return Rgba(255, 255, 255, y < 102 ? 255 : 0); });
    rig.place(quad(), rig.mapped({.shading = Shading::unlit, .alpha_cutoff = 0.5F}, MapSlot::base_color, label));
    EXPECT_THAT(count_pixels(rig.draw().picture, [](Rgba color) { return color.r == 255; }),
                testing::AnyOf(25 * 64, 26 * 64));
}

TEST(CutOuts, GetSoftEdgesUnderMsaa) {
    Rig rig;
    const Image ramp =
        painted({8, 8}, [](std::uint32_t x, std::uint32_t y) { return Rgba(255, 255, 255, x * 24 + y * 7); });
    rig.place(quad(), rig.mapped({.shading = Shading::unlit, .alpha_cutoff = 0.5F}, MapSlot::base_color, ramp));
    const auto partial = [](Rgba color) { return color.r > 0 && color.r < 255; };
    EXPECT_EQ(count_pixels(rig.draw().picture, partial), 0);
    rig.settings().msaa = 4;
    EXPECT_GT(count_pixels(rig.draw().picture, partial), 30);
}

TEST(CutOuts, TestTheProductOfFactorAndMap) {
    Rig rig;
    const auto drawn = [&](float factor, int texel) {
        const Material material{.shading = Shading::unlit, .base_color = {1, 1, 1, factor}, .alpha_cutoff = 0.4F};
        const InstanceId id =
            rig.place(quad(), rig.mapped(material, MapSlot::base_color, solid({255, 255, 255, texel})));
        const std::size_t bright = count_pixels(rig.draw().picture, [](Rgba color) { return color.r == 255; });
        rig.scene.remove(id);
        return bright;
    };
    EXPECT_EQ(drawn(0.4F, 255), 64 * 64);
    EXPECT_EQ(drawn(0.7F, 160), 64 * 64);
    EXPECT_EQ(drawn(0.6F, 160), 0);
    EXPECT_EQ(drawn(0, 255), 0);
}

TEST(Textures, NeighbouringPixelsOfOneDrawEachGetTheirOwn) {
    Rig rig;
    const MeshId mesh = rig.scene.add_mesh(quad());
    const auto color = [](std::uint32_t column) { return Rgba(column * 4, 255 - column * 4, column % 2 * 255, 255); };
    for (std::uint32_t column = 0; column < 64; ++column) {
        const MaterialId material = rig.scene.add_material(rig.mapped({}, MapSlot::base_color, solid(color(column))));
        rig.scene.add_instance({rig.scene.add_model(mesh, material),
                                {.position = {(column + 0.5) / 32 - 1, 0, 0}, .scale = {1.0F / 64, 1, 1}}});
    }
    rig.scene.set_lighting({.ambient = {1, 1, 1}});
    rig.draw();
    const Shown shown = rig.draw();
    EXPECT_EQ(shown.statistics.counters.indirect_commands, 1);
    for (std::uint32_t column = 0; column < 64; ++column)
        EXPECT_TRUE(near_color(pixel(shown.picture, column, 20), color(column)));
}

TEST(Textures, BlockCompressedOnesAreDrawnAsTheyAre) {
    Rig rig;
    const Image red_block{.size = {4, 4}, .format = PixelFormat::bc1, .bytes = {0x00, 0xF8, 0, 0, 0, 0, 0, 0}};
    rig.place(quad(), rig.mapped(unlit(), MapSlot::base_color, red_block));
    EXPECT_EQ(pixel_at(rig.draw().picture), cell_colors[0]);
}

}  // namespace
}  // namespace highvane::test
