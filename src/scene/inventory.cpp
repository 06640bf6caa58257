// The census of a scene, taken without a device.
#include <highvane/scene.h>

#include "assets/mesh/prepare.h"
#include "assets/packing/proxies.h"
#include "assets/packing/texels.h"
#include "assets/packing/vertices.h"
#include "core/math.h"
#include "scene/draw_state.h"
#include "scene/state.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>
#include <set>

namespace highvane {
namespace {

struct MeshUse {
    MeshSummary summary;
    std::uint64_t bytes = 0;
};

/// A mesh is prepared once for each UV set that it needs tangents for.
using MeshUses = std::map<std::pair<const Mesh*, std::optional<std::uint8_t>>, MeshUse>;

void count_materials(const scene::State& state, Inventory& inventory) {
    std::map<const Image*, TextureId> first_with;
    state.textures.for_each([&](TextureId id, const SharedImage& image) { first_with.emplace(image.get(), id); });
    inventory.textures = {state.textures.size(), first_with.size()};

    std::set<Material> materials;
    std::set<Sampler> samplers;
    std::set<std::pair<const Image*, bool>> stored;
    state.materials.for_each([&](MaterialId, Material material) {
        material.name.clear();
        for (std::size_t slot = 0; slot < map_slot_count; ++slot) {
            Map& map = material.maps.at(slot);
            if (!map.texture) {
                map = {};
                continue;
            }
            const Image* image = state.textures[map.texture].get();
            map.texture = first_with[image];
            samplers.insert(map.sampler);
            ++inventory.samplers.added;
            if (stored.emplace(image, scene::holds_color(static_cast<MapSlot>(slot))).second) {
                inventory.texture_bytes += assets::prepared_bytes(*image);
            }
        }
        materials.insert(std::move(material));
    });
    inventory.materials = {state.materials.size(), materials.size()};
    inventory.samplers.distinct = samplers.size();
}

MeshUses count_batches(const scene::State& state, Inventory& inventory) {
    std::vector<scene::MaterialNeeds> needs;
    state.materials.for_each(
        [&](MaterialId id, const Material& material) { grown_to(needs, id.index) = scene::needs_of(material); });
    MeshUses uses;
    std::set<scene::DrawState> states;
    std::set<std::pair<const MeshUse*, scene::DrawState>> batches;
    state.instances.for_each([&](InstanceId, const Instance& instance) {
        if (!instance.model) return;
        const Model& model = state.models[instance.model].model;
        for (std::size_t i = 0; i < model.parts.size(); ++i) {
            const Part& part = model.parts[i];
            const Mesh* mesh = state.meshes[part.mesh].get();
            const scene::MaterialNeeds& need = needs[scene::material_of(instance, model, i).index];
            MeshUse& use = uses[{mesh, need.tangent_uv_set}];
            if (use.summary.placements++ == 0) {
                const bool both = !model.name.empty() && !part.name.empty() && model.name != part.name;
                use.summary.name = both ? model.name + "/" + part.name : std::max(model.name, part.name);
            }
            const bool mirrored = glm::determinant(to_glm(instance.transform) * to_glm(part.transform)) < 0;
            scene::DrawState drawn = scene::placed(need.state, mesh->topology, mirrored, instance.opacity);
            drawn.deformed = scene::deforms(part.rigging, *mesh);
            states.insert(drawn);
            batches.emplace(&use, drawn);
        }
    });
    inventory.batches = batches.size();
    inventory.draw_states = states.size();
    return uses;
}

void summarise(assets::PreparedMesh prepared, MeshUse& use) {
    assets::append_proxy_indices(prepared.mesh);
    use.bytes = assets::stored_bytes(prepared.mesh);
    use.summary.vertices = prepared.mesh.positions.size();
    use.summary.chunks = prepared.chunks.size();
    std::size_t levels = 1;
    for (const assets::Chunk& chunk : prepared.chunks) levels = std::max(levels, chunk.lods.size());
    use.summary.triangles.resize(levels);
    if (prepared.mesh.topology != Topology::triangles) return;
    for (const assets::Chunk& chunk : prepared.chunks) {
        for (std::size_t level = 0; level < levels; ++level) {
            use.summary.triangles[level] += chunk.lods[std::min(level, chunk.lods.size() - 1)].index_count / 3;
        }
    }
}

}  // namespace

Inventory Scene::inventory() const {
    Inventory inventory{.instances = state_->instances.size(), .models = state_->models.size()};
    std::set<const Mesh*> meshes;
    state_->meshes.for_each([&](MeshId, const scene::SharedMesh& mesh) { meshes.insert(mesh.get()); });
    inventory.meshes = {state_->meshes.size(), meshes.size()};
    count_materials(*state_, inventory);

    MeshUses uses = count_batches(*state_, inventory);
    tbb::parallel_for_each(uses, [](MeshUses::value_type& entry) {
        summarise(assets::prepare_mesh(*entry.first.first, entry.first.second), entry.second);
    });
    const auto weight = [](const MeshSummary& mesh) { return mesh.triangles.front() * mesh.placements; };
    for (auto& [key, use] : uses) {
        inventory.triangles += weight(use.summary);
        inventory.geometry_bytes += use.bytes;
        inventory.mesh_list.push_back(std::move(use.summary));
    }
    std::ranges::sort(inventory.mesh_list, [&](const MeshSummary& a, const MeshSummary& b) {
        return weight(a) != weight(b) ? weight(a) > weight(b) : a.name < b.name;
    });
    return inventory;
}

}  // namespace highvane
