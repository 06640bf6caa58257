#include "render/shadows/sun_shadows.h"

#include <bit>

namespace highvane::render {
namespace {

constexpr std::string_view shadow_pass = "sun_shadows";
/// A map is twice as deep as it is wide, so 16 bits resolve a quarter of a texel even at the largest size.
constexpr auto shadow_format = gpu::Format::depth16;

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

}  // namespace

void SunShadows::plan(const Shot& shot, const Tables& tables, const Cascades& cascades,
                      std::vector<CasterQuery>& queries) {
    shifts_.clear();
    kept_layers_.clear();
    mover_layers_.clear();
    if (cascades.list.empty()) return;
    const auto disturbed = conditions_.update(shot, tables, shot.eye.layers & shot.sun()->layers);
    if (!disturbed || !kept_) caches_ = {};

    const bool kept = keeps_shadows(shot.settings);
    const bool movers = kept && std::ranges::any_of(tables.groups().trees(), [](const auto& tree) {
                            return takes(Role::moving_casters, tree.first);
                        });
    const std::uint32_t tile = tile_texels(shot.settings);
    for (std::uint32_t index = 0; index < cascades.list.size(); ++index) {
        const Cascade& cascade = cascades.list[index];
        const auto layer_for = [&](Role role, const TileMask& drawn, const TileMask& cleared) {
            const bool afresh = cleared == TileMask::all();
            queries.push_back(
                {caster_viewpoint(shot, tables.items().grid(), cascade, drawn, role == Role::fixed_casters), role});
            return CasterLayer{index,
                               queries.size() - 1,
                               cascade.to_clip,
                               afresh,
                               rectangles_of(afresh ? TileMask{} : cleared, tile),
                               rectangle_around(drawn, tile)};
        };
        const auto [shift, cleared, drawn] =
            caches_.at(index).update(cascade, shot.eye.position, disturbed.value_or(std::span<const WorldBox>{}));
        shifts_.push_back(shift);
        // The first is never left out, since it makes sure of the pipelines.
        if (index == 0 || !cleared.empty() || !drawn.empty())
            kept_layers_.push_back(layer_for(kept ? Role::fixed_casters : Role::all_casters, drawn, cleared));
        if (movers && (index == 0 || !cascade.needed.empty()))
            mover_layers_.push_back(layer_for(Role::moving_casters, cascade.needed, {}));
    }
}

void SunShadows::draw(gpu::Frame& frame, const CasterInputs& inputs) {
    const Settings& settings = inputs.shot.settings;
    if (shifts_.empty() || !keeps_shadows(settings)) copy_ = {};
    if (shifts_.empty()) {
        kept_ = {};
        return;
    }
    const gpu::TextureDescription description{.size = {settings.shadow_size, settings.shadow_size},
                                              .format = shadow_format,
                                              .source = gpu::TextureSource::drawing,
                                              .shape = gpu::TextureShape::array,
                                              .layers = static_cast<std::uint32_t>(shifts_.size())};
    kept_.ensure(frame.device(), description);
    if (keeps_shadows(settings)) copy_.ensure(frame.device(), description);

    scroll(frame, tile_texels(settings));
    draw_casters(frame, shadow_pass, kept_, kept_layers_, true, inputs);
    if (mover_layers_.empty()) return;

    std::vector<gpu::TextureRegion> read;
    read.reserve(mover_layers_.size());
    for (const CasterLayer& each : mover_layers_) {
        if (each.drawn.size.width > 0) read.push_back({each.layer, each.drawn, each.drawn.x, each.drawn.y});
    }
    frame.copy(shadow_pass, kept_, copy_, read);
    draw_casters(frame, shadow_pass, copy_, mover_layers_, true, inputs);
}

/// By way of the copy, since a texture cannot be copied onto itself.
void SunShadows::scroll(gpu::Frame& frame, std::uint32_t tile) {
    std::vector<gpu::TextureRegion> out;
    std::vector<gpu::TextureRegion> back;
    for (std::uint32_t layer = 0; layer < shifts_.size(); ++layer) {
        const glm::ivec2 shift = shifts_[layer];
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
