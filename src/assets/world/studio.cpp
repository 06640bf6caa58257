#include "assets/world/studio.h"

#include "core/math.h"

#include <array>
#include <cstring>
#include <numbers>

namespace highvane::files {
namespace {

struct Softbox {
    glm::vec3 direction;
    float radius;  ///< In degrees, to the middle of its soft edge.
    float radiance;
};

float studio_radiance(glm::vec3 direction) {
    // A key light in front and to the left, a fill to the right, a rim behind, and one overhead.
    const std::array<Softbox, 4> softboxes{{{{-0.5F, 0.6F, 0.65F}, 20, 4.5F},
                                            {{0.85F, 0.2F, 0.5F}, 24, 1.3F},
                                            {{0.3F, 0.45F, -0.85F}, 18, 3.0F},
                                            {{0, 1, 0}, 25, 0.8F}}};
    constexpr float floor = 0.25F;
    constexpr float walls = 0.45F;
    constexpr float edge = 5;
    float radiance = glm::mix(floor, walls, glm::smoothstep(-0.3F, 0.2F, direction.y));
    for (const Softbox& box : softboxes) {
        const float cosine = std::min(glm::dot(direction, glm::normalize(box.direction)), 1.0F);
        const float angle = glm::degrees(std::acos(cosine));
        radiance += box.radiance * (1 - glm::smoothstep(box.radius - edge, box.radius + edge, angle));
    }
    return radiance;
}

/// Equirectangular, with +X in the middle and +Z three quarters of the way across.
Image studio_image() {
    constexpr Size size{128, 64};
    constexpr float pi = std::numbers::pi_v<float>;
    Image image{.size = size, .format = PixelFormat::rgba32f};
    image.bytes.resize(image.face_bytes(0));
    for (std::uint32_t y = 0; y < size.height; ++y) {
        const float polar = pi * (static_cast<float>(y) + 0.5F) / size.height;
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const float azimuth = 2 * pi * (static_cast<float>(x) + 0.5F) / size.width - pi;
            const float grey = studio_radiance(
                {std::sin(polar) * std::cos(azimuth), std::cos(polar), std::sin(polar) * std::sin(azimuth)});
            const Vec4 texel{grey, grey, grey, 1};
            std::memcpy(&image.bytes[(y * size.width + x) * sizeof texel], &texel, sizeof texel);
        }
    }
    return image;
}

}  // namespace

Lighting studio_lighting() {
    return {.background = {0.05F, 0.065F, 0.1F},
            .environment = Environment{.image = std::make_shared<const Image>(studio_image())}};
}

}  // namespace highvane::files
