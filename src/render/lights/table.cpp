#include "render/lights/table.h"

#include "scene/hierarchy.h"
#include "scene/lights.h"

namespace highvane::render {
namespace {

LightLook look_of(const Light& light, const glm::dmat4& to_world, float range_metres) {
    const float outer = std::cos(glm::radians(light.outer_angle));
    const float cone_scale = 1 / max(std::cos(glm::radians(light.inner_angle)) - outer, 1e-3F);
    const glm::dvec3 direction = glm::dmat3(to_world) * glm::dvec3(to_glm(light.direction));
    const auto flag = [](bool set, uint bit) { return set ? bit : 0; };
    return {.color = to_glm(light.color) * (light.intensity / (range_metres * range_metres)),
            .flags = flag(light.kind == LightKind::spot, light_is_spot) |
                     flag(light.kind == LightKind::ambient, light_is_ambient) |
                     flag(light.falloff != Falloff{}, light_has_falloff) |
                     flag(light.layers != all_layers, light_has_layers) | flag(light.shadow_only, light_only_shadows),
            .direction = length(direction) > 0 ? normalize(direction) : glm::dvec3(0, 0, -1),
            .cone_scale = cone_scale,
            .falloff = {light.falloff.constant / (range_metres * range_metres), light.falloff.linear / range_metres,
                        light.falloff.quadratic},
            .cone_offset = -outer * cone_scale};
}

}  // namespace

void LightTable::update(gpu::Frame& frame, const Shot& shot, const InstanceChanges& changes, Zones& zones) {
    const scene::State& scene = shot.scene;
    std::vector<std::uint32_t> slots = scene.lights.changes().read(cursor_);
    slots.insert(slots.end(), timed_.begin(), timed_.end());
    for (const auto* instances : {&changes.edited, &changes.moved}) {
        for (std::size_t i = 0; i < instances->size() && !scene.carried_lights.empty(); ++i) {
            scene::for_each_link(scene.carried_lights, (*instances)[i],
                                 [&](std::uint32_t light) { slots.push_back(light); });
        }
    }
    if (slots.empty()) return;
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());

    for (const std::uint32_t slot : slots) place(shot, slot, zones);
    for (const std::uint32_t slot : std::exchange(arrivals_, {}))
        entries_[slot].tree->insert({entries_[slot].key, 0, slot});
    rows_.upload(frame);
    groups_.upload(frame);
}

void LightTable::place(const Shot& shot, std::uint32_t slot, Zones& zones) {
    constexpr double sorting_step_metres = 4;
    constexpr float least_range_metres = 1e-6F;
    const scene::State& scene = shot.scene;
    const Entry old = std::exchange(grown_to(entries_, slot), {});
    const LightId id = scene.lights.id_at(slot);
    timed_.erase(slot);
    layered_.erase(slot);
    if (id) {
        const Light& light = scene.lights[id];
        const Instance carrier{.transform = {.position = light.position}, .parent = light.parent, .joint = light.joint};
        const auto [opacity, timed, layer] = scene::inherited(scene, carrier);
        const float range = scene::range_of(light, scene.space);
        const auto metres = static_cast<float>(range / scene.space.units_per_metre);
        if (timed || layer != DrawLayer::world) timed_.insert(slot);
        if (opacity > 0 && metres > least_range_metres) {
            const glm::dmat4 to_world =
                shot.eye.anchor(layer, scene.space) * scene::world_matrix(scene, carrier, shot.time);
            const glm::dvec3 position = to_world[3];
            const ivec3 cell = grid_.cell_of(position);
            LightLook look = look_of(light, to_world, metres);
            if (!light.cells.empty()) look.flags |= light_is_confined | zones.named(light.cells);
            rows_.set(slot, {cell, light.layers, grid_.offset(position, cell), range, look});
            flags_ |= look.flags;
            if ((look.flags & light_has_layers) != 0) layered_.insert(slot);
            groups_.set_box(slot, {position - double{range}, position + double{range}});
            entries_[slot] = {&groups_.tree({.batch = {.state = {.casts_shadow = light.shadows || light.shadow_only}}}),
                              group_key(group_spot(position, sorting_step_metres * scene.space.units_per_metre), slot)};
        }
    }
    const Entry& entry = entries_[slot];
    if (entry.tree != nullptr && entry == old) return entry.tree->touch(entry.key);
    if (old.tree != nullptr) old.tree->erase(old.key);
    if (entry.tree != nullptr) arrivals_.push_back(slot);
}

}  // namespace highvane::render
