// Pixels against values that are worked out here, from the formulas of glTF and its extensions.
#include "core/math.h"
#include "render/support/rig.h"

#include <numbers>

namespace highvane::test {
namespace {

constexpr double half_turn = std::numbers::pi;

/// Appendix B of the glTF specification, times the cosine, for a surface that faces +Z.
glm::dvec3 gltf_response(const Material& material, glm::dvec3 light, glm::dvec3 eye) {
    const glm::dvec3 halfway = normalize(light + eye);
    const double a2 = std::pow(material.roughness, 4);
    const double distribution = a2 / (half_turn * std::pow(halfway.z * halfway.z * (a2 - 1) + 1, 2));
    const double visibility = 0.5 / (eye.z * std::sqrt(a2 + (1 - a2) * light.z * light.z) +
                                     light.z * std::sqrt(a2 + (1 - a2) * eye.z * eye.z));
    const double specular = distribution * visibility;
    const double rise = std::pow(1 - dot(eye, halfway), 5);
    const glm::dvec3 base(to_glm(material.base_color));
    const glm::dvec3 f0 =
        min(std::pow((material.ior - 1) / (material.ior + 1), 2) * glm::dvec3(to_glm(material.specular_color)), 1.0);
    const glm::dvec3 fresnel = (f0 + (1.0 - f0) * rise) * double{material.specular};
    const glm::dvec3 dielectric =
        (1 - std::max({fresnel.r, fresnel.g, fresnel.b})) * base / half_turn + fresnel * specular;
    return mix(dielectric, specular * (base + (1.0 - base) * rise), double{material.metallic}) * light.z;
}

TEST(Shading, FollowsTheGltfFormulasInBothShaders) {
    Rig rig;
    const MaterialId id = rig.scene.add_material({});
    rig.scene.add_instance({.model = rig.scene.add_model(rig.scene.add_mesh(quad()), id)});
    const std::vector<Material> materials{{.base_color = {0.8F, 0.3F, 0.1F, 1}},
                                          {.base_color = {0.1F, 0.2F, 0.3F, 1}, .roughness = 0.35F},
                                          {.base_color = {0.9F, 0.6F, 0.2F, 1}, .metallic = 1, .roughness = 0.6F},
                                          {.base_color = {0.2F, 0.9F, 0.5F, 1}, .metallic = 0.5F, .roughness = 0.45F},
                                          {.base_color = {0.1F, 0.1F, 0.1F, 1},
                                           .roughness = 0.5F,
                                           .specular = 0.5F,
                                           .specular_color = {2, 1, 0.2F},
                                           .ior = 2.4F}};
    for (const Material& material : materials) {
        rig.scene.set_material(id, material);
        for (const glm::dvec3 toward : {glm::dvec3(0, 0, 1), glm::dvec3(-1, 0.2, 1), glm::dvec3(-3, 1, 0.6)}) {
            for (const glm::dvec3 eye : {glm::dvec3(0, 0, 4), glm::dvec3(4, -1, 2)}) {
                rig.scene.set_lighting({.sun = Sun{from_glm(glm::vec3(-toward)), {1, 0.9F, 0.8F}, 1.5F}});
                const Camera camera{.position = from_glm(eye), .target = {}, .height = 1};
                const Rgba expected =
                    encoded(gltf_response(material, normalize(toward), normalize(eye)) * glm::dvec3(1, 0.9, 0.8) * 1.5);
                EXPECT_TRUE(near_color(pixel_at(rig.reference(camera)), expected, 1));
                EXPECT_TRUE(near_color(pixel_at(rig.draw(camera).picture), expected, 1));
            }
        }
    }
}

TEST(Shading, AmbientMultipliesTextureVertexColourFactorAndTint) {
    Rig rig;
    Mesh mesh = quad();
    mesh.colors.assign(4, {0.5F, 1, 1, 1});
    const Material material =
        rig.mapped({.base_color = {1, 0.5F, 1, 1}}, MapSlot::base_color, solid({200, 220, 240, 255}));
    rig.scene.add_instance({.model = rig.model(mesh, material), .tint = {1, 1, 0.25F}});
    rig.scene.set_lighting({.ambient = {0.8F, 0.8F, 0.8F}});
    const Rgba expected = encoded(glm::dvec3(decoded(200) * 0.5, decoded(220) * 0.5, decoded(240) * 0.25) * 0.8);
    EXPECT_TRUE(near_color(pixel_at(rig.reference()), expected));
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), expected));
}

