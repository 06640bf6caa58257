#include "width_worlds.h"

#include <highvane/files.h>

#include <fmt/format.h>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>

#include <fstream>
#include <numbers>
#include <random>

namespace highvane::bench {
namespace {

using Folder = std::filesystem::path;
using Json = nlohmann::json;

constexpr double spacing = 4;

void write_json(const Folder& path, const Json& json) {
    std::ofstream(path) << json;
}

/// Speckled, so that it is no palette.
void write_texture(const Folder& path, std::size_t seed) {
    constexpr std::uint32_t side = 64;
    std::minstd_rand random(seed + 1);
    const std::array hue{random(), random(), random()};
    Image image{.size = {side, side}, .bytes = std::vector<std::uint8_t>(std::size_t{4} * side * side, 255)};
    for (std::size_t byte = 0; byte < image.bytes.size(); ++byte) {
        if (byte % 4 < 3) image.bytes[byte] = static_cast<std::uint8_t>(40 + hue.at(byte % 4) % 170 + random() % 32);
    }
    save_png(image, path);
}

/// Where a copy stands among `count`, on a square around the origin.
Json place_of(std::size_t index, std::size_t count) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const auto along = [&](std::size_t step) {
        return (static_cast<double>(step) - static_cast<double>(side - 1) / 2) * spacing;
    };
    return {along(index % side), 1.3, along(index / side)};
}

glm::vec3 on_boulder(glm::vec2 uv) {
    const float turn = 2 * std::numbers::pi_v<float> * uv.x;
    const float drop = std::numbers::pi_v<float> * uv.y;
    const glm::vec3 out(std::sin(drop) * std::sin(turn), std::cos(drop), std::sin(drop) * std::cos(turn));
    const auto ripple = [&](float rate) {
        return std::sin(rate * out.x) * std::sin(rate * out.y) * std::cos(rate * out.z) / rate;
    };
    return out * (1.3F + ripple(4) + ripple(23) / 2 + ripple(140) / 4);
}

/// `boulder.gltf`: a lumpy ball, once for each of `materials`, which all have textures of their own.
void write_boulders(const Folder& folder, std::size_t triangles, std::size_t materials = 1) {
    const auto cells = static_cast<std::uint32_t>(std::sqrt(triangles / 2));
    struct Vertex {
        glm::vec3 position, normal;
        glm::vec2 uv;
    };
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / static_cast<float>(cells);
            const glm::vec2 off_pole(uv.x, glm::clamp(uv.y, 0.002F, 0.998F));
            const auto slope = [&](glm::vec2 step) {
                return on_boulder(off_pole + step) - on_boulder(off_pole - step);
            };
            vertices.push_back({on_boulder(uv), normalize(cross(slope({0, 1e-3F}), slope({1e-3F, 0}))), uv});
            const std::uint32_t here = row * (cells + 1) + column;
            const std::uint32_t below = here + cells + 1;
            if (row < cells && column < cells)
                indices.insert(indices.end(), {here, below, here + 1, here + 1, below, below + 1});
        }
    }
    const std::size_t vertex_bytes = std::span(vertices).size_bytes();
    const std::size_t index_bytes = std::span(indices).size_bytes();
    std::ofstream(folder / "boulder.bin", std::ios::binary)
        .write(reinterpret_cast<const char*>(vertices.data()), static_cast<std::streamsize>(vertex_bytes))
        .write(reinterpret_cast<const char*>(indices.data()), static_cast<std::streamsize>(index_bytes));

    Json gltf = Json::parse(fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": []}}],
        "buffers": [{{"uri": "boulder.bin", "byteLength": {0}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {1}, "byteStride": 32}}, {{"buffer": 0, "byteOffset": {1}, "byteLength": {2}}}],
        "accessors": [
            {{"bufferView": 0, "componentType": 5126, "count": {3}, "type": "VEC3", "min": [-2, -2, -2], "max": [2, 2, 2]}},
            {{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": {3}, "type": "VEC3"}},
            {{"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": {3}, "type": "VEC2"}},
            {{"bufferView": 1, "componentType": 5125, "count": {4}, "type": "SCALAR"}}]}})",
                                        vertex_bytes + index_bytes, vertex_bytes, index_bytes, vertices.size(),
                                        indices.size()));
    for (std::size_t index = 0; index < materials; ++index) {
        const std::string image = fmt::format("{}.png", index);
        write_texture(folder / image, index);
        gltf["images"][index]["uri"] = image;
        gltf["textures"][index]["source"] = index;
        gltf["materials"][index]["pbrMetallicRoughness"] = {{"baseColorTexture", {{"index", index}}},
                                                            {"metallicFactor", 0}};
        gltf["meshes"][index]["primitives"][0] = {
            {"attributes", {{"POSITION", 0}, {"NORMAL", 1}, {"TEXCOORD_0", 2}}}, {"indices", 3}, {"material", index}};
        gltf["nodes"][index] = {{"mesh", index}, {"translation", place_of(index, materials)}};
        gltf["scenes"][0]["nodes"].push_back(index);
    }
    write_json(folder / "boulder.gltf", gltf);
}

