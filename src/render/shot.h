// All that one frame's picture depends on.
#pragma once

#include <highvane/renderer.h>

#include "gpu/resources.h"
#include "scene/daylight.h"
#include "scene/eye.h"
#include "scene/state.h"

namespace highvane::render {

using scene::Eye;

/// A view's picture that stands in for a texture.
struct Feed {
    TextureId texture;
    const gpu::Texture* picture;
    std::uint64_t frame;  ///< That drew it.
};

/// What sets a reflection apart from a camera's own view.
struct Reflection {
    glm::dvec3 true_eye;
    glm::dvec4 plane;         ///< From the mirrored eye. Only what lies on its positive side shows.
    const gpu::Buffer* gate;  ///< A Gate, which says where on the screen it is needed.
};

struct Sight;

struct Shot {
    const scene::State& scene;
    const scene::Daylight& day;  ///< In place of the scene's own lighting.
    const Settings& settings;
    const Camera& camera;
    Eye eye;
    Eye culling_eye;  ///< Another only if culling is frozen.
    double time;
    FrameExtras extras{};
    std::span<const Feed> feeds{};
    bool transparent = false;  ///< As the view is.
    std::optional<Reflection> reflection{};
    bool names_instances = false;      ///< Whether the view has instance ids.
    const Sight* sight = nullptr;      ///< A reflection has none.
    std::uint64_t reserved_bytes = 0;  ///< For images that the view is about to make.

    /// As culling sees it.
    [[nodiscard]] Shot culling() const { return through(culling_eye); }
    /// For the background or the foreground.
    [[nodiscard]] Shot of(DrawLayer layer) const {
        return through(scene::eye_for(layer, camera, scene.space, eye.size));
    }
    [[nodiscard]] Shot through(const Eye& other) const {
        return {scene,  day,   settings,    camera,     other,           other, time,
                extras, feeds, transparent, reflection, names_instances, sight};
    }
    [[nodiscard]] const glm::dvec3& true_eye() const { return reflection ? reflection->true_eye : eye.position; }
    /// The eye's, but that a reflection's near plane is its mirror.
    [[nodiscard]] glm::dmat4 to_clip() const {
        glm::dmat4 rows = transpose(eye.to_clip());
        if (reflection)
            rows[2] = rows[3] - reflection->plane * (eye.perspective() ? 0.25 : 0.5 / (eye.far_plane - eye.near_plane));
        return transpose(rows);
    }

    /// The sun, if it shines.
    [[nodiscard]] const Sun* sun() const {
        return day.lighting.sun && day.lighting.source != LightSource::environment ? &*day.lighting.sun : nullptr;
    }
    [[nodiscard]] bool environment_lit() const {
        return scene.lighting.environment && scene.lighting.source != LightSource::scene;
    }
};

}  // namespace highvane::render
