// The links of devices, views, statistics and the host's Vulkan objects. See links.h.
#pragma once

#include "capi/convert.h"

namespace highvane::capi {

void link(auto& io, Like<hv_device_info> auto& c, Like<DeviceInfo> auto& it) {
    io(c.name, it.name);
    io(c.driver, it.driver);
    io(c.kind, it.kind);
    io.array(c.missing, c.missing_count, it.missing);
}

void link(auto& io, Like<hv_setting_info> auto& c, Like<SettingInfo> auto& it) {
    io(c.name, it.name);
    io(c.kind, it.kind);
    io(c.values, it.values);
    io(c.meaning, it.meaning);
}

void link(auto& io, Like<hv_view_options> auto& c, Like<ViewOptions> auto& it) {
    io(c.size, it.size);
    io(c.transparent, it.transparent);
    io(c.instance_ids, it.instance_ids);
}

void link(auto& io, Like<hv_transient> auto& c, Like<Transient> auto& it) {
    io.pointer(c.mesh, it.mesh);
    io(c.material, it.material);
    io(c.transform, it.transform);
    io(c.tint, it.tint);
    io(c.opacity, it.opacity);
}

void link(auto& io, Like<hv_counters> auto& c, Like<Counters> auto& it) {
    io(c.draw_calls, it.draw_calls);
    io(c.indirect_commands, it.indirect_commands);
    io(c.dispatches, it.dispatches);
    io(c.pipeline_binds, it.pipeline_binds);
    io(c.triangles, it.triangles);
    io(c.instances_drawn, it.instances_drawn);
    io(c.lights_visible, it.lights_visible);
    io(c.cluster_light_indices, it.cluster_light_indices);
    io(c.shadow_lights, it.shadow_lights);
    io(c.cells_visible, it.cells_visible);
    io(c.upload_bytes, it.upload_bytes);
    io(c.pipelines_built, it.pipelines_built);
    io(c.sprite_draws, it.sprite_draws);
    io(c.resource_binds, it.resource_binds);
    io(c.raster_changes, it.raster_changes);
}

void link(auto& io, Like<hv_pass_statistics> auto& c, Like<PassStatistics> auto& it) {
    io(c.name, it.name);
    io(c.gpu_ms, it.gpu_ms);
    io.pointer(c.counters, it.counters);
}

void link(auto& io, Like<hv_time_span> auto& c, Like<TimeSpan> auto& it) {
    io(c.name, it.name);
    io(c.start_ms, it.start_ms);
    io(c.duration_ms, it.duration_ms);
}

void link(auto& io, Like<hv_drawn_chunk> auto& c, Like<DrawnChunk> auto& it) {
    io(c.kind, it.kind);
    io(c.instance, it.instance);
    io(c.part, it.part);
    io(c.material, it.material);
    io(c.shadow, it.shadow);
    io(c.light, it.light);
    io(c.triangles, it.triangles);
}

void link(auto& io, Like<hv_frame_statistics> auto& c, Like<FrameStatistics> auto& it) {
    io(c.frame, it.frame);
    io(c.cpu_ms, it.cpu_ms);
    io(c.poses_computed, it.poses_computed);
    io(c.dropped_bytes, it.dropped_bytes);
    io.pointer(c.counters, it.counters);
    io.array(c.passes, c.pass_count, it.passes);
    io.array(c.cpu_stages, c.cpu_stage_count, it.cpu_stages);
    io.array(c.device_spans, c.device_span_count, it.device_spans);
    io.array(c.drawn, c.drawn_count, it.drawn);
}

void link(auto& io, Like<hv_placement> auto& c, Like<Placement> auto& it) {
    if constexpr (std::is_same_v<decltype(io), Reader&>) it.view = c.view;
    io(c.corner, it.corner);
    io.optional(c.has_size, c.size, it.size);
}

void link(auto& io, Like<hv_vulkan_device> auto& c, Like<vulkan::Device> auto& it) {
    io(c.instance, it.instance);
    io(c.physical_device, it.physical_device);
    io(c.device, it.device);
    io(c.queue_family, it.queue_family);
    io(c.queue, it.queue);
}

void link(auto& io, Like<hv_vulkan_target> auto& c, Like<vulkan::Target> auto& it) {
    io(c.image, it.image);
    io(c.view, it.view);
    io(c.format, it.format);
    io(c.size, it.size);
    io(c.layout_before, it.layout_before);
    io(c.layout_after, it.layout_after);
    io(c.level, it.level);
    io(c.layer, it.layer);
}

void link(auto& io, Like<hv_pass_context> auto& c, Like<vulkan::PassContext> auto& it) {
    io(c.commands, it.commands);
    io(c.color, it.color);
    io(c.depth, it.depth);
    io(c.size, it.size);
    io(c.samples, it.samples);
    io(c.eye, it.eye);
    io(c.to_clip, it.to_clip);
    io(c.exposure, it.exposure);
}

}  // namespace highvane::capi
