// What the particles of emitters and of the weather share: their dice, and their quads.
#include "render/sprites/particle_rows.h"
#include "render/uniforms.h"
// Needs the constants.
#include "render/sprites/art.glsl"

layout(push_constant) uniform Push {
    ParticlePush push;
};

/// Eight numbers from 0 to 1, by Jarzynski and Olano's pcg4d.
mat2x4 dice(uvec4 bits) {
    bits = bits * 1664525U + 1013904223U;
    UNROLLED for (int pass = 0; pass < 2; ++pass) {
        bits.x += bits.y * bits.w;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits.w += bits.y * bits.z;
        bits ^= bits >> 16;
    }
    return mat2x4(vec4(ivec4(bits >> 16)), vec4(ivec4(bits & 0xFFFFU))) * (1.0 / 65535);
}

struct Particle {
    vec3 center;
    vec3 streak;  ///< If not 0, it points along this, and is longer by it.
    vec2 size;
    float angle;
    vec4 color;
    uint cell;
};

/// All four corners of its quad go to one point that is not in the view.
void drop_particle() {
    gl_Position = vec4(2, 2, 2, 1);
}

void show_particle(Particle it, ArtRow art, vec2 anchor, float softness) {
    const bool on_screen = (art.flags & mode_bits) == screen_mode;
    const mat2x3 plane = plane_of(art.flags);
    const float w = (frame.to_clip * vec4(it.center, 1)).w;
    const float zoom = length(vec3(frame.to_clip[0].y, frame.to_clip[1].y, frame.to_clip[2].y)) * push.pixels.y / 2;
    const float pixel = on_screen ? 1 : max(w, 1e-9) / zoom;

    vec2 seen = it.streak * plane;
#ifdef IN_WORLD
    // In perspective, what flies along the view is seen to move away from its middle.
    seen = (it.streak - it.center * (frame.toward_eye.w * dot(it.streak, frame.forward) / max(w, 1e-9))) * plane;
#endif
    const float streak = min(length(seen), length(it.streak));
    const vec2 up = streak > 0 ? normalize(seen) : vec2(-sin(it.angle), cos(it.angle));

    // A quad that is thinner than a pixel would flicker. It is widened, and as much fainter.
    const vec2 size = it.size + vec2(0, streak), drawn = max(size, least_particle_pixels * pixel);
    it.color.a *= size.x * size.y / (drawn.x * drawn.y);

    const vec2 corner = quad_corner(uint(gl_VertexIndex));
    const mat2x3 axes = plane * mat2(up.y, -up.x, -up);
    const vec3 point = it.center + axes * ((corner - 0.5) * drawn);
#ifdef IN_WORLD
    gl_Position = frame.to_clip * vec4(point, 1);
    position_and_softness = vec4(point, softness);
    bulge = axes * (corner * 2 - 1);
#else
    gl_Position = on_screen ? clip_on_screen(push.pixels, anchor, point.xy) : clip_of_painted(frame.to_clip, point);
#endif
    show_art(art, it.cell, corner, drawn / pixel, false, it.color);
}
