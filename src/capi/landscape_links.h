// The links of terrain, scatter and water. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

/// C has a rule's members among those of its owner.
void link_rule(auto& io, auto& c, Like<GroundRule> auto& it) {
    io.optional(c.has_slope, c.slope, it.slope);
    io.optional(c.has_height, c.height, it.height);
    io.pointer(c.mask, it.mask);
}

void link_samples(auto& io, auto& c, auto& it) {
    io(c.samples, it.samples);
    io.attribute(c.heights, c.sample_count, it.heights);
    io.attribute(c.colors, c.sample_count, it.colors);
    io.attribute(c.holes, c.sample_count, it.holes);
}

void link(auto& io, Like<hv_terrain_layer> auto& c, Like<TerrainLayer> auto& it) {
    io.pointer(c.color, it.color);
    io.pointer(c.normal, it.normal);
    io.pointer(c.roughness_map, it.roughness_map);
    io(c.tint, it.tint);
    io(c.roughness, it.roughness);
    io(c.tile, it.tile);
    link_rule(io, c, it.where);
    io(c.slope_blend, it.slope_blend);
    io(c.height_blend, it.height_blend);
    io(c.mottling, it.mottling);
}

void link(auto& io, Like<hv_terrain> auto& c, Like<Terrain> auto& it) {
    io(c.corner, it.corner);
    io(c.size, it.size);
    link_samples(io, c, it);
    io.array(c.layers, c.layer_count, it.layers);
    io(c.layer_mask, it.layer_mask);
    io(c.casts_shadow, it.casts_shadow);
    io(c.name, it.name);
    io(c.tag, it.tag);
}

void link(auto& io, Like<hv_terrain_edit> auto& c, Like<TerrainEdit> auto& it) {
    io(c.first, it.first);
    link_samples(io, c, it);
}

void link(auto& io, Like<hv_ground> auto& c, Like<Ground> auto& it) {
    io(c.terrain, it.terrain);
    io(c.position, it.position);
    io(c.normal, it.normal);
}

void link(auto& io, Like<hv_scatter> auto& c, Like<Scatter> auto& it) {
    io(c.model, it.model);
    io(c.density, it.density);
    link_rule(io, c, it.where);
    io(c.scale, it.scale);
    io.optional(c.has_distance, c.distance, it.distance);
    io(c.seed, it.seed);
    io(c.sway, it.sway);
    io(c.tint, it.tint);
    io(c.tint_variation, it.tint_variation);
    io(c.casts_shadow, it.casts_shadow);
    io(c.layers, it.layers);
    io(c.name, it.name);
}

void link(auto& io, Like<hv_water> auto& c, Like<Water> auto& it) {
    io(c.corner, it.corner);
    io(c.size, it.size);
    io(c.color, it.color);
    io(c.clarity, it.clarity);
    io(c.wave_length, it.wave_length);
    io(c.wave_slope, it.wave_slope);
    io(c.reflects, it.reflects);
    io(c.layers, it.layers);
    io(c.name, it.name);
}

}  // namespace highvane::capi
