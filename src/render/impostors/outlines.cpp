#include "render/impostors/outlines.h"

#include <tbb/parallel_for.h>

#include <limits>

namespace highvane::render {
namespace {

constexpr uint octagon_corners = 8;
constexpr uint octagon_indices = 3 * (octagon_corners - 2);
constexpr float smallest_octagon_pixels = 32;
/// For the points that are left out, and for texels that reach past the model.
constexpr float spare_texels = 1;

/// The lowest and the highest in each upright column of texels. No other can lie further out by much.
std::vector<vec3> outer_points(const Subject& subject, const ImpostorDesign& design) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    const float radius = design.shape.radius;
    const auto side = static_cast<std::size_t>(2 * radius + 1);
    std::vector<std::array<vec3, 2>> columns(side * side, {vec3(endless), vec3(-endless)});
    for_each_point(subject, inverse(design.to_model), [&](vec3 point) {
        const uvec2 place = clamp(vec2(point.x, point.z) + radius, 0.0F, 2 * radius);
        auto& [lowest, highest] = columns[place.y * side + place.x];
        if (point.y < lowest.y) lowest = point;
        if (point.y > highest.y) highest = point;
    });
    std::vector<vec3> points;
    for (const auto& ends : columns) {
        if (ends.front().y != endless) points.insert(points.end(), ends.begin(), ends.end());
    }
    return points;
}

/// `slant` is how far parallax can move a point, for each texel of its height.
void outline(const ImpostorView& view, float slant, std::span<const vec3> points, std::span<vec2> corners) {
    // Along X, X + Y, Y and Y - X.
    const vec4 lengths(1, std::sqrt(2.0F), 1, std::sqrt(2.0F));
    vec4 low(std::numeric_limits<float>::max());
    vec4 high = -low;
    for (const vec3& point : points) {
        const vec2 place(dot(point, view.across), dot(point, view.down));
        const vec4 along(place.x, place.x + place.y, place.y, place.y - place.x);
        const vec4 spread = lengths * (abs(dot(point, view.rise)) * slant + spare_texels);
        low = min(low, along - spread);
        high = max(high, along + spread);
    }
    const std::array<vec2, card_corners> all{{{high.x, high.y - high.x},
                                              {high.y - high.z, high.z},
                                              {high.z - high.w, high.z},
                                              {low.x, high.w + low.x},
                                              {low.x, low.y - low.x},
                                              {low.y - low.z, low.z},
                                              {low.z - low.w, low.z},
                                              {high.x, low.w + high.x},
                                              {high.x, high.z},
                                              {low.x, high.z},
                                              {low.x, low.z},
                                              {high.x, low.z}}};
    std::ranges::copy(all, corners.begin());
}

}  // namespace

std::vector<vec2> card_outlines(const Subject& subject, const ImpostorDesign& design) {
    const std::vector<vec3> points = outer_points(subject, design);
    const std::vector<ImpostorView> views = views_of(design.shape);
    // A ray is at most half a step from a view's direction, along a ring and across the rings.
    const float slant = 2.2F / design.shape.rings;
    std::vector<vec2> corners(views.size() * card_corners);
    tbb::parallel_for(std::size_t{0}, views.size(), [&](std::size_t view) {
        outline(views[view], slant, points, std::span(corners).subspan(view * card_corners));
    });
    return corners;
}

Mesh card_mesh() {
    Mesh mesh{.indices = {0, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 0, 0, 2, 4, 4, 6, 0, 8, 9, 10, 10, 11, 8}, .dynamic = true};
    for (uint corner = 0; corner < card_corners; ++corner) mesh.positions.push_back({static_cast<float>(corner), 0, 0});
    return mesh;
}

ChunkRow card_chunk(ChunkRow mesh, const ImpostorDesign& design) {
    const uvec2 all = mesh.ranges.front();
    mesh.center = vec3(0);
    mesh.extent = design.extent + impostor_margin;
    mesh.mesh_size = 2 * length(design.extent);
    mesh.ranges[0] = {all.x, octagon_indices};
    mesh.ranges[1] = {all.x + octagon_indices, all.y - octagon_indices};
    mesh.errors[0].y = mesh.mesh_size / smallest_octagon_pixels;
    return mesh;
}

}  // namespace highvane::render
