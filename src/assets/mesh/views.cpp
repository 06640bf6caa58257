// Fits the views to a chunk and draws faces into them.
#include "assets/mesh/views.h"

#include <algorithm>

namespace highvane::assets::preparation {
namespace {

constexpr int smallest_side = 16;
constexpr int largest_side = 48;

}  // namespace

Views::Views(const Surface& surface)
    : side_(std::clamp(static_cast<int>(std::sqrt(surface.face_count)), smallest_side, largest_side)) {
    for (std::size_t axis = 0; axis < frames_.size(); ++axis) {
        const glm::vec3 toward = view_axes[axis];
        const glm::vec3 right = glm::normalize(glm::cross({0.03F, 1, -0.02F}, toward));
        Frame& frame = frames_[axis];
        frame.rotation = glm::transpose(glm::mat3(right, glm::cross(toward, right), toward));
        Box box;
        for (const Point& point : surface.points) box.add(frame.rotation * point.position);
        // The margin shows a level that has grown.
        frame.pixel_size = glm::max(glm::vec2(box.max - box.min) / static_cast<float>(side_ - 2), 1e-6F);
        frame.origin = glm::vec2(box.min) - (frame.pixel_size / 2.0F);
    }
}

void Views::draw(const Surface& surface) {
    pixels_.assign(view_count * view_size(), {});
    std::vector<std::uint32_t> faces;
    for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
        if (!surface.faces[face].removed) faces.push_back(face);
    }
    std::vector<glm::vec3> projected(surface.points.size());
    for (std::size_t axis = 0; axis < frames_.size(); ++axis) {
        const Frame& frame = frames_[axis];
        const glm::vec3 scale(1.0F / frame.pixel_size, 1);
        for (std::size_t index = 0; index < projected.size(); ++index) {
            const Point& point = surface.points[index];
            if (point.face_count == 0) continue;
            projected[index] = ((frame.rotation * point.position) - glm::vec3(frame.origin, 0)) * scale;
        }
        const auto pair = std::span(pixels_).subspan(2 * axis * view_size(), 2 * view_size());
        for (const std::uint32_t face : faces) {
            const auto [a, b, c] = surface.faces[face].points;
            draw_face({projected[a], projected[b], projected[c]}, face, pair);
        }
    }
}

/// `corners` are in pixels, with pixel centres at whole numbers and z towards the first of the two views.
void Views::draw_face(const Corners& corners, std::uint32_t face, std::span<Pixel> pair) const {
    const auto& [a, b, c] = corners;
    const auto first_after = [&](float place) { return std::clamp(static_cast<int>(place + 1), 0, side_); };
    const int left = first_after(std::min({a.x, b.x, c.x}));
    const int right = first_after(std::max({a.x, b.x, c.x}));
    if (left == right) return;
    const int top = first_after(std::min({a.y, b.y, c.y}));
    const int bottom = first_after(std::max({a.y, b.y, c.y}));
    const float area = area_normal(corners).z;
    if (top == bottom || area == 0) return;
    const glm::vec2 along_x = glm::vec2(c.y - a.y, a.y - b.y) / area;
    const glm::vec2 along_y = glm::vec2(a.x - c.x, b.x - a.x) / area;
    const glm::vec2 rise{b.z - a.z, c.z - a.z};
    for (int y = top; y < bottom; ++y) {
        const glm::vec2 row = along_y * (static_cast<float>(y) - a.y);
        for (int x = left; x < right; ++x) {
            const glm::vec2 weights = row + (along_x * (static_cast<float>(x) - a.x));
            if (!(std::min({weights.x, weights.y, 1 - weights.x - weights.y}) >= 0)) continue;
            const float z = a.z + glm::dot(rise, weights);
            const std::size_t index = (y * side_) + x;
            Hit& ahead = area > 0 ? pair[index].front : pair[index].back;
            Hit& behind = area > 0 ? pair[view_size() + index].back : pair[view_size() + index].front;
            if (-z < ahead.depth) ahead = {.face = face, .depth = -z};
            if (z < behind.depth) behind = {.face = face, .depth = z};
        }
    }
}

}  // namespace highvane::assets::preparation
