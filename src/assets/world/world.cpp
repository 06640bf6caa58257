#include "assets/world/world.h"

#include "assets/gltf/model.h"
#include "assets/world/cells.h"
#include "assets/world/landscape.h"
#include "assets/world/lights.h"
#include "assets/world/nesting.h"
#include "assets/world/overrides.h"
#include "assets/world/sprites.h"
#include "assets/world/streamed.h"
#include "assets/world/values.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// What a copy of `model` takes, but for its materials.
std::uint64_t copy_bytes(const ModelData& model) {
    const auto sum = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
    std::uint64_t bytes = sum(model.parts, model.clips);
    for (const Mesh& mesh : model.meshes) {
        bytes += sum(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors, mesh.indices,
                     mesh.influences, mesh.morph_targets);
        for (const MorphTarget& target : mesh.morph_targets) {
            bytes += sum(target.positions, target.normals, target.tangents);
        }
    }
    if (model.skeleton) bytes += sum(model.skeleton->joints, model.skeleton->weights);
    for (const Light& light : model.lights) bytes += light_bytes(light);
    for (const Skin& skin : model.skins) bytes += sum(skin);
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) bytes += sizeof track + sum(track.times, track.values);
    }
    return bytes;
}

/// Flattens the worlds of an outline from the innermost out. Until the end, an instance's model is one of `looks_`.
class WorldBuilder {
public:
    WorldBuilder(const Outline& outline, Loader& loader) : outline_(&outline), loader_(&loader) {}

    World build() {
        const WorldFile& top = *outline_->worlds.back();
        world_.lighting = top.lighting;
        world_.cameras = top.cameras;
        world_.streamed = streamed_worlds(outline_->worlds.back(), *loader_);
        for (const auto& file : outline_->worlds) {
            loader_->spend(file->json.root(),
                           file->instance_count * sizeof(WorldInstance) + file->light_count * sizeof(WorldLight));
        }
        load_files(environment_image(top.json.root()));
        for (const auto& file : outline_->worlds) flatten(*file);
        world_.instances = std::move(groups_.at(&top).instances);
        world_.lights = std::move(groups_.at(&top).lights);
        world_.cells = std::move(groups_.at(&top).plan.cells);
        world_.portals = std::move(groups_.at(&top).plan.portals);
        read_landscape(top);
        read_sprites_and_emitters(top.json.root(), *loader_, world_);
        for (const ModelData& model : models_) {
            world_.warnings.insert(world_.warnings.end(), model.warnings.begin(), model.warnings.end());
        }
        for (std::string& line : warnings_.lines(top.json.root().path())) world_.warnings.push_back(std::move(line));
        keep_placed_models(top.json.root());
        top.json.root().blame([&] { add_model_lights(world_, loader_->budget()); });
        return std::move(world_);
    }

private:
    using Names = std::set<std::string_view>;
    /// A model with some of its materials overridden, or with none.
    struct Look {
        std::size_t model;
        std::vector<MaterialData> materials;
    };
    struct Group {
        std::vector<WorldInstance> instances;
        std::vector<WorldLight> lights;  ///< The file's own, and then those of its nested worlds.
        Names materials{};
        CellPlan plan{};
        bool has_paths = false;  ///< Whether an instance without a parent has keys.
    };
    /// Where the share of one of a file's instances starts in its group.
    struct Start {
        std::size_t instance, light;
    };
    /// An object of overrides, and the look that it has made of each look so far.
    struct Restyling {
        Json overrides;
        std::map<std::size_t, std::size_t> results{};
    };

    void load_files(const Json& environment) {
        const std::vector<ModelSource>& sources = outline_->models;
        models_.resize(sources.size() + 1);  // The last is that of carriers.
        for_each_index(sources.size() + (environment ? 1 : 0), [&](std::size_t index) {
            if (index == sources.size()) {
                const Path path = loader_->resolve(environment, std::string(environment.string()));
                world_.lighting.environment->image = environment.blame([&] { return loader_->image(path); });
                return;
            }
            const ModelSource& source = sources[index];
            Bytes file = source.first_use.blame([&] { return loader_->read(source.path); });
            models_[index] = read_gltf(source.path, std::move(file), source.scene, *loader_);
        });
        for (const ModelData& model : models_) looks_.push_back({looks_.size(), model.materials});
    }

