// One terrain's samples and layers on the device.
#pragma once

#include "render/tables/stores.h"
#include "render/terrain/patches.h"
#include "render/terrain/tiling.h"

namespace highvane::render {

class TileData {
public:
    TileData(Heap& heap, Textures& textures, const scene::Land& land);
    TileData(const TileData&) = delete;
    TileData& operator=(const TileData&) = delete;
    TileData(TileData&&) = delete;
    TileData& operator=(TileData&&) = delete;
    ~TileData();

    /// Uploads the heights, normals, colours and holes of some patches.
    void upload_samples(gpu::Frame& frame, const scene::Land& land, const Tiling& tiling,
                        std::span<const glm::ivec2> patches);
    /// Takes in new layers, and follows the camera with the anchor. @returns whether the layers were new.
    bool update_layers(gpu::Frame& frame, const Shot& shot, const scene::Land& land);

    [[nodiscard]] TerrainRow row(const scene::Land& land, const Space& space, const Grid& grid) const;

private:
    [[nodiscard]] uint word_for(std::uint32_t texture, Wrap wrap) const;

    Heap* heap_;
    Textures* textures_;
    Heap::Block heights_;
    Heap::Block layers_;
    std::uint32_t normals_ = no_index;
    std::uint32_t colors_ = no_index;  ///< With the holes in its alpha.
    std::vector<std::array<Textures::Hold, 4>> images_;
    std::optional<std::pair<std::uint64_t, bool>> painted_;  ///< The repaints, and whether the lighting was classic.
    glm::ivec2 anchor_{};
};

}  // namespace highvane::render
