#include "measure/report.h"

#include <algorithm>

namespace highvane::tools {
namespace {

Distribution distribution_of(std::span<const Trial> trials, double FrameSample::* time) {
    std::vector<double> times;
    std::vector<double> trial_means;
    for (const Trial& trial : trials) {
        for (const FrameSample& frame : trial) times.push_back(frame.*time);
        trial_means.push_back(sample_of(std::span(times).last(trial.size())).mean);
    }
    std::ranges::sort(times);
    const auto percentile = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
    return {sample_of(times).mean, sample_of(trial_means).sd, percentile(50), percentile(99), times.back()};
}

using Spans = std::vector<TimeSpan> FrameStatistics::*;

/// In the order in which the names first appear.
std::vector<NamedTime> times_by_name(std::span<const Trial> trials, Spans spans) {
    std::vector<NamedTime> times;
    std::vector<std::vector<double>> means;
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        for (const FrameSample& frame : trials[trial]) {
            for (const TimeSpan& span : frame.statistics.*spans) {
                const auto index = std::ranges::find(times, span.name, &NamedTime::name) - times.begin();
                if (index == std::ssize(times)) {
                    times.push_back({span.name});
                    means.emplace_back(trials.size());
                }
                means[index][trial] += span.duration_ms / static_cast<double>(trials[trial].size());
            }
        }
    }
    for (std::size_t index = 0; index < times.size(); ++index) times[index].ms = sample_of(means[index]);
    return times;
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

Sample time_named(std::span<const NamedTime> times, std::string_view name) {
    const auto found = std::ranges::find(times, name, &NamedTime::name);
    return found != times.end() ? found->ms : Sample{};
}

FrameSummary summarize(std::span<const Trial> trials) {
    FrameSummary summary{.frames = trials.front().size(),
                         .trials = trials.size(),
                         .frame_ms = distribution_of(trials, &FrameSample::frame_ms),
                         .cpu_ms = distribution_of(trials, &FrameSample::cpu_ms),
                         .present_ms = distribution_of(trials, &FrameSample::present_ms),
                         .stage_ms = times_by_name(trials, &FrameStatistics::cpu_stages),
                         .pass_ms = times_by_name(trials, &FrameStatistics::device_spans)};
    for (const Trial& trial : trials) {
        for (const FrameSample& frame : trial) {
            summary.counters += frame.statistics.counters;
            for (const PassStatistics& pass : frame.statistics.passes) add_pass(summary.passes, pass);
        }
    }
    return summary;
}

}  // namespace highvane::tools
