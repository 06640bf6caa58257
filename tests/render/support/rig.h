// A renderer, a scene and a view for one test. Any validation message fails the test.
#pragma once

#include <highvane/error.h>
#include <highvane/renderer.h>

#include "render/support/pictures.h"
#include "render/support/shapes.h"

#include <gmock/gmock.h>

#include <string_view>

namespace highvane::test {

struct Shown {
    Image picture;
    FrameStatistics statistics;

    [[nodiscard]] Counters pass(std::string_view name) const;
};

/// Sees X and Y from -1 to 1 in a square view, so that a `quad()` fills it.
inline const Camera facing{.position = {0, 0, 5}, .target = {0, 0, 0}, .height = 2, .far_plane = 100};

class Rig {
public:
    /// It starts with the settings of a CPU driver on any device, and with no tone curve.
    explicit Rig(const ViewOptions& options = {.size = {64, 64}}, const Space& space = {}, const Cache& cache = {});
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig();

    Shown draw(const Camera& camera = facing, double time = 0);
    /// In a view without history, with every switch off.
    Image reference(const Camera& camera = facing, double time = 0);

    ModelId model(Mesh mesh, Material material = {});
    InstanceId place(Mesh mesh, Material material = {}, const Transform& transform = {});
    /// A copy of `material` with `image` in a slot.
    Material mapped(Material material, MapSlot slot, Image image, const Sampler& sampler = {});
    Settings& settings() { return renderer.settings(); }

    Renderer renderer;
    Scene scene;
    View view;

private:
    ViewOptions options_;
};

inline Material unlit(Vec4 color = {1, 1, 1, 1}) {
    return {.shading = Shading::unlit, .base_color = color};
}

inline constexpr Sampler unfiltered{Filter::nearest, Filter::nearest, MipFilter::none};

/// Matches a call that throws an Error with `text` in its message.
inline auto refused(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

}  // namespace highvane::test
