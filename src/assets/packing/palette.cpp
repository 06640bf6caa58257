#include "assets/packing/palette.h"

#include "core/math.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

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

const std::uint8_t* texel_in(const Image& image, glm::ivec2 texel) {
    const glm::ivec2 inside = clamp(texel, glm::ivec2(0), glm::ivec2(image.size.width, image.size.height) - 1);
    return &image.bytes[4 * (std::size_t{image.size.width} * inside.y + inside.x)];
}

bool is_kink(const Image& image, glm::ivec2 texel) {
    const std::uint8_t* here = texel_in(image, texel);
    const auto bends = [&](glm::ivec2 step) {
        const std::uint8_t* before = texel_in(image, texel - step);
        const std::uint8_t* after = texel_in(image, texel + step);
        const auto bend = [&](int channel) { return std::abs(before[channel] + after[channel] - 2 * here[channel]); };
        return std::max({bend(0), bend(1), bend(2)}) > sharpest_bend;
    };
    return bends({1, 0}) || bends({0, 1});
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
        kinks += is_kink(image, place * glm::vec2(image.size.width, image.size.height)) ? 1 : 0;
    }
    return 3 * kinks <= looks;
}

Palette::Palette(SharedImage image)
    : image_(std::move(image)),
      size_(image_->size.width, image_->size.height),
      kinks_(static_cast<std::size_t>(size_.x + 1) * (size_.y + 1)) {
    for (std::size_t byte = 0; byte < roots_.size(); ++byte)
        roots_.at(byte) = std::sqrt(glm::convertSRGBToLinear(glm::vec3(static_cast<float>(byte) / 255)).x);
    const auto pitch = static_cast<std::size_t>(size_.x) + 1;
    for (int y = 0; y < size_.y; ++y) {
        std::uint32_t in_row = 0;
        for (int x = 0; x < size_.x; ++x) {
            in_row += is_kink(*image_, {x, y}) ? 1 : 0;
            kinks_[pitch * (y + 1) + x + 1] = kinks_[pitch * y + x + 1] + in_row;
        }
    }
}

bool Palette::fits(const Mesh& mesh, const Sampler& sampler) const {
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
        for (int i = 0; i < 3; ++i) corners[i] = (corners[i] - whole_repeats) * glm::vec2(size_) - 0.5F;
        const std::optional<Fit> fit = fit_of(corners);
        if (!fit) return false;
        const float size = length(cross(points[1] - points[0], points[2] - points[0]));
        area += size;
        error += size * fit->mean_error;
        kinked += fit->kinked ? size : 0;
    }
    return error <= mean_palette_error * area && kinked <= most_kinked_share * area;
}

std::optional<Palette::Fit> Palette::fit_of(const glm::mat3x2& corners) const {
    const glm::vec2 low = min(corners[0], min(corners[1], corners[2]));
    const glm::vec2 high = max(corners[0], max(corners[1], corners[2]));
    if (low == high) return Fit{};
    if (any(lessThan(low, glm::vec2(0))) || any(greaterThan(high, glm::vec2(size_ - 1)))) return std::nullopt;
    const glm::ivec2 first = floor(low);
    const glm::ivec2 end = ceil(high) + 1.0F;
    Fit fit{.kinked = kinks_before(end) + kinks_before(first) !=
                      kinks_before({first.x, end.y}) + kinks_before({end.x, first.y})};

    // With no kink, what is left is a curve that is gentle but long.
    const float texels_a_step = fit.kinked ? 1 : 24;
    constexpr int most_steps = 256;
    const int steps = 1 + static_cast<int>(std::max(high.x - low.x, high.y - low.y) / texels_a_step + 0.75F);
    if (steps > most_steps) return std::nullopt;
    if (steps == 1) return fit;
    const glm::mat3 roots(root_at(corners[0]), root_at(corners[1]), root_at(corners[2]));
    const float share = 2.0F / static_cast<float>(steps * steps);
    for (int i = 0; i < steps; ++i) {
        for (int j = i == 0 ? 1 : 0; j < steps && i + j <= steps; ++j) {
            const glm::vec3 weights = glm::vec3(i, j, steps - i - j) / static_cast<float>(steps);
            const glm::vec3 error = abs(roots * weights - root_at(corners * weights));
            if (any(greaterThan(error, glm::vec3(worst_palette_error)))) return std::nullopt;
            const bool on_edge = i == 0 || j == 0 || i + j == steps;
            fit.mean_error += (error.x + error.y + error.z) / 3 * (on_edge ? share / 2 : share);
        }
    }
    return fit;
}

glm::vec3 Palette::root_at(glm::vec2 place) const {
    const glm::vec2 first = floor(place);
    const auto at = [&](int x, int y) {
        const std::uint8_t* texel = texel_in(*image_, glm::ivec2(first) + glm::ivec2(x, y));
        return glm::vec3(roots_[texel[0]], roots_[texel[1]], roots_[texel[2]]);
    };
    const glm::vec2 share = place - first;
    return mix(mix(at(0, 0), at(1, 0), share.x), mix(at(0, 1), at(1, 1), share.x), share.y);
}

std::uint32_t Palette::kinks_before(glm::ivec2 corner) const {
    return kinks_[static_cast<std::size_t>(size_.x + 1) * corner.y + corner.x];
}

}  // namespace highvane::assets
