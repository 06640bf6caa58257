#include "render/tables/items.h"

#include "render/tables/halves.h"
#include "render/tables/placement.h"

#include <bit>

namespace highvane::render {
namespace {

/// Movers are sorted coarsely, so that most moves leave them in their place in the tree.
double sorting_step_metres(Mobility mobility) {
    return mobility == Mobility::fixed ? 1.0 / 64 : 32;
}

/// Copies of a chunk are neighbours, so that one command draws them. Small things come first, since they tend to stand
/// on or before large ones.
std::uint64_t rank_of(const ItemRow& row) {
    constexpr unsigned size_class_shift = 25;  // Keeps a float's exponent, less its last two bits.
    return std::uint64_t{std::bit_cast<std::uint32_t>(row.radius) >> size_class_shift} << 32U | row.chunk;
}

}  // namespace

Items::Items(const Storage& storage, const Space& space)
    : grid_(space),
      units_per_metre_(space.units_per_metre),
      groups_(storage, grid_),
      rows_(storage),
      palettes_(storage) {}

void Items::update(gpu::Frame& frame, const Sources& sources, std::span<const std::uint32_t> slots) {
    if (slots.empty()) return;
    ++updates_;
    for (const std::uint32_t slot : slots) {
        const InstanceId id = sources.scene.instances.id_at(slot);
        if (Tenant& tenant = grown_to(*tenants_, slot); tenant.id != id) tenant = {id, updates_};
        std::vector<Item>& items = grown_to(by_instance_, slot);
        for (const std::size_t count = id ? place(sources, id) : 0; items.size() > count; items.pop_back()) {
            leave(items.back(), items.back().tree->erase(items.back().key));
            slots_.give_back(items.back().row);
        }
    }
    for (const Arrival& arrival : std::exchange(arrivals_, {})) arrival.tree->insert(arrival.member);
    rows_.upload(frame);
    palettes_.upload(frame);
    groups_.upload(frame);
}

std::size_t Items::place(const Sources& sources, InstanceId id) {
    const Instance& instance = sources.scene.instances[id];
    const Model& model = sources.scene.models[instance.model].model;
    const glm::dmat4 to_world = to_glm(instance.transform);
    const uvec2 tint = to_halves({to_glm(instance.tint), instance.opacity});

    palettes_.set(id.index, std::bit_cast<PaletteRow>(instance.palette));

    std::size_t count = 0;
    for (std::size_t part = 0; part < model.parts.size() && instance.opacity > 0; ++part) {
        const MaterialId material = scene::material_of(instance, model, part);
        const scene::MaterialNeeds& needs = sources.materials.needs(material);
        const StoredMesh& mesh = sources.geometry.request(sources.scene, model.parts[part].mesh, needs.tangent_uv_set);
        const Placement placement(to_world * to_glm(model.parts[part].transform), grid_);
        const scene::DrawState state = placed(needs.state, mesh.topology, placement.mirrored(), instance.opacity);
        const Mobility mobility = needs.animated_holes ? Mobility::moving : instance.mobility;
        const double step = sorting_step_metres(mobility) * units_per_metre_;
        const bool fixed_caster = mobility == Mobility::fixed && state.casts_shadow;
        GroupTree& tree = groups_.tree({{state, mesh.page}, mobility});
        for (const std::uint32_t chunk : mesh.chunks) {
            const ChunkRow& shape = sources.geometry.chunks()[chunk];
            ItemRow row = placement.row_for(shape);
            row.chunk = chunk;
            row.tint = tint;
            row.material = material.index;
            row.instance = id.index;
            row.layers = instance.layers;
            const WorldBox box = placement.box_for(shape);
            const GroupKey key = group_key(box.center(), step, std::uint64_t{id.index} << 32U | count);
            put(by_instance_[id.index], count++, {&tree, {key, box, rank_of(row)}, fixed_caster}, row);
        }
    }
    return count;
}

void Items::put(std::vector<Item>& items, std::size_t index, Arrival arrival, const ItemRow& row) {
    if (index == items.size()) items.push_back({.row = slots_.take()});
    Item& item = items[index];
    rows_.set(item.row, row);
    arrival.member.item = item.row;
    if (arrival.fixed_caster) disturbances_->add(arrival.member.box);
    if (item.tree == arrival.tree && item.key == arrival.member.key) {
        leave(item, item.tree->update(arrival.member));
        return;
    }
    if (item.tree != nullptr) leave(item, item.tree->erase(item.key));
    item = {arrival.tree, arrival.member.key, item.row, arrival.fixed_caster};
    arrivals_.push_back(arrival);
}

void Items::leave(const Item& item, const WorldBox& box) {
    if (item.fixed_caster) disturbances_->add(box);
}

}  // namespace highvane::render
