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

/// Premultiplied. Fog fades what is added to nothing, and all else to its own colour.
vec4 fogged(vec3 light, float cover, float fog, bool adds) {
    if (classic) light = min(light, 1);
    if (adds) return vec4(exposed(light * (1 - fog), frame.exposure, tone_curve) * cover, 0);
    return vec4(exposed(mix(light, frame.fog_color, fog), frame.exposure, tone_curve), 1) * cover;
}
