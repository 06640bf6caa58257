#include "assets/world/lights.h"

#include "assets/world/overrides.h"
#include "assets/world/values.h"

namespace highvane::files {
namespace {

void read_falloff(const Json& json, Light& light) {
    const Json falloff = json["falloff"];
    if (!falloff) return;
    Vec3 terms;
    falloff.read(terms);
    if (terms.x < 0 || terms.y < 0 || terms.z < 0) falloff.fail("its terms cannot be negative");
    if (terms == Vec3{}) falloff.fail("one of its terms must be above 0");
    if (terms.y == 0 && terms.z == 0 && !light.range) json.fail(R"(it does not fall off, so it needs a "range")");
    light.falloff = {terms.x, terms.y, terms.z};
}

}  // namespace

Light read_light(const Json& json) {
    json.allow_keys({"type", "position", "direction", "color", "intensity", "range", "falloff", "inner_angle",
                     "outer_angle", "shadows", "shadow_only", "layers", "name", "parent", "joint", "cells"});
    Light light;
    json["type"].read(light.kind,
                      {{"point", LightKind::point}, {"spot", LightKind::spot}, {"ambient", LightKind::ambient}});
    json["position"].read(light.position);
    read_direction(json["direction"], light.direction);
    read_color(json["color"], light.color);
    json["intensity"].read(light.intensity);
    read_length(json["range"], light.range);
    read_falloff(json, light);
    json["outer_angle"].read(light.outer_angle, 0, 90);
    json["inner_angle"].read(light.inner_angle, 0, 90);
    if (light.inner_angle > light.outer_angle) {
        json.fail("its inner angle, {}, is wider than its outer one, {}", light.inner_angle, light.outer_angle);
    }
    json["shadows"].read(light.shadows);
    json["shadow_only"].read(light.shadow_only);
    read_layers(json["layers"], light.layers);
    json["name"].read(light.name);
    return light;
}

void check_light_count(std::uint64_t count) {
    if (count > max_world_lights) fail("it has {} lights, which is past the limit of {}", count, max_world_lights);
}

void add_model_lights(World& world, Budget& budget) {
    std::uint64_t count = world.lights.size();
    std::vector<std::uint64_t> copies(world.models.size());
    for (const WorldInstance& placed : world.instances) {
        count += world.models[placed.model].lights.size();
        ++copies[placed.model];
    }
    check_light_count(count);
    for (std::size_t model = 0; model < copies.size(); ++model) {
        for (const Light& light : world.models[model].lights) budget.spend(copies[model] * light_bytes(light));
    }
    world.lights.reserve(count);
    for (std::size_t index = 0; index < world.instances.size(); ++index) {
        for (const Light& light : world.models[world.instances[index].model].lights) {
            world.lights.push_back({light, index});
        }
    }
}

}  // namespace highvane::files
