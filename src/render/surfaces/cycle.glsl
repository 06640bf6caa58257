// What repeats with time. A time is whole rounds and a rest.

vec2 frame_time() {
    return vec2(frame.time_rounds, frame.time_rest);
}

/// `rate` times `time`, less whole periods.
vec2 cycle(vec2 rate, float period, vec2 time) {
    const vec2 a_round = rate * seconds_a_round;
    const vec2 sum = (a_round - period * trunc(a_round / period)) * time.x + rate * time.y;
    return sum - period * trunc(sum / period);
}

/// Keeps a cell that starts exactly now from rounding down to the one before.
const float cell_lead = 0.001;

uint flipbook_cell(float rate, float cells, vec2 time) {
    return uint(cycle(vec2(rate), cells, time).x + cells + cell_lead) % uint(cells);
}
