// What exists. A scene keeps its source data and a record of what changed, and needs no device.
//
//     highvane::Scene scene;
//     const auto house = scene.add_model(highvane::load_gltf("house.glb"));
//     const auto first = scene.add_instance({.model = house, .transform = {.position = {4, 0, 2}}});
//
// Equal meshes, textures and materials are stored once, but their handles stay distinct: editing one never changes
// its twin. Any number of renderers can draw one scene, and either may be destroyed first. One thread at a time may
// use a scene, and rendering it counts as a use.
//
// A bad value or a stale handle throws an Error and changes nothing. So does removing something that is still in use.
// References that a getter returns hold until the next edit.
#pragma once

#include <highvane/animation.h>
#include <highvane/cells.h>
#include <highvane/handle.h>
#include <highvane/hit.h>
#include <highvane/image.h>
#include <highvane/instance.h>
#include <highvane/inventory.h>
#include <highvane/landscape.h>
#include <highvane/light.h>
#include <highvane/lighting.h>
#include <highvane/material.h>
#include <highvane/mesh.h>
#include <highvane/model.h>
#include <highvane/particles.h>
#include <highvane/prepared.h>
#include <highvane/sprites.h>
#include <highvane/world.h>

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace highvane {

namespace scene {
struct State;
}

class HIGHVANE_API Scene {
public:
    explicit Scene(const Space& space = {});
    Scene(Scene&&) noexcept = default;
    Scene& operator=(Scene&&) noexcept = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() = default;

    [[nodiscard]] const Space& space() const;

    /// Cheap: chunks and levels of detail are made on all cores when a renderer first meets the mesh.
    MeshId add_mesh(Mesh mesh);
    void set_mesh(MeshId id, Mesh mesh);
    /// For a dynamic mesh. The next frame uploads only the vertices around those that changed.
    void set_vertices(MeshId id, const VertexUpdate& update);
    [[nodiscard]] const Mesh& mesh(MeshId id) const;
    void remove(MeshId id);

    TextureId add_texture(Image image);
    /// @throws Error if the region of a sprite or an emitter would lie outside the new image.
    void set_texture(TextureId id, Image image);
    /// Writes `texels` into a texture, with their top left corner at `corner`. Both are rgba8 without mip levels. The
    /// next frame uploads only the area around them. From then on the device makes the texture's mip levels, and those
    /// do not keep an alpha test's coverage.
    void set_texels(TextureId id, Pixel corner, const Image& texels);
    [[nodiscard]] const Image& texture(TextureId id) const;
    void remove(TextureId id);

    MaterialId add_material(Material material);
    /// Costs an update of each instance that uses the material.
    void set_material(MaterialId id, Material material);
    [[nodiscard]] const Material& material(MaterialId id) const;
    void remove(MaterialId id);

    SkeletonId add_skeleton(Skeleton skeleton);
    /// While it is in use, it must keep its numbers of joints and weights.
    void set_skeleton(SkeletonId id, Skeleton skeleton);
    [[nodiscard]] const Skeleton& skeleton(SkeletonId id) const;
    /// @throws Error that lists the joints, if none has this name.
    [[nodiscard]] JointIndex find_joint(SkeletonId id, std::string_view name) const;
    void remove(SkeletonId id);

    ClipId add_clip(Clip clip);
    void set_clip(ClipId id, Clip clip);
    [[nodiscard]] const Clip& clip(ClipId id) const;
    /// @throws Error that lists the model's clips, if none has this name.
    [[nodiscard]] ClipId find_clip(ModelId id, std::string_view name) const;
    void remove(ClipId id);

    PoseId add_pose(Pose pose);
    /// It must keep its skeleton.
    void set_pose(PoseId id, Pose pose);
    /// Adds a clip that takes over from the pose's others, and forgets those that no longer show by its start.
    void play(PoseId id, const Playback& playback);
    [[nodiscard]] const Pose& pose(PoseId id) const;
    void remove(PoseId id);

    ModelId add_model(Model model);
    /// A model of one part.
    ModelId add_model(MeshId mesh, MaterialId material);
    /// Also adds the model's meshes, textures, materials, skeleton and clips. Removing the model removes them too,
    /// except for any that something else has come to use.
    ModelId add_model(ModelData data);
    ModelId add_model(PreparedModel model);
    /// Overrides of parts that the new model lacks have no effect.
    void set_model(ModelId id, Model model);
    [[nodiscard]] const Model& model(ModelId id) const;
    void remove(ModelId id);

    InstanceId add_instance(Instance instance);
    std::vector<InstanceId> add_instances(std::span<const Instance> instances);
    /// Like each edit below, it costs a small upload in the next frame for the instance and each of its descendants.
    /// @throws Error if a fixed instance would have a moving parent, or an instance would be its own ancestor.
    void set_instance(InstanceId id, Instance instance);
    /// The instance keeps its transform, which is then relative to the new parent. An empty handle means the world.
    void set_parent(InstanceId id, InstanceId parent, std::optional<JointIndex> joint = {});
    /// Moving a fixed instance works, but redraws the kept shadows around it and warns once.
    void set_transform(InstanceId id, const Transform& transform);
    void set_transforms(std::span<const InstanceId> ids, std::span<const Transform> transforms);
    void set_visible(InstanceId id, bool visible);
    void set_visible(std::span<const InstanceId> ids, bool visible);
    /// Each is a tint, with the opacity in `w`.
    void set_tints(std::span<const InstanceId> ids, std::span<const Vec4> tints);
    [[nodiscard]] const Instance& instance(InstanceId id) const;
    /// Where it is in a frame at `time`, whether or not any camera sees it.
    [[nodiscard]] Transform world_transform(InstanceId id, double time = 0) const;
    /// The same for a joint of its pose's skeleton, or without a pose of its model's.
    [[nodiscard]] Transform joint_transform(InstanceId id, JointIndex joint, double time = 0) const;
    /// A parent can go only together with its children, or after them. Its lights go with it.
    void remove(InstanceId id);
    void remove(std::span<const InstanceId> ids);

    LightId add_light(Light light);
    /// Costs one small upload in the next frame. Its shadow is redrawn only if its place or shape changed.
    void set_light(LightId id, Light light);
    [[nodiscard]] const Light& light(LightId id) const;
    [[nodiscard]] std::vector<LightId> lights() const;
    void remove(LightId id);

    TerrainId add_terrain(Terrain terrain);
    void set_terrain(TerrainId id, Terrain terrain);
    /// The next frame uploads only the patches around the edit, and grows their scatter anew.
    void edit_terrain(TerrainId id, const TerrainEdit& edit);
    /// Leaves the heights on the device.
    void set_terrain_layers(TerrainId id, std::vector<TerrainLayer> layers);
    [[nodiscard]] const Terrain& terrain(TerrainId id) const;
    [[nodiscard]] std::vector<TerrainId> terrains() const;
    /// The highest terrain straight above or below a point, in full detail. There is none over a hole.
    [[nodiscard]] std::optional<Ground> ground_at(const Position& point) const;
    void remove(TerrainId id);

    ScatterId add_scatter(Scatter scatter);
    void set_scatter(ScatterId id, Scatter scatter);
    [[nodiscard]] const Scatter& scatter(ScatterId id) const;
    [[nodiscard]] std::vector<ScatterId> scatters() const;
    void remove(ScatterId id);

    WaterId add_water(Water water);
    void set_water(WaterId id, Water water);
    [[nodiscard]] const Water& water(WaterId id) const;
    [[nodiscard]] std::vector<WaterId> waters() const;
    void remove(WaterId id);

    /// Adding, changing or removing a cell places the instances around it anew.
    CellId add_cell(Cell cell);
    void set_cell(CellId id, Cell cell);
    [[nodiscard]] const Cell& cell(CellId id) const;
    [[nodiscard]] std::vector<CellId> cells() const;
    /// A cell that holds the point, or `outside`. Visits each cell.
    [[nodiscard]] CellId cell_at(const Position& point) const;
    void remove(CellId id);

    PortalId add_portal(Portal portal);
    void set_portal(PortalId id, Portal portal);
    /// It costs nothing more than the call.
    void set_open(PortalId id, bool open);
    [[nodiscard]] const Portal& portal(PortalId id) const;
    [[nodiscard]] std::vector<PortalId> portals() const;
    void remove(PortalId id);

    /// Adding or removing sprites, or changing a `z`, also costs the next frame one pass over their order.
    SpriteId add_sprite(const Sprite& sprite);
    std::vector<SpriteId> add_sprites(std::span<const Sprite> sprites);
    /// Like each edit below, it uploads only the sprite and its descendants. It keeps its place among those of equal
    /// `z`.
    void set_sprite(SpriteId id, const Sprite& sprite);
    void set_transform(SpriteId id, const SpriteTransform& transform);
    /// These two use all cores if the handles are in the order of their indices.
    void set_transforms(std::span<const SpriteId> ids, std::span<const SpriteTransform> transforms);
    void set_positions(std::span<const SpriteId> ids, std::span<const Position> positions);
    void set_z(std::span<const SpriteId> ids, std::span<const float> z);
    void set_tints(std::span<const SpriteId> ids, std::span<const Vec4> tints);
    void set_visible(std::span<const SpriteId> ids, bool visible);
    [[nodiscard]] Sprite sprite(SpriteId id) const;
    [[nodiscard]] std::vector<SpriteId> sprites() const;
    /// A parent can go only together with its children, or after them.
    void remove(SpriteId id);
    void remove(std::span<const SpriteId> ids);

    EmitterId add_emitter(Emitter emitter);
    void set_emitter(EmitterId id, Emitter emitter);
    [[nodiscard]] const Emitter& emitter(EmitterId id) const;
    [[nodiscard]] std::vector<EmitterId> emitters() const;
    void remove(EmitterId id);

    void set_lighting(Lighting lighting);
    [[nodiscard]] const Lighting& lighting() const;

    /// Adds a world's models, instances, lights, landscape and cells, and takes its lighting, all converted to this
    /// scene's space.
    /// @returns the instances, in the world's order.
    std::vector<InstanceId> add_world(World world);
    std::vector<InstanceId> add_world(PreparedWorld world);

    /// Adds a world, but for its lighting, as a region: something that goes again as a whole.
    RegionId add_region(PreparedWorld world);
    /// The same, but nothing of it shows until `advance` has brought all of it in.
    RegionId begin_region(PreparedWorld world);
    /// Call it once a frame. It gives renderers up to `bytes` more of the region's meshes and images to upload, but at
    /// least one, and after those one impostor to bake. If nothing was left, the whole region appears, unless
    /// `may_appear` is false. @returns whether nothing was left.
    /// If memory runs out, the region is removed.
    bool advance(RegionId id, std::uint64_t bytes, bool may_appear = true);
    /// In its world's order. There are none until it has appeared.
    [[nodiscard]] std::span<const InstanceId> region_instances(RegionId id) const;
    /// Its world's, in this scene's space.
    [[nodiscard]] const Lighting& region_lighting(RegionId id) const;
    /// At any stage. Models, poses, cells and textures that something else has come to use stay.
    /// @throws Error if one of its instances or sprites has a child from elsewhere.
    void remove(RegionId id);

    /// The nearest triangle of the terrain or the world layer that a camera at the ray's origin would see, in full
    /// detail and as it is posed. Cut-outs and blending are ignored. The first call sorts the instances, and the first
    /// on a mesh its triangles; later ones cost what changed since.
    [[nodiscard]] std::optional<RayHit> cast_ray(const RayQuery& query) const;

    /// The box around all terrain, and all instances of the world layer that show at `time`, if there is any. Visits
    /// each of them.
    [[nodiscard]] std::optional<Bounds> bounds(double time = 0) const;
    /// Prepares every mesh, as a renderer would, to count its chunks and levels of detail.
    [[nodiscard]] Inventory inventory() const;

private:
    friend struct Internals;
    std::shared_ptr<scene::State> state_;
};

}  // namespace highvane
