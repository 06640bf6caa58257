#include "render/surfaces/deferral.h"

namespace highvane::render {

bool may_defer_lighting(const Settings& settings, const scene::State& scene) {
    constexpr std::size_t many_lights = 100;
    return settings.deferred_lighting && settings.lean_shaders && settings.msaa == 1 &&
           settings.debug_view == DebugView::none && scene.cells.size() == 0 && scene.lights.size() >= many_lights;
}

bool defers_lighting(const Shot& shot, const Tables& tables) {
    constexpr std::size_t many_items = 1000;
    const bool layers_matter = tables.lights().layered() || (shot.sun() != nullptr && shot.sun()->layers != all_layers);
    if (!may_defer_lighting(shot.settings, shot.scene) || shot.reflection || layers_matter) return false;
    std::size_t items = 0;
    for (const auto& [key, tree] : tables.groups().trees()) {
        if (deferrable(key.batch.state)) items += tree.root().count;
    }
    return items >= many_items;
}

}  // namespace highvane::render
