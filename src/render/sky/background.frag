// Shows the environment behind the scene.
#include "render/post/tone_map.h"
#include "render/uniforms.h"
// Needs the constants above.
#include "render/sky/source.glsl"

layout(push_constant) uniform Push {
    BackgroundRays rays;
};

layout(location = 0) in vec2 screen;
layout(location = 0) out vec4 out_color;
layout(location = 1) out vec4 out_instance;

void main() {
    const vec3 direction = rays.middle + rays.across.xyz * screen.x + rays.down.xyz * screen.y;
    const vec3 light = source_light(along(frame.environment_axes, direction), rays.level) * frame.environment_intensity;
    out_color = vec4(exposed(light, frame.exposure, tone_curve), 1);
    out_instance = vec4(0);
}
