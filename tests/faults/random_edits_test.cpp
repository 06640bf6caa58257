// Whatever was edited, and in whatever order, a frame shows the scene as it is now, and memory does not creep.
#include "faults/support/editor.h"
#include "faults/support/faults.h"

#include <fmt/format.h>

#include <iostream>

namespace highvane::test {
namespace {

TEST(RandomEdits, EachLeavesTheFrameThatTheSceneGivesAfresh) {
    const ViewOptions options{.size = {160, 96}};
    Rig rig(options);
    Rig witness(options);
    const auto begin = [&](Rig& host) {
        host.scene = Scene();
        host.settings() = Settings::for_cpu_driver();
        host.settings().shadow_size = 256;
        return Editor(host.scene, host.settings(), seed() + 10, 400);
    };
    Editor editor = begin(rig);
    for (int step = 1; step <= 40; ++step) {
        editor.edit();
        // The witness has drawn none of the scenes in between.
        Editor replay = begin(witness);
        for (int edit = 0; edit < step; ++edit) replay.edit();
        witness.view = witness.renderer.create_view(options);
        const Camera camera{.position = {step * 0.3, 14, 40}, .target = {}};
        const double time = (step - step % 2) / 20.0;
        ASSERT_TRUE(same_picture(rig.draw(camera, time).picture, witness.draw(camera, time).picture))
            << "after edit " << step;
    }
}

/// One scene and one renderer, with two views whose frames overlap.
class Soak : public testing::Test {
protected:
    static void SetUpTestSuite() { load_fault_layer(); }

    struct Memory {
        std::uint64_t device, host;
    };

    /// Fills the scene, plays, and empties it again. @returns what is then left.
    Memory play(std::size_t frames) {
        constexpr std::size_t frames_a_witness = 500;
        renderer_.settings() = usual_settings_;
        views_ = {make_view(), make_view()};
        // A renderer also has to follow the edits that failed half way.
        std::minstd_rand luck(seed());
        Editor editor(scene_, renderer_.settings(), seed(), 60, [&](const Editor::Call& call) {
            if (runs_out(luck() % 400, call)) call();
        });
        for (std::size_t frame = 1; frame <= frames && !HasFailure(); ++frame) {
            for (std::size_t edits = editor.below(4); edits > 0; --edits) editor.edit();
            // The camera and the time stand still now and then, which is when most is kept from the frame before.
            if (editor.below(3) > 0) time_ = static_cast<double>(frame) / 30;
            if (editor.below(3) > 0) camera_.position = {40 * std::sin(time_ / 4), 14, 40 * std::cos(time_ / 4)};
            if (editor.below(50) == 0) camera_.position = {editor.share() * 40 - 20, 3, 25};
            draw_somewhere(editor);
            ++drawn_;
            if (drawn_ % frames_a_witness == 0 || drawn_ == 2 * frames) compare_with_a_new_renderer();
            if (drawn_ % 100 == 0) measure(fmt::format("frame {}", drawn_));
        }
        editor.remove_all();
        renderer_.settings() = usual_settings_;
        views_ = {make_view(), make_view()};
        for (int frame = 0; frame < 3; ++frame) renderer_.render(scene_, views_[0], camera_);
        return measure("emptied");
    }

private:
    View make_view() { return renderer_.create_view({.size = {64, 40}}); }

    void draw_somewhere(Editor& dice) {
        View& view = views_.at(dice.below(5) == 0 ? 1 : 0);
        const auto side = [&] { return static_cast<std::uint32_t>(1 + dice.below(70)); };
        if (dice.below(100) == 0) view = make_view();
        if (dice.below(100) == 0) renderer_.prepare(scene_, view);
        if (dice.below(50) == 0) {
            view.resize({side(), 0});
            renderer_.render(scene_, view, camera_, time_);
        }
        if (view.size().height == 0 || dice.below(15) == 0) view.resize({side(), side()});
        renderer_.render(scene_, view, camera_, time_,
                         {.pick = dice.below(10) == 0 ? std::optional(Pixel{}) : std::nullopt});
    }

    void compare_with_a_new_renderer() {
        Renderer witness = small_renderer(false);
        witness.settings() = renderer_.settings();
        View fresh = witness.create_view({.size = views_[0].size()});
        witness.render(scene_, fresh, camera_, time_);
        renderer_.render(scene_, views_[0], camera_, time_);
        EXPECT_TRUE(same_picture(views_[0].read_color(), fresh.read_color())) << "at frame " << drawn_;
    }

    Memory measure(const std::string& when) {
        renderer_.wait();
        const Memory memory{renderer_.device_memory(), host_bytes()};
        std::cout << when << ": " << memory.device / 1024 << " KiB on the device, " << memory.host / 1024
                  << " KiB on the host\n"
                  << std::flush;
        return memory;
    }

    Renderer renderer_ = small_renderer(true);
    Settings usual_settings_ = renderer_.settings();
    Scene scene_;
    std::array<View, 2> views_{make_view(), make_view()};
    Camera camera_{.position = {0, 14, 40}, .target = {}};
    double time_ = 0;
    std::size_t drawn_ = 0;
};

/// The second half starts from the same seed as the first, and should need no more room.
TEST_F(Soak, RunsCleanWithMemoryLevel) {
    const std::size_t frames = number_from_environment("HIGHVANE_SOAK_FRAMES", 80);
    const Memory first = play(frames / 2);
    const Memory second = play(frames / 2);
    EXPECT_LE(second.device, first.device + first.device / 50);
    EXPECT_LE(second.host, first.host + first.host / 50);
}

}  // namespace
}  // namespace highvane::test
