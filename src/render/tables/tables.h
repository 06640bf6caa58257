// One scene as one renderer holds it on the device. An update costs what changed since the last.
#pragma once

#include <highvane/settings.h>

#include "render/tables/items.h"

namespace highvane::render {

class Tables {
public:
    Tables(gpu::Device& device, const Space& space)
        : storage_{&device}, geometry_(storage_), materials_(storage_), items_(storage_, space) {}

    void update(gpu::Frame& frame, const scene::State& scene, const Settings& settings);

    /// Declares all of the tables and the geometry at once.
    [[nodiscard]] gpu::Use use(gpu::Access access) const { return {*storage_.hazards, access}; }
    [[nodiscard]] const Geometry& geometry() const { return geometry_; }
    [[nodiscard]] const Materials& materials() const { return materials_; }
    [[nodiscard]] const Items& items() const { return items_; }
    [[nodiscard]] const Groups& groups() const { return items_.groups(); }

private:
    Storage storage_;
    Geometry geometry_;
    Materials materials_;
    Items items_;
    std::vector<ModelId> models_;  ///< What each slot held at the last update.
    scene::Cursor model_cursor_{};
    scene::Cursor instance_cursor_{};
};

}  // namespace highvane::render
