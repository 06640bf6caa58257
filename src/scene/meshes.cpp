// Adding, editing and removing meshes, the vertices of dynamic ones included.
#include <highvane/scene.h>

#include "assets/mesh/smooth_normals.h"
#include "scene/checks.h"
#include "scene/limits.h"
#include "scene/rollback.h"

#include <algorithm>

namespace highvane {
namespace {

template <class T>
void check_update(std::string_view name, std::span<const T> values, std::size_t first, const std::vector<T>& stored) {
    if (values.empty()) return;
    if (first > stored.size() || values.size() > stored.size() - first) {
        fail("mesh: {} {} from vertex {} on are past the {} that it has", values.size(), name, first, stored.size());
    }
    for (const T& value : values) scene::check_each(name, value, -scene::largest);
}

template <class T>
void write_changed(std::span<const T> values, std::size_t first, std::vector<T>& stored, scene::ChangeLog& blocks) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::exchange(stored[first + i], values[i]) == values[i]) continue;
        blocks.touch(static_cast<std::uint32_t>((first + i) / scene::vertices_a_block));
    }
}

/// The normals that the mesh will have after the update.
std::vector<Vec3> normals_after(const VertexUpdate& update, const Mesh& mesh) {
    std::vector<Vec3> positions = mesh.positions;
    std::ranges::copy(update.positions, positions.begin() + static_cast<std::ptrdiff_t>(update.first));
    return assets::smooth_normals(mesh, positions);
}

}  // namespace

void scene::State::store_mesh(MeshId id, Mesh mesh) {
    meshes.check(id);
    if (!mesh.dynamic) {
        meshes.edit(id) = mesh_sharing.share(std::make_shared<const Mesh>(std::move(mesh)));
        dynamic_meshes.erase(id.index);
        return;
    }
    const bool own_normals = mesh.normals.empty() && mesh.topology == Topology::triangles;
    if (own_normals) mesh.normals = assets::smooth_normals(mesh, mesh.positions);
    DynamicMesh own{std::make_shared<Mesh>(std::move(mesh)), own_normals};
    own.blocks.make_room_for(own.mesh->positions.size() / vertices_a_block + 1);
    reshaped.make_room_for(id.index + 1);
    meshes.edit(id) = (dynamic_meshes[id.index] = std::move(own)).mesh;
}

MeshId Scene::add_mesh(Mesh mesh) {
    scene::check(mesh);
    return scene::all_or_nothing(*this, *state_, [&] {
        const MeshId id = state_->meshes.add({});
        state_->store_mesh(id, std::move(mesh));
        return id;
    });
}

void Scene::set_mesh(MeshId id, Mesh mesh) {
    scene::check(mesh);
    state_->store_mesh(id, std::move(mesh));
}

void Scene::set_vertices(MeshId id, const VertexUpdate& update) {
    if (!mesh(id).dynamic) fail("mesh {} is not dynamic; add it with `dynamic` set, or use set_mesh", id.index);
    auto& [stored, own_normals, blocks] = state_->dynamic_meshes.at(id.index);
    check_update("positions", update.positions, update.first, stored->positions);
    check_update("normals", update.normals, update.first, stored->normals);
    check_update("uvs", update.uvs, update.first, stored->uvs[0]);
    check_update("colors", update.colors, update.first, stored->colors);
    const bool follows = own_normals && update.normals.empty() && !update.positions.empty();
    const std::vector<Vec3> normals = follows ? normals_after(update, *stored) : std::vector<Vec3>{};

    write_changed(update.positions, update.first, stored->positions, blocks);
    write_changed(update.normals, update.first, stored->normals, blocks);
    write_changed(update.uvs, update.first, stored->uvs[0], blocks);
    write_changed(update.colors, update.first, stored->colors, blocks);
    own_normals = own_normals && update.normals.empty();
    write_changed<Vec3>(normals, 0, stored->normals, blocks);
    state_->reshaped.touch(id.index);
}

const Mesh& Scene::mesh(MeshId id) const {
    return *state_->meshes[id];
}

void Scene::remove(MeshId id) {
    state_->meshes.remove(id);
    state_->dynamic_meshes.erase(id.index);
}

}  // namespace highvane
