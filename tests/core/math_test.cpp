// Transforms, conversions between spaces, and boxes.
#include "core/math.h"

#include <gmock/gmock.h>

namespace highvane {
namespace {

testing::AssertionResult maps(const Transform& transform, glm::dvec3 from, glm::dvec3 to) {
    const glm::dvec3 result(to_glm(transform) * glm::dvec4(from, 1));
    if (glm::distance(result, to) < 1e-5) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it gave " << result.x << ", " << result.y << ", " << result.z;
}

TEST(Transform, AQuarterTurnAboutYTakesZToX) {
    EXPECT_TRUE(maps({.rotation = Quaternion::about({0, 5, 0}, 90)}, {0, 0, 1}, {1, 0, 0}));
}

TEST(Transform, AppliesBasisThenScaleThenRotationThenPosition) {
    const Transform transform{.position = {10, 20, 30},
                              .rotation = Quaternion::about({0, 0, 1}, 90),
                              .scale = {2, 3, 4},
                              .basis = {{{1, 1, 0}, {0, 1, 0}, {0, 0, 1}}}};
    EXPECT_TRUE(maps(transform, {1, 0, 1}, {7, 22, 34}));
}

TEST(Transform, IgnoresTheLengthOfARotationUnlessItIsZero) {
    EXPECT_TRUE(maps({.rotation = {0, 3, 0, 3}}, {0, 0, 1}, {1, 0, 0}));
    EXPECT_FALSE(is_finite(to_glm(Transform{.rotation = {0, 0, 0, 0}})));
}

TEST(Transform, KeepsShearMirroringAndFarPositionsThroughAMatrix) {
    const Matrix matrix{-1, 0, 0, 0, 0.5, 2, 0, 0, 0, 0, 3, 0, 1e9 + 0.001, 2, 3, 1};
    EXPECT_EQ(Transform::from_matrix(matrix).matrix(), matrix);
}

TEST(Space, ConvertsUpAxisAndUnitsBothWays) {
    const Space centimetres{.up = UpAxis::z, .units_per_metre = 100};
    EXPECT_TRUE(maps(Space{}.to(centimetres), {1, 2, 3}, {100, -300, 200}));
    EXPECT_TRUE(maps(centimetres.to({}), {100, -300, 200}, {1, 2, 3}));
    EXPECT_EQ(centimetres.to(centimetres), Transform{});
}

TEST(Box, ATransformedBoxIsTheOneAroundItsCorners) {
    const Box box{{-1, 0, 2}, {3, 1, 4}};
    const glm::dmat4 matrix = to_glm(Transform{{5, 6, 7}, Quaternion::about({1, 2, 3}, 50), {-2, 1, 3}});
    WorldBox corners;
    EXPECT_TRUE(corners.empty());
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = glm::mix(box.min, box.max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        corners.add(glm::dvec3(matrix * glm::dvec4(point, 1)));
    }
    EXPECT_NEAR(glm::distance(transformed(box, matrix).min, corners.min), 0, 1e-9);
    EXPECT_NEAR(glm::distance(transformed(box, matrix).max, corners.max), 0, 1e-9);
}

}  // namespace
}  // namespace highvane
