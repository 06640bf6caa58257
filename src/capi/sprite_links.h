// The links of sprites and emitters. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

void link_art(auto& io, Like<hv_art> auto& c, Like<Art> auto& it) {
    io(c.texture, it.texture);
    io.optional(c.has_region, c.region, it.region);
    io(c.flipbook_columns, it.flipbook.columns);
    io(c.flipbook_rows, it.flipbook.rows);
    io(c.flipbook_frames_per_second, it.flipbook.frames_per_second);
    io(c.filter, it.filter);
    io(c.additive, it.additive);
}

void link(auto& io, Like<hv_sprite> auto& c, Like<Sprite> auto& it) {
    link_art(io, c.art, it.art);
    io(c.transform, it.transform);
    io(c.size, it.size);
    io(c.pivot, it.pivot);
    io(c.z, it.z);
    io(c.tint, it.tint);
    io(c.flip_x, it.flip_x);
    io(c.flip_y, it.flip_y);
    io(c.start, it.start);
    io(c.loop, it.loop);
    io(c.mode, it.mode);
    io(c.anchor, it.anchor);
    io(c.parent, it.parent);
    io(c.visible, it.visible);
    io(c.layers, it.layers);
    io(c.tag, it.tag);
}

void link(auto& io, Like<hv_emitter> auto& c, Like<Emitter> auto& it) {
    link_art(io, c.art, it.art);
    io(c.position, it.position);
    io(c.rotation, it.rotation);
    io(c.shape, it.shape);
    io(c.extent, it.extent);
    io(c.rate, it.rate);
    io.array(c.bursts, c.burst_count, it.bursts);
    io.optional(c.has_start, c.start, it.start);
    io.optional(c.has_stop, c.stop, it.stop);
    io(c.lifetime, it.lifetime);
    io(c.seed, it.seed);
    io(c.direction, it.direction);
    io(c.speed, it.speed);
    io(c.spread, it.spread);
    io(c.outward, it.outward);
    io(c.gravity, it.gravity);
    io(c.drag, it.drag);
    io(c.wind, it.wind);
    io(c.flutter, it.flutter);
    io(c.motion, it.motion);
    io.attribute(c.keys, c.key_count, it.keys);
    io(c.scale, it.scale);
    io(c.angle, it.angle);
    io(c.spin, it.spin);
    io(c.stretch, it.stretch);
    io(c.softness, it.softness);
    io(c.lit, it.lit);
    io(c.mode, it.mode);
    io(c.anchor, it.anchor);
    io(c.z, it.z);
    io(c.layers, it.layers);
    io(c.name, it.name);
}

void link(auto& io, Like<hv_world_sprite> auto& c, Like<WorldSprite> auto& it) {
    io.pointer(c.image, it.image);
    io.pointer(c.sprite, it.sprite);
    io.optional(c.has_parent, c.parent, it.parent);
}

void link(auto& io, Like<hv_world_emitter> auto& c, Like<WorldEmitter> auto& it) {
    io.pointer(c.image, it.image);
    io.pointer(c.emitter, it.emitter);
}

}  // namespace highvane::capi
