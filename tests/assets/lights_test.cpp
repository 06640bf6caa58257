// Local lights, in world files and in glTF, and the keys for shadows and lightmaps.
#include "support.h"

#include <fmt/ranges.h>

namespace highvane::test {
namespace {

MATCHER_P(is_near_point, wanted, "") {
    return std::abs(arg.x - wanted.x) + std::abs(arg.y - wanted.y) + std::abs(arg.z - wanted.z) < 1e-5;
}

class Lights : public Files {
protected:
    using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

    Light light(std::string_view members) {
        return world(fmt::format(R"("lights": [{{{}}}])", members)).lights.at(0).light;
    }
    std::string light_error(std::string_view members) {
        return world_error(fmt::format(R"("lights": [{{}}, {{"name": "torch", {}}}])", members));
    }
    static std::string node(int light, std::string_view more = "") {
        return fmt::format(R"({{"extensions": {{"KHR_lights_punctual": {{"light": {}}}}}{}}})", light, more);
    }
    static std::string lit_glb(std::string_view lights, std::string_view nodes, std::string_view more = "") {
        return Gltf().glb(fmt::format(R"("extensionsUsed": ["KHR_lights_punctual"], "nodes": [{}],
            "extensionsRequired": ["KHR_lights_punctual"], "extensions": {{"KHR_lights_punctual": {{"lights": [{}]}}}}{})",
                                      nodes, lights, more));
    }
    /// An inn with a light of its own, and one that stands free.
    void write_street() {
        write("street.world.json", R"({"highvane": 1, "assets": {"house": "house.glb"},
            "instances": [{"asset": "house"}, {"asset": "house", "name": "inn"}],
            "lights": [{"type": "spot", "name": "lamp", "position": [0, 3, 1], "direction": [0, 0, 1], "range": 10},
                       {"parent": "inn", "position": [1, 0, 0], "range": 4}]})");
    }
};

TEST_F(Lights, EveryFieldHasAKey) {
    const Light read = light(R"("type": "spot", "position": [1000000.001, 2, 3], "direction": [0, -2, 0],
        "color": [1, 0.5, 0], "intensity": -25, "range": 10, "falloff": [1, 2, 3], "inner_angle": 50, "outer_angle": 60,
        "shadows": true, "shadow_only": true, "layers": 6, "name": "torch")");
    EXPECT_THAT(read, testing::FieldsAre(LightKind::spot, Position{1000000.001, 2, 3}, Vec3{0, -2, 0}, Vec3{1, 0.5F, 0},
                                         -25, 10, Falloff{1, 2, 3}, 50, 60, true, true, 6, InstanceId{}, std::nullopt,
                                         "torch", IsEmpty()));
    EXPECT_EQ(light(R"("type": "ambient")").kind, LightKind::ambient);
    EXPECT_EQ(light("").kind, LightKind::point);
    EXPECT_FALSE(light("").range);
}

TEST_F(Lights, ABadOneIsRefusedByPlaceAndName) {
    for (const auto& [members, cause] :
         Cases{{R"("range": -1)", "lights[1].range: expected a number above 0, not -1"},
               {R"("intensity": "NaN")", "lights[1].intensity: expected a number"},
               {R"("position": [0, null, 0])", "lights[1].position[1]: expected a number"},
               {R"("direction": [0, 0, 0])", "lights[1].direction: a direction needs a length"},
               {R"("color": [1, -1, 1])", "lights[1].color: a colour cannot be negative"},
               {R"("outer_angle": 91)", "lights[1].outer_angle: expected a number from 0 to 90"},
               {R"("inner_angle": 50)", "lights[1]: its inner angle, 50, is wider than its outer one, 45"},
               {R"("falloff": [0, 0, 0])", "lights[1].falloff: one of its terms must be above 0"},
               {R"("falloff": [1, -1, 1])", "lights[1].falloff: its terms cannot be negative"},
               {R"("falloff": [1, 0, 0])", R"(lights[1]: it does not fall off, so it needs a "range")"},
               {R"("type": "piont")", R"(did you mean "point"?)"},
               {R"("parent": "inn")", R"(lights[1].parent: unknown instance "inn")"},
               {R"("joint": "hand")", R"(lights[1]: "joint" needs a "parent")"}}) {
        EXPECT_THAT(light_error(members), AllOf(HasSubstr(cause), testing::EndsWith(R"((the light "torch"))")));
    }
    EXPECT_THAT(world_error(R"("lights": [3])"), testing::EndsWith("lights[0]: expected an object, not 3"));
}

TEST_F(Lights, ABareNaNIsRefusedWithItsPlaceAndTheNameBeforeIt) {
    EXPECT_THAT(light_error(R"("position": [0, NaN, 0])"),
                AllOf(HasSubstr("line 1, column"), testing::EndsWith(R"((in lights[1].position, named "torch"))")));
    EXPECT_THAT(world_error(R"("lights": [{"name": "a"}, {"range": NaN}])"), testing::EndsWith("(in lights[1])"));
}

