#include "render/sprites/weather.h"

#include "render/sky/air.h"

namespace highvane::render {
namespace {

/// In metres and seconds.
struct Precipitation {
    float Lighting::* amount;
    vec2 fall_speeds;
    float size;  ///< In the nearest layer. Further out, one particle stands for several.
    float flutter;
    float stretch;
    vec4 color;
};

constexpr std::array<Precipitation, 2> precipitations{{
    {&Lighting::rain, {7, 9.5F}, 0.005F, 0, 0.04F, {0.75F, 0.8F, 0.85F, 0.5F}},
    {&Lighting::snow, {0.8F, 1.4F}, 0.016F, 0.12F, 0, {1, 1, 1, 1}},
}};
constexpr std::array<double, weather_layers> box_metres{6, 9, 14, 22, 34, 52};
/// Most of a box that had the eye in its middle would be out of sight.
constexpr double box_lead = 0.4;
constexpr std::size_t most_shelters = 256;

WeatherRecord record_of_weather(const Precipitation& kind, const Shot& shot) {
    const double metre = shot.scene.space.units_per_metre;
    WeatherRecord record{
        .color = kind.color, .stretch = kind.stretch, .seed = static_cast<uint>(&kind - precipitations.data())};
    for (uint index = 0; index < weather_layers; ++index) {
        const double box = box_metres.at(index) * metre;
        const double growth = std::sqrt(box_metres.at(index) / box_metres.front());
        // Neighbouring layers get speeds far apart, so that none is seen to move as a whole.
        const double speed = mix(kind.fall_speeds.x, kind.fall_speeds.y, glm::fract(0.62F * static_cast<float>(index)));
        const glm::dvec3 velocity =
            glm::dvec3(to_glm(shot.scene.lighting.wind)) - up_vector(shot.scene.space) * (speed * metre);
        const glm::dvec3 center = shot.eye.forward() * (box * box_lead);
        record.layers.at(index) = {fract((velocity * shot.time - shot.eye.position - center) / box),
                                   static_cast<float>(box),
                                   velocity,
                                   static_cast<float>(kind.size * growth * metre),
                                   center,
                                   static_cast<float>(kind.flutter * growth * metre)};
    }
    return record;
}

/// As ParticlePush::shelters, from the eye.
std::vector<vec4> shelters_around(const Shot& shot) {
    std::vector<vec4> shelters;
    const double reach = box_metres.back() * (0.5 + box_lead) * shot.scene.space.units_per_metre;
    for (const scene::PlacedCell& cell : scene::cells_near(shot.scene, shot.eye.position, reach, most_shelters)) {
        // Such a cell hides all that is outside, pixel by pixel, and from elsewhere the weather shows where it lies.
        if (cell.cell.cut_out) continue;
        shelters.emplace_back(cell.planes.size(), 0, 0, 0);
        for (const glm::dvec4& plane : cell.planes)
            shelters.emplace_back(glm::dvec3(plane), dot(plane, glm::dvec4(shot.eye.position, 1)));
    }
    return shelters;
}

}  // namespace

void Weather::plan(gpu::Frame& frame, const Shot& shot) {
    draws_.clear();
    const Lighting& lighting = shot.scene.lighting;
    if (lighting.rain == 0 && lighting.snow == 0) return;
    const std::vector<vec4> shelters = shelters_around(shot);
    frame.replace<vec4>(shelters_, shelters);
    records_.reserve(frame.device(), precipitations.size() * sizeof(WeatherRecord));
    const bool dry = water_around(shot) != nullptr || (shot.eye.layers & 1U) == 0;
    for (const Precipitation& kind : precipitations) {
        if (lighting.*kind.amount == 0) continue;
        const std::uint64_t offset = draws_.size() * sizeof(WeatherRecord);
        frame.stage<WeatherRecord>(records_, offset, 1).front() = record_of_weather(kind, shot);
        draws_.push_back({{records_.address() + offset,
                           {shot.eye.size.width, shot.eye.size.height},
                           shelters_.address(),
                           static_cast<uint>(shelters.size())},
                          dry ? 0 : static_cast<std::uint32_t>(lighting.*kind.amount * most_weather_particles)});
    }
}

void Weather::declare(std::vector<gpu::Use>& uses) const {
    uses.insert(uses.end(), {{records_, gpu::Access::graphics_read}, {shelters_, gpu::Access::graphics_read}});
}

}  // namespace highvane::render
