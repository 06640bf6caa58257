#include "assets/world/world.h"

#include "assets/gltf/model.h"
#include "assets/world/outline.h"
#include "assets/world/overrides.h"
#include "assets/world/values.h"
#include "core/math.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// `member` of a nested world, as the instance `group` of that world places it.
Instance placed_by(const Instance& group, const glm::dmat4& group_matrix, Instance member) {
    member.transform = from_glm(group_matrix * to_glm(member.transform));
    member.tint = from_glm(to_glm(group.tint) * to_glm(member.tint));
    member.opacity *= group.opacity;
    if (group.mobility == Mobility::moving) member.mobility = Mobility::moving;
    const Instance unset;
    if (group.layers != unset.layers) member.layers = group.layers;
    if (group.tag != unset.tag) member.tag = group.tag;
    if (group.palette != unset.palette) member.palette = group.palette;
    if (!group.name.empty()) member.name = member.name.empty() ? group.name : group.name + "/" + member.name;
    return member;
}

std::uint64_t geometry_bytes(const ModelData& model) {
    std::uint64_t bytes = std::span(model.parts).size_bytes();
    for (const Mesh& mesh : model.meshes) {
        const auto sum = [](const auto&... arrays) { return (std::span(arrays).size_bytes() + ...); };
        bytes += sum(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors, mesh.indices);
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
        for (const auto& file : outline_->worlds) {
            loader_->spend(file->json.root(), file->instance_count * sizeof(WorldInstance));
        }
        load_files(environment_image(top.json.root()));
        for (const auto& file : outline_->worlds) flatten(*file);
        world_.instances = std::move(groups_.at(&top).instances);
        for (const ModelData& model : models_) {
            world_.warnings.insert(world_.warnings.end(), model.warnings.begin(), model.warnings.end());
        }
        for (std::string& line : warnings_.lines(top.json.root().path())) world_.warnings.push_back(std::move(line));
        keep_placed_models(top.json.root());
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
        Names materials;
    };
    /// An object of overrides, and the look that it has made of each look so far.
    struct Restyling {
        Json overrides;
        std::map<std::size_t, std::size_t> results{};
    };

    void load_files(const Json& environment) {
        const std::vector<ModelSource>& sources = outline_->models;
        models_.resize(sources.size());
        for_each_index(sources.size() + (environment ? 1 : 0), [&](std::size_t index) {
            if (index == sources.size()) {
                const Path path = loader_->resolve(environment, std::string(environment.string()));
                world_.lighting.environment->image = environment.blame([&] { return loader_->image(path); });
                return;
            }
            const ModelSource& source = sources[index];
            Bytes file = source.first_use.blame([&] { return read_file(source.path); });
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

    /// Where each instance of the file starts among the flattened ones, and then their number.
    [[nodiscard]] std::vector<std::size_t> starts_of(const WorldFile& file) const {
        std::vector<std::size_t> starts{0};
        for (const std::uint32_t asset : file.asset_of_instance) {
            const WorldFile* nested = file.assets[asset].world;
            starts.push_back(starts.back() + (nested != nullptr ? groups_.at(nested).instances.size() : 1));
        }
        return starts;
    }

    void place(const Json& json, const Asset& asset, std::span<WorldInstance> out) {
        Instance instance = read_instance(json);
        if (asset.world == nullptr) {
            out[0] = {asset.model, std::move(instance)};
            return;
        }
        const glm::dmat4 matrix = to_glm(instance.transform);
        const std::vector<WorldInstance>& members = groups_.at(asset.world).instances;
        std::uint64_t name_bytes = instance.name.size() * members.size();
        for (const WorldInstance& member : members) name_bytes += member.instance.name.size();
        loader_->spend(json, name_bytes);
        for (std::size_t i = 0; i < members.size(); ++i) {
            out[i] = {members[i].model, placed_by(instance, matrix, members[i].instance)};
            if (!is_finite(to_glm(out[i].instance.transform)) || !is_finite(to_glm(out[i].instance.tint))) {
                json.fail("with those of its nested worlds, its transform or tint is too large");
            }
        }
    }

    void flatten(const WorldFile& file) {
        const Json::Children instances = file.json.root()["instances"].items();
        const std::vector<std::size_t> starts = starts_of(file);
        Group group{.instances = std::vector<WorldInstance>(starts.back())};
        const auto share_of = [&](std::size_t index) {
            return std::span(group.instances).subspan(starts[index], starts[index + 1] - starts[index]);
        };
        for_each_index(instances.size(), [&](std::size_t index) {
            place(instances[index], file.assets[file.asset_of_instance[index]], share_of(index));
        });

        std::vector<Restyling> of_asset;
        for (const Asset& asset : file.assets) {
            Names names = material_names(asset);
            check_overrides(asset.materials, names, *loader_, warnings_);
            group.materials.merge(names);
            of_asset.push_back({asset.materials});
        }
        Restyling of_file{file.json.root()["materials"]};
        check_overrides(of_file.overrides, group.materials, *loader_, warnings_);

        // Instances that say the same share one look.
        std::map<std::pair<std::uint32_t, std::string>, Restyling> of_instances;
        Restyling none;
        for (std::size_t index = 0; index < instances.size(); ++index) {
            const std::uint32_t asset = file.asset_of_instance[index];
            Restyling* own = &none;
            if (const Json overrides = instances[index]["materials"]) {
                const auto [entry, is_new] =
                    of_instances.try_emplace({asset, overrides.fingerprint()}, Restyling{overrides});
                if (is_new) check_overrides(overrides, material_names(file.assets[asset]), *loader_, warnings_);
                own = &entry->second;
            }
            for (WorldInstance& placed : share_of(index)) {
                placed.model = restyle(restyle(restyle(placed.model, of_file), of_asset[asset]), *own);
            }
        }
        groups_.emplace(&file, std::move(group));
    }

    /// Makes a model of each look that is placed. The last look of a model takes its geometry, and others copy it.
    void keep_placed_models(const Json& root) {
        std::vector<bool> placed(looks_.size());
        std::vector<std::size_t> uses(models_.size());
        for (const WorldInstance& instance : world_.instances) placed[instance.model] = true;
        for (std::size_t look = 0; look < looks_.size(); ++look) {
            const std::size_t model = looks_[look].model;
            if (placed[look] && ++uses[model] > 1) loader_->spend(root, geometry_bytes(models_[model]));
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

World read_world(const Path& path, Bytes text, Loader& loader) {
    return WorldBuilder(read_outline(path, std::move(text), loader), loader).build();
}

}  // namespace highvane::files
