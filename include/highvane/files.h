// Files to plain data, and pictures to files. None of this needs a device, and any thread may call it.
// Each function throws an Error that names the file, the place in it and the cause.
#pragma once

#include <highvane/image.h>
#include <highvane/model.h>
#include <highvane/world.h>

#include <cstddef>
#include <filesystem>
#include <optional>

namespace highvane {

struct LoadOptions {
    /// If set, nothing outside this folder is read, whatever a file refers to and wherever a link leads.
    std::optional<std::filesystem::path> root{};
    /// Which scene of a glTF input to load; by default, the file's own choice.
    std::optional<std::size_t> scene{};
};

/// Reads a .gltf or .glb file. Each primitive of each node becomes a part.
ModelData load_gltf(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a .world.json file. A glTF file gives a world of that one model, under its own lights or else a studio light.
World load_world(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads an image, going by its content and not by its name.
Image load_image(const std::filesystem::path& path);

/// Writes an rgba8 image. The file appears whole or not at all.
void save_png(const Image& image, const std::filesystem::path& path);

}  // namespace highvane
