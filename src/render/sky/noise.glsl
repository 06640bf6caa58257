// Smooth noise from 0 to 1, with a cell to the unit. It repeats after `noise_period`.

float cell_noise(uvec2 cell) {
    uint bits = cell.x % noise_period * 0x9E3779B1U + cell.y % noise_period * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return uintBitsToFloat(bits >> 9 | 0x3F800000U) - 1;
}

float smooth_noise(vec2 place) {
    const vec2 start = floor(place);
    const vec2 wrapped = start - floor(start / noise_period) * noise_period;
    const uvec2 cell = uvec2(whole_part(wrapped));
    const vec2 within = smoothstep(0, 1, place - start);
    return mix(mix(cell_noise(cell), cell_noise(cell + uvec2(1, 0)), within.x),
               mix(cell_noise(cell + uvec2(0, 1)), cell_noise(cell + 1), within.x), within.y);
}

/// Four octaves. Each fades out before it is as fine as a pixel, which spans `footprint`.
float fading_noise(vec2 place, float footprint) {
    float sum = 0.5;
    UNROLLED for (int octave = 0; octave < 4; ++octave) {
        const float scale = octave == 0 ? 1 : octave == 1 ? 3 : octave == 2 ? 15 : 47;
        sum += (smooth_noise((octave % 2 == 0 ? place : vec2(place.x + place.y, place.x - place.y)) * scale) - 0.5) *
               clamp(1.5 - 2 * footprint * scale, 0, 1) / 4;
    }
    return sum;
}
