// What moves in a glTF file: its skeleton, skins, morph targets and clips.
#include "support.h"

#include "assets/gltf/model.h"

#include <fmt/ranges.h>

#include <limits>

namespace highvane::test {
namespace {

using testing::Field;
using testing::FieldsAre;

class Animations : public Files {
protected:
    static constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

    /// One clip with one channel. Node 0 draws the triangle, with two morph targets.
    std::string driven(std::string_view path, std::size_t input, std::size_t output,
                       std::string_view interpolation = "LINEAR") {
        return gltf.glb(fmt::format(
            R"({}, "animations": [{{"samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}],
                "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}]}}])",
            one_primitive("", R"(, "targets": [{"POSITION": 0}, {}])"), input, output, interpolation, path));
    }
    std::size_t scalars(std::initializer_list<float> values) {
        return gltf.accessor(floats(values), Gltf::f32, "SCALAR", values.size());
    }

    Gltf gltf;
};

TEST_F(Animations, AModelThatCannotMoveHasNoSkeleton) {
    const ModelData read = model(house_glb());
    EXPECT_FALSE(read.skeleton);
    EXPECT_FALSE(read.parts.at(0).rigging);
}

TEST_F(Animations, AnimatedNodesAndTheirAncestorsAreJointsThatCarryTheMeshesBelow) {
    scalars({0, 1, 2});
    const ModelData read = model(gltf.glb(R"("scenes": [{"nodes": [3, 4]}], "nodes": [
        {"name": "sword", "mesh": 0, "translation": [0, 0, 1],
         "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
        {"name": "grip", "scale": [2, 2, 2], "children": [0]},
        {"name": "arm", "mesh": 0, "translation": [5, 0, 0], "scale": [0, 0, 0], "children": [1]},
        {"name": "body", "translation": [0, 7, 0], "children": [2]},
        {"name": "rock", "mesh": 0, "translation": [9, 0, 0]}, {"name": "elsewhere"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"samplers": [{"input": 1, "output": 0}], "channels": [
            {"sampler": 0, "target": {"node": 2, "path": "scale"}}, {"sampler": 0, "target": {"path": "scale"}},
            {"sampler": 0, "target": {"node": 5, "path": "scale"}},
            {"sampler": 0, "target": {"node": 4, "path": "glow"}}]}])"));
    EXPECT_THAT(read.skeleton.value().joints,
                ElementsAre(FieldsAre("body", std::nullopt, JointTransform{.translation = {0, 7, 0}}),
                            FieldsAre("arm", 0U, JointTransform{.translation = {5, 0, 0}, .scale = {}})));
    EXPECT_THAT(read.clips.at(0).tracks, ElementsAre(Field(&Track::target, 1)));
    ASSERT_EQ(read.parts.size(), 5);
    EXPECT_EQ(std::tuple(read.parts[0].rigging.joint, read.parts[0].transform), std::tuple(1U, Transform{}));
    EXPECT_EQ(read.parts[3].rigging.joint, 1U);
    EXPECT_EQ(read.parts[3].transform.matrix(), (Matrix{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 2, 2, 1}));
    EXPECT_FALSE(read.parts[4].rigging);
    EXPECT_EQ(read.parts[4].transform.position, (Position{9, 0, 0}));
}

TEST_F(Animations, AJointsMatrixIsDecomposedEvenIfItMirrorsOrFlattens) {
    const auto load = [&](const Matrix& matrix) {
        return model(gltf.glb(
            fmt::format(R"("skins": [{{"joints": [0]}}], "nodes": [{{"matrix": [{}]}}])", fmt::join(matrix, ", "))));
    };
    for (const Vec3 scale : {Vec3{1, 2, 3}, Vec3{1, -2, 3}, Vec3{-1, -1, -1}, Vec3{2, 0, 3}, Vec3{0, 0, 3}, Vec3{}}) {
        const Matrix matrix = Transform{{4, 5, 6}, Quaternion::about({1, 2, 3}, 140), scale}.matrix();
        const ModelData read = load(matrix);
        const auto [place, rotation, size] = read.skeleton.value().joints.at(0).rest;
        EXPECT_THAT((Transform{{place.x, place.y, place.z}, rotation, size}.matrix()),
                    testing::Pointwise(testing::DoubleNear(1e-5), matrix));
        EXPECT_THAT(read.warnings, testing::Each(HasSubstr("nothing to draw")));
    }
    EXPECT_THAT(load({1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}).warnings,
                testing::Contains(HasSubstr("nodes[0]: its matrix has a shear")));
}

TEST_F(Animations, SkinsKeepTheInfluencesOfEverySetAsTheyAre) {
    gltf.accessor(bytes({0, 0, 0, 0, 1, 0, 0, 99, 0, 0, 0, 0}), Gltf::u8, "VEC4", 3);
    gltf.accessor(floats({0.9F, 0, 0, 0, 0.25F, 0, 0, 0, 0, 0, 0, 0}), Gltf::f32, "VEC4", 3);
    gltf.accessor(std::string(12, 1), Gltf::u8, "VEC4", 3);
    gltf.accessor(bytes({0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0}), Gltf::u8, "VEC4", 3, R"(, "normalized": true)");
    const std::string bind = floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -4, 1});
    gltf.accessor(bind + bind, Gltf::f32, "MAT4", 2);
    const std::string file = gltf.glb(R"("skins": [{"joints": [0]}, {"joints": [2, 1], "inverseBindMatrices": 5}],
        "scenes": [{"nodes": [3, 4]}],
        "nodes": [{}, {"children": [2]}, {}, {"mesh": 0, "skin": 1, "scale": [0, 0, 0]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes":
            {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4}}]}])");
    const ModelData read = model(file);
    const Transform inverse_bind{.position = {0, 0, -4}};
    EXPECT_THAT(read.skins, ElementsAre(ElementsAre(FieldsAre(1, inverse_bind), FieldsAre(0, inverse_bind))));
    ASSERT_EQ(read.parts.size(), 2);
    EXPECT_THAT(read.parts[0].rigging, FieldsAre(std::nullopt, 0U, std::nullopt));
    const Mesh& mesh = read.meshes.at(read.parts[0].mesh);
    EXPECT_THAT(mesh.positions, ElementsAre(Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));
    ASSERT_EQ(mesh.influences.size(), 3 * 5);
    EXPECT_THAT(std::vector(mesh.influences.begin() + 5, mesh.influences.begin() + 10),
                ElementsAre(Influence{1, 0.25F}, Influence{}, Influence{}, Influence{}, Influence{1, 1}));
    EXPECT_THAT(read.meshes.at(read.parts[1].mesh).influences, IsEmpty());

    EXPECT_THAT(model_error(replaced(file, "[2, 1]", "[2   ]")),
                HasSubstr("primitives[0]: joint 1 is past the last of its skin's 1 joints"));
    EXPECT_THAT(model_error(replaced(file, "[2, 1], ", "[2,1,0],")),
                HasSubstr("skins[1].inverseBindMatrices: it has 2 matrices for 3 joints"));
    EXPECT_THAT(model_error(replaced(file, floats({-4}), floats({not_a_number}))), HasSubstr("matrix 0 is NaN"));
    EXPECT_THAT(model_error(replaced(file, floats({0.25F}), floats({not_a_number}))),
                HasSubstr("a weight of vertex 1 is NaN"));
}

