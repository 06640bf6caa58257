#include "support.h"

#include <highvane/error.h>

#include <fmt/ranges.h>
#include <zstd.h>

#include <cstdlib>
#include <fstream>
#include <random>

namespace highvane::test {
namespace {

std::string big_endian(std::size_t value) {
    const std::string little = words({static_cast<std::uint32_t>(value)});
    return {little.rbegin(), little.rend()};
}

std::string length_of(std::string_view content) {
    return words({static_cast<std::uint32_t>(content.size())});
}

std::string png_chunk(std::string_view type, const std::string& content) {
    const std::string summed = std::string(type) + content;
    std::uint32_t crc = ~0U;
    for (const char letter : summed) {
        crc ^= static_cast<std::uint8_t>(letter);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1U ^ (0xEDB88320U * (crc & 1U));
    }
    return big_endian(content.size()) + summed + big_endian(~crc);
}

std::string zstandard(std::string_view content) {
    std::string packed(ZSTD_compressBound(content.size()), 0);
    packed.resize(ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), 1));
    return packed;
}

std::string padded(std::string text, char filler) {
    text.resize((text.size() + 3) / 4 * 4, filler);
    return text;
}

}  // namespace

std::string bytes_of(const Image& image) {
    return {image.bytes.begin(), image.bytes.end()};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::Not(HasSubstr("\n")));
        return error.what();
    }
    return "";
}

std::string zlib(std::string_view content) {
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const char letter : content) {
        low = (low + static_cast<std::uint8_t>(letter)) % 65521;
        high = (high + low) % 65521;
    }
    const auto length = static_cast<std::uint16_t>(content.size());
    return bytes({0x78, 1, 1}) + raw({length, static_cast<std::uint16_t>(~length)}) + std::string(content) +
           big_endian(high << 16U | low);
}

std::string png(Size size, std::uint8_t bits, std::uint8_t color_type, std::string_view rows) {
    return png_of_packed(size, bits, color_type, zlib(rows));
}

std::string png_of_packed(Size size, std::uint8_t bits, std::uint8_t color_type, const std::string& packed) {
    const std::string header = big_endian(size.width) + big_endian(size.height) + bytes({bits, color_type, 0, 0, 0});
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + png_chunk("IDAT", packed) + png_chunk("IEND", "");
}

std::string png(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return png({1, 1}, 8, 2, bytes({0, red, green, blue}));
}

std::string DdsFile::with(std::string_view content) const {
    return "DDS " + words({124, 0x21007, size.height, size.width, 0, 0, levels}) + std::string(44, 0) +
           words({32, flags}) + (code.empty() ? words({0}) : code) +
           words({bits, masks[0], masks[1], masks[2], masks[3], 0x1000, shape, 0, 0, 0}) + std::string(content);
}

std::string ktx1(std::uint32_t type, std::uint32_t format, std::uint32_t internal_format, Size size,
                 std::uint32_t faces, std::uint32_t levels, std::string_view content) {
    const std::string metadata = words({4}) + bytes({'k', 0, 'v', 0});
    return "\xABKTX 11\xBB\r\n\x1A\n" +
           words({0x04030201, type, 1, format, internal_format, format, size.width, size.height, 0, 0, faces, levels}) +
           length_of(metadata) + metadata + std::string(content);
}

std::string Ktx2File::with(const std::vector<std::string>& levels) const {
    const auto count = static_cast<std::uint32_t>(levels.size());
    const std::string header = "\xABKTX 20\xBB\r\n\x1A\n" +
                               words({format, 1, size.width, size.height, 0, layers, faces, count, supercompression}) +
                               std::string(32, 0);
    std::string index;
    std::string content;
    for (std::size_t i = levels.size(); i-- > 0;) {  // The format stores the smallest level first.
        std::string stored = levels[i];
        if (supercompression == 2) stored = zstandard(stored);
        if (supercompression == 3) stored = zlib(stored);
        const std::uint64_t offset = header.size() + 24 * levels.size() + content.size();
        index.insert(0, raw<std::uint64_t>({offset, stored.size(), levels[i].size()}));
        content += stored;
    }
    return header + index + content;
}

