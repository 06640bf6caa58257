// Light from an image of the surroundings.
#include "core/math.h"
#include "render/support/rig.h"

#include <cstring>
#include <numbers>

namespace highvane::test {
namespace {

using Radiance = std::function<glm::vec3(glm::vec3 direction)>;

SharedImage panorama(const Radiance& radiance) {
    Image image{.size = {128, 64}, .format = PixelFormat::rgba32f};
    std::vector<glm::vec4> texels;
    for (std::uint32_t y = 0; y < image.size.height; ++y) {
        for (std::uint32_t x = 0; x < image.size.width; ++x) {
            const glm::vec2 angles = (glm::vec2(x, y) + 0.5F - glm::vec2(64, 0)) / 64.0F * std::numbers::pi_v<float>;
            const float ring = std::sin(angles.y);
            texels.emplace_back(radiance({ring * std::cos(angles.x), std::cos(angles.y), ring * std::sin(angles.x)}),
                                1);
        }
    }
    image.bytes.resize(image.level_offset(1));
    std::memcpy(image.bytes.data(), texels.data(), image.bytes.size());
    return std::make_shared<const Image>(std::move(image));
}

SharedImage even(float radiance) {
    return panorama([&](glm::vec3) { return glm::vec3(radiance); });
}

/// Red towards +X, green towards +Y and blue towards +Z.
SharedImage compass() {
    return panorama([](glm::vec3 direction) { return direction * 0.5F + 0.5F; });
}

TEST(Environment, AWhiteFurnaceHidesWhiteSurfacesOfEveryRoughness) {
    Rig rig;
    rig.scene.set_lighting({.environment = Environment{.image = even(0.5F), .background = true}});
    const MaterialId id = rig.scene.add_material({});
    rig.scene.add_instance({rig.scene.add_model(rig.scene.add_mesh(ball()), id)});
    double worst = 0;
    for (const float metallic : {0.0F, 0.5F, 1.0F}) {
        for (int step = 0; step <= 10; ++step) {
            rig.scene.set_material(id, {.metallic = metallic, .roughness = static_cast<float>(step) / 10});
            const Shown shown = rig.draw();
            ASSERT_EQ(shown.pass("opaque").instances_drawn, 1);
            for (std::uint32_t i = 0; i < 64 * 64; ++i) {
                worst = std::max(worst, std::abs(decoded(pixel(shown.picture, i % 64, i / 64).g) / 0.5 - 1));
            }
        }
    }
    RecordProperty("worst_share", std::to_string(worst));
    EXPECT_LT(worst, 0.03);
}

TEST(Environment, AMatteSurfaceGetsTheCosineWeightedMean) {
    Rig rig;
    rig.scene.set_lighting({.environment = Environment{.image = compass()}});
    rig.place(quad(), {.specular = 0});
    // The cosine-weighted mean of a direction over a hemisphere is two thirds of the normal.
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0.5, 0.5, 0.5 + 1.0 / 3})));
}

TEST(Environment, AMirrorShowsWhatTheBackgroundShowsTheOtherWay) {
    Rig rig;
    rig.scene.set_lighting({.environment = Environment{.image = compass(), .background = true}});
    const Image ahead = rig.draw({.position = {}, .target = {1, 1, 1}, .fov = 10}).picture;
    EXPECT_TRUE(near_color(pixel_at(ahead), encoded(glm::dvec3(0.5 + 0.5 / std::sqrt(3.0)))));
    rig.place(quad(), {.metallic = 1, .roughness = 0});
    EXPECT_TRUE(
        near_color(pixel_at(rig.draw({.position = {-3, -3, 3}, .target = {}, .fov = 10}).picture), pixel_at(ahead)));
}

TEST(Environment, TurnsByItsYawAndStandsUprightInAZUpScene) {
    Rig rig({.size = {64, 64}}, {.up = UpAxis::z});
    rig.scene.set_lighting({.environment = Environment{.image = compass(), .yaw = 90, .background = true}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw({.position = {}, .target = {0, 0, 1}, .fov = 5}).picture),
                           encoded({0.5, 1, 0.5}), 4));
    EXPECT_TRUE(near_color(pixel_at(rig.draw({.position = {}, .target = {1, 0, 0}, .fov = 5}).picture),
                           encoded({0.5, 0.5, 1})));
}

TEST(Environment, ACubeMapHasItsFacesInTheUsualOrder) {
    Rig rig;
    const auto color = [](std::uint32_t face) { return Rgba(face * 50, 255 - face * 50, face % 2 * 255, 255); };
    Image faces = painted({16, 16 * 6}, [&](std::uint32_t, std::uint32_t y) { return color(y / 16); });
    faces.size.height = 16;
    faces.faces = 6;
    rig.scene.set_lighting(
        {.environment = Environment{.image = std::make_shared<const Image>(faces), .background = true}});
    const std::array<Position, 6> sides{{{3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 3}, {0, 0, -3}}};
    rig.place(cube(), {.metallic = 1, .roughness = 0});
    for (std::uint32_t face = 0; face < 6; ++face) {
        const Image picture = rig.draw({.position = sides.at(face), .target = {}, .height = 4}).picture;
        EXPECT_TRUE(near_color(pixel_at(picture), color(face), 3));
        EXPECT_TRUE(near_color(pixel(picture, 1, 1), color(face ^ 1U)));
    }
}

TEST(Environment, LightPastTheRangeOfAHalfKeepsItsStrength) {
    Rig rig;
    rig.scene.set_lighting({.environment = Environment{.image = even(1e6F), .intensity = 0.5e-6F}});
    rig.place(quad());
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded({0.5, 0.5, 0.5})));
}

TEST(Environment, AndTheScenesOwnLightDoNotLeakIntoEachOther) {
    Rig rig;
    rig.place(quad(), {.specular = 0}, {.scale = {0.5F, 0.5F, 1}});
    Lighting lighting{.sun = Sun{.direction = {0, 0, -1}, .color = {1, 0, 0}, .intensity = 1},
                      .ambient = {0, 0.25F, 0},
                      .environment = Environment{.image = panorama([](glm::vec3) { return glm::vec3(0, 0, 0.5); }),
                                                 .background = true}};
    const auto lit_by = [&](LightSource source) {
        lighting.source = source;
        rig.scene.set_lighting(lighting);
        const Image picture = rig.draw().picture;
        EXPECT_TRUE(near_color(pixel(picture, 0, 0), encoded({0, 0, 0.5})));
        return pixel_at(picture);
    };
    EXPECT_TRUE(near_color(lit_by(LightSource::scene), encoded({std::numbers::inv_pi, 0.25, 0}), 1));
    EXPECT_TRUE(near_color(lit_by(LightSource::environment), encoded({0, 0, 0.5}), 1));
    EXPECT_TRUE(near_color(lit_by(LightSource::all), encoded({std::numbers::inv_pi, 0.25, 0.5}), 1));
}

TEST(Environment, IsPrefilteredOnlyWhenItsImageChanges) {
    Rig rig;
    Lighting lighting{.environment = Environment{.image = even(1)}};
    rig.scene.set_lighting(lighting);
    EXPECT_GT(rig.draw().pass("prefilter").dispatches, 0);
    lighting.environment->intensity = 2;
    rig.scene.set_lighting(lighting);
    EXPECT_EQ(rig.draw().pass("prefilter").dispatches, 0);
}

}  // namespace
}  // namespace highvane::test