    [[nodiscard]] Names material_names(const Asset& asset) const {
        if (asset.world != nullptr) return groups_.at(asset.world).materials;
        Names names;
        for (const MaterialData& data : models_[asset.model].materials) names.insert(data.material.name);
        return names;
    }

    std::size_t restyle(std::size_t look, Restyling& restyling) {
        const Json& overrides = restyling.overrides;
        if (!overrides) return look;
        const auto [result, is_new] = restyling.results.try_emplace(look, look);
        const auto is_named = [&](const MaterialData& data) { return overrides[data.material.name].written(); };
        if (is_new && std::ranges::any_of(looks_[look].materials, is_named)) {
            loader_->spend(overrides, std::span(looks_[look].materials).size_bytes());
            Look changed = looks_[look];
            apply_overrides(overrides, changed.materials, *loader_, warnings_);
            result->second = looks_.size();
            looks_.push_back(std::move(changed));
        }
        return result->second;
    }

    /// One for each instance of the file, and then the totals. A carrier comes before its members.
    [[nodiscard]] std::vector<Start> starts_of(const WorldFile& file) const {
        const Json::Children instances = file.json.root()["instances"].items();
        std::vector<Start> starts{{0, file.hierarchy.light_parents.size()}};
        for (std::size_t index = 0; index < instances.size(); ++index) {
            std::size_t count = 1;
            std::size_t lights = 0;
            if (file.streams(index)) {
                count = 0;
            } else if (const WorldFile* nested = file.asset_of(index).world) {
                const Group& group = groups_.at(nested);
                count = group.instances.size();
                lights = group.lights.size();
                if (needs_carrier(instances[index], file.hierarchy.instances[index], group.has_paths)) ++count;
            }
            starts.push_back({starts.back().instance + count, starts.back().light + lights});
        }
        return starts;
    }

    [[nodiscard]] std::size_t model_of(const Asset& asset) const {
        return asset.world != nullptr ? models_.size() - 1 : asset.model;
    }

    static std::span<WorldInstance> share_of(std::size_t index, std::span<const Start> starts, Group& group) {
        const std::size_t first = starts[index].instance;
        return std::span(group.instances).subspan(first, starts[index + 1].instance - first);
    }

    /// The joint that `json`, a child of the instance `parent` of `file`, asks for.
    [[nodiscard]] std::optional<JointIndex> joint_of(const Json& json, const WorldFile& file,
                                                     std::size_t parent) const {
        const Json joint = json["joint"];
        return joint ? std::optional(find_joint(joint, models_[model_of(file.asset_of(parent))])) : std::nullopt;
    }

    [[nodiscard]] WorldLight own_light(const WorldFile& file, std::size_t index, const Json& json,
                                       std::span<const Start> starts) const {
        WorldLight placed{read_light(json)};
        if (const std::optional<std::uint32_t> parent = file.hierarchy.light_parents[index]) {
            placed.parent = starts[*parent].instance;
            placed.light.joint = joint_of(json, file, *parent);
        }
        return placed;
    }

    /// Fills the share of `group` that the instance `index` of `file` has.
    void place(const WorldFile& file, std::size_t index, const Json& json, std::span<const Start> starts,
               Group& group) {
        if (file.streams(index)) return;
        const std::span<WorldInstance> out = share_of(index, starts, group);
        const Asset& asset = file.asset_of(index);
        const Attachment& attachment = file.hierarchy.instances[index];
        WorldInstance placed{model_of(asset), read_instance(json)};
        placed.instance.mobility = attachment.mobility;
        if (const Json animation = json["animation"]) {
            placed.animation = read_animation(animation, models_[placed.model]);
        }
        if (attachment.parent) {
            placed.parent = starts[*attachment.parent].instance;
            placed.instance.joint = joint_of(json, file, *attachment.parent);
        }
        if (asset.world == nullptr) {
            out[0] = std::move(placed);
            return;
        }
        const std::vector<WorldInstance>& members = groups_.at(asset.world).instances;
        std::optional<std::size_t> carrier;
        if (out.size() > members.size()) {
            carrier = starts[index].instance;
            out[0] = placed;
        }
        const GroupPlacement placement{json, std::move(placed.instance), starts[index + 1].instance - members.size(),
                                       carrier};
        place_members(placement, members, out.last(members.size()), *loader_);
        const std::vector<WorldLight>& lights = groups_.at(asset.world).lights;
        place_lights(placement, lights, std::span(group.lights).subspan(starts[index].light, lights.size()), *loader_);
    }

