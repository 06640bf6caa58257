// Places a corner of a raindrop or a snowflake. Each has its place in the world, whichever way the camera moves.
#include "render/sprites/particle.glsl"

BUFFER_OF(WeatherRecords, WeatherRecord, 16);
BUFFER_OF(Shelters, vec4, 16);

#define WEATHER WeatherRecords(push.record).at[0]

bool is_sheltered(vec3 center, float radius) {
    bool sheltered = false;
    for (uint next = 0; next < push.shelter_end;) {
        const uint end = next + 1 + uint(Shelters(push.shelters).at[next].x);
        bool inside = true;
        for (++next; next < end; ++next)
            inside = inside && dot(Shelters(push.shelters).at[next], vec4(center, 1)) > -radius;
        sheltered = sheltered || inside;
    }
    return sheltered;
}

void main() {
    const uint index = uint(gl_VertexIndex) / 4;
    const WeatherLayer layer = WEATHER.layers[index % weather_layers];
    const mat2x4 chance = dice(uvec4(index, WEATHER.seed, 0, 0));
    const vec3 in_box = fract(chance[0].xyz + layer.slide) * 2 - 1;
    // Whole turns in a round of time, so that nothing jumps when the next starts.
    const vec3 turns = floor(30 + 60 * chance[1].yzw) * (frame.time_rest / seconds_a_round) + chance[1].xyz;

    Particle it;
    it.center = layer.center + in_box * (layer.box / 2) + sin(fract(turns) * (2 * pi)) * layer.flutter;
    it.streak = layer.velocity * WEATHER.stretch;
    it.size = vec2(layer.size * (0.6 + 0.8 * chance[0].w));
    it.angle = 0;
    it.cell = 0;
    // They fade before they leave the box, and before they are near enough to fill the view.
    it.color = WEATHER.color;
    it.color.a *=
        clamp(3 - 3 * length(in_box), 0, 1) * clamp(dot(it.center, frame.forward) / layer.box * 12 - 0.8, 0, 1);
    if (!(it.color.a > 0) || is_sheltered(it.center, it.size.x + length(it.streak) / 2)) {
        drop_particle();
        return;
    }
    item_zone = 0;
    show_particle(it, ArtRow(0, 0x10001U, 0x10001U, 0x10001U, no_texture, billboard_mode | art_is_round, 0, ~0U),
                  vec2(0), 0);
}
