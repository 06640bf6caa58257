// Meshes and images that were prepared ahead, on their way from any thread to a renderer.
#pragma once

#include <highvane/cache.h>
#include <highvane/landscape.h>
#include <highvane/model.h>

#include "assets/mesh/prepare.h"
#include "assets/packing/texels.h"
#include "scene/sharing.h"

#include <deque>
#include <map>
#include <memory>
#include <tuple>

namespace highvane::scene {

using TangentSet = std::optional<std::uint8_t>;

struct EarlyImage {
    SharedImage image;
    assets::TexelUse use;
    bool rationed = false;
};

/// The results for some models.
struct Preparation {
    /// By model, and by its mesh.
    std::map<std::tuple<std::size_t, std::size_t, TangentSet>, std::shared_ptr<const assets::PreparedMesh>> meshes;
    std::map<std::pair<SharedImage, assets::TexelUse>, std::shared_ptr<const assets::PreparedTexels>> texels;
    std::deque<EarlyImage> images;  ///< Those of `texels`, in the order of their first use.
};

/// The results in a scene, by the assets as the scene shares them. They last until a renderer has next updated.
struct ReadyAssets {
    std::map<std::pair<SharedMesh, TangentSet>, std::shared_ptr<const assets::PreparedMesh>> meshes;
    std::map<std::pair<SharedImage, assets::TexelUse>, std::shared_ptr<const assets::PreparedTexels>> texels;

    /// These prepare what is not here. Several threads may call them at once.
    [[nodiscard]] assets::PreparedMesh mesh(const SharedMesh& source, TangentSet tangents, const Cache& cache) const;
    [[nodiscard]] std::shared_ptr<const assets::PreparedTexels> image(const SharedImage& source,
                                                                      const assets::TexelUse& use,
                                                                      const Cache& cache) const;

    /// Drops the results for assets that are no longer in the scene.
    void forget_unused();
};

/// Its colour, normal, roughness and mask, any of which may be null, and how each is read.
std::array<std::pair<SharedImage, assets::TexelUse>, 4> images_of(const TerrainLayer& layer, bool classic);

/// How a sprite or a particle reads an image.
assets::TexelUse use_as_art(const Image& image, bool classic);

}  // namespace highvane::scene
