// Whatever was edited, and in whatever order, a frame shows the scene as it is now.
#include "render/support/rig.h"

#include <random>

namespace highvane::test {
namespace {

class Editor {
public:
    Editor(Rig& rig, unsigned seed) : scene_(&rig.scene), settings_(&rig.settings()), random_(seed) {
        skeleton_ = scene_->add_skeleton({{{}, {.parent = 0}}, {0}});
        for (int i = 0; i < 3; ++i) clips_.push_back(scene_->add_clip(any_clip()));
        for (int i = 0; i < 4; ++i) {
            textures_.push_back(scene_->add_texture(any_image()));
            meshes_.push_back(scene_->add_mesh(any_mesh()));
            poses_.push_back(scene_->add_pose(any_pose()));
        }
        Mesh cloth = ball(6);
        cloth.dynamic = true;
        cloth_ = scene_->add_mesh(cloth);
        for (int i = 0; i < 6; ++i) materials_.push_back(scene_->add_material(any_material()));
        for (int i = 0; i < 5; ++i) models_.push_back(scene_->add_model(any_model()));
        for (int i = 0; i < 400; ++i) add();
        for (int i = 0; i < 30; ++i) scene_->add_light(any_light());
    }

    /// Some edits break a rule of the hierarchy, and must then change nothing.
    void edit() {
        const std::array<std::function<void()>, 20> edits{
            [&] { some([&] { scene_->add_light(any_light()); }); },
            [&] { some([&] { change_a_light(true); }); },
            [&] { some([&] { change_a_light(false); }); },
            [&] { scene_->set_texture(one_of(textures_), any_image()); },
            [&] { scene_->set_mesh(one_of(meshes_), any_mesh()); },
            [&] { scene_->set_material(one_of(materials_), any_material()); },
            [&] { scene_->set_model(one_of(models_), any_model()); },
            [&] { scene_->set_clip(one_of(clips_), any_clip()); },
            [&] { scene_->set_pose(one_of(poses_), any_pose()); },
            [&] {
                scene_->set_vertices(cloth_,
                                     {.first = 14, .positions = std::vector<Vec3>(7, {share() * 4, share() * 4, 0})});
            },
            [&] { some([&] { scene_->set_instance(one_of(instances_), any_instance()); }); },
            [&] { some([&] { scene_->set_transform(one_of(instances_), any_transform()); }); },
            [&] { some([&] { scene_->set_visible(one_of(instances_), below(3) > 0); }); },
            [&] {
                some([&] { scene_->set_parent(one_of(instances_), below(4) > 0 ? one_of(instances_) : InstanceId{}); });
            },
            [&] {
                some([&] {
                    scene_->set_tints({&one_of(instances_), 1},
                                      std::array{Vec4{share(), 1, 1, below(2) == 0 ? 1 : share()}});
                });
            },
            [&] { some([&] { add(); }); },
            [&] { some([&] { remove(); }); },
            [&] { flip_a_switch(); },
            [&] { settings_->shadow_size = below(2) == 0 ? 256 : 300; },
            [&] { scene_->play(one_of(poses_), {.clip = one_of(clips_), .start = share(), .fade = 2}); }};
        edits.at(below(edits.size()))();
    }

private:
    std::size_t below(std::size_t end) { return random_() % end; }
    float share() { return static_cast<float>(below(100000)) / 100000; }
    template <class T>
    T& one_of(std::vector<T>& values) {
        return values[below(values.size())];
    }

    void some(const std::function<void()>& edit) {
        for (std::size_t count = 1 + below(30); count > 0; --count) {
            try {
                edit();
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), testing::ContainsRegex("parent|child"));
            }
        }
    }
    void add() { instances_.push_back(scene_->add_instance(any_instance())); }
    void remove() {
        std::swap(one_of(instances_), instances_.back());
        scene_->remove(instances_.back());
        instances_.pop_back();
    }
    void change_a_light(bool keep) {
        std::vector<LightId> lights = scene_->lights();
        if (lights.empty()) return;
        const LightId id = one_of(lights);
        keep ? scene_->set_light(id, any_light()) : scene_->remove(id);
    }
    void flip_a_switch() {
        const SettingInfo& info = setting_table()[below(setting_table().size())];
        if (info.kind != SettingKind::quality)
            settings_->set(info.name, settings_->get(info.name) == "on" ? "off" : "on");
    }

