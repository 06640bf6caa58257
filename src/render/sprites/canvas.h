// Paints a view's flat and screen sprites, and the emitters among them, onto its finished picture.
#pragma once

#include "render/post/targets.h"

namespace highvane::render {

class Canvas {
public:
    /// `constants` are the frame's.
    void draw(gpu::Frame& frame, const Shot& shot, const Tables& tables, const gpu::Buffer& constants,
              const ViewTargets& targets);

private:
    /// What the list of indices depends on: the lens and its matrix, the table's revision, and where it was made.
    using Outlook = std::tuple<std::array<uint, sizeof(SpriteLens) / sizeof(uint)>, mat4, std::uint64_t, bool>;

    [[nodiscard]] SpriteLens lens_of(const Shot& shot, const SpriteTable& table, const Eye& eye) const;
    void cull(gpu::Frame& frame, const Shot& shot, const Tables& tables);
    void cull_on_device(gpu::Frame& frame, const Tables& tables, const mat4& to_clip, const SpriteLens& lens);
    void cull_on_host(gpu::Frame& frame, const Shot& shot, const SpriteTable& table, const mat4& to_clip,
                      const SpriteLens& lens);
    void paint(gpu::Frame& frame, const Shot& shot, const Tables& tables, const gpu::Buffer& constants,
               const gpu::Texture& target);

    std::optional<Outlook> outlook_;
    bool on_device_ = false;
    std::vector<std::uint32_t> run_ends_;  ///< In the list, if the CPU made it.
    gpu::Buffer indices_;
    gpu::Buffer cull_constants_;
    gpu::Buffer words_;
    gpu::Buffer commands_;
    gpu::Buffer tallies_;
    /// These two are empty unless sprites are stacked. The view's own depth is the host's to read.
    gpu::Buffer depths_;
    gpu::Texture stack_;
    SeenEmitters seen_;
    /// For a picture that cannot be blended into as it is: one with straight alpha, or one to be blended in gamma
    /// space.
    gpu::Texture lifted_;
};

}  // namespace highvane::render