TEST_F(Lights, OneHangsOnAnInstanceOrAJoint) {
    write("knight.glb", knight_glb());
    write_street();
    const std::string start = R"("assets": {"knight": "knight.glb", "street": "street.world.json"},
        "instances": [{"asset": "street"}, {"asset": "knight", "name": "guard"}], )";
    const World read = world(start + R"("lights": [{"parent": "guard", "joint": "hand"}, {"parent": "guard"}])");
    ASSERT_EQ(read.lights.size(), 4);
    EXPECT_EQ(std::tuple(read.lights[0].parent, read.lights[0].light.joint), std::tuple(2U, 1U));
    EXPECT_EQ(std::tuple(read.lights[1].parent, read.lights[1].light.joint), std::tuple(2U, std::nullopt));
    EXPECT_THAT(world_error(start + R"("lights": [{"parent": "guard", "joint": "hnad"}])"),
                HasSubstr(R"(lights[0].joint: unknown joint "hnad"; did you mean "hand"?)"));
}

TEST_F(Lights, ThoseOfANestedWorldArePlacedWithIt) {
    write_street();
    const World read = world(R"("assets": {"street": "street.world.json"}, "instances": [{"asset": "street"},
        {"asset": "street", "name": "north", "position": [100, 0, 0], "yaw": 90, "scale": 2}])");
    ASSERT_EQ(read.lights.size(), 4);
    const auto& [lamp, lamp_parent] = read.lights[2];
    EXPECT_FALSE(lamp_parent);
    EXPECT_EQ(lamp.name, "north/lamp");
    EXPECT_THAT(lamp.position, is_near_point(Position{102, 6, 0}));
    EXPECT_THAT(lamp.direction, is_near_point(Vec3{1, 0, 0}));
    EXPECT_NEAR(lamp.range.value_or(0), 20, 1e-4);
    const auto& [sign, sign_parent] = read.lights[3];
    EXPECT_EQ(read.instances.at(sign_parent.value()).instance.name, "north/inn");
    EXPECT_EQ(sign.position, (Position{1, 0, 0}));
    EXPECT_NEAR(sign.range.value_or(0), 8, 1e-4);
}

TEST_F(Lights, AGroupThatIsALightsParentStaysAndCarriesItsOwnToo) {
    write_street();
    const World read = world(R"("assets": {"street": "street.world.json"}, "lights": [{"parent": "north"}],
        "instances": [{"asset": "street", "name": "north", "position": [100, 0, 0]}])");
    ASSERT_EQ(read.lights.size(), 3);
    EXPECT_EQ(read.instances.at(0).instance.name, "north");
    EXPECT_EQ(std::tuple(read.lights[0].parent, read.lights[1].parent, read.lights[2].parent), std::tuple(0U, 0U, 2U));
    EXPECT_EQ(read.lights[1].light.position, (Position{0, 3, 1}));
}

TEST_F(Lights, TheirTotalHasALimit) {
    const auto times = [](std::string_view item, std::size_t count) {
        return fmt::to_string(fmt::join(std::vector(count, item), ","));
    };
    write("lamps.world.json", fmt::format(R"({{"highvane": 1, "lights": [{}]}})", times("{}", 4000)));
    write("lamps.glb", lit_glb(R"({"type": "point"})", times(node(0), 4000)));
    for (const std::string_view file : {"lamps.world.json", "lamps.glb"}) {
        EXPECT_THAT(world_error(fmt::format(R"("assets": {{"a": "{}"}}, "instances": [{}])", file,
                                            times(R"({"asset": "a"})", 3000))),
                    HasSubstr("a.world.json: it has 12000000 lights, which is past the limit of 10000000"));
    }
}

TEST_F(Lights, GltfLightsLieInTheModelOrOnTheNearestJoint) {
    const ModelData read = model(lit_glb(
        R"({"type": "point", "name": "bulb", "range": 0}, {"type": "spot", "color": [1, 0, 0], "intensity": 9, "range": 5,
            "spot": {"innerConeAngle": 0.5235988, "outerConeAngle": 1.5708}})",
        R"({"translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1]},)" +
            node(1, R"(, "name": "beam", "translation": [0, 1, 0], "rotation": [-0.7071068, 0, 0, 0.7071068])") +
            R"(, {"translation": [7, 7, 7], "children": [3]},)" + node(0, R"(, "translation": [0, 0, 3])"),
        R"(, "skins": [{"joints": [2]}])"));
    EXPECT_THAT(read.warnings, IsEmpty());
    using testing::_;
    EXPECT_THAT(read.lights,
                ElementsAre(testing::FieldsAre(LightKind::spot, Position{10, 2, 0}, is_near_point(Vec3{0, -1, 0}),
                                               Vec3{1, 0, 0}, 9, 5, Falloff{}, testing::FloatEq(30), 90, false, false,
                                               all_layers, _, std::nullopt, "beam", IsEmpty()),
                            testing::FieldsAre(LightKind::point, Position{0, 0, 3}, _, Vec3{1, 1, 1}, 1, std::nullopt,
                                               _, _, _, _, _, _, _, 0U, "bulb", IsEmpty())));
}

