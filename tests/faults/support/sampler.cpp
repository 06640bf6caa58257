#include "faults/support/sampler.h"

#include "embedding/support/bending_ball.h"
#include "render/support/land.h"
#include "render/support/plants.h"

namespace highvane::test {

World sampler_world(const Position& middle, std::uint32_t variant) {
    const auto at = [&](double x, double y, double z) { return Position{middle.x + x, middle.y + y, middle.z + z}; };
    const SharedImage checks = shared(painted({8, 8}, [&](std::uint32_t x, std::uint32_t y) {
        return Rgba(200, 40 * variant % 256, 30 * y, (x / 2 + y / 2) % 3 == 0 ? 0 : 255);
    }));
    const SharedImage bumps = shared(solid({140, 128, 250, 255}));
    const auto model = [](const Mesh& mesh, const MaterialData& material) {
        return ModelData{.meshes = {mesh}, .materials = {material}, .parts = {{}}};
    };
    enum : std::size_t { dancer, crate, bush, pane };
    World world{
        .models = {bending_ball(), model(cube(), {{}, {{MapSlot::base_color, checks}, {MapSlot::normal, bumps}}}),
                   model(crown(12 + variant, 0.8F),
                         {{.double_sided = true, .alpha_cutoff = 0.5F}, {{MapSlot::base_color, checks}}}),
                   model(quad(), {{.base_color = {0.2F, 0.4F, 1, 0.5F}, .blend = Blend::alpha}})},
        .lighting = sunny};
    world.lighting.environment = {.image = checks, .intensity = 0.2F};
    world.lighting.rain = 0.05F;

    world.instances = {{dancer, {.transform = {at(-2, 2, 0)}, .mobility = Mobility::moving}, {}, WorldAnimation{}},
                       {pane, {.transform = {{0, 0, 2}}, .mobility = Mobility::moving}, 0}};
    for (int i = 0; i < 8; ++i)
        world.instances.push_back({crate, {.transform = {at(i * 0.7, 1, 2), {}, {0.3F, 0.3F, 0.3F}}}});
    world.lights = {{{.position = at(2, 3, 4), .color = {1, 0.5F, 0}, .intensity = 9, .range = 8}},
                    {{.kind = LightKind::spot,
                      .position = {1, 4, 0},
                      .direction = {0, -1, 0},
                      .intensity = 30,
                      .range = 9,
                      .shadows = true},
                     0}};

    Terrain& ground =
        world.terrains.emplace_back(terrain_of({middle.x - 8, middle.z - 8}, 16, 9, [&](glm::dvec2 place) {
            return middle.y + std::sin(place.x / 2) * std::cos(place.y / 3);
        }));
    ground.layers = {{.color = checks}};
    world.scatters = {{bush, {.density = 0.08F, .scale = {0.5F, 1}, .seed = variant}}};
    world.waters = {{.corner = at(-8, -0.2, 0), .size = {8, 8}}};
    world.cells = {{.box = {at(4, 0, 1), at(7, 3, 3)}}};
    world.portals = {
        {.between = {World::cell(0), outside}, .corners = {at(4, 0, 3), at(7, 0, 3), at(7, 3, 3), at(4, 3, 3)}}};
    world.sprites = {{checks, {.transform = {{6, 6, 0}}, .size = {6, 6}, .mode = SpriteMode::screen}},
                     {{}, {.transform = {{6, 0, 0}}, .size = {3, 3}}, 0},
                     {checks, {.transform = {at(3, 4, 0)}, .size = {2, 2}, .mode = SpriteMode::billboard}}};
    world.emitters = {
        {checks, {.position = at(0, 2, 3), .rate = 10, .speed = {1, 2}, .spread = 40, .keys = {{0, 0.5F}}}}};
    return world;
}

}  // namespace highvane::test