TEST_F(Animations, EachNodeHasItsOwnWeightsForASharedMeshsMorphTargets) {
    gltf.view(bytes({2}));
    gltf.view(floats({0, 0, 7}));
    gltf.accessor(Gltf::f32, "VEC3", 3,
                  R"(, "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121},
                                  "values": {"bufferView": 2}})");
    const std::string file = gltf.glb(R"("nodes": [{"mesh": 0}, {"mesh": 0, "weights": [2, 3]}],
        "meshes": [{"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0, "TANGENT": 0},
            "targets": [{"POSITION": 1}, {"NORMAL": 1, "TANGENT": 1, "COLOR_0": 1}]}]}])");
    const ModelData read = model(file);
    const std::vector<Vec3> offsets{{}, {}, {0, 0, 7}};
    ASSERT_EQ(read.meshes.size(), 1);
    EXPECT_THAT(read.meshes[0].morph_targets, ElementsAre(MorphTarget{offsets}, MorphTarget{{}, offsets, offsets}));
    EXPECT_THAT(read.skeleton.value(), FieldsAre(IsEmpty(), ElementsAre(0.5, 0, 2, 3)));
    EXPECT_EQ(read.parts.at(0).rigging.first_weight, 0U);
    EXPECT_EQ(read.parts.at(1).rigging.first_weight, 2U);
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("morphing of UVs and colours is not supported")));
    EXPECT_THAT(model_error(replaced(file, floats({7}), floats({not_a_number}))),
                HasSubstr("targets[0]: the position of vertex 2 is NaN"));
}

