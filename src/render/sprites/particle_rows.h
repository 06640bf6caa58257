// What the device makes particles from. GLSL includes this too.
#ifndef HIGHVANE_RENDER_SPRITES_PARTICLE_ROWS_H
#define HIGHVANE_RENDER_SPRITES_PARTICLE_ROWS_H

#include "render/sprites/rows.h"
#include "render/visibility/jobs.h"

SHARED_BEGIN

SHARED_CONSTANT uint most_keys = 8, most_series = 8;
SHARED_CONSTANT float least_particle_pixels = 1.5F;
/// These follow EmitterShape.
SHARED_CONSTANT uint box_shape = 0, shell_shape = 2;

/// Births at even steps, the oldest first.
struct SeriesRecord {
    uint end;     ///< One past its last particle in the draw.
    uint number;  ///< Of its first particle, among all that the series ever has.
    uint each;    ///< Particles a birth.
    uint salt;
    float age;
    float step;
};

/// One emitter in one frame. Vectors are as in scene::Flight.
struct EmitterRecord {
    ArtRow art;
    vec3 origin;  ///< From the eye, or on the screen from the anchor.
    uint count;
    ARRAY(vec4, 3) shape;  ///< In w, whether it has any extent that way.
    ARRAY(vec4, 3) aim;    ///< Two ways across the direction, and that. In a plane the second is 0.
    vec3 push;
    float drag;
    vec3 motion;
    float flutter;
    vec3 freedom;
    uint shape_kind;
    vec3 reach_center;
    float spread;  ///< In radians, like the other angles.
    vec3 reach_extent;
    float outward;
    vec2 lifetime;
    vec2 speed;
    vec2 scale;
    vec2 angle;
    vec2 spin;
    vec2 proportions;  ///< Of its art. The longer side is 1.
    vec2 anchor;
    float stretch;
    float softness;
    uint key_count;
    uint series_count;
    uint zone;
    uint unused;
    ARRAY(vec4, most_keys) colors;
    ARRAY(vec2, most_keys) lives_and_sizes;
    ARRAY(SeriesRecord, most_series) series;
};
SHARED_SIZE(EmitterRecord, 688)

/// Rain and snow fill boxes of several sizes around the eye, so that they are dense nearby and still reach far.
SHARED_CONSTANT uint weather_layers = 6;

/// A pattern that repeats with the size of its box, and slides through the world.
struct WeatherLayer {
    vec3 slide;  ///< In boxes.
    float box;
    vec3 velocity;
    float size;   ///< Of a particle.
    vec3 center;  ///< From the eye.
    float flutter;
};

struct WeatherRecord {
    ARRAY(WeatherLayer, weather_layers) layers;
    vec4 color;
    float stretch;
    uint seed;
    uvec2 unused;
};

struct ParticlePush {
    Address record;
    vec2 pixels;
    /// Convex volumes that weather stays out of. Each is a vec4 with its number of planes in x, and then those planes.
    Address shelters;
    uint shelter_end;
};

/// The push constants of sight.comp.
struct EmitterSight {
    mat4 to_clip;
    PyramidLayout pyramid;
    Address records;
    Address commands;
    Address tallies;
    uint count;
};

SHARED_END

#ifndef __cplusplus
BUFFER_OF(EmitterRecords, EmitterRecord, 16);
#endif

#endif
