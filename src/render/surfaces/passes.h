// The passes that draw one layer's lit surfaces into a view's targets.
#pragma once

#include "render/lights/clusters.h"
#include "render/post/targets.h"
#include "render/sky/environment.h"
#include "render/sprites/effects.h"
#include "render/surfaces/painter.h"
#include "render/visibility/visibility.h"

#include <string_view>

namespace highvane::render {

/// What has its depth drawn before its colour. Impostors never do: finding their depth is most of their cost.
enum class Prepass : std::uint8_t { none, cut_outs, meshes };

/// A depth pre-pass costs the geometry twice, and pays where many lights make pixels dear. Leaves lie many deep, so for
/// them it pays sooner, and always on a GPU, whose early depth test works best when nothing both cuts and writes depth.
Prepass prepass_for(const Settings& settings, const LightSelection& lights, DeviceKind device);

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
        Visibility& visibility;
        ViewTargets& targets;
    };
    SurfacePasses(gpu::Frame& frame, const Shot& shot, const Inputs& inputs, DrawLayer layer = DrawLayer::world);

    /// For frozen culling: draws the culling eye's depth, has the rest tested against it, and leaves no trace.
    void rehearse();
    /// What was likely to be seen, and then what that does not hide.
    void draw_opaque(Prepass prepass);
    void draw(Ordered list);
    /// Those and the effects, each in its place.
    void draw_overlays(Effects& effects);
    /// Fills the pixels whose depth nothing has written with the sky or the environment, if either is to be shown.
    void draw_backdrop();

private:
    void draw(std::string_view name, const DrawList& list, Fill fill, Drawing drawing = Drawing::surfaces);
    /// Lights what the opaque passes stored, if lighting is deferred.
    void light_stored();
    template <class Record>
    void pass(std::string_view name, std::vector<gpu::Use> uses, Record record, Drawing drawing = Drawing::anything);

    gpu::Frame* frame_;
    const Shot* shot_;
    Inputs inputs_;
    DrawLayer layer_;
    PassStyle style_;
    gpu::PassBindings bindings_;
};

}  // namespace highvane::render
