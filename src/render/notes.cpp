#include "render/notes.h"

#include <algorithm>

namespace highvane::render {

void FrameNotes::end_stage(std::string_view name) {
    const double now = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
    statistics.cpu_stages.push_back({std::string(name), statistics.cpu_ms, now - statistics.cpu_ms});
    statistics.cpu_ms = now;
}

void FrameNotes::add_passes(std::span<const PassStatistics> runs) {
    std::vector<PassStatistics>& passes = statistics.passes;
    double start = 0;
    for (const PassStatistics& run : runs) {
        const auto same = std::ranges::find(passes, run.name, &PassStatistics::name);
        PassStatistics& sum = same != passes.end() ? *same : passes.emplace_back(PassStatistics{run.name});
        sum.gpu_ms += run.gpu_ms;
        sum.counters += run.counters;
        statistics.counters += run.counters;
        statistics.device_spans.push_back({run.name, start, run.gpu_ms});
        start += run.gpu_ms;
    }
}

}  // namespace highvane::render
