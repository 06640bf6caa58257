// Levels of detail: what they save, and what they keep.
#include <highvane/files.h>

#include "mesh/shapes.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace highvane::assets {
namespace {

/// The level that is drawn when a chunk's diagonal is `pixels` long.
const Lod& level_at(const Chunk& chunk, float pixels) {
    const float pixel = glm::distance(chunk.box.min, chunk.box.max) / pixels;
    return *std::prev(std::ranges::upper_bound(chunk.lods, pixel, {}, &Lod::error));
}

Mesh table() {
    Mesh mesh = block(4, {0, 1, 0}, {1, 0.05F, 0.6F});
    for (const float x : {-0.9F, 0.9F}) {
        for (const float z : {-0.5F, 0.5F}) add_to(mesh, block(4, {x, 0.5F, z}, {0.04F, 0.5F, 0.04F}));
    }
    return mesh;
}

TEST(Levels, AreHonestOnClosedOpenAndThinShapes) {
    for (const Mesh& mesh : {boulder(6), hills(16), table()}) expect_honest_levels(prepare_mesh(mesh));
}

TEST(Levels, ThinLeafCardsHonestlyAndNeverMixTheirColours) {
    Mesh bush;
    for (int leaf = 0; leaf < 300; ++leaf) {
        const glm::vec3 center = glm::fract(static_cast<float>(leaf) * glm::vec3(0.8191725F, 0.6710436F, 0.5497005F));
        const glm::vec3 across(std::cos(leaf), 0, std::sin(leaf));
        Mesh card = sheet(1, [&](glm::vec2 uv) { return center + 0.08F * (across * uv.x + glm::vec3(0, uv.y, 0)); });
        card.colors.assign(4, {leaf % 4 == 0 ? 1.0F : 0.0F, 0.5F, 0, 1});
        add_to(bush, card);
    }
    const PreparedMesh prepared = prepare_mesh(bush);
    expect_honest_levels(prepared);
    const Lod& lod = level_at(prepared.chunks.at(0), 16);
    EXPECT_LT(lod.index_count, bush.indices.size() * 2 / 3);
    const std::vector<Facet> facets = facets_of(prepared, lod);
    std::array<float, 2> areas{};
    for (std::size_t facet = 0; facet < facets.size(); ++facet) {
        const bool red = prepared.mesh.colors[indices_of(prepared, lod)[3 * facet]].x > 0;
        areas.at(red ? 1 : 0) += glm::length(area_of(facets[facet])) / (0.08F * 0.08F);
    }
    EXPECT_NEAR(areas[0] / 225, 1, 0.15);
    EXPECT_NEAR(areas[1] / 75, 1, 0.15);
}

TEST(Levels, AreHonestFarFromTheOrigin) {
    Mesh mesh = boulder(6);
    for (Vec3& position : mesh.positions) position.x += 20000;
    expect_honest_levels(prepare_mesh(mesh));
}

TEST(Levels, AreHonestOnModelsThatPeopleMade) {
    const std::filesystem::path data = HIGHVANE_SHARED_DIR "/data";
    if (!std::filesystem::exists(data)) GTEST_SKIP() << "there are no models in " << data;
    for (const char* name :
         {"town-modern/building-small-c.glb", "town-medieval/buildings/blue/building_home_A_blue.gltf"}) {
        SCOPED_TRACE(name);
        expect_honest_levels(prepare_mesh(load_gltf(data / name).meshes.at(0)));
    }
}

TEST(Levels, DoNotDependOnTheUnitOfLength) {
    const Mesh source = boulder(6);
    const std::vector<Lod> expected = prepare_mesh(source).chunks.at(0).lods;
    for (const float scale : {0x1p-80F, 0x1p80F}) {
        Mesh scaled = source;
        for (Vec3& position : scaled.positions) position = from_glm(to_glm(position) * scale);
        const std::vector<Lod> lods = prepare_mesh(scaled).chunks.at(0).lods;
        ASSERT_EQ(lods.size(), expected.size());
        for (std::size_t level = 0; level < lods.size(); ++level) {
            EXPECT_EQ(lods[level].index_count, expected[level].index_count);
            EXPECT_EQ(lods[level].error, expected[level].error * scale);
        }
    }
}

TEST(Levels, HaveFewTrianglesAtSmallSizes) {
    const Chunk chunk = prepare_mesh(boulder(16)).chunks.at(0);
    EXPECT_LT(level_at(chunk, 64).index_count, chunk.lods[0].index_count / 8);
    EXPECT_LT(level_at(chunk, 16).index_count / 3, 100);
}

TEST(Levels, KeepHardEdgesWhileFlatSidesCollapse) {
    const PreparedMesh prepared = prepare_mesh(block(8, {}, {1, 2, 3}));
    const Lod& lod = level_at(prepared.chunks.at(0), 500);
    EXPECT_EQ(lod.index_count / 3, 12);
    const std::vector<Facet> facets = facets_of(prepared, lod);
    for (std::size_t corner = 0; corner < lod.index_count; ++corner) {
        const std::uint32_t index = indices_of(prepared, lod)[corner];
        ASSERT_LT(glm::distance(glm::abs(to_glm(prepared.mesh.positions[index])), {1, 2, 3}), lod.error);
        ASSERT_GT(glm::dot(to_glm(prepared.mesh.normals[index]), glm::normalize(area_of(facets[corner / 3]))), 0.999F);
    }
}

TEST(Levels, KeepTheStripesOfAPaletteOrOfVertexColours) {
    for (const bool palette : {true, false}) {
        // A flat flag of four stripes, where shape alone would allow two triangles.
        Mesh flag;
        for (const float stripe : {0.0F, 1.0F, 2.0F, 3.0F}) {
            Mesh part = sheet(8, [&](glm::vec2 uv) { return glm::vec3(stripe + uv.x, 0, 4 * uv.y); });
            std::ranges::fill(part.uvs[0], Vec2{palette ? stripe / 4 : 0, 0});
            part.colors.assign(part.positions.size(), {palette ? 0 : stripe / 4, 0, 0, 1});
            add_to(flag, part);
        }
        const PreparedMesh prepared = prepare_mesh(flag);
        const Mesh& mesh = prepared.mesh;
        EXPECT_LE(level_at(prepared.chunks.at(0), 100).index_count / 3, 12);
        for (const Lod& lod : simplified_levels(prepared.chunks[0])) {
            const auto stripe_at = [&](std::size_t corner) {
                const std::uint32_t index = indices_of(prepared, lod)[corner];
                return 4 * (mesh.uvs[0][index].x + mesh.colors[index].x);
            };
            const std::vector<Facet> facets = facets_of(prepared, lod);
            for (std::size_t corner = 0; corner < lod.index_count; ++corner) {
                const float stripe = stripe_at(corner);
                ASSERT_EQ(stripe, std::round(stripe_at(corner - (corner % 3)))) << "a triangle blends two stripes";
                EXPECT_NEAR(facets[corner / 3][corner % 3].x, stripe + 0.5F, 0.5F + (2 * lod.error));
            }
        }
    }
}

TEST(Levels, KeepASpotPaintedOnFlatGround) {
    Mesh ground = sheet(20, [](glm::vec2 uv) { return glm::vec3(uv.x, 0, uv.y); });
    ground.colors.assign(ground.positions.size(), {0, 0, 0, 1});
    const std::size_t spot = (7 * 21) + 12;
    ground.colors[spot].x = 1;
    const PreparedMesh prepared = prepare_mesh(ground);
    const Lod& lod = level_at(prepared.chunks.at(0), 200);
    EXPECT_LT(lod.index_count / 3, 80);
    const std::uint32_t reddest = std::ranges::max(indices_of(prepared, lod), {},
                                                   [&](std::uint32_t index) { return prepared.mesh.colors[index].x; });
    EXPECT_GT(prepared.mesh.colors[reddest].x, 0.75F);
    EXPECT_LT(glm::distance(to_glm(prepared.mesh.positions[reddest]), to_glm(ground.positions[spot])), 2 * lod.error);
}

TEST(Levels, KeepATextureInPlace) {
    const PreparedMesh prepared = prepare_mesh(hills(24));
    for (const Lod& lod : simplified_levels(prepared.chunks.at(0))) {
        for (const std::uint32_t index : indices_of(prepared, lod)) {
            const Vec3 position = prepared.mesh.positions[index];
            ASSERT_LE(glm::distance(to_glm(prepared.mesh.uvs[0][index]), {position.x, position.z}), 2 * lod.error);
        }
    }
}

TEST(Levels, DoNotThinOutAFenceOfSlatsNarrowerThanAPixel) {
    Mesh fence;
    for (int slat = 0; slat < 40; ++slat) add_to(fence, block(2, {slat, 0, 0}, {0.2F, 5, 0.05F}));
    const PreparedMesh prepared = prepare_mesh(fence);
    const auto front_area = [&](const Lod& lod) {
        float area = 0;
        for (const Facet& facet : facets_of(prepared, lod)) area += std::max(0.0F, area_of(facet).z);
        return area;
    };
    const Chunk& chunk = prepared.chunks.at(0);
    EXPECT_LT(level_at(chunk, 40).index_count, chunk.lods[0].index_count / 3);
    EXPECT_NEAR(front_area(level_at(chunk, 40)) / front_area(chunk.lods[0]), 1, 0.15);
}

TEST(Levels, KeepSpecksThatTogetherGiveASurfaceItsColour) {
    Mesh meadow = sheet(4, [](glm::vec2 uv) { return glm::vec3(uv.x, 0, uv.y) * 20.0F; });
    meadow.colors.assign(meadow.positions.size(), {0, 1, 0, 1});
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 20; ++column) {
            Mesh flower = sheet(
                1, [&](glm::vec2 uv) { return glm::vec3(column, 0.01F, row) + (0.7F * glm::vec3(uv.x, 0, uv.y)); });
            flower.colors.assign(4, {1, 0, 0, 1});
            add_to(meadow, flower);
        }
    }
    // Each flower is a little over a pixel wide.
    const PreparedMesh prepared = prepare_mesh(meadow);
    const Lod& lod = level_at(prepared.chunks.at(0), 40);
    const std::vector<Facet> facets = facets_of(prepared, lod);
    float red_area = 0;
    for (std::size_t facet = 0; facet < facets.size(); ++facet) {
        red_area += prepared.mesh.colors[indices_of(prepared, lod)[3 * facet]].x * area_of(facets[facet]).y;
    }
    EXPECT_NEAR(red_area / (400 * 0.7 * 0.7), 1, 0.2);
}

