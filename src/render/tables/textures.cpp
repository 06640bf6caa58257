#include "render/tables/textures.h"

#include <tbb/parallel_for.h>

#include <bit>

namespace highvane::render {
namespace {

gpu::Format device_format(PixelFormat format, bool srgb) {
    using gpu::Format;
    switch (format) {
        case PixelFormat::rgba8: return srgb ? Format::rgba8_srgb : Format::rgba8;
        case PixelFormat::rgba32f: return Format::rgba16_float;
        case PixelFormat::bc1: return srgb ? Format::bc1_srgb : Format::bc1;
        case PixelFormat::bc2: return srgb ? Format::bc2_srgb : Format::bc2;
        case PixelFormat::bc3: return srgb ? Format::bc3_srgb : Format::bc3;
        case PixelFormat::bc4: return Format::bc4;
        case PixelFormat::bc5: return Format::bc5;
        case PixelFormat::bc6h: return Format::bc6h;
        case PixelFormat::bc7: break;
    }
    return srgb ? Format::bc7_srgb : Format::bc7;
}

/// One for each run of changed tiles in a row.
std::vector<gpu::Rectangle> changed_areas(const scene::DynamicTexture& texture, scene::Cursor& cursor) {
    constexpr std::uint32_t side = scene::texels_a_tile_side;
    std::vector<std::uint32_t> tiles = texture.tiles.read(cursor);
    std::ranges::sort(tiles);
    std::vector<gpu::Rectangle> areas;
    for (const std::uint32_t tile : tiles) {
        const std::uint32_t x = tile % texture.tiles_across() * side;
        const std::uint32_t y = tile / texture.tiles_across() * side;
        if (areas.empty() || areas.back().y != y || areas.back().x + areas.back().size.width != x)
            areas.push_back({x, y, {0, std::min(side, texture.image->size.height - y)}});
        areas.back().size.width += std::min(side, texture.image->size.width - x);
    }
    return areas;
}

}  // namespace

gpu::Texture upload_texture(gpu::Frame& frame, const Image& image, const assets::PreparedTexels& texels, bool srgb) {
    gpu::Texture texture(frame.device(), {.size = image.size,
                                          .format = device_format(image.format, srgb),
                                          .shape = image.faces == 1 ? gpu::TextureShape::flat : gpu::TextureShape::cube,
                                          .layers = image.faces,
                                          .levels = texels.levels});
    frame.upload(texture, std::as_bytes(std::span(texels.bytes)));
    return texture;
}

gpu::Texture revisable_texture(gpu::Device& device, Size size, bool srgb) {
    return {device,
            {.size = size,
             .format = device_format(PixelFormat::rgba8, srgb),
             .source = gpu::TextureSource::revision,
             .levels = static_cast<std::uint32_t>(std::bit_width(std::max(size.width, size.height)))}};
}

std::vector<std::uint32_t> TextureChanges::read(const Shot& shot) {
    std::vector<std::uint32_t> textures = shot.scene.textures.changes().read(cursor_);
    std::vector<std::pair<TextureId, Size>> fed;
    for (const Feed& feed : shot.feeds) fed.emplace_back(feed.texture, feed.picture->description().size);
    if (fed != fed_) {
        for (const auto& [texture, size] : std::exchange(fed_, fed)) textures.push_back(texture.index);
        for (const auto& [texture, size] : fed) textures.push_back(texture.index);
    }
    return textures;
}

Textures::Hold Textures::hold(const Shot& shot, TextureId id, const assets::TexelUse& use) {
    const auto revised = [&](SharedImage image, Size size) {
        return store_.hold({std::move(image), use, id, std::pair(size.width, size.height)});
    };
    const SharedImage& image = shot.scene.textures[id];
    if (const auto feed = std::ranges::find(shot.feeds, id, &Feed::texture); feed != shot.feeds.end())
        return revised(nullptr, feed->picture->description().size);
    if (shot.scene.dynamic_textures.contains(id.index)) return revised(image, image->size);
    return store_.hold({image, use, shot.settings.material_dedup ? TextureId{} : id});
}

void Textures::upload(gpu::Frame& frame, const scene::ReadyAssets& ready) {
    const auto fresh = store_.take_fresh();
    store_.sweep([&](std::uint32_t index) {
        set_.remove(index);
        revised_.erase(index);
        uncut_.erase(index);
    });
    if (fresh.empty()) return;

    std::vector<std::shared_ptr<const assets::PreparedTexels>> prepared(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) {
        if (!fresh[i].key->revised) prepared[i] = ready.image(fresh[i].key->image, fresh[i].key->use, cache_);
    });
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const TextureKey& key = *fresh[i].key;
        if (!key.revised) {
            *fresh[i].value = set_.add(upload_texture(frame, *key.image, *prepared[i], key.use.srgb));
            if (std::exchange(prepared[i], {})->uncut) uncut_.insert(*fresh[i].value);
            continue;
        }
        *fresh[i].value =
            set_.add(revisable_texture(frame.device(), {key.revised->first, key.revised->second}, key.use.srgb));
        revised_[*fresh[i].value] = {&key};
    }
}

std::vector<std::uint32_t> Textures::revise(gpu::Frame& frame, const Shot& shot) {
    std::vector<std::uint32_t> cut_anew;
    for (auto& [index, revised] : revised_) {
        const TextureKey& key = *revised.key;
        if (key.image) {
            const scene::DynamicTexture& source = shot.scene.dynamic_textures.at(key.owner.index);
            const bool filled = revised.tiles.has_value();
            std::vector<gpu::Rectangle> areas =
                changed_areas(source, filled ? *revised.tiles : revised.tiles.emplace());
            if (!filled) areas = {{.size = key.image->size}};
            if (areas.empty()) continue;
            frame.revise(set_[index], areas, [&](Pixel first, std::span<std::uint8_t> row) {
                const std::size_t texel = std::size_t{first.y} * key.image->size.width + first.x;
                std::ranges::copy(std::span(key.image->bytes).subspan(4 * texel, row.size()), row.begin());
            });
        } else {
            const Feed& feed = *std::ranges::find(shot.feeds, key.owner, &Feed::texture);
            if (std::exchange(revised.fed_by, feed.frame) == feed.frame) continue;
            frame.revise(set_[index], *feed.picture);
        }
        if (key.use.alpha_cutoff > 0) cut_anew.push_back(key.owner.index);
    }
    return cut_anew;
}

}  // namespace highvane::render
