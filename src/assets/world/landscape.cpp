#include "assets/world/landscape.h"

#include "assets/world/overrides.h"
#include "assets/world/values.h"
#include "core/math.h"

#include <glm/gtc/color_space.hpp>

namespace highvane::files {
namespace {

void read_positive(const Json& json, float& out) {
    if (json) out = static_cast<float>(json.positive());
}

/// An image that is read as data, for which no neutral one can stand in.
SharedImage read_plain_image(const Json& json, Loader& loader) {
    if (!json) return nullptr;
    const Path path = loader.resolve(json, std::string(json.string()));
    SharedImage image = json.blame([&] { return expect_flat(loader.image(path)); });
    if (image->format != PixelFormat::rgba8) json.fail("it must have 8 plain bits a channel; save it as PNG");
    return image;
}

GroundRule read_ground_rule(const Json& json, Loader& loader) {
    GroundRule rule{.mask = read_plain_image(json["mask"], loader)};
    if (const Json slope = json["slope"]) rule.slope = read_interval(slope, 0, 90);
    if (const Json height = json["height"]) rule.height = read_interval(height);
    return rule;
}

TerrainLayer read_terrain_layer(const Json& json, Loader& loader, Warnings& warnings) {
    json.allow_keys({"color", "normal", "roughness_map", "tint", "roughness", "tile", "slope", "height", "mask",
                     "slope_blend", "height_blend", "mottling"});
    const auto texture = [&](const Json& name) -> SharedImage {
        if (!name) return nullptr;
        const Path path = loader.resolve(name, std::string(name.string()));
        return texture_or_warning(warnings,
                                  [&] { return name.blame([&] { return expect_flat(loader.image(path)); }); });
    };
    TerrainLayer layer{texture(json["color"]), texture(json["normal"]), texture(json["roughness_map"])};
    read_color(json["tint"], layer.tint);
    json["roughness"].read(layer.roughness, 0, 1);
    read_positive(json["tile"], layer.tile);
    layer.where = read_ground_rule(json, loader);
    json["slope_blend"].read(layer.slope_blend, 0, 90);
    json["height_blend"].read(layer.height_blend, 0);
    json["mottling"].read(layer.mottling, 0, 1);
    return layer;
}

/// What `convert` makes of the texel that lies over each of a terrain's samples, or over each cell's middle.
template <class Convert>
auto sampled(const Json& json, Size samples, double shift, Loader& loader, const Convert& convert) {
    std::vector<decltype(convert(glm::vec3()))> values;
    const SharedImage image = read_plain_image(json, loader);
    if (!image) return values;
    loader.spend(json, std::uint64_t{samples.width} * samples.height * sizeof values[0]);
    // An image with a texel for each sample is taken as it is.
    const auto texel = [&](std::uint32_t index, std::uint32_t count, std::uint32_t texels) -> std::size_t {
        return texels == count
                   ? index
                   : std::min(static_cast<std::uint32_t>((index + shift) / (count - 1) * texels), texels - 1);
    };
    for (std::uint32_t y = 0; y < samples.height; ++y) {
        const std::size_t row = texel(y, samples.height, image->size.height) * image->size.width;
        for (std::uint32_t x = 0; x < samples.width; ++x) {
            const auto bytes = std::span(image->bytes).subspan(4 * (row + texel(x, samples.width, image->size.width)));
            values.push_back(convert(glm::vec3(bytes[0], bytes[1], bytes[2]) / 255.0F));
        }
    }
    return values;
}

Terrain read_terrain(const Json& json, Loader& loader, Warnings& warnings) {
    json.allow_keys({"heightmap", "size", "heights", "position", "layers", "colors", "holes", "layer_mask",
                     "casts_shadow", "name", "tag"});
    Terrain terrain;
    json.at("size").read(terrain.size);
    if (!(std::min(terrain.size.x, terrain.size.y) > 0)) json["size"].fail("both lengths must be above 0");
    const std::array<double, 2> heights = json.at("heights").numbers<2>();
    json["position"].read(terrain.corner);
    read_layers(json["layer_mask"], terrain.layer_mask);
    json["casts_shadow"].read(terrain.casts_shadow);
    json["name"].read(terrain.name);
    if (const Json tag = json["tag"]) terrain.tag = tag.whole();
    const Json::Children layers = json["layers"].items();
    if (layers.size() > max_terrain_layers)
        json["layers"].fail("there are {}, which is past the limit of {}", layers.size(), max_terrain_layers);

    const Json file = json.at("heightmap");
    const Path path = loader.resolve(file, std::string(file.string()));
    Heightmap map = file.blame([&] { return loader.heightmap(path); });
    terrain.samples = map.samples;
    terrain.heights = std::move(map.heights);
    for (float& height : terrain.heights) height = static_cast<float>(glm::mix(heights[0], heights[1], double{height}));
    terrain.colors = sampled(json["colors"], terrain.samples, 0, loader,
                             [](glm::vec3 color) { return from_glm(min(glm::convertSRGBToLinear(color), 1.0F)); });
    terrain.holes = sampled(json["holes"], terrain.samples, 0.5, loader,
                            [](glm::vec3 color) { return static_cast<std::uint8_t>(color.r > 0.5F); });
    terrain.layers.resize(layers.size());
    for_each_index(layers.size(), [&](std::size_t index) {
        terrain.layers[index] = read_terrain_layer(layers[index], loader, warnings);
    });
    return terrain;
}

}  // namespace

bool has_landscape(const Json& root) {
    return root["terrain"] || !root["scatter"].items().empty() || !root["water"].items().empty();
}

std::vector<Terrain> read_terrains(const Json& json, Loader& loader, Warnings& warnings) {
    std::vector<Terrain> terrains;
    if (json.type() == Json::Type::object) {
        terrains.push_back(read_terrain(json, loader, warnings));
    } else {
        for (const Json tile : json.items()) terrains.push_back(read_terrain(tile, loader, warnings));
    }
    return terrains;
}

Scatter read_scatter(const Json& json, Loader& loader) {
    json.allow_keys({"asset", "density", "slope", "height", "mask", "scale", "distance", "seed", "sway", "tint",
                     "tint_variation", "casts_shadow", "layers", "name"});
    Scatter scatter{.where = read_ground_rule(json, loader)};
    json.at("density").read(scatter.density, 0, max_scatter_density);
    if (const Json scale = json["scale"]) {
        scatter.scale = read_number_or_interval(scale);
        if (scatter.scale.low <= 0) scale.fail("it must be above 0");
    }
    read_length(json["distance"], scatter.distance);
    if (const Json seed = json["seed"]) scatter.seed = static_cast<std::uint32_t>(seed.whole(0xFFFFFFFFU));
    json["sway"].read(scatter.sway, 0, 1);
    read_color(json["tint"], scatter.tint);
    json["tint_variation"].read(scatter.tint_variation, 0, 1);
    json["casts_shadow"].read(scatter.casts_shadow);
    read_layers(json["layers"], scatter.layers);
    json["name"].read(scatter.name);
    return scatter;
}

Water read_water(const Json& json) {
    json.allow_keys(
        {"level", "min", "max", "color", "clarity", "wave_length", "wave_slope", "reflects", "layers", "name"});
    const auto [left, back] = json.at("min").numbers<2>();
    const auto [right, front] = json.at("max").numbers<2>();
    if (right <= left || front <= back) json.fail(R"("max" must lie beyond "min" both ways)");
    Water water{.corner = {left, json.at("level").number(), back},
                .size = {static_cast<float>(right - left), static_cast<float>(front - back)}};
    read_color(json["color"], water.color);
    read_positive(json["clarity"], water.clarity);
    read_positive(json["wave_length"], water.wave_length);
    json["wave_slope"].read(water.wave_slope, 0, 1);
    json["reflects"].read(water.reflects);
    read_layers(json["layers"], water.layers);
    json["name"].read(water.name);
    return water;
}

}  // namespace highvane::files
