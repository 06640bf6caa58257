// Material overrides, in world files and in sidecars.
#include "support.h"

namespace highvane::test {
namespace {

class Overrides : public Files {
protected:
    /// The house's first material, with `json` as its override.
    MaterialData wall(std::string_view json) {
        write("red.png", png(255, 0, 0));
        return world(fmt::format(R"("instances": [{{"asset": "house"}}], "materials": {{"wall": {}}})", json))
            .models.at(0)
            .materials.at(0);
    }
};

const Material& wall_of(const World& world, std::size_t instance) {
    return world.models.at(world.instances.at(instance).model).materials.at(0).material;
}

TEST_F(Overrides, WhatIsLeftOutKeepsTheModelsValue) {
    EXPECT_EQ(wall(R"({"base_color": [1, 0, 0]})").material,
              (Material{.name = "wall", .base_color = {1, 0, 0, 1}, .metallic = 1, .roughness = 0.5F}));
}

TEST_F(Overrides, EveryFieldOfAMaterialHasAKey) {
    const Material read = wall(R"({"shading": "blinn_phong", "base_color": [1, 2, 3, 0.5], "metallic": 0.1,
        "roughness": 0.2, "emissive": [4, 5, 6], "normal_scale": -1, "occlusion_strength": 0.3, "specular": 0.4,
        "specular_color": [7, 8, 9], "ior": 2, "glossiness": 0.6, "shininess": 80, "sphere_color": [0, 1, 0],
        "vertex_color": "emission", "flipbook": {"columns": 4, "rows": 2, "frames_per_second": 12},
        "double_sided": true, "alpha_cutoff": 0.7, "blend": "additive", "depth_write": true, "depth_offset": 3,
        "priority": -2, "lightmap_intensity": 1.5})")
                              .material;
    EXPECT_THAT(read.flipbook, testing::FieldsAre(4, 2, 12));
    // By position, so that a new field of Material stops this from compiling until it has a key.
    const auto& [name, shading, base_color, metallic, roughness, emissive, normal_scale, occlusion_strength, specular,
                 specular_color, ior, glossiness, shininess, sphere_color, lightmap_intensity, vertex_color, flipbook,
                 double_sided, alpha_cutoff, blend, depth_write, depth_offset, priority, maps] = read;
    EXPECT_EQ(read, (Material{name,
                              Shading::blinn_phong,
                              {1, 2, 3, 0.5F},
                              0.1F,
                              0.2F,
                              {4, 5, 6},
                              -1,
                              0.3F,
                              0.4F,
                              {7, 8, 9},
                              2,
                              0.6F,
                              80,
                              {0, 1, 0},
                              1.5F,
                              VertexColor::emission,
                              flipbook,
                              true,
                              0.7F,
                              Blend::additive,
                              true,
                              3,
                              -2}));
}

TEST_F(Overrides, EverySlotTakesAnImageAndALayout) {
    EXPECT_EQ(wall(R"({"maps": {"base_color": "red.png", "metallic_roughness": "red.png", "normal": "red.png",
        "occlusion": "red.png", "emissive": "red.png", "specular": "red.png", "specular_color": "red.png",
        "detail": "red.png", "sphere": "red.png", "palette_index": "red.png", "palette": "red.png",
        "lightmap": "red.png"}})")
                  .images.size(),
              map_slot_count);
    const MaterialData read = wall(R"({"maps": {"detail": {"image": "red.png", "uv_set": 1, "offset": [1, 2],
        "rotation": 30, "scale": [3, 4], "scroll": [5, 6], "magnify": "nearest", "minify": "nearest", "mip": "none",
        "wrap_u": "clamp", "wrap_v": "mirror"}}})");
    EXPECT_THAT(read.images, ElementsAre(testing::Key(MapSlot::detail)));
    const Sampler sampler{Filter::nearest, Filter::nearest, MipFilter::none, Wrap::clamp, Wrap::mirror};
    EXPECT_THAT(read.material.map(MapSlot::detail),
                testing::FieldsAre(TextureId{}, sampler, 1, Vec2{1, 2}, 30, Vec2{3, 4}, Vec2{5, 6}));
}

