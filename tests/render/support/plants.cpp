#include "render/support/plants.h"

#include <random>

namespace highvane::test {

Mesh crown(std::uint32_t cards, float size) {
    std::minstd_rand random(3);
    const auto in_ball = [&] {
        glm::vec3 point(1);
        while (length(point) > 1) {
            for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<float>(random() % 2001) / 1000 - 1;
        }
        return point;
    };
    Mesh mesh;
    for (std::uint32_t card = 0; card < cards; ++card) {
        const glm::vec3 center = in_ball();
        const glm::vec3 across = normalize(in_ball());
        const glm::vec3 down = normalize(cross(across, in_ball()));
        for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const glm::vec3 position = center + (across * (uv.x - 0.5F) + down * (uv.y - 0.5F)) * size;
            mesh.positions.push_back({position.x, position.y, position.z});
            mesh.uvs[0].push_back({uv.x, uv.y});
        }
        for (const std::uint32_t corner : {0, 1, 2, 2, 3, 0}) mesh.indices.push_back(4 * card + corner);
    }
    return mesh;
}

Material leaves(Rig& rig) {
    const Image leaf = painted({32, 32}, [](std::uint32_t x, std::uint32_t y) {
        return Rgba(90, 200, 60, distance(glm::vec2(x, y), glm::vec2(15.5F)) < 12.8F ? 255 : 0);
    });
    return rig.mapped({.double_sided = true, .alpha_cutoff = 0.5F}, MapSlot::base_color, leaf);
}

}  // namespace highvane::test
