#include "assets/packing/palette.h"

#include "core/math.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace highvane::assets {
namespace {

constexpr std::uint32_t longest_palette_side = 2048;
/// In a denser mesh, corners are hardly fewer than pixels.
constexpr std::size_t most_palette_corners = 3 << 16;
constexpr float worst_palette_error = 12.0F / 255;
constexpr float mean_palette_error = 1.5F / 255;
/// Faint marks are within those errors, but the eye sees them, so only slivers may have any.
constexpr float most_kinked_share = 0.002F;
/// Rounding alone makes a ramp's steps differ by 1, and dithering by more.
constexpr int sharpest_bend = 4;

constexpr int steepest_unseen_step = 2;

glm::ivec2 size_of(const Image& image) {
    return {image.size.width, image.size.height};
}

const std::uint8_t* texel_in(const Image& image, glm::ivec2 texel) {
    return &image.bytes[4 * (std::size_t{image.size.width} * texel.y + texel.x)];
}

bool is_kink(const Image& image, glm::ivec2 texel, Filter filter) {
    const std::uint8_t* here = texel_in(image, texel);
    const auto breaks = [&](std::ptrdiff_t stride, int place, int size) {
        const std::uint8_t* before = place > 0 ? here - stride : here;
        const std::uint8_t* after = place + 1 < size ? here + stride : here;
        bool found = false;
        for (int channel = 0; channel < 3; ++channel) {
            const int step = after[channel] - here[channel];
            found |= std::abs(step + before[channel] - here[channel]) > sharpest_bend;
            found |= filter == Filter::nearest && std::abs(step) > steepest_unseen_step;
        }
        return found;
    };
    const glm::ivec2 size = size_of(image);
    return breaks(4, texel.x, size.x) || breaks(std::ptrdiff_t{4} * size.x, texel.y, size.y);
}

/// Of the linear colour. Places are in texels, from the middle of the first.
glm::vec3 root_at(const Image& image, glm::vec2 place) {
    static const auto roots = [] {
        std::array<float, 256> table{};
        for (std::size_t byte = 0; byte < table.size(); ++byte)
            table.at(byte) = std::sqrt(glm::convertSRGBToLinear(glm::vec3(static_cast<float>(byte) / 255)).x);
        return table;
    }();
    const glm::vec2 first = floor(place);
    const auto at = [&](int x, int y) {
        const std::uint8_t* texel =
            texel_in(image, clamp(glm::ivec2(first) + glm::ivec2(x, y), glm::ivec2(0), size_of(image) - 1));
        return glm::vec3(roots[texel[0]], roots[texel[1]], roots[texel[2]]);
    };
    const glm::vec2 share = place - first;
    return mix(mix(at(0, 0), at(1, 0), share.x), mix(at(0, 1), at(1, 1), share.x), share.y);
}

struct TriangleFit {
    float mean_error = 0;
    bool kinked = false;
};

/// Unless some point of the triangle is too far off.
std::optional<TriangleFit> fit_of(const Image& image, const glm::mat3x2& corners, const Kinks* kinks) {
    const glm::vec2 low = min(corners[0], min(corners[1], corners[2]));
    const glm::vec2 high = max(corners[0], max(corners[1], corners[2]));
    if (low == high) return TriangleFit{};
    if (any(lessThan(low, glm::vec2(0))) || any(greaterThan(high, glm::vec2(size_of(image) - 1)))) return std::nullopt;
    TriangleFit fit{.kinked = kinks != nullptr && kinks->any_in(floor(low), ceil(high) + 1.0F)};

    // With no kink, what is left is a curve that is gentle but long.
    const float texels_a_step = fit.kinked ? 1 : 24;
    constexpr int most_steps = 256;
    const int steps = 1 + static_cast<int>(std::max(high.x - low.x, high.y - low.y) / texels_a_step + 0.75F);
    if (steps > most_steps) return std::nullopt;
    if (steps == 1) return fit;
    const glm::mat3 roots(root_at(image, corners[0]), root_at(image, corners[1]), root_at(image, corners[2]));
    const float share = 2.0F / static_cast<float>(steps * steps);
    for (int i = 0; i < steps; ++i) {
        for (int j = i == 0 ? 1 : 0; j < steps && i + j <= steps; ++j) {
            const glm::vec3 weights = glm::vec3(i, j, steps - i - j) / static_cast<float>(steps);
            const glm::vec3 error = abs(roots * weights - root_at(image, corners * weights));
            if (any(greaterThan(error, glm::vec3(worst_palette_error)))) return std::nullopt;
            const bool on_edge = i == 0 || j == 0 || i + j == steps;
            fit.mean_error += (error.x + error.y + error.z) / 3 * (on_edge ? share / 2 : share);
        }
    }
    return fit;
}

}  // namespace

