// One triangle that covers the screen, at the far plane.

layout(location = 0) out vec2 screen;

void main() {
    screen = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 4 - 1;
    gl_Position = vec4(screen, 0, 1);
}
