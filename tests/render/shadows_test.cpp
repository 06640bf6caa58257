// The sun's shadows: that they are there, and that they stand still.
#include "core/math.h"
#include "render/shadows/cascades.h"
#include "render/support/rig.h"

#include <random>

namespace highvane::test {
namespace {

/// White matte ground that shows 0.5 in the sun, and nothing in shadow.
void lay_ground(Rig& rig, Vec3 sun, float distance = 100, Position origin = {}) {
    rig.place(quad(), {.specular = 0}, {origin, Quaternion::about({1, 0, 0}, -90), {300, 300, 1}});
    const float slant = -normalize(to_glm(sun)).y;
    rig.scene.set_lighting(
        {.sun = Sun{.direction = sun, .intensity = 3.14159F / 2 / slant, .shadow_distance = distance}});
}

double sunlit_share(const Image& picture) {
    return decoded(pixel_at(picture).r) * 2;
}

TEST(SunShadows, FallFromAPillarBehindTheCamera) {
    Rig rig;
    lay_ground(rig, {0, -0.1F, -1});
    rig.place(cube(), {}, {.position = {0, 15, 200}, .scale = {2, 15, 2}});
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_NEAR(sunlit_share(rig.draw({.position = {0, 2, 0}, .target = {0, 0, -5}}).picture), 0, 0.01);
    }
    EXPECT_NEAR(sunlit_share(rig.draw({.position = {0, 2, 0}, .target = {5, 0, -5}}).picture), 1, 0.02);
}

TEST(SunShadows, FallFromWhatAWallHidesFromTheCamera) {
    Rig rig;
    lay_ground(rig, {0, -1, 1});
    rig.place(cube(), {}, {.position = {0, 1, -6}, .scale = {9, 1.5F, 0.1F}});
    rig.place(cube(), {}, {.position = {0, 30, -30}});
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_NEAR(sunlit_share(rig.draw({.position = {0, 1, 4}, .target = {}}).picture), 0, 0.01);
    }
}

TEST(SunShadows, LeaveOpenGroundCleanAtAnySlant) {
    for (const float height : {5.0F, 0.6F, 0.08F}) {
        Rig rig({.size = {160, 120}});
        lay_ground(rig, {1, -height, 0.4F});
        for (const std::uint32_t taps : {2U, 4U}) {
            rig.settings().shadow_taps = taps;
            const Image picture = rig.draw({.position = {0, 3, 0}, .target = {2, 0, -4}, .fov = 66}).picture;
            EXPECT_EQ(count_pixels(picture, [](Rgba color) { return std::abs(color.r - 188) > 2; }), 0) << height;
        }
    }
}

TEST(SunShadows, HoldInEveryCascadeAndFadeOutAtTheirDistance) {
    Rig rig;
    lay_ground(rig, {0, -1, 0});
    rig.place(cube(), {}, {.position = {0, 500, 0}, .scale = {4, 1, 4}});
    const auto from = [&](double height) {
        return sunlit_share(rig.draw({.position = {0, height, 0}, .target = {}, .fov = 30}).picture);
    };
    for (const std::uint32_t cascades : {1U, 2U, 4U}) {
        rig.settings().cascades = cascades;
        for (const double height : {1.0, 8.0, 25.0, 85.0}) EXPECT_NEAR(from(height), 0, 0.01) << height;
        EXPECT_NEAR(from(95), 0.5, 0.03);
        EXPECT_NEAR(from(101), 1, 0.02);
    }
}

