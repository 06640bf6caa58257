// Tests a box against the depth pyramid.

/// The test reads at most this many texels across and down.
const uint occlusion_span = 4;

bool occluded(OrientedBox box) {
    const vec4 center = cull.to_clip * vec4(box.center, 1);
    const mat3x4 axes = mat3x4(cull.to_clip) * box.half_axes;
    vec2 low = vec2(1e30), high = vec2(-1e30);
    float nearest = 0;
    bool crosses_near_plane = false;
    UNROLLED for (int corner = 0; corner < 8; ++corner) {
        const vec4 clip = center + axes * (vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2 - 1);
        crosses_near_plane = crosses_near_plane || clip.z >= clip.w;
        const vec3 screen = clip.xyz / clip.w;
        low = min(low, screen.xy);
        high = max(high, screen.xy);
        nearest = max(nearest, screen.z);
    }
    if (crosses_near_plane) return false;

    // The margins cover the rasteriser's snapping, and the rounding of a surface that lies in its box's face.
    const vec2 pixels = vec2(cull.pyramid.pixels);
    const uvec2 first = uvec2(clamp((low * 0.5 + 0.5) * pixels - 0.1, vec2(0), pixels - 1));
    const uvec2 last = uvec2(clamp((high * 0.5 + 0.5) * pixels + 0.1, vec2(0), pixels - 1));
    nearest = nearest * 1.0001 + 1e-9;

    const uvec2 size = last - first;
    uint level = uint(max(findMSB(max(size.x, size.y) / occlusion_span), 0));
    if (any(greaterThanEqual((last >> (level + 1)) - (first >> (level + 1)), uvec2(occlusion_span)))) ++level;
    level = min(level, cull.pyramid.levels - 1);

    const uvec2 from = first >> (level + 1), to = last >> (level + 1);
    const uint start = level_start(cull.pyramid, level);
    for (uint y = from.y; y <= to.y; ++y) {
        for (uint x = from.x; x <= to.x; ++x) {
            if (Floats(cull.pyramid.texels).at[start + y * cull.pyramid.pitch + x] <= nearest) return false;
        }
    }
    return true;
}
