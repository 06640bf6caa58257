#include "cli/json.h"

#include "cli/summary.h"
#include "measure/process.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace highvane::tools {
namespace {

using Json = nlohmann::ordered_json;

/// Names come from users' files, and need not be valid UTF-8.
std::string text_of(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// To four decimals, and without a fraction where it has none, so that one frame's counters read as integers.
Json figure(double value) {
    if (value == std::floor(value)) return static_cast<std::int64_t>(value);
    return std::round(value * 1e4) / 1e4;
}

Json distribution_json(const Distribution& times) {
    return {{"mean", figure(times.mean)},
            {"sd", figure(times.sd)},
            {"p50", figure(times.p50)},
            {"p99", figure(times.p99)},
            {"max", figure(times.max)}};
}

Json counters_json(const Counters& sums, const FrameSummary& summary) {
    const auto mean = [&](std::uint64_t sum) { return figure(summary.per_frame(sum)); };
    return {{"draw_calls", mean(sums.draw_calls)},
            {"indirect_commands", mean(sums.indirect_commands)},
            {"dispatches", mean(sums.dispatches)},
            {"pipeline_binds", mean(sums.pipeline_binds)},
            {"triangles", mean(sums.triangles)},
            {"instances_drawn", mean(sums.instances_drawn)},
            {"lights_visible", mean(sums.lights_visible)},
            {"cluster_light_indices", mean(sums.cluster_light_indices)},
            {"shadow_lights", mean(sums.shadow_lights)},
            {"upload_bytes", mean(sums.upload_bytes)},
            {"pipelines_built", mean(sums.pipelines_built)}};
}

Json shared_json(const SharedCount& count) {
    return {{"added", count.added}, {"distinct", count.distinct}};
}

}  // namespace

std::string report_json(const Report& report) {
    const FrameSummary& summary = report.summary;
    Json settings = Json::object();
    for (const SettingInfo& info : setting_table()) settings[std::string(info.name)] = report.settings.get(info.name);

    Json counters = counters_json(summary.counters, summary);
    // A scene cannot hold cells or sprites, so a frame has none.
    for (const char* name : {"cells_visible", "sprite_draws"}) counters[name] = 0;

    Json passes = Json::object();
    for (const PassStatistics& pass : summary.passes) {
        Json& entry = passes[pass.name];
        entry["gpu_ms"] = figure(summary.per_frame(pass.gpu_ms));
        entry.update(counters_json(pass.counters, summary));
    }

    return text_of({{"device", report.device},
                    {"size", {report.size.width, report.size.height}},
                    {"frames", summary.frames},
                    {"trials", summary.trials},
                    {"settings", settings},
                    {"load_ms", figure(report.load_ms)},
                    {"first_frame_ms", figure(report.first_frame_ms)},
                    {"peak_rss_mib", figure(to_mib(report.peak_resident_bytes))},
                    {"device_memory_mib", figure(to_mib(report.device_bytes))},
                    {"frame_ms", distribution_json(summary.frame_ms)},
                    {"cpu_ms", distribution_json(summary.cpu_ms)},
                    {"counters", counters},
                    {"passes", passes}});
}

std::string inventory_json(const Inventory& inventory) {
    Json meshes = Json::array();
    for (const MeshSummary& mesh : inventory.mesh_list) {
        meshes.push_back({{"name", mesh.name},
                          {"vertices", mesh.vertices},
                          {"chunks", mesh.chunks},
                          {"placements", mesh.placements},
                          {"triangles", mesh.triangles}});
    }
    return text_of({{"instances", inventory.instances},
                    {"models", inventory.models},
                    {"triangles", inventory.triangles},
                    {"meshes", shared_json(inventory.meshes)},
                    {"materials", shared_json(inventory.materials)},
                    {"textures", shared_json(inventory.textures)},
                    {"samplers", shared_json(inventory.samplers)},
                    {"batches", inventory.batches},
                    {"draw_states", inventory.draw_states},
                    {"geometry_bytes", inventory.geometry_bytes},
                    {"texture_bytes", inventory.texture_bytes},
                    {"mesh_list", meshes}});
}

std::string setting_table_json() {
    Json table = Json::object();
    for (const SettingInfo& info : setting_table()) {
        table[std::string(info.name)] = {{"kind", kind_name(info.kind)},
                                         {"default", Settings{}.get(info.name)},
                                         {"cpu_driver_default", Settings::for_cpu_driver().get(info.name)},
                                         {"values", info.values},
                                         {"meaning", info.meaning}};
    }
    return text_of(table);
}

}  // namespace highvane::tools
