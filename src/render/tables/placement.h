// What follows from the transform of a part. It is worked out when that changes, and never for each frame.
#pragma once

#include "core/math.h"
#include "render/tables/grid.h"
#include "render/tables/rows.h"

namespace highvane::render {

class Placement {
public:
    Placement(const glm::dmat4& to_world, const Grid& grid);

    [[nodiscard]] bool mirrored() const { return mirrored_; }
    /// The members of an item that say where a chunk lies. All chunks get the same matrix, so that they meet exactly.
    [[nodiscard]] ItemRow row_for(const ChunkRow& chunk) const;
    [[nodiscard]] WorldBox box_for(const ChunkRow& chunk) const;

private:
    glm::dmat4 to_world_;
    mat3 axes_;
    ItemRow row_{};
    bool mirrored_;
};

}  // namespace highvane::render
