// Shows the sky behind the scene, or any backdrop through the fog under water.
#include "render/post/tone_map.h"
#include "render/uniforms.h"
// Needs the constants above.
#include "render/sky/backdrop.glsl"

layout(push_constant) uniform Push {
    BackgroundRays rays;
};

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_instance;

void main() {
    const vec3 direction = normalize(rays.middle + rays.across.xyz * screen.x + rays.down.xyz * screen.y);
    out_color = vec4(exposed(backdrop_toward(direction, true), frame.exposure, tone_curve), 1);
    out_instance = vec4(0);
}
