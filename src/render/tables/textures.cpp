#include "render/tables/textures.h"

#include <tbb/parallel_for.h>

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

void Textures::upload(gpu::Frame& frame) {
    const auto fresh = store_.take_fresh();
    store_.sweep([&](std::uint32_t index) { set_.remove(index); });
    if (fresh.empty()) return;

    std::vector<assets::PreparedTexels> prepared(fresh.size());
    tbb::parallel_for(std::size_t{0}, fresh.size(), [&](std::size_t i) {
        prepared[i] = assets::prepare_texels(*fresh[i].key->image, fresh[i].key->use);
    });
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const TextureKey& key = *fresh[i].key;
        *fresh[i].value = set_.add(upload_texture(frame, *key.image, std::exchange(prepared[i], {}), key.use.srgb));
    }
}

}  // namespace highvane::render
