// The passes that draw lit surfaces into a view's targets.
#pragma once

#include "render/lights/clusters.h"
#include "render/post/targets.h"
#include "render/sky/environment.h"
#include "render/surfaces/painter.h"

#include <string_view>

namespace highvane::render {

enum class Stage : std::uint8_t { depth_prepass, opaque, opaque_after_depth, ordered };

/// A depth pre-pass costs the geometry twice, and pays where many lights make pixels dear.
bool wants_prepass(const Settings& settings, const LightSelection& lights);

class SurfacePasses {
public:
    struct Inputs {
        const Tables& tables;
        const EnvironmentMaps& environment;
        const gpu::Texture& sun_maps;
        const gpu::Texture& local_maps;
        const LightSelection& lights;
        const LightClusters& clusters;
        const gpu::Buffer& constants;
        const ViewTargets& targets;
    };
    SurfacePasses(gpu::Frame& frame, const Shot& shot, const Inputs& inputs);

    /// The first pass clears the targets.
    void draw(const DrawList& list, Stage stage);
    /// Fills the pixels whose depth nothing has written with the environment, if that is to be shown.
    void draw_background();

private:
    template <class Record>
    void pass(std::string_view name, std::vector<gpu::Use> uses, Record record);

    gpu::Frame* frame_;
    const Shot* shot_;
    Inputs inputs_;
    PassStyle style_;
    gpu::PassBindings bindings_;
    bool cleared_ = false;
};

}  // namespace highvane::render
