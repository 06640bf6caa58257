#include "render/surfaces/deferral.h"

namespace highvane::render {

bool defers_lighting(const Shot& shot, const Tables& tables) {
    constexpr std::size_t many_items = 1000;
    constexpr std::size_t many_lights = 100;
    const Settings& settings = shot.settings;
    const bool layers_matter = tables.lights().layered() || (shot.sun() != nullptr && shot.sun()->layers != all_layers);
    if (!settings.deferred_lighting || !settings.lean_shaders || settings.msaa > 1 || shot.reflection ||
        settings.debug_view != DebugView::none || layers_matter || shot.scene.cells.size() > 0 ||
        shot.scene.lights.size() < many_lights)
        return false;
    std::size_t items = 0;
    for (const auto& [key, tree] : tables.groups().trees()) {
        if (deferrable(key.batch.state)) items += tree.root().count;
    }
    return items >= many_items;
}

}  // namespace highvane::render
