#include "render/tables/transients.h"

#include "assets/mesh/prepare.h"
#include "render/tables/halves.h"
#include "render/tables/placement.h"

namespace highvane::render {

void Transients::update(gpu::Frame& frame, const Shot& shot, Tables& tables) {
    const std::span<const Transient> transients = shot.extras.transients;
    items_.clear();
    if (transients.empty()) return;
    std::vector<Mesh> meshes;
    std::uint64_t vertex_count = 0;
    std::uint64_t index_count = 0;
    for (const Transient& transient : transients) {
        Mesh as_it_is = transient.mesh;
        as_it_is.dynamic = true;
        assets::PreparedMesh prepared = assets::prepare_mesh(as_it_is);
        if (prepared.chunks.empty() || transient.opacity == 0) continue;

        Loose& loose = items_.emplace_back();
        loose.chunk = chunk_row(prepared, prepared.chunks.front(), vertex_count, index_count);
        loose.item = {.tint = to_halves({to_glm(transient.tint), transient.opacity}),
                      .material = transient.material.index,
                      .instance = no_index,
                      .layers = all_layers};
        const bool mirrored = set_placement(loose.item, to_glm(transient.transform), tables.items().grid());
        const Box box{loose.chunk.center - loose.chunk.extent, loose.chunk.center + loose.chunk.extent};
        loose.item.flags = tables.zones().around(shot.scene, {box, to_glm(transient.transform)});
        loose.key = {placed(tables.materials().needs(transient.material).state, transient.mesh.topology, mirrored,
                            transient.opacity),
                     transient_page};
        loose.key.state.plain = false;
        vertex_count += prepared.mesh.positions.size();
        index_count += prepared.mesh.indices.size();
        meshes.push_back(std::move(prepared.mesh));
    }

    buffers_.grow(frame, vertex_count, index_count);
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        buffers_.upload(frame, meshes[i], items_[i].chunk.vertex_offset, items_[i].chunk.ranges.front().x);
    }
}

}  // namespace highvane::render
