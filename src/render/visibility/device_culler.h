// Carries out a plan in compute. Nothing comes back to the CPU but the counters.
#pragma once

#include "render/tables/tables.h"
#include "render/visibility/plan.h"
#include "render/visibility/pyramid.h"

namespace highvane::render {

class DeviceCuller {
public:
    /// Culls for every viewpoint. With occlusion culling, the camera's list holds only what is likely to be seen.
    void cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan, bool keep_early);
    /// What the camera's list lacked and `depth` does not hide. It takes that list's place, unless that was to be kept.
    DrawList cull_late(gpu::Frame& frame, const Tables& tables, const Plan& plan, const gpu::Texture& depth);

    /// It is built once in a frame, at the first call.
    const Pyramid& pyramid_of(gpu::Frame& frame, const gpu::Texture& depth);

    /// For each item, its last verdict. After `cull_late`, those that show have `shown()`.
    [[nodiscard]] const gpu::Buffer& item_history() const { return item_history_; }
    [[nodiscard]] uint shown() const { return verdict(frame_, true); }

    [[nodiscard]] DrawList list(const Plan& plan, std::size_t viewpoint) const {
        return {plan.shares[viewpoint].batches.of(plan.batches), &buffers_};
    }

private:
    void upload(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan);
    void run(gpu::Frame& frame, const Tables& tables, std::span<const CullStep> steps, const CullStep& compaction);

    gpu::Buffer constants_;
    gpu::Buffer jobs_;
    gpu::Buffer job_tallies_;
    gpu::Buffer job_commands_;
    gpu::Buffer item_history_;
    gpu::Buffer group_history_;
    gpu::Buffer zone_views_;
    DrawBuffers buffers_;
    Pyramid pyramid_;
    bool pyramid_built_ = false;
    const gpu::Buffer* gate_ = nullptr;
    std::uint32_t first_late_record_ = 0;
    /// History starts as zeros, which must not pass for the verdicts of the frame before the first.
    std::uint32_t frame_ = 1;
};

}  // namespace highvane::render
