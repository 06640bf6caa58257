#include "assets/world/nesting.h"

#include "assets/io/transforms.h"
#include "assets/world/values.h"
#include "core/math.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace highvane::files {
namespace {

void join_names(const std::string& group, std::string& member) {
    if (!group.empty()) member = member.empty() ? group : group + "/" + member;
}

/// What a child does not inherit from a parent.
void hand_down(const Instance& group, Instance& member) {
    member.tint = from_glm(to_glm(group.tint) * to_glm(member.tint));
    if (group.mobility == Mobility::moving) member.mobility = Mobility::moving;
    const Instance unset;
    if (group.layers != unset.layers) member.layers = group.layers;
    if (group.tag != unset.tag) member.tag = group.tag;
    if (group.palette != unset.palette) member.palette = group.palette;
    if (group.casts_shadow != unset.casts_shadow) member.casts_shadow = group.casts_shadow;
    if (group.receives_shadow != unset.receives_shadow) member.receives_shadow = group.receives_shadow;
    const glm::vec2 shrink = to_glm(group.lightmap_scale);
    member.lightmap_scale = from_glm(shrink * to_glm(member.lightmap_scale));
    member.lightmap_offset = from_glm(shrink * to_glm(member.lightmap_offset) + to_glm(group.lightmap_offset));
    join_names(group.name, member.name);
}

/// Only such a transform turns a position, a rotation and a scale into another three.
bool keeps_shapes(const Transform& transform) {
    const auto [x, y, z] = transform.scale;
    return x == y && y == z && transform.basis == Transform{}.basis;
}

/// `placed` is a key or a transform, and `matrix` is that of `group`, which keeps shapes.
template <class Placed>
void move_along(const Transform& group, const glm::dmat4& matrix, Placed& placed) {
    const auto unit = [](Quaternion q) { return glm::normalize(glm::dquat(q.w, q.x, q.y, q.z)); };
    const glm::quat turn(unit(group.rotation) * unit(placed.rotation));
    placed.position = from_glm(glm::dvec3(matrix * glm::dvec4(to_glm(placed.position), 1)));
    placed.rotation = {turn.x, turn.y, turn.z, turn.w};
    placed.scale = from_glm(group.scale.x * to_glm(placed.scale));
}

/// Gives `member` what it would inherit as a child of `group`.
void fold_in(const Instance& group, const glm::dmat4& matrix, Instance& member) {
    member.opacity *= group.opacity;
    if (member.keys.empty()) {
        member.transform = from_glm(matrix * to_glm(member.transform));
        return;
    }
    move_along(group.transform, matrix, member.transform);
    for (TransformKey& key : member.keys) move_along(group.transform, matrix, key);
}

bool is_in_range(const Instance& instance) {
    return is_finite(to_glm(instance.transform)) && is_finite(to_glm(instance.tint)) &&
           is_finite(to_glm(instance.lightmap_scale)) && is_finite(to_glm(instance.lightmap_offset)) &&
           std::ranges::all_of(instance.keys, [](const TransformKey& key) {
               return is_finite(to_glm(key.position)) && is_finite(to_glm(key.scale));
           });
}

}  // namespace

bool needs_carrier(const Json& json, const Attachment& attachment, bool has_paths) {
    return attachment.parent || attachment.is_parent || json["visible"] || json["draw_layer"] ||
           !json["keys"].items().empty() || (has_paths && !keeps_shapes(read_transform(json)));
}

void place_members(const GroupPlacement& placement, std::span<const WorldInstance> members,
                   std::span<WorldInstance> out, Loader& loader) {
    const auto& [json, group, first, carrier] = placement;
    std::uint64_t bytes = group.name.size() * members.size();
    for (const WorldInstance& member : members) {
        bytes += member.instance.name.size() + std::span(member.instance.keys).size_bytes() +
                 std::span(member.instance.cells).size_bytes();
    }
    loader.spend(json, bytes);

    const glm::dmat4 matrix = to_glm(group.transform);
    std::ranges::copy(members, out.begin());
    for (WorldInstance& member : out) {
        hand_down(group, member.instance);
        if (member.parent) {
            *member.parent += first;
        } else if (carrier) {
            member.parent = carrier;
        } else {
            fold_in(group, matrix, member.instance);
        }
        if (!is_in_range(member.instance)) {
            json.fail("with those of its nested worlds, its transform, tint or place in the lightmap is too large");
        }
    }
}

void place_lights(const GroupPlacement& placement, std::span<const WorldLight> lights, std::span<WorldLight> out,
                  Loader& loader) {
    if (lights.empty()) return;
    const auto& [json, group, first, carrier] = placement;
    std::uint64_t bytes = group.name.size() * lights.size();
    for (const WorldLight& each : lights) bytes += each.light.name.size() + std::span(each.light.cells).size_bytes();
    loader.spend(json, bytes);

    const glm::dmat4 matrix = to_glm(group.transform);
    const float stretch = stretch_of(glm::mat3(matrix));
    std::ranges::copy(lights, out.begin());
    for (auto& [light, parent] : out) {
        join_names(group.name, light.name);
        if (light.range) *light.range *= stretch;  // No parent scales it.
        if (parent) {
            *parent += first;
        } else if (carrier) {
            parent = carrier;
        } else {
            light.position = from_glm(glm::dvec3(matrix * glm::dvec4(to_glm(light.position), 1)));
            light.direction = turned(matrix, light.direction).value_or(light.direction);
        }
        if (!is_finite(to_glm(light.position)) || !std::isfinite(light.range.value_or(0))) {
            json.fail("its transform is too large for the lights of its nested worlds");
        }
    }
}

}  // namespace highvane::files
