// A host's own drawing: a square of side 2 around `center` that faces +Z, as a strip of four vertices.
layout(push_constant) uniform Push {
    mat4 to_clip;
    vec4 center;
};

void main() {
    const vec2 corner = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2 - 1;
    gl_Position = to_clip * vec4(center.xy + corner, center.z, 1);
}
