// The glTF container, and its scenes, nodes and cameras.
#include "support.h"

namespace highvane::test {
namespace {

class Scenes : public Files {
protected:
    /// Mesh 0 is the triangle.
    std::string with_mesh(std::string_view members) {
        return gltf.glb(
            fmt::format(R"("meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}], {})", members));
    }
    std::string text_error(std::string_view text) {
        return error_of([&] { load_gltf(write("model.gltf", text)); });
    }

    Gltf gltf;
};

TEST_F(Scenes, ChildrenInheritTransformsAndShareTheirMesh) {
    const ModelData read = model(with_mesh(R"("nodes": [
        {"translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1, 2, 3]},
        {"mesh": 0, "name": "left", "translation": [-1, 0, 0]},
        {"mesh": 0, "matrix": [1, 0, 0, 0,  0.5, 1, 0, 0,  0, 0, 1, 0,  0, 3, 0, 1]},
        {"mesh": 0, "scale": [0, 0, 0]}])"));
    EXPECT_EQ(read.meshes.size(), 1);
    ASSERT_EQ(read.parts.size(), 2);
    EXPECT_EQ(read.parts[0].name, "left");
    EXPECT_EQ(read.parts[0].transform.position, (Position{8, 0, 0}));
    EXPECT_EQ(read.parts[1].transform.matrix(), (Matrix{2, 0, 0, 0, 1, 2, 0, 0, 0, 0, 2, 0, 10, 6, 0, 1}));
}

TEST_F(Scenes, TheFileChoosesItsSceneUnlessTheCallerDoes) {
    const fs::path file = write("two.glb", with_mesh(R"("scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}],
        "nodes": [{"mesh": 0, "name": "first"}, {"mesh": 0, "name": "second"}])"));
    EXPECT_THAT(load_gltf(file).parts, ElementsAre(testing::Field(&PartData::name, "second")));
    EXPECT_THAT(load_gltf(file, {.scene = 0}).parts, ElementsAre(testing::Field(&PartData::name, "first")));
    EXPECT_THAT(error_of([&] { load_gltf(file, {.scene = 2}); }), HasSubstr("scene 2 is past the last of 2 scenes"));
}

TEST_F(Scenes, CyclesAreRefused) {
    EXPECT_THAT(model_error(with_mesh(R"("nodes": [{"children": [0]}])")),
                HasSubstr("nodes[0]: it is its own ancestor"));
    EXPECT_THAT(model_error(with_mesh(R"("nodes": [{"children": [1]}, {"children": [2]}, {"children": [1]}])")),
                AllOf(HasSubstr("nodes[2].children[0]"), HasSubstr("cycle")));
}

TEST_F(Scenes, AVeryLongChainOfNodesDoesNotOverflowTheStack) {
    std::string nodes;
    for (int i = 1; i <= 100'000; ++i) nodes += fmt::format(R"({{"translation": [1, 0, 0], "children": [{}]}},)", i);
    EXPECT_EQ(model(with_mesh(R"("nodes": [)" + nodes + R"({"mesh": 0}])")).parts.at(0).transform.position.x, 100'000);
}

TEST_F(Scenes, GpuInstancesBecomeParts) {
    gltf.accessor(Gltf::f32, "VEC3", 10'000'001, "");
    const std::string file = with_mesh(R"("nodes": [{"mesh": 0, "translation": [0, 0, 5],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])");
    const ModelData read = model(file);
    ASSERT_EQ(read.parts.size(), 3);
    EXPECT_EQ(read.parts[2].transform.position, (Position{0, 1, 5}));
    EXPECT_THAT(model_error(replaced(file, R"(TRANSLATION": 0)", R"(TRANSLATION": 1)")),
                HasSubstr("past the limit of 10000000"));
}

TEST_F(Scenes, CamerasLookAlongTheirNodesMinusZ) {
    const ModelData read = model(with_mesh(R"("nodes": [{"mesh": 0},
            {"camera": 0, "translation": [1, 2, 3], "rotation": [0, 1, 0, 0]}, {"camera": 1}, {"camera": 2}],
        "cameras": [{"name": "wide", "type": "perspective", "perspective": {"yfov": 1.5707963267948966, "znear": 0.5}},
                    {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 4, "znear": 1, "zfar": 9}},
                    {"type": "perspective", "perspective": {"yfov": 0}}])"));
    ASSERT_EQ(read.cameras.size(), 2);
    EXPECT_EQ(read.cameras[0].name, "wide");
    EXPECT_EQ(read.cameras[0].camera.target, (Position{1, 2, 4}));
    EXPECT_EQ(read.cameras[0].camera.fov, 90);
    EXPECT_EQ(read.cameras[1].camera.height, 8);
    EXPECT_EQ(read.cameras[1].camera.far_plane, 9);
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("the camera is left out")));
}

