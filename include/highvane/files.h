// Files to plain data, and pictures to files. None of this needs a device, and any thread may call it.
// Each function throws an Error that names the file, the place in it and the cause.
#pragma once

#include <highvane/cache.h>
#include <highvane/image.h>
#include <highvane/model.h>
#include <highvane/world.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace highvane {

/// The callbacks run on the threads that share the load, one call at a time. What they throw ends it. A world keeps
/// `root` and `read` to load its streamed worlds with, so what `read` refers to must last as long as they do.
struct LoadOptions {
    /// If set, nothing outside this folder is read, whatever a file refers to and wherever a link leads.
    std::optional<std::filesystem::path> root{};
    /// Which scene of a glTF input to load; by default, the file's own choice.
    std::optional<std::size_t> scene{};
    /// Takes the place of the disk, for a host with archives. It gives a file's bytes, or nothing if there is no such
    /// file. Paths come without `.` and `..` steps, and are relative if the first one was.
    std::function<std::optional<std::vector<std::uint8_t>>(const std::filesystem::path&)> read{};
    /// Told of each file that the load depends on, before it is read, whether or not it is there.
    std::function<void(const std::filesystem::path&)> on_file{};
    /// Spares decoding an image again.
    Cache cache{};
};

/// Reads a .gltf or .glb file. Each primitive of each node becomes a part.
HIGHVANE_API ModelData load_gltf(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a .world.json file. A glTF file gives a world of that one model, under its own lights or else a studio light.
HIGHVANE_API World load_world(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads an image, going by its content and not by its name.
HIGHVANE_API Image load_image(const std::filesystem::path& path, const LoadOptions& options = {});

struct Heightmap {
    Size samples{};
    std::vector<float> heights{};  ///< From 0 for black to 1 for white, row by row.
};

/// Reads a grey image, with all 16 bits of a PNG that has them.
HIGHVANE_API Heightmap load_heightmap(const std::filesystem::path& path, const LoadOptions& options = {});

/// Writes an rgba8 image. The file appears whole or not at all.
HIGHVANE_API void save_png(const Image& image, const std::filesystem::path& path);

}  // namespace highvane
