// Random edits to all that a scene holds, and to the settings. The same seed gives the same edits, and the numbers of
// things stay within bounds however many there are.
#pragma once

#include <highvane/scene.h>
#include <highvane/settings.h>

#include <functional>
#include <random>

namespace highvane::test {

class Editor {
public:
    /// One call of the scene. It can be made again if it failed.
    using Call = std::function<void()>;
    using Caller = std::function<void(const Call&)>;

    /// Fills an empty scene, 60 m across. `caller` makes each call.
    Editor(
        Scene& scene, Settings& settings, unsigned seed, std::size_t instances,
        Caller caller = [](const Call& call) { call(); });

    /// Some edits break a rule of the hierarchy, or remove what is in use, and must then change nothing.
    void edit();
    void remove_all();

    std::size_t below(std::size_t end) { return random_() % end; }
    float share() { return static_cast<float>(below(100000)) / 100000; }

private:
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class T>
    T one_of(const std::vector<T>& values) {
        return values.empty() ? T{} : values[below(values.size())];
    }

    /// @returns false if the scene refused.
    bool attempt(const Call& call);
    void some(const std::function<void()>& edit);
    template <class Id>
    void remove_one(std::vector<Id>& ids);
    /// Adds, replaces or removes one of a kind, so that there are about `usual`.
    template <class Id, class Value>
    void churn(std::vector<Id>& ids, std::size_t usual, Id (Scene::*add)(Value), void (Scene::*set)(Id, Value),
               const std::decay_t<Value>& value);
    template <class Id, class Value>
    void churn(std::vector<Id>&& ids, std::size_t usual, Id (Scene::*add)(Value), void (Scene::*set)(Id, Value),
               const std::decay_t<Value>& value) {
        churn(ids, usual, add, set, value);
    }

    void edit_an_asset(std::size_t which);
    void edit_an_instance();
    void edit_the_land(std::size_t which);
    void edit_a_sprite();
    void edit_a_light();
    void edit_a_cell();
    void edit_a_portal();
    void edit_an_emitter();
    void edit_a_region();
    void change_a_setting();
    void change_the_light();

    Position any_position();
    Transform any_transform();
    Image any_image();
    Mesh any_mesh();
    Clip any_clip();
    Pose any_pose();
    Material any_material();
    Model any_model();
    Model any_plant();
    Instance any_instance();
    Light any_light();
    std::vector<TerrainLayer> any_layers();
    Terrain any_terrain();
    Art any_art();
    Sprite any_sprite();

    Scene* scene_;
    Settings* settings_;
    std::minstd_rand random_;
    std::size_t usual_instances_;
    Caller caller_;
    SkeletonId skeleton_;
    MeshId cloth_;
    std::vector<TextureId> textures_;
    std::vector<MeshId> meshes_;
    std::vector<MaterialId> materials_;
    std::vector<ClipId> clips_;
    std::vector<PoseId> poses_;
    std::vector<ModelId> models_;
    std::vector<ModelId> plants_;  ///< Models without a skeleton.
    std::vector<InstanceId> instances_;
    std::vector<RegionId> regions_;
};

}  // namespace highvane::test