    /// Follows `place`, which leaves members and nested lights naming the cells of their own worlds.
    void plan_cells(const WorldFile& file, std::span<const Start> starts, Group& group) {
        const Json root = file.json.root();
        const Json::Children instances = root["instances"].items();
        group.plan = CellPlan(root);
        for (std::size_t index = 0; index < instances.size(); ++index) {
            const WorldFile* nested = file.asset_of(index).world;
            if (nested == nullptr || file.streams(index) || groups_.at(nested).plan.cells.empty()) continue;
            const bool moves = file.hierarchy.instances[index].mobility == Mobility::moving;
            std::uint32_t shift = 0;
            if (moves) {
                warnings_.add(instances[index], "cells cannot move, so those of its world are ignored");
            } else {
                glm::dmat4 matrix = to_glm(read_transform(instances[index]));
                const auto parent = file.hierarchy.instances[index].parent;
                for (auto up = parent ? std::optional(starts[*parent].instance) : std::nullopt; up;
                     up = group.instances[*up].parent)
                    matrix = to_glm(group.instances[*up].instance.transform) * matrix;
                shift = group.plan.place(groups_.at(nested).plan, instances[index], matrix, *loader_);
            }
            const auto follow = [&](std::vector<CellId>& cells) { moves ? cells.clear() : shift_cells(cells, shift); };
            for (WorldInstance& member : share_of(index, starts, group)) follow(member.instance.cells);
            for (std::size_t light = starts[index].light; light < starts[index + 1].light; ++light)
                follow(group.lights[light].light.cells);
        }
        group.plan.read_portals(root);
        for (std::size_t index = 0; index < instances.size(); ++index) {
            const std::vector<CellId> cells = group.plan.named_in(instances[index]["cells"]);
            if (cells.empty()) continue;
            loader_->spend(instances[index], std::span(cells).size_bytes() * share_of(index, starts, group).size());
            for (WorldInstance& member : share_of(index, starts, group)) {
                if (member.instance.cells.empty()) member.instance.cells = cells;
            }
        }
        for (std::size_t index = 0; const Json light : root["lights"].items())
            group.lights[index++].light.cells = group.plan.named_in(light["cells"]);
    }

    void flatten(const WorldFile& file) {
        const Json::Children instances = file.json.root()["instances"].items();
        const Json::Children lights = file.json.root()["lights"].items();
        const std::vector<Start> starts = starts_of(file);
        Group group{.instances = std::vector<WorldInstance>(starts.back().instance),
                    .lights = std::vector<WorldLight>(starts.back().light)};
        for_each_index(instances.size(),
                       [&](std::size_t index) { place(file, index, instances[index], starts, group); });
        for_each_index(lights.size(), [&](std::size_t index) {
            group.lights[index] =
                naming_light(lights[index], [&] { return own_light(file, index, lights[index], starts); });
        });
        plan_cells(file, starts, group);
        group.has_paths = std::ranges::any_of(group.instances, [](const WorldInstance& placed) {
            return !placed.parent && !placed.instance.keys.empty();
        });

        std::vector<Restyling> of_asset;
        for (const Asset& asset : file.assets) {
            of_asset.push_back({asset.materials});
            if (asset.unread) continue;
            Names names = material_names(asset);
            check_overrides(asset.materials, names, *loader_, warnings_);
            group.materials.merge(names);
        }
        Restyling of_file{file.json.root()["materials"]};
        // What materials its streamed worlds have is not known yet.
        if (!file.streamed.empty()) {
            for (const Json named : of_file.overrides.members()) group.materials.insert(named.key());
        }
        check_overrides(of_file.overrides, group.materials, *loader_, warnings_);

        // Instances that say the same share one look.
        std::map<std::pair<std::uint32_t, std::string>, Restyling> of_instances;
        Restyling none;
        for (std::size_t index = 0; index < instances.size(); ++index) {
            if (file.streams(index)) continue;
            const std::uint32_t asset = file.asset_of_instance[index];
            Restyling* own = &none;
            if (const Json overrides = instances[index]["materials"]) {
                const auto [entry, is_new] =
                    of_instances.try_emplace({asset, overrides.fingerprint()}, Restyling{overrides});
                if (is_new) check_overrides(overrides, material_names(file.assets[asset]), *loader_, warnings_);
                own = &entry->second;
            }
            for (WorldInstance& placed : share_of(index, starts, group)) {
                placed.model = restyle(restyle(restyle(placed.model, of_file), of_asset[asset]), *own);
            }
        }
        groups_.emplace(&file, std::move(group));
    }

