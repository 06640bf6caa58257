// Any change to a shape, however slight, resamples the pixels along its edges. That goes unnoticed until small things
// fill the whole picture, and then levels of detail must be chosen more finely.
#pragma once

#include "core/group_tree.h"
#include "render/shot.h"

#include <array>

namespace highvane::render {

class Crowding {
public:
    explicit Crowding(const Eye& eye) : eye_(&eye), to_clip_(eye.to_clip()) {}

    /// Takes each group in view, in any order.
    void add(const GroupNode& leaf);
    /// What to multiply the allowed error by: 1 for all but the most crowded pictures.
    [[nodiscard]] float fineness() const;

private:
    static constexpr int across = 16;
    static constexpr int down = 9;

    /// Of the nearest group there, which is taken to hide the others.
    struct Patch {
        float nearness = 0;
        float items_a_pixel = 0;
    };

    const Eye* eye_;
    glm::mat4 to_clip_;
    std::array<Patch, std::size_t{across} * down> patches_{};
};

}  // namespace highvane::render
