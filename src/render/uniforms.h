// What the shaders that draw know about a frame. GLSL includes this too.
#ifndef HIGHVANE_RENDER_UNIFORMS_H
#define HIGHVANE_RENDER_UNIFORMS_H

#include "render/cells/rows.h"
#include "render/lights/rules.h"

SHARED_BEGIN

SHARED_CONSTANT uint max_cascades = 4;
/// Time is whole rounds of this many seconds and a rest, so that floats hold it after days of play.
SHARED_CONSTANT float seconds_a_round = 256.0F;
/// Roughness rises evenly over the levels of the prefiltered environment.
SHARED_CONSTANT uint reflection_levels = 6;

/// The pass textures of a lit surface.
SHARED_CONSTANT uint shadow_slot = 0, reflection_slot = 1, irradiance_slot = 2, brdf_slot = 3, background_slot = 4;
SHARED_CONSTANT uint local_shadow_slot = 5, stored_surface_slot = 6, stored_depth_slot = background_slot;
/// What a surface writes: its colour, its instance, and for deferred lighting itself.
SHARED_CONSTANT uint color_target = 0, instance_target = 1, surface_target = 2;

/// The ids of the specialisation constants.
SHARED_CONSTANT uint shadow_taps_id = 0, environment_lit_id = 1, tone_curve_id = 2, samples_id = 3, classic_id = 4;
SHARED_CONSTANT uint has_local_lights_id = 5, unusual_lights_id = 6, local_shadow_taps_id = 7, debug_view_id = 8;
SHARED_CONSTANT uint has_sun_id = 9, encodes_id = 10, impostor_glows_id = 14;

/// These follow DebugView.
SHARED_CONSTANT uint lights_view = 1, slices_view = 2, cascades_view = 3, levels_view = 4, overdraw_view = 5,
                     normals_view = 6, cells_view = 7;

struct LocalLightConstants {
    Slicing slicing;
    Address records;
    Address clusters;
    Address indices;
    float shadow_texel;  ///< As a share of a map.
    float shadow_near;   ///< A map holds this over the depth.
    uint near_count;
    uint unused;
    uvec2 unused_too;
    ARRAY(NearLight, max_near_lights) nearby;  ///< Spare ones reach nowhere.
};

struct SunShadowConstants {
    ARRAY(vec4, 3) axes;                 ///< Across the maps, down them, and towards the sun.
    ARRAY(vec4, max_cascades) cascades;  ///< From those axes to a map: an offset, and in w a scale.
    vec4 ends;                           ///< The view depth at which each cascade gives way to the next.
    float texel;                         ///< As a share of a map.
    float distance;
    float fade_slope;
    float unused;
};

/// These follow Backdrop.
SHARED_CONSTANT uint environment_backdrop = 1, sky_backdrop = 2;
/// Noise repeats after this many of its cells.
SHARED_CONSTANT uint noise_period = 1024;

/// Exponential fog, and what lies behind everything.
struct AirConstants {
    vec3 vertical;
    float density;     ///< At the eye.
    float thinning;    ///< For each unit of height.
    float ceiling;     ///< Above the eye, where the fog ends.
    float eye_drop;    ///< How far a reflection's eye is below the true one.
    float sky_height;  ///< Fog takes the backdrop to be a roof this high. At 0, it leaves it alone.
    vec3 toward_sun;
    uint backdrop;
    vec3 zenith;
    float night;
    vec3 horizon;  ///< Or the background colour.
    float overcast;
    vec3 glow;
    float noise_scale;  ///< With `noise_origin`, from a place on the ground to the noise that roughens layers' edges.
    vec4 cloud_light;
    vec4 cloud_shade;
    vec2 cloud_drift;
    vec2 noise_origin;
};

/// Positions are relative to the eye.
struct FrameConstants {
    vec4 toward_eye;  ///< The direction from a point is `xyz - point * w`, which suits both kinds of camera.
    vec3 forward;
    float exposure;
    vec3 right;
    float time_rounds;
    vec3 up;
    float time_rest;
    vec3 toward_sun;
    float fog_start;
    vec3 sun_light;
    float fog_slope;
    vec3 ambient;
    float environment_intensity;
    vec3 fog_color;
    uint sun_layers;
    ARRAY(vec4, 3) environment_axes;
    SunShadowConstants shadow;
    LocalLightConstants lights;
    Address instances;
    uvec2 unused;
    AirConstants air;
    mat4 to_clip;
    vec4 depth_terms;  ///< A stored depth `s` stands for the view depth `(x + y * s) / (z + w * s)`.
    CellConstants cells;
};
SHARED_SIZE(FrameConstants, 704 + max_near_lights * sizeof(NearLight))

/// The push constants of the background: the ray through the middle of the screen, and its change towards two sides.
struct BackgroundRays {
    vec3 middle;
    float level;
    vec4 across;
    vec4 down;
};

SHARED_END

#ifndef __cplusplus
layout(constant_id = shadow_taps_id) const uint shadow_taps = 0;
layout(constant_id = environment_lit_id) const bool environment_lit = false;
layout(constant_id = tone_curve_id) const uint tone_curve = 0;
layout(constant_id = samples_id) const int samples = 1;
layout(constant_id = classic_id) const bool classic = false;
layout(constant_id = has_local_lights_id) const bool has_local_lights = false;
/// Whether any light may have a flag set.
layout(constant_id = unusual_lights_id) const bool unusual_lights = false;
layout(constant_id = local_shadow_taps_id) const uint local_shadow_taps = 0;
layout(constant_id = debug_view_id) const uint debug_view = 0;
layout(constant_id = has_sun_id) const bool has_sun = true;
layout(constant_id = encodes_id) const bool encodes = false;

layout(set = pass_set, binding = constants_binding) uniform Constants {
    FrameConstants frame;
};

/// From ground coordinates to the world's axes.
mat3 ground_axes() {
    return mat3(vec3(1, 0, 0), frame.air.vertical, vec3(0, -frame.air.vertical.z, frame.air.vertical.y));
}

vec3 along(vec4 axes[3], vec3 direction) {
    return vec3(dot(axes[0].xyz, direction), dot(axes[1].xyz, direction), dot(axes[2].xyz, direction));
}
#endif

#endif
