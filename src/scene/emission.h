// What follows from an emitter's description: which of its particles are alive, and how far they can get.
#pragma once

#include <highvane/particles.h>

#include "core/math.h"

#include <array>

namespace highvane::scene {

/// The steady flow, and each burst.
inline constexpr std::size_t max_series = 1 + max_bursts;

/// Births at even steps, the oldest first. The flow is one particle at each, and a burst many.
struct LiveSeries {
    std::int64_t oldest = 0;  ///< Its number, which never changes.
    std::uint32_t births = 0;
    std::uint32_t each = 0;
    double age = 0;  ///< Of the oldest.
    double step = 0;
};

/// The births that are younger than the longest lifetime. Those that an emitter lacks are empty.
std::array<LiveSeries, max_series> alive_at(const Emitter& emitter, double time);
/// What those add up to at any time, at most.
double most_alive(const Emitter& emitter);

/// 1 along the axes that its particles move along, and 0 across its plane.
glm::vec3 freedom_of(const Emitter& emitter, const Space& space);
/// Of any length.
glm::vec3 launch_direction(const Emitter& emitter, const Space& space);

/// An emitter's vectors, along the world's axes and flattened to its plane.
struct Flight {
    glm::vec3 freedom;
    glm::vec3 extent;  ///< Along its own axes.
    glm::mat3 shape;   ///< Those axes, that long.
    glm::vec3 direction;
    glm::vec3 push;  ///< The acceleration of a particle at rest: gravity and the wind.
    glm::vec3 motion;
    Box reach;  ///< From its position, around every particle of any age.
};

Flight flight_of(const Emitter& emitter, const Vec3& wind, const Space& space);

}  // namespace highvane::scene
