// Bringing a region into a scene a little at a time, and taking it out again.
#include <highvane/scene.h>

#include "assets/packing/vertices.h"
#include "scene/hierarchy.h"
#include "scene/rollback.h"
#include "scene/worlds.h"

#include <limits>

namespace highvane {
namespace {

/// An asset that the scene has already needs no upload, but finding that out costs this share of one.
constexpr std::uint64_t twins_an_upload = 4;
/// Roughly what a part of a model costs renderers, as bytes of upload.
constexpr std::uint64_t bytes_a_part = 4096;

/// These three each take one step. @returns whether renderers will have to upload it.
bool bring_mesh(scene::Arrival& arrival, scene::State& state) {
    const auto& [key, prepared] = *arrival.next_mesh;
    const auto& [model, index, tangents] = key;
    scene::SharedMesh& shared = arrival.models[model].meshes[index];
    bool novel = true;
    if (!shared) {
        const auto own = std::make_shared<const Mesh>(std::move(arrival.world.models[model].meshes[index]));
        shared = state.mesh_sharing.share(own);
        novel = shared == own;
    }
    arrival.models[model].novel = arrival.models[model].novel || novel;
    state.ready.meshes[{shared, tangents}] = prepared;
    arrival.early.push_back(state.early.add(scene::EarlyMesh{shared, tangents}));
    ++arrival.next_mesh;
    return novel;
}

bool bring_image(scene::Arrival& arrival, scene::State& state) {
    const auto [image, use, rationed] = arrival.images.front();
    const SharedImage& shared = arrival.twins[image] = state.image_sharing.share(image);
    state.ready.texels[{shared, use}] = arrival.preparation->texels.at({image, use});
    arrival.early.push_back(state.early.add(scene::EarlyImage{shared, use, rationed}));
    arrival.images.pop_front();
    return shared == image;
}

bool bring_model(scene::Arrival& arrival, scene::Members& members, scene::State& state) {
    ModelData& data = arrival.world.models[members.models.size()];
    const auto& [meshes, copies, novel] = arrival.models[members.models.size()];
    for (MaterialData& material : data.materials) {
        for (auto& [slot, image] : material.images) image = image ? arrival.twins.at(image) : image;
    }
    const ModelId id = members.models.emplace_back(scene::add_checked(std::move(data), state, meshes));
    arrival.early.push_back(state.early.add(scene::EarlyCopies{id, copies}));
    return true;
}

struct ArrivalStep {
    std::uint64_t bytes;
    std::function<bool()> take;
};

/// An impostor takes up all of `budget`.
std::optional<ArrivalStep> next_step(scene::StoredRegion& region, scene::State& state, std::uint64_t budget) {
    scene::Arrival& arrival = *region.arrival;
    if (arrival.next_mesh != arrival.preparation->meshes.end()) {
        const Mesh& mesh = arrival.next_mesh->second->mesh;
        return {{assets::stored_bytes_with_proxies(mesh), [&] { return bring_mesh(arrival, state); }}};
    }
    if (!arrival.images.empty())
        return {{assets::prepared_bytes(*arrival.images.front().image), [&] { return bring_image(arrival, state); }}};
    const std::size_t next = region.members.models.size();
    if (next == arrival.models.size()) return std::nullopt;
    const bool baked = arrival.models[next].novel && arrival.models[next].copies >= scene::fewest_baked_copies;
    return {{baked ? budget : bytes_a_part * arrival.world.models[next].parts.size(),
             [&] { return bring_model(arrival, region.members, state); }}};
}

void end_arrival(scene::StoredRegion& region, scene::State& state) {
    if (!region.arrival) return;
    for (const scene::EarlyId id : region.arrival->early) {
        if (state.early.contains(id)) state.remove(id);
    }
    region.arrival.reset();
}

template <class T, class Id>
std::vector<Id> those_left(const scene::Pool<T, Id>& pool, std::vector<Id> ids) {
    std::erase_if(ids, [&](Id id) { return !pool.contains(id); });
    return ids;
}

bool bring_more(scene::StoredRegion& region, scene::State& state, std::uint64_t bytes, bool may_appear) {
    scene::Arrival& arrival = *region.arrival;
    std::uint64_t left = bytes;
    bool begun = false;
    while (const std::optional<ArrivalStep> step = next_step(region, state, bytes)) {
        if (std::exchange(begun, true) && step->bytes > left) return false;
        left -= std::min(left, step->take() ? step->bytes : step->bytes / twins_an_upload);
    }
    // Placing the instances gets a frame to itself.
    if (begun) return false;
    if (!may_appear) return true;

    // The scene may have changed since the region began.
    scene::check_landscape_fits(arrival.world, state);
    scene::add_contents(std::move(arrival.world), region.members, state);
    end_arrival(region, state);
    return true;
}

/// All of a region but its instances and sprites. It allocates nothing.
void remove_the_rest(Scene& from, scene::State& state, RegionId id) {
    const scene::Members& members = state.regions[id].members;
    // Each kind comes before those that it uses.
    scene::remove_unused(from, state.lights, members.lights);
    scene::remove_unused(from, state.emitters, members.emitters);
    scene::remove_unused(from, state.scatters, members.scatters);
    scene::remove_unused(from, state.terrains, members.terrains);
    scene::remove_unused(from, state.waters, members.waters);
    scene::remove_unused(from, state.portals, members.portals);
    scene::remove_unused(from, state.cells, members.cells);
    scene::remove_unused(from, state.poses, members.poses);
    scene::remove_unused(from, state.models, members.models);
    scene::remove_unused(from, state.textures, members.textures);
    end_arrival(state.regions.edit(id), state);
    state.regions.remove(id);
    state.ready.forget_unused();
}

}  // namespace

RegionId Scene::begin_region(PreparedWorld world) {
    if (!world.preparation_) fail("the prepared world has been moved from");
    auto arrival = std::make_unique<scene::Arrival>(scene::Arrival{std::move(world.world_), world.preparation_});
    const World& data = arrival->world;
    scene::convert_and_check(arrival->world, true, *state_);
    arrival->next_mesh = arrival->preparation->meshes.begin();
    arrival->images = arrival->preparation->images;
    for (const ModelData& model : data.models) arrival->models.emplace_back().meshes.resize(model.meshes.size());
    for (const WorldInstance& each : data.instances) ++arrival->models[each.model].copies;
    for (const WorldScatter& each : data.scatters) arrival->models[each.model].copies = scene::countless_copies;
    return state_->regions.add({.lighting = data.lighting, .arrival = std::move(arrival)});
}

RegionId Scene::add_region(PreparedWorld world) {
    const RegionId id = begin_region(std::move(world));
    while (!advance(id, std::numeric_limits<std::uint64_t>::max())) {
    }
    return id;
}

bool Scene::advance(RegionId id, std::uint64_t bytes, bool may_appear) {
    scene::StoredRegion& region = state_->regions.edit(id);
    if (!region.arrival) return true;
    try {
        return scene::all_or_nothing(*this, *state_, [&] { return bring_more(region, *state_, bytes, may_appear); });
    } catch (const std::bad_alloc&) {
        // Some of its world has been moved out and lost.
        remove_the_rest(*this, *state_, id);
        throw;
    }
}

std::span<const InstanceId> Scene::region_instances(RegionId id) const {
    return state_->regions[id].members.instances;
}

const Lighting& Scene::region_lighting(RegionId id) const {
    return state_->regions[id].lighting;
}

void Scene::remove(RegionId id) {
    scene::State& state = *state_;
    const scene::Members& members = state.regions[id].members;
    const std::vector<SpriteId> own_sprites = those_left(state.sprites.pool, members.sprites);
    scene::checked_for_removal(state.sprites.pool, state.sprites.children, std::span(own_sprites));
    remove(those_left(state.instances, members.instances));
    for (const SpriteId sprite : own_sprites) state.remove(sprite);

    remove_the_rest(*this, state, id);
}

}  // namespace highvane
