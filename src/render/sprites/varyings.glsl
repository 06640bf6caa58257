// What the vertex stage of any quad hands to quad.frag. VARYING is `out` or `in`.
// They are packed, since a CPU driver sets each up and stores it for every triangle, on one thread.

/// Without a texture, it runs from -1 to 1.
layout(location = 0) VARYING vec2 uv;
/// The middles of the outermost texels that may be read.
layout(location = 1) flat VARYING vec4 uv_bounds;
/// The texture and its sampler; the mip level as a float, with flags in its last bits; and the colour as four halves.
/// That is premultiplied. If painted, what is additive has no alpha, and one way of blending then serves all.
layout(location = 2) flat VARYING uvec4 reading;
const uint flags_read = 0xFF;

#ifdef IN_WORLD
layout(location = 3) VARYING vec4 position_and_softness;
/// Leans the normal outwards, as if the quad were a ball.
layout(location = 4) VARYING vec3 bulge;
layout(location = 5) flat VARYING uint layers;
layout(location = 6) flat VARYING uint item_zone;
#endif
