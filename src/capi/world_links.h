// The links of models and worlds as files give them. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

using SlotImage = std::pair<MapSlot, SharedImage>;

void link(auto& io, Like<hv_slot_image> auto& c, auto& it) {
    io(c.slot, it.first);
    io.pointer(c.image, it.second);
}

void link(auto& io, Like<hv_material_data> auto& c, Like<MaterialData> auto& it) {
    io.pointer(c.material, it.material);
    std::vector<SlotImage> images(it.images.begin(), it.images.end());
    io.array(c.images, c.image_count, images);
    if constexpr (std::is_same_v<decltype(io), Reader&>) it.images.insert(images.begin(), images.end());
}

void link(auto& io, Like<hv_model_data> auto& c, Like<ModelData> auto& it) {
    io(c.name, it.name);
    io.array(c.meshes, c.mesh_count, it.meshes);
    io.array(c.materials, c.material_count, it.materials);
    io.array(c.parts, c.part_count, it.parts);
    io.pointer(c.skeleton, it.skeleton);
    io.array(c.skins, c.skin_count, it.skins);
    io.array(c.clips, c.clip_count, it.clips);
    io.pointer(c.space, it.space);
    io.array(c.cameras, c.camera_count, it.cameras);
    io.array(c.lights, c.light_count, it.lights);
    io.pointer(c.sun, it.sun);
    io.array(c.warnings, c.warning_count, it.warnings);
}

void link(auto& io, Like<hv_world_animation> auto& c, Like<WorldAnimation> auto& it) {
    io(c.clip, it.clip);
    io(c.offset, it.offset);
    io(c.speed, it.speed);
    io(c.loop, it.loop);
}

void link(auto& io, Like<hv_world_instance> auto& c, Like<WorldInstance> auto& it) {
    io(c.model, it.model);
    io.pointer(c.instance, it.instance);
    io.optional(c.has_parent, c.parent, it.parent);
    io.pointer(c.animation, it.animation);
}

void link(auto& io, Like<hv_world_light> auto& c, Like<WorldLight> auto& it) {
    io.pointer(c.light, it.light);
    io.optional(c.has_parent, c.parent, it.parent);
}

void link(auto& io, Like<hv_world_scatter> auto& c, Like<WorldScatter> auto& it) {
    io(c.model, it.model);
    io.pointer(c.scatter, it.scatter);
}

void link(auto& io, Like<hv_world> auto& c, Like<World> auto& it) {
    io.array(c.models, c.model_count, it.models);
    io.array(c.instances, c.instance_count, it.instances);
    io.pointer(c.lighting, it.lighting);
    io.array(c.cameras, c.camera_count, it.cameras);
    io.array(c.warnings, c.warning_count, it.warnings);
    io.array(c.lights, c.light_count, it.lights);
    io.array(c.terrains, c.terrain_count, it.terrains);
    io.array(c.scatters, c.scatter_count, it.scatters);
    io.array(c.waters, c.water_count, it.waters);
    io.array(c.cells, c.cell_count, it.cells);
    io.array(c.portals, c.portal_count, it.portals);
    io.array(c.sprites, c.sprite_count, it.sprites);
    io.array(c.emitters, c.emitter_count, it.emitters);
}

}  // namespace highvane::capi
