#include "checks/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace highvane::tools {

Baseline::Baseline(const Field& statistics) {
    const std::size_t trials = statistics["trials"].whole(1);
    const auto add = [&](std::string name, const Field& mean, const Field& sd) {
        times.push_back({std::move(name), {mean.number(), sd.number(), trials}});
    };
    for (const char* key : {"frame_ms", "cpu_ms"}) add(key, statistics[key]["mean"], statistics[key]["sd"]);
    for (const Field& stage : statistics["cpu_stages"].members())
        add("stage " + stage.key(), stage["mean"], stage["sd"]);
    for (const Field& pass : statistics["passes"].members())
        add("pass " + pass.key(), pass["gpu_ms"], pass["gpu_ms_sd"]);
    for (const Field& counter : statistics["counters"].members()) counters[counter.key()] = counter.number();
    for (const char* key : {"input", "camera", "device", "size", "frames"}) {
        if (statistics[key])
            conditions[key] = statistics[key].json().dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    for (const Field& setting : statistics["settings"].members()) conditions[setting.key()] = setting.string();
}

std::string changed_conditions(const Baseline& before, const Baseline& after) {
    std::string lines;
    for (const auto& [name, now] : after.conditions) {
        const auto old = before.conditions.find(name);
        if (old != before.conditions.end() && old->second != now)
            lines += printable(fmt::format("{} was {}, and is {}", name, old->second, now)) + '\n';
    }
    return lines;
}

Table changed_figures(const Baseline& before, const Baseline& after) {
    Table table{{{"figure", "figure"},
                 {"before", "before"},
                 {"after", "after"},
                 {"change", "change"},
                 {"margin", "give or take"},
                 {"verdict", "verdict"}}};
    const Sample& old_frame = before.times.front().ms;
    std::vector<NamedTime> names = after.times;
    std::ranges::copy_if(before.times, std::back_inserter(names),
                         [&](const NamedTime& time) { return time_named(after.times, time.name).count == 0; });
    for (const NamedTime& time : names) {
        // A pass that one run lacks took no time in any of its trials.
        const auto in = [&](const Baseline& run) {
            Sample sample = time_named(run.times, time.name);
            sample.count = run.times.front().ms.count;
            return sample;
        };
        const Change found = unpaired_change(in(before), in(after));
        const bool on_cpu = time.name == "cpu_ms" || time.name.starts_with("stage ");
        const std::array verdicts{words("faster", Tone::good), words(std::isinf(found.margin) ? "unknown" : "noise"),
                                  words("slower", Tone::bad)};
        const Trend trend = found.trend(on_cpu ? time_named(before.times, "cpu_ms").mean : old_frame.mean);
        table.rows.push_back({words(time.name), number(in(before).mean, 3), number(in(after).mean, 3),
                              change(found.mean, 3), number(found.margin, 3),
                              verdicts.at(static_cast<std::size_t>(trend))});
    }
    for (const auto& [name, now] : after.counters) {
        const auto old = before.counters.find(name);
        if (old == before.counters.end() || old->second == now) continue;
        // Counters are means, and one event in a long run should not show as no change.
        const int digits = std::abs(now - old->second) < 1 ? 3 : 1;
        table.rows.push_back({words(name),
                              number(old->second, digits),
                              number(now, digits),
                              change(now - old->second, digits),
                              {},
                              words(now > old->second ? "more" : "fewer")});
    }
    return table;
}

}  // namespace highvane::tools
