// Culls on the CPU, by the same rules as the device. It is the reference for that, and it always serves for the parts
// that must be drawn in an exact order.
#pragma once

#include "render/tables/transients.h"
#include "render/visibility/plan.h"

#include <functional>
#include <vector>

namespace highvane::render {

/// The lists of the parts that are sorted one by one. In each, blended parts come last.
enum class Ordered : std::uint8_t {
    background,
    underlays,  ///< The world's opaque parts of a negative priority.
    overlays,   ///< Its other ones.
    foreground,
};

/// How many of the view's effects lie beyond a depth. It may be empty.
using EffectsBehind = std::function<std::uint32_t(float depth)>;

class HostCuller {
public:
    /// Without `gpu_culling` it carries out the whole plan; with it, only the ordered groups.
    void cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Plan& plan, const Transients& transients,
              const EffectsBehind& behind);

    [[nodiscard]] DrawList list(std::size_t viewpoint) const { return list_of(planned_[viewpoint]); }
    [[nodiscard]] DrawList list(Ordered which) const { return list_of(ordered_.at(static_cast<std::size_t>(which))); }

    struct Drawn {
        const ItemRow* item;
        const ChunkRow* chunk;
        const PosedPart* posed;
        std::uint32_t level;
        vec3 center;
        const BatchKey* key = nullptr;
        std::uint64_t identity = 0;
        const Lens* lens = nullptr;
    };

    void cull_group(const Tables& tables, const Viewpoint& viewpoint, const Job& job, const GroupNode& leaf,
                    std::vector<Drawn>& drawn) const;

private:
    void add_planned(const Tables& tables, const Plan& plan);
    void add_ordered(const Shot& shot, const Tables& tables, const Plan& plan, const Transients& transients,
                     const EffectsBehind& behind);
    void open_batch(const BatchKey& key);
    void add(const Tables& tables, std::span<const Drawn> drawn, uint index_set);
    [[nodiscard]] DrawList list_of(Span batches) const;

    std::vector<DrawRecord> records_;
    std::vector<gpu::DrawCommand> commands_;
    std::vector<gpu::DrawTally> tallies_;
    std::vector<Batch> batches_;
    std::vector<Span> planned_;
    std::array<Span, 4> ordered_;
    const Sight* sight_ = nullptr;  ///< With the next two, only while `cull` runs.
    const Viewpoint* camera_ = nullptr;
    mat4 clip_rows_{};
    bool direct_ = false;
    DrawBuffers buffers_;
    const VertexBuffers* transient_buffers_ = nullptr;
};

}  // namespace highvane::render
