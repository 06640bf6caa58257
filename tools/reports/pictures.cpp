#include "reports/pictures.h"

#include <highvane/files.h>

#include "measure/refuse.h"

#include <glm/glm.hpp>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <new>

namespace highvane::tools {
namespace {

using Texel = glm::u8vec4;

std::size_t byte_of(const Image& image, glm::uvec2 at) {
    return (std::size_t{at.y} * image.size.width + at.x) * sizeof(Texel);
}

Texel texel_at(const Image& image, glm::uvec2 at) {
    const std::size_t first = byte_of(image, at);
    return {image.bytes[first], image.bytes[first + 1], image.bytes[first + 2], image.bytes[first + 3]};
}

/// `color` takes a place within the rectangle.
void paint(Image& image, glm::uvec2 corner, Size size, const auto& color) {
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const Texel texel = color(glm::uvec2(x, y));
            std::memcpy(&image.bytes.at(byte_of(image, corner + glm::uvec2(x, y))), &texel, sizeof texel);
        }
    }
}

Image painted(Size size, const auto& color) {
    Image image{.size = size};
    image.bytes.resize(image.face_bytes(0));
    paint(image, {0, 0}, size, color);
    return image;
}

/// Its end says the most, so a long label loses its start.
void write_label(Image& sheet, glm::uvec2 corner, std::uint32_t width, std::string label) {
    std::erase_if(label, [](char byte) { return (byte & 0xC0) == 0x80; });
    std::ranges::replace_if(label, [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    while (!label.empty() && stb_easy_font_width(label.data()) > static_cast<int>(width)) label.erase(0, 1);
    constexpr std::size_t most_quads_a_letter = 16;
    using Quad = std::array<glm::vec4, 4>;
    std::vector<Quad> quads(label.size() * most_quads_a_letter);
    quads.resize(
        stb_easy_font_print(0, 0, label.data(), nullptr, quads.data(), static_cast<int>(quads.size() * sizeof(Quad))));
    for (const Quad& quad : quads) {
        const glm::uvec2 size(quad[2] - quad[0]);
        paint(sheet, corner + glm::uvec2(quad[0]), {size.x, size.y}, [](glm::uvec2) { return Texel(255); });
    }
}

}  // namespace

Image load_picture(const std::filesystem::path& path) {
    Image picture = load_image(path);
    if (picture.format != PixelFormat::rgba8 || picture.faces != 1)
        refuse("{}: only a flat picture of 8 bits a channel can be compared", path.string());
    return picture;
}

std::string png_of(const Image& picture) {
    std::string bytes;
    const auto keep = [](void* into, void* data, int size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(keep, &bytes, static_cast<int>(picture.size.width),
                               static_cast<int>(picture.size.height), 4, picture.bytes.data(), 0) == 0)
        throw std::bad_alloc();
    return bytes;
}

Image shrunk(const Image& picture, Size most) {
    const glm::uvec2 size(picture.size.width, picture.size.height);
    const glm::uvec2 factors = (size - 1U) / glm::uvec2(most.width, most.height) + 1U;
    const glm::uvec2 block = min(size, std::max(factors.x, factors.y));
    return painted({size.x / block.x, size.y / block.y}, [&](glm::uvec2 at) {
        glm::uvec4 sum(0);
        for (std::uint32_t i = 0; i < block.x * block.y; ++i)
            sum += glm::uvec4(texel_at(picture, at * block + glm::uvec2(i % block.x, i / block.x)));
        return sum / (block.x * block.y);
    });
}

Image heat_map(const Image& picture, std::span<const std::uint8_t> layers) {
    constexpr std::array<glm::vec3, 5> ramp{
        {{40, 70, 200}, {40, 190, 90}, {250, 225, 40}, {240, 40, 30}, {255, 255, 255}}};
    return painted(picture.size, [&](glm::uvec2 at) {
        const std::uint8_t count = layers[std::size_t{at.y} * picture.size.width + at.x];
        if (count == 0) return Texel(0, 0, 0, 255);
        const float step = std::min(std::log2(static_cast<float>(count)), 3.999F);
        const auto below = static_cast<std::size_t>(step);
        const float shade = 0.65F + 0.35F * static_cast<float>(texel_at(picture, at).g) / 255;
        return Texel(mix(ramp.at(below), ramp.at(below + 1), glm::fract(step)) * shade, 255);
    });
}

Image contact_sheet(std::span<const Tile> tiles, Size size, std::uint32_t columns) {
    constexpr std::uint32_t gap = 4;
    constexpr std::uint32_t label_height = 14;
    const auto count = static_cast<std::uint32_t>(tiles.size());
    const glm::uvec2 pitch(size.width + gap, size.height + label_height + gap);
    const glm::uvec2 whole = pitch * glm::uvec2(std::min(columns, count), (count + columns - 1) / columns) + gap;
    Image sheet = painted({whole.x, whole.y}, [](glm::uvec2) { return Texel(24, 24, 28, 255); });
    for (std::uint32_t index = 0; const Tile& tile : tiles) {
        const glm::uvec2 corner = pitch * glm::uvec2(index % columns, index / columns) + gap;
        ++index;
        paint(sheet, corner, tile.picture != nullptr ? tile.picture->size : size, [&](glm::uvec2 at) {
            return tile.picture != nullptr ? texel_at(*tile.picture, at) : Texel(150, 30, 30, 255);
        });
        write_label(sheet, corner + glm::uvec2(0, size.height + 3), size.width, tile.label);
    }
    return sheet;
}

}  // namespace highvane::tools
