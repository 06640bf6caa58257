#include "assets/packing/coverage.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace highvane::assets {
namespace {

constexpr std::size_t probe_count = 2048;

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

/// Thin leaves average to equal values, which would all pass or all fail. Among those, an even pattern picks.
float merit(float alpha, std::size_t texel, Size size) {
    constexpr double jitter = 0.25;
    const glm::dvec2 place(texel % size.width, texel / size.width);
    return static_cast<float>(alpha * (1 + jitter * glm::fract(dot(place, glm::dvec2(0.7548776662, 0.5698402910)))));
}

}  // namespace

CoverageKeeper::CoverageKeeper(Size size, float cutoff, const std::function<float(std::size_t)>& alpha)
    : cutoff_(cutoff), finer_(probe_all(size, alpha)) {
    passing_ = std::ranges::count_if(finer_, [&](float value) { return value >= cutoff; });
}

void CoverageKeeper::adjust(std::span<glm::vec4> texels, Size size) {
    // Both sides lie equally far from the cutoff, so that filtering favours neither.
    const float margin = std::max(std::min(cutoff_, 1 - cutoff_), 1.0F / 255);
    const float low = std::max(cutoff_ - margin, 0.0F);
    const float high = cutoff_ + margin;
    float best = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) best = std::max(best, texels[i].a = merit(texels[i].a, i, size));

    // For each probe, the highest bar on merit at which it still passes.
    std::vector<float> bars(probe_count);
    for (std::size_t index = 0; index < probe_count; ++index) {
        const glm::vec3 at = probe(index);
        std::array<Tap, 4> taps = bilinear_taps(at, size);
        std::ranges::sort(taps, std::greater{}, [&](const Tap& tap) { return texels[tap.texel].a; });
        float value = glm::mix(low, finer_[index], at.z);
        for (const Tap& tap : taps) {
            value += (high - low) * tap.weight * (1 - at.z);
            if (value < cutoff_) continue;
            bars[index] = texels[tap.texel].a;
            break;
        }
    }
    const auto last_passing = bars.begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(passing_, 1) - 1);
    std::ranges::nth_element(bars, last_passing, std::greater{});

    // What is solid stays solid, what is empty stays empty, and something always remains.
    const float bar = std::min({*last_passing > 0 ? *last_passing : 1e-3F, best, 0.999F});
    for (glm::vec4& texel : texels) texel.a = texel.a >= bar ? high : low;
    finer_ = probe_all(size, [&](std::size_t texel) { return texels[texel].a; });
}

}  // namespace highvane::assets
