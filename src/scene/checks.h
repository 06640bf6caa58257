// What a scene accepts. Each function throws an Error that names the member at fault, so that nothing further on
// needs to doubt its input.
#pragma once

#include <highvane/camera.h>
#include <highvane/error.h>
#include <highvane/scene.h>

namespace highvane::scene {

struct State;

void check(const Space& space);
void check(const Mesh& mesh);
void check_texture(const Image& image);
/// All of a model's data that preparing it relies on.
void check_assets(const ModelData& data);
void check(const Transform& transform, const Space& space);
void check(const Lighting& lighting);
void check(const Camera& camera, const Space& space);
void check(const Material& material, const State& state);
void check(const Model& model, const State& state);
/// Takes the number of its model's parts, since that model may not be in the scene yet.
void check(const Instance& instance, std::size_t part_count, const State& state);

/// What the rules between parents and children ask of the parent.
struct ParentFacts {
    Mobility mobility;
    std::size_t joints;
    std::uint32_t depth;  ///< Of the longest line of instances that the link would be part of.
};
void check_parent(const Instance& instance, const std::optional<ParentFacts>& parent);

void check_joint_of_parent(std::optional<JointIndex> joint, std::size_t joints);

void check_deformation(const Mesh& mesh);
void check(const Skeleton& skeleton);
void check(const Clip& clip);
void check(const Clip& clip, const Skeleton& skeleton);
void check(const Playback& playback);
void check(const Pose& pose, const State& state);
/// `skeleton` is null if the model has none.
void check(std::span<const Skin> skins, const Skeleton* skeleton, const Space& space);
void check(const Rigging& rigging, const Mesh& mesh, std::span<const Skin> skins, const Skeleton* skeleton);

/// Runs `body`, and puts `place()` in front of the message of any Error that it throws.
template <class Place, class Body>
auto within(Place place, Body body) {
    try {
        return body();
    } catch (const Error& error) {
        throw Error(place() + ": " + error.what(), error.kind());
    }
}

}  // namespace highvane::scene
