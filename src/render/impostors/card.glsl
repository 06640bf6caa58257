// The vertex stage of an impostor: a card that shows the picture taken from nearest to the eye. Its record has the
// ImpostorShape in place of a material's factors.
#include "render/impostors/views.h"

vec3 toward_eye_from(vec3 point) {
    return mat3(normal_rows) * (push.toward_eye.xyz - point * push.toward_eye.w);
}

ImpostorView card_view() {
    const vec3 origin = vec4(0, 0, 0, 1) * to_eye + push.shift;
    return nearest_view(ImpostorShape(normal_rows[0].w, normal_rows[1].w, normal_rows[2].w),
                        unit_or_zero(toward_eye_from(origin)));
}

/// In the impostor's space.
vec3 card_corner(ImpostorView view) {
    const vec3 facing = mat2x3(view.across, view.down) * (position.xy * view.half_size);
    return facing - view.toward * dot(facing, view.rise);
}

/// After all else that the stage hands on.
void finish_card(ImpostorView view, vec3 from_eye) {
    const vec3 toward_eye = toward_eye_from(from_eye);
    const vec3 climb = toward_eye * (view.highest / max(dot(toward_eye, view.rise), 1e-30));
    const vec2 texel = view.middle + position.xy * view.half_size;
    position_and_u.w = texel.x;
    normal_and_v = vec4(climb * mat3(to_eye), texel.y);
    plain.y = (names.y & item_receives_shadow) == 0 ? 0x80000000U : 0;
    parallax = climb * mat2x3(view.across, view.down);
    cell_bounds = vec4(view.middle - view.half_size + 0.5, view.middle + view.half_size - 0.5);
    normal_turn = mat3(normal_rows);

    depths = vec4(gl_Position.zw, (push.to_clip * vec4(normal_and_v.xyz, 0)).zw);
    // Pixels then only move away, so a device can still test their depth before it shades them.
    const vec2 front = depths.xy + depths.zw;
    gl_Position.z = clamp(front.x / max(front.y, 1e-30), 0, 1) * gl_Position.w;
}
