// Casting rays. tests/embedding compares them with what is drawn.
#include <highvane/error.h>
#include <highvane/scene.h>

#include "core/math.h"

#include <gmock/gmock.h>

namespace highvane::scene {
namespace {

/// Unit squares in the plane z = 0, facing +Z, each of two triangles.
Mesh tiles(std::uint32_t side) {
    Mesh mesh;
    for (std::uint32_t tile = 0; tile < side * side; ++tile) {
        const glm::vec3 corner(tile % side, tile / side, 0);
        for (const glm::vec3 step : {glm::vec3(0), {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}})
            mesh.positions.push_back(from_glm(corner + step));
    }
    return mesh;
}

struct Rays : testing::Test {
    Scene scene;
    MeshId mesh = scene.add_mesh(tiles(8));
    MaterialId material = scene.add_material({});
    ModelId model = scene.add_model(mesh, material);

    /// Down the Z axis from 10.
    static RayQuery down(double x = 0.75, double y = 0.25) { return {.ray = {{x, y, 10}, {0, 0, -3}}}; }
};

TEST_F(Rays, NameTheNearestTriangleWithItsPartAndTagFarFromTheOrigin) {
    constexpr double away = 1e8;
    const ModelId two = scene.add_model(Model{{{mesh, material}, {mesh, material, {.position = {0, 0, 1}}}}});
    scene.add_instance({.model = model, .transform = {.position = {away, 0, -5}}});
    const InstanceId id = scene.add_instance({.model = two, .transform = {.position = {away, 0, 2}}, .tag = 42});
    const RayHit hit = scene.cast_ray(down(away + 2.25, 1.75)).value();
    EXPECT_EQ(hit.instance, id);
    EXPECT_EQ(std::tuple(hit.tag, hit.part, hit.triangle, hit.distance), std::tuple(42, 1, 2 * (8 + 2) + 1, 7));
    EXPECT_EQ(hit.position, (Position{away + 2.25, 1.75, 3}));
    EXPECT_EQ(hit.normal, (Vec3{0, 0, 1}));
}

TEST_F(Rays, NeverSlipThroughEdgesOrCorners) {
    const Transform askew{{0.1, 0.2, 0.3}, Quaternion::about({1, 2, 3}, 40), {1.3F, 0.7F, 1}};
    scene.add_instance({.model = model, .transform = askew});
    for (int x = 1; x < 16; ++x) {
        for (int y = 1; y < 16; ++y) {
            const glm::dvec3 point = to_glm(askew) * glm::dvec4(x / 2.0, y / 2.0, 0, 1);
            EXPECT_TRUE(scene.cast_ray(down(point.x, point.y))) << x << "," << y;
        }
    }
}

TEST_F(Rays, MeetBackFacesOnlyOfDoubleSidedMaterials) {
    scene.add_instance({.model = model, .transform = {.scale = {1, 1, -1}}});
    EXPECT_FALSE(scene.cast_ray(down()));
    EXPECT_EQ(scene.cast_ray({.ray = {{1, 1, -1}, {0, 0, 1}}}).value().normal.z, -1);
    scene.set_material(material, {.double_sided = true});
    EXPECT_EQ(scene.cast_ray(down()).value().normal.z, 1);
}

TEST_F(Rays, MeetAMeshThatIsScaledFlat) {
    scene.add_instance({.model = model, .transform = {.scale = {2, 2, 0}}});
    EXPECT_NEAR(scene.cast_ray(down()).value().distance, 10, 1e-6);
}

TEST_F(Rays, KeepToTheirReachAndLayersAndToTheWorld) {
    EXPECT_FALSE(scene.cast_ray(down()));
    for (const DrawLayer layer : {DrawLayer::background, DrawLayer::foreground})
        scene.add_instance({.model = model, .transform = {.position = {0, 0, 5}}, .draw_layer = layer});
    scene.add_instance({.model = model, .layers = 2});
    const auto hits = [&](double reach, LayerMask layers) { return scene.cast_ray({down().ray, reach, layers}); };
    EXPECT_TRUE(hits(10.001, 2));
    EXPECT_FALSE(hits(9.999, all_layers));
    EXPECT_FALSE(hits(99, 1));
}

TEST_F(Rays, BadOnesAreRefused) {
    const auto error = [](const char* text) { return testing::ThrowsMessage<Error>(testing::HasSubstr(text)); };
    EXPECT_THAT([&] { (void)scene.cast_ray({.ray = {.direction = {}}}); }, error("ray: direction is zero"));
    EXPECT_THAT([&] { (void)scene.cast_ray(down(NAN)); }, error("position"));
    EXPECT_THAT([&] { (void)scene.cast_ray({.reach = -1}); }, error("reach"));
    EXPECT_THAT([] { (void)Camera().ray_through({}, {4, 0}); }, error("4x0"));
}

TEST(CameraRays, StartOnTheNearPlaneAndPassThroughThePixel) {
    const Ray corner = Camera{.fov = 90, .near_plane = 1}.ray_through({0, 0}, {200, 100});
    EXPECT_LT(distance(to_glm(corner.origin), glm::dvec3(-2, 1, -1)), 1e-6);
    EXPECT_LT(distance(to_glm(corner.direction), normalize(glm::vec3(-2, 1, -1))), 1e-6);

    const Ray flat = Camera{.target = {0, 1, 0}, .height = 10}.ray_through({150, 100}, {200, 100}, {UpAxis::z, 100});
    EXPECT_LT(distance(to_glm(flat.origin), glm::dvec3(5, 10, -5)), 1e-6);
    EXPECT_LT(distance(to_glm(flat.direction), glm::vec3(0, 1, 0)), 1e-6);
}

}  // namespace
}  // namespace highvane::scene
