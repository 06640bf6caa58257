// Skins, morphs and clips. A posed mesh must look like one that was modelled that way.
#include "core/math.h"
#include "render/support/rig.h"

namespace highvane::test {
namespace {

constexpr ViewOptions small_view{.size = {160, 120}};
const Camera onlooker{.position = {0, 3, 7}, .target = {0, 0.5, 0}};

Vec4 as_values(const Quaternion& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

Track slide(JointIndex joint, Vec4 to, float seconds = 1) {
    return {.target = joint, .times = {0, seconds}, .values = {{}, to}};
}

struct Stage : Rig {
    Stage() : Rig(small_view) {
        scene.set_lighting({.sun = Sun{.direction = {-1, -2, -1}, .intensity = 2.5F, .shadow_distance = 30},
                            .ambient = {0.2F, 0.2F, 0.2F}});
        place(cube(), {}, {.position = {0, -2.5, 0}, .scale = {200, 1, 200}});
    }

    /// On layer 2, playing the first clip once.
    InstanceId perform(ModelData data, const Transform& transform = {}) {
        const ModelId id = scene.add_model(std::move(data));
        const Model& added = scene.model(id);
        Pose pose{added.skeleton};
        if (!added.clips.empty()) pose.clips = {{.clip = added.clips.front(), .loop = false}};
        return scene.add_instance({.model = id,
                                   .transform = transform,
                                   .mobility = Mobility::moving,
                                   .layers = 2,
                                   .pose = scene.add_pose(pose)});
    }

    /// Whether layer 2 at `time` looks like `truth` standing still, by every way of drawing it.
    testing::AssertionResult looks_like(Mesh truth, double time, Camera camera = onlooker,
                                        const Transform& transform = {}) {
        const InstanceId still =
            scene.add_instance({.model = model(std::move(truth)), .transform = transform, .layers = 4});
        camera.layers = 1;
        const Image empty = reference(camera);
        camera.layers = 1 | 4;
        const Image expected = reference(camera);
        scene.remove(still);
        if (same_picture(expected, empty)) return testing::AssertionFailure() << "the truth is out of sight";
        camera.layers = 1 | 2;
        settings().apply(Preset::exact);
        if (auto result = same_picture(draw(camera, time).picture, expected); !result)
            return result << " on the device";
        if (auto result = same_picture(reference(camera, time), expected); !result) return result << " on the CPU";
        settings().apply(Preset::standard);
        return alike_pictures(draw(camera, time).picture, expected);
    }
};

ModelData skinned(Mesh mesh, std::size_t joints, std::vector<Track> tracks) {
    ModelData data{.meshes = {std::move(mesh)},
                   .materials = {{}},
                   .parts = {{.rigging = {.skin = 0}}},
                   .skeleton = Skeleton{std::vector<Joint>(joints)},
                   .skins = {{}},
                   .clips = {{"act", std::move(tracks)}}};
    for (JointIndex joint = 0; joint < joints; ++joint) data.skins[0].push_back({joint});
    return data;
}

Mesh on_one_joint(Mesh mesh) {
    mesh.influences.assign(mesh.positions.size(), {0, 1});
    return mesh;
}

TEST(Skinning, ACubeThatItsClipCarriesIntoViewIsDrawnWithItsShadow) {
    Stage stage;
    stage.perform(skinned(on_one_joint(cube()), 1, {slide(0, {30, 0, 0, 0})}), {.position = {-30, 0, 0}});
    stage.draw(onlooker, 0);
    EXPECT_TRUE(stage.looks_like(cube(), 1));
}

TEST(Skinning, UsesEightInfluencesAndMendsWeightsThatDoNotAddUp) {
    Stage stage;
    const auto strip = [](glm::vec2 uv) { return SheetPoint{{100 + uv.x * 4 - 2, 1 - uv.y * 2, 0}, {0, 0, 1}}; };
    Mesh mesh = sheet(2, strip);
    Mesh truth = mesh;
    std::vector<Track> tracks;
    tracks.reserve(8);
    for (JointIndex joint = 0; joint < 8; ++joint)
        tracks.push_back(slide(joint, {0, 0.25F * static_cast<float>(joint), 0, 0}));
    for (std::size_t vertex = 0; vertex < 9; ++vertex) {
        const std::size_t column = vertex % 3;
        for (std::uint32_t slot = 0; slot < 8; ++slot) {
            const std::array<Influence, 3> kinds{{{slot, slot < 2 ? 0.45F : 0}, {(slot + 3) % 8, 0}, {slot, 0.125F}}};
            mesh.influences.push_back(kinds.at(column));
        }
        truth.positions[vertex].y += std::array{0.125F, 0.75F, 0.875F}.at(column);
    }
    const Transform back{.position = {-100, 0, 0}};
    stage.perform(skinned(mesh, 8, tracks), back);
    EXPECT_TRUE(stage.looks_like(truth, 1, onlooker, back));
}

TEST(Skinning, FollowsAChainOfJointsWithBindMatricesAndUnevenScale) {
    Stage stage;
    Mesh mesh = ball(12);
    mesh.influences.assign(mesh.positions.size(), {1, 1});
    const Quaternion turn = Quaternion::about({0, 0, 1}, 60);
    ModelData data = skinned(mesh, 2,
                             {{Channel::rotation,
                               0,
                               Interpolation::linear,
                               {0, 2},
                               {{0, 0, 0, 1}, as_values(Quaternion::about({0, 0, 1}, 120))}}});
    data.skeleton->joints[1] = {.parent = 0, .rest = {.translation = {1, 0, 0}, .scale = {2, 0.5F, 1}}};
    data.skins[0][1].inverse_bind.position = {0, 1, 0};
    stage.perform(data);
    const glm::dmat4 expected = to_glm(Transform{.rotation = turn}) *
                                to_glm(Transform{.position = {1, 0, 0}, .scale = {2, 0.5F, 1}}) *
                                to_glm(Transform{.position = {0, 1, 0}});
    EXPECT_TRUE(stage.looks_like(ball(12), 1, onlooker, from_glm(expected)));
}

TEST(Morphing, AddsWeightedTargetsBeforeTheSkinAndKeepsThemInBounds) {
    Stage stage;
    Mesh mesh = on_one_joint(cube());
    Mesh truth = cube();
    mesh.morph_targets.resize(3);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const float lean = mesh.positions[i].y;
        mesh.morph_targets[0].positions.push_back({80 + lean, 0, 0});
        mesh.morph_targets[0].normals.push_back({0, 1, 0});
        mesh.morph_targets[2].positions.push_back({0, 0, 1});
        truth.positions[i] = from_glm(to_glm(truth.positions[i]) + glm::vec3(lean / 2, 0.5, -1));
        truth.normals[i].y += 0.5F;
    }
    ModelData data = skinned(
        mesh, 1, {slide(0, {0, 1, 0, 0}), {Channel::weight, 1, Interpolation::linear, {0, 1}, {{}, {1, 0, 0, 0}}}});
    data.skeleton->weights = {9, 0, 0, -1};
    data.parts[0].rigging.first_weight = 1;
    stage.perform(data, {.position = {-40, 0, 0}});
    EXPECT_TRUE(stage.looks_like(truth, 0.5));
}

TEST(RigidParts, RideTheirJointsAndBatchWithPlainCopies) {
    Stage stage;
    const Transform shrunk{.rotation = Quaternion::about({1, 1, 0}, 30), .scale = {-1, 0.5F, 1}};
    ModelData data = skinned(cube(), 1, {slide(0, {0, 0, 40, 0})});
    data.parts[0] = {.transform = shrunk, .rigging = {.joint = 0}};
    stage.perform(data, {.position = {0, 0, -40}});
    EXPECT_TRUE(stage.looks_like(cube(), 1, onlooker, shrunk));

    stage.settings().occlusion_culling = false;
    const std::uint64_t alone = stage.draw(onlooker, 1).pass("opaque").draw_calls;
    stage.place(cube(), {}, shrunk);
    EXPECT_EQ(stage.draw(onlooker, 1).pass("opaque").draw_calls, alone);
}

TEST(Poses, OneMovesPartsFromOtherSkeletonsByTheNamesOfTheirJoints) {
    Stage stage;
    ModelData body = skinned({}, 2, {slide(1, {1, 0, 0, 0})});
    body.skeleton->joints[1].name = "head";
    const PoseId pose = stage.scene.instance(stage.perform(body)).pose;
    ModelData hat = skinned(on_one_joint(cube()), 1, {});
    hat.skeleton->joints[0].name = "head";
    stage.scene.add_instance({.model = stage.scene.add_model(hat), .layers = 2, .pose = pose});
    EXPECT_TRUE(stage.looks_like(cube(), 1, onlooker, {.position = {1, 0, 0}}));

    hat.skeleton->joints[0].name = "tail";
    const ModelId misfit = stage.scene.add_model(hat);
    EXPECT_THAT([&] { stage.scene.add_instance({.model = misfit, .pose = pose}); }, refused("\"tail\""));
}

TEST(Poses, TheHostsOwnTakeEffectAtOnceEvenFromOutOfSight) {
    Stage stage;
    const PoseId id = stage.scene.instance(stage.perform(skinned(on_one_joint(cube()), 1, {}))).pose;
    Pose pose{stage.scene.pose(id).skeleton};
    Camera camera = onlooker;
    camera.layers = 1;
    const Image empty = stage.reference(camera);
    for (const float x : {1.0F, 500.0F, -1.0F}) {
        pose.joints = {{.translation = {x, 0, 0}}};
        stage.scene.set_pose(id, pose);
        EXPECT_TRUE(x > 100 ? same_picture(stage.draw(onlooker).picture, empty)
                            : stage.looks_like(cube(), 0, onlooker, {.position = {x, 0, 0}}));
    }
}

TEST(Poses, FollowEditsToTheirClipsAndSkeletons) {
    Stage stage;
    const Model model = stage.scene.model(
        stage.scene.instance(stage.perform(skinned(on_one_joint(cube()), 1, {slide(0, {90, 0, 0, 0})}))).model);
    stage.draw(onlooker, 1);
    stage.scene.set_clip(model.clips.front(), {.tracks = {slide(0, {1, 0, 0, 0})}});
    EXPECT_TRUE(stage.looks_like(cube(), 1, onlooker, {.position = {1, 0, 0}}));
    stage.scene.set_skeleton(model.skeleton, {{{.rest = {.scale = {1, 2, 1}}}}});
    EXPECT_TRUE(stage.looks_like(cube(), 1, onlooker, {.position = {1, 0, 0}, .scale = {1, 2, 1}}));
}

TEST(Attachments, FollowTheirJointEvenWhileItsOwnerIsOutOfSight) {
    Stage stage;
    ModelData owner = skinned(on_one_joint(cube()), 2, {slide(1, {200, 0, 0, 0})});
    const InstanceId parent = stage.perform(owner, {.position = {-100, 0, 0}});
    stage.scene.add_instance(
        {.model = stage.model(ball(8)), .mobility = Mobility::moving, .layers = 2, .parent = parent, .joint = 1});
    EXPECT_EQ(stage.draw(onlooker, 0).statistics.poses_computed, 0);
    EXPECT_TRUE(stage.looks_like(ball(8), 0.5));
    EXPECT_NEAR(stage.scene.joint_transform(parent, 1, 0.75).position.x, 50, 1e-4);
}

struct Crowd : Stage {
    Crowd() {
        Mesh body = ball(24);
        for (const Vec3& position : body.positions) {
            const float upper = position.y / 2 + 0.5F;
            body.influences.insert(body.influences.end(), {{0, 1 - upper}, {1, upper}});
        }
        const ModelId id = scene.add_model(skinned(body, 2, {slide(1, {0.8F, 0.3F, 0, 0})}));
        for (int i = 0; i < 400; ++i) {
            const int row = i / 20;
            const PoseId pose =
                scene.add_pose({scene.model(id).skeleton, {{.clip = scene.find_clip(id, "act"), .offset = i * 0.37}}});
            scene.add_instance({.model = id,
                                .transform = {.position = {i % 20 * 4.0 - 40, 0, row * 4.0 - 60}},
                                .mobility = Mobility::moving,
                                .pose = pose});
        }
    }
};

TEST(Crowds, KeepThePresetsPromisesInAFewCalls) {
    Crowd crowd;
    for (const double time : {0.0, 0.4}) {
        const Image reference = crowd.reference(onlooker, time);
        crowd.settings().apply(Preset::exact);
        const Shown exact = crowd.draw(onlooker, time);
        crowd.settings().apply(Preset::standard);
        const Shown standard = crowd.draw(onlooker, time);
        EXPECT_TRUE(same_picture(exact.picture, reference));
        EXPECT_TRUE(alike_pictures(standard.picture, reference));
        EXPECT_LT(standard.pass("opaque").triangles, exact.pass("opaque").triangles / 2);
        EXPECT_LE(standard.statistics.counters.draw_calls, 16);
    }
}

TEST(Crowds, ArePosedOnlyWhereSeenAndOnlyWhenTimePasses) {
    Crowd crowd;
    EXPECT_THAT(crowd.draw(onlooker, 0).statistics.poses_computed, testing::AllOf(testing::Gt(100), testing::Lt(380)));
    EXPECT_EQ(crowd.draw(onlooker, 0).statistics.poses_computed, 0);
    EXPECT_EQ(crowd.draw({.position = {0, 3, 90}, .target = {0, 0, 99}}, 1).statistics.poses_computed, 0);
}

TEST(Crowds, AreHiddenByAWall) {
    Crowd crowd;
    crowd.place(quad(), {}, {.position = {0, 0, 5.5}, .scale = {20, 20, 1}});
    for (const double time : {0.0, 0.1}) crowd.draw(onlooker, time);
    EXPECT_LT(crowd.draw(onlooker, 0.2).pass("opaque").instances_drawn, 10);
}

TEST(GpuSkinning, UploadsJointsAndNotVertices) {
    Crowd crowd;
    crowd.draw(onlooker, 0);
    const Shown device = crowd.draw(onlooker, 0.2);
    crowd.settings().gpu_skinning = false;
    const Shown host = crowd.draw(onlooker, 0.2);
    EXPECT_TRUE(same_picture(device.picture, host.picture));
    EXPECT_LT(device.statistics.counters.upload_bytes * 20, host.statistics.counters.upload_bytes);
}

TEST(Pipelines, ForSkinnedPartsBehindTheCameraAreBuiltByPrepare) {
    Stage stage;
    ModelData data = skinned(on_one_joint(cube()), 1, {slide(0, {1, 0, 0, 0})});
    stage.perform(data, {.position = {0, 0, 80}});
    data.materials[0].material.blend = Blend::alpha;
    stage.perform(data, {.position = {2, 0, 80}});
    stage.renderer.prepare(stage.scene, stage.view);
    EXPECT_EQ(stage.draw(onlooker).statistics.counters.pipelines_built, 0);
    const Shown turned = stage.draw({.position = {0, 3, 70}, .target = {0, 0, 80}}, 0.5);
    EXPECT_EQ(turned.statistics.poses_computed, 2);
    EXPECT_EQ(turned.statistics.counters.pipelines_built, 0);
}

}  // namespace
}  // namespace highvane::test
