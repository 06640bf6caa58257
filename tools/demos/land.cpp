// The shape of the island, and the mountains around it.
#include "demos/pieces.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace highvane::tools::demos {
namespace {

using enum Finish;

constexpr vec2 island_radii{108, 82};
constexpr std::uint32_t paving = 0xE6D2B2, wall_stone = 0xD8C6A6;
/// The quay is wider than the streets above it by this much.
constexpr float promenade = 4;

/// `outline` gives the ground plan by degrees.
Spot along_outline(float degrees, float inset, const auto& outline) {
    const vec3 ahead = outline(degrees + 0.5F) - outline(degrees - 0.5F);
    return Spot{outline(degrees), glm::degrees(std::atan2(-ahead.z, ahead.x))}.moved({0, 0, -inset});
}

/// A retaining wall from `foot` up, with a kerb on top, and level ground behind it.
void embankment(Sculptor& s, float foot, float kerb, const auto& edge) {
    constexpr int step = 2;
    for (int degrees = -180; degrees < 180; degrees += step) {
        const Spot start = edge(static_cast<float>(degrees), 0), end = edge(static_cast<float>(degrees + step), 0);
        const vec3 down{0, foot - start.at.y, 0};
        s.paint(cobbles, paving).face({start.at, end.at, {0, start.at.y, 0}});
        s.paint(stone, wall_stone, [=](vec3 at) { return at.y < foot + 0.1F ? vec3(0.35F, 0.38F, 0.3F) : vec3(1); });
        s.face({start.at + down, end.at + down, end.at, start.at});
        if (foot > 0 && start.at.z > 0 && std::abs(start.at.x + end.at.x) < stairs_width) continue;
        const auto rim = [&](vec2 low, vec2 high) {
            const auto on = [](const Spot& spot, vec2 point) { return spot.moved({0, point.y, point.x}).at; };
            s.face({on(start, low), on(end, low), on(end, high), on(start, high)});
        };
        s.paint(stone, 0xF0E4CC);
        rim({0.1F, -0.15F}, {0.1F, kerb});
        rim({0.1F, kerb}, {-0.45F, kerb});
        rim({-0.45F, kerb}, {-0.45F, 0});
    }
}

/// X runs once around the island and Y outwards.
vec3 mountain_point(vec2 at) {
    const float ridges = 1 - 2 * std::abs(noise(at, {22, 4}, 3) - 0.5F);
    const float reach = glm::smoothstep(0.0F, 0.1F, at.y) * (0.2F + at.y) * noise(at, {9, 3}, 2);
    const float coast = 500 + 900 * noise({at.x, 0}, {12, 1}, 2);
    const float inland = glm::smoothstep(0.05F, 0.25F, 0.5F - std::abs(at.x - 0.5F));
    return Spot{.yaw = -360 * at.x}.turned(
        {0, 460 * (0.3F + 0.7F * ridges * ridges) * reach * inland - 2, coast + 1700 * at.y});
}

}  // namespace

Spot on_terrace(int terrace, float degrees, float inset) {
    const auto level = static_cast<float>(terrace);
    return along_outline(degrees, inset, [&](float angle) {
        const float turn = glm::radians(angle);
        const vec2 radii =
            island_radii - level * terrace_depth + 2.5F * std::sin(3 * turn) * std::sin(2 * turn) * (1 - level / 8);
        return vec3(radii.x * std::sin(turn), quay_height + level * terrace_rise, radii.y * std::cos(turn));
    });
}

Spot on_shore(float degrees, float inset) {
    return along_outline(degrees, inset, [](float angle) {
        const float square = 22 * (1 - glm::smoothstep(10.0F, 26.0F, std::abs(angle)));
        return on_terrace(0, angle, -promenade).at + vec3(0, 0, square);
    });
}

void quay(Sculptor& s) {
    embankment(s.named("quay"), 0, 0.15F, on_shore);
}

void terraces(Sculptor& s) {
    s.named("terraces");
    for (int terrace = 1; terrace <= terrace_count; ++terrace) {
        embankment(s, on_terrace(terrace - 1, 0, 0).at.y, 0.9F,
                   [=](float degrees, float inset) { return on_terrace(terrace, degrees, inset); });
    }
}

/// One flight, which ends at the origin's Z on the terrace above.
void stairs(Sculptor& s) {
    s.named("stairs");
    constexpr int count = 28;
    constexpr vec2 tread{0.36F, (terrace_rise + 0.05F) / count};
    for (int step = 0; step < count; ++step) {
        const vec2 corner = tread * vec2(count - step, step);
        s.paint(stone, 0xF0E2C8, [=](vec3 at) { return vec3(at.y < corner.y + 0.01F ? 0.45F : 1); });
        s.box({0, corner.y, corner.x / 2 - 0.2F}, {stairs_width, tread.y, corner.x + 0.4F});
    }
}

void mainland(Sculptor& s) {
    s.named("mainland").paint(woods, 0xFFFFFF).sheet({220, 24}, mountain_point);
}

}  // namespace highvane::tools::demos
