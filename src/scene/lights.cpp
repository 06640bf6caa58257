// Adding, editing and removing local lights.
#include "scene/lights.h"

#include "scene/checks.h"
#include "scene/hierarchy.h"
#include "scene/limits.h"
#include "scene/rollback.h"

#include <algorithm>

namespace highvane {
namespace scene {

float range_of(const Light& light, const Space& space) {
    constexpr double faintest_lux = 0.005;
    if (light.range) return *light.range;
    const auto [constant, linear, quadratic] = light.falloff;
    const double excess =
        std::abs(light.intensity) * std::max({light.color.x, light.color.y, light.color.z}) / faintest_lux - constant;
    if (excess <= 0) return 0;
    return static_cast<float>(2 * excess / (linear + std::sqrt(double{linear} * linear + 4 * quadratic * excess)) *
                              space.units_per_metre);
}

void check(const Light& light, const Space& space) {
    within([&] { return named("light", light.name); },
           [&] {
               if (light.kind > LightKind::ambient) fail("its kind is not a LightKind");
               check(Transform{.position = light.position}, space);
               check_each("direction", light.direction, -largest);
               if (light.direction == Vec3{}) fail("direction is zero");
               check_each("color", light.color);
               check_range("intensity", light.intensity, -largest);
               check_each("falloff", Vec3{light.falloff.constant, light.falloff.linear, light.falloff.quadratic});
               if (light.falloff == Falloff{0, 0, 0}) fail("falloff is all zeros");
               if (!light.range && light.falloff.linear + light.falloff.quadratic == 0)
                   fail("it does not fall off, so it needs a range");
               check_range("range", range_of(light, space));
               check_range("outer_angle", light.outer_angle, 0, 90);
               check_range("inner_angle", light.inner_angle, 0, light.outer_angle);
           });
}

LightId State::add_light(Light light) {
    const InstanceId parent = light.parent;
    const LightId id = lights.add(std::move(light));
    count_uses(lights[id].cells, 1);
    relink(carried_lights, id.index, {}, parent);
    return id;
}

void State::remove(LightId id) {
    const Light gone = lights.remove(id);
    count_uses(gone.cells, -1);
    relink(carried_lights, id.index, gone.parent, {});
}

}  // namespace scene

namespace {

void check_light_in_scene(const Light& light, const scene::State& state) {
    scene::check(light, state.space);
    scene::within([&] { return scene::named("light", light.name); },
                  [&] {
                      scene::check_cells(light.cells, state);
                      const SkeletonId skeleton =
                          light.parent ? scene::skeleton_of(state, state.instances[light.parent]) : SkeletonId{};
                      scene::check_joint_of_parent(light.joint, skeleton ? state.skeletons[skeleton].joints.size() : 0);
                  });
}

}  // namespace

LightId Scene::add_light(Light light) {
    check_light_in_scene(light, *state_);
    return scene::all_or_nothing(*this, *state_, [&] { return state_->add_light(std::move(light)); });
}

void Scene::set_light(LightId id, Light light) {
    check_light_in_scene(light, *state_);
    scene::relink(state_->carried_lights, id.index, state_->lights[id].parent, light.parent);
    Light& stored = state_->lights.edit(id);
    state_->count_uses(light.cells, 1);
    state_->count_uses(stored.cells, -1);
    stored = std::move(light);
}

const Light& Scene::light(LightId id) const {
    return state_->lights[id];
}

std::vector<LightId> Scene::lights() const {
    return state_->lights.ids();
}

void Scene::remove(LightId id) {
    state_->remove(id);
}

}  // namespace highvane
