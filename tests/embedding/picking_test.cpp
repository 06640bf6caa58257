// What lies under a pixel or along a ray. The device and the CPU must agree.
#include "core/math.h"
#include "embedding/support/bending_ball.h"
#include "embedding/support/colors.h"

#include <random>

namespace highvane::test {
namespace {

double gap(const Position& a, const Position& b) {
    return distance(to_glm(a), to_glm(b));
}

TEST(Picking, GivesTheInstanceTagLayerAndPlace) {
    for (const std::uint32_t msaa : {1U, 4U}) {
        Rig rig({.size = {65, 65}, .instance_ids = true});
        rig.settings().msaa = msaa;
        const auto add = [&](DrawLayer layer, Position position, std::uint64_t tag) {
            return rig.scene.add_instance(
                {.model = rig.model(quad()), .transform = {position}, .tag = tag, .draw_layer = layer});
        };
        const InstanceId wall = add(DrawLayer::world, {1e6, 0, -3}, 1ULL << 60U);
        const InstanceId hand = add(DrawLayer::foreground, {-3, 0, -4}, 2);
        const InstanceId sky = add(DrawLayer::background, {3, 0, -4}, 3);
        rig.draw({.position = {1e6, 0, 0}, .target = {1e6, 0, -1}, .fov = 90});
        const auto expect = [&](std::uint32_t x, InstanceId id, DrawLayer layer, double depth) {
            const PixelHit hit = rig.view.pick({x, 32}).value();
            EXPECT_EQ(hit.instance, id);
            EXPECT_EQ(hit.tag, rig.scene.instance(id).tag);
            EXPECT_EQ(hit.draw_layer, layer);
            EXPECT_LT(gap(hit.position, {1e6 + (x - 32.0) / 32.5 * depth, 0, -depth}), 1e-3);
        };
        expect(32, wall, DrawLayer::world, 3);
        expect(8, hand, DrawLayer::foreground, 4);
        expect(56, sky, DrawLayer::background, 4);
        EXPECT_FALSE(rig.view.pick({32, 2}));
        EXPECT_THAT([&] { (void)rig.view.pick({65, 0}); }, refused("pixel 65,0 lies outside"));
    }
}

TEST(Picking, WithAFrameAnswersOnceThatHasFinished) {
    Rig rig({.size = {8, 8}, .instance_ids = true});
    const InstanceId id = rig.place(quad(), {}, {.position = {1, 0, 0}});
    const auto picked = [&](std::optional<Pixel> pixel) {
        rig.renderer.render(rig.scene, rig.view, facing, 0, {.pick = pixel});
        rig.renderer.wait();
        return rig.view.picked();
    };
    EXPECT_FALSE(rig.view.picked());
    EXPECT_EQ(picked(Pixel{6, 1}).value().instance, id);
    EXPECT_FALSE(picked(Pixel{1, 1}));
    EXPECT_LT(gap(picked(Pixel{6, 1}).value().position, {0.625, 0.625, 0}), 1e-4);
    EXPECT_FALSE(picked({}));
    EXPECT_THAT([&] { picked(Pixel{0, 8}); }, refused("outside"));
}

TEST(Picking, WithoutInstanceIdsStillGivesThePlace) {
    Rig rig;
    rig.place(quad(), {}, {.position = {0, 0, 2}});
    rig.draw();
    const PixelHit hit = rig.view.pick({0, 0}).value();
    EXPECT_FALSE(hit.instance);
    EXPECT_NEAR(hit.position.z, 2, 1e-3);
}

/// Things of every kind, and random edits of them.
class Playground : public Rig {
public:
    explicit Playground(unsigned seed) : Rig({.size = {48, 48}, .instance_ids = true}), random_(seed) {
        settings().apply(Preset::exact);
        Mesh cloth = quad();
        cloth.dynamic = true;
        models_ = {model(cube()), model(ball(6)), model(quad()), model(cloth, {.double_sided = true}),
                   scene.add_model(bending_ball())};
        const Model& bending = scene.model(models_.back());
        pose_ = scene.add_pose({bending.skeleton, {{bending.clips.front()}}});
        while (ids_.size() < 40) add();
    }

