// Finds the point lights that reach an object.
#pragma once

#include "measure/vectors.h"
#include "shapes.h"

#include <highvane/world.h>

#include <map>
#include <set>
#include <span>

namespace highvane::race {

struct Lamp {
    vec3 position{0};
    vec3 color{0};  ///< Times the intensity.
    float range = 1;
};

class Lamps {
public:
    explicit Lamps(std::span<const WorldLight> lights) {
        for (const WorldLight& placed : lights) {
            const Light& light = placed.light;
            const Lamp lamp{tools::vector_of(light.position), vec3(tools::vector_of(light.color)) * light.intensity,
                            light.range.value()};
            each_cell({lamp.position - lamp.range, lamp.position + lamp.range},
                      [&](GridCell cell) { grid_[cell].push_back(lamps_.size()); });
            lamps_.push_back(lamp);
        }
    }

    [[nodiscard]] bool empty() const { return lamps_.empty(); }
    const Lamp& operator[](std::size_t index) const { return lamps_[index]; }

    /// Nearest first.
    [[nodiscard]] std::vector<std::size_t> reaching(const Box& box) const {
        if (empty()) return {};
        std::set<std::pair<float, std::size_t>> found;
        each_cell(box, [&](GridCell cell) {
            const auto listed = grid_.find(cell);
            if (listed == grid_.end()) return;
            for (const std::size_t index : listed->second) {
                const Lamp& lamp = lamps_[index];
                const float distance = glm::distance(lamp.position, glm::clamp(lamp.position, box.low, box.high));
                if (distance < lamp.range) found.emplace(distance, index);
            }
        });
        std::vector<std::size_t> indices;
        indices.reserve(found.size());
        for (const auto& each : found) indices.push_back(each.second);
        return indices;
    }

private:
    using GridCell = std::pair<int, int>;

    static void each_cell(const Box& box, const auto& visit) {
        constexpr float side = 16;
        const glm::ivec3 low = glm::floor(box.low / side), high = glm::floor(box.high / side);
        for (int x = low.x; x <= high.x; ++x) {
            for (int z = low.z; z <= high.z; ++z) visit(GridCell{x, z});
        }
    }

    std::vector<Lamp> lamps_;
    std::map<GridCell, std::vector<std::size_t>> grid_;
};

}  // namespace highvane::race
