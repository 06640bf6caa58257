#include "render/terrain/tile.h"

#include <glm/gtc/color_space.hpp>

namespace highvane::render {
namespace {

/// The samples of a patch that no later one shares.
gpu::Rectangle own_samples(const scene::Land& land, glm::ivec2 patch) {
    const scene::GridSpan span = land.samples_of(patch);
    const uvec2 size = span.last - span.first + glm::ivec2(equal(span.last, land.last()));
    return {static_cast<uint>(span.first.x), static_cast<uint>(span.first.y), {size.x, size.y}};
}

/// A writer of rows, from the bytes that `texel(sample)` gives.
template <class Texel>
gpu::Frame::RowWriter each_texel(Texel texel) {
    return [texel](Pixel first, std::span<std::uint8_t> row) {
        for (glm::ivec2 sample(first.x, first.y); !row.empty(); row = row.subspan(4), ++sample.x) {
            const vec4 values = texel(sample) + 0.5F;
            for (int channel = 0; channel < 4; ++channel) row[channel] = static_cast<std::uint8_t>(values[channel]);
        }
    };
}

/// Tiles on one grid choose the same place, which moves only when the camera has gone far.
glm::ivec2 anchor_near(const scene::Land& land, const glm::dvec3& eye) {
    constexpr double stride = 128;
    constexpr double reach = 1 << 22;
    const glm::dvec2 place = round(glm::dvec2(eye.x, eye.z) / (land.spacing * stride)) * stride;
    return clamp(floor(place - land.point_of({0, 0}) / land.spacing + 0.499), -reach, reach);
}

}  // namespace

TileData::TileData(Heap& heap, Textures& textures, const scene::Land& land)
    : heap_(&heap), textures_(&textures), heights_(heap.allocate(std::span(land.terrain.heights).size_bytes())) {}

TileData::~TileData() {
    for (const std::uint32_t texture : {normals_, colors_}) {
        if (texture != no_index) textures_->set().remove(texture);
    }
}

void TileData::upload_samples(gpu::Frame& frame, const scene::Land& land, const Tiling& tiling,
                              std::span<const glm::ivec2> patches) {
    const Terrain& terrain = land.terrain;
    const std::vector<gpu::Rectangle> whole{{.size = terrain.samples}};
    std::vector<gpu::Rectangle> areas;
    for (const glm::ivec2 patch : patches) areas.push_back(own_samples(land, patch));
    if (std::ssize(patches) == land.patch_counts().x * land.patch_counts().y) areas = whole;

    for (const auto& [x, y, size] : areas) {
        const std::uint32_t rows_a_run = size.width == terrain.samples.width ? size.height : 1;
        for (std::uint32_t row = y; row < y + size.height; row += rows_a_run) {
            const std::size_t first = land.index_of({x, row});
            const auto run = std::span(terrain.heights).subspan(first, std::size_t{size.width} * rows_a_run);
            std::ranges::copy(run, heights_.stage<float>(frame, first, run.size()).begin());
        }
    }
    const auto revise = [&](std::uint32_t& texture, bool srgb, const gpu::Frame::RowWriter& write) {
        const bool fresh = texture == no_index;
        if (fresh) texture = textures_->set().add(revisable_texture(frame.device(), terrain.samples, srgb));
        frame.revise(textures_->set()[texture], fresh ? whole : areas, write);
    };
    revise(normals_, false, each_texel([&](glm::ivec2 sample) {
               const vec2 gradient =
                   gradient_at(land, sample, [&](glm::ivec2 past) { return tiling.height_beyond(past); });
               return vec4(normalize(vec3(-gradient.x, 1, -gradient.y)) * 127.0F + 128.0F, 255);
           }));
    if (terrain.colors.empty() && terrain.holes.empty()) return;
    revise(colors_, true, each_texel([&](glm::ivec2 sample) {
               const vec3 color = terrain.colors.empty()
                                      ? vec3(1)
                                      : glm::convertLinearToSRGB(to_glm(terrain.colors[land.index_of(sample)]));
               return vec4(color, land.has_hole(sample) ? 0 : 1) * 255.0F;
           }));
}

bool TileData::update_layers(gpu::Frame& frame, const Shot& shot, const scene::Land& land) {
    const std::vector<TerrainLayer> white(1);
    const std::vector<TerrainLayer>& layers = land.terrain.layers.empty() ? white : land.terrain.layers;
    const bool classic = shot.scene.lighting.classic;
    const bool repainted = std::exchange(painted_, {{land.repaints, classic}}) != std::pair(land.repaints, classic);
    if (repainted) {
        const auto before = std::exchange(images_, {});
        for (const TerrainLayer& layer : layers) {
            std::ranges::transform(
                scene::images_of(layer, classic), images_.emplace_back().begin(),
                [&](const auto& image) { return image.first ? textures_->hold(image.first, image.second) : nullptr; });
        }
        textures_->upload(frame, shot.scene.ready);
        layers_ = heap_->allocate(layers.size() * sizeof(LayerRow));
    }
    const glm::ivec2 anchor = anchor_near(land, scene::to_ground(shot.eye.position, shot.scene.space));
    if (std::exchange(anchor_, anchor) == anchor && !repainted) return false;

    const auto word = [&](const Textures::Hold& image, Wrap wrap) { return word_for(image ? *image : no_index, wrap); };
    auto staged = layers_.stage<LayerRow>(frame).begin();
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const TerrainLayer& layer = layers[index];
        const auto& [color, normal, roughness, mask] = images_[index];
        LayerRow row = rules_of(layer, land);
        row.tint = to_glm(layer.tint);
        row.roughness = layer.roughness;
        row.mottling = layer.mottling;
        row.phase = fract(land.point_of(anchor) / double{layer.tile});
        row.repeats = 1 / layer.tile;
        row.color = word(color, Wrap::repeat);
        row.normal = word(normal, Wrap::repeat);
        row.roughness_map = word(roughness, Wrap::repeat);
        row.mask = word(mask, Wrap::clamp);
        *staged++ = row;
    }
    return repainted;
}

uint TileData::word_for(std::uint32_t texture, Wrap wrap) const {
    if (texture == no_index) return no_texture;
    return texture | textures_->set().add(Sampler{.wrap_u = wrap, .wrap_v = wrap}) << sampler_shift;
}

TerrainRow TileData::row(const scene::Land& land, const Space& space, const Grid& grid) const {
    const glm::dvec2 point = land.point_of(anchor_);
    const glm::dvec3 anchor = scene::ground_axes(space) * glm::dvec3(point.x, land.corner.y, point.y);
    return {.cell = grid.cell_of(anchor),
            .normals = word_for(normals_, Wrap::clamp),
            .offset = grid.offset(anchor, grid.cell_of(anchor)),
            .colors = word_for(land.terrain.colors.empty() ? no_index : colors_, Wrap::clamp),
            .spacing = land.spacing,
            .anchor = anchor_,
            .last = land.last(),
            .heights = heights_.address(),
            .layers = layers_.address(),
            .holes = word_for(colors_, Wrap::clamp),
            .all_layers = ~0U >> (32 - images_.size())};
}

}  // namespace highvane::render
