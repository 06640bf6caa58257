#include "measure/inference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <vector>

namespace highvane::tools {
namespace {

constexpr double no_margin = std::numeric_limits<double>::infinity();

double squared_error(const Sample& sample) {
    return sample.sd * sample.sd / static_cast<double>(sample.count);
}

}  // namespace

Sample sample_of(std::span<const double> values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {mean, count > 1 ? std::sqrt(squares / (count - 1)) : 0, values.size()};
}

Trend Change::trend(double frame_ms) const {
    if (std::abs(mean) - margin <= least_change * frame_ms) return Trend::noise;
    return mean < 0 ? Trend::faster : Trend::slower;
}

/// With t = sqrt(freedom) tan(a), the density is a power of cos(a) over a finite range.
double student_bound(double freedom) {
    constexpr std::size_t steps = 20000;
    constexpr double step = std::numbers::pi / 2 / steps;
    std::vector<double> below(steps);
    double sum = 0;
    for (std::size_t i = 0; i < steps; ++i)
        below[i] = sum += std::pow(std::cos((static_cast<double>(i) + 0.5) * step), freedom - 1);
    const auto reached = std::ranges::lower_bound(below, confidence * sum) - below.begin();
    return std::sqrt(freedom) * std::tan(static_cast<double>(reached + 1) * step);
}

Change paired_change(std::span<const double> before, std::span<const double> after) {
    std::vector<double> changes(before.size());
    std::ranges::transform(after, before, changes.begin(), std::minus{});
    const Sample sample = sample_of(changes);
    if (sample.count < 2) return {sample.mean, no_margin};
    return {sample.mean, student_bound(static_cast<double>(sample.count - 1)) * std::sqrt(squared_error(sample))};
}

Change unpaired_change(const Sample& before, const Sample& after) {
    const double mean = after.mean - before.mean;
    if (std::min(before.count, after.count) < 2) return {mean, no_margin};
    const double variance = squared_error(before) + squared_error(after);
    if (variance == 0) return {mean, 0};
    const auto weight = [&](const Sample& sample) {
        return std::pow(squared_error(sample) / variance, 2) / static_cast<double>(sample.count - 1);
    };
    return {mean, student_bound(1 / (weight(before) + weight(after))) * std::sqrt(variance)};
}

}  // namespace highvane::tools