TEST_F(Lights, TheFirstDirectionalLightThatPointsSomewhereIsTheSun) {
    const World read = load_world(
        write("model.glb", lit_glb(R"({"type": "directional", "intensity": 3}, {"type": "point"})",
                                   fmt::format("{}, {}, {}, {}", node(0, R"(, "scale": [0, 0, 0])"),
                                               node(0, R"(, "rotation": [0, 1, 0, 0])"), node(0), node(1)))));
    EXPECT_THAT(read.lighting.sun.value().direction, is_near_point(Vec3{0, 0, 1}));
    EXPECT_EQ(read.lighting.sun.value().intensity, 3);
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("nodes[0]: its transform gives no direction"),
                                           HasSubstr("nodes[2]: only the first directional light")));
    EXPECT_FALSE(read.lighting.environment);
    EXPECT_THAT(read.lights, ElementsAre(testing::Field(&WorldLight::parent, 0U)));
}

TEST_F(Lights, ABadGltfLightIsRefusedByPlaceAndName) {
    for (const auto& [members, cause] :
         Cases{{R"("type": "point", "range": -1)",
                "KHR_lights_punctual.lights[0].range: expected a number of at least 0"},
               {R"("type": "directional", "intensity": -1)", "lights[0].intensity"},
               {R"("type": "spot", "spot": {"outerConeAngle": 2})", "lights[0].spot.outerConeAngle"},
               {R"("type": "spot", "spot": {"innerConeAngle": 1})", "lights[0].spot: its inner angle is wider"},
               {R"("type": "area")", R"(unknown value "area")"}}) {
        EXPECT_THAT(model_error(lit_glb(fmt::format(R"({{"name": "bulb", {}}})", members), node(0))),
                    AllOf(HasSubstr(cause), HasSubstr(R"((the light "bulb"))")));
    }
    EXPECT_THAT(model_error(lit_glb("", node(0))), HasSubstr("nodes[0].extensions.KHR_lights_punctual.light"));
}

TEST_F(Lights, EachInstanceOfAModelGetsItsLightsButNotItsSun) {
    write("lamp.glb", lit_glb(R"({"type": "point"}, {"type": "directional"})", node(0) + "," + node(1)));
    const World read = world(R"("assets": {"house": "house.glb", "lamp": "lamp.glb"}, "lights": [{}],
        "instances": [{"asset": "lamp"}, {"asset": "house"}, {"asset": "lamp"}])");
    ASSERT_EQ(read.lights.size(), 3);
    EXPECT_EQ(std::tuple(read.lights[0].parent, read.lights[1].parent, read.lights[2].parent),
              std::tuple(std::nullopt, 0U, 2U));
    EXPECT_FALSE(read.lighting.sun);
}

TEST_F(Lights, InstancesSayHowTheyCastAndWhereTheyLieInALightmap) {
    write("b.world.json", R"({"highvane": 1, "assets": {"house": "house.glb"}, "instances":
        [{"asset": "house", "casts_shadow": "only", "lightmap_scale": [0.5, 1], "lightmap_offset": [0.5, 0]}]})");
    const World read = world(R"("assets": {"b": "b.world.json"}, "instances": [{"asset": "b", "casts_shadow": true},
        {"asset": "b", "casts_shadow": false, "receives_shadow": false, "lightmap_scale": [0.5, 0.5], "lightmap_offset": [0, 0.5]}])");
    const auto fields = [&](std::size_t index) {
        const Instance& each = read.instances.at(index).instance;
        return std::tuple(each.casts_shadow, each.receives_shadow, each.lightmap_scale, each.lightmap_offset);
    };
    EXPECT_EQ(fields(0), std::tuple(Casting::only, true, Vec2{0.5F, 1}, Vec2{0.5F, 0}));
    EXPECT_EQ(fields(1), std::tuple(Casting::off, false, Vec2{0.25F, 0.5F}, Vec2{0.25F, 0.5F}));
    EXPECT_THAT(world_error(R"("instances": [{"asset": "house", "casts_shadow": "off"}])"),
                HasSubstr(R"(casts_shadow: expected true, false or "only")"));
}

TEST_F(Lights, ALightmapGivenByOverrideFindsTheSecondUvSet) {
    Gltf gltf;
    gltf.accessor(floats({1, 2, 3, 4, 5, 6}), Gltf::f32, "VEC2", 3);
    write("hall.glb", gltf.glb(one_primitive(R"(, "TEXCOORD_1": 1)", R"(, "material": 0)") +
                               R"(, "materials": [{"name": "wall"}])"));
    write("red.png", png(255, 0, 0));
    const World read = world(R"("assets": {"hall": "hall.glb"}, "instances": [{"asset": "hall"}],
        "materials": {"wall": {"lightmap_intensity": 2, "maps": {"lightmap": "red.png"}}})");
    const ModelData& hall = read.models.at(0);
    EXPECT_TRUE(hall.materials.at(0).images.contains(MapSlot::lightmap));
    EXPECT_EQ(hall.materials.at(0).material.lightmap_intensity, 2);
    EXPECT_THAT(hall.meshes.at(0).uvs[1], ElementsAre(Vec2{1, 2}, Vec2{3, 4}, Vec2{5, 6}));
}

}  // namespace
}  // namespace highvane::test
