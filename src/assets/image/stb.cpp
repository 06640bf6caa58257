// stb is compiled here with internal linkage, so that it cannot clash with a host's own copy.
#include "assets/image/decode.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_HDR
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <algorithm>
#include <memory>
#include <new>

namespace highvane::files {
namespace {

/// Feeds stb, which takes the end of its input for zeros: it would make up the rest of a picture that is cut short,
/// and never finish an HDR one. Bytes of 1 end every one of its loops.
struct StbInput {
    ByteView rest;
    bool overrun = false;

    static int read(void* self, char* out, int wanted) {
        auto& input = *static_cast<StbInput*>(self);
        if (input.rest.empty() && wanted > 0) {
            input.overrun = true;
            std::fill_n(out, wanted, 1);
            return wanted;
        }
        const std::size_t count = std::min<std::size_t>(wanted, input.rest.size());
        std::ranges::copy(as_text(input.rest.first(count)), out);
        input.rest = input.rest.subspan(count);
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        auto& input = *static_cast<StbInput*>(self);
        input.rest = input.rest.subspan(std::min<std::size_t>(count, input.rest.size()));
    }
    static int at_end(void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }
};

}  // namespace

Image decode_with_stb(ByteView bytes, Budget& budget) {
    if (bytes.size() > std::numeric_limits<int>::max()) fail("it is past the limit of 2048 MiB for its format");
    const auto length = static_cast<int>(bytes.size());
    const bool is_hdr = bytes[0] == '#';
    const bool is_png = bytes[0] == 0x89;
    const std::string_view kind = is_hdr ? "HDR" : is_png ? "PNG" : "JPEG";
    int width = 0;
    int height = 0;
    int channels = 0;
    Image image{.format = is_hdr ? PixelFormat::rgba32f : PixelFormat::rgba8};
    if (is_png) {  // stb would report a huge PNG as damaged.
        const auto big_endian = [&](std::size_t offset) {
            const ByteView b = slice(bytes, offset, 4);
            return std::uint32_t{b[0]} << 24U | std::uint32_t{b[1]} << 16U | std::uint32_t{b[2]} << 8U | b[3];
        };
        if (as_text(slice(bytes, 12, 4)) != "IHDR") unreadable("its PNG header is damaged");
        image.size = {big_endian(16), big_endian(20)};
    } else {
        if (stbi_info_from_memory(bytes.data(), length, &width, &height, &channels) == 0) {
            unreadable("its {} header is damaged, or of a kind that is not supported", kind);
        }
        image.size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    }
    admit(image, budget);

    StbInput input{bytes};
    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
    std::unique_ptr<void, decltype(&stbi_image_free)> texels(nullptr, stbi_image_free);
    if (is_hdr) {
        texels.reset(stbi_loadf_from_callbacks(&callbacks, &input, &width, &height, &channels, 4));
    } else {
        texels.reset(stbi_load_from_memory(bytes.data(), length, &width, &height, &channels, 4));
    }
    const bool same_size = image.size == Size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    if (!texels || input.overrun || !same_size) unreadable("its {} data is damaged or cut short", kind);
    const auto* first = static_cast<const std::uint8_t*>(texels.get());
    image.bytes.assign(first, first + image.face_bytes(0));
    return image;
}

Bytes encode_png(const Image& image) {
    int length = 0;
    const std::unique_ptr<std::uint8_t, decltype(&stbi_image_free)> encoded(
        stbi_write_png_to_mem(image.bytes.data(), 0, static_cast<int>(image.size.width),
                              static_cast<int>(image.size.height), 4, &length),
        stbi_image_free);
    if (!encoded) throw std::bad_alloc();
    return {encoded.get(), encoded.get() + length};
}

}  // namespace highvane::files
