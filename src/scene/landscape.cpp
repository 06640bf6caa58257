// Adding, editing and removing terrain, scatter and water.
#include <highvane/scene.h>

#include "scene/checks.h"
#include "scene/landscape_checks.h"
#include "scene/limits.h"
#include "scene/state.h"

namespace highvane {
namespace scene {

double State::terrain_area() const {
    double area = 0;
    terrains.for_each([&](TerrainId, const Land& land) { area += area_of(land.terrain); });
    return area;
}

void State::check_room_for(double area) const {
    scatters.for_each([&](ScatterId, const Scatter& scatter) { check_crowding(scatter, area, space); });
}

void State::count_uses(const Scatter& scatter, int change) {
    models.count_users(scatter.model, change);
}

void State::share_images(std::span<TerrainLayer> layers) {
    for (TerrainLayer& layer : layers) {
        for (SharedImage* image : {&layer.color, &layer.normal, &layer.roughness_map, &layer.where.mask}) {
            if (*image) *image = image_sharing.share(*image);
        }
    }
}

Land State::land_of(Terrain terrain) {
    share_images(terrain.layers);
    return {std::move(terrain), space};
}

}  // namespace scene

namespace {

void check_scatter_in_scene(const Scatter& scatter, const scene::State& state) {
    scene::check(scatter, static_cast<bool>(state.models[scatter.model].model.skeleton), state.space);
    scene::check_crowding(scatter, state.terrain_area(), state.space);
}

}  // namespace

TerrainId Scene::add_terrain(Terrain terrain) {
    scene::check(terrain, space());
    state_->check_room_for(state_->terrain_area() + scene::area_of(terrain));
    return state_->terrains.add(state_->land_of(std::move(terrain)));
}

void Scene::set_terrain(TerrainId id, Terrain terrain) {
    scene::check(terrain, space());
    state_->check_room_for(state_->terrain_area() - scene::area_of(this->terrain(id)) + scene::area_of(terrain));
    state_->terrains.edit(id) = state_->land_of(std::move(terrain));
}

void Scene::edit_terrain(TerrainId id, const TerrainEdit& edit) {
    scene::check(edit, terrain(id));
    if (edit.samples.width > 0 && edit.samples.height > 0) state_->terrains.unlogged(id).edit(edit);
}

void Scene::set_terrain_layers(TerrainId id, std::vector<TerrainLayer> layers) {
    const std::string& name = terrain(id).name;
    scene::within([&] { return scene::named("terrain", name); }, [&] { scene::check(layers); });
    state_->share_images(layers);
    scene::Land& land = state_->terrains.unlogged(id);
    land.terrain.layers = std::move(layers);
    ++land.repaints;
}

const Terrain& Scene::terrain(TerrainId id) const {
    return state_->terrains[id].terrain;
}

std::vector<TerrainId> Scene::terrains() const {
    return state_->terrains.ids();
}

std::optional<Ground> Scene::ground_at(const Position& point) const {
    const glm::dvec3 place = scene::to_ground(to_glm(point), space());
    const glm::dmat3 axes = scene::ground_axes(space());
    std::optional<Ground> highest;
    double top = std::numeric_limits<double>::lowest();
    state_->terrains.for_each([&](TerrainId id, const scene::Land& land) {
        const std::optional<scene::Surface> surface = land.surface_at({place.x, place.z});
        if (!surface || surface->height <= top) return;
        top = surface->height;
        highest = {id, from_glm(axes * glm::dvec3(place.x, top, place.z)),
                   from_glm(glm::vec3(axes * normalize(glm::dvec3(-surface->gradient.x, 1, -surface->gradient.y))))};
    });
    return highest;
}

void Scene::remove(TerrainId id) {
    state_->terrains.remove(id);
}

ScatterId Scene::add_scatter(Scatter scatter) {
    check_scatter_in_scene(scatter, *state_);
    return state_->add(state_->scatters, std::move(scatter));
}

void Scene::set_scatter(ScatterId id, Scatter scatter) {
    check_scatter_in_scene(scatter, *state_);
    state_->replace(state_->scatters.edit(id), std::move(scatter));
}

const Scatter& Scene::scatter(ScatterId id) const {
    return state_->scatters[id];
}

std::vector<ScatterId> Scene::scatters() const {
    return state_->scatters.ids();
}

void Scene::remove(ScatterId id) {
    state_->count_uses(state_->scatters.remove(id), -1);
}

WaterId Scene::add_water(Water water) {
    scene::check(water, space());
    return state_->waters.add(std::move(water));
}

void Scene::set_water(WaterId id, Water water) {
    scene::check(water, space());
    state_->waters.edit(id) = std::move(water);
}

const Water& Scene::water(WaterId id) const {
    return state_->waters[id];
}

std::vector<WaterId> Scene::waters() const {
    return state_->waters.ids();
}

void Scene::remove(WaterId id) {
    state_->waters.remove(id);
}

}  // namespace highvane
