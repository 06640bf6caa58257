// glTF materials, textures and their extensions.
#include "support.h"

namespace highvane::test {
namespace {

class Materials : public Files {
protected:
    /// Texture 0 is red and texture 1 green, unless `more` gives the textures.
    ModelData with_material(std::string_view json, std::string_view more = red_and_green) {
        write("red.png", png(255, 0, 0));
        write("green.png", png(0, 255, 0));
        return model(Gltf().glb(
            fmt::format(R"({}, "materials": [{}], {})", one_primitive("", R"(, "material": 0)"), json, more)));
    }
    MaterialData material(std::string_view json, std::string_view more = red_and_green) {
        return with_material(json, more).materials.at(0);
    }

    static constexpr std::string_view red_and_green =
        R"("textures": [{"source": 0}, {"source": 1}], "images": [{"uri": "red.png"}, {"uri": "green.png"}])";
    static constexpr std::string_view textured = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";
};

/// The slots that hold an image, each with whether that is red.
std::map<MapSlot, bool> reds(const MaterialData& data) {
    std::map<MapSlot, bool> slots;
    for (const auto& [slot, image] : data.images) slots[slot] = image->bytes.at(0) == 255;
    return slots;
}

TEST_F(Materials, APrimitiveWithoutOneIsRoughWhiteMetal) {
    EXPECT_EQ(model(Gltf().glb(one_primitive())).materials.at(0).material, Material{.metallic = 1});
}

TEST_F(Materials, MetallicRoughnessIsReadWithItsExtensions) {
    const MaterialData read =
        material(R"({"name": "brass", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0.6,
                                 "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 1, "strength": 0.7},
        "emissiveFactor": [1, 0.5, 0], "emissiveTexture": {"index": 0},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_ior": {"ior": 1.3},
            "KHR_materials_specular": {"specularFactor": 0.8, "specularColorFactor": [2, 1, 0],
                                       "specularTexture": {"index": 1}, "specularColorTexture": {"index": 0}}}})");
    EXPECT_EQ(read.material, (Material{.name = "brass",
                                       .base_color = {0.1F, 0.2F, 0.3F, 0.4F},
                                       .metallic = 0.5F,
                                       .roughness = 0.6F,
                                       .emissive = {4, 2, 0},
                                       .normal_scale = 2,
                                       .occlusion_strength = 0.7F,
                                       .specular = 0.8F,
                                       .specular_color = {2, 1, 0},
                                       .ior = 1.3F,
                                       .double_sided = true,
                                       .alpha_cutoff = 0.25F}));
    using enum MapSlot;
    EXPECT_EQ(reds(read), (std::map<MapSlot, bool>{{base_color, true},
                                                   {metallic_roughness, false},
                                                   {normal, true},
                                                   {occlusion, false},
                                                   {emissive, true},
                                                   {specular, false},
                                                   {specular_color, true}}));
}

TEST_F(Materials, SpecularGlossinessAndUnlitChooseTheShading) {
    const MaterialData glossy =
        material(R"({"alphaMode": "BLEND", "extensions": {"KHR_materials_pbrSpecularGlossiness": {
        "diffuseFactor": [1, 0, 0, 0.5], "specularFactor": [0, 1, 0], "glossinessFactor": 0.25,
        "diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}})");
    EXPECT_EQ(glossy.material, (Material{.shading = Shading::specular_glossiness,
                                         .base_color = {1, 0, 0, 0.5F},
                                         .specular_color = {0, 1, 0},
                                         .glossiness = 0.25F,
                                         .blend = Blend::alpha}));
    EXPECT_EQ(reds(glossy), (std::map<MapSlot, bool>{{MapSlot::base_color, true}, {MapSlot::specular_color, false}}));
    EXPECT_EQ(material(R"({"emissiveFactor": [1, 1, 1], "extensions": {"KHR_materials_unlit": {}}})").material,
              Material{.shading = Shading::unlit});
}

TEST_F(Materials, EverySamplerModeIsRead) {
    const auto sampler = [&](std::string_view members) {
        const std::string more = fmt::format(
            R"("textures": [{{"source": 0, "sampler": 0}}], "images": [{{"uri": "red.png"}}], "samplers": [{{{}}}])",
            members);
        return material(textured, more).material.map(MapSlot::base_color).sampler;
    };
    EXPECT_EQ(sampler(R"("minFilter": 9987, "wrapS": 10497)"), Sampler{});
    EXPECT_EQ(sampler(R"("magFilter": 9728, "wrapS": 33071, "wrapT": 33648)"),
              (Sampler{.magnify = Filter::nearest, .wrap_u = Wrap::clamp, .wrap_v = Wrap::mirror}));
    EXPECT_EQ(sampler(R"("minFilter": 9728)"), (Sampler{.minify = Filter::nearest, .mip = MipFilter::none}));
    EXPECT_EQ(sampler(R"("minFilter": 9729)"), Sampler{.mip = MipFilter::none});
    EXPECT_EQ(sampler(R"("minFilter": 9984)"), (Sampler{.minify = Filter::nearest, .mip = MipFilter::nearest}));
    EXPECT_EQ(sampler(R"("minFilter": 9985)"), Sampler{.mip = MipFilter::nearest});
    EXPECT_EQ(sampler(R"("minFilter": 9986)"), Sampler{.minify = Filter::nearest});
}

