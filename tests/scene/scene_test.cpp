#include <highvane/error.h>
#include <highvane/scene.h>

#include "scene/change_log.h"

#include <gmock/gmock.h>

#include <cmath>

namespace highvane {
namespace {

using testing::ElementsAre;

auto throws_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

Mesh triangle() {
    return {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}, .uvs = {{{{0, 0}, {1, 0}, {0, 1}}}}};
}

Image one_texel(std::uint8_t red = 0) {
    return {.size = {1, 1}, .bytes = {red, 0, 0, 255}};
}

ModelData textured_triangle(std::string material_name = "") {
    return {.meshes = {triangle()},
            .materials = {{{.name = std::move(material_name)},
                           {{MapSlot::base_color, std::make_shared<const Image>(one_texel())}}}},
            .parts = {{}}};
}

TEST(Scene, RefusesAHandleWhoseSlotWasReused) {
    Scene scene;
    const MeshId first = scene.add_mesh(triangle());
    scene.remove(first);
    const MeshId second = scene.add_mesh(triangle());
    ASSERT_EQ(second.index, first.index);
    EXPECT_THAT([&] { (void)scene.mesh(first); }, throws_with("was removed"));
    EXPECT_THAT([&] { scene.remove(MeshId{}); }, throws_with("empty handle"));
    EXPECT_EQ(scene.mesh(second), triangle());
}

TEST(Scene, RemovesOnlyWhatNothingUses) {
    Scene scene;
    const MeshId mesh = scene.add_mesh(triangle());
    const ModelId model = scene.add_model(mesh, scene.add_material({}));
    const MaterialId replacement = scene.add_material({});
    const InstanceId instance = scene.add_instance({.model = model, .materials = {{0, replacement}}});
    EXPECT_THAT([&] { scene.remove(mesh); }, throws_with("still in use"));
    EXPECT_THAT([&] { scene.remove(model); }, throws_with("still in use"));
    EXPECT_THAT([&] { scene.remove(replacement); }, throws_with("still in use"));
    scene.remove(instance);
    scene.remove(replacement);
    scene.remove(model);
    scene.remove(mesh);
    EXPECT_EQ(scene.inventory().meshes.added, 0);
}

TEST(Scene, RemovesWhatCameWithAModelExceptWhatIsNowUsedElsewhere) {
    Scene scene;
    const ModelId loaded = scene.add_model(textured_triangle());
    const Part part = scene.model(loaded).parts.front();
    scene.add_model(part.mesh, scene.add_material({}));
    scene.remove(loaded);
    EXPECT_EQ(scene.mesh(part.mesh), triangle());
    EXPECT_THAT([&] { (void)scene.material(part.material); }, throws_with("was removed"));
    EXPECT_EQ(scene.inventory().textures.added, 0);
}

TEST(Scene, SharesEqualThingsAcrossModelsWhateverTheirNames) {
    Scene scene;
    for (const char* name : {"oak", "ash", "elm"})
        scene.add_instance({.model = scene.add_model(textured_triangle(name)), .tint = {0.5F, 1, 1}});
    const Inventory inventory = scene.inventory();
    for (const SharedCount& count : {inventory.meshes, inventory.materials, inventory.textures, inventory.samplers}) {
        EXPECT_EQ(count.added, 3);
        EXPECT_EQ(count.distinct, 1);
    }
    EXPECT_EQ(inventory.batches, 1);
    EXPECT_EQ(inventory.triangles, 3);
}

TEST(Scene, NamesTheMemberAtFaultAndChangesNothing) {
    Scene scene;
    const MeshId mesh = scene.add_mesh(triangle());
    const ModelId model = scene.add_model(mesh, scene.add_material({}));
    const InstanceId instance = scene.add_instance({.model = model, .transform = {.position = {1, 2, 3}}});

    Mesh broken = triangle();
    broken.indices = {0, 1, 7};
    EXPECT_THAT([&] { scene.set_mesh(mesh, broken); }, throws_with("7"));
    broken = triangle();
    broken.positions[1].y = NAN;
    EXPECT_THAT([&] { scene.set_mesh(mesh, broken); }, throws_with("vertex 1: positions"));
    broken = triangle();
    broken.normals.resize(2);
    EXPECT_THAT([&] { scene.add_mesh(broken); }, throws_with("normals"));
    EXPECT_THAT([&] { scene.add_texture({.size = {2, 2}, .bytes = {1, 2, 3}}); }, throws_with("bytes"));
    EXPECT_THAT([&] { scene.add_texture({}); }, throws_with("0x0"));
    EXPECT_THAT([&] { scene.add_material({.roughness = NAN}); }, throws_with("roughness"));
    EXPECT_THAT([&] { scene.set_transform(instance, {.position = {0, INFINITY, 0}}); }, throws_with("position"));
    EXPECT_THAT([&] { scene.set_transform(instance, {.rotation = {0, 0, 0, 0}}); }, throws_with("rotation"));
    EXPECT_THAT([&] { scene.set_lighting({.sun = Sun{.direction = {}}}); }, throws_with("direction"));

    EXPECT_EQ(scene.mesh(mesh), triangle());
    EXPECT_EQ(scene.instance(instance).transform.position, (Position{1, 2, 3}));
    EXPECT_FALSE(scene.lighting().sun);
}

TEST(Scene, AddsAWorldWholeOrNotAtAll) {
    Scene scene;
    World world{.models = {textured_triangle()}, .instances = {{0}, {1}}};
    EXPECT_THAT([&] { scene.add_world(world); }, throws_with("instances[1]"));
    const Inventory inventory = scene.inventory();
    EXPECT_EQ(inventory.models + inventory.instances + inventory.meshes.added + inventory.textures.added, 0);
}

TEST(Scene, ConvertsAWorldToItsOwnAxesAndUnits) {
    Scene scene({UpAxis::z, 100});
    scene.add_world({.models = {textured_triangle()},
                     .instances = {{0, {.transform = {.position = {0, 0, 3}}}}},
                     .lighting = {.sun = Sun{}, .fog = Fog{.end = 5}}});
    const Bounds bounds = scene.bounds().value();
    EXPECT_NEAR(bounds.max.x, 100, 1e-3);
    EXPECT_NEAR(bounds.max.y, -300, 1e-3);
    EXPECT_NEAR(bounds.max.z, 200, 1e-3);
    EXPECT_NEAR(scene.lighting().sun->direction.z / std::abs(scene.lighting().sun->direction.z), -1, 1e-6);
    EXPECT_EQ(scene.lighting().fog->end, 500);
}

TEST(ChangeLog, GivesEachReaderWhatChangedSinceItLastRead) {
    scene::ChangeLog log;
    scene::Cursor eager{};
    scene::Cursor late{};
    for (const std::uint32_t slot : {4U, 1U, 4U}) log.touch(slot);
    EXPECT_THAT(log.read(eager), ElementsAre(1, 4));
    for (const std::uint32_t slot : {0U, 1U}) log.touch(slot);
    EXPECT_THAT(log.read(eager), ElementsAre(0, 1));
    EXPECT_THAT(log.read(eager), ElementsAre());
    EXPECT_THAT(log.read(late), ElementsAre(4, 0, 1));
}

}  // namespace
}  // namespace highvane
