// Camera paths, and cameras that frame a box.
#include <highvane/camera.h>

#include "core/math.h"

#include <gmock/gmock.h>
#include <glm/gtc/matrix_transform.hpp>

namespace highvane {
namespace {

TEST(CameraPath, MovesLinearlyAndHoldsItsEnds) {
    const CameraPath path{.camera = {.fov = 30}, .keys = {{1, {0, 0, 0}, {0, 0, -1}}, {3, {8, 0, 0}, {8, 4, -1}}}};
    EXPECT_EQ(path.duration(), 3);
    EXPECT_EQ(path.at(-5).position, (Position{0, 0, 0}));
    EXPECT_EQ(path.at(1.5).position, (Position{2, 0, 0}));
    EXPECT_EQ(path.at(1.5).target, (Position{2, 1, -1}));
    EXPECT_EQ(path.at(1.5).fov, 30);
    EXPECT_EQ(path.at(99).position, (Position{8, 0, 0}));
}

TEST(CameraPath, TwoKeysAtOneTimeMakeACut) {
    const CameraPath path{.keys = {{0, {0, 0, 0}}, {2, {2, 0, 0}}, {2, {50, 0, 0}}, {4, {52, 0, 0}}}};
    EXPECT_EQ(path.at(1).position.x, 1);
    EXPECT_EQ(path.at(2).position.x, 50);
    EXPECT_EQ(path.at(3).position.x, 51);
}

TEST(CameraPath, WithoutKeysIsItsCamera) {
    const CameraPath path{.camera = {.position = {1, 2, 3}}};
    EXPECT_EQ(path.duration(), 0);
    EXPECT_EQ(path.at(7).position, (Position{1, 2, 3}));
}

/// How far out the corners of `bounds` reach, where 1 is the edge of the view or of its depth range.
glm::dvec3 reach_in_view(const Camera& camera, const Bounds& bounds, Size size) {
    const double aspect = static_cast<double>(size.width) / size.height;
    const glm::dmat4 to_clip =
        glm::perspective<double>(glm::radians(camera.fov), aspect, *camera.near_plane, *camera.far_plane) *
        glm::lookAt(to_glm(camera.position), to_glm(camera.target), {0, 1, 0});
    glm::dvec3 reach(0);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high(corner & 1, corner & 2, corner & 4);
        const glm::dvec4 clip = to_clip * glm::dvec4(glm::mix(to_glm(bounds.min), to_glm(bounds.max), high), 1);
        reach = glm::max(reach, glm::abs(glm::dvec3(clip) / clip.w));
    }
    return reach;
}

TEST(Framing, FillsWideAndTallViewsWithTheWholeBox) {
    for (const Bounds& bounds :
         {Bounds{{-1, -1, -1}, {1, 1, 1}}, {{1e6, 0, 0}, {1e6 + 9000, 9000, 5}}, {{0, 0, 0}, {1e-4, 1e-4, 1e-4}}}) {
        for (const Size size : {Size{1280, 720}, {300, 900}}) {
            const Camera camera = Camera::framing(bounds, size);
            const glm::dvec3 reach = reach_in_view(camera, bounds, size);
            EXPECT_THAT(std::max(reach.x, reach.y), testing::AllOf(testing::Gt(0.5), testing::Lt(1)));
            EXPECT_LT(reach.z, 1);
            EXPECT_GT(camera.position.z, bounds.max.z);
        }
    }
}

TEST(Framing, LooksFromMinusYWhenZIsUp) {
    const Camera camera = Camera::framing({{-1, -1, -1}, {1, 1, 1}}, {64, 64}, 45, {.up = UpAxis::z});
    EXPECT_LT(camera.position.y, -1);
    EXPECT_EQ(camera.position.z, 0);
}

TEST(Framing, StandsBackFromASinglePoint) {
    const Camera camera = Camera::framing({{2, 2, 2}, {2, 2, 2}}, {64, 64});
    EXPECT_GT(camera.position.z - 2, *camera.near_plane);
    EXPECT_GT(*camera.near_plane, 0);
}

}  // namespace
}  // namespace highvane
