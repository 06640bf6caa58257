// Colours a debug line.

layout(location = 0) flat in vec3 color;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(color, 1);
}
