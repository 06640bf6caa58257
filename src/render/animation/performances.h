// A performance is one model in one pose. Instances that have both in common share it, and it is worked out only in
// frames in which some view or shadow can see one of them.
#pragma once

#include "render/animation/posed.h"
#include "render/shot.h"
#include "render/tables/geometry.h"
#include "render/tables/materials.h"
#include "scene/rig.h"

#include <map>
#include <memory>
#include <vector>

namespace highvane::render {

struct BoundRig {
    std::vector<Geometry::Hold> meshes;  ///< For each of the rig's parts.
    scene::Rig rig;
    std::size_t morph_targets = 0;
};

struct Performance {
    /// What it was last worked out for.
    struct Moment {
        double time;
        bool on_device;
        bool all_levels;
        bool operator==(const Moment&) const = default;
    };

    std::shared_ptr<const BoundRig> bound;
    PoseId pose;
    Pose rest;            ///< Stands in for an empty `pose`.
    Box reach{};          ///< Around all parts at all times.
    Heap::Block block{};  ///< Its parts, then its palette, then its morph weights.
    Heap::Block vertices{};
    std::vector<PosedPart> parts{};
    std::optional<Moment> shows{};
    bool wanted = false;
    bool restarted = false;  ///< Its pose was edited for this update.

    [[nodiscard]] Address address_of(std::size_t part) const { return block.address() + part * sizeof(PosedPart); }
};

class Performances {
public:
    explicit Performances(const Storage& storage) : heap_(storage) {}
    Performances(const Performances&) = delete;
    Performances& operator=(const Performances&) = delete;
    ~Performances() = default;

    /// The instance's model must have a skeleton, and its meshes must be stored. The result must not outlive this.
    std::shared_ptr<Performance> acquire(const scene::State& scene, const Instance& instance,
                                         const Materials& materials, Geometry& geometry);
    /// After an edit to anything that rigs are made from. Those in use stay as they are.
    void forget_rigs() { rigs_.clear(); }
    /// Takes in the edits to poses. @returns whether there were any.
    bool update(const scene::State& scene);

    void want(Performance& performance);
    /// Works out those that were wanted and are out of date, on all cores. @returns how many.
    std::size_t perform(gpu::Frame& frame, const Shot& shot);

private:
    using RigKey = std::tuple<ModelId, SkeletonId, std::vector<const StoredMesh*>>;

    std::shared_ptr<const BoundRig> rig_for(const scene::State& scene, const Instance& instance,
                                            const Materials& materials, Geometry& geometry);
    void restart(const scene::State& scene, const std::shared_ptr<Performance>& performance);

    Heap heap_;
    std::map<RigKey, std::weak_ptr<const BoundRig>> rigs_;
    std::map<std::pair<PoseId, const BoundRig*>, std::weak_ptr<Performance>> performances_;
    std::vector<std::weak_ptr<Performance>> restarted_;
    std::vector<Performance*> wanted_;
    scene::Cursor cursor_{};
};

}  // namespace highvane::render
