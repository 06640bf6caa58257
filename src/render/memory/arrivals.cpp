#include "render/memory/arrivals.h"

namespace highvane::render {

void Arrivals::take(gpu::Frame& frame, const Shot& shot, Geometry& geometry, Textures& textures, Impostors& impostors) {
    const scene::State& scene = shot.scene;
    const std::vector<std::uint32_t> slots = scene.early.changes().read(cursor_);
    if (slots.empty()) return;
    for (const std::uint32_t slot : slots) {
        const Held& before = leaving_.emplace_back(std::exchange(grown_to(held_, slot), {}));
        if (const auto* model = std::get_if<ModelId>(&before)) impostors.expect(*model, 0);
        const scene::EarlyId id = scene.early.id_at(slot);
        if (!id) continue;
        const scene::Early& early = scene.early[id];
        if (const auto* mesh = std::get_if<scene::EarlyMesh>(&early)) {
            held_[slot] = geometry.request(mesh->mesh, mesh->tangents, Keeping::rationed);
        } else if (const auto* copies = std::get_if<scene::EarlyCopies>(&early)) {
            impostors.expect(copies->model, copies->count);
            held_[slot] = copies->model;
        } else if (shot.settings.material_dedup) {  // Otherwise each texture waits for the handle that it belongs to.
            const auto& [image, use, rationed] = std::get<scene::EarlyImage>(early);
            held_[slot] = textures.hold(image, use, rationed);
        }
    }
    textures.upload(frame, scene.ready);
}

void Arrivals::let_go(gpu::Frame& frame, Geometry& geometry, Textures& textures) {
    if (std::exchange(leaving_, {}).empty()) return;
    geometry.upload(frame, {});
    textures.upload(frame, {});
}

}  // namespace highvane::render
