#include "assets/image/decode.h"

#include "core/cache/store.h"

#include <webp/decode.h>

#include <algorithm>

namespace highvane::files {

void admit(const Image& image, Budget& budget) {
    const auto [width, height] = image.size;
    if (width == 0 || height == 0) unreadable("its size is {}x{}", width, height);
    if (std::max(width, height) > max_image_side) {
        fail("its size of {}x{} is past the limit of {} texels a side", width, height, max_image_side);
    }
    if (image.levels > static_cast<std::uint32_t>(std::bit_width(std::max(width, height)))) {
        unreadable("{}x{} texels cannot have {} mip levels", width, height, image.levels);
    }
    if (image.faces != 1 && image.faces != 6) unreadable("it has {} faces, where a cube map has 6", image.faces);
    if (image.faces == 6 && width != height) unreadable("its cube faces of {}x{} are not square", width, height);
    budget.spend(image.level_offset(image.levels));
}

Image decode_webp(ByteView bytes, Budget& budget) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK)
        unreadable("its WebP header is damaged");
    if (features.has_animation != 0) unreadable("animated WebP is not supported");
    Image image{.size = {static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)}};
    admit(image, budget);
    image.bytes.resize(image.face_bytes(0));
    if (!WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.bytes.data(), image.bytes.size(), features.width * 4)) {
        unreadable("its WebP data is damaged or cut short");
    }
    return image;
}

Image decode_image(ByteView bytes, Budget& budget) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\x89PNG")) return decode_png(bytes, budget);
    if (text.starts_with("\xFF\xD8")) return decode_jpeg(bytes, budget);
    if (text.starts_with("#?")) return decode_hdr(bytes, budget);
    if (text.starts_with("\xABKTX 11")) return decode_ktx1(bytes, budget);
    if (text.starts_with("\xABKTX 20")) return decode_ktx2(bytes, budget);
    if (text.starts_with("DDS ")) return decode_dds(bytes, budget);
    if (text.starts_with("RIFF")) return decode_webp(bytes, budget);
    unreadable("not a PNG, JPEG, WebP, Radiance HDR, KTX or DDS image");
}

Image decode_image(ByteView bytes, Budget& budget, const Cache& cache) {
    // A small file is decoded in about the time that an entry takes, and KTX and DDS hold texels already.
    constexpr std::size_t fewest_bytes = 4096;
    const std::string_view text = as_text(bytes);
    caching::Store* store = caching::Store::of(cache);
    if (store == nullptr || bytes.size() < fewest_bytes || text.starts_with("\xABKTX") || text.starts_with("DDS "))
        return decode_image(bytes, budget);

    const auto is_sound = [&](const Image& image) {
        const auto [shorter, longer] = std::minmax(image.size.width, image.size.height);
        const bool sound = shorter > 0 && longer <= max_image_side && image.format <= PixelFormat::rgba32f &&
                           image.levels == 1 && image.faces == 1 && image.bytes.size() == image.face_bytes(0);
        if (sound) admit(image, budget);
        return sound;
    };
    return store->get(store->key(caching::Kind::image, bytes), [&] { return decode_image(bytes, budget); }, is_sound);
}

void check_heightmap_size(Size size) {
    if (std::min(size.width, size.height) < 2 || std::max(size.width, size.height) > max_terrain_samples) {
        fail("it has {}x{} samples, and each side of a heightmap must have from 2 to {}", size.width, size.height,
             max_terrain_samples);
    }
}

Heightmap decode_heightmap(ByteView bytes, Budget& budget) {
    if (as_text(bytes).starts_with("\x89PNG")) return decode_png_heights(bytes, budget);
    const Image image = decode_image(bytes, budget);
    check_heightmap_size(image.size);
    if (image.format != PixelFormat::rgba8) fail("a heightmap must have 8 or 16 plain bits a sample; save it as PNG");
    Heightmap map{image.size, std::vector<float>(image.face_bytes(0) / 4)};
    for (std::size_t index = 0; float& height : map.heights)
        height = static_cast<float>(image.bytes[4 * index++]) / 255;
    return map;
}

}  // namespace highvane::files
