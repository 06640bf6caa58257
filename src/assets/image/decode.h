// Encoded images to pixels. Errors give the cause alone, and the caller adds the place. A damaged or unsupported
// image throws Unreadable; one past a limit throws a plain Error.
#pragma once

#include "assets/io/bytes.h"
#include "assets/io/limits.h"

#include <highvane/files.h>

namespace highvane::files {

/// Goes by the content.
Image decode_image(ByteView bytes, Budget& budget);
/// The same by way of a cache.
Image decode_image(ByteView bytes, Budget& budget, const Cache& cache);

Heightmap decode_heightmap(ByteView bytes, Budget& budget);
Heightmap decode_png_heights(ByteView bytes, Budget& budget);
/// Refuses a size that no terrain can have.
void check_heightmap_size(Size size);

Image decode_dds(ByteView bytes, Budget& budget);
Image decode_hdr(ByteView bytes, Budget& budget);
Image decode_jpeg(ByteView bytes, Budget& budget);
Image decode_ktx1(ByteView bytes, Budget& budget);
Image decode_ktx2(ByteView bytes, Budget& budget);
Image decode_png(ByteView bytes, Budget& budget);
Image decode_webp(ByteView bytes, Budget& budget);

/// Unpacks zlib data, and tells whether it filled `out` exactly.
bool inflate(ByteView packed, std::span<std::uint8_t> out);

Bytes encode_png(const Image& image);

/// Checks the size, levels and faces that a header gave `image`, and pays for its bytes, which it does not allocate.
void admit(const Image& image, Budget& budget);

}  // namespace highvane::files
