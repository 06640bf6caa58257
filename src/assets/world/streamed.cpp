#include "assets/world/streamed.h"

#include "assets/world/cells.h"
#include "assets/world/nesting.h"
#include "assets/world/overrides.h"
#include "assets/world/values.h"
#include "assets/world/world.h"

namespace highvane::files {
namespace {

void restyle_streamed(const WorldFile& file, std::size_t index, World& world, Loader& loader) {
    const Json root = file.json.root();
    const Json of_asset = file.asset_of(index).materials;
    const Json own = root["instances"].items()[index]["materials"];
    Warnings warnings;
    std::set<std::string_view> names;
    for (const ModelData& model : world.models) {
        for (const MaterialData& data : model.materials) names.insert(data.material.name);
    }
    for (const Json& overrides : {of_asset, own}) check_overrides(overrides, names, loader, warnings);
    for (ModelData& model : world.models) {
        for (const Json& overrides : {root["materials"], of_asset, own})
            apply_overrides(overrides, model.materials, loader, warnings);
    }
    std::ranges::move(warnings.lines(root.path()), std::back_inserter(world.warnings));
}

/// Terrain and water cannot be turned or scaled.
void shift_landscape(const Json& json, const Transform& transform, World& world) {
    if (world.terrains.empty() && world.waters.empty()) return;
    if (transform != Transform{transform.position})
        json.fail("a world with terrain or water cannot be turned or scaled");
    const auto shift = [&](auto& level) { level.corner = from_glm(to_glm(level.corner) + to_glm(transform.position)); };
    std::ranges::for_each(world.terrains, shift);
    std::ranges::for_each(world.waters, shift);
    const auto lift = [&](GroundRule& rule) {
        const auto by = static_cast<float>(transform.position.y);
        if (rule.height) rule.height = {rule.height->low + by, rule.height->high + by};
    };
    for (Terrain& terrain : world.terrains) std::ranges::for_each(terrain.layers, lift, &TerrainLayer::where);
    for (WorldScatter& each : world.scatters) lift(each.scatter.where);
}

World load_streamed(const WorldFile& file, std::size_t index, const LoadOptions& options) {
    const Json json = file.json.root()["instances"].items()[index];
    const Path& path = file.asset_of(index).streamed_path;
    Loader loader(options);
    World world =
        read_world(path, json.blame([&] { return loader.read(path, max_json_bytes); }), loader, Nesting::whole);
    restyle_streamed(file, index, world, loader);
    if (!world.sprites.empty() || !world.emitters.empty())
        world.warnings.push_back(
            fmt::format("{}: the sprites and emitters of a nested world are ignored", display(path)));
    world.sprites = {};
    world.emitters = {};
    world.lighting = file.lighting;

    const bool has_paths = std::ranges::any_of(
        world.instances, [](const WorldInstance& each) { return !each.parent && !each.instance.keys.empty(); });
    if (needs_carrier(json, {}, has_paths)) json.fail("its world has keys, and so cannot be stretched");
    const GroupPlacement placement{json, read_instance(json), 0, std::nullopt};
    place_members(placement, std::vector(world.instances), world.instances, loader);
    place_lights(placement, std::vector(world.lights), world.lights, loader);
    CellPlan nested;
    nested.cells = std::move(world.cells);
    nested.portals = std::move(world.portals);
    CellPlan placed;
    placed.place(nested, json, to_glm(placement.group.transform), loader);
    world.cells = std::move(placed.cells);
    world.portals = std::move(placed.portals);
    shift_landscape(json, placement.group.transform, world);
    return world;
}

}  // namespace

std::vector<StreamedWorld> streamed_worlds(const std::shared_ptr<const WorldFile>& file, const Loader& loader) {
    LoadOptions options = loader.options();
    options.on_file = {};
    std::vector<StreamedWorld> worlds;
    const Json::Children instances = file->json.root()["instances"].items();
    for (std::size_t index = 0; index < instances.size(); ++index) {
        if (!file->streams(index)) continue;
        const Json json = instances[index];
        for (const char* key : {"parent", "keys", "animation", "visible", "draw_layer", "cells"}) {
            if (json[key]) json[key].fail(R"(an instance with a "distance" cannot have this)");
        }
        if (file->hierarchy.instances[index].is_parent) json.fail(R"(it has a "distance", and so cannot be a parent)");
        const Instance instance = read_instance(json);
        worlds.push_back({.load = [file, index, options] { return load_streamed(*file, index, options); },
                          .position = instance.transform.position,
                          .distance = json["distance"].positive(),
                          .name = instance.name.empty() ? std::string(json["asset"].string()) : instance.name});
    }
    return worlds;
}

}  // namespace highvane::files
