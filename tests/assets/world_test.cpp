// World files: their keys, their nesting and their errors.
#include "support.h"

namespace highvane::test {
namespace {

class Worlds : public Files {
protected:
    Instance instance(std::string_view members) {
        return world(fmt::format(R"("instances": [{{"asset": "house", {}}}])", members)).instances.at(0).instance;
    }
    std::string instance_error(std::string_view members) {
        return error_of([&] { instance(members); });
    }
    std::string file_error(std::string_view text) {
        return error_of([&] { load_world(write("a.world.json", text)); });
    }
    /// Writes `depth` worlds that each place the next `copies` times, and returns the first.
    fs::path nest(int depth, int copies) {
        std::string instances = R"({"asset": "next"})";
        for (int i = 1; i < copies; ++i) instances += R"(, {"asset": "next"})";
        std::string next = "house.glb";
        write(next, house_glb());
        for (int i = 0; i < depth; ++i) {
            const std::string name = fmt::format("{}.world.json", i);
            write(name,
                  fmt::format(R"({{"highvane": 1, "assets": {{"next": "{}"}}, "instances": [{}]}})", next, instances));
            next = name;
        }
        return path(next);
    }
};

TEST_F(Worlds, OnlyTheVersionIsRequiredAndNoLightIsImplied) {
    const World empty = load_world(write("a.world.json", R"({"highvane": 1})"));
    EXPECT_THAT(empty.instances, IsEmpty());
    EXPECT_FALSE(empty.lighting.sun || empty.lighting.environment);
    EXPECT_EQ(empty.lighting.ambient, Vec3{});
    EXPECT_THAT(file_error("{}"), HasSubstr(R"(add "highvane": 1)"));
    EXPECT_THAT(file_error(R"({"highvane": 2, "novelty": 1})"), HasSubstr("version 2 is not known"));
}

TEST_F(Worlds, EveryFieldOfAnInstanceHasAKey) {
    const Instance read = instance(R"("position": [1000000.001, 2, 3], "rotation": [0, 1, 0, 0], "scale": [1, 2, -3],
        "tint": [0.5, 1, 2], "opacity": 0.25, "static": false, "layers": 6, "name": "inn", "tag": 18446744073709551615,
        "palette": [3, 0, 255])");
    EXPECT_EQ(read.transform,
              (Transform{.position = {1000000.001, 2, 3}, .rotation = {0, 1, 0, 0}, .scale = {1, 2, -3}}));
    EXPECT_EQ(read.tint, (Vec3{0.5F, 1, 2}));
    EXPECT_EQ(read.opacity, 0.25F);
    EXPECT_EQ(read.mobility, Mobility::moving);
    EXPECT_EQ(read.layers, 6);
    EXPECT_EQ(read.name, "inn");
    EXPECT_EQ(read.tag, ~std::uint64_t{0});
    EXPECT_EQ(read.palette, (PaletteRows{3, 0, 255}));
    EXPECT_EQ(instance(R"("matrix": [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1])").transform.matrix(),
              (Matrix{1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1}));
}

TEST_F(Worlds, YawTurnsZTowardsX) {
    EXPECT_NEAR(instance(R"("yaw": 90, "scale": 2)").transform.matrix()[8], 2, 1e-6);
}

TEST_F(Worlds, EveryFieldOfTheLightingHasAKey) {
    write("sky.png", png(1, 2, 3));
    const Lighting read =
        world(R"("ambient": [1, 2, 3], "background": [4, 5, 6], "light_source": "scene", "classic": true,
        "sun": {"direction": [1, -1, 0], "color": [1, 0, 1], "intensity": 3, "shadows": false, "shadow_distance": 50,
                "layers": 5},
        "fog": {"color": [0, 1, 0], "start": 5, "end": 9}, "auto_shadows": true,
        "environment": {"image": "sky.png", "intensity": 2, "yaw": 30, "background": true})")
            .lighting;
    ASSERT_TRUE(read.sun && read.fog && read.environment);
    EXPECT_THAT(*read.sun, testing::FieldsAre(Vec3{1, -1, 0}, Vec3{1, 0, 1}, 3, false, 50, 5));
    EXPECT_THAT(*read.fog, testing::FieldsAre(Vec3{0, 1, 0}, 5, 9, std::nullopt, std::nullopt, 0));
    EXPECT_THAT(*read.environment, testing::FieldsAre(testing::NotNull(), 2, 30, true));
    using testing::_;
    EXPECT_THAT(read,
                testing::FieldsAre(_, Vec3{1, 2, 3}, Vec3{4, 5, 6}, _, _, LightSource::scene, true, true, _, _, 0, 0));
}

TEST_F(Worlds, AnEnvironmentMayBeACubeMapAndMustBeThere) {
    write("sky.dds", DdsFile{.code = "DXT1", .shape = 0xFE00}.with(std::string(48, 0)));
    EXPECT_EQ(world(R"("environment": "sky.dds")").lighting.environment.value().image->faces, 6);
    EXPECT_THAT(world_error(R"("environment": "sky.hdr")"),
                AllOf(HasSubstr("environment: "), HasSubstr("sky.hdr: no such file")));
}

TEST_F(Worlds, CamerasKeepTheFilesOrder) {
    const std::vector<CameraPath> cameras = world(R"("cameras": {
        "walk": {"fov": 50, "near": 0.5, "far": 90, "keys": [{"time": 0, "position": [0, 2, 9], "target": [0, 2, 0]},
                                                             {"time": 2, "position": [4, 2, 9]}]},
        "map": {"height": 20, "position": [0, 9, 0], "target": [0, 0, 0], "up": [0, 0, -1], "layers": 2}})")
                                                .cameras;
    ASSERT_EQ(cameras.size(), 2);
    EXPECT_EQ(cameras[0].name, "walk");
    const Camera halfway = cameras[0].at(1);
    EXPECT_EQ(halfway.position, (Position{2, 2, 9}));
    EXPECT_EQ(halfway.target, (Position{0, 2, 0}));
    EXPECT_EQ(std::tuple(halfway.fov, halfway.near_plane, halfway.far_plane), std::tuple(50, 0.5, 90));
    const Camera& map = cameras[1].camera;
    EXPECT_EQ(std::tuple(map.height, map.up, map.layers), std::tuple(20, Vec3{0, 0, -1}, 2U));
}

TEST_F(Worlds, AFileIsLoadedOnceAndKeptOnlyIfPlaced) {
    const World read =
        world(R"("assets": {"a": "house.glb", "b": "./house.glb", "empty": {"file": "house.glb", "scene": 1}},
        "instances": [{"asset": "a"}, {"asset": "b"}])");
    EXPECT_EQ(read.models.size(), 1);
    EXPECT_EQ(read.instances.size(), 2);
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("nothing to draw")));
}

