// Adding, editing and removing textures, whole or in part.
#include <highvane/scene.h>

#include "scene/checks.h"
#include "scene/sprite_checks.h"
#include "scene/state.h"

#include <algorithm>

namespace highvane {
namespace {

SharedImage checked_and_shared(scene::State& state, Image image) {
    scene::check_texture(image);
    return state.image_sharing.share(std::make_shared<const Image>(std::move(image)));
}

void check_patch(const Image& whole, Pixel corner, const Image& patch) {
    scene::check_texture(patch);
    for (const Image* image : {&whole, &patch}) {
        if (image->format != PixelFormat::rgba8 || image->levels != 1)
            fail("texture: only rgba8 without mip levels can be written in part; use set_texture");
    }
    if (std::uint64_t{corner.x} + patch.size.width > whole.size.width ||
        std::uint64_t{corner.y} + patch.size.height > whole.size.height) {
        fail("texture: {}x{} texels at {},{} reach past its {}x{}", patch.size.width, patch.size.height, corner.x,
             corner.y, whole.size.width, whole.size.height);
    }
}

}  // namespace

TextureId Scene::add_texture(Image image) {
    return state_->textures.add(checked_and_shared(*state_, std::move(image)));
}

void Scene::set_texture(TextureId id, Image image) {
    auto shared = checked_and_shared(*state_, std::move(image));
    scene::check_art_fits(id, *shared, *state_);
    state_->textures.edit(id) = std::move(shared);
    state_->dynamic_textures.erase(id.index);
}

void Scene::set_texels(TextureId id, Pixel corner, const Image& texels) {
    check_patch(texture(id), corner, texels);
    const SharedImage before = state_->textures[id];  // `texels` may be this very image.
    if (!state_->dynamic_textures.contains(id.index)) {
        const auto own = std::make_shared<Image>(*before);
        scene::DynamicTexture dynamic{own};
        dynamic.tiles.make_room_for(dynamic.tiles_across() * (own->size.height / scene::texels_a_tile_side + 1));
        state_->dynamic_textures[id.index] = std::move(dynamic);
        state_->textures.edit(id) = own;
    }
    scene::DynamicTexture& stored = state_->dynamic_textures.at(id.index);
    constexpr std::size_t texel_bytes = 4;
    const auto [width, height] = texels.size;
    for (std::size_t row = 0; row < height && &texels != stored.image.get(); ++row) {
        std::copy_n(&texels.bytes[row * width * texel_bytes], width * texel_bytes,
                    &stored.image->bytes[((corner.y + row) * stored.image->size.width + corner.x) * texel_bytes]);
    }
    constexpr std::uint32_t side = scene::texels_a_tile_side;
    for (std::uint32_t y = corner.y / side; y <= (corner.y + height - 1) / side; ++y) {
        for (std::uint32_t x = corner.x / side; x <= (corner.x + width - 1) / side; ++x)
            stored.tiles.touch(y * stored.tiles_across() + x);
    }
}

const Image& Scene::texture(TextureId id) const {
    return *state_->textures[id];
}

void Scene::remove(TextureId id) {
    state_->textures.remove(id);
    state_->dynamic_textures.erase(id.index);
}

}  // namespace highvane
