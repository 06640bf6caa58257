// A model that is skinned, morphed and carried by a joint at once.
#pragma once

#include "render/support/shapes.h"

namespace highvane::test {

/// A ball whose upper half a clip pulls aside and a morph swells, with a cube on that joint.
inline ModelData bending_ball() {
    Mesh mesh = ball(8);
    MorphTarget swelling;
    for (const Vec3& point : mesh.positions) {
        const float upper = (point.y + 1) / 2;
        mesh.influences.insert(mesh.influences.end(), {{0, 2 - 2 * upper}, {1, 2 * upper}});
        swelling.positions.push_back({point.x * upper, 0, 0});
    }
    mesh.morph_targets = {swelling};
    const Track pull{.target = 1, .times = {0, 2}, .values = {{}, {3, 1, 0, 0}}};
    const Track swell{.channel = Channel::weight, .times = {0, 2}, .values = {{}, {1, 0, 0, 0}}};
    return {.meshes = {mesh, cube()},
            .materials = {{}},
            .parts = {{.rigging = {.skin = 0, .first_weight = 0}},
                      {.mesh = 1, .transform = {{0, 1.5, 0}, {}, {0.4F, 0.4F, 0.4F}}, .rigging = {.joint = 1}}},
            .skeleton = Skeleton{std::vector<Joint>(2), {0}},
            .skins = {{{0}, {1}}},
            .clips = {{"bend", {pull, swell}}}};
}

}  // namespace highvane::test
