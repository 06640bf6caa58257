// Decides what a view's camera and shadow maps draw. Its lists hold until the next frame.
#pragma once

#include "render/visibility/device_culler.h"
#include "render/visibility/host_culler.h"

#include <optional>

namespace highvane::render {

class Visibility {
public:
    /// Finds the groups that may be seen, grows the scatter among them, and says which performances they need.
    void plan(gpu::Frame& frame, const Shot& shot, Tables& tables, std::span<const CasterQuery> casters);
    /// With `keep_early`, `opaque` can still be drawn after `cull_late`.
    void cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, const Transients& transients, bool keep_early,
              const EffectsBehind& behind = {});
    /// With occlusion culling: what is still to be drawn, given the depth that `opaque` left. A second call in a
    /// frame gives the same again.
    std::optional<DrawList> cull_late(gpu::Frame& frame, const Shot& shot, const Tables& tables,
                                      const gpu::Texture& depth);

    /// After the last `cull_late`: fills `list` with what the frame draws, by the time that it is complete.
    void itemize(gpu::Frame& frame, const Shot& shot, const Tables& tables, std::span<const CasterQuery> casters,
                 std::vector<DrawnChunk>& list) const;

    /// Of the camera's opaque depth, or of its early part. It needs `gpu_culling`.
    const Pyramid& pyramid(gpu::Frame& frame, const gpu::Texture& depth) { return device_.pyramid_of(frame, depth); }

    [[nodiscard]] DrawList casters(std::size_t query) const { return list(1 + query); }
    [[nodiscard]] DrawList opaque() const { return list(0); }
    [[nodiscard]] DrawList ordered(Ordered which) const { return host_.list(which); }

private:
    [[nodiscard]] DrawList list(std::size_t viewpoint) const;

    Plan plan_;
    HostCuller host_;
    DeviceCuller device_;
    std::optional<DrawList> late_;
    bool on_device_ = false;
    std::vector<std::uint64_t> tested_;  ///< For each instance, the last test that it was in.
    std::uint64_t test_ = 0;
};

}  // namespace highvane::render
