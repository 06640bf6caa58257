// Decides what a view's camera and shadow maps draw. Its lists hold until the next frame.
#pragma once

#include "render/visibility/device_culler.h"
#include "render/visibility/host_culler.h"

#include <optional>

namespace highvane::render {

class Visibility {
public:
    void cull(gpu::Frame& frame, const Shot& shot, const Tables& tables, std::span<const CasterQuery> casters);
    /// With occlusion culling: what is still to be drawn, given the depth that `opaque` left.
    std::optional<DrawList> cull_late(gpu::Frame& frame, const Shot& shot, const Tables& tables,
                                      const gpu::Texture& depth);

    [[nodiscard]] DrawList casters(std::size_t query) const { return list(1 + query); }
    [[nodiscard]] DrawList underlays() const { return host_.underlays(); }
    [[nodiscard]] DrawList opaque() const { return list(0); }
    [[nodiscard]] DrawList overlays() const { return host_.overlays(); }

private:
    [[nodiscard]] DrawList list(std::size_t viewpoint) const;

    Plan plan_;
    HostCuller host_;
    DeviceCuller device_;
    bool on_device_ = false;
};

}  // namespace highvane::render
