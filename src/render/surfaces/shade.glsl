// From a surface to what a pixel writes.

layout(location = color_target) out vec4 out_color;

/// Premultiplied. Fog fades each kind of blending towards what changes nothing.
vec4 blended(vec3 light, float alpha, vec4 fog) {
#ifdef FULL
    const bool blends = has(blends_alpha | blends_additive | blends_multiply);
    // Interpolation can leave a full alpha a hair short, which a GPU would round down to the next half.
    const float cover = clamp(blends ? alpha * MATERIAL.alpha * 1.00001 : 1, 0, 1) * tint_and_opacity.a;
#else
    const float cover = 1;
#endif
    if (has(blends_multiply)) return vec4(mix(vec3(1), min(light, classic ? 1 : largest_half), cover * (1 - fog.a)), 1);
    return fogged(light, cover, fog, has(blends_additive));
}

/// `normal` is the one before any normal map.
void shade(Surface surface, vec3 position, vec3 normal, float alpha, bool lit) {
    const vec3 toward_eye = toward_eye_at(position);
    if (cells_use != cells_ignored) room = room_at(position, normal);
    if (cells_use == cells_cut_out && room == no_room) {
        demote;
        return;
    }
    vec3 light = surface.color + surface.emission;
    if (lit) light = light_leaving(surface, position, normal, toward_eye);

    out_color = debug_view != 0 ? debug_color(position, surface.normal, toward_eye)
                                : blended(light, alpha, fog_at(position, toward_eye));
    if (encodes) out_color.rgb = to_srgb_quickly(out_color.rgb);
}
