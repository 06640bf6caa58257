#include "assets/world/nesting.h"

#include "assets/world/values.h"
#include "core/math.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace highvane::files {
namespace {

/// What a child does not inherit from a parent.
void hand_down(const Instance& group, Instance& member) {
    member.tint = from_glm(to_glm(group.tint) * to_glm(member.tint));
    if (group.mobility == Mobility::moving) member.mobility = Mobility::moving;
    const Instance unset;
    if (group.layers != unset.layers) member.layers = group.layers;
    if (group.tag != unset.tag) member.tag = group.tag;
    if (group.palette != unset.palette) member.palette = group.palette;
    if (!group.name.empty()) member.name = member.name.empty() ? group.name : group.name + "/" + member.name;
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
           std::ranges::all_of(instance.keys, [](const TransformKey& key) {
               return is_finite(to_glm(key.position)) && is_finite(to_glm(key.scale));
           });
}

}  // namespace

bool needs_carrier(const Json& json, const Attachment& attachment, bool has_paths) {
    return attachment.parent || attachment.is_parent || json["visible"] || !json["keys"].items().empty() ||
           (has_paths && !keeps_shapes(read_transform(json)));
}

void place_members(const GroupPlacement& placement, std::span<const WorldInstance> members,
                   std::span<WorldInstance> out, Loader& loader) {
    const auto& [json, group, first, carrier] = placement;
    std::uint64_t bytes = group.name.size() * members.size();
    for (const WorldInstance& member : members) {
        bytes += member.instance.name.size() + std::span(member.instance.keys).size_bytes();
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
            json.fail("with those of its nested worlds, its transform or tint is too large");
        }
    }
}

}  // namespace highvane::files
