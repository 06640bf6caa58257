// Static merging: the same triangles in fewer commands, and instances that still act alone.
#include "render/merging/clusters.h"
#include "render/support/land.h"
#include "render/tables/placement.h"

namespace highvane::test {
namespace {

/// No two are equal.
Mesh odd_cube(int number) {
    Mesh mesh = cube();
    for (Vec3& position : mesh.positions) position.y *= 1 + static_cast<float>(number) / 1000;
    return mesh;
}

Transform yard_place(int number) {
    const auto turn = static_cast<float>(number);
    return {.position = {number % 20 * 1.5 + 1, 0.4, std::floor(number / 20.0) * 1.5 + 1},
            .rotation = Quaternion::about({0.2F, 1, 0}, turn * 37),
            .scale = {number % 3 == 0 ? -0.4F : 0.4F, 0.3F, 0.5F}};
}

/// 400 one-off meshes, each with its own handle to one of two materials.
struct Junkyard : Rig {
    explicit Junkyard(const ViewOptions& options = {.size = {200, 200}}, Blend blend = Blend::none) : Rig(options) {
        scene.set_lighting({.sun = Sun{.direction = {-1, -2, -1}, .intensity = 3, .shadow_distance = 300.0F},
                            .ambient = {0.2F, 0.2F, 0.2F}});
        for (int number = 0; number < 400; ++number) {
            const Material material{
                .base_color = {0.2F, 0.8F, static_cast<float>(number % 2), 1}, .metallic = 0, .blend = blend};
            ids.push_back(place(odd_cube(number), material, yard_place(number)));
        }
    }
    /// It also holds the picture to the reference.
    Counters opaque() {
        const Shown shown = draw(camera);
        EXPECT_TRUE(same_picture(shown.picture, Rig::reference(camera)));
        return shown.pass("opaque");
    }

    const Camera camera = from_above(32, {16, 16});
    std::vector<InstanceId> ids;
};

TEST(StaticMerging, DrawsTheSameTrianglesInFewerCommands) {
    Junkyard rig;
    const Counters merged = rig.opaque();
    rig.settings().static_merging = false;
    const Counters apart = rig.opaque();
    EXPECT_EQ(merged.triangles, apart.triangles);
    EXPECT_EQ(apart.indirect_commands, 400);
    EXPECT_LT(merged.indirect_commands, 40);
}

TEST(StaticMerging, AMergedMeshHasExactlyItsPiecesTriangles) {
    const render::Grid grid{Space{}};
    std::vector<render::Piece> pieces;
    for (int number = 0; number < 6; ++number) {
        pieces.push_back({.mesh = std::make_shared<const Mesh>(odd_cube(number))});
        render::set_placement(pieces.back().row, to_glm(yard_place(number)), grid);
    }
    const glm::dvec3 origin(3, 0, 1);
    const Mesh whole = render::merged_mesh(pieces, grid, origin);
    ASSERT_EQ(whole.indices.size(), 6 * 36);
    for (std::size_t corner = 0; corner < whole.indices.size(); ++corner) {
        const int number = static_cast<int>(corner / 36);
        const Mesh& source = *pieces[number].mesh;
        // A mirrored piece is wound the other way.
        const std::size_t own = corner % 36 - corner % 3 + (number % 3 == 0 ? (3 - corner % 3) % 3 : corner % 3);
        const glm::dvec3 expected =
            to_glm(yard_place(number)) * glm::dvec4(to_glm(source.positions[source.indices[own]]), 1);
        EXPECT_LT(distance(glm::dvec3(to_glm(whole.positions[whole.indices[corner]])) + origin, expected), 1e-5);
        EXPECT_EQ(whole.uvs[0][whole.indices[corner]], source.uvs[0][source.indices[own]]);
    }
}

TEST(StaticMerging, AMergedInstanceCanStillBeHiddenMovedAndRestyled) {
    Junkyard rig;
    const std::uint64_t triangles = rig.opaque().triangles;
    rig.scene.set_visible(rig.ids[7], false);
    EXPECT_EQ(rig.opaque().triangles, triangles - 12);
    Instance moved = rig.scene.instance(rig.ids[9]);
    moved.transform.position = {20, 3, 20};
    moved.warn_if_moved = false;
    rig.scene.set_instance(rig.ids[9], moved);
    rig.scene.remove(rig.ids[11]);
    rig.scene.add_instance({rig.scene.instance(rig.ids[30]).model, {.position = {9, 2, 9}}});
    EXPECT_EQ(rig.opaque().triangles, triangles - 12);
    rig.draw(rig.camera);
    rig.scene.set_material(rig.scene.model(rig.scene.instance(rig.ids[0]).model).parts[0].material,
                           {.base_color = {1, 0, 0, 1}, .metallic = 0});
    EXPECT_THAT(count_pixels(rig.draw(rig.camera).picture, is_reddish),
                testing::AllOf(testing::Gt(10), testing::Lt(60)));
    EXPECT_LT(rig.opaque().indirect_commands, 40);
}

TEST(StaticMerging, PicksNameTheInstance) {
    Junkyard rig({.size = {200, 200}, .instance_ids = true});
    rig.draw(rig.camera);
    EXPECT_EQ(rig.view.pick({25, 15}).value().instance, rig.ids[22]);
}

TEST(StaticMerging, LeavesBlendedSurfacesAloneAndNeverSpansACell) {
    Junkyard glassy({.size = {200, 200}}, Blend::alpha);
    EXPECT_EQ(glassy.draw(glassy.camera).pass("ordered").instances_drawn, 400);

    Junkyard rig;
    rig.settings().portal_culling = false;
    for (int room = 0; room < 16; ++room) {
        const glm::dvec2 low = glm::dvec2(glm::ivec2(room % 4, room / 4)) * 7.5 + 0.25;
        rig.scene.add_cell({.box = {{low.x, -1, low.y}, {low.x + 7.5, 2, low.y + 7.5}}});
    }
    EXPECT_THAT(rig.opaque().indirect_commands, testing::AllOf(testing::Gt(16 * 2 * 3), testing::Lt(300)));
}

}  // namespace
}  // namespace highvane::test
