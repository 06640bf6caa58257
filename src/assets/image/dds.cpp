#include "assets/image/decode.h"
#include "assets/image/texels.h"
#include "assets/io/disk.h"

#include <algorithm>

namespace highvane::files {
namespace {

struct DdsHeader {
    std::uint32_t magic, header_bytes, flags, height, width, pitch, depth, levels;
    std::array<std::uint32_t, 12> unused;
    std::uint32_t format_flags;
    std::array<char, 4> code;
    std::uint32_t texel_bits;
    std::array<std::uint32_t, 4> masks;
    std::uint32_t caps, shape;
    std::array<std::uint32_t, 3> unused_too;
};
static_assert(sizeof(DdsHeader) == 128);

struct DdsHeader10 {
    std::uint32_t format, dimension, flags, layers, alpha_mode;
};

/// The codes are those of DXGI_FORMAT. Typeless, UNORM and sRGB forms hold the same bytes.
TexelFormat dxgi_format(std::uint32_t code) {
    // clang-format off
    switch (code) {
        case 2: return floats(4, 32);
        case 6: return floats(3, 32);
        case 10: return floats(4, 16);
        case 11: return channels("rgba", 16);
        case 16: return floats(2, 32);
        case 24: return fields("rgba", {10, 10, 10, 2});
        case 26: return packed_floats(TexelFormat::Kind::packed_float);
        case 27: case 28: case 29: return channels("rgba");
        case 34: return floats(2, 16);
        case 35: return channels("rg", 16);
        case 41: return floats(1, 32);
        case 49: return channels("rg");
        case 54: return floats(1, 16);
        case 56: return channels("l", 16);
        case 61: return channels("l");
        case 65: return channels("a");
        case 67: return packed_floats(TexelFormat::Kind::shared_exponent);
        case 70: case 71: case 72: return blocks(PixelFormat::bc1);
        case 73: case 74: case 75: return blocks(PixelFormat::bc2);
        case 76: case 77: case 78: return blocks(PixelFormat::bc3);
        case 79: case 80: case 81: return blocks(PixelFormat::bc4, code == 81);
        case 82: case 83: case 84: return blocks(PixelFormat::bc5, code == 84);
        case 85: return fields("bgr", {5, 6, 5});
        case 86: return fields("bgra", {5, 5, 5, 1});
        case 87: case 90: case 91: return channels("bgra");
        case 88: case 92: case 93: return channels("bgrx");
        case 94: case 95: return blocks(PixelFormat::bc6h);
        case 96: unreadable("signed BC6H is not supported");
        case 97: case 98: case 99: return blocks(PixelFormat::bc7);
        case 115: return channels("bgra", 4);
        default: unreadable("DXGI format {} is not supported", code);
    }
    // clang-format on
}

/// Four letters, or the number of a Direct3D 9 format.
TexelFormat coded_format(std::string_view code, std::uint32_t number) {
    if (code == "DXT1") return blocks(PixelFormat::bc1);
    if (code == "DXT2" || code == "DXT3") return blocks(PixelFormat::bc2);
    if (code == "DXT4" || code == "DXT5") return blocks(PixelFormat::bc3);
    if (code == "ATI1" || code == "BC4U" || code == "BC4S") return blocks(PixelFormat::bc4, code == "BC4S");
    if (code == "ATI2" || code == "BC5U" || code == "BC5S") return blocks(PixelFormat::bc5, code == "BC5S");
    if (number == 36) return channels("rgba", 16);
    if (number >= 111 && number <= 113) return floats(1U << (number - 111), 16);
    if (number >= 114 && number <= 116) return floats(1U << (number - 114), 32);
    unreadable("the DDS format {} is not supported", number < 256 ? fmt::to_string(number) : quote(code));
}

TexelFormat masked_format(const DdsHeader& header) {
    constexpr std::uint32_t has_alpha = 0x3;
    constexpr std::uint32_t only_alpha = 0x2;
    constexpr std::uint32_t rgb = 0x40;
    constexpr std::uint32_t luminance = 0x20000;
    if ((header.format_flags & (only_alpha | rgb | luminance)) == 0) {
        unreadable("palettised, YUV and signed DDS formats are not supported");
    }
    if (header.texel_bits == 0 || header.texel_bits > 32 || header.texel_bits % 8 != 0) {
        unreadable("DDS texels of {} bits are not supported", header.texel_bits);
    }
    const auto [red, green, blue, alpha] = header.masks;
    const bool is_grey = (header.format_flags & luminance) != 0;
    return {.texel_bytes = header.texel_bits / 8,
            .masks = {red, is_grey ? red : green, is_grey ? red : blue,
                      (header.format_flags & has_alpha) != 0 ? alpha : 0}};
}

}  // namespace

Image decode_dds(ByteView bytes, Budget& budget) {
    constexpr std::uint32_t has_code = 0x4;
    constexpr std::uint32_t cube_faces = 0xFC00;
    constexpr std::uint32_t cube = 0x200;
    constexpr std::uint32_t volume = 0x200000;
    ByteReader reader(bytes);
    const auto header = reader.read<DdsHeader>();
    Image image{.size = {header.width, header.height}};
    if ((header.shape & volume) != 0 && header.depth > 1) unreadable("volume textures are not supported");
    if ((header.shape & cube) != 0) image.faces = std::popcount(header.shape & cube_faces);

    TexelFormat format;
    const std::string_view code(header.code.data(), header.code.size());
    if ((header.format_flags & has_code) == 0) {
        format = masked_format(header);
    } else if (code == "DX10") {
        constexpr std::uint32_t cube10 = 0x4;
        const auto more = reader.read<DdsHeader10>();
        format = dxgi_format(more.format);
        image.faces = (more.flags & cube10) != 0 ? 6 : 1;
        if (more.dimension == 4 && header.depth > 1) unreadable("volume textures are not supported");
        if (more.layers > 1) unreadable("texture arrays are not supported");
    } else {
        format = coded_format(code, std::bit_cast<std::uint32_t>(header.code));
    }
    image.format = format.decoded;
    // Old tools leave the count at 0 for one level, or count on past 1x1.
    const auto most_levels = static_cast<std::uint32_t>(std::bit_width(std::max(header.width, header.height)));
    image.levels = std::max(image.faces == 1 ? std::min(header.levels, most_levels) : header.levels, 1U);
    admit(image, budget);

    std::vector<ByteView> stored;
    stored.reserve(image.faces * image.levels);
    for (std::uint32_t i = 0; i < image.faces * image.levels; ++i) {
        stored.push_back(reader.take(format.face_bytes(image.level_size(i % image.levels))));
    }
    image.bytes.resize(image.level_offset(image.levels));
    for (std::uint32_t i = 0; i < stored.size(); ++i)
        store_face(image, i % image.levels, i / image.levels, format, stored[i]);
    return image;
}

}  // namespace highvane::files
