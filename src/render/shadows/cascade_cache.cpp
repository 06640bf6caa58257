#include "render/shadows/cascade_cache.h"

#include <utility>

namespace highvane::render {

MapUpdate CascadeCache::update(const Cascade& cascade, const glm::dvec3& eye, std::span<const WorldBox> disturbed) {
    const glm::i64vec2 shift = std::exchange(corner_, cascade.corner) - cascade.corner;
    const bool same_grid = std::exchange(grid_, cascade.grid) == cascade.grid;
    complete_ = same_grid ? complete_.moved(shift.x, shift.y) : TileMask{};
    if (complete_.empty()) return {.drawn = complete_ = cascade.needed};

    MapUpdate update{.shift = shift, .cleared = ~TileMask::all().moved(shift.x, shift.y)};
    const bool outrun = !(cascade.needed & ~complete_).empty();
    for (const WorldBox& box : disturbed) {
        update.cleared =
            update.cleared | TileMask::of(tiles_under(cascade.to_tiles, upright_box(box.center() - eye, box.extent())));
    }
    complete_ = complete_ & ~update.cleared;
    // A caster is drawn whole even for one tile, so a moving camera draws a little ahead, and then not for a while.
    update.drawn = (outrun ? cascade.needed.grown().grown() : cascade.needed) & ~complete_;
    complete_ = complete_ | update.drawn;
    return update;
}

}  // namespace highvane::render
