// A view's lists of the lights that reach each cluster.
#pragma once

#include "render/lights/selection.h"
#include "render/uniforms.h"

#include <memory>
#include <span>

namespace highvane::render {

class LightClusters {
public:
    /// @returns where pixels find the lists.
    LocalLightConstants bin(gpu::Frame& frame, const Shot& shot, const Tables& tables, const LightSelection& lights,
                            std::span<const LightShadow> shadows);

    /// Adds what lit surfaces read.
    void declare(std::vector<gpu::Use>& uses) const;
    [[nodiscard]] const gpu::Buffer& records() const { return records_; }

private:
    void bin_on_device(gpu::Frame& frame, const Tables& tables, const LightSelection& lights, BinConstants constants);

    gpu::Buffer records_;
    gpu::Buffer clusters_;
    gpu::Buffer indices_;
    gpu::Buffer constants_;
    gpu::Buffer jobs_;
    gpu::Buffer spheres_;
    gpu::Buffer masks_;
    /// By the last frame that finished. It is shared with the frames under way, which may outlive the view.
    std::shared_ptr<std::uint64_t> indices_needed_ = std::make_shared<std::uint64_t>();
};

}  // namespace highvane::render