TEST(Levels, KeepRidgesThatTogetherGiveASurfaceItsShade) {
    Mesh roof;
    for (int strip = 0; strip < 200; ++strip) {
        add_to(roof, sheet(1, [&](glm::vec2 uv) {
                   return glm::vec3(static_cast<float>(strip) + uv.x, 2 * (strip % 2 == 0 ? uv.x : 1 - uv.x),
                                    200 * uv.y);
               }));
    }
    roof.uvs[0].clear();
    const PreparedMesh prepared = prepare_mesh(roof);
    float area = 0;
    for (const Facet& facet : facets_of(prepared, level_at(prepared.chunks.at(0), 40)))
        area += glm::length(area_of(facet));
    EXPECT_GT(area, 1.5F * 200 * 200) << "the ridges were ironed flat";
}

TEST(Cracks, DoNotOpenBetweenChunksAtAnyLevel) {
    Mesh source = boulder(32);
    // Awkward coordinates, so that any rounding of a border would show.
    for (Vec3& position : source.positions)
        position = from_glm((to_glm(position) * 0.37F) + glm::vec3(0.1F, -3.3F, 70));
    const PreparedMesh prepared = prepare_mesh(source);
    ASSERT_GT(prepared.chunks.size(), 2);
    for (const Chunk& chunk : prepared.chunks) {
        const auto border = open_edges(facets_of(prepared, chunk.lods[0]));
        ASSERT_FALSE(border.empty());
        for (const Lod& lod : simplified_levels(chunk)) EXPECT_TRUE(open_edges(facets_of(prepared, lod)) == border);
    }
}

