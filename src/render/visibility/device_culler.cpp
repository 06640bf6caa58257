#include "render/visibility/device_culler.h"

#include "render/cells/sight.h"
#include "render/shaders.h"

namespace highvane::render {

void DeviceCuller::cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan, bool keep_early) {
    first_late_record_ = keep_early ? plan.record_count : 0;
    gate_ = shot.reflection ? shot.reflection->gate : nullptr;
    pyramid_built_ = false;
    upload(frame, shot, tables, plan);
    std::vector<CullStep> steps;
    for (uint viewpoint = 0; viewpoint < plan.shares.size(); ++viewpoint) {
        const Span jobs = plan.shares[viewpoint].jobs;
        const bool early = viewpoint == 0 && shot.settings.occlusion_culling;
        if (viewpoint == 0 || jobs.count > 0)
            steps.push_back({jobs.first, jobs.count, viewpoint, early ? early_phase : only_phase});
    }
    run(frame, tables, steps, {.job_count = static_cast<uint>(plan.jobs.size())});
}

DrawList DeviceCuller::cull_late(gpu::Frame& frame, const Tables& tables, const Plan& plan, const gpu::Texture& depth) {
    pyramid_of(frame, depth);
    // The early tallies are kept for the frame's counters.
    const CullStep step{.job_count = plan.shares.front().jobs.count,
                        .phase = late_phase,
                        .first_tally = static_cast<uint>(plan.batches.size()),
                        .first_record = first_late_record_};
    run(frame, tables, {&step, 1}, step);
    DrawList late = list(plan, 0);
    late.first_tally = step.first_tally;
    late.first_command = step.first_record;
    return late;
}

const Pyramid& DeviceCuller::pyramid_of(gpu::Frame& frame, const gpu::Texture& depth) {
    if (!std::exchange(pyramid_built_, true)) {
        pyramid_.lay_out(frame.device(), depth.description().size);
        pyramid_.build(frame, depth);
    }
    return pyramid_;
}

void DeviceCuller::upload(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan) {
    gpu::Device& device = frame.device();
    frame.grow(item_history_, tables.items().rows().size() * sizeof(uint));
    frame.grow(group_history_, tables.groups().rows().size() * sizeof(uint));
    job_tallies_.reserve(device, plan.jobs.size() * sizeof(gpu::DrawTally));
    job_commands_.reserve(device, plan.record_count * sizeof(gpu::DrawCommand));
    buffers_.records.reserve(device, (first_late_record_ + plan.record_count) * sizeof(DrawRecord));
    buffers_.commands.reserve(device, (first_late_record_ + plan.record_count) * sizeof(gpu::DrawCommand));
    buffers_.tallies.reserve(device, 2 * plan.batches.size() * sizeof(gpu::DrawTally));
    static_assert(sizeof(CullConstants) + max_viewpoints * sizeof(Viewpoint) <= gpu::constants_window);
    constants_.reserve(device, (plan.viewpoints.size() / max_viewpoints + 1) * gpu::constants_window);
    frame.replace<Job>(jobs_, plan.jobs);

    constexpr uint last_frame = 1U << 30U;
    frame_ = frame_ % last_frame + 1;
    CullConstants constants{
        .to_clip = shot.eye.to_clip(),
        .pyramid = shot.settings.occlusion_culling ? pyramid_.lay_out(device, shot.eye.size) : PyramidLayout{},
        .items = tables.items().rows().address(),
        .chunks = tables.geometry().chunks().address(),
        .groups = tables.groups().rows().address(),
        .members = tables.groups().members().address(),
        .materials = tables.materials().heads().address(),
        .impostor_heads = tables.impostors().heads().address(),
        .impostor_links = tables.groups().links().address(),
        .jobs = jobs_.address(),
        .job_tallies = job_tallies_.address(),
        .job_commands = job_commands_.address(),
        .records = buffers_.records.address(),
        .commands = buffers_.commands.address(),
        .tallies = buffers_.tallies.address(),
        .item_history = item_history_.address(),
        .group_history = group_history_.address(),
        .patches = tables.terrains().patches().address(),
        .plants = tables.meadows().plants().address(),
        .gate = gate_ != nullptr ? gate_->address() : Address{},
        .frame = frame_};
    if (const Sight* sight = shot.sight; sight != nullptr && sight->culls) {
        zone_views_.reserve(device, sizeof(ZoneView));
        frame.replace<ZoneView>(zone_views_, sight->zones);
        constants.zone_view_count = static_cast<uint>(sight->zones.size());
        constants.zone_views = zone_views_.address();
        constants.outside_view = sight->outside;
    }
    for (std::size_t first = 0; first < plan.viewpoints.size(); first += max_viewpoints) {
        const std::uint64_t window = first / max_viewpoints * gpu::constants_window;
        const auto rest = std::span(plan.viewpoints).subspan(first);
        frame.stage<CullConstants>(constants_, window, 1).front() = constants;
        frame.upload(constants_, window + sizeof constants,
                     std::as_bytes(rest.first(std::min<std::size_t>(rest.size(), max_viewpoints))));
    }
}

/// A step with no jobs is still dispatched, since some drivers compile a pipeline only at its first use.
void DeviceCuller::run(gpu::Frame& frame, const Tables& tables, std::span<const CullStep> steps,
                       const CullStep& compaction) {
    constexpr auto read = gpu::Access::compute_read;
    constexpr auto write = gpu::Access::compute_write;
    const gpu::Buffer no_gate;
    const gpu::Buffer& gate = gate_ != nullptr ? *gate_ : no_gate;
    const auto dispatch = [&](gpu::Commands& commands, const gpu::Shader& shader, std::span<const CullStep> list) {
        commands.bind({.compute = &shader});
        std::optional<std::uint64_t> bound;
        for (CullStep step : list) {
            const std::uint64_t window = step.viewpoint / max_viewpoints * gpu::constants_window;
            if (std::exchange(bound, window) != window)
                commands.bind(gpu::PassBindings{.constants = &constants_, .constants_offset = window});
            step.is_camera = step.viewpoint == 0 ? 1 : 0;
            step.viewpoint %= max_viewpoints;
            commands.push(step);
            commands.dispatch_list(std::max(step.job_count, 1U));
        }
    };
    frame.pass("cull",
               {tables.use(read),
                {constants_, read},
                {jobs_, read},
                {pyramid_.texels(), read},
                {gate, read},
                {zone_views_, read},
                {item_history_, write},
                {group_history_, write},
                {job_tallies_, write},
                {job_commands_, write},
                {buffers_.records, write}},
               [&](gpu::Commands& commands) { dispatch(commands, shaders::cull, steps); });
    frame.pass("cull",
               {{constants_, read},
                {jobs_, read},
                {job_tallies_, read},
                {job_commands_, read},
                {buffers_.commands, write},
                {buffers_.tallies, write}},
               [&](gpu::Commands& commands) { dispatch(commands, shaders::compact, {&compaction, 1}); });
}

}  // namespace highvane::render