    void read_landscape(const WorldFile& top) {
        for (const auto& file : outline_->worlds) {
            if (file.get() != &top && has_landscape(file->json.root()))
                warnings_.add(file->json.root(), "the terrain, scatter and water of a nested world are ignored");
            if (file.get() != &top && has_sprites(file->json.root()))
                warnings_.add(file->json.root(), "the sprites and emitters of a nested world are ignored");
        }
        const Json root = top.json.root();
        for (const Json json : root["water"].items()) world_.waters.push_back(read_water(json));
        std::vector<std::string_view> names;
        names.reserve(top.assets.size());
        for (const Asset& asset : top.assets) names.push_back(asset.json.key());
        Restyling of_file{root["materials"]};
        for (const Json json : root["scatter"].items()) {
            Scatter scatter = read_scatter(json, *loader_);
            const Json name = json.at("asset");
            const auto found = std::ranges::find(names, name.string());
            if (found == names.end()) json.fail_unknown("asset", name.string(), names);
            const Asset& asset = top.assets[found - names.begin()];
            if (!asset.streamed_path.empty()) name.fail("it is a world, and only a model can be scattered");
            if (!root["terrain"]) json.fail(R"(there is no "terrain" to scatter it on)");
            Restyling of_asset{asset.materials};
            world_.scatters.push_back({restyle(restyle(asset.model, of_file), of_asset), std::move(scatter)});
        }
        world_.terrains = read_terrains(root["terrain"], *loader_, warnings_);
    }

    /// Makes a model of each look that is placed. The last look of a model takes its geometry, and others copy it.
    void keep_placed_models(const Json& root) {
        std::vector<bool> placed(looks_.size());
        std::vector<std::size_t> uses(models_.size());
        for (const WorldInstance& instance : world_.instances) placed[instance.model] = true;
        for (const WorldScatter& each : world_.scatters) placed[each.model] = true;
        for (std::size_t look = 0; look < looks_.size(); ++look) {
            const std::size_t model = looks_[look].model;
            if (placed[look] && ++uses[model] > 1) loader_->spend(root, copy_bytes(models_[model]));
        }
        std::vector<std::size_t> indices(looks_.size());
        for (std::size_t look = 0; look < looks_.size(); ++look) {
            if (!placed[look]) continue;
            auto& [model, materials] = looks_[look];
            indices[look] = world_.models.size();
            world_.models.push_back(--uses[model] == 0 ? std::move(models_[model]) : models_[model]);
            world_.models.back().materials = std::move(materials);
        }
        for (WorldInstance& instance : world_.instances) instance.model = indices[instance.model];
        for (WorldScatter& each : world_.scatters) each.model = indices[each.model];
    }

    const Outline* outline_;
    Loader* loader_;
    Warnings warnings_;
    std::vector<ModelData> models_;
    std::vector<Look> looks_;
    std::map<const WorldFile*, Group> groups_;
    World world_;
};

}  // namespace

World read_world(const Path& path, Bytes text, Loader& loader, Nesting nesting) {
    return WorldBuilder(read_outline(path, std::move(text), loader, nesting), loader).build();
}

}  // namespace highvane::files
