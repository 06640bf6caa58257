#include "measure/report.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace highvane::tools {
namespace {

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviation_of(std::span<const double> values) {
    if (values.size() < 2) return 0;
    const double mean = mean_of(values);
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

Distribution distribution_of(std::span<const Trial> trials, double FrameSample::* time) {
    std::vector<double> times;
    std::vector<double> trial_means;
    for (const Trial& trial : trials) {
        for (const FrameSample& frame : trial) times.push_back(frame.*time);
        trial_means.push_back(mean_of(std::span(times).last(trial.size())));
    }
    std::ranges::sort(times);
    const auto percentile = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
    return {mean_of(times), deviation_of(trial_means), percentile(50), percentile(99), times.back()};
}

void add_pass(std::vector<PassStatistics>& sums, const PassStatistics& pass) {
    const auto sum = std::ranges::find(sums, pass.name, &PassStatistics::name);
    if (sum == sums.end()) {
        sums.push_back(pass);
    } else {
        sum->gpu_ms += pass.gpu_ms;
        sum->counters += pass.counters;
    }
}

}  // namespace

FrameSummary summarize(std::span<const Trial> trials) {
    FrameSummary summary{.frames = trials.front().size(),
                         .trials = trials.size(),
                         .frame_ms = distribution_of(trials, &FrameSample::frame_ms),
                         .cpu_ms = distribution_of(trials, &FrameSample::cpu_ms),
                         .present_ms = distribution_of(trials, &FrameSample::present_ms)};
    for (const Trial& trial : trials) {
        for (const FrameSample& frame : trial) {
            summary.counters += frame.statistics.counters;
            for (const PassStatistics& pass : frame.statistics.passes) add_pass(summary.passes, pass);
        }
    }
    return summary;
}

}  // namespace highvane::tools
