// Influences, morph deltas and dynamic meshes on their way through preparation.
#include "assets/mesh/smooth_normals.h"
#include "mesh/shapes.h"

#include <gmock/gmock.h>

namespace highvane::assets {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::FloatEq;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<Influence> prepared_influences(const std::vector<Influence>& influences) {
    return prepare_mesh({.positions = {{}}, .topology = Topology::points, .influences = influences}).mesh.influences;
}

TEST(Influences, AreScaledToAddUpToOne) {
    EXPECT_THAT(prepared_influences({{3, 0.3F}, {5, 0.6F}}),
                ElementsAre(FieldsAre(5, FloatEq(2.0F / 3)), FieldsAre(3, FloatEq(1.0F / 3))));
    EXPECT_THAT(prepared_influences({{3, 3e38F}, {5, 3e38F}}), ElementsAre(Influence{3, 0.5F}, Influence{5, 0.5F}));
}

TEST(Influences, NameEachJointWithWeightOnce) {
    EXPECT_THAT(prepared_influences({{1, 3}, {2, 2}, {4, -1}, {2, 3}, {7, 0}}),
                ElementsAre(Influence{2, 0.625F}, Influence{1, 0.375F}));
}

TEST(Influences, FollowTheFirstJointWhenNoneHasWeight) {
    EXPECT_THAT(prepared_influences({{6, 0}, {2, 0}, {1, -1}}), ElementsAre(Influence{6, 1}));
}

TEST(Influences, KeepAllOfEightAndPadTheirNeighbours) {
    Mesh line{.positions = {{0, 0, 0}, {1, 0, 0}}, .topology = Topology::lines};
    for (std::uint32_t joint = 0; joint < 9; ++joint) line.influences.push_back({joint, static_cast<float>(joint)});
    line.influences.resize(18);
    line.influences.back() = {20, 0.5F};
    const std::vector<Influence> influences = prepare_mesh(line).mesh.influences;
    ASSERT_THAT(influences, SizeIs(16));
    for (std::uint32_t slot = 0; slot < 8; ++slot) {
        EXPECT_THAT(influences[slot], FieldsAre(8 - slot, FloatEq(static_cast<float>(8 - slot) / 36)));
        EXPECT_EQ(influences[8 + slot], (Influence{20, slot == 0 ? 1.0F : 0.0F}));
    }
}

TEST(Welding, KeepsVerticesThatMoveDifferently) {
    const Mesh pair{.positions = {{}, {}}, .topology = Topology::points};
    Mesh skinned = pair;
    skinned.influences = {{0, 1}, {1, 3}, {1, 0.75F}, {0, 0.25F}};
    EXPECT_THAT(prepare_mesh(skinned).mesh.positions, SizeIs(1));
    skinned.influences.back().joint = 2;
    EXPECT_THAT(prepare_mesh(skinned).mesh.positions, SizeIs(2));
    for (const auto deltas : {&MorphTarget::positions, &MorphTarget::normals, &MorphTarget::tangents}) {
        Mesh morphed = pair;
        morphed.morph_targets.resize(2);
        morphed.morph_targets[1].*deltas = {{1, 0, 0}, {0, 1, 0}};
        EXPECT_EQ(prepare_mesh(morphed).mesh.morph_targets, morphed.morph_targets);
    }
}

TEST(Motions, StayWithTheirVerticesInOneChunkThroughFlatNormalsAndTangents) {
    Mesh source = hills(58);
    ASSERT_GT(prepare_mesh(source).chunks.size(), 1);
    source.normals.clear();
    source.morph_targets = {{.positions = source.positions}};
    const auto joint_at = [](Vec3 position) { return static_cast<std::uint32_t>(position.x * 9); };
    for (const Vec3& position : source.positions) source.influences.push_back({joint_at(position), 1});
    const PreparedMesh prepared = prepare_mesh(source, 0);
    const Mesh& mesh = prepared.mesh;
    ASSERT_THAT(prepared.chunks, SizeIs(1));
    ASSERT_THAT(mesh.influences, SizeIs(mesh.positions.size()));
    ASSERT_THAT(mesh.morph_targets.at(0).positions, SizeIs(mesh.positions.size()));
    for (const std::uint32_t index : indices_of(prepared, prepared.chunks[0].lods[0])) {
        ASSERT_EQ(mesh.morph_targets[0].positions[index], mesh.positions[index]);
        ASSERT_EQ(mesh.influences[index].joint, joint_at(mesh.positions[index]));
    }
}

TEST(Motions, KeepTrianglesThatOnlyAPoseOpens) {
    Mesh source = hills(4);
    source.morph_targets = {{.positions = source.positions}};
    std::ranges::fill(source.positions, Vec3{});
    source.normals.clear();
    const PreparedMesh prepared = prepare_mesh(source);
    EXPECT_THAT(prepared.chunks.at(0).lods, ElementsAre(FieldsAre(0, source.indices.size(), 0)));
    EXPECT_THAT(prepared.mesh.normals, testing::Each(Vec3{0, 1, 0}));
}

TEST(DynamicMeshes, StayAsTheyAre) {
    Mesh cloth = hills(58);
    cloth.dynamic = true;
    cloth.normals.clear();
    const PreparedMesh prepared = prepare_mesh(cloth, 0);
    EXPECT_TRUE(prepared.mesh == cloth);
    ASSERT_THAT(prepared.chunks, SizeIs(1));
    EXPECT_THAT(prepared.chunks[0].lods, ElementsAre(FieldsAre(0, cloth.indices.size(), 0)));
    EXPECT_EQ(prepared.chunks[0].box.max.x, 1);
}

TEST(DynamicMeshes, GetIndicesForWholePrimitivesEvenWithoutArea) {
    const PreparedMesh trail = prepare_mesh({.positions = std::vector<Vec3>(4), .dynamic = true});
    EXPECT_THAT(trail.mesh.positions, SizeIs(4));
    EXPECT_THAT(trail.mesh.indices, ElementsAre(0, 1, 2));
    EXPECT_THAT(prepare_mesh({.positions = std::vector<Vec3>(2), .dynamic = true}).chunks, IsEmpty());
}

TEST(SmoothNormals, AreWeightedByArea) {
    Mesh mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {0, 0, 3}, {4, 0, 0}, {9, 9, 9}}, .indices = {0, 1, 2, 0, 3, 1}};
    const Vec3 shared{0.6F, 0, 0.8F};
    EXPECT_THAT(smooth_normals(mesh, mesh.positions),
                ElementsAre(shared, shared, Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 1, 0}));
    mesh.indices.clear();
    EXPECT_EQ(smooth_normals(mesh, mesh.positions).at(0), (Vec3{1, 0, 0}));
    mesh.topology = Topology::lines;
    EXPECT_THAT(smooth_normals(mesh, mesh.positions), IsEmpty());
}

}  // namespace
}  // namespace highvane::assets
