#include "assets/world/outline.h"

#include "assets/world/lights.h"
#include "assets/world/values.h"

#include <algorithm>
#include <unordered_map>

namespace highvane::files {
namespace {

class OutlineReader {
public:
    explicit OutlineReader(Loader& loader) : loader_(&loader) {}

    Outline read(const Path& path, Bytes text, Nesting nesting) {
        read_world(path, std::move(text), nesting);
        return std::move(outline_);
    }

private:
    using Names = std::set<std::string_view>;

    /// Lists the instances that are streamed. @returns the assets that only they use.
    static Names find_streamed(WorldFile& world) {
        const Json root = world.json.root();
        const Json::Children instances = root["instances"].items();
        Names names;
        for (std::size_t index = 0; index < instances.size(); ++index) {
            if (!instances[index]["distance"]) continue;
            world.streamed.push_back(index);
            names.insert(instances[index].at("asset").string());
        }
        for (std::size_t index = 0; index < instances.size() && !names.empty(); ++index) {
            if (!world.streams(index)) names.erase(instances[index].at("asset").string());
        }
        return names;
    }

    const WorldFile& read_world(const Path& path, Bytes text, Nesting nesting) {
        auto world = std::make_shared<WorldFile>(path, text);
        text = Bytes();
        const Json root = world->json.root();
        check_world_keys(root);
        world->lighting = read_lighting(root);
        world->cameras = read_cameras(root["cameras"]);

        open_.push_back(loader_->real_path(path));
        const Names unread = nesting == Nesting::streamed ? find_streamed(*world) : Names{};
        for (const Json json : root["assets"].members()) {
            const Asset& asset = world->assets.emplace_back(read_asset(json, unread.contains(json.key())));
            if (asset.world != nullptr) world->depth = std::max(world->depth, asset.world->depth + 1);
        }
        match_instances(*world);
        world->hierarchy = read_hierarchy(root["instances"].items(), root["lights"].items());
        finished_[open_.back()] = world.get();
        open_.pop_back();
        return *outline_.worlds.emplace_back(std::move(world));
    }

    Asset read_asset(const Json& json, bool only_streamed) {
        Asset asset{.json = json};
        Json file = json;
        Json scene;
        if (json.type() == Json::Type::object) {
            json.allow_keys({"file", "scene", "materials"});
            file = json.at("file");
            scene = json["scene"];
            asset.materials = json["materials"];
        }
        const Path path = loader_->resolve(file, std::string(file.string()));
        if (is_world_file(path)) {
            if (scene) scene.fail("only a glTF file has scenes");
            asset.streamed_path = path;
            asset.unread = only_streamed;
            if (!only_streamed) asset.world = &nested_world(file, path);
            return asset;
        }
        const ModelSource source{path, scene ? std::optional<std::size_t>(scene.whole()) : std::nullopt, file};
        // A link to a model has its own neighbours, so only the folder is resolved.
        const Path identity = loader_->real_path(path.parent_path()) / path.filename();
        const auto [entry, is_new] = models_.try_emplace({identity, source.scene}, outline_.models.size());
        if (is_new) outline_.models.push_back(source);
        asset.model = entry->second;
        return asset;
    }

    const WorldFile& nested_world(const Json& reference, const Path& path) {
        const Path real = loader_->real_path(path);
        if (std::ranges::count(open_, real) > 0) {
            std::string cycle;
            for (auto link = std::ranges::find(open_, real); link != open_.end(); ++link) {
                cycle += display(link->filename()) + " -> ";
            }
            reference.fail("the worlds form a cycle: {}{}", cycle, display(real.filename()));
        }
        const auto found = finished_.find(real);
        if (open_.size() + (found == finished_.end() ? 1 : found->second->depth) > max_world_depth) {
            reference.fail("worlds nest deeper than the limit of {}", max_world_depth);
        }
        if (found != finished_.end()) return *found->second;
        Bytes text = reference.blame([&] { return loader_->read(path, max_json_bytes); });
        return read_world(path, std::move(text), Nesting::whole);
    }

    void match_instances(WorldFile& world) {
        const Json root = world.json.root();
        std::vector<std::string_view> names;
        std::unordered_map<std::string_view, std::uint32_t> indices;
        for (const Asset& asset : world.assets) {
            if (!indices.emplace(asset.json.key(), static_cast<std::uint32_t>(names.size())).second) {
                root["assets"].fail("{} is given twice", quote(asset.json.key()));
            }
            names.push_back(asset.json.key());
        }
        const Json::Children instances = root["instances"].items();
        world.asset_of_instance.resize(instances.size());
        for_each_index(instances.size(), [&](std::size_t index) {
            check_instance_keys(instances[index]);
            const std::string_view name = instances[index].at("asset").string();
            const auto found = indices.find(name);
            if (found == indices.end()) instances[index].fail_unknown("asset", name, names);
            world.asset_of_instance[index] = found->second;
            if (const Json distance = instances[index]["distance"];
                distance && world.asset_of(index).streamed_path.empty())
                distance.fail("only a world can be streamed, and {} is a model", quote(name));
        });
        world.light_count = root["lights"].items().size();
        for (std::size_t index = 0; index < instances.size(); ++index) {
            if (world.streams(index)) continue;
            const WorldFile* nested = world.asset_of(index).world;
            if (nested != nullptr) world.light_count += nested->light_count;
            world.instance_count += 1 + (nested != nullptr ? nested->instance_count : 0);
            if (world.instance_count > max_world_instances) {
                instances[index].fail("it takes the world past the limit of {} instances", max_world_instances);
            }
        }
        root.blame([&] { check_light_count(world.light_count); });
    }

    Loader* loader_;
    Outline outline_;
    std::vector<Path> open_;
    std::map<Path, const WorldFile*> finished_;
    std::map<std::pair<Path, std::optional<std::size_t>>, std::size_t> models_;
};

}  // namespace

Outline read_outline(const Path& path, Bytes text, Loader& loader, Nesting nesting) {
    return OutlineReader(loader).read(path, std::move(text), nesting);
}

}  // namespace highvane::files
