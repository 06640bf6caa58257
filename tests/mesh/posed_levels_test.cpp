// Levels of skinned and morphed meshes, judged in a pose.
#include "mesh/shapes.h"

#include <gmock/gmock.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace highvane::assets {
namespace {

/// Every morph target gets the same weight.
PreparedMesh posed(PreparedMesh prepared, std::span<const glm::mat4> joints, float morph_weight = 0) {
    Mesh& mesh = prepared.mesh;
    const std::size_t slots = mesh.influences.size() / mesh.positions.size();
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        glm::vec3 position = to_glm(mesh.positions[vertex]);
        for (const MorphTarget& target : mesh.morph_targets)
            position += to_glm(target.positions[vertex]) * morph_weight;
        glm::mat4 skin(slots == 0 ? 1 : 0);
        for (const auto& [joint, weight] : std::span(mesh.influences).subspan(vertex * slots, slots)) {
            skin += joints[joint] * weight;
        }
        mesh.positions[vertex] = from_glm(glm::vec3(skin * glm::vec4(position, 1)));
    }
    return prepared;
}

/// Joint n of a chain along X has its pivot at n. Each place follows `slots` joints, less the farther they are.
void rig(Mesh& mesh, std::uint32_t slots, float reach) {
    for (const Vec3& position : mesh.positions) {
        for (std::uint32_t joint = 0; joint < slots; ++joint) {
            const float distance = std::abs(position.x - static_cast<float>(joint) - 0.5F);
            mesh.influences.push_back({joint, std::max(0.0F, reach - distance)});
        }
    }
}

/// Each joint of the chain turns by `angle`, against the one before it if `zigzag`.
std::vector<glm::mat4> chain(int count, float angle, const glm::vec3& axis, bool zigzag = false) {
    std::vector<glm::mat4> joints{glm::mat4(1)};
    for (int joint = 1; joint < count; ++joint) {
        const glm::vec3 pivot(joint, 0, 0);
        const float turn = zigzag && joint % 2 == 0 ? -angle : angle;
        joints.push_back(glm::translate(glm::rotate(glm::translate(joints.back(), pivot), turn, axis), -pivot));
    }
    return joints;
}

constexpr float right_angle = 1.5707964F;

std::uint32_t fewest_triangles(const PreparedMesh& prepared) {
    return prepared.chunks.at(0).lods.back().index_count / 3;
}

TEST(PosedLevels, KeepTheBendsOfAFlatStrip) {
    // From a crease at each joint to a blend of all eight.
    for (const float reach : {0.51F, 1.0F, 9.0F}) {
        SCOPED_TRACE(reach);
        Mesh strip = sheet(20, [](glm::vec2 uv) { return glm::vec3(8 * uv.x, 0, uv.y - 0.5F); });
        rig(strip, 8, reach);
        const PreparedMesh prepared = prepare_mesh(strip);
        EXPECT_LT(fewest_triangles(prepared), 40);
        expect_honest_levels(posed(prepared, chain(8, right_angle, {0, 0, 1}, true)));
        expect_honest_levels(posed(prepared, chain(8, 0.4F, {0, 0, 1})));
        expect_honest_levels(posed(prepared, chain(8, 0.4F, {1, 0, 0})));
    }
}

TEST(PosedLevels, KeepTheCurveOfWeightsThatRiseEvenly) {
    Mesh strip = sheet(16, [](glm::vec2 uv) { return glm::vec3(2 * uv.x, 0, 0.2F * uv.y); });
    for (const Vec2& uv : strip.uvs[0]) strip.influences.insert(strip.influences.end(), {{0, 1 - uv.x}, {1, uv.x}});
    expect_honest_levels(posed(prepare_mesh(strip), chain(2, right_angle, {0, 0, 1})));
}

