// Sprites and emitters as a scene holds them, and what it refuses.
#include <highvane/error.h>
#include <highvane/scene.h>

#include "scene/sprite_shapes.h"

#include <gmock/gmock.h>

namespace highvane::test {
namespace {

auto refusal_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

Image blank_image(Size size) {
    return {.size = size, .bytes = std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
}

TEST(SceneSprites, RefuseARegionOutsideTheirImageAndKeepItFromShrinkingOrGoing) {
    Scene scene;
    const TextureId atlas = scene.add_texture(blank_image({64, 32}));
    const auto adding = [&](Art art) { return [&, art] { scene.add_sprites(std::array{Sprite{}, Sprite{art}}); }; };
    EXPECT_THAT(adding({atlas, Region{56, 0, 16, 16}}),
                refusal_with("sprites[1]: its region, 16x16 at 56,0, reaches past its image of 64x32"));
    EXPECT_THAT(adding({atlas, Region{0, ~0U, 1, 2}}), refusal_with("reaches past"));
    EXPECT_THAT(adding({atlas, Region{}}), refusal_with("its region is empty"));
    EXPECT_THAT(adding({{}, Region{0, 0, 1, 1}}), refusal_with("no image"));
    EXPECT_THAT(adding({atlas, Region{0, 0, 2, 2}, {3, 1}}), refusal_with("flipbook.columns"));
    EXPECT_THAT(scene.sprites(), testing::IsEmpty());

    const SpriteId sprite = scene.add_sprite({{atlas, Region{48, 16, 16, 16}}});
    const EmitterId emitter = scene.add_emitter({{atlas, Region{0, 0, 32, 32}}});
    EXPECT_THAT([&] { scene.set_texture(atlas, blank_image({32, 32})); },
                refusal_with("shown by sprite 0: its region"));
    scene.remove(sprite);
    EXPECT_THAT([&] { scene.set_texture(atlas, blank_image({8, 64})); }, refusal_with("shown by emitter 0"));
    EXPECT_THAT([&] { scene.remove(atlas); }, refusal_with("still in use"));
    scene.set_emitter(emitter, {});
    scene.remove(atlas);
}

TEST(SceneSprites, InBulkChangeAllOrNothingAndTheLastValueWins) {
    Scene scene;
    std::vector<SpriteId> ids = scene.add_sprites(std::vector<Sprite>(10000, {.transform = {.angle = 7}}));
    std::vector<Position> positions(ids.size(), {1, 2, 3});
    positions.back().y = std::nan("");
    EXPECT_THAT([&] { scene.set_positions(ids, positions); }, refusal_with("sprite 9999: position"));
    EXPECT_THAT([&] { scene.set_positions(ids, std::span(positions).first(3)); }, refusal_with("3 values"));
    positions.back().y = 9;
    scene.remove(ids.back());
    scene.add_sprite({});
    EXPECT_THAT([&] { scene.set_positions(ids, positions); }, refusal_with("sprite 9999 was removed"));
    EXPECT_THAT([&] { scene.set_transform(SpriteId{}, {}); }, refusal_with("empty handle"));
    EXPECT_EQ(scene.sprite(ids[0]).transform, SpriteTransform{.angle = 7});
    ids.back() = ids[0];
    scene.set_positions(ids, positions);
    EXPECT_EQ(scene.sprite(ids[0]).transform, (SpriteTransform{{1, 9, 3}, 7}));
}

TEST(SceneSprites, FormTreesThatCountInTheBounds) {
    Scene scene;
    const SpriteId root = scene.add_sprite({.transform = {{10, 0, 4}, 90, {2, 2}}, .size = {0, 0}});
    const SpriteId child = scene.add_sprite({.transform = {{3, 0, 0}}, .size = {2, 1}, .parent = root});
    scene.add_sprite({.size = {999, 999}, .mode = SpriteMode::screen});
    EXPECT_EQ(scene.bounds()->min, (Position{9, 4, 4}));
    EXPECT_EQ(scene.bounds()->max, (Position{11, 8, 4}));
    EXPECT_THAT([&] { scene.set_sprite(root, {.parent = child}); }, refusal_with("lies below it"));
    EXPECT_THAT([&] { scene.remove(root); }, refusal_with("still the parent of sprite 1"));
    const auto lengthen = [&] {
        for (SpriteId last = child;;) last = scene.add_sprite({.parent = last});
    };
    EXPECT_THAT(lengthen, refusal_with("257 deep"));
    scene.remove(scene.sprites());
    EXPECT_FALSE(scene.bounds());
}

TEST(SceneSprites, TurnAsExactlyAsFloatsCan) {
    for (int step = -3000; step <= 3000; ++step) {
        const float degrees = 0.37F * static_cast<float>(step);
        const double angle = glm::radians<double>(degrees);
        ASSERT_LT(distance(glm::dvec2(scene::direction_at(degrees)), {std::cos(angle), std::sin(angle)}), 2e-7);
    }
    EXPECT_EQ(scene::direction_at(-450), glm::vec2(0, -1));
}

TEST(SceneEmitters, PastALimitAreRefusedByName) {
    Scene scene;
    const auto adding = [&](Emitter emitter) {
        emitter.name = "smoke";
        return [&, emitter] { scene.add_emitter(emitter); };
    };
    EXPECT_THAT(adding({.rate = 2e6F}),
                refusal_with(R"(emitter "smoke": its rate of 2000000 is past the limit of 1000000)"));
    EXPECT_THAT(adding({.rate = 1e6F, .lifetime = {1, 3}}), refusal_with("3000000 particles alive"));
    EXPECT_THAT(adding({.bursts = {{0, 1'000'000, 0.25F}}}), refusal_with("4000000 particles alive"));
    EXPECT_THAT(adding({.bursts = std::vector<Burst>(8)}), refusal_with("8 bursts"));
    EXPECT_THAT(adding({.lifetime = {0, 1}}), refusal_with("lifetime"));
    EXPECT_THAT(adding({.keys = {{0.5F}, {0.25F}}}), refusal_with("keys[1]: life"));
    EXPECT_THAT(adding({.direction = {0, 0, 1}, .mode = SpriteMode::flat}), refusal_with("zero in its plane"));
    EXPECT_THAT(adding({.lit = true, .mode = SpriteMode::screen}), refusal_with("only billboards"));
    EXPECT_THAT([&] { scene.set_lighting({.rain = 2}); }, refusal_with("rain"));
    EXPECT_THAT(scene.emitters(), testing::IsEmpty());
}

TEST(SceneSprites, FromAWorldShareTheirImagesAndTakeTheScenesSpace) {
    const auto image = std::make_shared<const Image>(blank_image({4, 4}));
    World world{
        .sprites = {{image, {.transform = {{1, 2, 3}}}},
                    {image, {.transform = {{1, 2, 0}}}, 0},
                    {nullptr, {.transform = {{1, 2, 0}}, .mode = SpriteMode::screen}}},
        .emitters = {{image, {.position = {0, 1, 0}, .extent = {1, 2, 3}, .speed = {1, 2}, .gravity = {0, -1, 0}}}}};
    Scene scene({.up = UpAxis::z, .units_per_metre = 100});
    scene.add_world(PreparedWorld(world));
    const std::vector<SpriteId> ids = scene.sprites();
    const Emitter& emitter = scene.emitter(scene.emitters().at(0));
    EXPECT_EQ(scene.sprite(ids[0]).transform.position, (Position{100, -300, 200}));
    EXPECT_EQ(scene.sprite(ids[1]),
              (Sprite{.art = emitter.art, .transform = {{100, 200, 0}}, .size = {100, 100}, .parent = ids[0]}));
    EXPECT_EQ(scene.sprite(ids[2]), world.sprites[2].sprite);
    EXPECT_EQ(std::tie(emitter.position, emitter.extent, emitter.direction, emitter.gravity, emitter.speed.high),
              std::tuple(Position{0, 0, 100}, Vec3{100, 300, 200}, Vec3{0, 0, 1}, Vec3{0, 0, -100}, 200));

    world.sprites[0].parent = 2;
    EXPECT_THAT([&] { scene.add_world(world); }, refusal_with("sprites[0]: its parent, 2, must come before it"));
    EXPECT_EQ(scene.sprites(), ids);
}

}  // namespace
}  // namespace highvane::test
