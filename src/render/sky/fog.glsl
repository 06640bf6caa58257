// How much of a point the fog hides.

/// It is made to end, so that what lies beyond can be culled.
float fog_of_depth(float optical_depth) {
    return min((1 - exp(-min(optical_depth, 80))) * 1.004, 1);
}

float fog_before(vec3 position, float distance) {
    if (frame.air.density == 0) return clamp((distance - frame.fog_start) * frame.fog_slope, 0, 1);
    const float rise = dot(position, frame.air.vertical) - frame.air.eye_drop;
    const float thinned = max(rise * frame.air.thinning, -80);
    const float mean = abs(thinned) > 0.01 ? (1 - exp(-thinned)) / thinned : 1 - thinned / 2;
    const float depth =
        frame.air.density * mean * max(distance, 0) * (frame.air.ceiling / max(rise, frame.air.ceiling));
    return fog_of_depth(depth);
}
