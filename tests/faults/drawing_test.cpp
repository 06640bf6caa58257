// Each allocation of a load and of a frame fails in its turn, on the device and on the host, and the device is lost.
#include "faults/support/faults.h"
#include "faults/support/sampler.h"

#include <iostream>

namespace highvane::test {
namespace {

enum class Moment { load, frame };

/// A scene and a view, just before the frame that is to fail.
struct Stage {
    Stage(Renderer& owner, const PreparedWorld& world, Moment moment)
        : renderer(&owner), view(owner.create_view({.size = {40, 24}, .instance_ids = true})) {
        const std::vector<InstanceId> instances = scene.add_world(world);
        // The slowest parts of a load are left out where each trial has to get through one.
        owner.settings().impostors = moment == Moment::load;
        if (moment == Moment::load) return;
        scene.set_lighting({.sun = scene.lighting().sun, .ambient = {0.2F, 0.2F, 0.2F}});
        owner.render(scene, view, camera);
        owner.wait();

        Material painted_over;
        painted_over.map(MapSlot::base_color).texture = scene.add_texture(solid({0, 200, 200, 255}));
        scene.add_instance({scene.add_model(scene.add_mesh(ball(4)), scene.add_material(painted_over)), {{1, 4, 2}}});
        scene.set_transform(instances.front(), {{-3, 2, 1}});
        scene.remove(instances.back());
        scene.edit_terrain(scene.terrains().front(), {{4, 6}, {1, 1}, std::array{2.0F}});
        view.resize({48, 28});
    }

    Image draw() {
        const std::array lines{DebugLine{{-5, 1, 5}, {5, 1, 5}}};
        renderer->render(scene, view, camera, 0.5, {.lines = lines, .pick = Pixel{20, 12}});
        return view.read_color();
    }

    static constexpr Camera camera{.position = {1, 5, 10}, .target = {1, 1, 0}};
    Renderer* renderer;
    Scene scene;
    View view;
};

/// One renderer, which is made to fail again and again.
class Victim {
public:
    Victim(Renderer& renderer, Moment moment) : moment_(moment), renderer_(&renderer) {}

    void fail_each_pipeline() {
        // One that has been made is kept, so the count starts again at the next, whose first call has just failed.
        for (std::size_t spared = 0, made = fault_layer().pipelines_made; on_device(Calls::pipelines, spared);)
            spared = std::exchange(made, fault_layer().pipelines_made) == fault_layer().pipelines_made ? spared + 1 : 1;
        has_pipelines_ = true;
    }

    void fail_each_resource() {
        for (std::size_t spared = 0; on_device(Calls::resources, spared);) ++spared;
    }

    void fail_host_allocations(std::size_t usual_trials) {
        std::size_t count = 0;
        suffers([&](const Work& work) {
            count = allocations_in(work);
            return false;
        });
        std::cout << failures_ << " calls of the device failed; the host allocates " << count << " times\n";
        for (const std::size_t spared : sample_below(count, usual_trials))
            suffers([&](const Work& work) { return runs_out(spared, work); });
    }

    /// Another renderer draws the scene of the last failure as this one drew the others.
    void expect_the_same_from(Renderer& heir) {
        Stage stage(heir, world_, moment_);
        stage.scene = std::move(last_);
        ASSERT_TRUE(picture_);
        EXPECT_TRUE(same_picture(stage.draw(), *picture_));
    }

private:
    bool on_device(Calls among, std::size_t spared) {
        return suffers([&](const Work& work) { return device_runs_out(among, spared, work); });
    }

    /// `inject(work)` says whether it made the work fail.
    bool suffers(const std::function<bool(const Work&)>& inject) {
        Stage stage(*renderer_, world_, moment_);
        if (testing::Test::HasFailure() || !inject([&] { stage.draw(); })) return false;
        EXPECT_FALSE(renderer_->device_lost());
        const bool due = ++failures_ % number_from_environment("HIGHVANE_REDRAW_EVERY", 100) == 0 || !picture_;
        if (due && has_pipelines_) {
            const Image picture = stage.draw();
            if (!picture_) picture_ = picture;
            EXPECT_TRUE(same_picture(picture, *picture_)) << "after failure " << failures_;
        }
        last_ = std::move(stage.scene);
        return true;
    }

    Moment moment_;
    Renderer* renderer_;
    PreparedWorld world_{sampler_world()};
    Scene last_;
    std::size_t failures_ = 0;
    std::optional<Image> picture_;
    bool has_pipelines_ = false;  ///< Until then, a whole frame would make those that are yet to fail.
};

/// It is one test, since making the pipelines is much of its cost.
TEST(OutOfMemory, AnywhereInALoadOrAFrameIsAClearErrorAndLosesNothing) {
    load_fault_layer();
    expect_no_leak([] {
        Renderer renderer = small_renderer(true);
        std::array victims{Victim(renderer, Moment::load), Victim(renderer, Moment::frame)};
        for (Victim& victim : victims) {
            victim.fail_each_pipeline();
            victim.fail_each_resource();
            victim.fail_host_allocations(&victim == victims.data() ? 60 : 10);
        }
        Renderer heir = small_renderer(false);
        for (Victim& victim : victims) victim.expect_the_same_from(heir);
    });
}

TEST(OpeningARenderer, LeavesNothingBehindWhereverMemoryRunsOut) {
    load_fault_layer();
    const Work open = [] { Renderer().create_view(); };
    expect_no_leak([&] {
        std::size_t spared = 0;
        while (device_runs_out(Calls::resources, spared, open)) ++spared;
        EXPECT_GE(spared, 10);
        for (spared = 0; runs_out(spared, open);) ++spared;
        EXPECT_GE(spared, 10);
    });
}

TEST(ALostDevice, IsReportedByEveryLaterCallAndANewRendererDrawsTheScene) {
    load_fault_layer();
    Scene scene;
    const InstanceId box = scene.add_instance({scene.add_model(scene.add_mesh(cube()), scene.add_material(unlit()))});
    const auto play = [&](Renderer& renderer, View& view) {
        for (const double x : {-1.0, 1.0}) {
            scene.set_transform(box, {{x, 0, 0}});
            renderer.render(scene, view, facing);
        }
        const Image picture = view.read_color();
        EXPECT_TRUE(near_color(pixel_at(picture, 0.25), {0, 0, 0, 255}));
        EXPECT_GT(pixel_at(picture, 0.75).r, 200);
    };
    std::size_t losses = 0;
    // Each renderer gets one call further, and the last to the end.
    for (bool lost = true; lost; losses += lost ? 1 : 0) {
        const std::ptrdiff_t objects = fault_layer().objects;
        {
            Renderer renderer = small_renderer(true);
            View view = renderer.create_view({.size = {16, 16}});
            lost = strikes({Calls::queue, losses, VK_ERROR_DEVICE_LOST}, "the device was lost",
                           [&] { play(renderer, view); });
            EXPECT_EQ(renderer.device_lost(), lost);
            if (!lost) continue;
            EXPECT_THAT([&] { renderer.render(scene, view, facing); }, refused("the device was lost"));
            EXPECT_THAT([&] { return view.read_color(); }, refused("the device was lost"));
            EXPECT_THAT([&] { renderer.wait(); }, refused("the device was lost"));
        }
        EXPECT_EQ(fault_layer().objects, objects);
    }
    EXPECT_GE(losses, 8);
}

}  // namespace
}  // namespace highvane::test
