// The cells and portals of world files, nested ones included.
#include "support.h"

#include "core/math.h"

namespace highvane::test {
namespace {

class Interiors : public Files {
protected:
    Interiors() {
        write("inn.world.json", R"({"highvane": 1, "assets": {"house": "house.glb"},
            "cells": {"bar": {"min": [0, 0, 0], "max": [4, 3, 4], "ambient": [1, 0, 0], "fog": {"density": 0.5}},
                      "cellar": {"min": [0, -3, 0], "max": [4, 0, 4], "cut_out": true, "planes": [[1, 0, 0, -1]]}},
            "portals": [{"name": "door", "between": ["bar", "outside"], "open": false, "corners": [[1, 0, 0], [2, 0, 0], [2, 2, 0]]}],
            "instances": [{"asset": "house", "cells": ["cellar"]}, {"asset": "house"}],
            "lights": [{"cells": ["bar", "outside"]}]})");
    }
    World street(std::string_view members) {
        return world(fmt::format(R"("assets": {{"house": "house.glb", "inn": "inn.world.json"}}, {})", members));
    }
    std::string portal_error(std::string_view members) {
        return world_error(fmt::format(
            R"("cells": {{"hall": {{"min": [0, 0, 0], "max": [1, 1, 1]}}}}, "portals": [{{{}}}])", members));
    }
};

TEST_F(Interiors, ANestedWorldBringsItsOwnEachTimeItIsPlaced) {
    const World read = street(R"("cells": {"yard": {"min": [0, 0, 0], "max": [1, 1, 1]}},
        "instances": [{"asset": "inn", "name": "a"}, {"asset": "house", "name": "hill", "position": [0, 5, 0]},
                      {"asset": "inn", "name": "b", "parent": "hill", "position": [10, 0, 0], "yaw": 90, "scale": 2, "cells": ["yard"]}],
        "portals": [{"between": ["yard", "b/cellar"], "corners": [[0, 0, 0], [1, 0, 0], [1, 1, 0]]}])");
    ASSERT_EQ(read.cells.size(), 5);
    EXPECT_EQ(std::tie(read.cells[3].name, read.cells[3].ambient), std::tuple("b/bar", Vec3{1, 0, 0}));
    EXPECT_TRUE(read.cells[3].fog && read.cells[4].cut_out && read.cells[4].planes.size() == 1);
    EXPECT_LT(distance(to_glm(read.cells[3].transform) * glm::dvec4(1, 0, 0, 1), glm::dvec4(10, 5, -2, 1)), 1e-5);

    ASSERT_EQ(read.portals.size(), 3);
    EXPECT_EQ(std::tie(read.portals[1].name, read.portals[1].open), std::tuple("b/door", false));
    EXPECT_THAT(read.portals[1].between, ElementsAre(World::cell(3), outside));
    EXPECT_LT(distance(to_glm(read.portals[1].corners[0]), glm::dvec3(10, 5, -2)), 1e-5);
    EXPECT_THAT(read.portals[2].between, ElementsAre(World::cell(0), World::cell(4)));
    EXPECT_THAT(read.instances.at(0).instance.cells, ElementsAre(World::cell(2)));
    EXPECT_THAT(read.instances.at(4).instance.cells, ElementsAre(World::cell(4)));
    EXPECT_THAT(read.instances.at(5).instance.cells, ElementsAre(World::cell(0)));
    EXPECT_THAT(read.lights.at(1).light.cells, ElementsAre(World::cell(3), outside));
}

TEST_F(Interiors, ThoseOfAMovingWorldAreLeftOutWithAWarning) {
    const World read = street(R"("instances": [{"asset": "inn", "keys": [{"time": 1}]}])");
    EXPECT_TRUE(read.cells.empty() && read.portals.empty() && read.lights.at(0).light.cells.empty());
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("cells cannot move")));
}

TEST_F(Interiors, BadOnesAreRefusedByName) {
    EXPECT_THAT(portal_error(R"("between": ["hal", "outside"], "corners": [])"),
                AllOf(HasSubstr("portals[0].between[0]"), HasSubstr("\"hal\""), HasSubstr("\"hall\"")));
    EXPECT_THAT(portal_error(R"("between": ["hall"], "corners": [])"), HasSubstr("two cells"));
    EXPECT_THAT(
        portal_error(
            R"("name": "gate", "between": ["hall", "outside"], "corners": [[0, 0, 0], [1, 0, 0], [1, 1, 1], [0, 1, 0]])"),
        AllOf(HasSubstr("portals[0]"), HasSubstr("gate"), HasSubstr("not flat")));
    EXPECT_THAT(world_error(R"("cells": {"outside": {"min": [0, 0, 0], "max": [1, 1, 1]}})"),
                HasSubstr("cells.outside"));
    EXPECT_THAT(world_error(R"("cells": {"hall": {"min": [0, 0, 0], "max": [1, 0, 1]}})"), HasSubstr("cells.hall"));
    EXPECT_THAT(world_error(R"("lights": [{"cells": ["attic"]}])"),
                AllOf(HasSubstr("lights[0].cells[0]"), HasSubstr("attic")));
}

}  // namespace
}  // namespace highvane::test
