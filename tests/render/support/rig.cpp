#include "render/support/rig.h"

#include <algorithm>
#include <utility>

namespace highvane::test {

Counters Shown::pass(std::string_view name) const {
    const auto found = std::ranges::find(statistics.passes, name, &PassStatistics::name);
    return found != statistics.passes.end() ? found->counters : Counters{};
}

Rig::Rig(const ViewOptions& options, const Space& space, const Cache& cache)
    : renderer({.validate = true, .cache = cache}),
      scene(space),
      view(renderer.create_view(options)),
      options_(options) {
    settings() = Settings::for_cpu_driver();
    settings().shadow_size = 512;
    settings().tonemap = ToneMap::none;
}

Rig::~Rig() {
    EXPECT_NO_THROW(renderer.wait());
    EXPECT_THAT(renderer.take_validation_messages(), testing::IsEmpty());
}

Shown Rig::draw(const Camera& camera, double time) {
    renderer.render(scene, view, camera, time);
    Image picture = view.read_color();
    return {std::move(picture), view.statistics()};
}

Image Rig::reference(const Camera& camera, double time) {
    const Settings before = settings();
    settings().apply(Preset::reference);
    options_.size = view.size();
    View fresh = renderer.create_view(options_);
    renderer.render(scene, fresh, camera, time);
    settings() = before;
    return fresh.read_color();
}

ModelId Rig::model(Mesh mesh, Material material) {
    return scene.add_model(scene.add_mesh(std::move(mesh)), scene.add_material(std::move(material)));
}

InstanceId Rig::place(Mesh mesh, Material material, const Transform& transform) {
    return scene.add_instance({.model = model(std::move(mesh), std::move(material)), .transform = transform});
}

Material Rig::mapped(Material material, MapSlot slot, Image image, const Sampler& sampler) {
    material.map(slot) = {.texture = scene.add_texture(std::move(image)), .sampler = sampler};
    return material;
}

}  // namespace highvane::test
