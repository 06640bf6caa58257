#include "assets/packing/coverage.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace highvane::assets {
namespace {

constexpr std::size_t probe_count = 2048;
/// Between these, what is empty stays empty and what is solid stays solid.
constexpr float least_bar = 0.01F;
constexpr float most_bar = 0.99F;

/// A place in the image, and in z how much of the next finer level a trilinear read mixes in. They are spread evenly.
glm::vec3 probe(std::size_t index) {
    const glm::dvec3 point =
        fract(0.5 + static_cast<double>(index) * glm::dvec3(0.8191725134, 0.6710436067, 0.5497004779));
    return {point.x, point.y, point.z / 2};
}

struct Tap {
    std::size_t texel;
    float weight;
};

std::array<Tap, 4> bilinear_taps(glm::vec2 uv, Size size) {
    const glm::vec2 last(size.width - 1, size.height - 1);
    const glm::vec2 place = clamp(uv * (last + 1.0F) - 0.5F, glm::vec2(0), last);
    std::array<Tap, 4> taps{};
    for (std::size_t corner = 0; corner < taps.size(); ++corner) {
        const glm::vec2 side(corner % 2, corner / 2);
        const glm::uvec2 texel = min(floor(place) + side, last);
        const glm::vec2 weights = mix(1.0F - fract(place), fract(place), side);
        taps.at(corner) = {std::size_t{texel.y} * size.width + texel.x, weights.x * weights.y};
    }
    return taps;
}

std::vector<float> probe_all(Size size, const std::function<float(std::size_t)>& alpha) {
    std::vector<float> values(probe_count);
    for (std::size_t index = 0; index < probe_count; ++index) {
        for (const Tap& tap : bilinear_taps(probe(index), size)) values[index] += alpha(tap.texel) * tap.weight;
    }
    return values;
}

/// A texel, as a candidate for passing the test.
struct Candidate {
    float merit;
    float contrast;  ///< Between the least and the most alpha around it.
};

/// Thin leaves average to equal values, which would all pass or all fail. Among those, an even pattern picks. At a
/// real edge the contrast is high, and the pattern is left out so that the edge stays straight.
Candidate candidate_at(std::span<const glm::vec4> texels, Size size, std::size_t texel) {
    constexpr float jitter = 0.25F;
    const glm::ivec2 place(texel % size.width, texel / size.width);
    float least = 1;
    float most = 0;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        const glm::uvec2 other = clamp(place + step, glm::ivec2(0), glm::ivec2(size.width - 1, size.height - 1));
        const float alpha = texels[std::size_t{other.y} * size.width + other.x].a;
        least = std::min(least, alpha);
        most = std::max(most, alpha);
    }
    const auto pattern = static_cast<float>(glm::fract(dot(glm::dvec2(place), glm::dvec2(0.7548776662, 0.5698402910))));
    const float evenness = std::max(1 - 2 * (most - least), 0.0F);
    return {texels[texel].a * (1 + jitter * evenness * pattern), std::max(most - least, least_bar)};
}

}  // namespace

CoverageKeeper::CoverageKeeper(Size size, float cutoff, const std::function<float(std::size_t)>& alpha)
    : cutoff_(cutoff), finer_(probe_all(size, alpha)) {
    passing_ = std::ranges::count_if(finer_, [&](float value) { return value >= cutoff; });
}

void CoverageKeeper::adjust(std::span<glm::vec4> texels, Size size) {
    std::vector<Candidate> candidates;
    candidates.reserve(texels.size());
    for (std::size_t texel = 0; texel < texels.size(); ++texel) candidates.push_back(candidate_at(texels, size, texel));

    // Both sides reach equally far from the cutoff, so that filtering favours neither.
    const float margin = std::max(std::min(cutoff_, 1 - cutoff_), 1.0F / 255);
    float bar = 0;
    const auto alpha = [&](std::size_t texel) {
        const auto [merit, contrast] = candidates[texel];
        return std::max(cutoff_ + margin * std::clamp(2 * (merit - bar) / contrast, -1.0F, 1.0F), 0.0F);
    };

    // Finds the highest bar at which enough probes still pass, and at least one.
    float low = least_bar;
    for (unsigned parts = 2; parts <= 512; parts *= 2) {
        bar = low + (most_bar - least_bar) / static_cast<float>(parts);
        const std::vector<float> values = probe_all(size, alpha);
        std::size_t passing = 0;
        for (std::size_t index = 0; index < probe_count; ++index) {
            passing += glm::mix(values[index], finer_[index], probe(index).z) >= cutoff_ ? 1 : 0;
        }
        if (passing >= std::max<std::size_t>(passing_, 1)) low = bar;
    }
    bar = low;
    for (std::size_t texel = 0; texel < texels.size(); ++texel) texels[texel].a = alpha(texel);
    finer_ = probe_all(size, alpha);
}

}  // namespace highvane::assets