TEST_F(Worlds, ANestedWorldIsPlacedAsAGroup) {
    write("parts/block.world.json", R"({"highvane": 1, "assets": {"house": "../house.glb"}, "ambient": [1, 1, 1],
        "instances": [{"asset": "house", "position": [1, 0, 0], "tint": [0.5, 1, 1], "name": "inn", "tag": 7}]})");
    const World read = world(R"("assets": {"block": "parts/block.world.json"}, "instances": [
        {"asset": "block", "position": [0, 0, 5], "scale": 2, "tint": [0.5, 0.5, 1], "name": "north", "static": false}])");
    ASSERT_EQ(read.instances.size(), 1);
    const Instance& placed = read.instances[0].instance;
    EXPECT_EQ(placed.transform.position, (Position{2, 0, 5}));
    EXPECT_EQ(placed.tint, (Vec3{0.25F, 0.5F, 1}));
    EXPECT_EQ(placed.name, "north/inn");
    EXPECT_EQ(placed.tag, 7);
    EXPECT_EQ(placed.mobility, Mobility::moving);
    EXPECT_EQ(read.lighting.ambient, Vec3{});
}

TEST_F(Worlds, NestingHasLimits) {
    EXPECT_EQ(load_world(nest(3, 10)).instances.size(), 1000);
    EXPECT_EQ(load_world(nest(32, 1)).instances.size(), 1);
    EXPECT_THAT(error_of([&] { load_world(nest(33, 1)); }), HasSubstr("nest deeper than the limit of 32"));
    EXPECT_THAT(error_of([&] { load_world(nest(30, 10)); }), HasSubstr("past the limit of 10000000 instances"));
    write("b.world.json", R"({"highvane": 1, "assets": {"a": "a.world.json"}})");
    EXPECT_THAT(world_error(R"("assets": {"b": "b.world.json"})"),
                HasSubstr("cycle: a.world.json -> b.world.json -> a.world.json"));
    EXPECT_THAT(world_error(R"("sun": )" + std::string(1000, '[')), HasSubstr("nest deeper than the limit of 256"));
}

TEST_F(Worlds, FilesAsWindowsSavesThemLoadLikeCleanOnes) {
    write("Häuser/дом 家.glb", house_glb());
    const World read =
        load_world(write("Ünïcode.WORLD.JSON",
                         "\xEF\xBB\xBF// A comment.\r\n{\"highvane\": 1, /* another */\r\n"
                         R"("assets": {"家": "H\u00e4user\\дом 家.glb"}, "instances": [{"asset": "家", "name": "é"}]})"
                         "\r\n"));
    EXPECT_EQ(read.models.at(0).name, "дом 家");
    EXPECT_EQ(read.instances.at(0).instance.name, "é");
    EXPECT_THAT(file_error(bytes({0xFF, 0xFE, '{', 0, '}', 0})), HasSubstr("save it as UTF-8"));
    EXPECT_THAT(world_error(R"("assets": {"tree": "models\tree.glb"})"), HasSubstr(R"(a backslash is written \\)"));
}

