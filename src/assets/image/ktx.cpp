#include "assets/image/decode.h"
#include "assets/image/texels.h"

#include <zstd.h>

#include <algorithm>
#include <optional>

namespace highvane::files {
namespace {

constexpr std::size_t ktx_magic_bytes = 12;

struct KtxShape {
    std::uint32_t width, height, depth, layers, faces, levels;
};

struct Ktx1Header {
    std::uint32_t byte_order, type, type_bytes, format, internal_format, base_format;
    KtxShape shape;
    std::uint32_t metadata_bytes;
};

struct Ktx2Header {
    std::uint32_t format, type_bytes;
    KtxShape shape;
    std::uint32_t supercompression;
    std::array<std::uint32_t, 8> unused;
};

struct Ktx2Level {
    std::uint64_t offset, length, unpacked_length;
};

[[noreturn]] void refuse_format(std::string_view name) {
    unreadable("its {} compression is not supported; use a plain or a BC format", name);
}

/// The codes are those of VkFormat. UNORM and sRGB forms hold the same bytes.
TexelFormat vulkan_format(std::uint32_t code) {
    // clang-format off
    switch (code) {
        case 0: refuse_format("Basis Universal");
        case 2: return channels("abgr", 4);
        case 3: return channels("argb", 4);
        case 4: return fields("bgr", {5, 6, 5});
        case 5: return fields("rgb", {5, 6, 5});
        case 6: return fields("abgr", {1, 5, 5, 5});
        case 7: return fields("argb", {1, 5, 5, 5});
        case 8: return fields("bgra", {5, 5, 5, 1});
        case 9: case 15: return channels("l");
        case 16: case 22: return channels("rg");
        case 23: case 29: return channels("rgb");
        case 30: case 36: return channels("bgr");
        case 37: case 43: case 51: case 57: return channels("rgba");
        case 44: case 50: return channels("bgra");
        case 58: return fields("bgra", {10, 10, 10, 2});
        case 64: return fields("rgba", {10, 10, 10, 2});
        case 70: return channels("l", 16);
        case 77: return channels("rg", 16);
        case 84: return channels("rgb", 16);
        case 91: return channels("rgba", 16);
        case 76: case 83: case 90: case 97: return floats((code - 69) / 7, 16);
        case 100: case 103: case 106: case 109: return floats((code - 97) / 3, 32);
        case 122: return packed_floats(TexelFormat::Kind::packed_float);
        case 123: return packed_floats(TexelFormat::Kind::shared_exponent);
        case 131: case 132: case 133: case 134: return blocks(PixelFormat::bc1);
        case 135: case 136: return blocks(PixelFormat::bc2);
        case 137: case 138: return blocks(PixelFormat::bc3);
        case 139: case 140: return blocks(PixelFormat::bc4, code == 140);
        case 141: case 142: return blocks(PixelFormat::bc5, code == 142);
        case 143: return blocks(PixelFormat::bc6h);
        case 144: refuse_format("signed BC6H");
        case 145: case 146: return blocks(PixelFormat::bc7);
        default: break;
    }
    // clang-format on
    if (code >= 147 && code <= 156) refuse_format("ETC2");
    if (code >= 157 && code <= 184) refuse_format("ASTC");
    unreadable("Vulkan format {} is not supported", code);
}

/// The OpenGL internal formats that say all by themselves.
std::optional<TexelFormat> opengl_packed_format(std::uint32_t code) {
    // clang-format off
    switch (code) {
        case 0x83F0: case 0x83F1: case 0x8C4C: case 0x8C4D: return blocks(PixelFormat::bc1);
        case 0x83F2: case 0x8C4E: return blocks(PixelFormat::bc2);
        case 0x83F3: case 0x8C4F: return blocks(PixelFormat::bc3);
        case 0x8DBB: case 0x8DBC: return blocks(PixelFormat::bc4, code == 0x8DBC);
        case 0x8DBD: case 0x8DBE: return blocks(PixelFormat::bc5, code == 0x8DBE);
        case 0x8E8C: case 0x8E8D: return blocks(PixelFormat::bc7);
        case 0x8E8E: refuse_format("signed BC6H");
        case 0x8E8F: return blocks(PixelFormat::bc6h);
        case 0x8D64: refuse_format("ETC1");
        default: break;
    }
    // clang-format on
    if (code >= 0x9270 && code <= 0x9279) refuse_format("ETC2");
    if (code >= 0x93B0 && code <= 0x93DD) refuse_format("ASTC");
    return std::nullopt;
}

/// The channels of an OpenGL pixel format; empty for one that is not known.
std::string_view opengl_channels(std::uint32_t format) {
    // clang-format off
    switch (format) {
        case 0x1903: case 0x1909: return "l";
        case 0x1906: return "a";
        case 0x1907: case 0x8C40: return "rgb";
        case 0x1908: case 0x8C42: return "rgba";
        case 0x190A: return "la";
        case 0x80E0: return "bgr";
        case 0x80E1: return "bgra";
        case 0x8227: return "rg";
        default: return "";
    }
    // clang-format on
}

TexelFormat opengl_format(const Ktx1Header& header) {
    if (const auto packed = opengl_packed_format(header.internal_format)) return *packed;
    const std::string_view order = opengl_channels(header.format);
    const auto count = static_cast<std::uint32_t>(order.size());
    const bool in_order = order == "l" || order.starts_with('r');
    // clang-format off
    switch (order.empty() ? 0 : header.type) {
        case 0x1401: return channels(order);
        case 0x1403: return channels(order, 16);
        case 0x1406: if (in_order) return floats(count, 32); break;
        case 0x140B: case 0x8D61: if (in_order) return floats(count, 16); break;
        case 0x8033: if (in_order) return channels("abgr", 4); break;
        case 0x8034: if (in_order) return fields("abgr", {1, 5, 5, 5}); break;
        case 0x8363: return fields("bgr", {5, 6, 5});
        case 0x8368: if (count == 4) return fields(order, {10, 10, 10, 2}); break;
        // Filament's tools write the internal format, 0x8C3A, as the type.
        case 0x8C3A: case 0x8C3B: return packed_floats(TexelFormat::Kind::packed_float);
        case 0x8C3E: return packed_floats(TexelFormat::Kind::shared_exponent);
        default: break;
    }
    // clang-format on
    unreadable("OpenGL format {:#x} with type {:#x} is not supported", header.internal_format, header.type);
}

/// The image that a header describes, without its bytes.
Image admitted(const KtxShape& shape, const TexelFormat& format, Budget& budget) {
    if (shape.depth > 1) unreadable("volume textures are not supported");
    if (shape.layers > 1) unreadable("texture arrays are not supported");
    Image image{.size = {shape.width, std::max(shape.height, 1U)},
                .format = format.decoded,
                .levels = std::max(shape.levels, 1U),
                .faces = shape.faces};
    admit(image, budget);
    return image;
}

enum class Supercompression : std::uint32_t { none, basis, zstandard, zlib };

Bytes unpack_level(Supercompression scheme, ByteView packed, std::size_t length) {
    Bytes bytes(length);
    const bool whole = scheme == Supercompression::zlib
                           ? inflate(packed, bytes)
                           : ZSTD_decompress(bytes.data(), length, packed.data(), packed.size()) == length;
    if (!whole) unreadable("its compressed data is damaged");
    return bytes;
}

}  // namespace

Image decode_ktx1(ByteView bytes, Budget& budget) {
    ByteReader reader(bytes);
    reader.take(ktx_magic_bytes);
    const auto header = reader.read<Ktx1Header>();
    if (header.byte_order != 0x04030201) unreadable("big-endian KTX files are not supported");
    const TexelFormat format = opengl_format(header);
    Image image = admitted(header.shape, format, budget);
    reader.take(header.metadata_bytes);

    struct Face {
        ByteView bytes;
        std::size_t alignment;
    };
    std::vector<Face> faces;
    for (std::uint32_t level = 0; level < image.levels; ++level) {
        const Size size = image.level_size(level);
        // Rows should be padded to 4 bytes. The length shows where a writer left that out.
        const std::size_t alignment = reader.read<std::uint32_t>() == format.face_bytes(size) ? 1 : 4;
        for (std::uint32_t face = 0; face < image.faces; ++face) {
            faces.push_back({reader.take(format.face_bytes(size, alignment)), alignment});
            reader.take(std::min((4 - faces.back().bytes.size() % 4) % 4, reader.remaining()));
        }
    }
    image.bytes.resize(image.level_offset(image.levels));
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        store_face(image, i / image.faces, i % image.faces, format, faces[i].bytes, faces[i].alignment);
    }
    return image;
}

