// What the vertex stage of any quad hands to quad.frag. VARYING is `out` or `in`.

/// Without a texture, it runs from -1 to 1.
layout(location = 0) VARYING vec2 uv;
/// Premultiplied. If painted, what is additive has no alpha, and one way of blending then serves all.
layout(location = 1) flat VARYING vec4 paint;
/// The middles of the outermost texels that may be read.
layout(location = 2) flat VARYING vec4 uv_bounds;
/// The texture and its sampler, the bits of the mip level, the flags and the layers.
layout(location = 3) flat VARYING uvec4 reading;

#ifdef IN_WORLD
layout(location = 4) VARYING vec4 position_and_softness;
/// Leans the normal outwards, as if the quad were a ball.
layout(location = 5) VARYING vec3 bulge;
#endif
