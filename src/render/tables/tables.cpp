#include "render/tables/tables.h"

namespace highvane::render {
namespace {

/// The slots of things whose edits change the items of the instances that use them.
struct Edits {
    std::vector<std::uint32_t> meshes;
    std::vector<std::uint32_t> materials;
    std::vector<std::uint32_t> models;
};

/// Adds the instances that `edits` reach to `slots`. Visits every instance, but only if a model that is in use was
/// reached, or a material changed its way of drawing.
void add_reached(const scene::State& scene, Edits edits, std::vector<std::uint32_t>& slots) {
    if (edits.meshes.empty() && edits.materials.empty() && edits.models.empty()) return;
    std::ranges::sort(edits.meshes);
    std::ranges::sort(edits.materials);
    const auto regrouped = [&](const auto& user) {
        return std::ranges::binary_search(edits.materials, user.material.index);
    };
    const auto reached = [&](const Part& part) {
        return regrouped(part) || std::ranges::binary_search(edits.meshes, part.mesh.index);
    };
    scene.models.for_each([&](ModelId id, const scene::StoredModel& stored) {
        if (scene.models.in_use(id) && std::ranges::any_of(stored.model.parts, reached))
            edits.models.push_back(id.index);
    });
    if (edits.models.empty() && edits.materials.empty()) return;

    std::ranges::sort(edits.models);
    scene.instances.for_each([&](InstanceId id, const Instance& instance) {
        if (std::ranges::binary_search(edits.models, instance.model.index) ||
            std::ranges::any_of(instance.materials, regrouped)) {
            slots.push_back(id.index);
        }
    });
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

}  // namespace

void Tables::update(gpu::Frame& frame, const scene::State& scene, const Settings& settings) {
    materials_.textures().set_anisotropy(settings.anisotropy);
    Edits edits{geometry_.forget_changed(scene), materials_.update(frame, scene, settings.material_dedup)};
    const auto request = [&](MeshId mesh, MaterialId material) {
        geometry_.request(scene, mesh, materials_.needs(material).tangent_uv_set);
    };

    // A model's meshes are stored before it has instances, so that placing the first does not stall.
    for (const std::uint32_t slot : scene.models.changes().read(model_cursor_)) {
        const ModelId id = scene.models.id_at(slot);
        if (std::exchange(grown_to(models_, slot), id) == id && id) edits.models.push_back(slot);
        if (!id) continue;
        for (const Part& part : scene.models[id].model.parts) request(part.mesh, part.material);
    }

    std::vector<std::uint32_t> slots = scene.instances.changes().read(instance_cursor_);
    add_reached(scene, std::move(edits), slots);
    for (const std::uint32_t slot : slots) {
        const InstanceId id = scene.instances.id_at(slot);
        if (!id) continue;
        const Instance& instance = scene.instances[id];
        const Model& model = scene.models[instance.model].model;
        for (std::size_t part = 0; part < model.parts.size(); ++part) {
            request(model.parts[part].mesh, scene::material_of(instance, model, part));
        }
    }
    geometry_.upload(frame);
    items_.update(frame, {scene, materials_, geometry_}, slots);
}

}  // namespace highvane::render
