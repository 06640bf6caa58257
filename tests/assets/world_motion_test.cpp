// What moves in a world file: keys, animations, parents, and nested worlds that have them.
#include "support.h"

#include "core/math.h"

namespace highvane::test {
namespace {

class Motion : public Files {
protected:
    /// The asset "cart" is a world of a house on a path, with another as its child.
    World placing(std::string_view instances) {
        write("knight.glb", knight_glb());
        write("cart.world.json", R"({"highvane": 1, "assets": {"house": "house.glb"}, "instances": [
            {"asset": "house", "name": "body", "scale": [1, 2, 3],
             "keys": [{"time": 2, "position": [1, 0, 0], "rotation": [1, 0, 0, 1]}]},
            {"asset": "house", "parent": "body", "position": [0, 1, 0]}]})");
        return world(
            fmt::format(R"("assets": {{"house": "house.glb", "knight": "knight.glb", "cart": "cart.world.json"}},
            "instances": [{}])",
                        instances));
    }
    std::string placing_error(std::string_view instances) {
        return error_of([&] { placing(instances); });
    }
    static Matrix matrix_at(const TransformKey& key) {
        return Transform{key.position, key.rotation, key.scale}.matrix();
    }
    static auto close_to(const Matrix& matrix) { return testing::Pointwise(testing::DoubleNear(1e-5), matrix); }
};

TEST_F(Motion, WhatAKeyLeavesOutComesFromTheInstance) {
    const World read = placing(R"({"asset": "house", "position": [1, 2, 3], "yaw": 90, "scale": 4, "keys": [
        {"time": 0, "position": [9, 0, 0], "yaw": 0, "scale": [1, 2, 3]}, {"time": 5}]},
        {"asset": "house", "matrix": [0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 4, 5, 6, 1], "keys": [{"time": 1}]},
        {"asset": "house", "keys": [], "visible": false})");
    const Instance& cart = read.instances.at(0).instance;
    EXPECT_EQ(cart.mobility, Mobility::moving);
    EXPECT_THAT(cart.keys,
                ElementsAre(testing::FieldsAre(0, Position{9, 0, 0}, Quaternion{}, Vec3{1, 2, 3}),
                            testing::FieldsAre(5, Position{1, 2, 3}, Quaternion::about({0, 1, 0}, 90), Vec3{4, 4, 4})));
    const Instance& mirrored = read.instances.at(1).instance;
    EXPECT_EQ(mirrored.transform.basis, Transform{}.basis);
    EXPECT_THAT(matrix_at(mirrored.keys.at(0)), close_to({0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 4, 5, 6, 1}));
    EXPECT_EQ(read.instances.at(2).instance.mobility, Mobility::fixed);
    EXPECT_FALSE(read.instances.at(2).instance.visible);
}

TEST_F(Motion, BadKeysAreRefusedByPlace) {
    EXPECT_THAT(placing_error(R"({"asset": "house", "keys": [{"time": 2}, {"time": 1}]})"),
                HasSubstr("instances[0].keys[1]: its time, 1, is before"));
    EXPECT_THAT(placing_error(R"({"asset": "house", "keys": [{"yaw": 2}]})"), HasSubstr(R"("time" is missing)"));
    EXPECT_THAT(placing_error(R"({"asset": "house", "keys": [{"time": -1}]})"), HasSubstr("at least 0"));
    EXPECT_THAT(placing_error(R"({"asset": "house", "keys": [{"time": 0}],
                                  "matrix": [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]})"),
                HasSubstr("shears"));
}

TEST_F(Motion, AnAnimationNamesAClipOfTheModel) {
    const WorldInstance knight =
        placing(R"({"asset": "knight", "animation": {"clip": "Walk", "offset": 0.5, "speed": 2, "loop": false}})")
            .instances.at(0);
    EXPECT_THAT(knight.animation, testing::Optional(testing::FieldsAre(1, 0.5, 2, false)));
    EXPECT_EQ(knight.instance.mobility, Mobility::moving);
    EXPECT_THAT(placing_error(R"({"asset": "knight", "animation": {"clip": "Run"}})"),
                testing::EndsWith(R"(instances[0].animation.clip: unknown clip "Run"; its asset has "Idle", "Walk")"));
    EXPECT_THAT(placing_error(R"({"asset": "cart", "animation": {"clip": "Run"}})"), HasSubstr("its asset has none"));
}

