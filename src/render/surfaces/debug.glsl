// What the debug views show in place of light.

/// Blue, cyan, green, yellow, orange, red, magenta, white, and round again.
vec3 numbered_color(uint number) {
    const vec3 colors[8] = {vec3(0, 0, 1),    vec3(0, 1, 1), vec3(0, 1, 0), vec3(1, 1, 0),
                            vec3(1, 0.25, 0), vec3(1, 0, 0), vec3(1, 0, 1), vec3(1, 1, 1)};
    return colors[number % 8];
}

vec4 debug_color(vec3 position, vec3 normal, vec3 toward_eye) {
    if (debug_view == overdraw_view) return vec4(0.125, 0.03125, 0.0078125, 0);
    if (debug_view == normals_view) return vec4(normal / 2 + 0.5, 1);

    vec3 color = vec3(0.05);
    vec4 fit;
    const float depth = dot(position, frame.forward);
    if (debug_view == cells_view && room != 0) color = numbered_color(room * 3 % 7);
    if (debug_view == levels_view) color = numbered_color(level_of_detail());
    if (debug_view == cascades_view && shadow_taps > 0 && depth < frame.shadow.distance)
        color = numbered_color(uint(cascade_at(depth, fit)));
    if (debug_view == slices_view && has_local_lights) color = numbered_color(slice_of(position));
    if (debug_view == lights_view && has_local_lights) {
        const uint count = lights_around(position).y;
        if (count > 0) color = numbered_color(min(findMSB(count), 7));
    }
    return vec4(color * mix(0.25, 1, abs(dot(normal, toward_eye))), 1);
}
