// Running on the host's device: recordings, and drawing views into the host's images.
#include "embedding/support/colors.h"
#include "embedding/support/host.h"

#include <glm/gtc/packing.hpp>

#include <cstring>

namespace highvane::test {
namespace {

constexpr Size hosted_size{96, 54};

struct HostDevice : testing::Test {
    struct Recorded {
        VkCommandBuffer commands;
        vulkan::Ticket ticket;
    };

    Host host;
    Renderer renderer{{.host_device = &host.device()}};
    Scene scene;
    View view = renderer.create_view({.size = hosted_size});

    HostDevice() {
        renderer.settings().shadow_size = 256;
        renderer.settings().tonemap = ToneMap::none;
    }

    Recorded record(const std::function<void()>& calls) {
        VkCommandBuffer commands = host.begin();
        vulkan::begin_recording(renderer, commands);
        calls();
        return {commands, vulkan::end_recording(renderer)};
    }

    Recorded record_frame(const vulkan::Target& target, const Camera& camera = facing) {
        return record([&] {
            renderer.render(scene, view, camera);
            vulkan::draw(renderer, std::array{Placement{&view}}, target);
        });
    }

    void execute(const Recorded& recorded) {
        host.submit(recorded.commands);
        host.wait();
        vulkan::complete(renderer, recorded.ticket);
    }

    Image hosted(const Camera& camera = facing) {
        const vulkan::Target target = host.image(hosted_size);
        execute(record_frame(target, camera));
        return host.read(target);
    }

    /// What a renderer with a device of its own draws.
    std::function<Image(const Camera&)> headless() {
        const auto other = std::make_shared<Rig>(ViewOptions{.size = hosted_size});
        other->settings() = renderer.settings();
        return [this, other](const Camera& camera) {
            other->renderer.render(scene, other->view, camera);
            return other->view.read_color();
        };
    }

