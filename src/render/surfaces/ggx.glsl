// The microfacet model of glTF. `alpha` is the roughness squared.

/// Below this a highlight is narrower than floats and pixels resolve.
const float least_roughness = 0.03;

float ggx_distribution(float alpha, float normal_dot_half) {
    const float root = alpha / (normal_dot_half * normal_dot_half * (alpha * alpha - 1) + 1);
    return root * root / pi;
}

/// Height-correlated Smith, with the BRDF's denominator.
float ggx_visibility(float alpha, float normal_dot_light, float normal_dot_eye) {
    const float squared = alpha * alpha;
    const float toward_eye = normal_dot_light * sqrt(normal_dot_eye * normal_dot_eye * (1 - squared) + squared);
    const float toward_light = normal_dot_eye * sqrt(normal_dot_light * normal_dot_light * (1 - squared) + squared);
    return 0.5 / max(toward_eye + toward_light, 1e-8);
}

/// How far Schlick's Fresnel term has risen from its head-on value to 1.
float fresnel_rise(float eye_dot_half) {
    const float grazing = max(1 - eye_dot_half, 0);
    return grazing * grazing * grazing * grazing * grazing;
}

/// One of `count` evenly spread half vectors around +Z, in proportion to the distribution.
vec3 ggx_half_vector(float alpha, uint index, uint count) {
    const float share = (index + 0.5) / count;
    const float turn = 2 * pi * bitfieldReverse(index) / 4294967296.0;
    const float cosine_squared = (1 - share) / (1 + (alpha * alpha - 1) * share);
    return vec3(sqrt(max(1 - cosine_squared, 0)) * vec2(cos(turn), sin(turn)), sqrt(cosine_squared));
}