    Light any_light() {
        Light light{.kind = static_cast<LightKind>(below(3)),
                    .position = any_transform().position,
                    .direction = {share(), -1, 0},
                    .color = {share(), share(), 1},
                    .intensity = 60 * share(),
                    .range = 14,
                    .shadows = below(2) == 0};
        if (below(4) == 0) light.parent = one_of(instances_);
        return light;
    }
    Image any_image() { return solid({below(2) * 255, 200, below(256), below(3) == 0 ? 100 : 255}); }
    Mesh any_mesh() {
        Mesh mesh = below(2) == 0 ? cube() : ball(static_cast<std::uint32_t>(4 + below(5)));
        if (below(2) == 0) return mesh;
        mesh.morph_targets = {{mesh.normals}};
        for (const Vec3& position : mesh.positions) mesh.influences.push_back({position.y > 0 ? 1U : 0U, 1});
        return mesh;
    }
    Clip any_clip() {
        return {
            .tracks = {{Channel::translation, 1, Interpolation::linear, {0, 1}, {{}, {share() * 3, share(), 0, 0}}},
                       {Channel::rotation, 0, Interpolation::linear, {0, 1}, {{0, 0, 0, 1}, {share(), share(), 0, 1}}},
                       {Channel::weight, 0, Interpolation::linear, {0, 1}, {{}, {share(), 0, 0, 0}}}}};
    }
    Pose any_pose() { return {skeleton_, {{.clip = one_of(clips_), .offset = share()}}}; }
    Material any_material() {
        Material material{.base_color = {share(), share(), share(), 0.6F}, .double_sided = below(2) == 0};
        if (below(4) == 0) material.blend = Blend::alpha;
        if (below(4) == 0) material.alpha_cutoff = 0.5F;
        if (below(2) == 0)
            material.map(below(3) == 0 ? MapSlot::normal : MapSlot::base_color).texture = one_of(textures_);
        return material;
    }
    Transform any_transform() {
        const float size = 0.3F + share();
        return {{share() * 60 - 30, share() * 6, share() * 60 - 30},
                Quaternion::about({share(), 1, share()}, share() * 360),
                {below(4) == 0 ? -size : size, size, size}};
    }
    Model any_model() {
        Model model{.skeleton = skeleton_, .skins = {{{0}, {1}}}};
        const std::array<Rigging, 5> riggings{{{}, {}, {.joint = 1}, {.skin = 0}, {.skin = 0, .first_weight = 0}}};
        for (std::size_t part = below(3); part < 3; ++part) {
            const Transform aside{{static_cast<double>(part) * 2.5, 0, 0}, Quaternion::about({1, 2, 3}, share() * 90)};
            const bool cloth = below(6) == 0;
            model.parts.push_back({cloth ? cloth_ : one_of(meshes_), one_of(materials_), aside, "",
                                   riggings.at(cloth || part < 2 ? below(cloth ? 1 : 3) : below(5))});
        }
        return model;
    }
    Instance any_instance() {
        Instance instance{.model = one_of(models_), .transform = any_transform()};
        if (below(5) == 0) instance.materials = {{0, one_of(materials_)}};
        if (below(6) == 0) instance.casts_shadow = static_cast<Casting>(below(3));
        if (below(3) == 0) instance.pose = one_of(poses_);
        if (below(2) == 0) return instance;
        instance.mobility = Mobility::moving;
        if (below(6) == 0) instance.keys = {{0, any_transform().position}, {3, any_transform().position}};
        if (below(6) == 0 && !instances_.empty()) {
            instance.parent = one_of(instances_);
            if (below(2) == 0) instance.joint = 1;
        }
        return instance;
    }

    Scene* scene_;
    Settings* settings_;
    std::minstd_rand random_;
    SkeletonId skeleton_;
    MeshId cloth_;
    std::vector<TextureId> textures_;
    std::vector<MeshId> meshes_;
    std::vector<MaterialId> materials_;
    std::vector<ClipId> clips_;
    std::vector<PoseId> poses_;
    std::vector<ModelId> models_;
    std::vector<InstanceId> instances_;
};

class RandomEdits : public testing::TestWithParam<unsigned> {};

TEST_P(RandomEdits, EachLeavesTheFrameThatTheSceneGivesAfresh) {
    const ViewOptions options{.size = {160, 96}};
    Rig rig(options);
    Rig witness(options);
    const auto begin = [&](Rig& host) {
        host.scene = Scene();
        host.scene.set_lighting({.sun = Sun{.direction = {1, -2, 0}, .intensity = 2}, .ambient = {0.3F, 0.3F, 0.3F}});
        host.place(cube(), {}, {.position = {0, -3, 0}, .scale = {90, 1, 90}});
        host.settings() = Settings::for_cpu_driver();
        host.settings().shadow_size = 256;
        return Editor(host, GetParam());
    };
    Editor editor = begin(rig);
    for (int step = 1; step <= 40; ++step) {
        editor.edit();
        // The witness has drawn none of the scenes in between.
        Editor replay = begin(witness);
        for (int edit = 0; edit < step; ++edit) replay.edit();
        witness.view = witness.renderer.create_view(options);
        const Camera camera{.position = {step * 0.3, 14, 40}, .target = {}};
        const double time = (step - step % 2) / 20.0;
        ASSERT_TRUE(same_picture(rig.draw(camera, time).picture, witness.draw(camera, time).picture))
            << "after edit " << step;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Values(11, 12));

}  // namespace
}  // namespace highvane::test
