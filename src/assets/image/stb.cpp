// stb is compiled here with internal linkage, so that it cannot clash with a host's own copy.
#include "assets/image/decode.h"

#include <cstdlib>

namespace highvane::files {
namespace {

/// How far stb may grow a buffer. It would unpack all of a PNG's data, however little of it the image needs.
std::size_t& stb_growth_limit() {
    thread_local std::size_t bytes = 0;
    return bytes;
}

void* stb_grow(void* block, std::size_t bytes) {
    return bytes > stb_growth_limit() ? nullptr : std::realloc(block, bytes);
}

}  // namespace
}  // namespace highvane::files

#define STBI_MALLOC std::malloc
#define STBI_FREE std::free
#define STBI_REALLOC highvane::files::stb_grow
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_ONLY_HDR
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

using StbMemory = std::unique_ptr<void, decltype(&stbi_image_free)>;

int stb_length(ByteView bytes) {
    if (bytes.size() > std::numeric_limits<int>::max()) fail("it is past the limit of 2048 MiB for its format");
    return static_cast<int>(bytes.size());
}

/// What stb tells of an image besides its texels.
struct StbShape {
    int width = 0;
    int height = 0;
    int channels = 0;

    [[nodiscard]] Size size() const { return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}; }
};

void copy_texels(const StbMemory& texels, Image& image) {
    const auto* first = static_cast<const std::uint8_t*>(texels.get());
    image.bytes.assign(first, first + image.face_bytes(0));
}

std::uint32_t png_word(ByteView bytes, std::size_t offset) {
    const ByteView b = slice(bytes, offset, 4);
    return std::uint32_t{b[0]} << 24U | std::uint32_t{b[1]} << 16U | std::uint32_t{b[2]} << 8U | b[3];
}

/// It is read here, since stb would call a huge image damaged.
Size png_size(ByteView bytes) {
    if (as_text(slice(bytes, 12, 4)) != "IHDR") unreadable("its PNG header is damaged");
    return {png_word(bytes, 16), png_word(bytes, 20)};
}

/// Makes sure that stb can be given the file.
void admit_png(ByteView bytes, const Image& image, Budget& budget) {
    admit(image, budget);
    // stb allocates whatever length a chunk claims.
    for (std::size_t chunk = 8; as_text(slice(bytes, chunk + 4, 4)) != "IEND";) {
        chunk += slice(bytes, chunk, std::uint64_t{12} + png_word(bytes, chunk)).size();
    }
    // Its buffers double. They hold the file, or 16-bit texels with a filter byte for each row.
    stb_growth_limit() = 2 * std::max(bytes.size(), 3 * image.face_bytes(0)) + mebibyte;
}

}  // namespace

Heightmap decode_png_heights(ByteView bytes, Budget& budget) {
    Heightmap map{png_size(bytes)};
    check_heightmap_size(map.samples);
    admit_png(bytes, {.size = map.samples}, budget);
    StbShape shape;
    const StbMemory texels(
        stbi_load_16_from_memory(bytes.data(), stb_length(bytes), &shape.width, &shape.height, &shape.channels, 1),
        stbi_image_free);
    if (!texels || shape.size() != map.samples) unreadable("its PNG data is damaged");
    const std::span values(static_cast<const std::uint16_t*>(texels.get()),
                           std::size_t{map.samples.width} * map.samples.height);
    map.heights.resize(values.size());
    std::ranges::transform(values, map.heights.begin(), [](float value) { return value / 65535; });
    return map;
}

Image decode_png(ByteView bytes, Budget& budget) {
    Image image{.size = png_size(bytes)};
    admit_png(bytes, image, budget);
    StbShape shape;
    const StbMemory texels(
        stbi_load_from_memory(bytes.data(), stb_length(bytes), &shape.width, &shape.height, &shape.channels, 4),
        stbi_image_free);
    if (!texels || shape.size() != image.size) unreadable("its PNG data is damaged");
    copy_texels(texels, image);
    return image;
}

Image decode_hdr(ByteView bytes, Budget& budget) {
    StbShape shape;
    if (stbi_info_from_memory(bytes.data(), stb_length(bytes), &shape.width, &shape.height, &shape.channels) == 0) {
        unreadable("its HDR header is damaged, or the image is not RGBE with its top row first");
    }
    Image image{.size = shape.size(), .format = PixelFormat::rgba32f};
    admit(image, budget);
    if (image.face_bytes(0) > std::numeric_limits<int>::max()) {
        fail("its size of {}x{} is past the limit of 2048 MiB of floats for an HDR image", shape.width, shape.height);
    }
    StbInput input{bytes};
    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
    const StbMemory texels(
        stbi_loadf_from_callbacks(&callbacks, &input, &shape.width, &shape.height, &shape.channels, 4),
        stbi_image_free);
    if (!texels || input.overrun || shape.size() != image.size) unreadable("its HDR data is damaged or cut short");
    copy_texels(texels, image);
    return image;
}

bool inflate(ByteView packed, std::span<std::uint8_t> out) {
    const int length = stb_length(out);
    return stbi_zlib_decode_buffer(reinterpret_cast<char*>(out.data()), length,
                                   reinterpret_cast<const char*>(packed.data()), stb_length(packed)) == length;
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