TEST_F(Worlds, AMisspellingGetsItsPlaceAndTheNearestWord) {
    EXPECT_THAT(world_error(R"("instances": [{"asset": "house"}, {"asset": "house", "postion": [0, 0, 0]}])"),
                testing::EndsWith(R"(a.world.json: instances[1]: unknown key "postion"; did you mean "position"?)"));
    EXPECT_THAT(world_error(R"("instances": [{"asset": "huose"}])"),
                HasSubstr(R"(unknown asset "huose"; did you mean "house"?)"));
    EXPECT_THAT(world_error(R"("sun": {"colour": [1, 1, 1]})"),
                HasSubstr(R"(sun: unknown key "colour"; did you mean "color"?)"));
    EXPECT_THAT(world_error(R"("light_source": "scnee")"), HasSubstr(R"(did you mean "scene"?)"));
}

TEST_F(Worlds, BadValuesAreRefusedByPlace) {
    EXPECT_THAT(instance_error(R"("position": [1, 2])"), HasSubstr("instances[0].position: expected 3 numbers"));
    EXPECT_THAT(instance_error(R"("position": [1, null, 2])"), HasSubstr("position[1]: expected a number, not null"));
    EXPECT_THAT(instance_error(R"("scale": 1e39)"), HasSubstr("scale: 1e+39 is too large"));
    EXPECT_THAT(instance_error(R"("yaw": NaN)"), HasSubstr("a.world.json: line 1, column"));
    EXPECT_THAT(instance_error(R"("yaw": 1, "yaw": 2)"), HasSubstr(R"("yaw" is given twice)"));
    EXPECT_THAT(instance_error(R"("yaw": 1, "rotation": [0, 0, 0, 1])"), HasSubstr("not both"));
    EXPECT_THAT(instance_error(R"("rotation": [0, 0, 0, 0])"), HasSubstr("rotation: a quaternion needs a length"));
    EXPECT_THAT(instance_error(R"("opacity": 2)"), HasSubstr("from 0 to 1"));
    EXPECT_THAT(world_error(R"("sun": {"direction": [0, 0, 0]})"), HasSubstr("sun.direction"));
    EXPECT_THAT(world_error(R"("fog": {"start": 5, "end": 5})"), HasSubstr("fog: its end"));
    EXPECT_THAT(world_error(R"("cameras": {"c": {"keys": [{"time": 1}, {"time": 0}]}})"),
                HasSubstr("cameras.c.keys[1]"));
    EXPECT_THAT(world_error(R"("assets": {"barn": "barn.glb"})"),
                AllOf(HasSubstr("assets.barn"), HasSubstr("barn.glb: no such file")));
}

TEST_F(Worlds, OfManyErrorsTheFirstIsReportedWhateverTheThreadsDo) {
    std::string instances;
    for (int i = 0; i < 5000; ++i)
        instances += fmt::format(R"({{"asset": "house", "opacity": {}}},)", i < 2400 ? 1 : 2);
    EXPECT_THAT(world_error(R"("instances": [)" + instances + R"({"asset": "house"}])"), HasSubstr("instances[2400]"));
}

TEST_F(Worlds, PutInstancesAndWholeWorldsOnDrawLayers) {
    write("hands.world.json",
          R"({"highvane": 1, "assets": {"house": "house.glb"}, "instances": [{"asset": "house"}]})");
    const World loaded = world(R"("assets": {"house": "house.glb", "hands": "hands.world.json"},
        "instances": [{"asset": "house", "draw_layer": "background"}, {"asset": "hands", "draw_layer": "foreground"}],
        "cameras": {"eye": {"foreground_fov": 50}})");
    ASSERT_EQ(loaded.instances.size(), 3);
    EXPECT_EQ(loaded.instances[0].instance.draw_layer, DrawLayer::background);
    EXPECT_EQ(loaded.instances[1].instance.draw_layer, DrawLayer::foreground);
    EXPECT_EQ(loaded.instances[2].parent, 1);
    EXPECT_EQ(loaded.cameras[0].camera.foreground_fov, 50);
    EXPECT_THAT(world_error(R"("instances": [{"asset": "house", "draw_layer": "sky"}])"),
                HasSubstr("instances[0].draw_layer: unknown value"));
    EXPECT_THAT(world_error(R"("cameras": {"eye": {"foreground_fov": 180}})"), HasSubstr("foreground_fov"));
}

}  // namespace
}  // namespace highvane::test
