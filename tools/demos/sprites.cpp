#include "demos/sprites.h"

#include "demos/pieces.h"
#include "demos/pixel_art.h"

#include <glm/geometric.hpp>

namespace highvane::tools::demos {
namespace {

constexpr LayerMask camp_layer = 1, island_layer = 2;
constexpr float texels_a_metre = 16;
constexpr Flipbook four_cells{4, 1, 4};

/// It stands on its position, a metre to every 16 texels.
Sprite figure(Region region, Flipbook flipbook = {}) {
    const std::uint32_t width = region.width / flipbook.columns;
    return {.art = {.region = region, .flipbook = flipbook, .filter = Filter::nearest},
            .size = {static_cast<float>(width) / texels_a_metre, static_cast<float>(region.height) / texels_a_metre},
            .pivot = {0.5F, 1}};
}

/// Flames, smoke and sparks.
std::array<Emitter, 3> campfire(bool in_world) {
    const float glow = in_world ? 3 : 1;
    const Art puff{.flipbook = {2, 2, 0.01F}};
    Art flame = puff;
    flame.additive = true;
    return {{{.art = puff,
              .extent = {0.1F, 0.1F, 0.1F},
              .rate = 9,
              .lifetime = {4, 6},
              .speed = {1.2F, 1.7F},
              .spread = 12,
              .gravity = {0, 0.4F, 0},
              .drag = 0.5F,
              .flutter = 0.3F,
              .keys = {{0, 0.4F, {0.3F, 0.3F, 0.3F, 0}},
                       {0.2F, 1.1F, {0.4F, 0.4F, 0.4F, 0.4F}},
                       {1, 3.4F, {0.8F, 0.8F, 0.8F, 0}}},
              .angle = {0, 360},
              .spin = {-25, 25},
              .softness = in_world ? 0.5F : 0,
              .lit = in_world,
              .name = "smoke"},
             {.art = flame,
              .shape = EmitterShape::ball,
              .extent = {0.25F, 0, 0.25F},
              .rate = 70,
              .lifetime = {0.5F, 0.9F},
              .speed = {0.3F, 0.8F},
              .outward = -0.3F,
              .gravity = {0, 2.2F, 0},
              .flutter = 0.1F,
              .keys = {{0, 0.35F, {glow, glow * 0.55F, glow * 0.05F, 0}},
                       {0.2F, 0.6F, {glow, glow * 0.42F, glow * 0.02F, 0.25F}},
                       {1, 0.12F, {glow, glow * 0.15F, 0, 0}}},
              .angle = {0, 360},
              .spin = {-120, 120},
              .softness = in_world ? 0.15F : 0,
              .name = "flames"},
             {.art = {.additive = true},
              .extent = {0.2F, 0.1F, 0.2F},
              .rate = 14,
              .bursts = {{.count = 24, .interval = 1.7F}},
              .lifetime = {0.8F, 2.2F},
              .speed = {1.5F, 4},
              .spread = 24,
              .drag = 0.8F,
              .flutter = 0.4F,
              .keys = {{0, 0.05F, {9, 4, 0.8F, 1}}, {1, 0.03F, {4, 0.4F, 0, 0}}},
              .stretch = 0.04F,
              .name = "sparks"}}};
}

/// The same camp serves both ways of drawing. `put` gives a sprite or an emitter its place, from one on the ground.
void pitch_camp(World& world, bool in_world, const SharedImage& atlas, const auto& put) {
    const auto stand = [&](Sprite sprite, vec2 place) {
        put(sprite, sprite.transform.position, place);
        world.sprites.push_back({atlas, sprite});
    };
    stand(figure(logs_art), {0, 0});
    stand(figure(tent_art), {-2.75F, -1.5F});
    Sprite camper = figure(camper_art, four_cells);
    stand(camper, {-1.25F, 0.5F});
    camper.flip_x = true;
    camper.start = 0.3;
    stand(camper, {1.5F, -0.25F});
    const SharedImage smoke = puffs();
    for (Emitter& emitter : campfire(in_world)) {
        put(emitter, emitter.position, {0, 0.0625F});
        emitter.position.y += 0.3;
        emitter.z += 100;
        world.emitters.push_back({emitter.art.flipbook.rows > 1 ? smoke : nullptr, std::move(emitter)});
    }
}

void add_snowy_camp(World& world, const SharedImage& atlas) {
    const Swatches swatches = make_swatches();
    Sculptor sculptor(swatches);
    sculptor.paint(Finish::plain, 0xEEF3FA).sheet({40, 40}, [](vec2 share) {
        const vec2 place = (share - 0.5F) * 160.0F;
        return vec3(place.x, 0, -place.y);
    });
    world.models.push_back(std::move(sculptor).model());
    world.instances.emplace_back();
    world.lights.push_back({{.position = {0, 0.8, 0.2}, .color = {1, 0.45F, 0.14F}, .intensity = 9, .range = 14}});

    // Sprites are unlit, so a tint stands for the firelight.
    const auto put = [](auto& thing, Position& position, vec2 place) {
        position = {place.x, 0, place.y};
        if constexpr (requires { thing.tint; }) {
            const vec3 light =
                glm::mix(vec3(0.2F, 0.27F, 0.5F), vec3(1.2F, 0.8F, 0.5F), std::exp(-glm::length(place) / 4.5F));
            thing.tint = {light.r, light.g, light.b, 1};
            thing.mode = SpriteMode::upright;
        }
    };
    pitch_camp(world, true, atlas, put);
    Dice dice(3);
    for (int tree = 0; tree < 2500; ++tree) {
        const vec2 place{dice.between(-70, 70), dice.between(-70, 4)};
        const float scale = dice.between(1, 1.9F);
        if (glm::length(place * vec2(1, 0.9F)) < 6.5F) continue;
        Sprite fir = figure(fir_art);
        put(fir, fir.transform.position, place);
        fir.transform.scale = {scale, scale};
        world.sprites.push_back({atlas, fir});
    }
}

void add_island(World& world, const SharedImage& atlas) {
    constexpr int half_width = 64;
    // What stands lower in the picture covers what stands higher.
    const auto put = [](auto& thing, Position& position, vec2 place) {
        position = {place.x, -place.y, 0};
        thing.z = place.y;
        thing.mode = SpriteMode::flat;
        thing.layers = island_layer;
    };
    for (int y = -half_width; y < half_width; ++y) {
        for (int x = -half_width; x < half_width; ++x) {
            const vec2 place(x, y);
            const float from_camp = glm::length(place * vec2(1, 1.6F));
            const float land = noise(place / 128.0F, {16, 16}, 2) + 0.55F - from_camp / 26;
            const float chance = cell_value({x, y});
            Sprite tile = land < 0.42F ? figure(waves_art, four_cells)
                                       : figure(land < 0.52F || from_camp < 2 ? sand_art
                                                : chance < 0.1F               ? blossom_art
                                                                              : lawn_art);
            put(tile, tile.transform.position, place);
            tile.z = -1000;
            const float depth = glm::clamp(1 + (land - 0.42F) * 1.6F, 0.45F, 1.0F);
            tile.tint = {depth * depth, depth, std::sqrt(depth), 1};
            world.sprites.push_back({atlas, tile});
            if (land < 0.56F || from_camp < 7 || chance < 0.72F) continue;
            Sprite tree = figure(chance < 0.88F ? fir_art : oak_art);
            put(tree, tree.transform.position, place);
            world.sprites.push_back({atlas, tree});
        }
    }
    pitch_camp(world, false, atlas, put);
}

void add_hearts(World& world, const SharedImage& atlas) {
    const std::size_t panel = world.sprites.size();
    world.sprites.push_back({nullptr,
                             {.transform = {.position = {16, 16, 0}},
                              .size = {196, 48},
                              .pivot = {0, 0},
                              .z = 1000,
                              .tint = {0, 0, 0.01F, 1},
                              .mode = SpriteMode::screen,
                              .layers = all_layers}});
    for (int heart = 0; heart < 5; ++heart) {
        world.sprites.push_back({atlas,
                                 {.art = {.region = heart_art, .filter = Filter::nearest},
                                  .transform = {.position = {26.0 + heart * 36, 24, 0}},
                                  .size = {32, 32},
                                  .tint = {1, 1, 1, heart < 4 ? 1 : 0.1F},
                                  .layers = all_layers},
                                 panel});
    }
}

}  // namespace

World sprites() {
    World world;
    const SharedImage atlas = pixel_atlas();
    add_snowy_camp(world, atlas);
    add_island(world, atlas);
    add_hearts(world, atlas);
    constexpr Vec3 dusk{0.07F, 0.1F, 0.2F};
    world.lighting = {.ambient = {0.13F, 0.18F, 0.33F},
                      .background = dusk,
                      .fog = Fog{.color = dusk, .density = 0.05F},
                      .wind = {0.9F, 0, 0},
                      .snow = 0.4F};
    world.cameras = {
        {"camp", {.fov = 42, .layers = camp_layer}, {{0, {0.6, 1.7, 8}, {0, 1.7, 0}}, {4, {-2.4, 2, 7}, {0, 1.7, 0}}}},
        {"island",
         {.height = 22.5F, .layers = island_layer},
         {{0, {0, 0, 10}, {0, 0, 0}}, {4, {7.5, 0, 10}, {7.5, 0, 0}}}}};
    return world;
}

}  // namespace highvane::tools::demos