TEST(PosedLevels, KeepEnoughOfAFlatGridForItsBumps) {
    Mesh grid = sheet(20, [](glm::vec2 uv) { return glm::vec3(uv.x, 0, uv.y) * 50.0F; });
    for (const glm::vec2 center : {glm::vec2(0.3F, 0.4F), glm::vec2(0.45F, 0.5F)}) {
        MorphTarget& bump = grid.morph_targets.emplace_back();
        for (const Vec2& uv : grid.uvs[0]) {
            bump.positions.push_back({0, std::max(0.0F, 15 - (80 * glm::distance(to_glm(uv), center))), 0});
        }
    }
    const PreparedMesh prepared = prepare_mesh(grid);
    EXPECT_LT(fewest_triangles(prepared), 40);
    for (const float weight : {-1.0F, 0.0F, 1.0F}) expect_honest_levels(posed(prepared, {}, weight));
}

TEST(PosedLevels, KeepASpeckThatAMorphBlowsUp) {
    Mesh mesh = hills(8);
    MorphTarget swelling{.positions = std::vector<Vec3>(mesh.positions.size())};
    const Mesh speck = block(2, {}, glm::vec3(1e-4F));
    add_to(mesh, speck);
    for (const Vec3& position : speck.positions) swelling.positions.push_back(from_glm(to_glm(position) * 1e4F));
    mesh.morph_targets = {swelling};
    expect_honest_levels(posed(prepare_mesh(mesh), {}, 1));
}

TEST(PosedLevels, HaveNoCracksAlongSeamsAndKeepEachSidesNormalDeltas) {
    Mesh limb = block(6, {1.5F, 0, 0}, {1.5F, 0.4F, 0.4F});
    rig(limb, 3, 1);
    // As if each side of a seam were rounded on its own.
    for (std::size_t slot = 0; slot < limb.influences.size(); slot += 2) limb.influences[slot].weight *= 1.00001F;
    MorphTarget& bulge = limb.morph_targets.emplace_back(MorphTarget{.normals = limb.normals});
    for (const Vec3& position : limb.positions) bulge.positions.push_back({0, 0.2F * std::sin(position.x), 0});
    const PreparedMesh prepared = posed(prepare_mesh(limb), chain(3, 1, {0, 1, 0}), 1);
    expect_honest_levels(prepared);
    for (const Lod& lod : simplified_levels(prepared.chunks.at(0))) {
        EXPECT_THAT(open_edges(facets_of(prepared, lod)), testing::IsEmpty());
    }
    const Mesh& mesh = prepared.mesh;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        ASSERT_GT(glm::dot(to_glm(mesh.normals[vertex]), to_glm(mesh.morph_targets[0].normals[vertex])), 0);
    }
}

TEST(PosedLevels, PartWhereTheSourcePartsAndMeetAtRest) {
    Mesh halves = hills(8);
    const std::size_t first_half = halves.positions.size();
    Mesh mirrored = halves;
    for (Vec3& position : mirrored.positions) position.x = -position.x;
    std::ranges::reverse(mirrored.indices);
    add_to(halves, mirrored);
    halves.influences.assign(first_half, {0, 1});
    halves.influences.resize(halves.positions.size(), {1, 1});
    const PreparedMesh prepared = prepare_mesh(halves);
    expect_honest_levels(posed(prepared, std::array{glm::mat4(1), glm::translate(glm::mat4(1), {-5, 0, 0})}));
    for (const Lod& lod : simplified_levels(prepared.chunks.at(0))) {
        for (const auto& [from, to] : open_edges(facets_of(prepared, lod))) EXPECT_FALSE(from.x == 0 && to.x == 0);
    }
}

TEST(PosedLevels, CostNothingWhereOneJointMovesEverything) {
    Mesh rock = boulder(6);
    const PreparedMesh still = prepare_mesh(rock);
    rock.influences.assign(rock.positions.size(), {4, 0.9F});
    const Mesh moving = prepare_mesh(rock).mesh;
    EXPECT_EQ(moving.positions, still.mesh.positions);
    EXPECT_EQ(moving.influences, std::vector<Influence>(moving.positions.size(), {4, 1}));
}

}  // namespace
}  // namespace highvane::assets
