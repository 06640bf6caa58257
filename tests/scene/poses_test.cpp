#include <highvane/error.h>

#include "scene/poses.h"

#include <gmock/gmock.h>

#include <random>

namespace highvane::scene {
namespace {

Track along_x(Interpolation interpolation, std::vector<float> times, const std::vector<float>& values) {
    Track track{.interpolation = interpolation, .times = std::move(times)};
    for (const float value : values) track.values.push_back({value, 0, 0, 0});
    return track;
}

TEST(Tracks, InterpolateAsGltfSaysAndHoldTheirEnds) {
    const Track step = along_x(Interpolation::step, {1, 3}, {10, 20});
    const Track line = along_x(Interpolation::linear, {1, 3}, {10, 20});
    const Track cubic = along_x(Interpolation::cubic, {1, 3}, {99, 10, 4, -2, 20, 99});
    EXPECT_EQ(sample(step, 2.9F).x, 10);
    EXPECT_EQ(sample(step, 3).x, 20);
    EXPECT_FLOAT_EQ(sample(line, 1.5F).x, 12.5F);
    // The Hermite basis at a quarter is 27/32, 9/64, 5/32 and -3/64, and tangents count for the 2 seconds.
    EXPECT_FLOAT_EQ(sample(cubic, 1.5F).x, 10 * 27 / 32.0F + 2 * 4 * 9 / 64.0F + 20 * 5 / 32.0F + 2 * -2 * -3 / 64.0F);
    for (const Track& track : {step, line, cubic}) {
        EXPECT_EQ(sample(track, -5).x, 10);
        EXPECT_EQ(sample(track, 9).x, 20);
    }
}

TEST(Tracks, TurnAtAnEvenSpeedTheShortWayRound) {
    const Quaternion far = Quaternion::about({0, 1, 0}, 160);
    const Track track{
        .channel = Channel::rotation, .times = {0, 1}, .values = {{0, 0, 0, 1}, {-far.x, -far.y, -far.z, -far.w}}};
    EXPECT_NEAR(sample(track, 0.25F).y, std::sin(glm::radians(20.0F)), 1e-5);
}

struct Player : testing::Test {
    Scene scene;
    SkeletonId skeleton = scene.add_skeleton({{{.rest = {.translation = {-1, 0, 0}}}}});
    PoseId pose = scene.add_pose({skeleton});
    InstanceId instance = scene.add_instance({.pose = pose});
    ClipId ramp = scene.add_clip({"ramp", {along_x(Interpolation::linear, {0, 2}, {0, 2})}});
    ClipId still = scene.add_clip({"still", {along_x(Interpolation::step, {0}, {10})}});

    [[nodiscard]] double at(double time) const { return scene.joint_transform(instance, 0, time).position.x; }
};

TEST_F(Player, LoopsOrHolds) {
    EXPECT_EQ(at(0), -1);
    scene.set_pose(pose, {skeleton, {{.clip = ramp, .start = 1e6, .speed = 2, .offset = 0.5}}});
    EXPECT_NEAR(at(1e6 + 1), 0.5, 1e-5);
    EXPECT_NEAR(at(1e6 - 0.5), 1.5, 1e-5);
    scene.set_pose(pose, {skeleton, {{.clip = ramp, .loop = false}}});
    EXPECT_EQ(at(7), 2);
}

TEST_F(Player, CrossFadesAndForgetsWhatNoLongerShows) {
    scene.play(pose, {.clip = ramp});
    scene.play(pose, {.clip = still, .start = 1, .fade = 0.5F});
    EXPECT_NEAR(at(1), 1, 1e-5);
    EXPECT_NEAR(at(1.25), (1.25 + 10) / 2, 1e-5);
    EXPECT_NEAR(at(1.5), 10, 1e-5);
    scene.play(pose, {.clip = ramp, .start = 1.25, .fade = 1});
    EXPECT_NEAR(at(1.25), (1.25 + 10) / 2, 1e-5);
    for (int i = 0; i < 50; ++i) scene.play(pose, {.clip = still, .start = 5.0 + i, .fade = 0.2F});
    EXPECT_EQ(scene.pose(pose).clips.size(), 2);
}

TEST_F(Player, NamesTheKnownClipsAndWhatIsWrongWithAClipOrPose) {
    const auto says = [](const char* text) { return testing::ThrowsMessage<Error>(testing::HasSubstr(text)); };
    const ModelId model = scene.add_model(Model{.skeleton = skeleton, .clips = {ramp, still}});
    EXPECT_EQ(scene.find_clip(model, "still"), still);
    EXPECT_THAT([&] { (void)scene.find_clip(model, "run"); }, says(R"("ramp", "still")"));
    EXPECT_THAT([&] { scene.add_clip({.tracks = {along_x(Interpolation::cubic, {0, 1}, {0, 1})}}); }, says("need 6"));
    EXPECT_THAT([&] { scene.add_clip({.tracks = {along_x(Interpolation::step, {1, 0}, {0, 1})}}); },
                says("times fall"));
    EXPECT_THAT([&] { scene.add_skeleton({{{.parent = 0}}}); }, says("must come before"));
    EXPECT_THAT([&] { scene.add_pose({scene.add_skeleton({}), {{ramp}}}); }, says("another skeleton"));
    EXPECT_THAT([&] { scene.set_pose(pose, {.skeleton = skeleton, .joints = {{}, {}}}); }, says("2 joints"));
    EXPECT_THAT([&] { scene.remove(ramp); }, says("still in use"));
}

TEST(Reach, HoldsEveryJointAtEveryTimeOfAnyCrossFade) {
    std::minstd_rand random(4);
    const auto any = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    constexpr JointIndex joints = 6;
    const Box box{{0.5F, -0.2F, 0}, {1, 0.3F, 0.1F}};
    for (int trial = 0; trial < 100; ++trial) {
        State state;
        Skeleton skeleton;
        for (JointIndex joint = 0; joint < joints; ++joint) {
            skeleton.joints.push_back(
                {.rest = {{any(), any() * 5, any()}, {any(), any(), any(), 2}, {1 + any() / 2, 1, 1}}});
            if (joint > 0) skeleton.joints.back().parent = random() % joint;
        }
        Pose pose{state.skeletons.add(skeleton)};
        for (int layer = 0; layer < 2; ++layer) {
            Clip clip;
            for (int each = 0; each < 3; ++each) {
                Track& track = clip.tracks.emplace_back(Track{static_cast<Channel>(random() % 3),
                                                              static_cast<JointIndex>(random() % joints),
                                                              Interpolation::cubic,
                                                              {0, 2}});
                for (int value = 0; value < 6; ++value) track.values.push_back({any() * 3, any(), any(), 1});
            }
            pose.clips.push_back({.clip = state.clips.add(StoredClip(clip)), .fade = 3.0F * static_cast<float>(layer)});
        }
        const Reach reach = reach_of(state, pose);
        Posture posture;
        for (int frame = 0; frame < 40; ++frame) {
            evaluate(state, pose, frame / 10.0, JointSet(joints, 1), posture);
            for (JointIndex joint = 0; joint < joints; ++joint) {
                const Box held = reach.joints[joint].around(box);
                const glm::vec3 corner = posture.joints[joint] * glm::vec4(box.max, 1);
                ASSERT_TRUE(all(lessThanEqual(held.min - 1e-3F, corner)) &&
                            all(lessThanEqual(corner, held.max + 1e-3F)))
                    << trial;
            }
        }
    }
}

}  // namespace
}  // namespace highvane::scene
