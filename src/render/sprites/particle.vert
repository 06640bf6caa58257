// Works out one of an emitter's particles from its number and its age, and places a corner of it.
#include "render/sprites/particle.glsl"

#define EMITTER EmitterRecords(push.record).at[0]

float between(vec2 interval, float share) {
    return mix(interval.x, interval.y, share);
}

/// Evenly over the cap around +Z whose rim has this cosine.
vec3 on_cap(float cosine, vec2 chance) {
    const float z = mix(1, cosine, chance.x), turn = 2 * pi * chance.y;
    return vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1 - z * z, 0)), z);
}

/// From the emitter's middle. `outwards` is defined even if that is 0.
vec3 birthplace(vec3 chance, out vec3 outwards) {
    const vec3 spans = vec3(EMITTER.shape[0].w, EMITTER.shape[1].w, EMITTER.shape[2].w);
    const vec3 any_way = on_cap(-1, chance.xy);
    vec3 within = chance * 2 - 1;
    if (EMITTER.shape_kind != box_shape) {
        const float radius = pow(max(chance.z, 1e-9), 1 / max(spans.x + spans.y + spans.z, 1));
        within = unit_or_zero(any_way * spans) * (EMITTER.shape_kind == shell_shape ? 1 : radius);
    }
    const vec3 place = mat3(EMITTER.shape[0].xyz, EMITTER.shape[1].xyz, EMITTER.shape[2].xyz) * within;
    outwards = unit_or_zero(spans == vec3(0) ? any_way * EMITTER.freedom : place);
    return place;
}

vec3 heading(vec2 chance) {
    const float fanned = EMITTER.spread * (chance.x * 2 - 1);
    const vec3 way =
        EMITTER.aim[1].xyz == vec3(0) ? vec3(sin(fanned), 0, cos(fanned)) : on_cap(cos(EMITTER.spread), chance);
    return mat3(EMITTER.aim[0].xyz, EMITTER.aim[1].xyz, EMITTER.aim[2].xyz) * way;
}

/// Under drag, how far a speed of 1 carries a particle by this age, and how far an acceleration of 1.
vec2 carried(float age) {
    const float decay = EMITTER.drag * age;
    const float second = decay < 0.3 ? 0.5 - decay * (1.0 / 6 - decay * (1.0 / 24 - decay * (1.0 / 120)))
                                     : (decay - 1 + exp(-decay)) / (decay * decay);
    return vec2(decay < 0.3 ? 1 - decay * second : (1 - exp(-decay)) / decay, second * age) * age;
}

void main() {
    const uint index = uint(gl_VertexIndex) / 4;
    SeriesRecord series = EMITTER.series[0];
    uint member = index;
    for (uint next = 1; next < min(EMITTER.series_count, most_series); ++next) {
        if (index < series.end) continue;
        member = index - series.end;
        series = EMITTER.series[next];
    }
    const mat2x4 flight = dice(uvec4(series.number + member, series.salt, 0, 0));
    const mat2x4 looks = dice(uvec4(series.number + member, series.salt, 1, 0));
    const float age = max(series.age - float(int(member / max(series.each, 1))) * series.step, 0);
    const float life = age / between(EMITTER.lifetime, flight[0].w);
    if (!(life < 1)) {
        drop_particle();
        return;
    }

    vec3 outwards;
    const vec3 place = birthplace(flight[0].xyz, outwards);
    const vec3 launch = heading(flight[1].xy) * between(EMITTER.speed, flight[1].z) + outwards * EMITTER.outward;
    const vec2 way = carried(age);
    Particle it;
    it.center = EMITTER.origin + place + launch * way.x + EMITTER.push * way.y - EMITTER.motion * age;
    if (EMITTER.flutter > 0) {
        const vec3 phase = looks[1].xyz * (2 * pi);
        it.center +=
            (sin(phase + (1.5 + 2 * looks[1].yzw) * age) - sin(phase)) * EMITTER.freedom * (EMITTER.flutter / 2);
    }
    it.streak = (launch * (1 - EMITTER.drag * way.x) + EMITTER.push * way.x) * EMITTER.stretch;
    it.angle = between(EMITTER.angle, looks[0].x) + between(EMITTER.spin, looks[0].y) * age;

    float size = EMITTER.lives_and_sizes[0].y;
    it.color = EMITTER.colors[0];
    for (uint key = 1; key < min(EMITTER.key_count, most_keys); ++key) {
        const float from = EMITTER.lives_and_sizes[key - 1].x;
        const vec2 to = EMITTER.lives_and_sizes[key];
        const float share = clamp((life - from) / max(to.x - from, 1e-9), 0, 1);
        size = mix(size, to.y, share);
        it.color = mix(it.color, EMITTER.colors[key], share);
    }
    it.size = EMITTER.proportions * (size * between(EMITTER.scale, looks[0].z));

    const ArtRow art = EMITTER.art;
    const float cells = cell_count(art);
    it.cell = art.frames_a_second > 0 ? flipbook_cell(art.frames_a_second, cells, vec2(0, age))
                                      : whole_part(min(life * cells, cells - 1));
#ifdef IN_WORLD
    item_zone = EMITTER.zone;
#endif
    show_particle(it, art, EMITTER.anchor, EMITTER.softness);
}
