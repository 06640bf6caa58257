// From light to what a display shows, still linear. GLSL includes this too.
#ifndef HIGHVANE_RENDER_POST_TONE_MAP_H
#define HIGHVANE_RENDER_POST_TONE_MAP_H

#include "render/shared.h"

SHARED_BEGIN

/// The first three follow ToneMap. With the last, light is left as it is, for a later pass.
SHARED_CONSTANT uint neutral_curve = 0, aces_curve = 1, clipping_curve = 2, no_curve_yet = 3;

SHARED_CONSTANT float neutral_fresnel = 0.04F, neutral_knee = 0.8F - neutral_fresnel, neutral_whitening = 0.15F;

/// Khronos PBR Neutral: base colours come out as they are, and only highlights are compressed and whitened.
SHARED_FUNCTION vec3 pbr_neutral(vec3 light) {
    const float darkest = min(min(light.x, light.y), min(light.z, 2.0F * neutral_fresnel));
    const vec3 color = light - (darkest - darkest * darkest * (0.25F / neutral_fresnel));
    const float peak = max(max(color.x, color.y), color.z);
    // Most of a picture lies below the knee, and the rest is three divisions in a row.
    if (peak <= neutral_knee) return color;
    const float compressed = 1.0F - (1.0F - neutral_knee) * (1.0F - neutral_knee) / (peak + 1.0F - 2.0F * neutral_knee);
    return mix(vec3(compressed), color * (compressed / peak), 1.0F / (neutral_whitening * (peak - compressed) + 1.0F));
}

/// The light that gave a colour, as far as that still tells.
SHARED_FUNCTION vec3 before_pbr_neutral(vec3 color) {
    const float compressed = min(max(max(color.x, color.y), color.z), 0.99F);
    if (compressed > neutral_knee) {
        const float peak =
            (1.0F - neutral_knee) * (1.0F - neutral_knee) / (1.0F - compressed) - 1.0F + 2.0F * neutral_knee;
        color = max(compressed + (color - compressed) * (neutral_whitening * (peak - compressed) + 1.0F), 0.0F) *
                (peak / compressed);
    }
    const float darkest = min(min(color.x, color.y), min(color.z, neutral_fresnel));
    return color + (sqrt(4.0F * neutral_fresnel * darkest) - darkest);
}

/// Stephen Hill's fit of the ACES reference and sRGB output transforms, brightened so that mid-grey stays near it.
SHARED_FUNCTION vec3 aces_fit(vec3 light) {
    const mat3 to_aces = mat3(0.59719F, 0.07600F, 0.02840F, 0.35458F, 0.90834F, 0.13383F, 0.04823F, 0.01566F, 0.83777F);
    const mat3 to_display =
        mat3(1.60475F, -0.10208F, -0.00327F, -0.53108F, 1.10813F, -0.07276F, -0.07367F, -0.00605F, 1.07602F);
    const vec3 x = to_aces * light / 0.6F;
    return to_display * ((x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.4329510F) + 0.238081F));
}

SHARED_FUNCTION vec3 exposed(vec3 light, float exposure, uint curve) {
    const vec3 scaled = clamp(light * exposure, 0.0F, largest_half);
    if (curve == no_curve_yet) return scaled;
    if (curve == neutral_curve) return pbr_neutral(scaled);
    return clamp(curve == aces_curve ? aces_fit(scaled) : scaled, 0.0F, 1.0F);
}

SHARED_END

#endif