Json key_at(double time, const Json& position, const Json& target) {
    return {{"time", time}, {"position", position}, {"target", target}};
}

/// Copies of the boulder in the sun, with a camera that moves towards them from `distance`.
Json field_of(std::size_t copies, double distance, const Json& each = Json::object()) {
    Json world = Json::parse(R"({"highvane": 1, "assets": {"boulder": "boulder.gltf"}, "ambient": [0.25, 0.28, 0.35],
        "background": [0.45, 0.6, 0.85], "sun": {"direction": [-0.5, -0.7, -0.4], "intensity": 3, "shadows": true}})");
    for (std::size_t index = 0; index < copies; ++index) {
        Json& instance = world["instances"][index] = each;
        instance["asset"] = "boulder";
        instance["position"] = place_of(index, copies);
    }
    const Json middle{0, 2.6, 0};
    world["cameras"]["main"] = {{"far", 2000},
                                {"keys",
                                 {key_at(0, {distance, 2 + distance / 2, distance}, middle),
                                  key_at(2, {distance / 2, 2 + distance / 2, distance}, middle)}}};
    return world;
}

constexpr std::size_t usual_triangles = 800;
constexpr std::size_t usual_copies = 1000;
constexpr double usual_distance = 30;

void write_field(const Folder& folder, const Json& world) {
    write_boulders(folder, usual_triangles);
    write_json(folder / width_world, world);
}

void write_one_mesh(const Folder& folder, std::size_t triangles) {
    write_boulders(folder, triangles);
    write_json(folder / width_world, field_of(1, 3));
}

void write_materials(const Folder& folder, std::size_t count) {
    write_boulders(folder, usual_triangles, count);
    write_json(folder / width_world, field_of(1, usual_distance));
}

void write_copies(const Folder& folder, std::size_t count) {
    write_field(folder, field_of(count, usual_distance));
}

void write_blended(const Folder& folder, std::size_t count) {
    write_field(folder, field_of(count, usual_distance, {{"opacity", 0.5}}));
}

void write_cuts(const Folder& folder, std::size_t count) {
    Json world = field_of(count, usual_distance);
    std::minstd_rand random(count);
    for (std::size_t frame = 0; frame <= 60; ++frame) {
        Json eye = place_of(random() % count, count);
        eye[1] = 6;
        world["cameras"]["main"]["keys"][frame] = key_at(static_cast<double>(frame) / 30, eye, {0.5, 0, 0.5});
    }
    write_field(folder, world);
}

void write_moving_sun(const Folder& folder, std::size_t count) {
    Json world = field_of(count, usual_distance);
    world["sky"] = {{"hour", 10}, {"hours_a_second", 1}};
    write_field(folder, world);
}

void write_lamps(const Folder& folder, std::size_t count) {
    Json world = field_of(count, usual_distance);
    world.erase("sun");
    for (std::size_t index = 0; index < count; ++index) {
        Json place = place_of(index, count);
        place[1] = 6;
        world["lights"][index] = {{"type", "point"}, {"position", place}, {"intensity", 10}, {"range", 6}};
    }
    write_field(folder, world);
}

void write_for_pixels(const Folder& folder, std::size_t /*pixels*/) {
    write_copies(folder, usual_copies);
}

constexpr std::size_t pixels_of_4k = std::size_t{3840} * 2160;

constexpr std::array cases{
    WidthCase{"model", "triangles", 8000, write_one_mesh},
    WidthCase{"mesh", "triangles", 5'000'000, write_one_mesh},
    WidthCase{"materials", "textures", 5000, write_materials},
    WidthCase{"copies", "instances", 100'000, write_copies},
    WidthCase{"blended", "instances", 10'000, write_blended},
    WidthCase{.name = "churn", .counts = "instances", .large = 10'000, .write = write_copies, .churns = true},
    WidthCase{"cuts", "instances", 10'000, write_cuts},
    WidthCase{"sun", "instances", 10'000, write_moving_sun},
    WidthCase{"lamps", "lights", 2000, write_lamps},
    WidthCase{"4k", "pixels", pixels_of_4k, write_for_pixels, true},
    WidthCase{"msaa", "pixels", pixels_of_4k, write_for_pixels, true, true}};

}  // namespace

std::span<const WidthCase> width_cases() {
    return cases;
}

}  // namespace highvane::bench
