// A scene's images on the device, each stored once for each way in which it is read.
#pragma once

#include <highvane/image.h>

#include "assets/packing/texels.h"
#include "gpu/frame.h"
#include "gpu/texture_set.h"
#include "render/tables/by_value.h"

namespace highvane::render {

struct TextureKey {
    SharedImage image;
    assets::TexelUse use;
    TextureId owner;  ///< If set, it is not shared with equal images.
    auto operator<=>(const TextureKey&) const = default;
};

class Textures {
public:
    /// Gives the texture's index in shaders, from the next `upload` on.
    using Hold = ByValue<TextureKey, std::uint32_t>::Hold;

    explicit Textures(gpu::Device& device) : set_(device) {}

    Hold hold(const TextureKey& key) { return store_.hold(key); }
    /// Prepares the new textures, on all cores, and frees those that nothing holds.
    void upload(gpu::Frame& frame);

    gpu::TextureSet& set() { return set_; }
    [[nodiscard]] const gpu::TextureSet& set() const { return set_; }

private:
    gpu::TextureSet set_;
    ByValue<TextureKey, std::uint32_t> store_;
};

/// A texture that holds what prepare_texels made of `image`.
gpu::Texture upload_texture(gpu::Frame& frame, const Image& image, const assets::PreparedTexels& texels, bool srgb);

}  // namespace highvane::render