/// Where the edge of a box's shadow crosses a line on the ground, found from the light summed along a row of pixels.
TEST(SunShadows, KeepTheirEdgesInPlaceWhileTheCameraTravelsTurnsAndZooms) {
    Rig rig({.size = {400, 400}});
    rig.settings().cascades = 1;
    rig.settings().shadow_size = 128;
    lay_ground(rig, {0.3F, -1, 0.2F}, 12);
    rig.place(cube(), {}, {{-6 - 20, 20, -4}, Quaternion::about({0, 1, 0}, 0.3F), {20, 0.01F, 20}});
    const auto edge = [&](double x, double turn, float fov) {
        Camera camera{.position = {x, 5, 0}, .target = {x, 0, 0}, .up = Vec3{0, 0, -1}, .fov = fov};
        camera.up = Vec3{static_cast<float>(std::sin(turn)), 0, static_cast<float>(-std::cos(turn))};
        const Image picture = rig.draw(camera).picture;
        const double pixel_size = 2 * 5 * std::tan(glm::radians(fov) / 2) / 400;
        double lit = 0;
        double full = 0;
        for (std::uint32_t i = 0; i < 400; ++i) {
            const double light =
                decoded((std::abs(std::sin(turn)) > 0.5 ? pixel(picture, 200, i) : pixel(picture, i, 200)).r);
            lit += light;
            full = std::max(full, light);
        }
        return x + (200 - lit / full) * pixel_size;
    };
    const Camera narrow{.fov = 30};
    const render::Eye eye(narrow, {}, {400, 400});
    const scene::State lit_alike{.lighting = rig.scene.lighting()};
    const double texel =
        render::fit_cascades({lit_alike, {lit_alike.lighting}, rig.settings(), narrow, eye, eye, 0}, false)
            .list.at(0)
            .grid.texel;
    const double first = edge(0, 0, 30);
    ASSERT_NEAR(first, 0, 2 * texel);
    for (const double step : {0.13, 0.4, 0.77, 2.5})
        EXPECT_NEAR(edge(step * texel, 0, 30), first, 0.03 * texel) << step;
    for (const double quarters : {1.0, 2.0}) EXPECT_NEAR(edge(0, glm::radians(90 * quarters), 30), first, 0.05 * texel);
    for (const float fov : {30.1F, 33.0F, 40.0F}) EXPECT_NEAR(edge(0, 0, fov), first, texel) << fov;
}

/// A view with the cache and one without, of the same village.
struct TwoViews : Rig {
    static constexpr ViewOptions options{.size = {240, 136}};
    World world = village(10);
    std::vector<InstanceId> instances = scene.add_world(world);
    View uncached = renderer.create_view(options);

    TwoViews() : Rig(options) {}

    /// @returns how many casters the view with the cache drew.
    std::uint64_t compare(const Camera& camera, double time = 0) {
        settings().shadow_cache = false;
        renderer.render(scene, uncached, camera, time);
        settings().shadow_cache = true;
        const Shown shown = draw(camera, time);
        EXPECT_TRUE(same_picture(shown.picture, uncached.read_color()));
        return shown.pass("sun_shadows").instances_drawn;
    }
};

TEST(ShadowCache, ScrollsWithTheCameraAndDrawsNothingWhileItRests) {
    TwoViews rig;
    rig.settings().shadow_size = 500;
    const auto at = [](double step) {
        const Position eye{step * 1.5, 14, step * step / 20};
        return Camera{.position = eye, .target = {eye.x + 20 * std::cos(step / 8), 0, eye.z + 20 * std::sin(step / 8)}};
    };
    const std::uint64_t first = rig.compare(at(0));
    std::uint64_t later = 0;
    for (int step = 1; step <= 40; ++step) later += rig.compare(at(step));
    EXPECT_LT(later / 40, first / 2);
    EXPECT_EQ(rig.compare(at(40)), 0);
    EXPECT_GT(rig.compare(at(3)), 0);
}

TEST(ShadowCache, FollowsEveryKindOfEdit) {
    TwoViews rig;
    Camera camera{.position = {20, 25, 0}, .target = {24, 0, 20}};
    const std::uint64_t all = rig.compare(camera);
    const Transform aloft{{30, 22, 22}, Quaternion::about({1, 0, 0}, -90), {4, 4, 1}};
    const auto stripes = [](std::uint32_t width) {
        return painted({16, 1},
                       [&](std::uint32_t x, std::uint32_t) { return Rgba(255, 255, 255, x < width ? 255 : 0); });
    };
    Material material = rig.mapped({.alpha_cutoff = 0.5F}, MapSlot::base_color, stripes(8));
    const InstanceId awning = rig.place(quad(), material, aloft);
    EXPECT_LT(rig.compare(camera), all / 2);

    rig.scene.set_transform(awning, {{36, 20, 20}, aloft.rotation, aloft.scale});
    EXPECT_LT(rig.compare(camera), all / 2);
    rig.scene.set_texture(material.map(MapSlot::base_color).texture, stripes(3));
    rig.compare(camera);
    const Part part = rig.scene.model(rig.scene.instance(awning).model).parts.front();
    rig.scene.set_mesh(part.mesh, ball(8));
    rig.compare(camera);
    material.map(MapSlot::base_color).scroll = {0.3F, 0};
    rig.scene.set_material(part.material, material);
    for (const double time : {0.0, 1.0}) rig.compare(camera, time);
    rig.scene.remove(awning);
    rig.compare(camera);

    Lighting lighting = rig.scene.lighting();
    lighting.sun->direction.x += 0.1F;
    rig.scene.set_lighting(lighting);
    rig.compare(camera);
    rig.scene.add_instance({.model = rig.model(quad()), .transform = aloft, .layers = 2});
    rig.compare(camera);
    camera.layers = 1;
    rig.compare(camera);
    rig.scene = Scene();
    rig.scene.add_world(village(3));
    rig.compare(camera);
}

