#include "scene/conversion.h"

#include "core/math.h"

#include <algorithm>

namespace highvane::scene {
namespace {

void convert_fog(std::optional<Fog>& fog, float units) {
    if (!fog) return;
    fog->start *= units;
    fog->end *= units;
    fog->base *= units;
    if (fog->density) *fog->density /= units;
    if (fog->thinning_height) *fog->thinning_height *= units;
}

void convert_landscape(World& world, const glm::dmat3& conversion, float units) {
    const auto convert_rectangle = [&](auto& level) {
        level.corner = from_glm(conversion * to_glm(level.corner));
        level.size = from_glm(to_glm(level.size) * units);
    };
    const auto convert_rule = [&](GroundRule& rule) {
        if (rule.height) rule.height = {rule.height->low * units, rule.height->high * units};
    };
    for (Terrain& terrain : world.terrains) {
        convert_rectangle(terrain);
        for (float& height : terrain.heights) height *= units;
        for (TerrainLayer& layer : terrain.layers) {
            layer.tile *= units;
            layer.height_blend *= units;
            convert_rule(layer.where);
        }
    }
    for (auto& [model, scatter] : world.scatters) {
        convert_rule(scatter.where);
        if (scatter.distance) *scatter.distance *= units;
    }
    for (Water& water : world.waters) {
        convert_rectangle(water);
        water.clarity *= units;
        water.wave_length *= units;
    }
}

}  // namespace

void convert(World& world, const Space& space) {
    const glm::dmat4 conversion = to_glm(Space{}.to(space));
    const glm::mat3 turn(to_glm(Space{}.to({.up = space.up})));
    // Member by member, since keys replace only some of a transform.
    const auto convert_members = [&](auto& place) {
        place.position = from_glm(glm::dmat3(conversion) * to_glm(place.position));
        const glm::vec3 axis = turn * glm::vec3(place.rotation.x, place.rotation.y, place.rotation.z);
        place.rotation = {axis.x, axis.y, axis.z, place.rotation.w};
        if (space.up == UpAxis::z) std::swap(place.scale.y, place.scale.z);
    };
    for (ModelData& model : world.models) model.space = model.space.value_or(Space{});
    if (space == Space{}) return;
    for (WorldInstance& each : world.instances) {
        Transform& transform = each.instance.transform;
        convert_members(transform);
        const glm::mat3 basis = turn * glm::mat3(to_glm(Transform{.basis = transform.basis})) * transpose(turn);
        transform.basis = {from_glm(basis[0]), from_glm(basis[1]), from_glm(basis[2])};
        std::ranges::for_each(each.instance.keys, convert_members);
    }
    const auto units = static_cast<float>(space.units_per_metre);
    for (WorldLight& each : world.lights) {
        each.light.position = from_glm(glm::dmat3(conversion) * to_glm(each.light.position));
        each.light.direction = from_glm(turn * to_glm(each.light.direction));
        if (each.light.range) *each.light.range *= units;
    }
    if (auto& sun = world.lighting.sun) {
        sun->direction = from_glm(glm::mat3(conversion) * to_glm(sun->direction));
        if (sun->shadow_distance) *sun->shadow_distance *= units;
    }
    convert_fog(world.lighting.fog, units);
    for (Cell& cell : world.cells) {
        cell.transform = from_glm(conversion * to_glm(cell.transform));
        convert_fog(cell.fog, units);
    }
    for (Portal& portal : world.portals) {
        for (Position& corner : portal.corners) corner = from_glm(glm::dmat3(conversion) * to_glm(corner));
    }
    world.lighting.wind = from_glm(glm::mat3(conversion) * to_glm(world.lighting.wind));
    convert_landscape(world, glm::dmat3(conversion), units);
}

}  // namespace highvane::scene