TEST_F(Materials, ATextureTransformIsReadInDegrees) {
    const Map map = material(R"({"emissiveTexture": {"index": 0, "texCoord": 0, "extensions": {"KHR_texture_transform":
        {"offset": [1, 2], "scale": [3, 4], "rotation": 1.5707963267948966, "texCoord": 1}}}})")
                        .material.map(MapSlot::emissive);
    EXPECT_EQ(map, (Map{.uv_set = 1, .offset = {1, 2}, .rotation = 90, .scale = {3, 4}}));
}

TEST_F(Materials, AHigherUvSetTakesAFreePlace) {
    Gltf gltf;
    gltf.accessor(floats({7, 8, 0, 0, 0, 0}), Gltf::f32, "VEC2", 3);
    write("red.png", png(255, 0, 0));
    const ModelData read = model(gltf.glb(one_primitive(R"(, "TEXCOORD_3": 1)", R"(, "material": 0)") + R"(,
        "textures": [{"source": 0}], "images": [{"uri": "red.png"}],
        "materials": [{"normalTexture": {"index": 0}, "occlusionTexture": {"index": 0, "texCoord": 3},
                       "emissiveTexture": {"index": 0, "texCoord": 4}}])"));
    EXPECT_EQ(read.materials.at(0).material.map(MapSlot::occlusion).uv_set, 1);
    EXPECT_EQ(read.meshes.at(0).uvs[1].at(0), (Vec2{7, 8}));
    EXPECT_THAT(read.warnings, ElementsAre(HasSubstr("maps on set 4 are left out")));
}

TEST_F(Materials, AnExtensionsImageIsPreferredOnlyIfItCanBeRead) {
    const auto is_red = [&](std::string_view extension) {
        const std::string more =
            replaced(std::string(red_and_green), R"("source": 0)",
                     fmt::format(R"("source": 0, "extensions": {{"{}": {{"source": 1}}}})", extension));
        return reds(material(textured, fmt::format(R"({}, "extensionsRequired": ["{}"])", more, extension)))
            .at(MapSlot::base_color);
    };
    EXPECT_FALSE(is_red("EXT_texture_webp"));
    EXPECT_FALSE(is_red("MSFT_texture_dds"));
    EXPECT_TRUE(is_red("KHR_texture_basisu"));
}

TEST_F(Materials, EqualImagesAreOneWhereverTheyLie) {
    Gltf gltf;
    gltf.view(png(255, 0, 0));
    write("red.png", png(255, 0, 0));
    const MaterialData read = model(gltf.glb(one_primitive("", R"(, "material": 0)") + R"(,
        "materials": [{"normalTexture": {"index": 0}, "emissiveTexture": {"index": 1}}],
        "textures": [{"source": 0}, {"source": 1}],
        "images": [{"bufferView": 1, "mimeType": "image/jpeg"}, {"uri": "red.png"}])"))
                                  .materials.at(0);
    EXPECT_EQ(read.images.at(MapSlot::normal), read.images.at(MapSlot::emissive));
}

TEST_F(Materials, AMissingOrBrokenImageIsAWarning) {
    write("cut.png", png(1, 2, 3).substr(0, 40));
    write("cube.dds", DdsFile{.code = "DXT1", .shape = 0xFE00}.with(std::string(48, 0)));
    for (const auto& [uri, cause] : std::map<std::string, std::string>{{"absent.png", "absent.png: no such file"},
                                                                       {"cut.png", "cut short"},
                                                                       {"cube.dds", "cube map"},
                                                                       {"data:image/png;base64,???", "not base64"}}) {
        const ModelData read = with_material(textured, replaced(std::string(red_and_green), "red.png", uri));
        EXPECT_THAT(read.materials.at(0).images, IsEmpty());
        EXPECT_THAT(read.warnings, ElementsAre(AllOf(HasSubstr("images[0]"), HasSubstr(cause), HasSubstr("neutral"))));
    }
}

TEST_F(Materials, AnImagePastTheLimitIsAnError) {
    write("huge.png", png({20000, 20000}, 8, 6, ""));
    EXPECT_THAT(error_of([&] { material(textured, replaced(std::string(red_and_green), "red", "huge")); }),
                HasSubstr(R"(images[0]: "huge.png": its size of 20000x20000 is past the limit)"));
}

}  // namespace
}  // namespace highvane::test
