#include "cli/json.h"

#include "cli/summary.h"
#include "measure/process.h"
#include "reports/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace highvane::tools {
namespace {

Json distribution_json(const Distribution& times) {
    return {{"mean", figure(times.mean)},
            {"sd", figure(times.sd)},
            {"p50", figure(times.p50)},
            {"p99", figure(times.p99)},
            {"max", figure(times.max)}};
}

Json counters_json(const Counters& sums, const FrameSummary& summary) {
    Json counters;
    for (const auto& [name, member] : named_counters) counters[name] = figure(summary.per_frame(sums.*member));
    return counters;
}

Json cache_json(const CacheStatistics& cache) {
    Json json;
    for (const auto& [name, member] : named_lookups)
        json[name] = {{"hits", (cache.*member).hits}, {"misses", (cache.*member).misses}};
    json.update({{"damaged", cache.damaged}, {"unwritten", cache.unwritten}, {"evicted", cache.evicted}});
    return json;
}

}  // namespace

Json settings_object(const Settings& settings) {
    Json json;
    for (const SettingInfo& info : setting_table()) json[std::string(info.name)] = settings.get(info.name);
    return json;
}

Json report_object(const Report& report) {
    const FrameSummary& summary = report.summary;
    Json passes = Json::object();
    for (const PassStatistics& pass : summary.passes) {
        Json& entry = passes[pass.name];
        entry["gpu_ms"] = figure(summary.per_frame(pass.gpu_ms));
        entry["gpu_ms_sd"] = figure(time_named(summary.pass_ms, pass.name).sd);
        entry.update(counters_json(pass.counters, summary));
    }

    Json json{{"device", report.device},
              {"size", {report.size.width, report.size.height}},
              {"frames", summary.frames},
              {"trials", summary.trials},
              {"settings", settings_object(report.settings)},
              {"load_ms", figure(report.load_ms)},
              {"first_frame_ms", figure(report.first_frame_ms)},
              {"peak_rss_mib", figure(to_mib(report.peak_resident_bytes))},
              {"device_memory_mib", figure(to_mib(report.device_bytes))},
              {"peak_device_memory_mib", figure(to_mib(report.peak_device_bytes))},
              {"dropped_detail_mib", figure(to_mib(report.dropped_bytes))},
              {"frame_ms", distribution_json(summary.frame_ms)},
              {"cpu_ms", distribution_json(summary.cpu_ms)}};
    if (summary.present_ms.max > 0) json["present_ms"] = distribution_json(summary.present_ms);
    if (report.cache) json["cache"] = cache_json(*report.cache);
    json["counters"] = counters_json(summary.counters, summary);
    json["passes"] = passes;
    for (const auto& [name, ms] : summary.stage_ms)
        json["cpu_stages"][name] = {{"mean", figure(ms.mean)}, {"sd", figure(ms.sd)}};
    return json;
}

std::string report_json(const Report& report) {
    return text_of(report_object(report));
}

std::string camera_world_json(const CameraPath& path) {
    const Camera& camera = path.camera;
    Json lens = camera.height ? Json{{"height", *camera.height}} : Json{{"fov", figure(camera.fov)}};
    if (camera.near_plane) lens["near"] = *camera.near_plane;
    if (camera.far_plane) lens["far"] = *camera.far_plane;
    if (camera.layers != all_layers) lens["layers"] = camera.layers;

    // One line a key, so that it can be read and edited.
    std::string text = fmt::format("{{\"highvane\": 1, \"cameras\": {{\n  {}: {{\n", Json(path.name).dump());
    for (const auto& [key, value] : lens.items()) text += fmt::format("    \"{}\": {},\n", key, value.dump());
    std::vector<std::string> keys;
    keys.reserve(path.keys.size());
    for (const auto& [time, position, target] : path.keys) {
        keys.push_back(Json{{"time", time},
                            {"position", {position.x, position.y, position.z}},
                            {"target", {target.x, target.y, target.z}}}
                           .dump());
    }
    return text + fmt::format("    \"keys\": [\n      {}]}}}}}}\n", fmt::join(keys, ",\n      "));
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
