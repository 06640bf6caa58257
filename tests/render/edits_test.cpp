// A frame costs what changed, and shows the scene as it is now whatever came before.
#include "render/support/rig.h"

#include <random>

namespace highvane::test {
namespace {

class Editor {
public:
    explicit Editor(Rig& rig) : scene_(&rig.scene) {
        for (int i = 0; i < 4; ++i) {
            textures_.push_back(scene_->add_texture(any_image()));
            meshes_.push_back(scene_->add_mesh(any_mesh()));
        }
        for (int i = 0; i < 6; ++i) materials_.push_back(scene_->add_material(any_material()));
        for (int i = 0; i < 5; ++i) models_.push_back(scene_->add_model(any_model()));
        for (int i = 0; i < 600; ++i) instances_.push_back(scene_->add_instance(any_instance()));
    }

    void edit() {
        switch (below(12)) {
            case 0: return scene_->set_texture(one_of(textures_), any_image());
            case 1: return scene_->set_mesh(one_of(meshes_), any_mesh());
            case 2: return scene_->set_material(one_of(materials_), any_material());
            case 3: return scene_->set_model(one_of(models_), any_model());
            case 4: return scene_->set_instance(one_of(instances_), any_instance());
            case 5:
            case 6:
                for (std::size_t count = below(40); count > 0 && instances_.size() > 1; --count) {
                    std::swap(one_of(instances_), instances_.back());
                    scene_->remove(instances_.back());
                    instances_.pop_back();
                }
                return;
            case 7:
            case 8:
                for (std::size_t count = below(40); count > 0; --count)
                    instances_.push_back(scene_->add_instance(any_instance()));
                return;
            default: return scene_->set_transform(one_of(instances_), any_transform());
        }
    }

private:
    std::size_t below(std::size_t end) { return random_() % end; }
    float share() { return static_cast<float>(below(100000)) / 100000; }
    template <class T>
    T& one_of(std::vector<T>& values) {
        return values[below(values.size())];
    }

    Image any_image() { return solid({below(2) * 255, 200, below(256), 255}); }
    Mesh any_mesh() { return below(2) == 0 ? cube() : ball(static_cast<std::uint32_t>(4 + below(5))); }
    Material any_material() {
        Material material{.base_color = {share(), share(), share(), 0.6F}, .double_sided = below(2) == 0};
        if (below(4) == 0) material.blend = Blend::alpha;
        if (below(4) == 0) material.alpha_cutoff = 0.5F;
        if (below(2) == 0)
            material.map(below(3) == 0 ? MapSlot::normal : MapSlot::base_color).texture = one_of(textures_);
        return material;
    }
    Transform any_transform() {
        const float size = 0.2F + share();
        return {{share() * 60 - 30, share() * 6, share() * 60 - 30},
                Quaternion::about({share(), 1, share()}, share() * 360),
                {below(4) == 0 ? -size : size, size, size}};
    }
    Model any_model() {
        Model model;
        for (std::size_t part = below(3); part < 3; ++part) {
            model.parts.push_back(
                {one_of(meshes_), one_of(materials_), {.position = {static_cast<double>(part) * 2.5, 0, 0}}});
        }
        return model;
    }
    Instance any_instance() {
        Instance instance{.model = one_of(models_),
                          .transform = any_transform(),
                          .mobility = below(3) == 0 ? Mobility::moving : Mobility::fixed};
        if (below(5) == 0) instance.materials = {{0, one_of(materials_)}};
        return instance;
    }

    Scene* scene_;
    std::minstd_rand random_{11};
    std::vector<TextureId> textures_;
    std::vector<MeshId> meshes_;
    std::vector<MaterialId> materials_;
    std::vector<ModelId> models_;
    std::vector<InstanceId> instances_;
};

TEST(Edits, OfAnyKindLeaveThePictureThatANewRendererDraws) {
    const ViewOptions options{.size = {200, 120}};
    const Camera camera{.position = {0, 14, 40}, .target = {}};
    Rig rig(options);
    rig.scene.set_lighting({.sun = Sun{.direction = {1, -2, 0}, .intensity = 2}, .ambient = {0.3F, 0.3F, 0.3F}});
    Editor editor(rig);
    for (int round = 0; round < 4; ++round) {
        for (int frame = 0; frame < 12; ++frame) {
            for (int edit = 0; edit < 4; ++edit) editor.edit();
            rig.renderer.render(rig.scene, rig.view, camera);
        }
        Rig fresh(options);
        fresh.renderer.render(rig.scene, fresh.view, camera);
        EXPECT_TRUE(same_picture(rig.view.read_color(), fresh.view.read_color())) << round;
    }
}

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

TEST(Pipelines, AreAllBuiltByPrepareWhereverTheCameraThenTurns) {
    for (const bool gpu_culling : {true, false}) {
        Rig rig;
        rig.settings().gpu_culling = gpu_culling;
        rig.scene.set_lighting({.sun = Sun{.direction = {0, -1, 0}, .shadow_distance = 20}});
        double x = 0;
        for (const Material& material : std::vector<Material>{{},
                                                              {.alpha_cutoff = 0.5F},
                                                              {.emissive = {1, 0, 0}, .alpha_cutoff = 0.5F},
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

TEST(Pipelines, AreBuiltAndCountedInTheFrameAfterAChangeEvenForWhatIsOutOfSight) {
    Rig rig;
    rig.place(cube());
    rig.draw();
    rig.place(cube(), {.alpha_cutoff = 0.5F}, {.position = {0, 0, 30}});
    EXPECT_EQ(rig.draw().statistics.counters.pipelines_built, 1);
    EXPECT_EQ(rig.draw({.position = {0, 0, 20}, .target = {0, 0, 30}}).statistics.counters.pipelines_built, 0);
}

}  // namespace
}  // namespace highvane::test