TEST_F(Overrides, ASidecarAppliesWithPathsRelativeToItself) {
    write("models/red.png", png(255, 0, 0));
    write(
        "models/inn.materials.json",
        R"({"highvane": 1, "materials": {"roof": {"roughness": 0, "maps": {"normal": "red.png", "sphere": "absent.png"}}}})");
    const ModelData inn = load_gltf(write("models/inn.glb", house_glb()));
    EXPECT_EQ(inn.materials.at(0).material.roughness, 0.5);
    EXPECT_EQ(inn.materials.at(1).material.roughness, 0);
    EXPECT_THAT(inn.materials.at(1).images, ElementsAre(testing::Key(MapSlot::normal)));
    EXPECT_THAT(inn.warnings, ElementsAre(HasSubstr("inn.materials.json: materials.roof.maps.sphere")));
}

TEST_F(Overrides, NullTakesAwayAMapOrAnAlphaTest) {
    write("house.materials.json", R"({"highvane": 1, "materials": {"wall": {"alpha_cutoff": 0.5,
        "maps": {"normal": "red.png", "detail": "red.png"}}}})");
    const MaterialData read = wall(R"({"alpha_cutoff": null, "maps": {"normal": null, "detail": {"scroll": [1, 0]}}})");
    EXPECT_EQ(read.material.alpha_cutoff, std::nullopt);
    EXPECT_THAT(read.images, ElementsAre(testing::Key(MapSlot::detail)));
}

TEST_F(Overrides, TheMostSpecificWinsAndEqualOnesShareAModel) {
    write("house.materials.json", R"({"highvane": 1, "materials": {"wall": {"ior": 2, "shininess": 1}}})");
    const World read = world(R"("materials": {"wall": {"shininess": 2}},
        "assets": {"plain": "house.glb", "own": {"file": "house.glb", "materials": {"wall": {"shininess": 3}}}},
        "instances": [{"asset": "plain"}, {"asset": "own"}, {"asset": "own", "materials": {"wall": {"shininess": 4}}},
                      {"asset": "own", "materials": {"wall": {"shininess": 4}}}])");
    EXPECT_EQ(wall_of(read, 0).shininess, 2);
    EXPECT_EQ(wall_of(read, 1).shininess, 3);
    EXPECT_EQ(wall_of(read, 2).shininess, 4);
    EXPECT_EQ(wall_of(read, 2).ior, 2);
    EXPECT_EQ(read.instances.at(3).model, read.instances.at(2).model);
    for (const ModelData& made : read.models) EXPECT_EQ(made.meshes.size(), 2);
}

TEST_F(Overrides, TheyReachIntoNestedWorlds) {
    write("block.world.json",
          R"({"highvane": 1, "assets": {"house": "house.glb"}, "instances": [{"asset": "house"}]})");
    const World read = world(R"("assets": {"block": "block.world.json"},
        "instances": [{"asset": "block"}, {"asset": "block", "materials": {"wall": {"roughness": 0}}}])");
    EXPECT_EQ(wall_of(read, 0).roughness, 0.5);
    EXPECT_EQ(wall_of(read, 1).roughness, 0);
}

TEST_F(Overrides, MistakesAreRefusedByPlace) {
    EXPECT_THAT(world_error(R"("materials": {"wal": {}})"),
                HasSubstr(R"(unknown material "wal"; did you mean "wall"?)"));
    EXPECT_THAT(world_error(R"("materials": {"wall": {"roughnes": 1}})"),
                HasSubstr(R"(materials.wall: unknown key "roughnes")"));
    EXPECT_THAT(world_error(R"("materials": {"wall": {"priority": 200}})"), HasSubstr("from -128 to 127"));
    write("house.materials.json", R"({"highvane": 1, "materials": {"wall": {"blend": "add"}}})");
    EXPECT_THAT(world_error(R"("instances": [])"), HasSubstr("house.materials.json: materials.wall.blend"));
}

}  // namespace
}  // namespace highvane::test
