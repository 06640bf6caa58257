// Green, at twice the brightness of white.
layout(location = 0) out vec4 out_color;

void main() {
    out_color = vec4(0, 2, 0, 1);
}
