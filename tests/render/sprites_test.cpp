// Sprites: their order, their texels, their draws and what they upload.
#include <highvane/files.h>

#include "render/sprites/alpha_map.h"
#include "render/support/rig.h"

#include <filesystem>
#include <random>

namespace highvane::test {
namespace {

constexpr Vec4 red_tint{1, 0, 0, 1}, green_tint{0, 1, 0, 1}, blue_tint{0, 0, 1, 1};
constexpr Rgba red_ink{255, 0, 0, 255}, green_ink{0, 255, 0, 255}, blue_ink{0, 0, 255, 255};
constexpr Rgba black_ink{0, 0, 0, 255}, white_ink{255, 255, 255, 255}, magenta_ink{255, 0, 255, 255};

/// It covers the pixels from a corner on.
Sprite on_pixels(Art art, double x, double y, Vec2 size) {
    return {
        .art = art, .transform = {.position = {x, y, 0}}, .size = size, .pivot = {0, 0}, .mode = SpriteMode::screen};
}

/// Red, green, blue and white, in reading order.
Image four_inks() {
    return painted({2, 2}, [](std::uint32_t x, std::uint32_t y) {
        return std::array{red_ink, green_ink, blue_ink, white_ink}.at(2 * y + x);
    });
}

std::array<Rgba, 4> quarters_of(const Image& picture) {
    return {pixel_at(picture, 0.25, 0.25), pixel_at(picture, 0.75, 0.25), pixel_at(picture, 0.25, 0.75),
            pixel_at(picture, 0.75, 0.75)};
}

Image speckled(Size size) {
    std::mt19937 random(size.width);
    return painted(size, [&](std::uint32_t, std::uint32_t) {
        // Black beside white is where the least filtering shows.
        const auto part = [&] { return static_cast<int>(random() % 3 == 0 ? random() % 256 : random() % 2 * 255); };
        return Rgba{part(), part(), part(), 255};
    });
}

/// Cuts an image into flat tiles and lays them out again, a `tile_size` each, down and to the right of `corner`.
void lay_tiles(Scene& scene, const Image& image, std::uint32_t side, float tile_size, Position corner, Filter filter) {
    const TextureId texture = scene.add_texture(image);
    for (std::uint32_t y = 0; y + side <= image.size.height; y += side) {
        for (std::uint32_t x = 0; x + side <= image.size.width; x += side) {
            const double step = double{tile_size} / side;
            scene.add_sprite(
                {.art = {texture, Region{x, y, side, side}, {}, filter},
                 .transform = {{corner.x + (x + side / 2.0) * step, corner.y - (y + side / 2.0) * step, 0}},
                 .size = {tile_size, tile_size}});
        }
    }
}

Camera looking_at(double x, double y, double height) {
    return {.position = {x, y, 5}, .target = {x, y, 0}, .height = static_cast<float>(height)};
}

/// How many of the opaque texels within whole tiles are not their pixel.
std::size_t texels_changed_by_tiling(Rig& rig, const Image& image, std::uint32_t side, Filter filter) {
    constexpr float tile_size = 0.16F;
    constexpr Position corner{1e6 + 0.3, -7.7, 0};
    rig.scene = Scene();
    rig.view.resize(image.size);
    lay_tiles(rig.scene, image, side, tile_size, corner, filter);
    const double texel = double{tile_size} / side;
    const auto [width, height] = image.size;
    const Image picture =
        rig.draw(looking_at(corner.x + width * texel / 2, corner.y - height * texel / 2, height * texel)).picture;
    std::size_t changed = 0;
    for (std::uint32_t y = 0; y < height / side * side; ++y) {
        for (std::uint32_t x = 0; x < width / side * side; ++x) {
            const Rgba source = pixel(image, x, y);
            if (source.a == 255 || source.a == 0)
                changed += pixel(picture, x, y) != (source.a == 0 ? black_ink : source);
        }
    }
    return changed;
}

TEST(Sprites, AtATexelAPixelReproduceTheirSourceUnderAnyToneMap) {
    Rig rig;
    rig.settings().tonemap = ToneMap::aces;
    rig.settings().exposure = 3;
    for (const std::uint32_t samples : {1, 4}) {
        rig.settings().msaa = samples;
        for (const Filter filter : {Filter::linear, Filter::nearest})
            EXPECT_EQ(texels_changed_by_tiling(rig, speckled({2000, 48}), 16, filter), 0);
    }
}

TEST(Sprites, FromRealAtlasesReproduceTheirSource) {
    const std::filesystem::path folder = HIGHVANE_SHARED_DIR "/data/sprites";
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there are no atlases in " << folder;
    Rig rig;
    for (const auto& [name, side] : {std::pair{"buch-outdoor.png", 16},
                                     {"hexmini.png", 18},
                                     {"rpg/gabe/gabe-idle-run.png", 24},
                                     {"sticker-knight/sprites.png", 64}}) {
        for (const Filter filter : {Filter::linear, Filter::nearest})
            EXPECT_EQ(texels_changed_by_tiling(rig, load_image(folder / name), side, filter), 0) << name;
    }
}

/// Half-transparent tiles show an overlap as well as a crack. Their edges are swept over the middles of pixels.
TEST(Sprites, TilesMeetWithoutASeamAtAnyScaleOrPlace) {
    Rig rig;
    lay_tiles(rig.scene, painted({160, 160}, [](std::uint32_t, std::uint32_t) { return Rgba(255, 255, 255, 128); }), 4,
              0.37F, {57.1, 70.3, 0}, Filter::linear);
    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int trial = 0; trial < 150; ++trial) {
        const double height = between(0.3, 9);
        const double pixel_size = height / 64;
        const double tie = (0.5 + (trial % 3 - 1) / 512.0) * pixel_size;
        const auto tiles = static_cast<double>(17 + random() % 6) * 0.37F;
        const Image picture = rig.draw(looking_at(57.1 + tiles + tie, 70.3 - tiles + tie, height)).picture;
        ASSERT_EQ(
            count_pixels(picture, [](Rgba color) { return !near_color(color, encoded(glm::dvec3(128.0 / 255)), 1); }),
            0)
            << "trial " << trial;
    }
}

TEST(Sprites, ShowNothingOfTheirNeighboursInAnAtlas) {
    Rig rig({.size = {256, 256}});
    std::mt19937 random(2);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (const auto& [size, cell] :
         {std::pair{Size{48, 48}, Region{16, 16, 16, 16}}, {{107, 75}, {19, 37, 43, 21}}, {{9, 3}, {4, 1, 1, 1}}}) {
        const TextureId atlas = rig.scene.add_texture(painted(size, [&, own = cell](std::uint32_t x, std::uint32_t y) {
            return x - own.x < own.width && y - own.y < own.height ? green_ink : magenta_ink;
        }));
        for (int count = 0; count < 400; ++count) {
            const float scale = std::exp2(between(-6, 1.5F));
            Sprite sprite = on_pixels({atlas, cell, {}, count % 2 == 0 ? Filter::linear : Filter::nearest},
                                      between(0, 256), between(0, 256), {16 * scale, 16 * scale * between(0.5F, 2)});
            sprite.transform.angle = count % 3 == 0 ? between(0, 360) : 0;
            sprite.art.additive = true;  // So that none hides another's fault.
            if (count % 5 == 0 && size.width == 48) sprite.art = {atlas, {}, {3, 3, 1}, Filter::linear, true};
            if (count % 7 == 0) {
                sprite.mode = SpriteMode::billboard;
                sprite.transform.position = {between(-99, 99), between(-99, 99), between(-99, 0)};
            }
            rig.scene.add_sprite(sprite);
        }
    }
    for (const std::uint32_t samples : {1, 4}) {
        rig.settings().msaa = samples;
        const Image picture = rig.draw({.position = {0, 0, 150}, .target = {}}, 4.5).picture;
        EXPECT_EQ(count_pixels(picture, [](Rgba color) { return color.r > 0 || color.b > 0; }), 0);
        EXPECT_GT(count_pixels(picture, [](Rgba color) { return color.g > 0; }), 20000);
    }
}

TEST(Sprites, ShrunkAreAveragedAndShowNothingOfWhatIsTransparent) {
    Rig rig;
    const TextureId checks = rig.scene.add_texture(painted({64, 64}, [](std::uint32_t x, std::uint32_t y) {
        return (x + y) % 2 == 0 ? green_ink : Rgba(255, 0, 255, 0);
    }));
    rig.scene.add_sprite(on_pixels({checks}, 0.3, 0.3, {9, 9}));
    rig.scene.add_sprite(on_pixels({checks, Region{0, 0, 4, 4}}, 20, 20, {41, 41}));
    const Image picture = rig.draw().picture;
    for (std::uint32_t at = 1; at < 8; ++at) EXPECT_TRUE(near_color(pixel(picture, at, 4), encoded({0, 0.5, 0})));
    EXPECT_EQ(count_pixels(picture, [](Rgba color) { return color.r > 0; }), 0);
}

TEST(Sprites, ArePaintedByZAndThenByBirthThroughEveryEdit) {
    Rig rig;
    const auto shown = [&] { return pixel_at(rig.draw().picture); };
    const SpriteId red = rig.scene.add_sprite({.z = 1, .tint = red_tint});
    const SpriteId green = rig.scene.add_sprite({.transform = {.position = {0, 0, 3}}, .tint = green_tint});
    EXPECT_EQ(shown(), red_ink);
    rig.scene.set_z(std::array{red}, std::array{0.0F});
    EXPECT_EQ(shown(), green_ink);
    rig.scene.set_sprite(red, {.tint = red_tint});
    EXPECT_EQ(shown(), green_ink);
    // The newcomer gets the lower slot.
    rig.scene.remove(red);
    const SpriteId blue = rig.scene.add_sprite({.tint = blue_tint});
    EXPECT_EQ(shown(), blue_ink);
    rig.scene.set_visible(std::array{blue}, false);
    EXPECT_EQ(shown(), green_ink);
    rig.scene.remove(std::array{blue, green});
    EXPECT_EQ(shown(), black_ink);
}

TEST(Sprites, TakeOneDrawWhateverTheirImagesAndBlendingOrOneEachWithoutBatching) {
    Rig rig;
    const std::array images{rig.scene.add_texture(four_inks()), rig.scene.add_texture(solid({9, 99, 199, 128}))};
    for (int index = 0; index < 11; ++index) {
        rig.scene.add_sprite(
            {.art = {.texture = images.at(index == 3), .filter = Filter(index % 2), .additive = index == 5},
             .transform = {.position = {index * 0.1 - 0.5, index % 3 * 0.2, 0}},
             .z = index >= 9 ? 1.0F : 0});
    }
    rig.renderer.prepare(rig.scene, rig.view);
    const Shown batched = rig.draw();
    rig.settings().sprite_batching = false;
    const Shown plain = rig.draw();
    EXPECT_EQ(batched.statistics.counters.sprite_draws, 1);
    EXPECT_EQ(batched.statistics.counters.draw_calls, 1);
    EXPECT_EQ(plain.statistics.counters.sprite_draws, 11);
    EXPECT_EQ(rig.draw().pass("sprites").draw_calls, 11);
    EXPECT_EQ(batched.statistics.counters.pipelines_built, 0);
    EXPECT_TRUE(batched.picture == plain.picture);
}

Sprite any_sprite(std::mt19937& random, const std::array<TextureId, 4>& textures) {
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto mode = static_cast<SpriteMode>(random() % 6 % 4);
    const float unit = mode == SpriteMode::screen ? 32 : 1;
    return Sprite{.art = {textures.at(random() % 4), {}, {}, Filter(random() % 2), random() % 4 == 0},
                  .transform = {{between(-3, 3) * unit, between(-2, 2) * unit, between(-1, 1)}, between(0, 360)},
                  .size = {between(0, 1) * unit, between(0, 1) * unit},
                  .z = static_cast<float>(random() % 3),
                  .tint = {between(0, 1), between(0, 1), between(0, 1), std::min(between(0.3F, 2), 1.0F)},
                  .mode = mode,
                  .visible = random() % 9 > 0,
                  .layers = 1U << random() % 2};
}

void edit_any_sprite(Scene& scene, std::vector<SpriteId>& ids, std::mt19937& random,
                     const std::array<TextureId, 4>& textures) {
    const auto kind = ids.empty() ? 0 : random() % 8;
    const auto one = ids.begin() + static_cast<std::ptrdiff_t>(random() % std::max<std::size_t>(ids.size(), 1));
    if (kind < 5) ids.push_back(scene.add_sprite(any_sprite(random, textures)));
    if (kind == 5) scene.set_sprite(*one, any_sprite(random, textures));
    if (kind == 6) scene.set_transform(*one, any_sprite(random, textures).transform);
    if (kind == 7) scene.remove(*one), ids.erase(one);
}

TEST(Sprites, InRandomSequencesAndUnderRandomEditsMatchTheUnbatchedPictureOfAFreshScene) {
    Rig rig({.size = {96, 64}});
    for (unsigned seed = 0; seed < 6; ++seed) {
        std::mt19937 random(seed);
        const auto start = [](Scene& scene) {
            scene = Scene();
            scene.add_emitter(
                {.extent = {1, 1, 0}, .rate = 9, .keys = {{0, 0.5F}}, .mode = SpriteMode::flat, .z = 0.5F});
            const auto holed = [&](int alpha) {
                return scene.add_texture(painted({8, 8}, [&](std::uint32_t x, std::uint32_t y) {
                    return Rgba(x * 30, 255, y * 30, x > y ? 255 : alpha);
                }));
            };
            return std::array{TextureId{}, scene.add_texture(speckled({8, 8})), holed(0), holed(99)};
        };
        const std::array textures = start(rig.scene);
        std::vector<SpriteId> ids;  // In order of birth.
        for (int round = 0; round < 5; ++round) {
            for (auto edits = random() % (round % 2 == 0 ? 4000 : 6); edits > 0; --edits) {
                edit_any_sprite(rig.scene, ids, random, textures);
            }
            Camera camera = seed % 2 == 0 ? facing : Camera{.position = {1, 1, 2}, .target = {}};
            camera.layers = 1 + 2 * (round / 3);
            const Image batched = rig.draw(camera).picture;
            Scene fresh;
            start(fresh);
            for (const SpriteId id : ids) fresh.add_sprite(rig.scene.sprite(id));
            std::swap(rig.scene, fresh);
            ASSERT_TRUE(batched == rig.reference(camera)) << "seed " << seed << ", round " << round;
            std::swap(rig.scene, fresh);
        }
    }
}

TEST(Sprites, AreKnownToBeSolidByTheAlphaOfTheirRegionsAlone) {
    const render::AlphaMap map(painted({44, 20}, [](std::uint32_t x, std::uint32_t y) {
        return Rgba(0, 0, 0, x == 16 && y == 8 ? 0 : x == 43 && y == 19 ? 254 : 255);
    }));
    EXPECT_EQ(map.within({0, 0, 16, 20}), render::AlphaKind::opaque);
    EXPECT_EQ(map.within({24, 0, 20, 16}), render::AlphaKind::opaque);
    EXPECT_EQ(map.within({15, 7, 2, 2}), render::AlphaKind::all_or_nothing);
    EXPECT_EQ(map.within({0, 0, 44, 20}), render::AlphaKind::any);
}

/// Sprites that are stacked have a depth each, which must tell neighbours in a long order apart through any lens.
TEST(Sprites, ThatAreSolidKeepTheirOrderWhenDrawnFromTheTopDown) {
    Rig rig;
    rig.scene.add_sprites(std::vector<Sprite>(100'000, {.visible = false}));
    for (const Vec4& tint : {red_tint, green_tint, Vec4{0, 0, 1, 0.5F}})
        rig.scene.add_sprite({.transform = {.angle = tint.x * 40}, .size = {900, 900}, .tint = tint});
    for (const Camera& camera : {facing, Camera{.position = {0.1, 0, 0.7}, .target = {0.1, 0, 0}},
                                 Camera{.position = {0, 0, 1}, .target = {3, 4, 0}, .up = Vec3{0, 0, 1}}}) {
        const Image stacked = rig.draw(camera).picture;
        EXPECT_TRUE(near_color(pixel_at(stacked), encoded({0, 0.5, 0.5})));
        EXPECT_TRUE(stacked == rig.reference(camera));
    }
}

TEST(Sprites, UploadOnlyWhatChangedAndAreCulledOffScreen) {
    Rig rig;
    const auto uploaded = [&] { return rig.draw().statistics.counters.upload_bytes; };
    uploaded();
    const std::uint64_t empty = uploaded();
    std::vector<Sprite> row(9000, {.size = {0.1F, 0.1F}});
    for (std::size_t index = 0; index < row.size(); ++index) {
        row[index].transform.position.x = static_cast<double>(index) * 0.25 - 0.875;
        if (index % 2 == 1) row[index].mode = SpriteMode::billboard;
    }
    const std::vector<SpriteId> ids = rig.scene.add_sprites(row);
    EXPECT_GT(uploaded(), 9000 * 96);
    EXPECT_EQ(uploaded(), empty);
    rig.scene.set_transform(ids[4000], {.position = {0, 0.5, 0}});
    // Itself, and the lens and the few indices of a new look at the scene.
    EXPECT_LE(uploaded(), empty + 48 + 320);

    for (const bool on_device : {true, false}) {
        rig.settings().gpu_culling = on_device;
        rig.settings().frustum_culling = true;
        const Shown culled = rig.draw();
        rig.settings().frustum_culling = false;
        const Shown all = rig.draw();
        EXPECT_EQ(culled.statistics.counters.instances_drawn, 9);
        EXPECT_EQ(all.statistics.counters.instances_drawn, 9000);
        EXPECT_TRUE(culled.picture == all.picture);
    }
}

TEST(Sprites, MovedInBulkOnSeveralThreadsAllArrive) {
    Rig rig({.size = {128, 128}});
    const std::vector<SpriteId> ids = rig.scene.add_sprites(std::vector(128 * 128, on_pixels({}, -9, -9, {1, 1})));
    rig.draw();
    std::vector<Position> positions;
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) positions.push_back({1.0 * x, 1.0 * y, 0});
    }
    rig.scene.set_positions(ids, positions);
    EXPECT_EQ(count_pixels(rig.draw().picture, [](Rgba color) { return color == white_ink; }), 128 * 128);
}

TEST(Sprites, FlipTurnAndSkewInEveryModeAndUpAxis) {
    using Inks = std::array<Rgba, 4>;
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        Rig rig({.size = {64, 64}}, {.up = up});
        const Camera camera = up == UpAxis::y ? facing : Camera{.position = {0, -5, 0}, .target = {}, .height = 2};
        const SpriteId id = rig.scene.add_sprite({});
        const Art art{.texture = rig.scene.add_texture(four_inks()), .filter = Filter::nearest};
        for (const SpriteMode mode :
             {SpriteMode::flat, SpriteMode::screen, SpriteMode::billboard, SpriteMode::upright}) {
            const auto shown = [&](SpriteTransform transform, bool flip_x = false, bool flip_y = false) {
                const float side = mode == SpriteMode::screen ? 64 : 2;
                rig.scene.set_sprite(id, {.art = art,
                                          .transform = transform,
                                          .size = {side, side},
                                          .flip_x = flip_x,
                                          .flip_y = flip_y,
                                          .mode = mode,
                                          .anchor = {0.5F, 0.5F}});
                return quarters_of(rig.draw(camera).picture);
            };
            EXPECT_EQ(shown({}), (Inks{red_ink, green_ink, blue_ink, white_ink}));
            EXPECT_EQ(shown({}, true), (Inks{green_ink, red_ink, white_ink, blue_ink}));
            EXPECT_EQ(shown({.scale = {1, -1}}), shown({}, false, true));
            EXPECT_EQ(shown({.angle = 90}), (Inks{green_ink, white_ink, red_ink, blue_ink}));
            EXPECT_EQ(shown({.skew = 52}), (Inks{green_ink, black_ink, black_ink, blue_ink}));
        }
    }
}

