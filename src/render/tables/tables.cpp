#include "render/tables/tables.h"

#include "scene/hierarchy.h"

namespace highvane::render {
namespace {

/// The slots of things whose edits change the items of the instances that use them.
struct Edits {
    std::vector<std::uint32_t> meshes;
    std::vector<std::uint32_t> materials;
    std::vector<std::uint32_t> models;
    bool animation = false;  ///< A skeleton or clip that is in use.
};

/// Adds the instances that `edits` reach to `slots`. Visits every instance, but only if a model that is in use was
/// reached, or a material changed its way of drawing.
void add_reached(const scene::State& scene, Edits& edits, std::vector<std::uint32_t>& slots) {
    if (edits.meshes.empty() && edits.materials.empty() && edits.models.empty() && !edits.animation) return;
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
    if (edits.models.empty() && edits.materials.empty() && !edits.animation) return;

    std::ranges::sort(edits.models);
    scene.instances.for_each([&](InstanceId id, const Instance& instance) {
        if ((instance.model && std::ranges::binary_search(edits.models, instance.model.index)) ||
            (edits.animation && scene::skeleton_of(scene, instance)) ||
            std::ranges::any_of(instance.materials, regrouped)) {
            slots.push_back(id.index);
        }
    });
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

/// Whether any object that the pool already held at the last reading was edited. `known` is what each slot held then.
template <class T, class Id>
bool any_edited(const scene::Pool<T, Id>& pool, scene::Cursor& cursor, std::vector<Id>& known) {
    bool edited = false;
    for (const std::uint32_t slot : pool.changes().read(cursor)) {
        const Id id = pool.id_at(slot);
        edited = (std::exchange(grown_to(known, slot), id) == id && id) || edited;
    }
    return edited;
}

}  // namespace

void Tables::update(gpu::Frame& frame, const Shot& shot) {
    const scene::State& scene = shot.scene;
    *storage_.purse = {&frame.device(), budget_of(shot.settings, frame.device()), shot.reserved_bytes};
    if (!stand_in_) stand_in_.emplace(frame, storage_);
    materials_.textures().set_anisotropy(shot.settings.anisotropy);
    arrivals_.take(frame, shot, geometry_, materials_.images(), impostors_);
    sprites_.update(frame, shot);
    Edits edits{geometry_.forget_changed(scene), materials_.update(frame, shot)};
    edits.animation = any_edited(scene.skeletons, skeleton_cursor_, skeletons_);
    edits.animation = any_edited(scene.clips, clip_cursor_, clips_) || edits.animation;
    const bool reshaped = geometry_.reshape(frame, scene);
    const auto request = [&](MeshId mesh, MaterialId material) {
        geometry_.request(scene, mesh, materials_.needs(material).tangent_uv_set);
    };

    // A model's meshes are stored before it has instances, so that placing the first does not stall.
    const std::vector<std::uint32_t> models = scene.models.changes().read(model_cursor_);
    for (const std::uint32_t slot : models) {
        const ModelId id = scene.models.id_at(slot);
        if (std::exchange(grown_to(models_, slot), id) == id && id) edits.models.push_back(slot);
        if (!id) continue;
        items_.set_model(slot, scene.models[id].model);
        for (const Part& part : scene.models[id].model.parts) request(part.mesh, part.material);
    }
    if (!models.empty() || !edits.meshes.empty() || edits.animation) performances_.forget_rigs();

    find_misplaced(shot);
    InstanceChanges changes{scene.instances.changes().read(instance_cursor_), scene.moves.read(move_cursor_)};
    add_descendants(scene, changes.moved);
    const bool redefined =
        !edits.meshes.empty() || !edits.materials.empty() || !edits.models.empty() || edits.animation;
    add_reached(scene, edits, changes.edited);
    add_descendants(scene, changes.edited);
    const std::vector<WorldBox> rezoned = rooms_.update(frame, scene);
    zones_.forget_removed(scene);
    items_.add_instances_in(scene, rezoned, changes.edited);
    for (const std::uint32_t slot : changes.edited) {
        const InstanceId id = scene.instances.id_at(slot);
        if (!id || !scene.instances[id].model) continue;
        const Instance& instance = scene.instances[id];
        const Model& model = scene.models[instance.model].model;
        for (std::size_t part = 0; part < model.parts.size(); ++part) {
            request(model.parts[part].mesh, scene::material_of(instance, model, part));
        }
    }
    geometry_.upload(frame, scene.ready);
    meadows_.announce(scene, impostors_);
    Edits restyled{.models = impostors_.update(frame, shot, materials_, geometry_, changes.edited)};
    add_reached(scene, restyled, changes.edited);
    std::ranges::copy(restyled.models, std::back_inserter(edits.models));
    changes.poses_edited = performances_.update(scene);
    changes.meshes_reshaped = reshaped;
    if (redefined || reshaped || changes.poses_edited) ++shape_edits_;
    lights_.update(frame, shot, changes, zones_);
    const Items::Sources sources{scene, materials_, geometry_, performances_, shot.time, shot.eye, impostors_, zones_};
    items_.update(frame, sources, changes);

    Edits repaged{budget_.update(frame, shot, changes.edited)};
    InstanceChanges followers;
    add_reached(scene, repaged, followers.edited);
    std::ranges::copy(repaged.models, std::back_inserter(edits.models));
    if (!followers.edited.empty()) items_.update(frame, sources, followers);

    merger_.update(frame, shot);
    meadows_.update(frame, shot, terrains_.update(frame, shot, rezoned), edits.models, reshaped);
    arrivals_.let_go(frame, geometry_, materials_.images());
    scene.ready = {};
}

void Tables::find_misplaced(const Shot& shot) {
    misplaced_.clear();
    for (const std::uint32_t slot : shot.scene.fixed_moves.read(fixed_move_cursor_)) {
        const InstanceId id = shot.scene.instances.id_at(slot);
        if (!id || !shot.settings.static_scene) continue;
        const Instance& instance = shot.scene.instances[id];
        if (instance.mobility == Mobility::fixed && instance.warn_if_moved && items_.take_warning(id))
            misplaced_.push_back(id);
    }
}

}  // namespace highvane::render
