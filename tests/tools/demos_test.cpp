// The built-in worlds, as data and as a scene takes them.
#include <highvane/scene.h>

#include "demos/demos.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace highvane::tools {
namespace {

using testing::ElementsAre;
using testing::Field;

TEST(DemoTown, IsAValidWorldOfManyCopiesWithItsDocumentedCameras) {
    World world = demo_world("demo:town");
    EXPECT_THAT(world.cameras, ElementsAre(Field(&CameraPath::name, "postcard"), Field(&CameraPath::name, "street"),
                                           Field(&CameraPath::name, "aerial")));
    EXPECT_NE(world.cameras.at(1).at(0).position, world.cameras.at(1).at(2).position);
    EXPECT_NE(world.cameras.at(2).at(0).position, world.cameras.at(2).at(2).position);
    EXPECT_LT(world.models.size(), 60U);
    EXPECT_GT(Scene().add_world(std::move(world)).size(), 3000U);
}

TEST(DemoTown, IsTheSameEachTime) {
    const World first = demo_world("demo:town");
    const World second = demo_world("demo:town");
    EXPECT_TRUE(std::ranges::equal(first.models, second.models, {}, &ModelData::meshes, &ModelData::meshes));
    EXPECT_TRUE(std::ranges::equal(first.instances, second.instances, [](const auto& a, const auto& b) {
        return a.model == b.model && a.instance.transform == b.instance.transform && a.instance.tint == b.instance.tint;
    }));
}

TEST(DemoValley, HasAllThatTheOutdoorsOffersAndCamerasAboveItsGround) {
    const World world = demo_world("demo:valley");
    EXPECT_THAT(world.cameras, ElementsAre(Field(&CameraPath::name, "shore"), Field(&CameraPath::name, "flight")));
    Scene scene;
    scene.add_world(world);
    EXPECT_TRUE(scene.lighting().sky && scene.waters().size() == 1 && scene.scatters().size() > 3);
    for (const CameraPath& path : world.cameras) {
        for (const double time : {0, 1, 2, 3, 4}) {
            const Position eye = path.at(time).position;
            EXPECT_GT(eye.y, std::max(scene.ground_at(eye).value().position.y, 0.0) + 1);
        }
    }
}

TEST(DemoDungeon, HasRoomsWithConfinedLightsAndCamerasWithinThem) {
    const World world = demo_world("demo:dungeon");
    EXPECT_THAT(world.cameras, ElementsAre(Field(&CameraPath::name, "hall"), Field(&CameraPath::name, "walk")));
    Scene scene;
    scene.add_world(world);
    EXPECT_GT(scene.portals().size(), scene.cells().size());
    EXPECT_FALSE(scene.light(scene.lights().at(0)).cells.empty());
    for (const CameraPath& path : world.cameras) EXPECT_NE(scene.cell_at(path.at(2).position), outside);
}

}  // namespace
}  // namespace highvane::tools
