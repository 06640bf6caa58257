// Nested worlds that have a distance.
#include "support.h"

namespace highvane::test {
namespace {

class StreamedFiles : public Files {
protected:
    StreamedFiles() {
        write("farm.world.json", R"({"highvane": 1, "assets": {"house": "house.glb"},
            "cells": {"barn": {"min": [0, 0, 0], "max": [4, 3, 4]}}, "lights": [{"position": [1, 0, 0]}],
            "instances": [{"asset": "house", "position": [1, 2, 3], "cells": ["barn"], "name": "home"}]})");
        write("pond.world.json", R"({"highvane": 1, "water": [{"level": 1, "min": [0, 0], "max": [9, 9]}]})");
    }
    World county(std::string_view instance) {
        return world(
            fmt::format(R"("assets": {{"house": "house.glb", "farm": "farm.world.json", "pond": "pond.world.json"}},
            "materials": {{"roof": {{"metallic": 0.25}}}}, "instances": [{{"asset": "house"}}, {{{}}}])",
                        instance));
    }
    std::string county_error(std::string_view instance) {
        return error_of([&] { county(instance).streamed.at(0).load(); });
    }
};

TEST_F(StreamedFiles, LoadLaterAsTheyWouldHaveAtOnce) {
    const std::string farm = R"("asset": "farm", "name": "east", "position": [50, 0, 0], "yaw": 90, "scale": 2,
        "tint": [1, 0, 0], "materials": {"wall": {"roughness": 0.75}})";
    const World whole = county(farm);
    const World outer = county(farm + R"(, "distance": 30)");
    EXPECT_EQ(outer.instances.size(), 1);
    EXPECT_TRUE(outer.lights.empty() && outer.cells.empty());
    ASSERT_EQ(outer.streamed.size(), 1);
    const StreamedWorld& streamed = outer.streamed[0];
    EXPECT_EQ(std::tie(streamed.name, streamed.position, streamed.distance),
              std::tuple("east", Position{50, 0, 0}, 30));

    const World later = streamed.load();
    const auto facts = [](const World& world) {
        const auto& [model, instance, parent, animation] = world.instances.back();
        const std::vector<MaterialData>& materials = world.models[model].materials;
        return std::tuple(instance.transform, instance.tint, instance.name, instance.cells, materials[0].material,
                          materials[1].material, world.lights[0].light.position, world.cells[0].transform);
    };
    EXPECT_TRUE(facts(later) == facts(whole));
}

TEST_F(StreamedFiles, BringTheirLandscape) {
    const World pond = county(R"("asset": "pond", "position": [5, 6, 7], "distance": 9)").streamed.at(0).load();
    EXPECT_EQ(pond.waters.at(0).corner, (Position{5, 7, 7}));
    EXPECT_THAT(county_error(R"("asset": "pond", "yaw": 9, "distance": 9)"), HasSubstr("cannot be turned"));
}

TEST_F(StreamedFiles, AreNotReadUntilTheyAreWanted) {
    const World outer = world(R"("assets": {"far": "far.world.json"}, "instances": [{"asset": "far", "distance": 9}])");
    EXPECT_THAT(error_of([&] { outer.streamed.at(0).load(); }),
                AllOf(HasSubstr("instances[0]"), HasSubstr("far.world.json")));
}

TEST_F(StreamedFiles, RefuseWhatCannotBeStreamed) {
    EXPECT_THAT(county_error(R"("asset": "house", "distance": 9)"), HasSubstr("instances[1].distance: only a world"));
    EXPECT_THAT(county_error(R"("asset": "farm", "distance": -1)"), HasSubstr("instances[1].distance"));
    EXPECT_THAT(county_error(R"("asset": "farm", "distance": 9, "visible": false)"), HasSubstr("instances[1].visible"));
}

}  // namespace
}  // namespace highvane::test
