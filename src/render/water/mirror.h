// The world as one level of water mirrors it: at half the size, in less detail, and without shadows or blended parts.
#pragma once

#include "render/surfaces/passes.h"

namespace highvane::render {

class Mirror {
public:
    /// Without a level it draws nothing, and only makes sure of its pipelines.
    void plan(gpu::Frame& frame, const Shot& shot, Tables& tables, std::optional<double> level);
    /// Draws what shows through its gate.
    void draw(gpu::Frame& frame, const Shot& shot, const Tables& tables, const EnvironmentMaps& environment);

    [[nodiscard]] std::optional<double> level() const { return level_; }
    [[nodiscard]] const gpu::Buffer& gate() const { return gate_; }
    /// Premultiplied, with no alpha where the sky shows. It lies on the screen as the camera's own picture does.
    [[nodiscard]] const gpu::Texture& light() const { return targets_.color(); }

private:
    [[nodiscard]] Shot mirrored(const Shot& shot) const;

    std::optional<double> level_;
    Settings settings_;
    gpu::Buffer gate_;
    gpu::Buffer constants_;
    Transients no_transients_;
    Visibility visibility_;
    LightClusters clusters_;
    ViewTargets targets_;
};

}  // namespace highvane::render