TEST(Shading, AWorldWithoutLightIsBlack) {
    Rig rig;
    rig.place(quad());
    EXPECT_EQ(pixel_at(rig.draw().picture), Rgba(0, 0, 0, 255));
}

TEST(Shading, ShowsABackFaceOnlyIfDoubleSidedAndLightsItByItsOwnSide) {
    Rig rig;
    const Transform turned{.rotation = Quaternion::about({0, 1, 0}, 180)};
    rig.scene.set_lighting({.sun = Sun{.direction = {0, 0, -1}, .intensity = 2}, .background = {0, 0, 1}});
    rig.place(quad(), {}, turned);
    EXPECT_EQ(pixel_at(rig.draw().picture), Rgba(0, 0, 255, 255));
    rig.place(quad(), {.double_sided = true}, turned);
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded(gltf_response({}, {0, 0, 1}, {0, 0, 1}) * 2.0)));
}

TEST(Shading, KeepsNormalsRightUnderUnevenScale) {
    Rig rig;
    const auto slope = [](glm::vec2 uv) { return SheetPoint{{uv.x * 2 - 1, 1 - uv.y * 2, 1 - uv.x * 2}, {1, 0, 1}}; };
    rig.place(sheet(1, slope), {.specular = 0}, {.scale = {3, 1, 1}});
    rig.scene.set_lighting(
        {.sun = Sun{.direction = {-1, 0, 0}, .intensity = std::numbers::pi_v<float>, .shadows = false}});
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded(glm::dvec3(1 / std::sqrt(10.0)))));
}

TEST(Shading, FogRisesLinearlyAndLeavesTheBackgroundAlone) {
    Rig rig;
    rig.place(quad(), unlit({1, 0, 0, 1}), {.scale = {0.5F, 0.5F, 1}});
    rig.scene.set_lighting({.background = {0, 0, 1}, .fog = Fog{{0, 1, 0}, 3, 11}});
    const Image picture = rig.draw().picture;
    EXPECT_TRUE(near_color(pixel_at(picture), encoded({0.75, 0.25, 0})));
    EXPECT_EQ(pixel(picture, 0, 0), Rgba(0, 0, 255, 255));
}

TEST(ToneMaps, GiveTheirPublishedValuesOnSurfacesAndBackgroundAlike) {
    struct Case {
        ToneMap curve;
        glm::vec3 light;
        glm::dvec3 shown;
    };
    Rig rig;
    rig.settings().exposure = 2;
    const MaterialId id = rig.scene.add_material({});
    rig.scene.add_instance({rig.scene.add_model(rig.scene.add_mesh(quad()), id), {.scale = {0.5F, 0.5F, 1}}});
    for (const auto& [curve, light, shown] :
         std::vector<Case>{{ToneMap::none, {0.2, 0.5, 3}, {0.2, 0.5, 1}},
                           {ToneMap::neutral, {0.5, 0.3, 0.2}, {0.46, 0.26, 0.16}},
                           {ToneMap::neutral, {0.04, 0.04, 0.5}, {0.01, 0.01, 0.47}},
                           {ToneMap::neutral, {4, 1, 0.1}, {0.9833, 0.4683, 0.3138}},
                           {ToneMap::aces, {0.18, 0.18, 0.18}, {0.2131, 0.2131, 0.2131}}}) {
        rig.settings().tonemap = curve;
        rig.scene.set_material(id, unlit(from_glm(glm::vec4(light / 2.0F, 1))));
        rig.scene.set_lighting({.background = from_glm(light / 2.0F)});
        for (const Image& picture : {rig.draw().picture, rig.reference()}) {
            EXPECT_TRUE(near_color(pixel_at(picture), encoded(shown), 1));
            EXPECT_TRUE(near_color(pixel(picture, 0, 0), encoded(shown), 1));
        }
    }
}

