// Adding whole models and worlds from plain data, converted to the scene's space.
#include <highvane/scene.h>

#include "core/math.h"
#include "scene/checks.h"
#include "scene/state.h"

#include <map>

namespace highvane {
namespace {

void convert_and_check(ModelData& data, const scene::State& state) {
    scene::within([&] { return fmt::format(R"(model "{}")", data.name); },
                  [&] {
                      if (data.space) scene::check(*data.space);
                      const Space from = data.space.value_or(state.space);
                      const glm::dmat4 conversion = to_glm(from.to(state.space));
                      for (const Mesh& mesh : data.meshes) scene::check(mesh);
                      for (const MaterialData& material : data.materials) {
                          scene::check(material.material, state);
                          for (const auto& [slot, image] : material.images) {
                              if (image) scene::check_texture(*image);
                          }
                      }
                      for (PartData& part : data.parts) {
                          if (part.mesh >= data.meshes.size() || part.material >= data.materials.size()) {
                              fail(R"(part "{}" names a mesh or material that the model lacks)", part.name);
                          }
                          if (from != state.space) part.transform = from_glm(conversion * to_glm(part.transform));
                          scene::check(part.transform, state.space);
                      }
                  });
}

ModelId add_checked(ModelData data, scene::State& state) {
    scene::StoredModel stored{{.name = std::move(data.name)}};
    for (Mesh& mesh : data.meshes) {
        auto shared = state.mesh_sharing.share(std::make_shared<const Mesh>(std::move(mesh)));
        stored.meshes.push_back(state.meshes.add(std::move(shared)));
    }
    std::map<const Image*, TextureId> textures;
    for (MaterialData& material : data.materials) {
        for (const auto& [slot, image] : material.images) {
            if (!image) continue;
            TextureId& texture = textures[image.get()];
            if (!texture) texture = stored.textures.emplace_back(state.textures.add(state.image_sharing.share(image)));
            material.material.map(slot).texture = texture;
        }
        stored.materials.push_back(state.add(state.materials, std::move(material.material)));
    }
    for (PartData& part : data.parts) {
        stored.model.parts.push_back(
            {stored.meshes[part.mesh], stored.materials[part.material], part.transform, std::move(part.name)});
    }
    state.count_uses(stored.model, 1);
    return state.models.add(std::move(stored));
}

void convert(World& world, const Space& space) {
    const glm::dmat4 conversion = to_glm(Space{}.to(space));
    const glm::dmat4 back = glm::inverse(conversion);
    for (ModelData& model : world.models) model.space = model.space.value_or(Space{});
    if (space == Space{}) return;
    for (WorldInstance& each : world.instances) {
        each.instance.transform = from_glm(conversion * to_glm(each.instance.transform) * back);
    }
    const auto units = static_cast<float>(space.units_per_metre);
    if (auto& sun = world.lighting.sun) {
        sun->direction = from_glm(glm::mat3(conversion) * to_glm(sun->direction));
        if (sun->shadow_distance) *sun->shadow_distance *= units;
    }
    if (auto& fog = world.lighting.fog) {
        fog->start *= units;
        fog->end *= units;
    }
}

}  // namespace

ModelId Scene::add_model(ModelData data) {
    convert_and_check(data, *state_);
    return add_checked(std::move(data), *state_);
}

std::vector<InstanceId> Scene::add_world(World world) {
    convert(world, space());
    scene::check(world.lighting);
    for (ModelData& model : world.models) convert_and_check(model, *state_);
    for (std::size_t i = 0; i < world.instances.size(); ++i) {
        const WorldInstance& each = world.instances[i];
        scene::within([&] { return fmt::format("instances[{}]", i); },
                      [&] {
                          if (each.model >= world.models.size()) fail("the world has no model {}", each.model);
                          scene::check(each.instance, world.models[each.model].parts.size(), *state_);
                      });
    }

    std::vector<ModelId> models;
    models.reserve(world.models.size());
    for (ModelData& model : world.models) models.push_back(add_checked(std::move(model), *state_));
    std::vector<InstanceId> instances;
    instances.reserve(world.instances.size());
    for (WorldInstance& each : world.instances) {
        each.instance.model = models[each.model];
        instances.push_back(state_->add(state_->instances, std::move(each.instance)));
    }
    state_->lighting = std::move(world.lighting);
    return instances;
}

}  // namespace highvane
