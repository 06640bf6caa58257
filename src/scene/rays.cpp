// Casting a ray through a scene.
#include <highvane/scene.h>

#include "scene/checks.h"
#include "scene/draw_state.h"
#include "scene/hierarchy.h"
#include "scene/limits.h"
#include "scene/ray_index.h"

namespace highvane {
namespace scene {
namespace {

/// `palette` is empty if the part is not skinned.
std::vector<Vec3> posed_positions(const Mesh& mesh, std::span<const glm::mat4> palette,
                                  std::span<const float> weights) {
    const std::size_t stride = palette.empty() ? 0 : mesh.influences.size() / mesh.positions.size();
    std::vector<Vec3> positions;
    positions.reserve(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        glm::vec4 point(to_glm(mesh.positions[vertex]), 1);
        for (std::size_t target = 0; target < weights.size(); ++target) {
            const std::vector<Vec3>& moves = mesh.morph_targets[target].positions;
            if (!moves.empty()) point += glm::vec4(to_glm(moves[vertex]) * weights[target], 0);
        }
        if (stride > 0) {
            const auto influences = std::span(mesh.influences).subspan(vertex * stride, stride);
            glm::vec4 sum(0);
            for (const auto& [joint, weight] : influences) {
                if (weight > 0) sum += palette[joint] * point * weight;
            }
            point = sum.w > 0 ? sum / sum.w : palette[influences.front().joint] * point;
        }
        positions.push_back(from_glm(glm::vec3(point)));
    }
    return positions;
}

class RayCast {
public:
    RayCast(const State& state, RayIndex& index, const RayQuery& query)
        : state_(&state),
          index_(&index),
          query_(&query),
          segment_{to_glm(query.ray.origin), normalize(glm::dvec3(to_glm(query.ray.direction))), query.reach} {}

    /// Nearer children first, so that a hit spares the farther ones.
    void visit(const GroupNode& node) {
        if (!segment_.entry(node.box)) return;
        for (const GroupMember& member : node.members) {
            if (segment_.entry(index_->box(member.item))) visit(state_->instances.id_at(member.item));
        }
        if (node.is_leaf()) return;
        const bool in_order =
            dot(node.children[1]->box.center() - node.children[0]->box.center(), segment_.direction) > 0;
        visit(*node.children.at(in_order ? 0 : 1));
        visit(*node.children.at(in_order ? 1 : 0));
    }

    void visit(TerrainId id, const Land& land) {
        if ((land.terrain.layer_mask & query_->layers) == 0) return;
        const glm::dmat3 axes = ground_axes(state_->space);
        const std::optional<TriangleHit> hit =
            land.cast({segment_.origin * axes, segment_.direction * axes, segment_.end});
        if (hit) take(hit->t, axes * hit->normal, {.tag = land.terrain.tag, .terrain = id});
    }

    [[nodiscard]] const std::optional<RayHit>& nearest() const { return nearest_; }

private:
    void visit(InstanceId id) {
        const Instance& instance = state_->instances[id];
        if ((instance.layers & query_->layers) == 0) return;
        const Model& model = state_->models[instance.model].model;
        const glm::dmat4 to_world = world_matrix(*state_, instance, query_->time) * to_glm(model.root);
        for (std::size_t part = 0; part < model.parts.size(); ++part) {
            if (!model.parts[part].rigging)
                visit(id, part, to_world * to_glm(model.parts[part].transform), nullptr, {});
        }
        if (!model.skeleton) return;

        const Pose pose = pose_or_rest(*state_, instance);
        const Rig& rig = index_->rig(*state_, instance.model, pose.skeleton);
        rig.pose(*state_, pose, query_->time, posed_);
        for (std::size_t each = 0; each < rig.parts().size(); ++each) {
            const Rig::RiggedPart& part = rig.parts()[each];
            const PosedShape& shape = posed_.shapes[each];
            const bool bends = deforms(model.parts[part.index].rigging, *state_->meshes[model.parts[part.index].mesh]);
            visit(id, part.index, to_world * glm::dmat4(shape.matrix), bends ? &shape : nullptr,
                  part.first_matrix ? std::span(posed_.palette).subspan(*part.first_matrix) : std::span<glm::mat4>{});
        }
    }

    /// `bent` is null unless the part is skinned or morphed.
    void visit(InstanceId id, std::size_t part, const glm::dmat4& to_world, const PosedShape* bent,
               std::span<const glm::mat4> palette) {
        const Instance& instance = state_->instances[id];
        const Model& model = state_->models[instance.model].model;
        const Mesh& mesh = *state_->meshes[model.parts[part].mesh];
        const glm::dmat3 to_mesh = inverse(unflattened(glm::dmat3(to_world)));
        if (mesh.topology != Topology::triangles || !is_finite(glm::dmat4(to_mesh))) return;
        Segment local{to_mesh * (segment_.origin - glm::dvec3(to_world[3])), to_mesh * segment_.direction,
                      segment_.end};
        const bool both_sides = state_->materials[material_of(instance, model, part)].double_sided;

        std::optional<TriangleHit> hit;
        if (bent == nullptr) {
            hit = index_->triangles(*state_, model.parts[part].mesh)
                      .cast({mesh.positions, mesh.indices}, both_sides, local);
        } else if (local.entry({bent->box.min, bent->box.max})) {
            const std::vector<Vec3> positions = posed_positions(mesh, palette, bent->weights);
            const Triangles triangles{positions, mesh.indices};
            for (std::uint32_t each = 0; each < triangles.count(); ++each) triangles.test(each, both_sides, local, hit);
        }
        if (hit)
            take(hit->t, hit->normal * to_mesh,
                 {.instance = id, .tag = instance.tag, .part = part, .triangle = hit->triangle});
    }

    void take(double distance, const glm::dvec3& normal, RayHit hit) {
        hit.position = from_glm(segment_.origin + segment_.direction * distance);
        hit.distance = segment_.end = distance;
        hit.normal = from_glm(glm::vec3(normalize(normal)));
        nearest_ = hit;
    }

    /// A mesh that is scaled to nothing along one axis is still drawn, so it is given a trace of thickness.
    static glm::dmat3 unflattened(glm::dmat3 axes) {
        for (int axis = 0; axis < 3; ++axis) {
            if (axes[axis] == glm::dvec3(0)) axes[axis] = cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]) * 1e-7;
        }
        return axes;
    }

    const State* state_;
    RayIndex* index_;
    const RayQuery* query_;
    Segment segment_;
    RigPose posed_;
    std::optional<RayHit> nearest_;
};

}  // namespace
}  // namespace scene

std::optional<RayHit> Scene::cast_ray(const RayQuery& query) const {
    scene::within([] { return std::string("ray"); },
                  [&] {
                      scene::check(Transform{.position = query.ray.origin}, space());
                      scene::check_each("direction", query.ray.direction, -scene::largest);
                      if (query.ray.direction == Vec3{}) fail("direction is zero");
                      scene::check_range("reach", query.reach, 0, std::numeric_limits<double>::infinity());
                      scene::check_range("time", query.time, -scene::largest);
                  });
    // An update that fails half way takes the index with it.
    auto index = state_->ray_index ? std::move(state_->ray_index) : std::make_shared<scene::RayIndex>();
    index->update(*state_, query.time);
    state_->ray_index = std::move(index);
    scene::RayCast cast(*state_, *state_->ray_index, query);
    state_->terrains.for_each([&](TerrainId id, const scene::Land& land) { cast.visit(id, land); });
    cast.visit(state_->ray_index->root());
    return cast.nearest();
}

}  // namespace highvane
