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
#include <array>
#include <map>
#include <set>

namespace highvane {
namespace {

struct MeshUse {
    MeshSummary summary;
    std::map<std::string_view, std::uint64_t> casters;  ///< Its placements, by the kind of shadow.
};

/// How many parts of instances each batch has.
using Batches = std::map<std::pair<const MeshUse*, scene::DrawState>, std::uint64_t>;

struct SplitCause {
    const char* name;
    void (*remove)(scene::DrawState&);
};

constexpr std::array<SplitCause, 10> split_causes{{
    {"blending",
     [](scene::DrawState& s) {
         if (std::exchange(s.blending, scene::Blending::none) != scene::Blending::none)
             s.depth_write = s.casts_shadow = s.plain = true;
     }},
    {"alpha test", [](scene::DrawState& s) { s.masked = false; }},
    {"double-sided", [](scene::DrawState& s) { s.double_sided = false; }},
    {"mirrored transform", [](scene::DrawState& s) { s.mirrored = false; }},
    {"maps or shading beyond a base colour", [](scene::DrawState& s) { s.plain = s.plain || !s.ordered(); }},
    {"skinning or morphing", [](scene::DrawState& s) { s.deformed = false; }},
    {"priority", [](scene::DrawState& s) { s.priority = 0; }},
    {"depth offset", [](scene::DrawState& s) { s.depth_offset = 0; }},
    {"depth writing", [](scene::DrawState& s) { s.depth_write = s.blending == scene::Blending::none; }},
    {"lines or points", [](scene::DrawState& s) { s.topology = Topology::triangles; }},
}};

void count_splits(const Batches& batches, Inventory& inventory) {
    for (const auto& [name, remove] : split_causes) {
        BatchSplit split{.cause = name};
        std::set<Batches::key_type> joined;
        std::set<scene::DrawState> states;
        for (const auto& [batch, placements] : batches) {
            scene::DrawState state = batch.second;
            remove(state);
            if (state != batch.second) split.placements += placements;
            joined.emplace(batch.first, state);
            states.insert(state);
        }
        split.batches = batches.size() - joined.size();
        split.draw_states = inventory.draw_states - states.size();
        if (split.batches + split.draw_states > 0) inventory.batch_splits.push_back(std::move(split));
    }
    std::ranges::stable_sort(inventory.batch_splits, std::greater{}, [](const BatchSplit& split) {
        return std::tuple(split.draw_states, split.batches, split.placements);
    });
}

std::string_view caster_kind(const scene::DrawState& state, const Instance& instance, bool changes_itself) {
    if (!state.casts_shadow || instance.casts_shadow == Casting::off) return "none";
    if (state.deformed && instance.pose) return "skinned or morphed";
    if (changes_itself || instance.mobility == Mobility::moving)
        return state.masked ? "moving, cut out" : "moving, opaque";
    return state.masked ? "fixed, cut out" : "fixed, opaque";
}

void add_texture(Inventory& inventory, const Image& image, const std::string& name, const char* use) {
    inventory.texture_list.push_back(
        {name, use, image.size, image.format >= PixelFormat::bc1, assets::prepared_bytes(image)});
    inventory.texture_bytes += inventory.texture_list.back().bytes;
}

void count_terrain_textures(const Scene& scene, Inventory& inventory) {
    std::set<const Image*> stored;
    for (const TerrainId id : scene.terrains()) {
        const Terrain& terrain = scene.terrain(id);
        for (const TerrainLayer& layer : terrain.layers) {
            for (const SharedImage& image : {layer.color, layer.normal, layer.roughness_map, layer.where.mask}) {
                if (image && stored.insert(image.get()).second) add_texture(inventory, *image, terrain.name, "terrain");
            }
        }
    }
}

/// A mesh is prepared once for each UV set that it needs tangents for.
using MeshUses = std::map<std::pair<const Mesh*, std::optional<std::uint8_t>>, MeshUse>;

void count_materials(const scene::State& state, Inventory& inventory) {
    std::map<const Image*, TextureId> first_with;
    state.textures.for_each([&](TextureId id, const SharedImage& image) { first_with.emplace(image.get(), id); });
    inventory.textures = {state.textures.size(), first_with.size()};

    constexpr std::array<const char*, map_slot_count> uses{
        "base_color", "metallic_roughness", "normal",  "occlusion", "emissive", "specular", "specular_color", "detail",
        "sphere",     "palette_index",      "palette", "lightmap"};
    std::set<Material> materials;
    std::set<Sampler> samplers;
    std::set<std::pair<const Image*, bool>> stored;
    state.materials.for_each([&](MaterialId, Material material) {
        const std::string name = std::exchange(material.name, {});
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
                add_texture(inventory, *image, name, uses.at(slot));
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
    Batches batches;
    const auto use_of = [&](const Model& model, const Part& part, const scene::MaterialNeeds& need) -> MeshUse& {
        const auto [use, fresh] = uses.try_emplace({state.meshes[part.mesh].get(), need.tangent_uv_set});
        const bool both = fresh && !model.name.empty() && !part.name.empty() && model.name != part.name;
        if (fresh) use->second.summary.name = both ? model.name + "/" + part.name : std::max(model.name, part.name);
        return use->second;
    };
    state.instances.for_each([&](InstanceId, const Instance& instance) {
        if (!instance.model) return;
        const Model& model = state.models[instance.model].model;
        for (std::size_t i = 0; i < model.parts.size(); ++i) {
            const Part& part = model.parts[i];
            const Mesh* mesh = state.meshes[part.mesh].get();
            const scene::MaterialNeeds& need = needs[scene::material_of(instance, model, i).index];
            MeshUse& use = use_of(model, part, need);
            ++use.summary.placements;
            const bool mirrored = glm::determinant(to_glm(instance.transform) * to_glm(part.transform)) < 0;
            scene::DrawState drawn = scene::placed(need.state, mesh->topology, mirrored, instance.opacity);
            drawn.deformed = scene::deforms(part.rigging, *mesh);
            states.insert(drawn);
            ++batches[{&use, drawn}];
            const bool changes_itself = need.animated_holes || mesh->dynamic || (part.rigging && instance.pose);
            ++use.casters[caster_kind(drawn, instance, changes_itself)];
        }
    });
    state.scatters.for_each([&](ScatterId, const Scatter& scatter) {
        const Model& model = state.models[scatter.model].model;
        for (const Part& part : model.parts) use_of(model, part, needs[part.material.index]);
    });
    inventory.batches = batches.size();
    inventory.draw_states = states.size();
    count_splits(batches, inventory);
    return uses;
}

void summarise(assets::PreparedMesh prepared, MeshUse& use) {
    assets::append_proxy_indices(prepared.mesh);
    use.summary.bytes = assets::stored_bytes(prepared.mesh);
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
    count_terrain_textures(*this, inventory);
    std::ranges::stable_sort(inventory.texture_list, std::greater{}, &TextureSummary::bytes);

    MeshUses uses = count_batches(*state_, inventory);
    tbb::parallel_for_each(uses, [](MeshUses::value_type& entry) {
        summarise(assets::prepare_mesh(*entry.first.first, entry.first.second), entry.second);
    });
    const auto weight = [](const MeshSummary& mesh) { return mesh.triangles.front() * mesh.placements; };
    std::map<std::string_view, CasterCount> casters;
    for (auto& [key, use] : uses) {
        for (const auto& [kind, placements] : use.casters) {
            casters[kind].placements += placements;
            casters[kind].triangles += placements * use.summary.triangles.front();
        }
        inventory.triangles += weight(use.summary);
        inventory.geometry_bytes += use.summary.bytes;
        inventory.mesh_list.push_back(std::move(use.summary));
    }
    for (const auto& [kind, count] : casters)
        inventory.casters.push_back({std::string(kind), count.placements, count.triangles});
    std::ranges::stable_sort(inventory.casters, std::greater{}, &CasterCount::triangles);
    std::ranges::sort(inventory.mesh_list, [&](const MeshSummary& a, const MeshSummary& b) {
        return weight(a) != weight(b) ? weight(a) > weight(b) : a.name < b.name;
    });
    return inventory;
}

}  // namespace highvane
