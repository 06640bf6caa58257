// A scene's light and air. It has only the light that is named here. Colours are linear; lengths are in its units.
#pragma once

#include <highvane/image.h>
#include <highvane/instance.h>
#include <highvane/math.h>

#include <cstdint>
#include <optional>

namespace highvane {

struct Sun {
    Vec3 direction{0, -1, 0};  ///< The way that the light travels.
    Vec3 color{1, 1, 1};
    float intensity = 1;  ///< In lux. At pi, a white matte surface that faces the sun shows about 1.
    bool shadows = true;
    std::optional<float> shadow_distance{};  ///< The view depth by which shadows have faded out; by default, 100 m.
    LayerMask layers = all_layers;  ///< It lights, and is blocked by, the instances that share a bit with this.
};

/// It leaves the background alone, but for a Sky.
struct Fog {
    Vec3 color{1, 1, 1};  ///< Under a Sky, it multiplies the colour of the horizon.
    /// It rises linearly between these distances from the camera, unless it has a density.
    float start = 0;
    float end = 1000;
    /// Makes it exponential: the share of the light that each unit of length takes.
    std::optional<float> density{};
    /// Makes that a height fog: the density holds at `base`, and falls to about a third with each such rise.
    std::optional<float> thinning_height{};
    float base = 0;
};

/// A time of day. It gives the sun or the moon, the background and the colour of the fog, and adds to the ambient
/// colour. Of `Lighting::sun`, only what concerns shadows and layers then applies. East is +X, and south +Z (-Y if Z is
/// up).
struct Sky {
    double hour = 12;           ///< At time 0.
    double hours_a_second = 0;  ///< The light moves in steps of 15 seconds of its day, and each redraws the shadows.
    float latitude = 45;        ///< In degrees, like the next two.
    float declination = 10;     ///< Of the sun: 23 at midsummer in the north, and -23 at midwinter.
    float yaw = 0;              ///< Turns it about the up axis.
    float overcast = 0.25F;     ///< From 0, a clear sky, to 1, which hides the sun.
};

/// Light from an image of the surroundings, whose top is the scene's up.
struct Environment {
    SharedImage image{};  ///< Equirectangular or a cube map; rgba32f, or rgba8 in sRGB, or block-compressed.
    float intensity = 1;
    float yaw = 0;            ///< Turns it about the up axis, in degrees.
    bool background = false;  ///< Shows it behind the scene, in place of the background colour.
};

/// Which of the named light shines.
enum class LightSource : std::uint8_t {
    all,
    scene,        ///< The sun, local lights and the ambient colour. The environment is at most a background.
    environment,  ///< The environment alone.
};

struct Lighting {
    std::optional<Sun> sun{};
    Vec3 ambient{};     ///< Multiplies the diffuse colour.
    Vec3 background{};  ///< Tone-mapped like everything else.
    std::optional<Fog> fog{};
    std::optional<Environment> environment{};
    LightSource source = LightSource::all;
    /// Lights, fogs and blends in gamma space, as older games did. Textures and all colours are then display values,
    /// used as they are, and no tone map applies.
    bool classic = false;
    /// Lets every local light cast a shadow. `Light::shadows` then only makes one more important.
    bool auto_shadows = false;
    std::optional<Sky> sky{};
    Vec3 wind{};  ///< In units a second. It sways scatter, roughens water and moves clouds and particles.
    /// From 0 to 1, a downpour or a blizzard. They fall around each camera, with the wind, and stay out of cells.
    float rain = 0;
    float snow = 0;
};

}  // namespace highvane
