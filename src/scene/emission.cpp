#include "scene/emission.h"

#include "scene/sprite_shapes.h"

#include <algorithm>
#include <numbers>

namespace highvane::scene {
namespace {

struct Rhythm {
    double first = 0;
    double frequency = 0;  ///< 0 for a single birth.
    std::uint32_t each = 0;
};

std::array<Rhythm, max_series> rhythms_of(const Emitter& emitter) {
    const double start = emitter.start.value_or(0);
    std::array<Rhythm, max_series> rhythms{{{start, emitter.rate, emitter.rate > 0 ? 1U : 0U}}};
    std::ranges::transform(emitter.bursts, rhythms.begin() + 1, [&](const Burst& burst) {
        return Rhythm{start + burst.time, burst.interval > 0 ? 1.0 / burst.interval : 0, burst.count};
    });
    return rhythms;
}

double most_births(const Rhythm& rhythm, const Emitter& emitter) {
    return std::max(std::ceil(emitter.lifetime.high * rhythm.frequency), 1.0);
}

LiveSeries alive_of(const Rhythm& rhythm, const Emitter& emitter, double time) {
    const double elapsed = time - rhythm.first;
    const double until = emitter.stop.value_or(std::numeric_limits<double>::infinity()) - rhythm.first;
    if (rhythm.frequency == 0) {
        const bool alive = elapsed >= 0 && elapsed < emitter.lifetime.high && until > 0;
        return alive ? LiveSeries{0, 1, rhythm.each, elapsed} : LiveSeries{};
    }
    const double newest = std::min(std::floor(elapsed * rhythm.frequency), std::ceil(until * rhythm.frequency) - 1);
    double oldest = std::floor((elapsed - emitter.lifetime.high) * rhythm.frequency) + 1;
    if (emitter.start) oldest = std::max(oldest, 0.0);
    if (newest < oldest) return {};
    // Rounding may count one more, which is at the very end of its life.
    const double births = std::min(newest - oldest + 1, most_births(rhythm, emitter));
    oldest = newest - births + 1;
    return {static_cast<std::int64_t>(oldest), static_cast<std::uint32_t>(births), rhythm.each,
            elapsed - oldest / rhythm.frequency, 1 / rhythm.frequency};
}

glm::mat3 turn_of(const Emitter& emitter) {
    return glm::dmat3(to_glm(Transform{.rotation = emitter.rotation}));
}

/// Around all launch velocities, and 0.
Box launch_box(const Emitter& emitter, const Flight& flight) {
    const auto most_along = [&](const glm::vec3& cosines) {
        const glm::vec3 gap = max(acos(clamp(cosines, -1.0F, 1.0F)) - glm::radians(emitter.spread), 0.0F);
        return (max(cos(gap), 0.0F) * emitter.speed.high + std::abs(emitter.outward)) * flight.freedom;
    };
    return {-most_along(-flight.direction), most_along(flight.direction)};
}

/// Each term of a particle's path only grows with its age, so each is bounded by its value at the end of life.
Box reach_of(const Emitter& emitter, const Flight& flight) {
    const double life = emitter.lifetime.high;
    const double decay = emitter.drag * life;
    const auto coasted = static_cast<float>(decay > 1e-4 ? -std::expm1(-decay) / emitter.drag : life);
    const auto pushed =
        static_cast<float>(decay > 1e-4 ? (life + std::expm1(-decay) / emitter.drag) / emitter.drag : life * life / 2);
    const Box launch = launch_box(emitter, flight);
    Box reach{launch.min * coasted, launch.max * coasted};
    for (const glm::vec3& drift : {flight.push * pushed, flight.motion * -emitter.lifetime.high})
        reach = {reach.min + min(drift, 0.0F), reach.max + max(drift, 0.0F)};

    const float size = std::ranges::max(emitter.keys, {}, &ParticleKey::size).size * emitter.scale.high;
    const float fastest = emitter.speed.high + std::abs(emitter.outward) + length(flight.push) * coasted;
    const float radius = size / std::numbers::sqrt2_v<float> + fastest * emitter.stretch / 2;
    const glm::vec3 margin = abs(flight.shape[0]) + abs(flight.shape[1]) + abs(flight.shape[2]) +
                             (emitter.flutter + radius) * flight.freedom;
    return {reach.min - margin, reach.max + margin};
}

}  // namespace

std::array<LiveSeries, max_series> alive_at(const Emitter& emitter, double time) {
    std::array<LiveSeries, max_series> series;
    std::ranges::transform(rhythms_of(emitter), series.begin(), [&](const Rhythm& rhythm) {
        return rhythm.each > 0 ? alive_of(rhythm, emitter, time) : LiveSeries{};
    });
    return series;
}

double most_alive(const Emitter& emitter) {
    double count = 0;
    for (const Rhythm& rhythm : rhythms_of(emitter)) count += most_births(rhythm, emitter) * rhythm.each;
    return count;
}

glm::vec3 freedom_of(const Emitter& emitter, const Space& space) {
    if (stands_in_world(emitter.mode)) return glm::vec3(1);
    return glm::dvec3(1, 0, 0) + up_vector(emitter.mode == SpriteMode::screen ? Space{} : space);
}

glm::vec3 launch_direction(const Emitter& emitter, const Space& space) {
    return turn_of(emitter) * to_glm(emitter.direction) * freedom_of(emitter, space);
}

Flight flight_of(const Emitter& emitter, const Vec3& wind, const Space& space) {
    const glm::vec3 freedom = freedom_of(emitter, space);
    const float dragged = emitter.mode == SpriteMode::screen ? 0 : emitter.wind * emitter.drag;
    Flight flight{.freedom = freedom,
                  .extent = to_glm(emitter.extent) * freedom,
                  .shape = turn_of(emitter),
                  .direction = normalize(launch_direction(emitter, space)),
                  .push = (to_glm(emitter.gravity) + to_glm(wind) * dragged) * freedom,
                  .motion = to_glm(emitter.motion) * freedom};
    for (int axis = 0; axis < 3; ++axis) flight.shape[axis] *= freedom * flight.extent[axis];
    flight.reach = reach_of(emitter, flight);
    return flight;
}

}  // namespace highvane::scene
