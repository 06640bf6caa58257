#include "reports/timeline.h"

#include "reports/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace highvane::tools {
namespace {

/// 1, 2 or 5 times a power of ten, such that about five cover `range`.
double tick_for(double range) {
    const double power = std::pow(10.0, std::floor(std::log10(range / 5)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power * 6 >= range) return factor * power;
    }
    return 10 * power;
}

}  // namespace

std::string frame_plot(std::span<const Trial> trials) {
    constexpr double left = 60, right = 1180, top = 30, bottom = 270;
    const double slowest = std::max(summarize(trials).frame_ms.max, 1e-3);
    const double tick = tick_for(slowest);
    const double ceiling = std::ceil(slowest / tick) * tick;
    const std::size_t frames = trials.front().size();
    const auto last = static_cast<double>(std::max<std::size_t>(frames - 1, 1));
    const auto x_of = [&](std::size_t frame) { return std::lerp(left, right, static_cast<double>(frame) / last); };
    const auto y_of = [&](double ms) { return std::lerp(bottom, top, ms / ceiling); };

    std::string svg = R"(<svg viewBox="0 0 1200 295" role="img" aria-label="Milliseconds of each frame">)";
    for (int line = 0; line * tick < ceiling + tick / 2; ++line) {
        svg += fmt::format(
            R"(<path d="M{} {:.1f}H{}" stroke="#8884"/><text x="{}" y="{:.1f}" text-anchor="end">{:g} ms</text>)", left,
            y_of(line * tick), right, left - 8, y_of(line * tick) + 4, line * tick);
    }
    for (std::size_t frame = 0; frame < frames; frame += static_cast<std::size_t>(std::max(tick_for(last), 1.0)))
        svg +=
            fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x_of(frame), bottom + 18, frame);
    double key_x = left;
    for (const auto& [name, time, color] : {std::tuple("whole frame, in each trial", &FrameSample::frame_ms, "#2f6fde"),
                                            std::tuple("CPU", &FrameSample::cpu_ms, "#e8820c")}) {
        svg += fmt::format(R"(<text x="{}" y="14" style="fill: {}">{}</text>)", std::exchange(key_x, key_x + 180),
                           color, name);
        for (const Trial& trial : trials) {
            svg += fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="1.5" opacity=".7" points=")", color);
            // One frame alone is drawn right across.
            for (std::size_t frame = 0; frame < std::max<std::size_t>(frames, 2); ++frame)
                svg += fmt::format("{:.1f},{:.1f} ", x_of(frame), y_of(trial[std::min(frame, frames - 1)].*time));
            svg += "\"/>\n";
        }
    }
    return svg + "</svg>\n";
}

std::string trace_json(std::span<const Trial> trials) {
    enum Track : std::uint8_t { frame_track = 1, cpu_track, device_track };
    std::string json = R"({"displayTimeUnit": "ms", "traceEvents": [
{"ph": "M", "pid": 1, "name": "process_name", "args": {"name": "highvane"}})";
    for (int track = frame_track; const char* name : {"frames", "CPU", "device"})
        json += fmt::format(
            ",\n{}",
            Json{{"ph", "M"}, {"pid", 1}, {"tid", track++}, {"name", "thread_name"}, {"args", {{"name", name}}}}
                .dump());
    // Both ends are rounded, so that a span never overlaps the next.
    const auto microseconds = [](double ms) { return std::llround(ms * 1000); };
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        double device_free = 0;
        for (std::size_t number = 0; const FrameSample& frame : trials[trial]) {
            const auto add = [&](Track track, const std::string& name, double from, double to) {
                const Json event{{"ph", "X"},
                                 {"pid", 1},
                                 {"tid", track},
                                 {"name", name},
                                 {"ts", microseconds(from)},
                                 {"dur", microseconds(to) - microseconds(from)},
                                 {"args", {{"trial", trial + 1}, {"frame", number}}}};
                json += fmt::format(",\n{}", event.dump());
            };
            const auto add_all = [&](Track track, const std::vector<TimeSpan>& spans, double at) {
                for (const TimeSpan& span : spans) {
                    add(track, span.name, at, at + span.duration_ms);
                    at += span.duration_ms;
                }
                return at;
            };
            const FrameStatistics& statistics = frame.statistics;
            const double submitted = frame.start_ms + frame.cpu_ms;
            add(frame_track, "frame", frame.start_ms, frame.start_ms + frame.frame_ms);
            add_all(cpu_track, statistics.cpu_stages, submitted - statistics.cpu_ms);
            device_free = add_all(device_track, statistics.device_spans, std::max(submitted, device_free));
            for (const auto& [name, member] : named_counters) {
                json += fmt::format(",\n{}", Json{{"ph", "C"},
                                                  {"pid", 1},
                                                  {"name", name},
                                                  {"ts", microseconds(frame.start_ms)},
                                                  {"args", {{"count", statistics.counters.*member}}}}
                                                 .dump());
            }
            ++number;
        }
    }
    return json + "\n]}\n";
}

}  // namespace highvane::tools
