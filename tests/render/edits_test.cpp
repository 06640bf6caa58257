// A frame costs what changed, and shows the scene as it is now whatever came before.
#include "render/support/rig.h"

namespace highvane::test {
namespace {

TEST(Edits, MovingOneInstanceOfManyUploadsLittle) {
    Rig rig;
    const World world = village();
    const std::vector<InstanceId> instances = rig.scene.add_world(world);
    const Camera camera = world.cameras.front().at(0);
    rig.draw(camera);
    const std::uint64_t still = rig.draw(camera).statistics.counters.upload_bytes;
    Transform moved = rig.scene.instance(instances[50]).transform;
    moved.position.x += 0.3;
    rig.scene.set_transform(instances[50], moved);
    const std::uint64_t edited = rig.draw(camera).statistics.counters.upload_bytes;
    EXPECT_GT(edited, still);
    EXPECT_LT(edited, still + 2500);
}

TEST(Edits, ToOneOfTwoEqualThingsLeaveTheOtherAlone) {
    Rig rig;
    const Material first = rig.mapped(unlit(), MapSlot::base_color, solid({255, 0, 0, 255}));
    rig.place(quad(), first, {.position = {-1, 0, 0}});
    rig.place(quad(), rig.mapped(unlit(), MapSlot::base_color, solid({255, 0, 0, 255})), {.position = {1, 0, 0}});
    rig.draw();
    rig.scene.set_texture(first.map(MapSlot::base_color).texture, solid({0, 255, 0, 255}));
    const Image picture = rig.draw().picture;
    EXPECT_EQ(pixel_at(picture, 0.25), Rgba(0, 255, 0, 255));
    EXPECT_EQ(pixel_at(picture, 0.75), Rgba(255, 0, 0, 255));
}

TEST(Memory, StaysLevelAsModelsAndScenesComeAndGo) {
    Rig rig;
    std::vector<std::uint64_t> used;
    for (int round = 0; round < 12; ++round) {
        const auto image = std::make_shared<const Image>(
            painted({256, 256}, [&](std::uint32_t x, std::uint32_t) { return Rgba(x, round, 0, 255); }));
        Mesh mesh = ball(24);
        for (Vec3& position : mesh.positions) position.x += static_cast<float>(round);
        const ModelData data{.meshes = {mesh}, .materials = {{{}, {{MapSlot::base_color, image}}}}, .parts = {{}}};
        const ModelId model = rig.scene.add_model(data);
        const InstanceId instance = rig.scene.add_instance({model});
        rig.draw();
        rig.scene.remove(instance);
        rig.scene.remove(model);
        {
            Scene passing;
            passing.add_instance({passing.add_model(data)});
            rig.renderer.render(passing, rig.view, facing);
        }
        rig.draw();
        used.push_back(rig.renderer.device_memory());
    }
    EXPECT_EQ(used.back(), used[3]);
}

/// An alpha test that cannot fail needs no pipeline of its own.
constexpr Vec4 cut_away{1, 1, 1, 0.25F};

TEST(Pipelines, AreAllBuiltByPrepareWhereverTheCameraThenTurns) {
    for (const bool gpu_culling : {true, false}) {
        Rig rig;
        rig.settings().gpu_culling = gpu_culling;
        rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, 0}, .shadow_distance = 20}});
        double x = 0;
        for (const Material& material :
             std::vector<Material>{{},
                                   {.base_color = cut_away, .alpha_cutoff = 0.5F},
                                   {.base_color = cut_away, .emissive = {1, 0, 0}, .alpha_cutoff = 0.5F},
                                   {.blend = Blend::alpha},
                                   {.blend = Blend::multiply},
                                   {.priority = -1}}) {
            rig.place(cube(), material, {.position = {x++ - 3, 0, 12}, .scale = {0.4F, 0.4F, 0.4F}});
        }
        rig.renderer.prepare(rig.scene, rig.view);
        const Shown away = rig.draw({.position = {}, .target = {0, 0, -1}});
        const Shown facing_them = rig.draw({.position = {}, .target = {0, 0, 1}});
        EXPECT_EQ(away.statistics.counters.instances_drawn, 0);
        EXPECT_GE(facing_them.statistics.counters.instances_drawn, 6 + 4);
        EXPECT_EQ(away.statistics.counters.pipelines_built + facing_them.statistics.counters.pipelines_built, 0);
    }
}

TEST(EmptiedScene, GivesBackAllThatItsTablesHadGrownTo) {
    Rig rig;
    const auto settled = [&] {
        for (int frame = 0; frame < 3; ++frame) rig.draw();
        return rig.renderer.device_memory();
    };
    const MeshId mesh = rig.scene.add_mesh(cube());
    const MaterialId material = rig.scene.add_material({});
    const ModelId model = rig.scene.add_model(mesh, material);
    const std::vector<InstanceId> ids =
        rig.scene.add_instances(std::vector(20000, Instance{model, {.position = {0, 0, 500}}}));
    const std::uint64_t full = settled();
    rig.scene.remove(ids);
    rig.scene.remove(model);
    rig.scene.remove(mesh);
    rig.scene.remove(material);
    EXPECT_LT(settled() + 20000 * 128, full);
}

TEST(Pipelines, AreBuiltAndCountedInTheFrameAfterAChangeEvenForWhatIsOutOfSight) {
    Rig rig;
    rig.settings().depth_prepass = DepthPrepass::off;
    rig.place(cube());
    rig.draw();
    rig.place(cube(), {.base_color = cut_away, .alpha_cutoff = 0.5F}, {.position = {0, 0, 30}});
    EXPECT_EQ(rig.draw().statistics.counters.pipelines_built, 1);
    EXPECT_EQ(rig.draw({.position = {0, 0, 20}, .target = {0, 0, 30}}).statistics.counters.pipelines_built, 0);
}

}  // namespace
}  // namespace highvane::test