TEST(ShadowCache, PutsMoversOnTopWithoutRedrawingWhatIsFixed) {
    TwoViews rig;
    const Camera camera{.position = {20, 25, 0}, .target = {24, 0, 20}};
    const InstanceId mover = rig.scene.add_instance({.model = rig.model(cube()), .mobility = Mobility::moving});
    rig.compare(camera);
    for (int step = 0; step < 4; ++step) {
        rig.scene.set_transform(mover, {.position = {24.0 + step * 3, 16, 20}, .scale = {3, 1, 3}});
        EXPECT_THAT(rig.compare(camera), testing::AllOf(testing::Gt(0), testing::Le(4)));
    }
}

TEST(FarFromTheOrigin, ASmallCubeAndItsShadowLookAsTheyDoAtIt) {
    const auto run = [](double shift) {
        Rig rig({.size = {160, 120}});
        // The shadow map's grid is anchored in the world, so its texels must be smaller than a pixel to compare.
        rig.settings().shadow_size = 2048;
        lay_ground(rig, {1, -1, 0.3F}, 3, {shift, shift, shift});
        rig.place(cube(), {.base_color = {1, 0, 0, 1}},
                  {.position = {shift, shift + 0.05, shift}, .scale = {0.05F, 0.05F, 0.05F}});
        std::vector<Image> frames;
        for (int frame = 0; frame < 5; ++frame) {
            const double x = shift + frame * 0.001;
            frames.push_back(
                rig.draw({.position = {x, shift + 0.6, shift + 0.8}, .target = {x, shift, shift}, .fov = 30}).picture);
        }
        return frames;
    };
    const std::vector<Image> near = run(0);
    const std::vector<Image> far = run(1e6);
    for (std::size_t frame = 0; frame < near.size(); ++frame) {
        ASSERT_GT(count_pixels(near[frame], [](Rgba color) { return color.r < 30; }), 200);
        std::size_t moved = 0;
        for (std::uint32_t i = 0; i < 160 * 120; ++i) {
            const Rgba a = pixel(near[frame], i % 160, i / 160);
            const Rgba b = pixel(far[frame], i % 160, i / 160);
            moved +=
                std::abs(decoded(a.r) - decoded(b.r)) > 0.25 || std::abs(decoded(a.g) - decoded(b.g)) > 0.25 ? 1 : 0;
        }
        EXPECT_LE(moved, 2) << frame;
    }
}

TEST(Cascades, HoldTheirSliceAndKeepAllThatCanShadeIt) {
    std::minstd_rand random(3);
    const auto any = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    const Settings settings;
    for (int trial = 0; trial < 200; ++trial) {
        const glm::dvec3 toward_sun =
            normalize(trial % 10 == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(any(), any(), any()));
        const scene::State scene{.lighting = {.sun = Sun{.direction = from_glm(glm::vec3(-toward_sun))}}};
        Camera camera{.position = {any() * 1e5, 0, 0}, .fov = static_cast<float>(70 + 60 * any())};
        camera.target = {camera.position.x + any(), any(), any()};
        if (trial % 3 == 0) camera.height = 30;
        const render::Eye eye(camera, {}, {1600, 900});
        const render::Cascades cascades =
            render::fit_cascades({scene, {scene.lighting}, settings, camera, eye, eye, 0}, false);
        for (int point = 0; point < 50; ++point) {
            const double depth = 50.05 + 49.9 * any();
            const glm::vec3 seen = eye.axes * eye.point_at({any() < 0 ? -1 : 1, any()}, depth);
            int index = 0;
            while (depth > cascades.constants.ends[index]) ++index;
            const render::Cascade& cascade = cascades.list.at(index);
            const glm::vec3 clip = cascade.to_clip * glm::vec4(seen, 1);
            ASSERT_TRUE(std::abs(clip.x) < 1 && std::abs(clip.y) < 1 && clip.z > 0 && clip.z < 1) << trial;
            const glm::vec3 caster = seen + glm::vec3(toward_sun * (any() + 1) * 100.0);
            const render::TileSpan tiles = tiles_under(cascade.to_tiles, render::upright_box(caster, {}));
            ASSERT_FALSE((render::TileMask::of(tiles) & cascade.needed).empty()) << trial;
            for (const glm::vec4& plane : cascade.back_planes) ASSERT_GE(dot(plane, glm::vec4(caster, 1)), 0) << trial;
        }
    }
}

}  // namespace
}  // namespace highvane::test
