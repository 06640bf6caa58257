#include "render/animation/performances.h"

#include "scene/hierarchy.h"

#include <tbb/parallel_for.h>

#include <cstring>

namespace highvane::render {
namespace {

JointRows rows_of(const mat4& matrix) {
    const mat4 rows = transpose(matrix);
    return {{rows[0], rows[1], rows[2]}};
}

const Pose& pose_of(const scene::State& scene, const Performance& performance) {
    return performance.pose ? scene.poses[performance.pose] : performance.rest;
}

std::size_t vertices_to_pose(const StoredMesh& mesh, Performance::Moment moment) {
    return mesh.deformable && !moment.on_device ? mesh.deformable->vertex_count(moment.all_levels) : 0;
}

/// Fills staged memory in order, and knows where each value will be on the device.
class BlockWriter {
public:
    BlockWriter(std::span<std::byte> room, Address address) : room_(room), address_(address) {}

    [[nodiscard]] Address address() const { return address_; }
    std::span<std::byte> take(std::size_t bytes) {
        address_ = address_ + bytes;
        return std::exchange(room_, room_.subspan(bytes)).first(bytes);
    }
    template <class T>
    void write(const T& value) {
        std::memcpy(take(sizeof value).data(), &value, sizeof value);
    }

private:
    std::span<std::byte> room_;
    Address address_;
};

struct Staged {
    Performance* performance;
    std::span<std::byte> block;
    std::span<VertexVectors> vertices;
};

void work_out(const scene::State& scene, const Staged& staged, scene::RigPose& posed) {
    Performance& performance = *staged.performance;
    const scene::Rig& rig = performance.bound->rig;
    const Performance::Moment moment = performance.shows.value();
    rig.pose(scene, pose_of(scene, performance), moment.time, posed);

    BlockWriter block(staged.block, performance.block.address());
    const std::span<std::byte> parts = block.take(std::span(performance.parts).size_bytes());
    const Address palette = block.address();
    for (const mat4& matrix : posed.palette) block.write(rows_of(matrix));

    std::size_t vertices_done = 0;
    for (std::size_t index = 0; index < posed.shapes.size(); ++index) {
        const scene::PosedShape& shape = posed.shapes[index];
        const std::optional<std::size_t> first_matrix = rig.parts()[index].first_matrix;
        const StoredMesh& mesh = *performance.bound->meshes[index];
        PosedPart& part = performance.parts[index] = {
            .carrier = rows_of(shape.matrix),
            .center = shape.box.center(),
            .stretch = shape.stretch,
            .extent = shape.box.extent(),
            .first_vertex = static_cast<uint>(mesh.vertices.offset),
            .palette = palette + first_matrix.value_or(0) * sizeof(JointRows),
            .morph_weights = block.address(),
            .vertices = performance.vertices.address() + vertices_done * sizeof(VertexVectors)};
        if (!mesh.deformable) continue;
        mesh.deformable->describe(part, first_matrix.has_value());
        for (uint target = 0; target < shape.weights.size(); ++target) {
            if (shape.weights[target] == 0) continue;
            block.write(MorphWeight{target * mesh.deformable->vertex_count(true), shape.weights[target]});
            ++part.morph_count;
        }
        const auto matrices = first_matrix ? std::span(posed.palette).subspan(*first_matrix) : std::span<mat4>{};
        mesh.deformable->deform(matrices, shape.weights,
                                staged.vertices.subspan(vertices_done, vertices_to_pose(mesh, moment)));
        vertices_done += vertices_to_pose(mesh, moment);
    }
    std::memcpy(parts.data(), performance.parts.data(), parts.size());
}

}  // namespace

std::shared_ptr<const BoundRig> Performances::rig_for(const scene::State& scene, const Instance& instance,
                                                      const Materials& materials, Geometry& geometry) {
    const Model& model = scene.models[instance.model].model;
    std::vector<Geometry::Hold> by_part(model.parts.size());
    RigKey key{instance.model, scene::skeleton_of(scene, instance), {}};
    for (std::size_t part = 0; part < model.parts.size(); ++part) {
        if (!model.parts[part].rigging) continue;
        by_part[part] = geometry.request(scene, model.parts[part].mesh,
                                         materials.needs(scene::material_of(instance, model, part)).tangent_uv_set);
        std::get<2>(key).push_back(by_part[part].get());
    }
    std::weak_ptr<const BoundRig>& known = rigs_[key];
    if (auto bound = known.lock()) return bound;

    auto bound = std::make_shared<BoundRig>(
        BoundRig{{}, {scene, model, std::get<1>(key), [&](std::size_t part) { return by_part[part]->extents; }}});
    for (const scene::Rig::RiggedPart& part : bound->rig.parts()) {
        bound->meshes.push_back(by_part[part.index]);
        bound->morph_targets += part.extents.morph_reaches.size();
    }
    known = bound;
    return bound;
}

std::shared_ptr<Performance> Performances::acquire(const scene::State& scene, const Instance& instance,
                                                   const Materials& materials, Geometry& geometry) {
    const std::shared_ptr<const BoundRig> bound = rig_for(scene, instance, materials, geometry);
    const std::size_t parts = bound->meshes.size();
    if (parts == 0) return nullptr;
    const std::pair key(instance.pose, bound.get());
    if (const auto known = performances_.find(key); known != performances_.end()) return known->second.lock();

    const std::size_t bytes = parts * sizeof(PosedPart) + bound->rig.palette_size() * sizeof(JointRows) +
                              bound->morph_targets * sizeof(MorphWeight);
    std::shared_ptr<Performance> performance(new Performance{.bound = bound,
                                                             .pose = instance.pose,
                                                             .rest = {scene::skeleton_of(scene, instance)},
                                                             .block = heap_.allocate(bytes)},
                                             [this, key](const Performance* ended) {
                                                 performances_.erase(key);
                                                 delete ended;
                                             });
    performances_.emplace(key, performance);
    restart(scene, performance);
    return performance;
}

bool Performances::update(const scene::State& scene) {
    const std::vector<std::uint32_t> slots = scene.poses.changes().read(cursor_);
    for (const std::uint32_t slot : slots) {
        const PoseId id = scene.poses.id_at(slot);
        for (auto each = performances_.lower_bound({id, nullptr});
             id && each != performances_.end() && each->first.first == id; ++each) {
            restart(scene, each->second.lock());
        }
    }
    return !slots.empty();
}

void Performances::restart(const scene::State& scene, const std::shared_ptr<Performance>& performance) {
    performance->reach = performance->bound->rig.reach(scene, pose_of(scene, *performance));
    performance->parts.assign(performance->bound->meshes.size(), {});
    performance->shows.reset();
    if (!std::exchange(performance->restarted, true)) restarted_.push_back(performance);
}

void Performances::want(Performance& performance) {
    if (!std::exchange(performance.wanted, true)) wanted_.push_back(&performance);
}

std::size_t Performances::perform(gpu::Frame& frame, const Shot& shot) {
    std::vector<Staged> due;
    // Neighbouring blocks then make one copy.
    std::ranges::sort(wanted_, {}, [](const Performance* each) { return each->block.address(); });
    for (Performance* performance : wanted_) {
        performance->wanted = false;
        const bool plays = !pose_of(shot.scene, *performance).clips.empty();
        const Performance::Moment moment{plays ? shot.time : 0, shot.settings.gpu_skinning, shot.settings.lod};
        if (std::exchange(performance->shows, moment) == moment) continue;
        std::size_t bytes = 0;
        for (const Geometry::Hold& mesh : performance->bound->meshes)
            bytes += vertices_to_pose(*mesh, moment) * sizeof(VertexVectors);
        if (performance->vertices.size() != bytes) performance->vertices = heap_.allocate(bytes);
        due.push_back({performance, performance->block.stage<std::byte>(frame),
                       performance->vertices.stage<VertexVectors>(frame)});
    }
    wanted_.clear();

    // One that is left unposed keeps its last pose, which lies within its reach and so out of sight as well. After a
    // restart that no longer holds, and its parts are blanked.
    for (const auto& each : std::exchange(restarted_, {})) {
        const std::shared_ptr<Performance> performance = each.lock();
        if (!performance) continue;
        performance->restarted = false;
        if (!performance->shows)
            std::ranges::fill(performance->block.stage<PosedPart>(frame, performance->parts.size()), PosedPart{});
    }

    constexpr std::size_t worth_a_thread = 8;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, due.size(), worth_a_thread), [&](const auto& some) {
        scene::RigPose posed;
        for (std::size_t i = some.begin(); i != some.end(); ++i) work_out(shot.scene, due[i], posed);
    });
    return due.size();
}

}  // namespace highvane::render