    void edit() {
        const InstanceId id = any(ids_);
        const auto mesh_of = [&](std::size_t index) { return scene.model(models_[index]).parts[0].mesh; };
        switch (random_() % 9) {
            case 0: return add();
            case 1: return scene.set_transform(id, anywhere());
            case 2: return scene.set_visible(id, !scene.instance(id).visible);
            case 3: return scene.set_mesh(mesh_of(1), random_() % 2 == 0 ? cube() : ball(5));
            case 4: return scene.set_vertices(mesh_of(3), {1, std::array{Vec3{between(1, 5), between(1, 5), 1}}});
            case 5: return scene.play(pose_, {.clip = scene.pose(pose_).clips[0].clip, .offset = between(0, 2)});
            case 6: return scene.set_tints({&id, 1}, std::array{Vec4{1, 1, 1, random_() % 2 == 0 ? 0.0F : 1.0F}});
            case 7:
                return scene.set_model(models_[0], {.parts = scene.model(any(std::span(models_).first(3))).parts,
                                                    .root = {.position = {between(-2, 2), 0, 0}}});
            default:
                if (std::ranges::any_of(ids_, [&](InstanceId each) { return scene.instance(each).parent == id; }))
                    return;
                std::erase(ids_, id);
                scene.remove(id);
        }
    }

private:
    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 1000) / 1000; }

    template <class Values>
    typename Values::value_type any(const Values& values) {
        return values[random_() % values.size()];
    }

    Transform anywhere() {
        return {{between(-8, 8), between(-8, 8), between(-4, 4)},
                Quaternion::about({between(-1, 1), 1, between(-1, 1)}, between(0, 360)),
                {between(0.6F, 1.4F) * (random_() % 3 == 0 ? -1.0F : 1.0F), between(0.6F, 1.4F), 1}};
    }

    void add() {
        Instance instance{any(models_), anywhere()};
        instance.mobility = Mobility::moving;
        instance.layers = random_() % 6 == 0 ? 2 : 1;
        instance.tag = random_();
        if (instance.model == models_.back()) instance.pose = pose_;
        if (!ids_.empty() && random_() % 4 == 0) instance.parent = any(ids_);
        if (instance.parent && scene.instance(instance.parent).pose) instance.joint = 1;
        if (random_() % 6 == 0) instance.keys = {{0, anywhere().position}, {3, anywhere().position}};
        if (random_() % 10 == 0) instance.casts_shadow = Casting::only;
        ids_.push_back(scene.add_instance(instance));
    }

    std::minstd_rand random_;
    std::vector<ModelId> models_;
    std::vector<InstanceId> ids_;
    PoseId pose_;
};

TEST(Rays, HitWhatIsDrawnThroughEditsAndTime) {
    constexpr std::uint32_t side = 48;
    Playground ground(5);
    std::size_t hits = 0;
    for (int round = 0; round < 24; ++round) {
        Camera camera{.position = {3, 2, 22}, .target = {}, .fov = 50, .far_plane = 100, .layers = 1};
        if (round % 3 == 0) camera.height = 20;
        const double time = round % 4 < 2 ? 0.7 : round * 0.13;
        ground.draw(camera, time);
        const std::vector<InstanceId> ids = ground.view.read_instances();
        const std::vector<float> depths = ground.view.read_depth();
        const glm::dvec3 forward = normalize(-to_glm(camera.position));
        int differing = 0;
        for (std::uint32_t at = 0; at < side * side; ++at) {
            const Ray ray = camera.ray_through(from_glm(glm::vec2(at % side, at / side) + 0.5F), {side, side});
            const auto hit = ground.scene.cast_ray({.ray = ray, .layers = camera.layers, .time = time});
            const bool agree =
                hit ? hit->instance == ids[at] &&
                          std::abs(dot(to_glm(hit->position) - to_glm(camera.position), forward) - depths[at]) < 0.05
                    : !ids[at];
            differing += agree ? 0 : 1;
            if (!hit) continue;
            ++hits;
            ASSERT_EQ(hit->tag, ground.scene.instance(hit->instance).tag);
            ASSERT_LE(dot(to_glm(hit->normal), to_glm(ray.direction)), 0);
        }
        // The device rounds corners to a 256th of a pixel, so an edge may pass a pixel's centre on the other side.
        EXPECT_LE(differing, 4) << "in round " << round;
        for (int edit = 0; edit < 3; ++edit) ground.edit();
    }
    EXPECT_GT(hits, 24 * side * side / 10);
}

}  // namespace
}  // namespace highvane::test
