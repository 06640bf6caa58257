// Makes each piece once, and places it in a world.
#pragma once

#include <highvane/world.h>

#include "demos/pieces.h"

namespace highvane::tools::demos {

class Workshop {
public:
    /// Into the world's models.
    std::size_t model_of(Piece& piece) {
        const auto [known, is_new] = models_.try_emplace(&piece, world.models.size());
        if (is_new) {
            Sculptor sculptor(swatches_);
            piece(sculptor);
            world.models.push_back(std::move(sculptor).model());
        }
        return known->second;
    }

    void put(Piece& piece, const Spot& spot, vec3 tint = vec3(1), vec3 scale = vec3(1)) {
        const Transform transform{.position = {spot.at.x, spot.at.y, spot.at.z},
                                  .rotation = Quaternion::about({0, 1, 0}, spot.yaw),
                                  .scale = {scale.x, scale.y, scale.z}};
        world.instances.push_back({model_of(piece), {.transform = transform, .tint = {tint.r, tint.g, tint.b}}});
    }

    World world;

private:
    Swatches swatches_ = make_swatches();
    std::map<Piece*, std::size_t> models_;
};

}  // namespace highvane::tools::demos
