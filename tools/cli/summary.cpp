#include "cli/summary.h"

#include "measure/process.h"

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

std::string pass_line(const PassStatistics& sums, const FrameSummary& summary) {
    return fmt::format("{:<20}{:>10.2f}{:>12.0f}{:>12.0f}{:>12.0f}{:>12.0f}\n", sums.name,
                       summary.per_frame(sums.gpu_ms), summary.per_frame(sums.counters.draw_calls),
                       summary.per_frame(sums.counters.dispatches), summary.per_frame(sums.counters.instances_drawn),
                       summary.per_frame(sums.counters.triangles));
}

std::string shared_line(std::string_view name, const SharedCount& count) {
    return fmt::format("{:<11}{}, of which {} distinct\n", name, count.added, count.distinct);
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

std::string report_text(const Report& report) {
    const FrameSummary& summary = report.summary;
    std::string text = fmt::format("device  {}\nsize    {}x{}\n", report.device, report.size.width, report.size.height);
    if (summary.frames * summary.trials > 1) text += fmt::format("frames  {} x {}\n", summary.trials, summary.frames);
    text +=
        fmt::format("load    {:.0f} ms, then {:.2f} ms for the first frame\n", report.load_ms, report.first_frame_ms);
    text += times_line("frame", summary.frame_ms, summary) + times_line("cpu", summary.cpu_ms, summary);
    if (summary.present_ms.max > 0) text += times_line("present", summary.present_ms, summary);
    text += fmt::format("memory  {:.0f} MiB on the device, {:.0f} MiB resident, {:.0f} bytes uploaded a frame\n\n",
                        to_mib(report.device_bytes), to_mib(report.peak_resident_bytes),
                        summary.per_frame(summary.counters.upload_bytes));

    text += "pass                 device ms  draw calls  dispatches   instances   triangles\n";
    PassStatistics total{.name = "total", .counters = summary.counters};
    for (const PassStatistics& pass : summary.passes) {
        text += pass_line(pass, summary);
        total.gpu_ms += pass.gpu_ms;
    }
    return text + pass_line(total, summary);
}

std::string inventory_text(const Inventory& inventory) {
    std::string text = fmt::format("instances  {}\nmodels     {}\ntriangles  {}\n", inventory.instances,
                                   inventory.models, inventory.triangles);
    text += shared_line("meshes", inventory.meshes) + shared_line("materials", inventory.materials) +
            shared_line("textures", inventory.textures) + shared_line("samplers", inventory.samplers);
    text += fmt::format("batches    {}, in {} draw calls a pass\n", inventory.batches, inventory.draw_states);
    text += fmt::format("memory     {:.2f} MiB of geometry, {:.2f} MiB of textures\n", to_mib(inventory.geometry_bytes),
                        to_mib(inventory.texture_bytes));
    if (inventory.mesh_list.empty()) return text;

    constexpr std::size_t most_listed = 10;
    text += "\nheaviest meshes                   placements  vertices  chunks  triangles at each level\n";
    for (const MeshSummary& mesh :
         std::span(inventory.mesh_list).first(std::min(most_listed, inventory.mesh_list.size()))) {
        text += fmt::format("{:<32}{:>12}{:>10}{:>8}  {}\n", mesh.name, mesh.placements, mesh.vertices, mesh.chunks,
                            fmt::join(mesh.triangles, " "));
    }
    return text;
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
