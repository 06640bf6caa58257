#extension GL_EXT_buffer_reference : require

// One byte a texel. The font is made of whole pixels, so it needs no sampler, and so no descriptors.
layout(buffer_reference, std430, buffer_reference_align = 4) readonly buffer Font {
    uint words[];
};

layout(push_constant) uniform Push {
    layout(offset = 8) vec2 font_size;
    layout(offset = 24) Font font;
};

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 texel;

layout(location = 0) out vec4 out_color;

void main() {
    out_color = color;
    // Panels cover far more pixels than letters do, and reads are slow on a CPU driver.
    if (texel.x < 0) return;
    const uvec2 place = uvec2(clamp(texel, vec2(0), font_size - 1));
    const uint index = place.y * uint(font_size.x) + place.x;
    out_color.a *= float(font.words[index / 4] >> (index % 4 * 8) & 255) / 255;
}
