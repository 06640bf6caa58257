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

Size size_at(Size size, std::uint32_t level) {
    return {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U)};
}

std::uint64_t bytes_from(const Image& image, const assets::PreparedTexels& texels, std::uint32_t first_level) {
    std::uint64_t bytes = texels.bytes.size();
    for (std::uint32_t level = 0; level < first_level; ++level)
        bytes -= image.face_bytes(level) * image.faces / (image.format == PixelFormat::rgba32f ? 2 : 1);
    return bytes;
}

}  // namespace

gpu::Texture upload_texture(gpu::Frame& frame, const Image& image, const assets::PreparedTexels& texels, bool srgb,
                            std::uint32_t first_level) {
    gpu::Texture texture(frame.device(), {.size = size_at(image.size, first_level),
                                          .format = device_format(image.format, srgb),
                                          .shape = image.faces == 1 ? gpu::TextureShape::flat : gpu::TextureShape::cube,
                                          .layers = image.faces,
                                          .levels = texels.levels - first_level});
    frame.upload(texture, std::as_bytes(std::span(texels.bytes).last(bytes_from(image, texels, first_level))));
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

Textures::Hold Textures::hold(const Shot& shot, TextureId id, const assets::TexelUse& use, bool rationed) {
    const auto revised = [&](SharedImage image, Size size) {
        return store_.hold({std::move(image), use, id, std::pair(size.width, size.height)});
    };
    const SharedImage& image = shot.scene.textures[id];
    if (const auto feed = std::ranges::find(shot.feeds, id, &Feed::texture); feed != shot.feeds.end())
        return revised(nullptr, feed->picture->description().size);
    if (shot.scene.dynamic_textures.contains(id.index)) return revised(image, image->size);
    return store_.hold({image, use, shot.settings.material_dedup ? TextureId{} : id, std::nullopt, rationed});
}

void Textures::upload(gpu::Frame& frame, const scene::ReadyAssets& ready) {
    const auto fresh = store_.take_fresh();
    store_.sweep([&](std::uint32_t index) {
        set_.remove(index);
        revised_.erase(index);
        uncut_.erase(index);
        fixed_bytes_.erase(index);
        if (const auto ration = ration_of_.extract(index)) {
            rations_.remove(ration.mapped());
            rationed_[ration.mapped()] = {};
        }
    });
    if (fresh.empty()) return;

    std::vector<SharedTexels> prepared(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) {
        if (!fresh[i].key->revised) prepared[i] = ready.image(fresh[i].key->image, fresh[i].key->use, cache_);
    });
    std::uint64_t incoming = 0;
    for (const SharedTexels& texels : prepared) incoming += texels ? texels->bytes.size() : 0;
    const bool tight = purse_->tight_after(incoming);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const TextureKey& key = *fresh[i].key;
        if (!key.revised) {
            store(frame, key, *fresh[i].value, std::move(prepared[i]), tight);
            continue;
        }
        *fresh[i].value =
            set_.add(revisable_texture(frame.device(), {key.revised->first, key.revised->second}, key.use.srgb));
        revised_[*fresh[i].value] = {&key};
        fixed_bytes_[*fresh[i].value] = std::uint64_t{key.revised->first} * key.revised->second * 16 / 3;
    }
}

void Textures::store(gpu::Frame& frame, const TextureKey& key, std::uint32_t& index, SharedTexels texels, bool tight) {
    constexpr std::uint32_t least_side = 32;
    const Image& image = *key.image;
    Ration ration{{texels->bytes.size()}};
    for (std::uint32_t level = 1;
         key.rationed && level < texels->levels && std::max(image.size.width, image.size.height) >> level >= least_side;
         ++level) {
        ration.bytes.push_back(bytes_from(image, *texels, level));
    }
    if (tight) ration.step = ration.last_step();
    index = set_.add(upload_texture(frame, image, *texels, key.use.srgb, ration.step));
    if (texels->uncut) uncut_.insert(index);
    if (ration.last_step() == 0) {
        fixed_bytes_[index] = ration.bytes.front();
        return;
    }
    grown_to(rationed_, ration_of_[index] = rations_.add(std::move(ration))) = {&key, &index,
                                                                                tight ? std::move(texels) : nullptr};
}

std::set<std::uint32_t> Textures::restock(gpu::Frame& frame, std::span<const StepChange> changes) {
    tbb::parallel_for(std::size_t{0}, changes.size(), [&](std::size_t i) {
        auto& [key, index, texels] = rationed_[changes[i].ration];
        if (!texels) texels = scene::ReadyAssets{}.image(key->image, key->use, cache_);
    });
    std::set<std::uint32_t> indices;
    for (const StepChange& change : changes) {
        const auto& [key, index, texels] = rationed_[change.ration];
        const std::uint32_t old =
            std::exchange(*index, set_.add(upload_texture(frame, *key->image, *texels, key->use.srgb, change.step)));
        set_.remove(old);
        ration_of_.erase(old);
        ration_of_[*index] = change.ration;
        if (uncut_.erase(old) > 0) uncut_.insert(*index);
        rations_.set_step(change, rations_[change.ration].bytes[change.step]);
        indices.insert(*index);
    }
    return indices;
}

void Textures::want(const Hold& texture, float pixels_a_texel, bool at_once) {
    if (!texture) return;
    if (const auto found = ration_of_.find(*texture); found != ration_of_.end())
        rations_.want(found->second, pixels_a_texel, at_once);
}

std::uint64_t Textures::bytes() const {
    std::uint64_t total = rations_.held();
    for (const auto& [index, some] : fixed_bytes_) total += some;
    return total;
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
