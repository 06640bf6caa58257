#include "cli/summary.h"

#include "measure/process.h"
#include "reports/page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace highvane::tools {
namespace {

std::string_view kind_name(DeviceKind kind) {
    constexpr std::array<std::string_view, 4> names{"discrete GPU", "integrated GPU", "other", "CPU"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string times_line(std::string_view name, const Distribution& times, const FrameSummary& summary) {
    std::string line = fmt::format("{:<8}{:.2f} ms", name, times.mean);
    if (summary.trials > 1) line += fmt::format(", sd {:.2f}", times.sd);
    if (summary.frames > 1)
        line += fmt::format(", p50 {:.2f}, p99 {:.2f}, max {:.2f}", times.p50, times.p99, times.max);
    return line + '\n';
}

std::string cache_line(const CacheStatistics& cache) {
    CacheLookups all;
    for (const auto& [name, member] : named_lookups) {
        all.hits += (cache.*member).hits;
        all.misses += (cache.*member).misses;
    }
    std::string line = fmt::format("cache   {} of {} found", all.hits, all.hits + all.misses);
    if (cache.damaged > 0) line += fmt::format(", {} damaged", cache.damaged);
    if (cache.unwritten > 0) line += fmt::format(", {} could not be written", cache.unwritten);
    return line + '\n';
}

std::vector<Cell> pass_row(const PassStatistics& sums, const FrameSummary& summary) {
    std::vector<Cell> row{words(sums.name), number(summary.per_frame(sums.gpu_ms), 2)};
    const Counters& counters = sums.counters;
    for (const std::uint64_t sum :
         {counters.draw_calls, counters.dispatches, counters.instances_drawn, counters.triangles,
          counters.pipeline_binds, counters.resource_binds + counters.raster_changes})
        row.push_back(number(summary.per_frame(sum)));
    return row;
}

}  // namespace

std::string_view kind_name(SettingKind kind) {
    constexpr std::array<std::string_view, 3> names{"lossless", "lossy", "quality"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string default_text(const SettingInfo& info) {
    const std::string gpu = Settings{}.get(info.name);
    const std::string cpu = Settings::for_cpu_driver().get(info.name);
    return gpu == cpu ? gpu : fmt::format("{}; {} on a CPU driver", gpu, cpu);
}

void add_report(Page& page, const Report& report) {
    const FrameSummary& summary = report.summary;
    std::string text = fmt::format("device  {}\nsize    {}x{}\n", report.device, report.size.width, report.size.height);
    if (summary.frames * summary.trials > 1) text += fmt::format("frames  {} x {}\n", summary.trials, summary.frames);
    text +=
        fmt::format("load    {:.0f} ms, then {:.2f} ms for the first frame\n", report.load_ms, report.first_frame_ms);
    if (report.cache) text += cache_line(*report.cache);
    text += times_line("frame", summary.frame_ms, summary) + times_line("cpu", summary.cpu_ms, summary);
    if (summary.present_ms.max > 0) text += times_line("present", summary.present_ms, summary);
    text += fmt::format("memory  {:.0f} MiB on the device, {:.0f} MiB resident, {:.0f} bytes uploaded a frame\n",
                        to_mib(report.device_bytes), to_mib(report.peak_resident_bytes),
                        summary.per_frame(summary.counters.upload_bytes));

    std::vector<std::string> stages;
    stages.reserve(summary.stage_ms.size());
    for (const auto& [name, ms] : summary.stage_ms) stages.push_back(fmt::format("{} {:.2f}", name, ms.mean));
    page.lines(text + fmt::format("stages  {} ms\n", fmt::join(stages, ", ")));

    Table passes;
    for (const char* title :
         {"pass", "device ms", "draw calls", "dispatches", "instances", "triangles", "pipelines", "other state"})
        passes.columns.push_back({{}, title});
    PassStatistics total{.name = "total", .counters = summary.counters};
    for (const PassStatistics& pass : summary.passes) {
        passes.rows.push_back(pass_row(pass, summary));
        total.gpu_ms += pass.gpu_ms;
    }
    passes.rows.push_back(pass_row(total, summary));
    page.table(passes);
}

std::string report_text(const Report& report) {
    Page page;
    add_report(page, report);
    return page.text();
}

std::string setting_table_text() {
    std::string text;
    for (const SettingInfo& info : setting_table()) {
        text += fmt::format("{} ({}): {}; default {}\n    {}\n", info.name, kind_name(info.kind), info.values,
                            default_text(info), info.meaning);
    }
    return text;
}

std::string devices_text(std::span<const DeviceInfo> devices) {
    std::string text;
    for (std::size_t index = 0; const DeviceInfo& device : devices) {
        text += fmt::format("{}: {} ({}; {}): {}\n", index++, device.name, kind_name(device.kind), device.driver,
                            device.usable() ? "usable" : "unusable");
        for (const std::string& missing : device.missing) text += fmt::format("    lacks {}\n", missing);
    }
    return text;
}

}  // namespace highvane::tools