TEST_F(Motion, AChildHangsOnTheLatestInstanceOfThatNameAndMovesIfThatDoes) {
    const World read =
        placing(R"({"asset": "cart"}, {"asset": "knight", "name": "a"}, {"asset": "house", "parent": "a"},
        {"asset": "house", "parent": "a", "joint": "hand", "name": "a"}, {"asset": "house", "parent": "a"})");
    const auto hanging = [&](std::size_t index) {
        const WorldInstance& placed = read.instances.at(index);
        return std::tuple(placed.parent, placed.instance.joint, placed.instance.mobility);
    };
    EXPECT_THAT(hanging(3), testing::FieldsAre(2U, std::nullopt, Mobility::fixed));
    EXPECT_THAT(hanging(4), testing::FieldsAre(2U, 1U, Mobility::moving));
    EXPECT_THAT(hanging(5), testing::FieldsAre(4U, std::nullopt, Mobility::moving));
}

TEST_F(Motion, BadParentsAndJointsAreRefusedByPlace) {
    const auto child_error = [&](std::string_view members) {
        return placing_error(fmt::format(R"({{"asset": "knight", "name": "sir", "static": false}},
            {{"asset": "house", "name": "self", {}}})",
                                         members));
    };
    EXPECT_THAT(child_error(R"("parent": "self")"),
                HasSubstr(R"(instances[1].parent: unknown earlier instance "self"; did you mean "sir"?)"));
    EXPECT_THAT(child_error(R"("parent": "sir", "joint": "hnad")"),
                HasSubstr(R"(instances[1].joint: unknown joint "hnad"; did you mean "hand"?)"));
    EXPECT_THAT(child_error(R"("joint": "hand")"), HasSubstr(R"("joint" needs a "parent")"));
    EXPECT_THAT(child_error(R"("parent": "sir", "static": true)"),
                HasSubstr("instances[1].static: an instance with a moving parent cannot be static"));
    EXPECT_THAT(child_error(R"("parent": "sir", "joint": "hand", "static": true)"), HasSubstr("on a joint cannot"));
    EXPECT_THAT(child_error(R"("keys": [{"time": 0}], "static": true)"), HasSubstr(R"(with "keys" cannot be static)"));
}

TEST_F(Motion, AFlattenedWorldTakesItsMembersKeysAndParentsAlong) {
    const World read = placing(
        R"({"asset": "cart"}, {"asset": "cart", "position": [0, 0, 5], "yaw": 70, "scale": -2, "opacity": 0.5})");
    ASSERT_EQ(read.instances.size(), 4);
    const glm::dmat4 group = to_glm(Transform{{0, 0, 5}, Quaternion::about({0, 1, 0}, 70), {-2, -2, -2}});
    const glm::dmat4 key = to_glm(Transform{{1, 0, 0}, {1, 0, 0, 1}, {1, 2, 3}});
    const Instance& body = read.instances[2].instance;
    EXPECT_THAT(matrix_at(body.keys.at(0)), close_to(from_glm(group * key).matrix()));
    EXPECT_EQ(body.transform.basis, Transform{}.basis);
    EXPECT_EQ(body.opacity, 0.5);
    const WorldInstance& child = read.instances[3];
    EXPECT_EQ(child.parent, 2U);
    EXPECT_EQ(child.instance.transform, (Transform{.position = {0, 1, 0}}));
    EXPECT_EQ(child.instance.opacity, 1);
}

TEST_F(Motion, AWorldThatCannotBeFlattenedHangsOnACarrier) {
    for (const std::string_view cause : {R"("keys": [{"time": 0}]})", R"("visible": false})", R"("parent": "a"})",
                                         R"("scale": [1, 1, 2]})", R"("yaw": 0}, {"asset": "house", "parent": "b"})"}) {
        SCOPED_TRACE(cause);
        const World read = placing(fmt::format(R"({{"asset": "house", "name": "a"}},
            {{"asset": "cart", "name": "b", "position": [0, 0, 5], "opacity": 0.5, "tint": [1, 0, 0], {})",
                                               cause));
        const WorldInstance& carrier = read.instances.at(1);
        const WorldInstance& body = read.instances.at(2);
        EXPECT_THAT(read.models.at(carrier.model).parts, IsEmpty());
        EXPECT_EQ(std::tuple(carrier.instance.transform.position.z, carrier.instance.opacity), std::tuple(5, 0.5));
        EXPECT_EQ(std::tuple(body.parent, read.instances.at(3).parent), std::tuple(1U, 2U));
        EXPECT_EQ(body.instance.keys.at(0).position, (Position{1, 0, 0}));
        EXPECT_EQ(std::tuple(body.instance.name, body.instance.opacity, body.instance.tint),
                  std::tuple("b/body", 1, Vec3{1, 0, 0}));
    }
}

}  // namespace
}  // namespace highvane::test