TEST_F(Animations, AWeightsChannelBecomesATrackForEachWeight) {
    const std::size_t times = scalars({1, 2});
    const std::size_t values = scalars({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
    const Clip clip = model(driven("weights", times, values, "CUBICSPLINE")).clips.at(0);
    ASSERT_EQ(clip.tracks.size(), 2);
    EXPECT_THAT(clip.tracks[1], FieldsAre(Channel::weight, 1, Interpolation::cubic, ElementsAre(1, 2),
                                          ElementsAre(Vec4{1}, Vec4{3}, Vec4{5}, Vec4{7}, Vec4{9}, Vec4{11})));
}

TEST_F(Animations, RotationsMayBeNormalisedIntegers) {
    const std::size_t times = scalars({0, 0});
    const std::size_t values = gltf.accessor(raw<std::int16_t>({0, -32768, 0, 0, 0, 0, 0, 32767}), Gltf::i16, "VEC4", 2,
                                             R"(, "normalized": true)");
    EXPECT_THAT(model(driven("rotation", times, values, "STEP")).clips.at(0).tracks,
                ElementsAre(FieldsAre(Channel::rotation, 0, Interpolation::step, ElementsAre(0, 0),
                                      ElementsAre(Vec4{0, -1, 0, 0}, Vec4{0, 0, 0, 1}))));
}

TEST_F(Animations, EveryClipHasANameOfItsOwn) {
    const auto named = [](const char* name) { return Field(&Clip::name, name); };
    EXPECT_THAT(model(gltf.glb(R"("animations": [{"name": "Run"}, {}, {"name": "Run"}])")).clips,
                ElementsAre(named("Run"), named("1"), named("Run.2")));
}

TEST_F(Animations, BadSamplersAreRefusedByPlace) {
    const std::size_t times = scalars({0, 1, 2});
    EXPECT_EQ(model_error(driven("translation", times, 0)), "");
    EXPECT_THAT(model_error(driven("translation", scalars({0, 2, 1}), 0)),
                HasSubstr("animations[0].samplers[0].input: the time of key 2, 1, is before"));
    EXPECT_THAT(model_error(driven("scale", scalars({0, not_a_number, 1}), 0)), HasSubstr("key 1 is NaN"));
    EXPECT_THAT(model_error(driven("scale", times, 0, "CUBICSPLINE")),
                HasSubstr("samplers[0].output: it has 3 values, and 3 keys need 9"));
    EXPECT_THAT(model_error(driven("rotation", times, 0)), HasSubstr("3 components to an element, not 4"));
    EXPECT_THAT(model_error(driven("weights", times, scalars({0, 0, 0, not_a_number, 0, 0}))),
                HasSubstr("output: value 3 is NaN"));
    EXPECT_THAT(model_error(driven("scale", times, 0, "SMOOTH")), HasSubstr(R"(unknown value "SMOOTH")"));
    EXPECT_THAT(model_error(driven("scale", scalars({}), 0)), HasSubstr("input: it has no keys"));
}

TEST_F(Animations, KeysAreCountedAgainstTheLimitBeforeTheyAreRead) {
    const std::size_t times = gltf.accessor(Gltf::f32, "SCALAR", 1'000'000, "");
    const std::size_t values = gltf.accessor(Gltf::f32, "VEC3", 1'000'000, "");
    const std::string file = driven("scale", times, values);
    files::Loader loader({}, files::mebibyte);
    EXPECT_THAT(error_of([&] { files::read_gltf("a.glb", {file.begin(), file.end()}, {}, loader); }),
                HasSubstr("samplers[0]: this takes the load past the limit of 1 MiB"));
}

TEST_F(Animations, ABareModelPlaysItsFirstClip) {
    const WorldInstance knight = load_world(write("knight.glb", knight_glb())).instances.at(0);
    EXPECT_THAT(knight.animation, testing::Optional(FieldsAre(0, 0, 1, true)));
    EXPECT_EQ(knight.instance.mobility, Mobility::moving);
    const WorldInstance house = load_world(write("house.glb", house_glb())).instances.at(0);
    EXPECT_FALSE(house.animation);
    EXPECT_EQ(house.instance.mobility, Mobility::fixed);
}

}  // namespace
}  // namespace highvane::test