TEST(Shading, MapsScaleMetalRoughnessOcclusionAndEmission) {
    Rig rig;
    Material material{
        .base_color = {0.9F, 0.5F, 0.2F, 1}, .metallic = 1, .emissive = {0, 0, 0.5F}, .occlusion_strength = 0.5F};
    material = rig.mapped(material, MapSlot::metallic_roughness, solid({0, 153, 102, 255}));
    material = rig.mapped(material, MapSlot::occlusion, solid({51, 0, 0, 255}));
    rig.place(quad(), rig.mapped(material, MapSlot::emissive, solid({128, 128, 128, 255})));
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, -1}}, .ambient = {0.5F, 0.5F, 0.5F}});

    const Material factors{.base_color = material.base_color, .metallic = 0.4F, .roughness = 0.6F};
    const glm::dvec3 sun = gltf_response(factors, normalize(glm::dvec3(0, 1, 1)), {0, 0, 1});
    const glm::dvec3 ambient = glm::dvec3(0.9, 0.5, 0.2) * 0.5 * (1 - 0.4) * glm::mix(1.0, 0.2, 0.5);
    EXPECT_TRUE(
        near_color(pixel_at(rig.draw().picture), encoded(sun + ambient + glm::dvec3(0, 0, 0.5 * decoded(128)))));
}

TEST(Shading, SpecularGlossinessIsTheSameModelByOtherNames) {
    Rig rig;
    const Material glossy{.shading = Shading::specular_glossiness,
                          .base_color = {0.5F, 0.2F, 0.1F, 1},
                          .specular_color = {0.4F, 0.4F, 0.2F}};
    rig.place(quad(), rig.mapped(glossy, MapSlot::specular_color, solid({255, 255, 255, 102})));
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, -2}}});
    const Material equal{.base_color = glossy.base_color, .roughness = 0.6F, .specular_color = {10, 10, 5}};
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture),
                           encoded(gltf_response(equal, normalize(glm::dvec3(0, 1, 2)), {0, 0, 1}))));
}

TEST(Shading, BlinnPhongAddsAHighlightByShininessAndItsMap) {
    Rig rig;
    const Material shiny{.shading = Shading::blinn_phong,
                         .base_color = {0.3F, 0, 0, 1},
                         .specular_color = {0, 0.8F, 0.8F},
                         .shininess = 20};
    rig.place(quad(), rig.mapped(shiny, MapSlot::specular_color, solid({255, 255, 0, 102})));
    rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, -1}, .intensity = std::numbers::pi_v<float>}});
    const glm::dvec3 expected(0.3 * std::cos(half_turn / 4), 0.8 * std::pow(std::cos(half_turn / 8), 8), 0);
    EXPECT_TRUE(near_color(pixel_at(rig.draw().picture), encoded(expected)));
}

/// A dome's slopes as a normal map, and which half of the picture a light from the left or the top makes brighter.
TEST(NormalMaps, LightADomeFromTheSameSideAsARealOneHoweverItIsMirrored) {
    const auto dome = [](glm::vec2 uv) { return normalize(glm::vec3(uv.x * 2 - 1, 1 - uv.y * 2, 1)); };
    const Image bumps = painted({32, 32}, [&](std::uint32_t x, std::uint32_t y) {
        return Rgba(round((dome((glm::vec2(x, y) + 0.5F) / 32.0F) * 0.5F + 0.5F) * 255.0F), 255);
    });
    Rig rig;
    rig.scene.set_lighting({.sun = Sun{.direction = {2, -1, -2}, .intensity = 2, .shadows = false}});
    const InstanceId real =
        rig.place(sheet(32, [&](glm::vec2 uv) { return SheetPoint{{uv.x * 2 - 1, 1 - uv.y * 2, 0}, dome(uv)}; }));
    const Image expected = rig.draw().picture;
    ASSERT_GT(pixel_at(expected, 0.2, 0.3).r, pixel_at(expected, 0.8, 0.7).r + 50);
    rig.scene.remove(real);

    const Material material = rig.mapped({}, MapSlot::normal, bumps, {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
    for (int variant = 0; variant < 8; ++variant) {
        const bool mirrored_uvs = (variant & 1) != 0;
        Mesh mesh = quad();
        for (Vec2& uv : mesh.uvs[0]) uv.x = mirrored_uvs ? 1 - uv.x : uv.x;
        if ((variant & 2) != 0) mesh.tangents.assign(4, mirrored_uvs ? Vec4{-1, 0, 0, -1} : Vec4{1, 0, 0, 1});
        const InstanceId id = rig.place(mesh, material, {.scale = {(variant & 4) != 0 ? -1.0F : 1.0F, 1, 1}});
        EXPECT_TRUE(alike_pictures(rig.draw().picture, expected)) << "variant " << variant;
        rig.scene.remove(id);
    }
}

}  // namespace
}  // namespace highvane::test
