// The links of rays, picks and inventories. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

void link(auto& io, Like<hv_ray_query> auto& c, Like<RayQuery> auto& it) {
    io(c.ray, it.ray);
    io(c.reach, it.reach);
    io(c.layers, it.layers);
    io(c.time, it.time);
}

void link(auto& io, Like<hv_ray_hit> auto& c, Like<RayHit> auto& it) {
    io(c.instance, it.instance);
    io(c.tag, it.tag);
    io(c.position, it.position);
    io(c.distance, it.distance);
    io(c.normal, it.normal);
    io(c.part, it.part);
    io(c.triangle, it.triangle);
    io(c.terrain, it.terrain);
}

void link(auto& io, Like<hv_pixel_hit> auto& c, Like<PixelHit> auto& it) {
    io(c.instance, it.instance);
    io(c.tag, it.tag);
    io(c.draw_layer, it.draw_layer);
    io(c.position, it.position);
}

void link(auto& io, Like<hv_mesh_summary> auto& c, Like<MeshSummary> auto& it) {
    io(c.name, it.name);
    io(c.vertices, it.vertices);
    io(c.chunks, it.chunks);
    io(c.placements, it.placements);
    io.array(c.triangles, c.level_count, it.triangles);
    io(c.bytes, it.bytes);
}

void link(auto& io, Like<hv_texture_summary> auto& c, Like<TextureSummary> auto& it) {
    io(c.name, it.name);
    io(c.use, it.use);
    io(c.size, it.size);
    io(c.compressed, it.compressed);
    io(c.bytes, it.bytes);
}

void link(auto& io, Like<hv_batch_split> auto& c, Like<BatchSplit> auto& it) {
    io(c.cause, it.cause);
    io(c.placements, it.placements);
    io(c.batches, it.batches);
    io(c.draw_states, it.draw_states);
}

void link(auto& io, Like<hv_caster_count> auto& c, Like<CasterCount> auto& it) {
    io(c.kind, it.kind);
    io(c.placements, it.placements);
    io(c.triangles, it.triangles);
}

void link(auto& io, Like<hv_inventory> auto& c, Like<Inventory> auto& it) {
    io(c.instances, it.instances);
    io(c.models, it.models);
    io(c.triangles, it.triangles);
    io(c.meshes, it.meshes);
    io(c.materials, it.materials);
    io(c.textures, it.textures);
    io(c.samplers, it.samplers);
    io(c.batches, it.batches);
    io(c.draw_states, it.draw_states);
    io(c.geometry_bytes, it.geometry_bytes);
    io(c.texture_bytes, it.texture_bytes);
    io.array(c.mesh_list, c.mesh_list_count, it.mesh_list);
    io.array(c.texture_list, c.texture_list_count, it.texture_list);
    io.array(c.batch_splits, c.batch_split_count, it.batch_splits);
    io.array(c.casters, c.caster_count, it.casters);
}

}  // namespace highvane::capi
