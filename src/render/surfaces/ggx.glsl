// The microfacet model of glTF. `alpha` is the roughness squared.

/// Below this a highlight is narrower than floats and pixels resolve.
const float least_roughness = 0.03;

/// It takes the squared cosine of the half vector as a fraction, and gives one, so that a caller divides only once.
vec2 ggx_distribution(float alpha_squared, vec2 normal_dot_half_squared) {
    const float above = normal_dot_half_squared.x, below = normal_dot_half_squared.y;
    const float root = above * alpha_squared + (below - above);
    return vec2(alpha_squared * (1 / pi) * (below * below), root * root);
}

float quotient(vec2 fraction) {
    return fraction.x / fraction.y;
}

float ggx_masking(float alpha_squared, float cosine) {
    return sqrt(cosine * cosine * (1 - alpha_squared) + alpha_squared);
}

/// Height-correlated Smith, with the BRDF's denominator. `eye_masking` is that of `normal_dot_eye`.
vec2 ggx_visibility(float alpha_squared, float normal_dot_light, float normal_dot_eye, float eye_masking) {
    return vec2(
        0.5, max(normal_dot_light * eye_masking + normal_dot_eye * ggx_masking(alpha_squared, normal_dot_light), 1e-8));
}

/// How far Schlick's Fresnel term has risen from its head-on value to 1.
float fresnel_rise(float eye_dot_half) {
    const float grazing = max(1 - eye_dot_half, 0);
    const float squared = grazing * grazing;
    return squared * squared * grazing;
}

/// One of `count` evenly spread half vectors around +Z, in proportion to the distribution.
vec3 ggx_half_vector(float alpha, uint index, uint count) {
    const float share = (index + 0.5) / count;
    const float turn = 2 * pi * bitfieldReverse(index) / 4294967296.0;
    const float cosine_squared = (1 - share) / (1 + (alpha * alpha - 1) * share);
    return vec3(sqrt(max(1 - cosine_squared, 0)) * vec2(cos(turn), sin(turn)), sqrt(cosine_squared));
}
