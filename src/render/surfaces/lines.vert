// Places the end of a debug line.
#include "render/post/tone_map.h"
#include "render/uniforms.h"

layout(push_constant) uniform Push {
    mat4 to_clip;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color_and_on_top;
layout(location = 0) flat out vec3 color;

void main() {
    gl_Position = to_clip * vec4(position, 1);
    // A line that lies in a surface should show. Without perspective, depth is a share of the whole range.
    const bool perspective = to_clip[3].w == 0;
    gl_Position.z = color_and_on_top.w != 0 ? gl_Position.w * 0.999 : gl_Position.z * (perspective ? 1.002 : 1.000001);
    color = exposed(color_and_on_top.rgb, 1, tone_curve);
}
