// The vertex stage of an impostor: a card that shows the picture taken from nearest to the eye. Its record has the
// ImpostorShape in place of a material's factors, and its outlines in place of the rest of the material.
#include "render/impostors/views.h"

vec3 toward_eye_from(vec3 point) {
    return mat3(normal_rows) * (push.toward_eye.xyz - point * push.toward_eye.w);
}

ImpostorShape card_shape() {
    const vec3 sizes = max(vec3(normal_rows[0].w, normal_rows[1].w, normal_rows[2].w), 1);
    return ImpostorShape(sizes.x, sizes.y, sizes.z);
}

ImpostorView card_view() {
    const vec3 origin = vec4(0, 0, 0, 1) * to_eye + push.shift;
    return nearest_view(card_shape(), unit_or_zero(toward_eye_from(origin)));
}

BUFFER_OF(Outlines, vec2, 8);

/// In texels from the middle of the view.
vec2 corner_in(ImpostorView view) {
    // The draw that warms the pipeline has no impostor.
    if (addresses.xy == Address(0)) return position.xy;
    return Outlines(addresses.xy).at[view.number * card_corners + whole_part(position.x)];
}

/// In the impostor's space.
vec3 card_corner(ImpostorView view) {
    const vec3 facing = mat2x3(view.across, view.down) * corner_in(view);
    return facing - view.toward * dot(facing, view.rise);
}

/// After all else that the stage hands on.
void finish_card(ImpostorView view, vec3 from_eye) {
    const vec3 toward_eye = toward_eye_from(from_eye);
    const vec3 climb = toward_eye * (view.highest / max(dot(toward_eye, view.rise), 1e-30));
    const vec2 texel = view.middle + corner_in(view);
    position_and_u.w = texel.x;
    normal_and_v = vec4(climb * mat3(to_eye), texel.y);
    plain.y = unshadowed_bit();
    parallax = climb * mat2x3(view.across, view.down);
    cell_bounds = view.middle.xyxy + vec4(-1, -1, 1, 1) * (cell_size(card_shape()) / 2 - 0.5).xyxy;
    normal_turn = mat3(normal_rows);

    depths = vec4(gl_Position.zw, (push.to_clip * vec4(normal_and_v.xyz, 0)).zw);
    // Pixels then only move away, so a device can still test their depth before it shades them.
    const vec2 front = depths.xy + depths.zw;
    gl_Position.z = clamp(front.x / max(front.y, 1e-30), 0, 1) * gl_Position.w;
}
