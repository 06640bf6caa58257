#include "scene/daylight.h"

#include "scene/ground.h"

#include <algorithm>
#include <array>

namespace highvane::scene {
namespace {

/// The clear sky when the sine of the sun's elevation is `rise`. The colours are chosen by eye.
struct Mood {
    float rise;
    glm::vec3 zenith, horizon, glow, ambient, cloud;
};

constexpr std::array<Mood, 5> moods{{
    {-0.28F, {0.008F, 0.016F, 0.05F}, {0.035F, 0.05F, 0.095F}, {0, 0, 0}, {0.04F, 0.06F, 0.12F}, {0.06F, 0.07F, 0.11F}},
    {-0.1F,
     {0.03F, 0.055F, 0.17F},
     {0.16F, 0.14F, 0.22F},
     {0.45F, 0.14F, 0.04F},
     {0.09F, 0.1F, 0.19F},
     {0.2F, 0.13F, 0.2F}},
    {0.01F,
     {0.09F, 0.17F, 0.42F},
     {0.56F, 0.4F, 0.36F},
     {1.1F, 0.4F, 0.08F},
     {0.22F, 0.21F, 0.3F},
     {1.0F, 0.5F, 0.32F}},
    {0.17F,
     {0.1F, 0.25F, 0.62F},
     {0.64F, 0.63F, 0.68F},
     {0.7F, 0.45F, 0.18F},
     {0.25F, 0.29F, 0.4F},
     {1.05F, 0.86F, 0.7F}},
    {0.5F,
     {0.09F, 0.27F, 0.76F},
     {0.55F, 0.69F, 0.88F},
     {0.35F, 0.3F, 0.22F},
     {0.26F, 0.33F, 0.47F},
     {1.05F, 1.03F, 1.0F}},
}};

Mood mood_at(float rise) {
    const auto next = std::ranges::upper_bound(moods.begin() + 1, moods.end() - 1, rise, {}, &Mood::rise);
    const Mood& last = *(next - 1);
    const float share = glm::smoothstep(last.rise, next->rise, rise);
    const auto between = [&](glm::vec3 Mood::* color) { return mix(last.*color, (*next).*color, share); };
    return {rise,
            between(&Mood::zenith),
            between(&Mood::horizon),
            between(&Mood::glow),
            between(&Mood::ambient),
            between(&Mood::cloud)};
}

/// In ground coordinates.
glm::dvec3 toward_sun_at(const Sky& sky, double time) {
    constexpr double steps_an_hour = 240;
    const double hour = std::round(std::fmod(sky.hour + sky.hours_a_second * time, 24) * steps_an_hour) / steps_an_hour;
    const double turn = glm::radians((hour - 12) * 15);
    const double latitude = glm::radians<double>(sky.latitude);
    const double declination = glm::radians<double>(sky.declination);
    const double east = -std::cos(declination) * std::sin(turn);
    const double meridian = std::cos(declination) * std::cos(turn);
    const double south = std::sin(latitude) * meridian - std::cos(latitude) * std::sin(declination);
    const double yaw = glm::radians<double>(sky.yaw);
    return {east * std::cos(yaw) + south * std::sin(yaw),
            std::cos(latitude) * meridian + std::sin(latitude) * std::sin(declination),
            south * std::cos(yaw) - east * std::sin(yaw)};
}

/// What is left of a light at this elevation. The air takes most from blue.
glm::vec3 through_air(float rise) {
    return exp(-glm::vec3(0.03F, 0.065F, 0.14F) / (rise + 0.045F)) * glm::smoothstep(0.0F, 0.05F, rise);
}

}  // namespace

Daylight daylight_at(const Lighting& lighting, const Space& space, double time) {
    constexpr float sun_lux = 3.9F;
    constexpr glm::vec3 moon_lux(0.2F, 0.3F, 0.55F);
    Daylight day{lighting, {}};
    if (!lighting.sky) return day;
    const glm::dvec3 toward = toward_sun_at(*lighting.sky, time);
    const Mood mood = mood_at(static_cast<float>(toward.y));
    const float gloom = glm::smoothstep(0.45F, 1.0F, lighting.sky->overcast);
    const auto dulled = [&](glm::vec3 color, float gain) {
        return mix(color, dot(color, glm::vec3(0.3F, 0.5F, 0.2F)) * gain * glm::vec3(0.94F, 0.99F, 1.07F), gloom);
    };
    day.sky = {.toward_sun = ground_axes(space) * toward,
               .zenith = dulled(mood.zenith, 1.3F),
               .horizon = dulled(mood.horizon, 0.75F),
               .glow = mood.glow * (1 - 0.9F * gloom),
               .cloud_light = dulled(mood.cloud, 0.58F),
               .cloud_shade = dulled(mood.ambient * 1.2F + mood.cloud * 0.22F, 0.55F),
               .night = 1 - glm::smoothstep(-0.22F, -0.02F, mood.rise),
               .overcast = lighting.sky->overcast};

    Sun& sun = day.lighting.sun.emplace(lighting.sun.value_or(Sun{}));
    const bool moonlit = mood.rise < 0;
    sun.direction = from_glm(moonlit ? day.sky.toward_sun : -day.sky.toward_sun);
    sun.color = from_glm(through_air(std::abs(mood.rise)) * (moonlit ? moon_lux * day.sky.night : glm::vec3(sun_lux)));
    sun.intensity = 1 - gloom;
    day.lighting.ambient = from_glm(to_glm(lighting.ambient) + dulled(mood.ambient, 1.7F));
    day.lighting.background = from_glm(day.sky.horizon);
    if (day.lighting.fog) day.lighting.fog->color = from_glm(to_glm(lighting.fog->color) * day.sky.horizon);
    return day;
}

}  // namespace highvane::scene