bool may_be_palette(const Image& image) {
    constexpr int looks = 128;
    if (image.format != PixelFormat::rgba8 || image.levels != 1 ||
        std::max(image.size.width, image.size.height) > longest_palette_side)
        return false;
    const glm::vec2 stride(0.7548777F, 0.5698403F);  // Spreads them evenly.
    int kinks = 0;
    for (int look = 1; look <= looks; ++look) {
        const glm::vec2 place = fract(stride * static_cast<float>(look));
        kinks += is_kink(image, place * glm::vec2(size_of(image)), Filter::linear) ? 1 : 0;
    }
    return 3 * kinks <= looks;
}

Kinks::Kinks(const Image& image, Filter filter)
    : pitch_(image.size.width + 1), before_(pitch_ * (image.size.height + 1)) {
    for (std::size_t y = 0; y < image.size.height; ++y) {
        std::uint32_t in_row = 0;
        for (std::size_t x = 0; x < image.size.width; ++x) {
            in_row += is_kink(image, {x, y}, filter) ? 1 : 0;
            before_[pitch_ * (y + 1) + x + 1] = before_[pitch_ * y + x + 1] + in_row;
        }
    }
}

bool Kinks::any_in(glm::ivec2 first, glm::ivec2 end) const {
    const auto before = [&](int x, int y) { return before_[pitch_ * y + x]; };
    return before(end.x, end.y) + before(first.x, first.y) != before(first.x, end.y) + before(end.x, first.y);
}

bool fits_palette(const Mesh& mesh, const Image& image, const Sampler& sampler, const Kinks* kinks) {
    const std::vector<Vec2>& uvs = mesh.uvs[0];
    const std::size_t count = mesh.indices.empty() ? uvs.size() : mesh.indices.size();
    if (mesh.topology != Topology::triangles || mesh.dynamic || uvs.empty() || count > most_palette_corners ||
        !std::ranges::all_of(mesh.colors, [&](Vec4 color) { return color == mesh.colors.front(); }))
        return false;
    const glm::vec2 repeats(sampler.wrap_u == Wrap::repeat, sampler.wrap_v == Wrap::repeat);
    float area = 0;
    float error = 0;
    float kinked = 0;
    for (std::size_t first = 0; first + 3 <= count; first += 3) {
        glm::mat3x2 corners;
        glm::mat3 points;
        for (int i = 0; i < 3; ++i) {
            const std::size_t vertex = mesh.indices.empty() ? first + i : mesh.indices[first + i];
            corners[i] = to_glm(uvs[vertex]);
            points[i] = to_glm(mesh.positions[vertex]);
        }
        const glm::vec2 whole_repeats = floor(corners[0]) * repeats;
        for (int i = 0; i < 3; ++i) corners[i] = (corners[i] - whole_repeats) * glm::vec2(size_of(image)) - 0.5F;
        const std::optional<TriangleFit> fit = fit_of(image, corners, kinks);
        if (!fit) return false;
        const float size = length(cross(points[1] - points[0], points[2] - points[0]));
        area += size;
        error += size * fit->mean_error;
        kinked += fit->kinked ? size : 0;
    }
    return error <= mean_palette_error * area && kinked <= most_kinked_share * area;
}

}  // namespace highvane::assets