TEST(Sprites, FollowTheirParentsPlaceOrderAlphaAndMode) {
    Rig rig;
    Sprite carrier{.transform = {.position = {-16, -16, 0}, .angle = 90, .scale = {2, 2}},
                   .size = {0, 0},
                   .z = 2,
                   .mode = SpriteMode::screen,
                   .anchor = {1, 1}};
    const SpriteId root = rig.scene.add_sprite(carrier);
    const SpriteId joint =
        rig.scene.add_sprite({.transform = {.position = {16, 0, 0}}, .size = {0, 0}, .parent = root});
    rig.scene.add_sprite({.transform = {.position = {0, -16, 0}}, .size = {4, 4}, .tint = red_tint, .parent = joint});
    rig.scene.add_sprite({.size = {2, 2}, .z = 1, .tint = blue_tint});
    EXPECT_EQ(quarters_of(rig.draw().picture), (std::array{red_ink, blue_ink, blue_ink, blue_ink}));
    carrier.transform.position.x = 16;
    rig.scene.set_transform(root, carrier.transform);
    EXPECT_EQ(quarters_of(rig.draw().picture), (std::array{blue_ink, red_ink, blue_ink, blue_ink}));
    rig.scene.set_tints(std::array{root}, std::array{Vec4{0, 0, 0, 0.25F}});
    EXPECT_TRUE(near_color(quarters_of(rig.draw().picture)[1], encoded({0.25, 0, 0.75})));
    rig.scene.set_z(std::array{root}, std::array{0.0F});
    EXPECT_EQ(quarters_of(rig.draw().picture)[1], blue_ink);
}

