#include "render/sprites/gallery.h"

#include "render/tables/rows.h"

namespace highvane::render {

static_assert(screen_mode == static_cast<uint>(SpriteMode::screen) &&
              upright_mode == static_cast<uint>(SpriteMode::upright));

bool Gallery::forget_changed(const Shot& shot) {
    const std::size_t before = held_.size();
    const std::pair terms(shot.settings.material_dedup, shot.scene.lighting.classic);
    if (std::exchange(shared_and_classic_, terms) != terms) held_.clear();
    for (const std::uint32_t slot : changes_.read(shot)) held_.erase(slot);
    return held_.size() < before;
}

void Gallery::request(const Shot& shot, const Art& art) {
    if (!stale(art)) return;
    const Image& image = *shot.scene.textures[art.texture];
    held_[art.texture.index] = {
        textures_->hold(shot, art.texture, scene::use_as_art(image, shot.scene.lighting.classic)), AlphaMap(image)};
}

ArtRow Gallery::row_of(const scene::State& scene, const Art& art, SpriteMode mode, LayerMask layers) const {
    const auto pack = [](uvec2 pair) { return pair.x | pair.y << 16U; };
    const uvec2 cells(art.flipbook.columns, art.flipbook.rows);
    ArtRow row{.extent = pack(cells),
               .image_size = pack(cells),
               .cells = pack(cells),
               .texture = no_texture,
               .flags = static_cast<uint>(mode) | (art.additive ? art_adds : art_is_solid),
               .frames_a_second = art.flipbook.frames_per_second,
               .layers = layers};
    if (!art.texture) return row;

    const Image& image = *scene.textures[art.texture];
    const Held& held = held_.at(art.texture.index);
    const std::uint32_t index = *held.index;
    const gpu::TextureDescription& stored = textures_->set()[index].description();
    // A view that feeds the texture may have another size than its image.
    const uvec2 size(stored.size.width, stored.size.height);
    const auto scaled = [&](uint x, uint y) { return uvec2(x, y) * size / uvec2(image.size.width, image.size.height); };
    const auto [x, y, width, height] = art.region.value_or(Region{0, 0, image.size.width, image.size.height});
    row.corner = pack(scaled(x, y));
    row.extent = pack(max(scaled(x + width, y + height) - scaled(x, y), 1U));
    row.image_size = pack(size);

    const auto sampler = [&](Filter filter, MipFilter mip) {
        return textures_->set().add(Sampler{filter, filter, mip, Wrap::clamp, Wrap::clamp}) << sampler_shift;
    };
    const uint nearest = sampler(Filter::nearest, MipFilter::none);
    const bool linear = art.filter == Filter::linear;
    const bool straight = textures_->is_revised(index) || !scene::use_as_art(image, false).premultiplied;
    row.texture = index | (linear ? sampler(Filter::linear, MipFilter::nearest) : nearest);
    row.flags |= nearest | (linear ? stored.levels - 1 : 0) << last_level_shift | (straight ? art_is_straight : 0);
    if (straight || held.alpha.within({x, y, width, height}) > (linear ? AlphaKind::opaque : AlphaKind::all_or_nothing))
        row.flags &= ~art_is_solid;
    return row;
}

}  // namespace highvane::render