    /// A view that is all of one linear colour. Unless that is opaque, it is a transparent view.
    View filled(Size size, Vec4 color) {
        Scene own;
        const Material material{.shading = Shading::unlit, .base_color = color, .blend = Blend::alpha};
        own.add_instance({.model = own.add_model(own.add_mesh(quad()), own.add_material(material)),
                          .transform = {.scale = {99, 99, 1}}});
        View result = renderer.create_view({.size = size, .transparent = color.w < 1});
        renderer.render(own, result, facing);
        return result;
    }
};

TEST_F(HostDevice, GivesTheHeadlessPictureWithManyFramesUnderWay) {
    const World world = village(4);
    const std::vector<InstanceId> ids = scene.add_world(world);
    renderer.settings().msaa = 4;
    const auto expect = headless();
    execute(record([&] { renderer.prepare(scene, view); }));

    std::vector<std::pair<vulkan::Target, Image>> frames;
    std::vector<Recorded> recordings;
    for (int frame = 0; frame < 5; ++frame) {
        scene.remove(ids.at(1 + 7 * frame));
        const Camera camera = world.cameras.back().at(frame / 5.0);
        frames.emplace_back(host.image(hosted_size), expect(camera));
        recordings.push_back(record_frame(frames.back().first, camera));
    }
    for (const Recorded& recorded : recordings) host.submit(recorded.commands);
    host.wait();
    EXPECT_EQ(view.statistics().frame, 0);
    vulkan::complete(renderer, recordings[1].ticket);
    EXPECT_EQ(view.statistics().frame, 2);
    vulkan::complete(renderer, recordings.back().ticket);
    EXPECT_EQ(view.statistics().frame, 5);
    EXPECT_GT(view.statistics().counters.triangles, 100);
    for (const auto& [target, expected] : frames) EXPECT_TRUE(host.read(target) == expected);
    EXPECT_TRUE(view.read_color() == frames.back().second);
}

TEST_F(HostDevice, KeepsWhatARecordingUsesUntilItIsCompleteAndThenReusesIt) {
    scene.add_world(village(2));
    const vulkan::Target target = host.image(hosted_size);
    for (int frame = 0; frame < 3; ++frame) execute(record_frame(target));
    const std::uint64_t settled = renderer.device_memory();
    for (int frame = 0; frame < 10; ++frame) execute(record_frame(target));
    EXPECT_EQ(renderer.device_memory(), settled);

    const Image expected = host.read(target);
    const Recorded last = record_frame(target);
    view = renderer.create_view();
    scene = Scene();
    EXPECT_EQ(renderer.device_memory(), settled);
    execute(last);
    EXPECT_LT(renderer.device_memory(), settled);
    EXPECT_TRUE(host.read(target) == expected);
}

TEST_F(HostDevice, LosesNoEditWithAnAbandonedRecording) {
    const World world = village(3);
    const std::vector<InstanceId> ids = scene.add_world(world);
    const Camera camera = world.cameras.back().at(0);
    const vulkan::Target kept = host.image(hosted_size);
    const Image before = headless()(camera);
    const Recorded first = record_frame(kept, camera);
    host.submit(first.commands);

    scene.remove(ids.front());
    const Recorded dropped = record_frame(host.image(hosted_size), camera);
    const Recorded later = record_frame(host.image(hosted_size), camera);
    vulkan::abandon(renderer, dropped.ticket);
    EXPECT_THAT([&] { vulkan::abandon(renderer, later.ticket); }, refused("complete or abandoned"));
    EXPECT_THAT([&] { (void)view.read_color(); }, refused("nothing has been drawn"));

    const Image after = hosted(camera);
    EXPECT_TRUE(after == headless()(camera));
    EXPECT_FALSE(same_picture(after, before));
    EXPECT_TRUE(host.read(kept) == before);
}

TEST_F(HostDevice, AbandonsARecordingInWhichAPassThrew) {
    scene.add_world(village(2));
    const Camera camera{.position = {-9, 9, -9}, .target = {9, 0, 9}};
    vulkan::set_pass(view, vulkan::PassPoint::after_opaque, [](const auto&) { throw std::out_of_range("mine"); });
    vulkan::begin_recording(renderer, host.begin());
    EXPECT_THROW(renderer.render(scene, view, camera), std::out_of_range);
    EXPECT_THAT([&] { renderer.render(scene, view, camera); }, refused("an earlier call"));
    EXPECT_THAT([&] { vulkan::end_recording(renderer); }, refused("do not submit"));

    vulkan::set_pass(view, vulkan::PassPoint::after_opaque, {});
    EXPECT_TRUE(hosted(camera) == headless()(camera));
}

TEST_F(HostDevice, RefusesMisuseAndKeepsTheRecording) {
    scene.set_lighting({.background = {0, 1, 0}});
    const vulkan::Target target = host.image(hosted_size);
    EXPECT_THAT([&] { vulkan::end_recording(renderer); }, refused("no recording"));
    EXPECT_THAT([&] { vulkan::begin_recording(renderer, VK_NULL_HANDLE); }, refused("null"));
    EXPECT_THAT([&] { vulkan::complete(renderer, vulkan::Ticket{7}); }, refused("ticket"));
    const auto draw_into = [&](const auto& change) {
        return [&, change] {
            vulkan::Target changed = target;
            change(changed);
            vulkan::draw(renderer, {}, changed);
        };
    };
    const Recorded recorded = record([&] {
        renderer.render(scene, view, facing);
        EXPECT_THAT([&] { vulkan::begin_recording(renderer, host.begin()); }, refused("during a recording"));
        EXPECT_THAT([&] { (void)view.read_color(); }, refused("during a recording"));
        EXPECT_THAT([&] { renderer.render(scene, view, {.near_plane = 0}); }, refused("near_plane"));
        EXPECT_THAT(draw_into([](auto& it) { it.view = VK_NULL_HANDLE; }), refused("an image and a view"));
        EXPECT_THAT(draw_into([](auto& it) { it.format = VK_FORMAT_R8_UNORM; }), refused("R8Unorm"));
        EXPECT_THAT(draw_into([](auto& it) { it.size.height = 0; }), refused("96x0"));
        EXPECT_THAT(draw_into([](auto& it) { it.layout_after = VK_IMAGE_LAYOUT_UNDEFINED; }), refused("layout_after"));
        vulkan::draw(renderer, std::array{Placement{&view}}, target);
    });
    execute(recorded);
    EXPECT_EQ(pixel_at(host.read(target)), green);
    EXPECT_THAT([&] { vulkan::abandon(renderer, recorded.ticket); }, refused("complete or abandoned"));
}

TEST_F(HostDevice, SaysSoWhenRecordingsAreNeverCompleted) {
    const vulkan::Target target = host.image({1, 1});
    const Recorded many = record([&] {
        for (int frame = 0; frame < 256; ++frame) vulkan::draw(renderer, {}, target);
        EXPECT_THAT([&] { vulkan::draw(renderer, {}, target); }, refused("call vulkan::complete"));
    });
    execute(many);
    EXPECT_EQ(pixel_at(hosted()), black);
}

TEST_F(HostDevice, IsCheckedForWhatItLacks) {
    const auto without = [&](auto member, auto value) {
        return [this, member, value] {
            vulkan::Device device = host.device();
            device.*member = value;
            Renderer({.host_device = &device});
        };
    };
    EXPECT_THAT(without(&vulkan::Device::instance, nullptr), refused("no instance"));
    EXPECT_THAT(without(&vulkan::Device::queue, nullptr), refused("a queue"));
    EXPECT_THAT(without(&vulkan::Device::queue_family, 99U), refused("queue family, 99"));
    EXPECT_THAT([&] { vulkan::enable_features(host.device().instance, host.device().physical_device, {}); },
                refused("all three"));
    EXPECT_EQ(vulkan::device_of(renderer).device, host.device().device);
    EXPECT_EQ(vulkan::describe(host.device().instance, host.device().physical_device).name, renderer.device().name);
}

TEST_F(HostDevice, ShowsOneColourInEachFormat) {
    const glm::dvec3 color{0.8, 0.2, 0.05};
    const View source = filled({4, 4}, {0.8F, 0.2F, 0.05F, 1});
    const auto drawn_in = [&](VkFormat format) {
        const vulkan::Target target = host.image({4, 4}, format, 1, 2);
        vulkan::draw(renderer, std::array{Placement{&source}}, target);
        return host.read(target);
    };
    for (const VkFormat format : {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB})
        EXPECT_TRUE(near_color(pixel_at(drawn_in(format)), encoded(color), 1)) << format;
    for (const VkFormat format : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_B8G8R8A8_SRGB})
        EXPECT_TRUE(near_color(pixel_at(drawn_in(format)), encoded({color.b, color.g, color.r}), 1)) << format;

