// Regions as a scene holds them: on their way in, or with all that they added.
#pragma once

#include <highvane/world.h>

#include "scene/preparation.h"

#include <deque>
#include <variant>

namespace highvane::scene {

/// All that adding a world made, but for what goes with its models.
struct Members {
    std::vector<ModelId> models{};
    std::vector<InstanceId> instances{};
    std::vector<PoseId> poses{};
    std::vector<LightId> lights{};
    std::vector<TerrainId> terrains{};
    std::vector<ScatterId> scatters{};
    std::vector<WaterId> waters{};
    std::vector<CellId> cells{};
    std::vector<PortalId> portals{};
    std::vector<TextureId> textures{};
    std::vector<SpriteId> sprites{};
    std::vector<EmitterId> emitters{};
};

struct EarlyMesh {
    SharedMesh mesh;
    TangentSet tangents;
};

/// A model with fewer is drawn faster than its impostor is baked.
inline constexpr std::size_t fewest_baked_copies = 16;
/// How many copies a scatter counts as.
inline constexpr std::size_t countless_copies = 1U << 30U;

struct EarlyCopies {
    ModelId model;
    std::size_t count = 0;
};

/// What renderers should be ready for, though nothing in the scene uses it yet.
using Early = std::variant<EarlyMesh, EarlyImage, EarlyCopies>;
using EarlyId = Handle<struct EarlyTag>;

/// A checked world in the scene's space, and how far it has come.
struct Arrival {
    World world;
    std::shared_ptr<const Preparation> preparation;
    decltype(Preparation::meshes)::const_iterator next_mesh{};
    std::deque<EarlyImage> images{};  ///< Those that are left.
    /// For each model: the meshes that have been taken from it, how many copies it will have, and whether the scene
    /// lacked any of its meshes.
    struct ModelState {
        std::vector<SharedMesh> meshes{};
        std::size_t copies = 0;
        bool novel = false;
    };
    std::vector<ModelState> models{};
    std::map<SharedImage, SharedImage> twins{};  ///< The scene's for each of its own.
    std::vector<EarlyId> early{};
};

struct StoredRegion {
    Lighting lighting{};
    Members members{};
    std::unique_ptr<Arrival> arrival{};  ///< Null once it has appeared.
};

}  // namespace highvane::scene
