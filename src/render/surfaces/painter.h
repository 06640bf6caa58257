// Records the draws of a list, with the pipeline and the state that each batch needs.
#pragma once

#include "render/tables/tables.h"
#include "render/visibility/draw_list.h"

#include <vector>

namespace highvane::render {

/// What all surfaces in a pass have in common.
struct PassStyle {
    /// Its targets and constants.
    gpu::PipelineDescription pipeline{};
    bool mirrored = false;
    bool perspective = false;
    bool skins_on_device = true;
    bool corner_colors = false;
    vec3 shift{0};  ///< See VertexPush.
};

enum class Fill : std::uint8_t {
    all,
    depth,
    color,
    texels,  ///< Of an impostor.
};

class Painter {
public:
    Painter(gpu::Commands& commands, const Tables& tables, const PassStyle& style)
        : commands_(&commands), tables_(&tables), style_(style) {}

    /// Adds what drawing `list` reads.
    static void declare(std::vector<gpu::Use>& uses, const Tables& tables, const DrawList& list);

    /// Binds these and the scene's textures.
    void bind(const gpu::PassBindings& bindings);
    /// `Fill::color` takes it that the list's depth is there already.
    void draw(const DrawList& list, const mat4& to_clip, Fill fill);
    /// Builds the pipelines that `draw` would need.
    void warm(const DrawList& list, Fill fill);

private:
    [[nodiscard]] gpu::PipelineDescription pipeline_for(const scene::DrawState& state, Fill fill) const;
    [[nodiscard]] gpu::Raster raster_for(const scene::DrawState& state, Fill fill) const;
    void draw(const DrawList& list, const Batch& batch, Fill fill, std::optional<gpu::Faces> faces);
    void bind_geometry(const VertexBuffers& geometry, const gpu::Buffer& records);

    gpu::Commands* commands_;
    const Tables* tables_;
    PassStyle style_;
    std::pair<const VertexBuffers*, const gpu::Buffer*> bound_{};
};

}  // namespace highvane::render
