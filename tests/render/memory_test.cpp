// The memory budget.
#include "render/support/rig.h"

#include "render/memory/rations.h"

namespace highvane::test {
namespace {

using render::Rations, render::StepChange;
constexpr std::uint64_t mebibyte = 1U << 20U;

TEST(Rations, LoseFirstWhatShowsLeastAndNoMoreThanTheyMust) {
    Rations rations;
    for (const float need : {4.0F, 0.01F, 0.0F}) rations.want(rations.add({{64, 16, 4}}), need);
    const auto loss_for = [&](std::uint64_t room) {
        return render::loss_to_fit([&](float loss) { return rations.bytes_within(loss); }, room);
    };
    EXPECT_EQ(loss_for(192), 0);
    EXPECT_THAT(rations.changes_for(loss_for(140), 140).coarser, testing::ElementsAre(StepChange{2, 2}));
    EXPECT_THAT(rations.changes_for(loss_for(30), 30).coarser,
                testing::ElementsAre(StepChange{2, 2}, StepChange{1, 2}, StepChange{0, 1}));
    rations.set_step({0, 2}, 4);
    EXPECT_EQ(rations.dropped(), 60);
    EXPECT_THAT(rations.changes_for(loss_for(80), 80).finer, testing::ElementsAre(StepChange{0, 0}));
}

/// Exhibits every 10 m along X, each seen square on from `before`.
class Museum : public testing::Test, public Rig {
protected:
    Museum() : Rig({.size = {256, 256}}) { scene.set_lighting({.ambient = {1, 1, 1}}); }

    /// Each takes a third of a mebibyte, and is a blur without its finest level.
    void hang_pictures(int count) {
        for (int index = 0; index < count; ++index) {
            const Image image = painted({256, 256}, [&](std::uint32_t x, std::uint32_t y) {
                return Rgba((x + y) % 2 * 255, index * 5, 0, 255);
            });
            place(quad(), mapped(unlit(), MapSlot::base_color, image), {{10.0 * index, 0, 0}});
        }
    }
    static Camera before(int index) {
        return {.position = {10.0 * index, 0, 1}, .target = {10.0 * index, 0, 0}, .fov = 90};
    }
    /// Flies along them, and holds each frame to the budget and the last at each stop to `wanted`.
    void tour(const std::map<int, Image>& wanted, int frames_a_stop) {
        for (const auto& [index, picture] : wanted) {
            Shown shown;
            for (int frame = 0; frame < frames_a_stop; ++frame) {
                renderer.render(scene, view, before(index));
                EXPECT_LE(renderer.device_memory(), settings().memory_budget_mib * mebibyte);
                shown = {view.read_color(), view.statistics()};
            }
            EXPECT_GT(shown.statistics.dropped_bytes, 0);
            EXPECT_TRUE(same_picture(shown.picture, picture)) << index;
        }
    }
    std::map<int, Image> in_full(std::initializer_list<int> stops) {
        std::map<int, Image> pictures;
        for (const int index : stops) pictures[index] = draw(before(index)).picture;
        EXPECT_EQ(view.statistics().dropped_bytes, 0);
        return pictures;
    }
};

TEST_F(Museum, FarTexturesLoseTheirFinestMipsAndGetThemBack) {
    hang_pictures(48);
    const auto wanted = in_full({0, 20, 47});
    EXPECT_GT(renderer.device_memory(), 16 * mebibyte);
    settings().memory_budget_mib = 6;
    tour({*wanted.begin()}, 1);
    tour(wanted, 2);

    settings().memory_budget_mib = 0;
    EXPECT_LT(draw(before(0)).statistics.counters.upload_bytes, 5 * mebibyte) << "it comes back over several frames";
    for (int frame = 0; frame < 5; ++frame) draw(before(0));
    EXPECT_EQ(view.statistics().dropped_bytes, 0);
}

TEST_F(Museum, FarMeshesLoseTheirFinestLevelsAndGetThemBack) {
    settings().lod = false;
    for (int index = 0; index < 24; ++index) {
        Mesh mesh = ball(48);
        for (Vec3& position : mesh.positions) position.x *= 1 + static_cast<float>(index) / 100;
        place(std::move(mesh), {}, {{10.0 * index, 0, -0.1}});
    }
    const auto wanted = in_full({0, 12, 23});
    const std::uint64_t full = renderer.device_memory();
    settings().memory_budget_mib = static_cast<std::uint32_t>(full * 2 / 3 / mebibyte);
    tour(wanted, 3);
}

TEST_F(Museum, ABudgetThatIsNearlyFullDropsNothing) {
    hang_pictures(24);
    const Image wanted = draw(before(3)).picture;
    settings().memory_budget_mib = static_cast<std::uint32_t>(renderer.device_memory() * 3 / 2 / mebibyte);
    const Shown shown = draw(before(3));
    EXPECT_EQ(shown.statistics.dropped_bytes, 0);
    EXPECT_TRUE(shown.picture == wanted);
}

TEST_F(Museum, ABudgetThatCannotBeKeptSaysWhatHoldsTheMemory) {
    const Image unmipped =
        painted({1024, 1024}, [](std::uint32_t x, std::uint32_t) { return Rgba(x % 256, 0, 0, 255); });
    place(quad(), mapped(unlit(), MapSlot::base_color, unmipped, unfiltered));
    settings().memory_budget_mib = 4;
    EXPECT_THAT([&] { draw(); }, testing::AllOf(refused("budget of 4 MiB"), refused("Textures hold 5.3")));
    settings().memory_budget_mib = 16;
    EXPECT_EQ(draw().statistics.counters.instances_drawn, 1);
}

}  // namespace
}  // namespace highvane::test
