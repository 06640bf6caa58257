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

/// Rises linearly with the distance from the camera. It leaves the background alone.
struct Fog {
    Vec3 color{1, 1, 1};
    float start = 0;
    float end = 1000;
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
};

}  // namespace highvane