Image decode_ktx2(ByteView bytes, Budget& budget) {
    ByteReader reader(bytes);
    reader.take(ktx_magic_bytes);
    const auto header = reader.read<Ktx2Header>();
    const TexelFormat format = vulkan_format(header.format);
    const auto scheme = static_cast<Supercompression>(header.supercompression);
    if (scheme == Supercompression::basis || scheme > Supercompression::zlib) {
        unreadable("supercompression scheme {} is not supported", header.supercompression);
    }
    Image image = admitted(header.shape, format, budget);

    std::vector<ByteView> levels;
    for (std::uint32_t level = 0; level < image.levels; ++level) {
        const auto entry = reader.read<Ktx2Level>();
        const std::uint64_t length = scheme == Supercompression::none ? entry.length : entry.unpacked_length;
        const std::uint64_t needed = format.face_bytes(image.level_size(level)) * image.faces;
        if (length != needed) unreadable("level {} has {} bytes, and its size needs {}", level, length, needed);
        levels.push_back(slice(bytes, entry.offset, entry.length));
    }
    image.bytes.resize(image.level_offset(image.levels));
    for (std::uint32_t level = 0; level < image.levels; ++level) {
        const std::size_t length = format.face_bytes(image.level_size(level));
        const Bytes unpacked =
            scheme == Supercompression::none ? Bytes() : unpack_level(scheme, levels[level], length * image.faces);
        const ByteView stored = unpacked.empty() ? levels[level] : ByteView(unpacked);
        for (std::uint32_t face = 0; face < image.faces; ++face) {
            store_face(image, level, face, format, stored.subspan(face * length));
        }
    }
    return image;
}

}  // namespace highvane::files
