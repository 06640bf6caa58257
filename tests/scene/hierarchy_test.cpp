#include "scene/hierarchy.h"

#include <highvane/error.h>

#include <gmock/gmock.h>

#include <cmath>

namespace highvane {
namespace {

auto rejects(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

TEST(Hierarchy, RefusesACycleAndChangesNothing) {
    Scene scene;
    const InstanceId top = scene.add_instance({});
    const InstanceId below = scene.add_instance({.parent = scene.add_instance({.parent = top})});
    EXPECT_THAT([&] { scene.set_parent(top, below); }, rejects("lies below it"));
    EXPECT_THAT([&] { scene.set_parent(top, top); }, rejects("itself"));
    EXPECT_FALSE(scene.instance(top).parent);
}

TEST(Hierarchy, KeepsFixedInstancesOffAnythingThatMoves) {
    Scene scene;
    const InstanceId mover = scene.add_instance({.mobility = Mobility::moving});
    const InstanceId parent = scene.add_instance({});
    const InstanceId child = scene.add_instance({.parent = parent});
    EXPECT_THAT([&] { scene.add_instance({.parent = mover}); }, rejects("moving parent"));
    EXPECT_THAT([&] { scene.set_parent(child, mover); }, rejects("moving parent"));
    EXPECT_THAT([&] { scene.set_instance(parent, {.mobility = Mobility::moving}); }, rejects("its child"));
    EXPECT_THAT([&] { scene.add_instance({.keys = {{}}}); }, rejects("keys"));
    EXPECT_EQ(scene.instance(child).parent, parent);
    EXPECT_EQ(scene.instance(parent).mobility, Mobility::fixed);

    scene.set_instance(child, {.mobility = Mobility::moving, .parent = parent});
    scene.set_instance(parent, {.mobility = Mobility::moving});
}

TEST(Hierarchy, RefusesToNestPastItsLimitEvenByJoiningTwoChains) {
    Scene scene;
    const auto chain = [&](std::uint32_t length) {
        std::vector<InstanceId> links;
        while (links.size() < length)
            links.push_back(scene.add_instance({.parent = links.empty() ? InstanceId{} : links.back()}));
        return links;
    };
    const std::vector<InstanceId> upper = chain(scene::max_hierarchy_depth);
    EXPECT_THAT([&] { scene.add_instance({.parent = upper.back()}); }, rejects("nested"));
    EXPECT_THAT([&] { scene.set_parent(chain(10).front(), upper.at(upper.size() - 5)); }, rejects("nested"));
}

TEST(BulkCalls, ChangeNothingIfAnyOneIsBad) {
    Scene scene;
    const std::vector<InstanceId> ids = scene.add_instances(std::vector<Instance>(10000));
    std::vector<Transform> transforms(ids.size(), {.position = {1, 0, 0}});
    transforms.back().scale.y = NAN;
    EXPECT_THAT([&] { scene.set_transforms(ids, transforms); }, rejects("instance 9999: scale"));
    EXPECT_THAT([&] { scene.set_transforms(ids, std::span(transforms).first(3)); }, rejects("3 values"));
    EXPECT_EQ(scene.instance(ids.front()).transform.position.x, 0);

    scene.add_instance({.parent = ids.back()});
    EXPECT_THAT([&] { scene.remove(ids); }, rejects("still the parent"));
    scene.remove(ids[1]);
    EXPECT_THAT([&] { scene.set_visible(ids, false); }, rejects("was removed"));
    EXPECT_TRUE(scene.instance(ids.front()).visible);
}

TEST(Keys, AreConvertedWithTheirWorld) {
    const Quaternion quarter = Quaternion::about({0, 1, 0}, 90);
    World world{.models = {{}},
                .instances = {{0, {.mobility = Mobility::moving, .keys = {{0}, {2, {0, 0, 4}, quarter, {1, 3, 1}}}}}}};
    world.instances.push_back({0, {.transform = {.position = {0, 1, 1}}, .mobility = Mobility::moving}, 0});
    Scene scene({UpAxis::z, 100});
    const Position place = scene.world_transform(scene.add_world(world).back(), 1).position;
    EXPECT_NEAR(place.x, 100 * std::sqrt(0.5), 1e-3);
    EXPECT_NEAR(place.y, -200 - 100 * std::sqrt(0.5), 1e-3);
    EXPECT_NEAR(place.z, 200, 1e-3);
}

}  // namespace
}  // namespace highvane
