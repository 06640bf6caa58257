// Adding whole models and worlds from plain data, converted to the scene's space.
#include <highvane/scene.h>

#include "core/math.h"
#include "scene/checks.h"
#include "scene/conversion.h"
#include "scene/landscape_checks.h"
#include "scene/lights.h"
#include "scene/limits.h"
#include "scene/rollback.h"
#include "scene/sprite_checks.h"
#include "scene/worlds.h"

#include <algorithm>
#include <map>

namespace highvane {
namespace {

Playback playback_of(const WorldAnimation& animation, ClipId clip) {
    return {.clip = clip, .speed = animation.speed, .loop = animation.loop, .offset = animation.offset};
}

void check_data(const ModelData& data, bool prepared, const scene::State& state) {
    if (data.space) scene::check(*data.space);
    if (!prepared) scene::check_assets(data);
    for (const MaterialData& material : data.materials) scene::check(material.material, state);
    const Skeleton* skeleton = data.skeleton ? &*data.skeleton : nullptr;
    if (skeleton != nullptr) scene::check(*skeleton);
    scene::check(data.skins, skeleton, state.space);
    for (const Clip& clip : data.clips) {
        scene::check(clip);
        if (skeleton != nullptr) scene::check(clip, *skeleton);
    }
    for (const PartData& part : data.parts) {
        scene::within([&] { return scene::named("part", part.name); },
                      [&] {
                          scene::check(part.transform, state.space);
                          scene::check(part.rigging, data.meshes[part.mesh], data.skins, skeleton);
                      });
    }
}

void check_model(const ModelData& data, bool prepared, const scene::State& state) {
    scene::within([&] { return scene::named("model", data.name); }, [&] { check_data(data, prepared, state); });
}

/// `depths` has those of the instances before it, and gets its own.
void check_member(const World& world, std::vector<std::uint32_t>& depths, const scene::State& state) {
    const WorldInstance& each = world.instances[depths.size()];
    if (each.model >= world.models.size()) fail("the world has no model {}", each.model);
    if (each.instance.pose) fail("it has a pose; give it an animation, or set the pose afterwards");
    const ModelData& model = world.models[each.model];
    scene::check(each.instance, model.parts.size(), state);
    if (const auto& animation = each.animation) {
        if (!model.skeleton || animation->clip >= model.clips.size()) fail("its model has no clip {}", animation->clip);
        scene::check(playback_of(*animation, {}));
    }
    std::optional<scene::ParentFacts> facts;
    if (each.parent) {
        if (*each.parent >= depths.size()) fail("its parent, {}, must come before it", *each.parent);
        const WorldInstance& parent = world.instances[*each.parent];
        const std::optional<Skeleton>& skeleton = world.models[parent.model].skeleton;
        facts = {parent.instance.mobility, skeleton ? skeleton->joints.size() : 0, depths[*each.parent] + 1};
    }
    scene::check_parent(each.instance, facts);
    depths.push_back(facts ? facts->depth : 1);
}

void check_world_light(const World& world, const WorldLight& each, const Space& space) {
    scene::check(each.light, space);
    if (each.parent && *each.parent >= world.instances.size()) fail("the world has no instance {}", *each.parent);
    const auto* skeleton = each.parent ? &world.models[world.instances[*each.parent].model].skeleton : nullptr;
    scene::check_joint_of_parent(each.light.joint, skeleton != nullptr && *skeleton ? (*skeleton)->joints.size() : 0);
}

/// `models` are those that `preparation` was made for, in order.
void hand_on(const scene::Preparation& preparation, std::span<const ModelId> models, scene::State& state) {
    for (const auto& [key, mesh] : preparation.meshes) {
        const auto& [model, index, tangents] = key;
        state.ready.meshes[{state.meshes[state.models[models[model]].meshes[index]], tangents}] = mesh;
    }
    for (const auto& [key, texels] : preparation.texels)
        state.ready.texels[{state.image_sharing.share(key.first), key.second}] = texels;
}

template <class Body>
void within_scatter(const World& world, const WorldScatter& scatter, const Body& body) {
    scene::within([&] { return fmt::format("scatter[{}]", &scatter - world.scatters.data()); }, body);
}

void check_landscape(const World& world, const scene::State& state) {
    for (const Terrain& terrain : world.terrains) scene::check(terrain, state.space);
    for (const WorldScatter& each : world.scatters) {
        within_scatter(world, each, [&] {
            if (each.model >= world.models.size()) fail("the world has no model {}", each.model);
            scene::check(each.scatter, world.models[each.model].skeleton.has_value(), state.space);
        });
    }
    for (const Water& water : world.waters) scene::check(water, state.space);
    scene::check_landscape_fits(world, state);
}

void add_sprites_and_emitters(World& world, scene::Members& members, scene::State& state) {
    std::map<SharedImage, TextureId> textures;
    const auto show = [&](const SharedImage& image, Art& art) {
        if (!image) return;
        TextureId& texture = textures[image];
        if (!texture) texture = members.textures.emplace_back(state.textures.add(state.image_sharing.share(image)));
        art.texture = texture;
    };
    std::vector<SpriteId>& sprites = members.sprites;
    sprites.reserve(world.sprites.size());
    for (auto& [image, sprite, parent] : world.sprites) {
        show(image, sprite.art);
        sprite.parent = parent ? sprites[*parent] : SpriteId{};
        sprites.push_back(state.add_sprite(sprite));
    }
    for (auto& [image, emitter] : world.emitters) {
        show(image, emitter.art);
        members.emitters.push_back(state.add_emitter(std::move(emitter)));
    }
}

std::vector<InstanceId> add_all(World world, const scene::Preparation* preparation, scene::State& state) {
    scene::convert_and_check(world, preparation != nullptr, state);
    scene::Members members;
    for (ModelData& model : world.models) members.models.push_back(scene::add_checked(std::move(model), state));
    if (preparation != nullptr) hand_on(*preparation, members.models, state);
    const Lighting lighting = world.lighting;
    scene::add_contents(std::move(world), members, state);
    state.lighting = lighting;
    return std::move(members.instances);
}

}  // namespace

void scene::check_landscape_fits(const World& world, const State& state) {
    double area = state.terrain_area();
    for (const Terrain& terrain : world.terrains) area += area_of(terrain);
    state.check_room_for(area);
    for (const WorldScatter& each : world.scatters)
        within_scatter(world, each, [&] { check_crowding(each.scatter, area, state.space); });
}

void scene::convert_and_check(World& world, bool prepared, const State& state) {
    convert(world, state.space);
    check(world.lighting);
    for (const ModelData& model : world.models) check_model(model, prepared, state);
    for (std::vector<std::uint32_t> depths; depths.size() < world.instances.size();)
        within([&] { return fmt::format("instances[{}]", depths.size()); },
               [&] { check_member(world, depths, state); });
    for (std::size_t i = 0; i < world.lights.size(); ++i) {
        within([&] { return fmt::format("lights[{}]", i); },
               [&] { check_world_light(world, world.lights[i], state.space); });
    }
    check_landscape(world, state);
    check_cells(world, state.space);
    check_sprites_and_emitters(world, state);
}

ModelId scene::add_checked(ModelData data, State& state, std::span<const SharedMesh> shared) {
    scene::StoredModel stored{{.name = std::move(data.name),
                               .skins = std::move(data.skins),
                               .root = data.space.value_or(state.space).to(state.space)}};
    if (data.skeleton)
        stored.model.skeleton = stored.skeletons.emplace_back(state.skeletons.add(std::move(*data.skeleton)));
    for (Clip& clip : data.clips) stored.clips.push_back(state.clips.add(scene::StoredClip(std::move(clip))));
    stored.model.clips = stored.clips;
    for (std::size_t index = 0; index < data.meshes.size(); ++index) {
        const MeshId id = stored.meshes.emplace_back(state.meshes.add(shared.empty() ? nullptr : shared[index]));
        if (!state.meshes[id]) state.store_mesh(id, std::move(data.meshes[index]));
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
        stored.model.parts.push_back({stored.meshes[part.mesh], stored.materials[part.material], part.transform,
                                      std::move(part.name), part.rigging});
    }
    return state.add(state.models, std::move(stored));
}

void scene::add_contents(World world, Members& members, State& state) {
    add_cells(world, members, state);
    std::vector<InstanceId>& instances = members.instances;
    instances.reserve(world.instances.size());
    state.instances.make_room(world.instances.size());
    for (WorldInstance& each : world.instances) {
        each.instance.model = members.models[each.model];
        each.instance.parent = each.parent ? instances[*each.parent] : InstanceId{};
        if (const auto& animation = each.animation) {
            const Model& played = state.models[each.instance.model].model;
            each.instance.pose = members.poses.emplace_back(state.add(
                state.poses, Pose{played.skeleton, {playback_of(*animation, played.clips[animation->clip])}}));
        }
        instances.push_back(state.add_instance(std::move(each.instance)));
    }
    for (WorldLight& each : world.lights) {
        each.light.parent = each.parent ? instances[*each.parent] : InstanceId{};
        members.lights.push_back(state.add_light(std::move(each.light)));
    }
    for (Terrain& terrain : world.terrains)
        members.terrains.push_back(state.terrains.add(state.land_of(std::move(terrain))));
    for (auto& [model, scatter] : world.scatters) {
        scatter.model = members.models[model];
        members.scatters.push_back(state.add(state.scatters, std::move(scatter)));
    }
    for (Water& water : world.waters) members.waters.push_back(state.waters.add(std::move(water)));
    add_sprites_and_emitters(world, members, state);
}

ModelId Scene::add_model(ModelData data) {
    check_model(data, false, *state_);
    return scene::all_or_nothing(*this, *state_, [&] { return scene::add_checked(std::move(data), *state_); });
}

ModelId Scene::add_model(PreparedModel model) {
    return scene::all_or_nothing(*this, *state_, [&] {
        const ModelId id = add_model(std::move(model.data_));
        if (model.preparation_) hand_on(*model.preparation_, {&id, 1}, *state_);
        return id;
    });
}

std::vector<InstanceId> Scene::add_world(World world) {
    return scene::all_or_nothing(*this, *state_, [&] { return add_all(std::move(world), nullptr, *state_); });
}

std::vector<InstanceId> Scene::add_world(PreparedWorld world) {
    if (!world.preparation_) return {};
    return scene::all_or_nothing(*this, *state_,
                                 [&] { return add_all(std::move(world.world_), world.preparation_.get(), *state_); });
}

}  // namespace highvane
