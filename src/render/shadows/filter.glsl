// Filters a shadow map.

/// A surface is lifted this far along its normal, which covers the filter's width and a simplified caster's error.
const float shadow_lift_texels = 1.75;

/// `place` is a position in the map and a depth, and `texel` a share of the map. Each tap is bilinear.
float filtered_shadow(sampler2DArrayShadow maps, vec3 place, float layer, float texel, const uint taps) {
#define TAP(x, y) textureGrad(maps, vec4(place.xy + vec2(x, y) * texel, layer, place.z), vec2(0), vec2(0))
    if (taps == 1) return TAP(0, 0);
    if (taps == 2) return (TAP(0.35, 0.35) + TAP(-0.35, -0.35)) / 2;
    return (TAP(0.5, 0.5) + TAP(-0.5, -0.5) + TAP(0.5, -0.5) + TAP(-0.5, 0.5)) / 4;
#undef TAP
}