TEST(Sprites, PlayFlipbooksByTheFramesTimeAlone) {
    Rig rig;
    constexpr double week = 7 * 86400;
    Sprite sprite{.art = {rig.scene.add_texture(four_inks()), {}, {2, 2, 10}}, .start = week};
    const SpriteId id = rig.scene.add_sprite(sprite);
    const auto shown = [&](double elapsed) { return pixel_at(rig.draw(facing, week + elapsed).picture); };
    EXPECT_EQ((std::array{shown(0), shown(0.1), shown(0.29), shown(week + 0.35), shown(-0.05)}),
              (std::array{red_ink, green_ink, blue_ink, white_ink, white_ink}));
    sprite.loop = false;
    rig.scene.set_sprite(id, sprite);
    EXPECT_EQ((std::array{shown(-0.05), shown(0.1), shown(0.4)}), (std::array{red_ink, green_ink, white_ink}));
}

TEST(Sprites, BlendInLinearLightOrClassicallyAndLeaveStraightAlpha) {
    Rig rig({.size = {64, 64}, .transparent = true});
    rig.scene.add_sprite({.art = {rig.scene.add_texture(solid({255, 0, 0, 128}))}, .size = {2, 2}});
    rig.scene.add_sprite({.transform = {.position = {1, 0, 0}}, .size = {2, 2}, .z = -1, .tint = blue_tint});
    rig.scene.add_sprite(
        {.art = {.additive = true}, .transform = {.position = {0.5, -0.5, 0}}, .tint = {0, 1, 0, 0.25F}});
    const std::array linear = quarters_of(rig.draw().picture);
    EXPECT_TRUE(near_color(linear[0], {255, 0, 0, 128}));
    EXPECT_TRUE(near_color(linear[3], encoded({0.5, 0.25, 0.5})));
    rig.scene.set_lighting({.classic = true});
    EXPECT_TRUE(near_color(quarters_of(rig.draw().picture)[3], {128, 64, 127, 255}));
}

