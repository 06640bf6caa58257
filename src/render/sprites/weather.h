// Rain and snow around a camera.
#pragma once

#include "gpu/frame.h"
#include "render/shot.h"
#include "render/sprites/particle_rows.h"

namespace highvane::render {

inline constexpr std::uint32_t most_weather_particles = 30'000;

class Weather {
public:
    struct Draw {
        ParticlePush push;
        std::uint32_t count;
    };

    void plan(gpu::Frame& frame, const Shot& shot);
    /// One for rain and one for snow, if the scene has them. They have no particles for a camera that is under water,
    /// or blind to the first layer.
    [[nodiscard]] std::span<const Draw> draws() const { return draws_; }
    void declare(std::vector<gpu::Use>& uses) const;

private:
    std::vector<Draw> draws_;
    gpu::Buffer records_;
    gpu::Buffer shelters_;
};

}  // namespace highvane::render
