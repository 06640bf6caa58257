// A scene's sprites. What a move reads and writes is kept apart from the rest, in one cache line a sprite.
#pragma once

#include <highvane/sprites.h>

#include "scene/bulk_log.h"
#include "scene/pool.h"

namespace highvane::scene {

struct alignas(64) SpriteBody {
    SpriteTransform transform;
    Vec2 size;
    Vec2 pivot;
    SpriteMode mode = SpriteMode::flat;
    bool has_parent = false;
};

struct StoredSprite {
    Sprite sprite;  ///< Its transform is out of date: the body has it.
    std::uint64_t birth = 0;
};

struct SpriteStore {
    /// Its log has all changes but moves. Each log also has the descendants of what changed.
    Pool<StoredSprite, SpriteId> pool{"sprite"};
    BulkLog moves{};
    /// These two are by slot. A free slot has generation 0.
    std::vector<SpriteBody> bodies{};
    std::vector<std::uint32_t> generations{};
    Links children{};
    std::uint64_t births = 0;  ///< Of sprites and emitters, whose order breaks ties in `z`.

    [[nodiscard]] const Sprite& at(std::uint32_t slot) const { return pool[pool.id_at(slot)].sprite; }
};

}  // namespace highvane::scene