TEST_F(Scenes, APrimitiveWithoutPositionsIsSkipped) {
    const ModelData read = model(gltf.glb(replaced(one_primitive(), "POSITION", "NORMAL")));
    EXPECT_THAT(read.parts, IsEmpty());
    EXPECT_THAT(read.warnings, testing::Contains(HasSubstr("primitives[0]: it has no positions")));
}

TEST_F(Scenes, AnUnknownExtensionIsOneWarningOrARefusalByName) {
    const std::string used = R"("extensionsUsed": ["ACME_glow", "KHR_mesh_quantization"], "nodes": [
        {"mesh": 0, "extensions": {"ACME_glow": {}}}, {"mesh": 0, "extensions": {"ACME_glow": {}}}])";
    EXPECT_THAT(model(with_mesh(used)).warnings, ElementsAre(HasSubstr(R"("ACME_glow" is not supported)")));
    EXPECT_THAT(model_error(with_mesh(replaced(used, "Used", "Required"))),
                HasSubstr(R"(requires the extension "ACME_glow")"));
    EXPECT_THAT(model_error(with_mesh(R"("extensionsRequired": ["KHR_texture_basisu"],
        "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}])")),
                HasSubstr("KHR_texture_basisu"));
}

TEST_F(Scenes, OnlyAVersionThatTheFileNeedsIsRefused) {
    EXPECT_EQ(text_error(R"({"asset": {"version": "2.1"}})"), "");
    EXPECT_THAT(text_error(R"({"asset": {"version": "2.1", "minVersion": "2.1"}})"), HasSubstr("needs glTF 2.1"));
    EXPECT_THAT(text_error(R"({"asset": {"version": "3.0"}})"), HasSubstr("needs glTF 3.0"));
    EXPECT_THAT(text_error(R"({"asset": {"version": "1.0"}, "nodes": {}})"), HasSubstr("needs glTF 1.0"));
}

TEST_F(Scenes, BuffersComeFromDataUrisAndFiles) {
    const auto corner = [&](std::string_view uri) {
        return load_gltf(write("model.gltf", gltf.json(one_primitive(), uri))).meshes.at(0).positions.at(2);
    };
    write("corners.bin", gltf.binary());
    write("short.bin", gltf.binary().substr(0, 30));
    EXPECT_EQ(corner("corners.bin"), (Vec3{0, 1, 0}));
    EXPECT_EQ(corner("data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"),
              (Vec3{0, 1, 0}));
    EXPECT_THAT(error_of([&] { corner("absent.bin"); }),
                AllOf(HasSubstr("buffers[0].uri"), HasSubstr("absent.bin: no such file")));
    EXPECT_THAT(error_of([&] { corner("short.bin"); }), HasSubstr("buffers[0]: its data is cut short: 30 of 36"));
}

TEST_F(Scenes, MalformedFilesAreRefusedByPlace) {
    EXPECT_THAT(model_error(house_glb().substr(0, 100)), HasSubstr("model.glb: it is cut short"));
    EXPECT_THAT(text_error("{\"asset\":\n  {\"version\" \"2.0\"}}"), HasSubstr("model.gltf: line 2, column"));
    EXPECT_THAT(text_error(R"({"nodes": [{"scale": [NaN, 1, 1]}]})"), HasSubstr("line 1, column 23"));
    EXPECT_THAT(text_error("{}"), HasSubstr("not a glTF file"));
    EXPECT_THAT(error_of([&] { load_world(write("cube.obj", "v 0 0 0\n")); }),
                HasSubstr("cube.obj: not a glTF or GLB file"));
    EXPECT_THAT(model_error(with_mesh(R"("nodes": [{"mesh": "0"}])")),
                HasSubstr("nodes[0].mesh: expected a whole number"));
    EXPECT_THAT(model_error(with_mesh(
                    R"("nodes": [{"scale": [1e30, 1, 1], "children": [1]}, {"scale": [1e30, 1, 1], "mesh": 0}])")),
                HasSubstr("nodes[1]: its transform is NaN or infinite"));
}

TEST_F(Scenes, ABareModelIsAWorldUnderStudioLight) {
    const World bare = load_world(write("house.glb", house_glb()));
    EXPECT_EQ(bare.instances.size(), 1);
    EXPECT_EQ(bare.models.at(0).name, "house");
    EXPECT_TRUE(bare.lighting.environment && bare.lighting.environment->image);
}

}  // namespace
}  // namespace highvane::test
