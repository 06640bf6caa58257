// Welding, chunks, odd input, tangents and determinism.
#include "mesh/shapes.h"

#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace highvane::assets {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

/// Two triangles that face +Z, without indices.
Mesh loose_quad() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}}};
}

/// In an order that depends on neither the order of the facets nor the corner that each starts at.
std::vector<Facet> sorted(std::vector<Facet> facets) {
    for (Facet& facet : facets) std::ranges::rotate(facet, std::ranges::min_element(facet));
    std::ranges::sort(facets);
    return facets;
}

TEST(Welding, MergesEqualVerticesWhateverTheSignOfZero) {
    Mesh quad = loose_quad();
    quad.positions[3].x = -0.0F;
    const Mesh mesh = prepare_mesh(quad).mesh;
    EXPECT_THAT(mesh.positions, SizeIs(4));
    EXPECT_EQ(sorted(facets_of(mesh, mesh.indices)), sorted(facets_of(quad, std::array{0U, 1U, 2U, 3U, 4U, 5U})));
}

TEST(Welding, KeepsVerticesThatDifferInAnyAttribute) {
    const auto vertices_with = [](auto attribute_of, auto usual, auto odd) {
        Mesh quad = loose_quad();
        attribute_of(quad) = {usual, usual, usual, odd, usual, usual};
        return prepare_mesh(quad).mesh.positions.size();
    };
    EXPECT_EQ(vertices_with(std::mem_fn(&Mesh::normals), Vec3{0, 0, 1}, Vec3{0, 1, 1}), 5);
    EXPECT_EQ(vertices_with(std::mem_fn(&Mesh::tangents), Vec4{1, 0, 0, 1}, Vec4{1, 0, 0, -1}), 5);
    EXPECT_EQ(vertices_with(std::mem_fn(&Mesh::colors), Vec4{1, 1, 1, 1}, Vec4{1, 1, 1, 0}), 5);
    for (const std::size_t set : {0, 1}) {
        EXPECT_EQ(vertices_with([set](Mesh& mesh) -> auto& { return mesh.uvs[set]; }, Vec2{}, Vec2{0, 1}), 5);
    }
}

TEST(Welding, GivesUnitNormalsAndInventsNothingElse) {
    Mesh quad = loose_quad();
    const Mesh flat = prepare_mesh(quad).mesh;
    EXPECT_EQ(flat, (Mesh{.positions = flat.positions, .normals = {4, Vec3{0, 0, 1}}, .indices = flat.indices}));
    quad.normals.assign(6, {0, 0, 7});
    quad.normals[0] = {};
    EXPECT_EQ(prepare_mesh(quad).mesh, flat);
}

TEST(Chunks, HoldEveryTriangleExactlyOnceInTightBoxes) {
    const Mesh source = hills(90);
    const PreparedMesh prepared = prepare_mesh(source);
    ASSERT_THAT(prepared.chunks, SizeIs(4));
    std::vector<Facet> all;
    for (const Chunk& chunk : prepared.chunks) {
        std::ranges::copy(facets_of(prepared, chunk.lods[0]), std::back_inserter(all));
        Box box;
        for (const Lod& lod : chunk.lods) {
            for (const std::uint32_t index : indices_of(prepared, lod)) box.add(to_glm(prepared.mesh.positions[index]));
        }
        EXPECT_TRUE(box.min == chunk.box.min && box.max == chunk.box.max);
        EXPECT_LT(std::max(box.extent().x, box.extent().z), 0.27F);
    }
    EXPECT_TRUE(sorted(all) == sorted(facets_of(source, source.indices)));
}

TEST(Chunks, GoAroundSmallPieces) {
    Mesh source;
    for (int index = 0; index < 151; ++index) add_to(source, block(2, {3 * index, index % 5, 0}, glm::vec3(1)));
    const PreparedMesh prepared = prepare_mesh(source);
    ASSERT_THAT(prepared.chunks, SizeIs(2));
    for (const Chunk& chunk : prepared.chunks) EXPECT_THAT(open_edges(facets_of(prepared, chunk.lods[0])), IsEmpty());
}

TEST(OddMeshes, WithNothingToDrawHaveNoChunks) {
    for (const Mesh& mesh : {Mesh{}, Mesh{.positions = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}},
                             Mesh{.positions = {{1, 2, 3}, {1, 2, 3}}, .topology = Topology::lines}}) {
        const PreparedMesh prepared = prepare_mesh(mesh);
        EXPECT_THAT(prepared.chunks, IsEmpty());
        EXPECT_TRUE(prepared.box.empty());
    }
}

TEST(OddMeshes, LoseTrianglesWithoutAreaAndUnusedVertices) {
    const PreparedMesh prepared = prepare_mesh(
        {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {9, 0, 0}}, .indices = {0, 0, 1, 0, 1, 2, 0, 1, 3}});
    ASSERT_THAT(prepared.chunks, SizeIs(1));
    EXPECT_THAT(prepared.chunks[0].lods, ElementsAre(testing::FieldsAre(0, 3, 0)));
    EXPECT_EQ(prepared.box.max, glm::vec3(1, 1, 0));
}