    std::uint32_t packed = 0;
    std::memcpy(&packed, drawn_in(VK_FORMAT_A2B10G10R10_UNORM_PACK32).bytes.data(), sizeof packed);
    EXPECT_TRUE(near_color(round(glm::unpackUnorm3x10_1x2(packed) * 255.0F), encoded(color), 1));
    std::uint64_t halves = 0;
    std::memcpy(&halves, drawn_in(VK_FORMAT_R16G16B16A16_SFLOAT).bytes.data(), sizeof halves);
    EXPECT_TRUE(near_color(encoded(glm::unpackHalf4x16(halves)), encoded(color), 1));
}

TEST_F(HostDevice, PlacesStretchesCutsAndBlendsViews) {
    const View left = filled({16, 32}, {1, 0, 0, 1});
    const View small = filled({2, 2}, {0, 0, 1, 1});
    const View veil = filled({8, 8}, {0, 1, 0, 0.5F});
    vulkan::Target target = host.image({40, 32});
    vulkan::draw(renderer,
                 std::array{Placement{&left}, Placement{&small, {30, 20}, Size{100, 100}}, Placement{&veil, {12, 0}},
                            Placement{&small, {40, 0}}, Placement{&view}},
                 target);
    const Image first = host.read(target);
    EXPECT_EQ(count_of(first, red), 16 * 32 - 4 * 8);
    EXPECT_EQ(count_of(first, blue), 10 * 12);
    EXPECT_EQ(pixel(first, 25, 5), Rgba(0));
    EXPECT_TRUE(near_color(pixel(first, 13, 4), encoded({0.5, 0.5, 0})));
    EXPECT_TRUE(near_color(pixel(first, 18, 4), encoded({0, 0.5, 0}, 0.5)));

    target.layout_before = target.layout_after;
    vulkan::draw(renderer, std::array{Placement{&small, {0, 30}}}, target);
    const Image second = host.read(target);
    EXPECT_EQ(count_of(second, red), count_of(first, red) - 4);
    EXPECT_EQ(count_of(second, blue), count_of(first, blue) + 4);
}

TEST_F(HostDevice, SplitsTheScreenBetweenViewsOfOneSceneInOneRecording) {
    const World world = village(4);
    scene.add_world(world);
    View other = renderer.create_view({.size = hosted_size});
    const vulkan::Target target = host.image({hosted_size.width, 2 * hosted_size.height});
    const auto expect = headless();
    for (const double time : {0.0, 0.2}) {
        execute(record([&] {
            renderer.render(scene, view, world.cameras[0].at(time));
            renderer.render(scene, other, world.cameras[1].at(time));
            vulkan::draw(renderer, std::array{Placement{&view}, Placement{&other, {0, hosted_size.height}}}, target);
        }));
        std::vector<std::uint8_t> both;
        for (const CameraPath& path : world.cameras)
            std::ranges::copy(expect(path.at(time)).bytes, std::back_inserter(both));
        EXPECT_TRUE(same_picture(host.read(target), {.size = target.size, .bytes = both}));
    }
}

}  // namespace
}  // namespace highvane::test
