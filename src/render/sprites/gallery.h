// The textures that sprites and particles show.
#pragma once

#include "render/sprites/alpha_map.h"
#include "render/sprites/rows.h"
#include "render/tables/textures.h"

#include <unordered_map>

namespace highvane::render {

class Gallery {
public:
    explicit Gallery(Textures& textures) : textures_(&textures) {}

    /// Lets go of the textures that changed. @returns whether there were any; their users are then `stale`.
    bool forget_changed(const Shot& shot);
    [[nodiscard]] bool stale(const Art& art) const { return art.texture && !held_.contains(art.texture.index); }
    void request(const Shot& shot, const Art& art);
    void upload(gpu::Frame& frame, const Shot& shot) { textures_->upload(frame, shot.scene.ready); }

    /// For art that was requested and uploaded.
    [[nodiscard]] ArtRow row_of(const scene::State& scene, const Art& art, SpriteMode mode, LayerMask layers) const;

private:
    struct Held {
        Textures::Hold index;
        AlphaMap alpha;
    };

    Textures* textures_;
    TextureChanges changes_;
    std::unordered_map<std::uint32_t, Held> held_;  ///< By slot.
    std::pair<bool, bool> shared_and_classic_{};
};

}  // namespace highvane::render
