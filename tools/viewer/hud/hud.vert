layout(push_constant) uniform Push {
    vec2 to_clip;
    vec2 font_size;
    vec2 solid;  // The place in the font that untextured shapes name.
};

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 srgb;

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 texel;

void main() {
    gl_Position = vec4(position * to_clip - 1, 0, 1);
    color = vec4(pow(srgb.rgb, vec3(2.2)), srgb.a);
    texel = uv == solid ? vec2(-1) : uv * font_size;
}
