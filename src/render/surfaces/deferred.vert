// One triangle that covers the screen, with what takes a pixel's depth back to its place.

layout(push_constant) uniform Push {
    mat4 from_clip;
};

/// The place at a stored depth `s` is `farthest + s * nearing`, over its own w.
layout(location = 0) noperspective out vec4 farthest;
layout(location = 1) flat out vec4 nearing;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 4 - 1, 0, 1);
    farthest = from_clip * gl_Position;
    nearing = from_clip[2];
}
