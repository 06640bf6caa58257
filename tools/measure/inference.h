// Whether a change in time is more than noise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace highvane::tools {

/// High, since one run judges some twenty changes.
inline constexpr double confidence = 0.99;
/// A change under this share of the frame is of no use, however sure it is.
inline constexpr double least_change = 0.01;

/// The means of some trials.
struct Sample {
    double mean = 0;
    double sd = 0;  ///< The sample deviation; 0 with one trial.
    std::size_t count = 0;
};

Sample sample_of(std::span<const double> values);

enum class Trend : std::uint8_t { faster, noise, slower };

struct Change {
    double mean = 0;
    double margin = 0;  ///< Half of the confidence interval. It is infinite with one trial.

    /// Noise, unless all of the interval is past `least_change` of `frame_ms`.
    [[nodiscard]] Trend trend(double frame_ms) const;
};

/// For trials that were run in pairs, which takes out the machine's drift.
Change paired_change(std::span<const double> before, std::span<const double> after);
/// For two separate runs, by Welch's test.
Change unpaired_change(const Sample& before, const Sample& after);

/// How many standard errors to either side hold `confidence` of Student's distribution. `freedom` is at least 1.
double student_bound(double freedom);

}  // namespace highvane::tools
