// The two triangles of a body of water. They have no area if it is hidden.
#include "render/uniforms.h"
#include "render/water/rules.h"

layout(push_constant) uniform Push {
    WaterBody water;
};

invariant gl_Position;

void main() {
    const vec2 corner = is_closed(water.gate) ? vec2(0) : vec2(0x32 >> gl_VertexIndex & 1, 0x2C >> gl_VertexIndex & 1);
    const vec3 position = water.corner + ground_axes() * vec3(corner.x * water.size.x, 0, corner.y * water.size.y);
    gl_Position = frame.to_clip * vec4(position, 1);
}