std::size_t Gltf::view(std::string_view data, std::string_view more) {
    views_.push_back(
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", binary_.size(), data.size(), more));
    binary_ += padded(std::string(data), 0);
    return views_.size() - 1;
}

std::size_t Gltf::accessor(Component component, std::string_view type, std::size_t count, std::string_view more) {
    accessors_.push_back(fmt::format(R"({{"componentType": {}, "type": "{}", "count": {}{}}})",
                                     static_cast<int>(component), type, count, more));
    return accessors_.size() - 1;
}

std::size_t Gltf::accessor(std::string_view data, Component component, std::string_view type, std::size_t count,
                           std::string_view more) {
    return accessor(component, type, count, fmt::format(R"(, "bufferView": {}{})", view(data), more));
}

std::string Gltf::json(std::string_view members, std::string_view uri) const {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}{}}}], "bufferViews": [{}], "accessors": [{}], {}}})",
        binary_.size(), uri.empty() ? "" : fmt::format(R"(, "uri": "{}")", uri), fmt::join(views_, ", "),
        fmt::join(accessors_, ", "), members);
}

std::string Gltf::glb(std::string_view members) const {
    const std::string text = padded(json(members), ' ');
    const std::string chunks = length_of(text) + "JSON" + text + length_of(binary_) + "BIN" + '\0' + binary_;
    return "glTF" + words({2, static_cast<std::uint32_t>(12 + chunks.size())}) + chunks;
}

std::string one_primitive(std::string_view attributes, std::string_view more) {
    return fmt::format(
        R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0{}}}{}}}]}}])",
        attributes, more);
}

std::string house_glb() {
    return Gltf().glb(R"("nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}, {}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0},
                                   {"attributes": {"POSITION": 0}, "material": 1}]}],
        "materials": [{"name": "wall", "pbrMetallicRoughness": {"roughnessFactor": 0.5}},
                      {"name": "roof", "pbrMetallicRoughness": {"roughnessFactor": 0.5}}])");
}

std::string knight_glb() {
    Gltf gltf;
    gltf.accessor(bytes({0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}), Gltf::u8, "VEC4", 3);
    gltf.accessor(floats({0, 1, 2}), Gltf::f32, "SCALAR", 3);
    return gltf.glb(R"("skins": [{"joints": [0, 1]}],
        "nodes": [{"name": "hip", "children": [1]}, {"name": "hand"}, {"mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 1},
                                    "targets": [{"POSITION": 0}]}]}],
        "animations": [{"name": "Idle"}, {"name": "Walk",
            "samplers": [{"input": 2, "output": 0}, {"input": 2, "output": 2, "interpolation": "STEP"}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "scale"}},
                         {"sampler": 1, "target": {"node": 2, "path": "weights"}}]}])");
}

Files::Files() : folder_(fs::temp_directory_path() / fmt::format("highvane-{:08x}", std::random_device{}())) {
    fs::create_directories(folder_);
}

Files::~Files() {
    fs::remove_all(folder_);
}

fs::path Files::path(std::string_view name) const {
    return folder_ / std::u8string(name.begin(), name.end());
}

fs::path Files::write(std::string_view name, std::string_view content) {
    fs::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << content;
    if (const char* seeds = std::getenv("HIGHVANE_SEEDS")) {
        std::ofstream(fs::path(seeds) / std::to_string(std::hash<std::string_view>{}(content)), std::ios::binary)
            << content;
    }
    return path(name);
}

World Files::world(std::string_view members) {
    write("house.glb", house_glb());
    const bool has_assets = members.find(R"("assets")") != std::string_view::npos;
    return load_world(write(
        "a.world.json",
        fmt::format(R"({{"highvane": 1, {}{}}})", has_assets ? "" : R"("assets": {"house": "house.glb"}, )", members)));
}

}  // namespace highvane::test
