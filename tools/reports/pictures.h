// The pictures that reports are made of. All are rgba8.
#pragma once

#include <highvane/image.h>

#include <filesystem>
#include <span>
#include <string>

namespace highvane::tools {

/// @throws Error if the file is not an image of 8 bits a channel.
Image load_picture(const std::filesystem::path& path);
std::string png_of(const Image& picture);

/// By the least whole factor that makes it fit.
Image shrunk(const Image& picture, Size most);

/// Colours each pixel by how often it was shaded, over the shapes of `picture`.
Image heat_map(const Image& picture, std::span<const std::uint8_t> layers);
inline constexpr const char* heat_map_key = "blue 1, green 2, yellow 4, red 8, white 16 or more";

struct Tile {
    const Image* picture = nullptr;  ///< Without one, the tile is red.
    std::string label{};
};

/// Lays out pictures of at most `size` in rows, each over its label. Letters outside ASCII show as question marks.
Image contact_sheet(std::span<const Tile> tiles, Size size, std::uint32_t columns);

}  // namespace highvane::tools
