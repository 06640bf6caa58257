#include "render/tables/items.h"

#include "render/tables/halves.h"
#include "render/tables/placement.h"
#include "scene/hierarchy.h"

#include <bit>

namespace highvane::render {
namespace {

const scene::SharedMesh no_mesh;

void show_as_told(scene::DrawState& state, const Instance& instance, DrawLayer layer) {
    state.layer = layer;
    state.casts_shadow = state.casts_shadow && instance.casts_shadow != Casting::off && layer == DrawLayer::world;
    state.seen = instance.casts_shadow != Casting::only;
}

/// Copies of a chunk are neighbours, so that one command draws them. Small things come first, since they tend to stand
/// on or before large ones.
std::uint64_t rank_of(const ItemRow& row, const ChunkRow& chunk) {
    constexpr unsigned size_class_shift = 25;  // Keeps a float's exponent, less its last two bits.
    const float radius = radius_of(row.to_cell, row.scale, chunk.extent);
    return std::uint64_t{std::bit_cast<std::uint32_t>(radius) >> size_class_shift} << 32U | row.chunk;
}

const Impostor* impostor_for(const Impostors& impostors, const Instance& instance, float opacity, DrawLayer layer) {
    const bool as_modelled = instance.materials.empty() && opacity == 1 && layer == DrawLayer::world;
    return as_modelled ? impostors.of(instance.model) : nullptr;
}

/// A part that changes by itself counts as moving.
Mobility mobility_of(const Instance& instance, const Part& part, const scene::MaterialNeeds& needs,
                     const StoredMesh& mesh) {
    const bool changes = needs.animated_holes || mesh.dynamic || (part.rigging && instance.pose);
    return changes ? Mobility::moving : instance.mobility;
}

}  // namespace

Items::Items(const Storage& storage, const Space& space)
    : grid_(space),
      units_per_metre_(space.units_per_metre),
      groups_(storage, grid_),
      rows_(storage),
      instances_(storage) {}

void Items::update(gpu::Frame& frame, const Sources& sources, InstanceChanges& changes) {
    ++updates_;
    place_all(sources, changes.edited);
    add_restless(sources, changes);
    place_all(sources, move_all(sources, changes.moved));
    if (changes.edited.empty() && changes.moved.empty()) return;
    upload(frame);
}

void Items::add_instances_in(const scene::State& scene, std::span<const WorldBox> boxes,
                             std::vector<std::uint32_t>& slots) const {
    if (boxes.empty()) return;
    for (const WorldBox& box : boxes) {
        const auto reaches = [&](const WorldBox& other) {
            return boxes_touch(box, other, scene.space.units_per_metre / 100);
        };
        for (const auto& [key, tree] : groups_.trees()) {
            for_each_reached(tree.root(), reaches, [&](std::uint32_t item) {
                if (rows_[item].instance != no_index && reaches(groups_.box(item)))
                    slots.push_back(rows_[item].instance);
            });
        }
    }
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

std::optional<std::pair<std::uint32_t, TreeKey>> Items::find(std::uint64_t identity) const {
    const std::vector<Item>& items = residents_[identity >> 32U].items;
    const auto index = static_cast<std::uint32_t>(identity);
    if (index >= items.size()) return std::nullopt;
    return std::pair(items[index].row, groups_.key_of(*items[index].tree));
}

void Items::set_merging(std::uint64_t identity, Merging merging) {
    Item& item = residents_[identity >> 32U].items[static_cast<std::uint32_t>(identity)];
    TreeKey tree = groups_.key_of(*item.tree);
    if (std::exchange(tree.merging, merging) == merging) return;
    const GroupKey key = group_key(item.spot, identity);
    item.tree->erase(key);
    item.tree = &groups_.tree(tree);
    item.tree->insert({key, item.rank, item.row});
}

void Items::set_loose(std::uint32_t item, const ItemRow& row, const WorldBox& box) {
    rows_.set(item, row);
    groups_.set_box(item, box);
}

void Items::upload(gpu::Frame& frame) {
    rows_.upload(frame);
    instances_.upload(frame);
    groups_.upload(frame, &rows_);
}

void Items::set_model(std::uint32_t slot, const Model& model) {
    PartTransforms& transforms = grown_to(models_, slot) = {};
    for (const Part& part : model.parts) {
        // A rigged part's own transform is in its performance.
        const glm::dmat4 matrix = to_glm(model.root) * to_glm(part.rigging ? Transform{} : part.transform);
        transforms.push_back(matrix != glm::dmat4(1) ? std::optional(matrix) : std::nullopt);
    }
}

bool Items::take_warning(InstanceId id) {
    return id.index < tenants_->size() && (*tenants_)[id.index].id == id &&
           !std::exchange((*tenants_)[id.index].warned, true);
}

void Items::place_all(const Sources& sources, std::span<const std::uint32_t> slots) {
    for (const std::uint32_t slot : slots) {
        const InstanceId id = sources.scene.instances.id_at(slot);
        if (Tenant& tenant = grown_to(*tenants_, slot); tenant.id != id) tenant = {id, updates_};
        if (id) (*tenants_)[slot].tag = sources.scene.instances[id].tag;
        Resident& resident = grown_to(residents_, slot);
        // Held until the instance has taken it again, if it still needs it.
        const std::shared_ptr<Performance> last_performance = std::exchange(resident.performance, nullptr);
        resident.timed = resident.reshapes = false;
        if (std::exchange(resident.layer, DrawLayer::world) != DrawLayer::world) followers_.erase(slot);
        for (const std::size_t count = id ? place(sources, id) : 0; resident.items.size() > count;
             resident.items.pop_back()) {
            const Item& item = resident.items.back();
            disturb(item);
            item.tree->erase(group_key(item.spot, item_identity(slot, resident.items.size() - 1)));
            one_offs_.leave(rows_[item.row].chunk, item_identity(slot, resident.items.size() - 1));
            slots_.give_back(item.row);
        }
        if (resident.timed || resident.reshapes || (resident.performance && resident.performance->pose)) {
            restless_.insert(slot);
        } else {
            restless_.erase(slot);
        }
    }
    for (const auto& [tree, member] : std::exchange(arrivals_, {})) tree->insert(member);
}

std::size_t Items::place(const Sources& sources, InstanceId id) {
    const scene::State& scene = sources.scene;
    const Instance& instance = scene.instances[id];
    const auto [opacity, timed, layer] = scene::inherited(scene, instance);
    if (!instance.model || opacity == 0) return 0;
    const Model& model = scene.models[instance.model].model;
    const glm::dmat4 to_world = matrix_of(sources, instance, layer);
    Resident& resident = residents_[id.index];
    resident.timed = timed;
    resident.layer = layer;
    const bool follows = layer != DrawLayer::world;
    if (follows) followers_.insert(id.index);
    if (model.skeleton)
        resident.performance = sources.performances.acquire(scene, instance, sources.materials, sources.geometry);
    instances_.set(id.index, {std::bit_cast<uvec4>(instance.palette), to_glm(instance.lightmap_scale),
                              to_glm(instance.lightmap_offset)});

    const ItemRow common{.tint = to_halves({to_glm(instance.tint), opacity}),
                         .instance = id.index,
                         .layers = instance.layers,
                         .flags = instance.receives_shadow ? item_receives_shadow : 0};
    const Impostor* impostor = impostor_for(sources.impostors, instance, opacity, layer);
    std::uint32_t impostor_row = no_index;
    uint side = always_shown;
    std::size_t count = 0;
    if (impostor != nullptr) {
        impostor_row = place_impostor(sources, id, *impostor, common, to_world);
        side = shown_near;
        ++count;
    }

    std::uint32_t rigged = 0;
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        const Part& part = model.parts[index];
        const MaterialId material = scene::material_of(instance, model, index);
        const scene::MaterialNeeds& needs = sources.materials.needs(material);
        const StoredMesh& mesh = *sources.geometry.request(scene, part.mesh, needs.tangent_uv_set);
        const std::optional<glm::dmat4>& to_instance = models_[instance.model.index][index];
        const glm::dmat4 matrix = to_instance ? to_world * *to_instance : to_world;

        ItemRow row = common;
        row.material = material.index;
        row.detail = static_cast<uint>(index);
        if (palettes_.fits(scene.meshes[part.mesh], sources.materials.palette(material))) row.flags |= item_has_palette;
        Item item{.to_instance = to_instance ? &*to_instance : nullptr, .mirrored = set_placement(row, matrix, grid_)};
        const ItemPose pose{resident.performance.get(), rigged, id.index};
        const bool carried_mirrored = part.rigging && pose.performance->bound->rig.parts()[rigged].mirrored;
        if (part.rigging) row.pose = pose.performance->address_of(rigged++);

        scene::DrawState state = placed(needs.state, mesh.topology, item.mirrored != carried_mirrored, opacity);
        state.deformed = scene::deforms(part.rigging, *scene.meshes[part.mesh]);
        state.uncut = mesh.full_alpha && sources.materials.uncut(material);
        show_as_told(state, instance, layer);
        item.mobility = follows ? Mobility::moving : mobility_of(instance, part, needs, mesh);
        item.casts_shadow = state.casts_shadow;
        item.tree = &groups_.tree({{state, mesh.page}, item.mobility, static_cast<bool>(part.rigging), side});
        resident.reshapes = resident.reshapes || mesh.dynamic;
        const scene::SharedMesh& mergeable = mesh.chunks.size() == 1 ? scene.meshes[part.mesh] : no_mesh;
        for (const std::uint32_t chunk : mesh.chunks) {
            row.chunk = chunk;
            item.rank = rank_of(row, sources.geometry.chunks()[chunk]);
            const WorldBox box = locate(sources, resident, instance, row, matrix);
            put(id.index, count, item, row, box, mergeable);
            if (part.rigging) grown_to(poses_, resident.items[count].row) = pose;
            if (impostor != nullptr) groups_.set_impostor(resident.items[count].row, impostor_row);
            ++count;
        }
    }
    return count;
}

std::uint32_t Items::place_impostor(const Sources& sources, InstanceId id, const Impostor& impostor, ItemRow row,
                                    const glm::dmat4& to_world) {
    const Instance& instance = sources.scene.instances[id];
    const glm::dmat4 matrix = to_world * impostor.design.to_model;
    impostor.put_in(row);
    scene::DrawState state = impostor.state();
    show_as_told(state, instance, DrawLayer::world);
    Item item{.to_instance = &impostor.design.to_model,
              .tree = &groups_.tree({{state, impostor.page}, instance.mobility, false, shown_far}),
              .mobility = instance.mobility,
              .casts_shadow = state.casts_shadow,
              .mirrored = set_placement(row, matrix, grid_)};
    item.rank = rank_of(row, sources.geometry.chunks()[row.chunk]);
    const Resident& resident = residents_[id.index];
    const WorldBox box = locate(sources, resident, instance, row, matrix);
    put(id.index, 0, item, row, box, no_mesh);
    groups_.set_impostor(resident.items.front().row, resident.items.front().row);
    return resident.items.front().row;
}

void Items::put(std::uint32_t slot, std::size_t index, Item item, const ItemRow& row, const WorldBox& box,
                const scene::SharedMesh& mesh) {
    std::vector<Item>& items = residents_[slot].items;
    if (index == items.size()) items.push_back({.row = slots_.take()});
    item.row = items[index].row;
    item.spot = spot_of(box, item.mobility);
    const Item old = std::exchange(items[index], item);
    if (old.tree != nullptr) one_offs_.leave(rows_[item.row].chunk, item_identity(slot, index));
    one_offs_.arrive(row.chunk, item_identity(slot, index), mesh);
    rows_.set(item.row, row);
    disturb(old);
    groups_.set_box(item.row, box);
    disturb(item);

    const GroupKey key = group_key(item.spot, item_identity(slot, index));
    if (old.tree == item.tree && old.spot == item.spot && old.rank == item.rank) return item.tree->touch(key);
    if (old.tree != nullptr) old.tree->erase(group_key(old.spot, key.back()));
    arrivals_.emplace_back(item.tree, GroupMember{key, item.rank, item.row});
}

void Items::disturb(const Item& item) {
    if (item.mobility == Mobility::fixed && item.casts_shadow) disturbances_->add(groups_.box(item.row));
}

}  // namespace highvane::render
