// What a scene accepts. Each function throws an Error that names the member at fault, so that nothing further on
// needs to doubt its input.
#pragma once

#include <highvane/camera.h>
#include <highvane/error.h>
#include <highvane/scene.h>

namespace highvane::scene {

struct State;

/// How far from the origin anything may lie. A double still resolves a micrometre there.
inline constexpr double world_reach_metres = 1e9;

void check(const Space& space);
void check(const Mesh& mesh);
void check_texture(const Image& image);
void check(const Transform& transform, const Space& space);
void check(const Lighting& lighting);
void check(const Camera& camera, const Space& space);
void check(const Material& material, const State& state);
void check(const Model& model, const State& state);
/// Takes the number of its model's parts, since that model may not be in the scene yet.
void check(const Instance& instance, std::size_t part_count, const State& state);

/// Runs `body`, and puts `place()` in front of the message of any Error that it throws.
template <class Place, class Body>
void within(Place place, Body body) {
    try {
        body();
    } catch (const Error& error) {
        throw Error(place() + ": " + error.what(), error.kind());
    }
}

}  // namespace highvane::scene
