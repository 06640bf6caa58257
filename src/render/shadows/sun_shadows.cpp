#include "render/shadows/sun_shadows.h"

#include "render/surfaces/painter.h"

#include <bit>

namespace highvane::render {
namespace {

constexpr std::string_view shadow_pass = "sun_shadows";
/// A map is twice as deep as it is wide, so 16 bits resolve a quarter of a texel even at the largest size.
constexpr auto shadow_format = gpu::Format::depth16;

/// Settings that cannot change a caster are left at their defaults.
Settings for_casters(const Settings& settings) {
    Settings relevant = settings;
    relevant.exposure = Settings{}.exposure;
    relevant.tonemap = Settings{}.tonemap;
    return relevant;
}

gpu::Rectangle texels_of(uint columns, uint first_row, uint end_row, std::uint32_t tile) {
    const auto left = static_cast<uint>(std::countr_zero(columns));
    return {left * tile, first_row * tile, {(std::bit_width(columns) - left) * tile, (end_row - first_row) * tile}};
}

/// One for each run of tiles in a row.
std::vector<gpu::Rectangle> rectangles_of(const TileMask& mask, std::uint32_t tile) {
    std::vector<gpu::Rectangle> rectangles;
    for (uint row = 0; row < tiles_a_side; ++row) {
        for (uint left = mask.rows.at(row); left != 0;) {
            const uint after = left & (left + (left & (0 - left)));
            rectangles.push_back(texels_of(left ^ after, row, row + 1, tile));
            left = after;
        }
    }
    return rectangles;
}

gpu::Rectangle rectangle_around(const TileMask& mask, std::uint32_t tile) {
    TileSpan span{.first_row = tiles_a_side};
    for (uint row = 0; row < tiles_a_side; ++row) {
        if (mask.rows.at(row) != 0) span = {span.columns | mask.rows.at(row), min(span.first_row, row), row + 1};
    }
    return span.columns != 0 ? texels_of(span.columns, span.first_row, span.end_row, tile) : gpu::Rectangle{};
}

struct CasterPass {
    const gpu::Texture& maps;
    std::span<const MapUpdate> updates;
    std::size_t first_query;
    bool skins_on_device;
};

void draw_casters(gpu::Frame& frame, const Cascades& cascades, const SunShadows::Inputs& inputs,
                  const CasterPass& pass) {
    const std::uint32_t tile = pass.maps.description().size.width / tiles_a_side;
    std::vector<gpu::Use> uses{{pass.maps, gpu::Access::depth_target}, {inputs.constants, gpu::Access::graphics_read}};
    Painter::declare(uses, inputs.tables, inputs.visibility.casters(pass.first_query));
    frame.pass(shadow_pass, uses, [&](gpu::Commands& commands) {
        Painter painter(
            commands, inputs.tables,
            {.pipeline = {.depth = shadow_format, .clamp_depth = true}, .skins_on_device = pass.skins_on_device});
        for (std::uint32_t index = 0; index < pass.updates.size(); ++index) {
            const MapUpdate& update = pass.updates[index];
            // The first is never skipped, since it makes sure of the pipelines.
            if (index > 0 && update.cleared.empty() && update.drawn.empty()) continue;
            const bool afresh = update.cleared == TileMask::all();
            commands.begin_drawing({.depth = {&pass.maps, index, afresh ? std::optional(Vec4{}) : std::nullopt}});
            if (!afresh) commands.clear_depth(rectangles_of(update.cleared, tile));
            if (index == 0) painter.bind({.constants = &inputs.constants});
            commands.confine(rectangle_around(update.drawn, tile));
            painter.draw(inputs.visibility.casters(pass.first_query + index), cascades.list[index].to_clip);
            commands.end_drawing();
        }
    });
}

}  // namespace

std::vector<CasterQuery> SunShadows::plan(const Shot& shot, const Tables& tables, const Cascades& cascades) {
    const bool cached = shot.settings.shadow_cache && shot.settings.static_scene;
    const Conditions conditions{for_casters(shot.settings), shot.eye.layers, tables.items().disturbances()};
    const bool comparable = std::exchange(conditions_, conditions) == conditions && cached && kept_;
    const auto disturbed = comparable ? conditions.disturbances->since(seen_) : std::nullopt;
    seen_ = conditions.disturbances->now();
    if (!disturbed) caches_ = {};

    std::vector<CasterQuery> queries;
    updates_.clear();
    for (const Cascade& cascade : cascades.list) {
        updates_.push_back(caches_.at(updates_.size())
                               .update(cascade, shot.eye.position, disturbed.value_or(std::span<const WorldBox>{})));
        queries.push_back({&cascade, cached ? Role::fixed_casters : Role::all_casters, updates_.back().drawn});
    }
    movers_on_top_ = cached && std::ranges::any_of(tables.groups().trees(), [](const auto& tree) {
                         return takes(Role::moving_casters, tree.first);
                     });
    if (!movers_on_top_) return queries;
    for (const Cascade& cascade : cascades.list) queries.push_back({&cascade, Role::moving_casters, cascade.needed});
    return queries;
}

void SunShadows::draw(gpu::Frame& frame, const Shot& shot, const Cascades& cascades, const Inputs& inputs) {
    if (cascades.list.empty() || !shot.settings.shadow_cache) copy_ = {};
    if (cascades.list.empty()) {
        kept_ = {};
        return;
    }
    const gpu::TextureDescription description{.size = {shot.settings.shadow_size, shot.settings.shadow_size},
                                              .format = shadow_format,
                                              .source = gpu::TextureSource::drawing,
                                              .shape = gpu::TextureShape::array,
                                              .layers = static_cast<std::uint32_t>(cascades.list.size())};
    kept_.ensure(frame.device(), description);
    if (shot.settings.shadow_cache) copy_.ensure(frame.device(), description);

    const std::uint32_t tile = tile_texels(shot.settings);
    scroll(frame, tile);
    draw_casters(frame, cascades, inputs, {kept_, updates_, 0, shot.settings.gpu_skinning});
    if (!movers_on_top_) return;

    std::vector<MapUpdate> on_top;
    std::vector<gpu::TextureRegion> read;
    for (const Cascade& cascade : cascades.list) {
        const gpu::Rectangle area = rectangle_around(cascade.needed, tile);
        read.push_back({static_cast<std::uint32_t>(read.size()), area, area.x, area.y});
        on_top.push_back({.cleared = {}, .drawn = cascade.needed});
    }
    frame.copy(shadow_pass, kept_, copy_, read);
    draw_casters(frame, cascades, inputs, {copy_, on_top, updates_.size(), shot.settings.gpu_skinning});
}

/// By way of the copy, since a texture cannot be copied onto itself.
void SunShadows::scroll(gpu::Frame& frame, std::uint32_t tile) {
    std::vector<gpu::TextureRegion> out;
    std::vector<gpu::TextureRegion> back;
    for (std::uint32_t layer = 0; layer < updates_.size(); ++layer) {
        const glm::ivec2 shift = updates_[layer].shift;
        if (shift == glm::ivec2(0)) continue;
        const gpu::Rectangle from = rectangle_around(TileMask::all().moved(-shift.x, -shift.y), tile);
        const gpu::Rectangle to = rectangle_around(TileMask::all().moved(shift.x, shift.y), tile);
        out.push_back({layer, from, to.x, to.y});
        back.push_back({layer, to, to.x, to.y});
    }
    frame.copy(shadow_pass, kept_, copy_, out);
    frame.copy(shadow_pass, copy_, kept_, back);
}

}  // namespace highvane::render
