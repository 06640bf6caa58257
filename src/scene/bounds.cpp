// The box around all that a scene shows.
#include <highvane/scene.h>

#include "scene/emission.h"
#include "scene/hierarchy.h"
#include "scene/rig.h"
#include "scene/sprite_shapes.h"

#include <map>

namespace highvane {

std::optional<Bounds> Scene::bounds(double time) const {
    std::vector<scene::MeshExtents> extents;
    state_->meshes.for_each(
        [&](MeshId id, const scene::SharedMesh& mesh) { grown_to(extents, id.index) = scene::MeshExtents(*mesh); });
    std::map<std::pair<ModelId, SkeletonId>, scene::Rig> rigs;
    scene::RigPose posed;
    WorldBox all;
    state_->instances.for_each([&](InstanceId, const Instance& instance) {
        const scene::Inherited inherited = scene::inherited(*state_, instance);
        if (!instance.model || inherited.opacity == 0 || inherited.layer != DrawLayer::world) return;
        const Model& shown = model(instance.model);
        const glm::dmat4 to_world = scene::world_matrix(*state_, instance, time) * to_glm(shown.root);
        const auto add = [&](const Box& box, const glm::dmat4& to_model) {
            if (!box.empty()) all.add(transformed(box, to_world * to_model));
        };
        for (const Part& part : shown.parts) {
            if (!part.rigging) add(extents[part.mesh.index].box, to_glm(part.transform));
        }
        if (!shown.skeleton) return;
        const Pose pose = scene::pose_or_rest(*state_, instance);
        const auto extents_of = [&](std::size_t part) { return extents[shown.parts[part].mesh.index]; };
        const scene::Rig& rig =
            rigs.try_emplace({instance.model, pose.skeleton}, *state_, shown, pose.skeleton, extents_of).first->second;
        rig.pose(*state_, pose, time, posed);
        for (const scene::PosedShape& shape : posed.shapes) add(shape.box, shape.matrix);
    });
    state_->terrains.for_each([&](TerrainId, const scene::Land& land) { all.add(scene::to_world(land.box, space())); });
    state_->sprites.pool.for_each([&](SpriteId id, const scene::StoredSprite& stored) {
        const scene::SpriteHeritage heritage = scene::heritage_of(state_->sprites, stored.sprite);
        if (heritage.alpha > 0 && heritage.mode != SpriteMode::screen && stored.sprite.size != Vec2{})
            all.add(scene::box_of(scene::shape_of(state_->sprites, id.index), space()));
    });
    state_->emitters.for_each([&](EmitterId, const scene::StoredEmitter& stored) {
        if (stored.emitter.mode == SpriteMode::screen) return;
        all.add(transformed(scene::flight_of(stored.emitter, lighting().wind, space()).reach,
                            to_glm(Transform{stored.emitter.position})));
    });
    if (all.empty()) return std::nullopt;
    return Bounds{from_glm(all.min), from_glm(all.max)};
}

}  // namespace highvane
