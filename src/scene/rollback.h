// Adding several things as one: if memory runs out half way, those that were added are removed again.
#pragma once

#include "scene/state.h"

#include <array>

namespace highvane::scene {

/// How far the log of each pool had got.
using Moment = std::array<Cursor, 17>;

Moment moment_of(const State& state);
/// Allocates nothing. Since `moment`, things may only have been added.
void remove_added_since(const Moment& moment, Scene& scene, State& state);

/// Runs `add`, which only adds to the scene.
template <class Add>
auto all_or_nothing(Scene& scene, State& state, const Add& add) {
    const Moment before = moment_of(state);
    try {
        return add();
    } catch (...) {
        remove_added_since(before, scene, state);
        throw;
    }
}

}  // namespace highvane::scene