TEST(Cracks, DoNotOpenAlongSeams) {
    for (const Mesh& mesh : {boulder(8), table()}) {
        const PreparedMesh prepared = prepare_mesh(mesh);
        for (const Lod& lod : simplified_levels(prepared.chunks.at(0))) {
            EXPECT_THAT(open_edges(facets_of(prepared, lod)), testing::IsEmpty());
        }
    }
}

TEST(Cracks, DoNotOpenBetweenTilesLaidSideBySide) {
    // A mound with a straight, level rim, as on a tile of ground.
    const PreparedMesh prepared = prepare_mesh(
        sheet(16, [](glm::vec2 uv) { return glm::vec3(uv.x, 4 * uv.x * (1 - uv.x) * uv.y * (1 - uv.y), uv.y); }));
    for (const Lod& lod : simplified_levels(prepared.chunks.at(0))) {
        for (const auto& [from, to] : open_edges(facets_of(prepared, lod))) {
            const glm::vec3 middle = (to_glm(from) + to_glm(to)) / 2.0F;
            const float inset = std::min({middle.x, 1 - middle.x, middle.z, 1 - middle.z});
            EXPECT_LT(glm::length(glm::vec2(inset, middle.y)), 1e-5F)
                << lod.index_count / 3 << " triangles, error " << lod.error;
        }
    }
}

}  // namespace
}  // namespace highvane::assets
