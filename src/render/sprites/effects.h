// What a view blends into the world besides meshes: billboards, particles and weather. They form one list from far to
// near, and are drawn a stretch at a time, with the blended meshes that lie between.
#pragma once

#include "render/post/targets.h"
#include "render/sprites/weather.h"
#include "render/visibility/visibility.h"

namespace highvane::render {

class Effects {
public:
    void plan(gpu::Frame& frame, const Shot& shot, Tables& tables);
    /// Whether the scene has any, seen or not.
    [[nodiscard]] bool any() const { return any_; }
    /// How many in the list are deeper than this.
    [[nodiscard]] std::uint32_t behind(float depth) const;

    /// Once the opaque depth is drawn: finds the emitters that it hides, and keeps a copy for soft particles.
    void meet_depth(gpu::Frame& frame, const Shot& shot, const Tables& tables, Visibility& visibility,
                    const gpu::Texture& depth);
    [[nodiscard]] const gpu::Texture& depth() const { return depth_; }
    void declare(std::vector<gpu::Use>& uses, const Tables& tables) const;

    /// Draws the list from `first` to before `end`, or to its own end. `lit` has the targets and constants of a lit
    /// surface. Adds what the commands do not count themselves to `counters`.
    void draw(gpu::Commands& commands, const Shot& shot, const Tables& tables, const gpu::PipelineDescription& lit,
              std::uint32_t first, std::uint32_t end, Counters& counters) const;

private:
    /// All that the list of billboards depends on.
    struct Outlook {
        glm::dvec3 position;
        glm::dmat4 to_clip;
        std::uint64_t revision;
        double sight;
        LayerMask layers;
        bool culls;
        bool operator==(const Outlook&) const = default;
    };

    void sort_billboards(gpu::Frame& frame, const Shot& shot, Tables& tables, double sight);
    [[nodiscard]] std::uint32_t billboards_behind(float depth) const;

    bool any_ = false;
    std::optional<Outlook> outlook_;
    std::vector<float> billboard_depths_;
    gpu::Buffer billboard_indices_;
    gpu::Buffer billboard_zones_;  ///< Empty in a scene without cells.
    scene::Cursor cell_cursor_{};
    scene::Cursor portal_cursor_{};
    SeenEmitters seen_;
    std::vector<SeenEmitters::Draw> emitters_;  ///< Far to near.
    std::vector<std::uint32_t> ranks_;          ///< Their places in the list.
    bool tested_ = false;                       ///< Whether the next two hold the emitters' draws.
    gpu::Buffer commands_;
    gpu::Buffer tallies_;
    Weather weather_;
    gpu::Texture depth_;
};

}  // namespace highvane::render