TEST(OddMeshes, SurviveARandomSoupAndManyCopiesOfOneTriangle) {
    Mesh soup = hills(6);
    for (std::uint32_t corner = 0; corner < 900; ++corner) soup.indices.push_back(corner * corner * 7 % 911 % 49);
    Mesh copies = loose_quad();
    for (std::uint32_t corner = 0; corner < 3 * 7000; ++corner) copies.indices.push_back(corner % 3);
    for (const Mesh& source : {soup, copies}) {
        const PreparedMesh prepared = prepare_mesh(source, 0);
        ASSERT_THAT(prepared.chunks, testing::Not(IsEmpty()));
        for (const Chunk& chunk : prepared.chunks)
            EXPECT_THAT(chunk.lods, Each(testing::Field(&Lod::index_count, testing::Gt(0))));
        for (const Vec3 position : prepared.mesh.positions) ASSERT_TRUE(is_finite(to_glm(position)));
        for (const Vec3 normal : prepared.mesh.normals) ASSERT_NEAR(glm::length(to_glm(normal)), 1, 1e-4);
        for (const Vec4 tangent : prepared.mesh.tangents) ASSERT_NEAR(glm::length(glm::vec3(to_glm(tangent))), 1, 1e-4);
    }
}

TEST(LinesAndPoints, AreChunkedButNeitherSimplifiedNorLit) {
    for (const Topology topology : {Topology::lines, Topology::points}) {
        Mesh source{.topology = topology};
        for (int index = 0; index < 14000; ++index)
            source.positions.push_back(from_glm(glm::vec3(index, index % 7, 0)));
        const PreparedMesh prepared = prepare_mesh(source, 0);
        EXPECT_EQ(prepared.mesh.topology, topology);
        EXPECT_THAT(prepared.mesh.normals, IsEmpty());
        EXPECT_THAT(prepared.mesh.tangents, IsEmpty());
        EXPECT_GT(prepared.chunks.size(), 1);
        std::vector<Vec3> drawn;
        for (const Chunk& chunk : prepared.chunks) {
            for (const Lod& lod : chunk.lods) {
                for (const std::uint32_t index : indices_of(prepared, lod))
                    drawn.push_back(prepared.mesh.positions[index]);
            }
        }
        EXPECT_TRUE(drawn == source.positions);
    }
}

TEST(Tangents, FollowTheTextureOnBothSidesOfAMirrorAtEveryLevel) {
    // A wall that faces +Z. The image stands upright on the right half and is mirrored on the left.
    Mesh wall = sheet(16, [](glm::vec2 uv) { return glm::vec3(uv.x - 0.5F, -uv.y, 0); });
    for (const Vec2 uv : wall.uvs[0]) wall.uvs[1].push_back({std::abs(uv.x - 0.5F), uv.y});
    const PreparedMesh prepared = prepare_mesh(wall, 1);
    const Mesh& mesh = prepared.mesh;
    ASSERT_GT(prepared.chunks.at(0).lods.size(), 1);
    const std::vector<Facet> facets = facets_of(mesh, mesh.indices);
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto [a, b, c] = facets[corner / 3];
        const float side = a.x + b.x + c.x > 0 ? 1 : -1;
        // With either sign, the bitangent points up the wall.
        ASSERT_LT(glm::distance(to_glm(mesh.tangents.at(mesh.indices[corner])), {side, 0, 0, side}), 1e-4F);
    }
}

TEST(Tangents, AreWeightedByAngleAndNotByTheNumberOfTriangles) {
    // The first vertex is in two quadrants. One is cut in two, and in the other the texture is sheared by 45 degrees.
    const Mesh fan{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 0, 0}},
                   .uvs = {{{{0, 0}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}, {}}},
                   .indices = {0, 1, 2, 0, 2, 3, 0, 3, 4}};
    const Mesh mesh = prepare_mesh(fan, 0).mesh;
    const Vec4 tangent = mesh.tangents.at(std::ranges::find(mesh.positions, Vec3{}) - mesh.positions.begin());
    EXPECT_NEAR(glm::degrees(std::atan2(tangent.y, tangent.x)), 22.5, 0.01);
}

TEST(Tangents, ThatTheMeshBringsAreKept) {
    Mesh quad = loose_quad();
    quad.tangents.assign(6, {0, 1, 0, -1});
    EXPECT_THAT(prepare_mesh(quad, 0).mesh.tangents, testing::AllOf(SizeIs(4), Each(Vec4{0, 1, 0, -1})));
}

TEST(Preparation, GivesTheSameResultOnOneThreadAsOnMany) {
    const Mesh source = boulder(24);
    const auto on_threads = [&](int count) {
        return tbb::task_arena(count).execute([&] { return prepare_mesh(source, 0); });
    };
    const auto levels_of = [](const PreparedMesh& prepared) {
        std::vector<std::tuple<std::uint32_t, std::uint32_t, float>> levels;
        for (const Chunk& chunk : prepared.chunks) {
            for (const Lod& lod : chunk.lods) levels.emplace_back(lod.first_index, lod.index_count, lod.error);
        }
        return levels;
    };
    const PreparedMesh one = on_threads(1);
    const PreparedMesh many = on_threads(tbb::task_arena::automatic);
    ASSERT_GT(one.chunks.size(), 1);
    EXPECT_TRUE(one.mesh == many.mesh);
    EXPECT_EQ(levels_of(one), levels_of(many));
}

}  // namespace
}  // namespace highvane::assets
