// The links of meshes, animation, models and instances. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

void link(auto& io, Like<hv_morph_target> auto& c, Like<MorphTarget> auto& it) {
    io.attribute(c.positions, c.vertex_count, it.positions);
    io.attribute(c.normals, c.vertex_count, it.normals);
    io.attribute(c.tangents, c.vertex_count, it.tangents);
}

void link(auto& io, Like<hv_mesh> auto& c, Like<Mesh> auto& it) {
    io.array(c.positions, c.vertex_count, it.positions);
    io.attribute(c.normals, c.vertex_count, it.normals);
    io.attribute(c.tangents, c.vertex_count, it.tangents);
    io.attribute(c.uvs[0], c.vertex_count, it.uvs[0]);
    io.attribute(c.uvs[1], c.vertex_count, it.uvs[1]);
    io.attribute(c.colors, c.vertex_count, it.colors);
    io.array(c.indices, c.index_count, it.indices);
    io(c.topology, it.topology);
    io(c.dynamic, it.dynamic);
    io.array(c.influences, c.influence_count, it.influences);
    io.array(c.morph_targets, c.morph_target_count, it.morph_targets);
}

void link(auto& io, Like<hv_vertex_update> auto& c, Like<VertexUpdate> auto& it) {
    io(c.first, it.first);
    io.attribute(c.positions, c.vertex_count, it.positions);
    io.attribute(c.normals, c.vertex_count, it.normals);
    io.attribute(c.uvs, c.vertex_count, it.uvs);
    io.attribute(c.colors, c.vertex_count, it.colors);
}

void link(auto& io, Like<hv_joint> auto& c, Like<Joint> auto& it) {
    io(c.name, it.name);
    io.optional(c.has_parent, c.parent, it.parent);
    io(c.rest, it.rest);
}

void link(auto& io, Like<hv_skeleton> auto& c, Like<Skeleton> auto& it) {
    io.array(c.joints, c.joint_count, it.joints);
    io.array(c.weights, c.weight_count, it.weights);
}

void link(auto& io, Like<hv_track> auto& c, Like<Track> auto& it) {
    io(c.channel, it.channel);
    io(c.target, it.target);
    io(c.interpolation, it.interpolation);
    io.array(c.times, c.time_count, it.times);
    io.array(c.values, c.value_count, it.values);
}

void link(auto& io, Like<hv_clip> auto& c, Like<Clip> auto& it) {
    io(c.name, it.name);
    io.array(c.tracks, c.track_count, it.tracks);
}

void link(auto& io, Like<hv_playback> auto& c, Like<Playback> auto& it) {
    io(c.clip, it.clip);
    io(c.start, it.start);
    io(c.speed, it.speed);
    io(c.loop, it.loop);
    io(c.fade, it.fade);
    io(c.offset, it.offset);
}

void link(auto& io, Like<hv_pose> auto& c, Like<Pose> auto& it) {
    io(c.skeleton, it.skeleton);
    io.array(c.clips, c.clip_count, it.clips);
    io.array(c.joints, c.joint_count, it.joints);
    io.array(c.weights, c.weight_count, it.weights);
}

void link(auto& io, Like<hv_skin> auto& c, Like<Skin> auto& it) {
    io.array(c.joints, c.joint_count, it);
}

void link(auto& io, Like<hv_rigging> auto& c, Like<Rigging> auto& it) {
    io.optional(c.has_joint, c.joint, it.joint);
    io.optional(c.has_skin, c.skin, it.skin);
    io.optional(c.has_first_weight, c.first_weight, it.first_weight);
}

/// A Part or a PartData.
template <class C>
    requires Like<C, hv_part> || Like<C, hv_part_data>
void link(auto& io, C& c, auto& it) {
    io(c.mesh, it.mesh);
    io(c.material, it.material);
    io(c.transform, it.transform);
    io(c.name, it.name);
    io(c.rigging, it.rigging);
}

void link(auto& io, Like<hv_model> auto& c, Like<Model> auto& it) {
    io.array(c.parts, c.part_count, it.parts);
    io(c.name, it.name);
    io(c.skeleton, it.skeleton);
    io.array(c.skins, c.skin_count, it.skins);
    io.array(c.clips, c.clip_count, it.clips);
    io(c.root, it.root);
}

void link(auto& io, Like<hv_instance> auto& c, Like<Instance> auto& it) {
    io(c.model, it.model);
    io(c.transform, it.transform);
    io(c.tint, it.tint);
    io(c.opacity, it.opacity);
    io(c.mobility, it.mobility);
    io(c.layers, it.layers);
    io(c.name, it.name);
    io(c.tag, it.tag);
    io(c.palette, it.palette);
    io.array(c.materials, c.material_count, it.materials);
    io(c.parent, it.parent);
    io.optional(c.has_joint, c.joint, it.joint);
    io(c.visible, it.visible);
    io(c.warn_if_moved, it.warn_if_moved);
    io(c.receives_shadow, it.receives_shadow);
    io(c.pose, it.pose);
    io.array(c.keys, c.key_count, it.keys);
    io(c.casts_shadow, it.casts_shadow);
    io(c.lightmap_scale, it.lightmap_scale);
    io(c.lightmap_offset, it.lightmap_offset);
    io.array(c.cells, c.cell_count, it.cells);
    io(c.draw_layer, it.draw_layer);
}

}  // namespace highvane::capi
