// A surface at one pixel, and the way from its light to the view's target.

struct Surface {
    vec3 color;
    vec3 normal;
    float metallic;
    float roughness;
    vec3 reflectance;  ///< Of the dielectric, seen head-on. For Blinn-Phong, the colour of the highlight.
    float specular;    ///< The weight of the dielectric's reflection. For Blinn-Phong, the shininess.
    float occlusion;
    vec3 emission;
    vec3 baked_light;
};

/// The colour of the fog, and how much of a point in `room` it hides.
vec4 fog_at(vec3 position, vec3 toward_eye) {
    const float distance = -dot(position, toward_eye);
    if (!room_has(room_has_fog)) return vec4(frame.fog_color, fog_before(position, distance));
    const vec4 terms = ROOM(room).fog;
    return vec4(ROOM(room).fog_color,
                max(clamp((distance - terms.x) * terms.y, 0, 1), fog_of_depth(terms.z * distance)));
}

/// Premultiplied. Fog fades what is added to nothing, and all else to its own colour.
vec4 fogged(vec3 light, float cover, vec4 fog, bool adds) {
    if (classic) light = min(light, 1);
    if (adds) return vec4(exposed(light * (1 - fog.a), frame.exposure, tone_curve) * cover, 0);
    return vec4(exposed(mix(light, fog.rgb, fog.a), frame.exposure, tone_curve), 1) * cover;
}

vec3 toward_eye_at(vec3 position) {
    return unit_or_zero(frame.toward_eye.xyz - position * frame.toward_eye.w);
}
