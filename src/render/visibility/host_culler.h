// Culls on the CPU, by the same rules as the device. It is the reference for that, and it always serves for the parts
// that must be drawn in an exact order.
#pragma once

#include "render/tables/transients.h"
#include "render/visibility/plan.h"

#include <vector>

namespace highvane::render {

class HostCuller {
public:
    /// Without `gpu_culling` it carries out the whole plan; with it, only the ordered groups.
    void cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan,
              const Transients& transients);

    [[nodiscard]] DrawList list(std::size_t viewpoint) const { return list_of(planned_[viewpoint]); }
    /// Opaque parts of a negative priority.
    [[nodiscard]] DrawList underlays() const { return list_of(underlays_); }
    /// All other ordered parts, the blended ones last.
    [[nodiscard]] DrawList overlays() const { return list_of(overlays_); }

private:
    struct Drawn {
        const ItemRow* item;
        const ChunkRow* chunk;
        const PosedPart* posed;
        std::uint32_t level;
        vec3 center;
        const BatchKey* key = nullptr;
        std::uint64_t identity = 0;
    };

    static void cull_group(const Tables& tables, const Viewpoint& viewpoint, const Job& job, const GroupNode& leaf,
                           std::vector<Drawn>& drawn);
    void add_planned(const Tables& tables, const Plan& plan);
    void add_ordered(const Shot& shot, const Tables& tables, const Plan& plan, const Transients& transients);
    void open_batch(const BatchKey& key);
    void add(const Tables& tables, const Lens& lens, std::span<const Drawn> drawn, uint index_set);
    [[nodiscard]] DrawList list_of(Span batches) const;

    std::vector<DrawRecord> records_;
    std::vector<gpu::DrawCommand> commands_;
    std::vector<gpu::DrawTally> tallies_;
    std::vector<Batch> batches_;
    std::vector<Span> planned_;
    Span underlays_;
    Span overlays_;
    bool direct_ = false;
    DrawBuffers buffers_;
    const VertexBuffers* transient_buffers_ = nullptr;
};

}  // namespace highvane::render
