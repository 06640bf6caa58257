// Encoded images to pixels. Errors give the cause alone, and the caller adds the place. A damaged or unsupported
// image throws Unreadable; one past a limit throws a plain Error.
#pragma once

#include "assets/io/bytes.h"
#include "assets/io/limits.h"

#include <highvane/image.h>

namespace highvane::files {

/// Goes by the content.
Image decode_image(ByteView bytes, Budget& budget);

/// PNG, JPEG and Radiance HDR.
Image decode_with_stb(ByteView bytes, Budget& budget);
Image decode_webp(ByteView bytes, Budget& budget);

Bytes encode_png(const Image& image);

/// Checks the size, levels and faces that a header gave `image`, and pays for its bytes, which it does not allocate.
void admit(const Image& image, Budget& budget);

}  // namespace highvane::files
