// A world file and those nested in it, parsed and counted, before any model is loaded or any instance made.
#pragma once

#include "assets/io/loader.h"
#include "assets/world/hierarchy.h"

#include <highvane/world.h>

#include <algorithm>
#include <memory>

namespace highvane::files {

struct WorldFile;

/// Whether the distances of a file's instances count. Those in the files that it nests never do.
enum class Nesting : std::uint8_t { whole, streamed };

struct Asset {
    Json json{};
    const WorldFile* world = nullptr;  ///< Null for a model.
    std::size_t model = 0;             ///< Into Outline::models.
    Json materials{};
    Path streamed_path{};  ///< Of a world that may be streamed.
    bool unread = false;   ///< It is only ever streamed.
};

struct WorldFile {
    WorldFile(const Path& path, ByteView text) : json(path, text) {}

    [[nodiscard]] const Asset& asset_of(std::size_t instance) const { return assets[asset_of_instance[instance]]; }
    [[nodiscard]] bool streams(std::size_t instance) const { return std::ranges::binary_search(streamed, instance); }

    JsonFile json;
    std::vector<Asset> assets;
    std::vector<std::uint32_t> asset_of_instance;
    std::vector<std::size_t> streamed;  ///< Its instances that are, in order.
    Hierarchy hierarchy;
    Lighting lighting;
    std::vector<CameraPath> cameras;
    /// Instances through all nested worlds, those that place a world included.
    std::uint64_t instance_count = 0;
    /// Through all nested worlds, but without those of models.
    std::uint64_t light_count = 0;
    /// How many files deep it goes, itself included.
    std::uint64_t depth = 1;
};

struct ModelSource {
    Path path;
    std::optional<std::size_t> scene;
    Json first_use;
};

struct Outline {
    /// Each once, and after all that it nests. The last is the file that was asked for.
    std::vector<std::shared_ptr<WorldFile>> worlds;
    std::vector<ModelSource> models;  ///< Each once.
};

/// Refuses cycles, and worlds past the limits of depth, instances and lights. `text` is the content of `path`.
Outline read_outline(const Path& path, Bytes text, Loader& loader, Nesting nesting);

inline bool is_world_file(const Path& path) {
    return has_ending(path, ".json");
}

}  // namespace highvane::files
