// What a Scene holds. Renderers read it, each through its own cursors into the pools' changes.
#pragma once

#include <highvane/scene.h>

#include "scene/cells.h"
#include "scene/clips.h"
#include "scene/ground.h"
#include "scene/pool.h"
#include "scene/regions.h"
#include "scene/sharing.h"
#include "scene/sprite_store.h"

#include <map>
#include <set>
#include <vector>

namespace highvane::scene {

class RayIndex;

struct StoredModel {
    Model model;
    /// What came with its ModelData, and goes with it.
    std::vector<MeshId> meshes{};
    std::vector<MaterialId> materials{};
    std::vector<TextureId> textures{};
    std::vector<SkeletonId> skeletons{};
    std::vector<ClipId> clips{};
};

inline constexpr std::size_t vertices_a_block = 64;

struct DynamicMesh {
    std::shared_ptr<Mesh> mesh;
    bool own_normals = false;  ///< The host gives none, so they follow the positions.
    ChangeLog blocks{};
};

inline constexpr std::uint32_t texels_a_tile_side = 32;

/// A texture that `set_texels` has written to. Its image is its own.
struct DynamicTexture {
    std::shared_ptr<Image> image;
    ChangeLog tiles{};  ///< In reading order.

    [[nodiscard]] std::uint32_t tiles_across() const { return (image->size.width - 1) / texels_a_tile_side + 1; }
};

struct StoredEmitter {
    Emitter emitter;
    std::uint64_t birth = 0;
};

struct State {
    Space space;
    Pool<SharedMesh, MeshId> meshes{"mesh"};
    Pool<SharedImage, TextureId> textures{"texture"};
    Pool<Material, MaterialId> materials{"material"};
    Pool<Skeleton, SkeletonId> skeletons{"skeleton"};
    Pool<StoredClip, ClipId> clips{"clip"};
    Pool<Pose, PoseId> poses{"pose"};
    Pool<StoredModel, ModelId> models{"model"};
    Pool<Instance, InstanceId> instances{"instance"};
    /// The moving instances of which only the transforms changed. The pool's own log does not have them.
    ChangeLog moves{};
    ChangeLog fixed_moves{};  ///< The fixed instances whose transforms changed, which count as edited too.
    Pool<Light, LightId> lights{"light"};
    Pool<Land, TerrainId> terrains{"terrain"};
    Pool<Scatter, ScatterId> scatters{"scatter"};
    Pool<Water, WaterId> waters{"water"};
    Pool<PlacedCell, CellId> cells{"cell"};
    Pool<PlacedPortal, PortalId> portals{"portal"};
    Links children{};
    Links carried_lights{};
    std::map<std::uint32_t, DynamicMesh> dynamic_meshes{};       ///< By slot.
    ChangeLog reshaped{};                                        ///< The dynamic meshes whose vertices changed.
    std::map<std::uint32_t, DynamicTexture> dynamic_textures{};  ///< By slot.
    Lighting lighting{};
    /// These two are filled or emptied by calls that change nothing in the scene.
    mutable ReadyAssets ready{};
    mutable std::shared_ptr<RayIndex> ray_index{};
    Sharing<Mesh> mesh_sharing{};
    Sharing<Image> image_sharing{};
    SpriteStore sprites{};
    Pool<StoredEmitter, EmitterId> emitters{"emitter"};
    Pool<StoredRegion, RegionId> regions{"region"};
    Pool<Early, EarlyId> early{"early asset"};

    /// Adds `change` to the user count of each thing that the argument refers to.
    void count_uses(const Material& material, int change);
    void count_uses(const Pose& pose, int change);
    void count_uses(const Model& model, int change);
    void count_uses(const StoredModel& stored, int change) { count_uses(stored.model, change); }
    void count_uses(const Instance& instance, int change);
    void count_uses(const Scatter& scatter, int change);
    void count_uses(const PlacedPortal& portal, int change);
    void count_uses(std::span<const CellId> named_cells, int change);
    void count_uses(const Art& art, int change);

    [[nodiscard]] bool has_assets() const { return meshes.size() + textures.size() + materials.size() > 0; }
    /// Without assets there are no models, and so no scatter.
    [[nodiscard]] bool is_empty() const {
        return !has_assets() && instances.size() + lights.size() + terrains.size() + waters.size() + cells.size() +
                                        sprites.pool.size() + emitters.size() + regions.size() + early.size() ==
                                    0;
    }
    [[nodiscard]] double terrain_area() const;
    /// @throws Error if any scatter would be past its limit on terrain of this area.
    void check_room_for(double area) const;
    void share_images(std::span<TerrainLayer> layers);
    Land land_of(Terrain terrain);

    /// Adds a value that has been checked.
    template <class T, class Id>
    Id add(Pool<T, Id>& pool, T value) {
        const Id id = pool.add(std::move(value));
        count_uses(pool[id], 1);
        return id;
    }
    template <class T>
    void replace(T& stored, T value) {
        count_uses(value, 1);
        count_uses(stored, -1);
        stored = std::move(value);
    }
    InstanceId add_instance(Instance instance);
    LightId add_light(Light light);
    void store_mesh(MeshId id, Mesh mesh);
    SpriteId add_sprite(const Sprite& sprite);
    EmitterId add_emitter(Emitter emitter);
    /// None of these allocates. Instances and sprites must be as `checked_for_removal` gives them.
    void remove(std::span<const InstanceId> ids);
    void remove(InstanceId id) { remove({&id, 1}); }
    void remove(EarlyId id) { early.remove(id); }
    void remove(SpriteId id);
    void remove(LightId id);
};

/// Removes those of `owned` that are still there, and that nothing else has come to use.
template <class T, class Id>
void remove_unused(Scene& scene, const Pool<T, Id>& pool, const std::vector<Id>& owned) {
    for (const Id each : owned) {
        if (pool.contains(each) && !pool.in_use(each)) scene.remove(each);
    }
}

/// The material that an instance gives to a part of its model.
MaterialId material_of(const Instance& instance, const Model& model, std::size_t part);

}  // namespace highvane::scene
