// Emitters of particles. The device works each particle out from the seed and the frame's time alone, so nothing is
// simulated or stored: any time can be shown, in any order, and a million cost the CPU what one does.
//
//     scene.add_emitter({.position = {0, 1, 0}, .rate = 200, .lifetime = {1, 2}, .speed = {2, 4}, .spread = 20,
//                        .gravity = {0, -9.8F, 0}, .keys = {{0, 0.1F, {8, 3, 1, 1}}, {1, 0.02F, {1, 0, 0, 0}}}});
//
// It follows that an edit applies to the particles under way too. To let an emitter die down, give it a `stop`.
#pragma once

#include <highvane/landscape.h>
#include <highvane/sprites.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

/// These are for one emitter. The first is in particles a second, and the second counts those that can be alive at
/// once.
inline constexpr float max_particle_rate = 1'000'000;
inline constexpr std::uint32_t max_particles = 2'000'000;
inline constexpr std::size_t max_bursts = 7;
inline constexpr std::size_t max_particle_keys = 8;

/// Where particles are born, evenly. With one extent at 0 these are a rectangle, a disc and a ring.
enum class EmitterShape : std::uint8_t { box, ball, shell };

struct Burst {
    double time = 0;  ///< After the emitter's start, or after time 0.
    std::uint32_t count = 0;
    float interval = 0;  ///< If above 0, it repeats.
    bool operator==(const Burst&) const = default;
};

/// How a particle looks at one point of its life. Between keys it changes evenly.
struct ParticleKey {
    float life = 0;  ///< From 0, at birth, to 1.
    float size = 0.1F;
    Vec4 color{1, 1, 1, 1};
    bool operator==(const ParticleKey&) const = default;
};

/// Each particle draws its own value from each interval. Lengths are in the scene's units, or in pixels on the screen.
struct Emitter {
    Art art{};  ///< A flipbook without a rate plays once over each life.
    Position position{};
    Quaternion rotation{};  ///< Turns its shape and `direction`.
    EmitterShape shape = EmitterShape::box;
    Vec3 extent{};  ///< Half its size.

    float rate = 0;  ///< Particles a second.
    std::vector<Burst> bursts{};
    std::optional<double> start{};  ///< By default, it has always run.
    std::optional<double> stop{};   ///< None is born from then on.
    Interval lifetime{1, 1};
    std::uint32_t seed = 0;

    Vec3 direction{0, 1, 0};
    Interval speed{};
    float spread = 0;   ///< Around `direction`, in degrees. At 180 they fly every way.
    float outward = 0;  ///< A speed away from its middle, besides.
    Vec3 gravity{};
    float drag = 0;     ///< The share of its speed through the air that a particle loses, at a rate a second.
    float wind = 1;     ///< How much of `Lighting::wind` moves that air. It acts through `drag`.
    float flutter = 0;  ///< How far particles wander from their paths.
    Vec3 motion{};      ///< The velocity at which the host moves it. Particles are then left behind, as a trail.

    std::vector<ParticleKey> keys{{}};  ///< In order of life.
    Interval scale{1, 1};
    Interval angle{};   ///< At birth, in degrees.
    Interval spin{};    ///< In degrees a second.
    float stretch = 0;  ///< Turns each along its flight, and lengthens it by this many seconds of that.
    /// These two are for billboards. A particle fades as it comes within `softness` of the surface behind it.
    float softness = 0;
    bool lit = false;  ///< By all light, from any side, with shadows.

    /// As a sprite's. In the first two modes particles stay in the plane, and the emitter has its place among sprites.
    SpriteMode mode = SpriteMode::billboard;
    Vec2 anchor{};
    float z = 0;
    LayerMask layers = 1;
    std::string name{};
    bool operator==(const Emitter&) const = default;
};

}  // namespace highvane