TEST(Sprites, ShowTexturesThatAreReplacedWrittenOrFed) {
    Rig rig;
    const TextureId texture = rig.scene.add_texture(four_inks());
    rig.scene.add_sprite({.art = {texture, Region{1, 0, 1, 1}}});
    const auto shown = [&] { return pixel_at(rig.draw().picture); };
    EXPECT_EQ(shown(), green_ink);
    rig.scene.set_texels(texture, {0, 0}, solid({0, 0, 255, 128}));
    EXPECT_TRUE(near_color(shown(), encoded({0, 0, 0.5})));
    rig.scene.set_texels(texture, {0, 0}, solid(red_ink));
    EXPECT_EQ(shown(), red_ink);
    rig.scene.set_texture(texture, four_inks());
    EXPECT_EQ(shown(), green_ink);
    {
        Scene other;
        other.add_sprite(on_pixels({}, 20, 0, {20, 10}));
        View monitor = rig.renderer.create_view({.size = {40, 20}});
        monitor.show_in(rig.scene, texture);
        rig.renderer.render(other, monitor, facing);
        EXPECT_EQ(shown(), white_ink);
    }
    EXPECT_EQ(shown(), green_ink);
}

TEST(Billboards, FaceTheCameraAndAreHiddenFoggedAndSortedAmongBlendedMeshes) {
    Rig rig;
    const Camera camera{.position = {9, 0, 0}, .target = {}, .fov = 10};
    const auto at = [](double x) { return Transform{{x, 0, 0}, Quaternion::about({0, 1, 0}, 90)}; };
    const auto stand = [&](double x, Vec4 tint, float z) {
        return rig.scene.add_sprite({.transform = {{x, 0, 0}}, .z = z, .tint = tint, .mode = SpriteMode::billboard});
    };
    stand(2, {0, 0, 1, 0.5F}, -1);
    stand(0, red_tint, 1);
    stand(0, {1, 1, 1, 1}, 0);
    Material glass = unlit({0, 1, 0, 0.5F});
    glass.blend = Blend::alpha;
    const InstanceId pane = rig.place(quad(), glass, at(1));
    for (const std::uint32_t samples : {4, 1}) {
        rig.settings().msaa = samples;
        EXPECT_TRUE(near_color(pixel_at(rig.draw(camera).picture), encoded({0.25, 0.25, 0.5})));
    }
    EXPECT_EQ(rig.draw(camera).statistics.counters.sprite_draws, 2);
    rig.scene.remove(pane);
    EXPECT_EQ(rig.draw(camera).statistics.counters.sprite_draws, 1);
    rig.place(quad(), unlit({0, 1, 0, 1}), at(1));
    EXPECT_TRUE(near_color(pixel_at(rig.draw(camera).picture), encoded({0, 0.5, 0.5})));
    rig.scene.set_lighting({.background = {0, 0, 0.1F}, .fog = Fog{.color = {1, 0, 0}, .start = 0, .end = 5}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw(camera).picture), red_ink));
}

TEST(Billboards, ThatAreUprightShortenWhenSeenFromAbove) {
    Rig rig;
    const SpriteId id = rig.scene.add_sprite({.mode = SpriteMode::billboard});
    const Camera above{.position = {3, 5 * std::sqrt(3), 4}, .target = {}, .height = 2};
    const auto area = [&] {
        return count_pixels(rig.draw(above).picture, [](Rgba color) { return color == white_ink; });
    };
    EXPECT_EQ(area(), 32 * 32);
    rig.scene.set_sprite(id, {.mode = SpriteMode::upright});
    EXPECT_EQ(area(), 32 * 16);
}

}  // namespace
}  // namespace highvane::test
